//! The challenge's functions, and the finer points of the `exit` rule, `check` and `Game`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use slideout::Direction::{Down, Left, Right, Up};
use slideout::{
    Budget, Cell, Deflector, Direction, Directions, Fingerprint, Game, Illegal, Level, Mend, Move,
    Obstacle, Options, Outcome, PieceSpec, Proof, Stop, Verdict, Warning, challenge, check, solve,
};

use crate::common;
use crate::common::simulation::{Mix, random_level};

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

/// The second piece needs the deflector that the first would spend.
const TRAP: &str = r#"{"width": 3, "height": 2, "walls": [[2, 0]],
    "pieces": [{"id": "b", "path": [[1, 1]], "directions": "U"}, {"id": "a", "path": [[0, 0]], "directions": "R"}],
    "deflectors": [{"cell": [1, 0], "direction": "U", "once": true}]}"#;

#[test]
fn the_challenge_names_the_lowest_block_that_can_leave() {
    assert_eq!(challenge::solve(4, 3, 3, &["X12.", "..X2", ".3.."]), Ok(Some(2)));
    assert_eq!(challenge::solve(5, 3, 1, &["X000X", "X..0X", "XXXXX"]), Ok(None));
    assert_eq!(challenge::solve(3, 1, 1, &["X07".to_string()]), Ok(Some(7)));
    assert_eq!(challenge::solve_one_cell(3, 1, 1, &["X07"]), Ok(None));
    assert_eq!(challenge::solve_one_cell(4, 1, 2, &["X0.1"]), Ok(Some(0)));
}

#[test]
fn the_challenge_refuses_a_grid_that_does_not_match() {
    for (width, height, grid) in [
        (4, 1, &["X0."][..]),
        (3, 2, &["X0."]),
        (3, 1, &["X0.", "X.."]),
        (3, 1, &["Xa."]),
        (3, 1, &["X?."]),
    ] {
        assert!(
            challenge::solve(width, height, 1, grid).unwrap_err().location().is_some(),
            "{grid:?}"
        );
    }
    assert!(challenge::solve(usize::MAX, usize::MAX, 0, &[""]).is_err());
}

#[test]
fn a_spent_budget_is_unknown_never_unsolvable() {
    let cancelled = Budget::default().cancel_on(Arc::new(AtomicBool::new(true)));
    let budgets = [
        (Budget::default().max_states(0), Stop::States),
        (Budget::default().max_memory(0), Stop::Memory),
        (cancelled, Stop::Cancelled),
    ];
    for (budget, reason) in budgets {
        let outcome = solve(&level(TRAP), &Options::default().budget(budget));
        assert!(
            matches!(outcome, Outcome::Unknown(undecided) if undecided.reason == reason),
            "{outcome:?}"
        );
    }
    assert_eq!(
        solve(&level(TRAP), &Options::default()).solution().unwrap().moves,
        [Move::out(1, Right), Move::out(0, Up)]
    );
}

#[test]
fn a_game_can_be_lost_and_taken_back() {
    let (mut game, options) = (Game::new(&level(TRAP)), Options::default());
    assert_eq!(game.hint(&options).unwrap().next, Some(Move::out(1, Right)));
    game.play(&Move::tap(0)).unwrap();
    assert_eq!((game.can_win(&options), game.deflectors().len()), (Ok(false), 0));
    assert_eq!((game.blockers(1)[0].by, game.blockers(1)[0].at), (Obstacle::Wall, Cell::new(2, 0)));
    assert!(
        matches!(game.solve(&options), Outcome::Unsolvable(Proof::Jam(jam)) if jam.stuck == [1])
    );
    assert_eq!(
        (game.play(&Move::tap(0)), game.play(&Move::tap(2))),
        (Err(Illegal::Gone), Err(Illegal::NoSuchPiece))
    );
    assert_eq!((game.undo(), game.can_win(&options)), (Some(Move::out(0, Up)), Ok(true)));
}

#[test]
fn a_slide_game_drags_pieces_and_follows_hints_to_the_end() {
    let mut game = Game::new(&level("targets: A 2,0\nAB.\n.X.\n..."));
    assert_eq!(
        game.move_to(0, Cell::new(2, 1)),
        Some(Move::along(0, vec![Down, Down, Right, Right, Up]))
    );
    assert_eq!(game.move_to(0, Cell::new(1, 1)), None);
    assert_eq!(game.play(&Move::out(0, Left)), Err(Illegal::CannotLeave));
    assert!(game.play(&Move::along(0, vec![Down, Right])).is_err());
    assert_eq!((game.cells(0), game.free_directions(0)), (vec![Cell::new(0, 0)], vec![Down]));

    let mut game = Game::new(&level("rule: slide\nXXXXX\nX0X..\nX1...\nXXXXX"));
    for remaining in [2, 1] {
        let hint = game.hint(&Options::default()).unwrap();
        assert_eq!(hint.remaining, Some(remaining));
        game.play(&hint.next.unwrap()).unwrap();
    }
    assert!(game.is_won());

    let mut game = Game::new(&level("targets: A out\nA.B"));
    game.play(&Move::out(0, Left)).unwrap();
    assert_eq!(game.hint(&Options::default()).unwrap().remaining, Some(0));
}

#[test]
fn mends_are_the_single_edits_that_work() {
    let mends = |text| check(&level(text), &Options::default()).mends;
    assert_eq!(mends("XXXX\nX0X.\nX.XX"), [Mend::Turn(0, Down)], "an empty board is no mend");
    assert_eq!(mends("XXXX\nX0X1\nX.XX"), [Mend::Turn(0, Down), Mend::Remove(0)]);
    assert_eq!(mends("0X\n1X\nXX").len(), 0, "two faults need two edits");
    assert_eq!(mends("targets: A 1,0\nAB"), [Mend::Remove(1)]);
}

#[test]
fn a_mend_never_removes_a_piece_that_has_a_target() {
    for text in [
        "targets: A 1,0; B 0,0\nAB",
        "targets: A out; B out\ndirections: A=R, B=L\nrule: exit\nAB",
        "targets: A out; B out\ndirections: A=R, B=L\nrule: slide\nAB",
        "targets: A 0,0\ngoals: 0,0\nedge: closed\n.XA\nBX.",
    ] {
        let (level, removal) = (level(text), Mend::Remove(0));
        let report = check(&level, &Options::default());
        assert_eq!(report.outcome.verdict(), Verdict::Unsolvable, "{text}");
        assert!(!report.mends.iter().any(|mend| matches!(mend, Mend::Remove(_))), "{text}");
        assert!(removal.apply(&level).unwrap_err().message().contains("has a target"));
    }
    let no_targets = level("directions: A=R, B=L\nrule: slide\nAB");
    let mends = check(&no_targets, &Options::default()).mends;
    assert_eq!(mends, [Mend::Remove(0), Mend::Remove(1)]);
}

#[test]
fn a_ring_is_a_proof_even_where_other_pieces_contest_a_deflector() {
    let mut builder = level(TRAP).to_builder();
    builder.piece(PieceSpec::rigid("c", &[Cell::new(2, 1)]).directions(Up));
    let report = check(&builder.build().unwrap(), &Options::default());
    assert_eq!(report.outcome.verdict(), Verdict::Unsolvable);
    assert!(
        matches!(report.outcome, Outcome::Unsolvable(Proof::Jam(jam)) if jam.ring[0].piece == 2)
    );
}

/// The level mirrored left to right and then, if `transpose`, along its diagonal; pieces reversed.
fn reoriented(level: &Level, transpose: bool) -> Level {
    let cell = |cell: Cell| {
        let x = level.width() - 1 - cell.x;
        if transpose { Cell::new(cell.y, x) } else { Cell::new(x, cell.y) }
    };
    let turn = |direction: Direction| if transpose { [Left, Right, Down, Up] } else { [Up, Down, Right, Left] }[direction as usize];
    let mut builder = if transpose {
        Level::builder(level.height(), level.width())
    } else {
        Level::builder(level.width(), level.height())
    };
    builder.own_body(level.own_body());
    for &wall in level.walls() {
        builder.wall(cell(wall));
    }
    for old in level.deflectors() {
        builder.deflector(if old.once { Deflector::once } else { Deflector::permanent }(
            cell(old.cell),
            turn(old.direction),
        ));
    }
    for piece in level.pieces().rev() {
        let (id, cells) = (
            format!("new {}", piece.id()),
            piece.cells().iter().copied().map(cell).collect::<Vec<_>>(),
        );
        let directions = piece
            .directions()
            .iter()
            .map(turn)
            .fold(turn(piece.directions().first()).into(), Directions::and);
        let spec = if piece.is_snake() {
            PieceSpec::snake(&id, &cells)
        } else {
            PieceSpec::rigid(&id, &cells)
        };
        builder.piece(piece.link().map_or(spec, |link| spec.link(link)).directions(directions));
    }
    builder.build().unwrap()
}

#[test]
fn a_fingerprint_ignores_orientation_and_names_but_no_edit() {
    let mix = Mix {
        side: 8,
        pieces: 8,
        snakes: 0.5,
        deflectors: 4,
        once: 0.5,
        links: 0.3,
        choices: 0.3,
        walls: 3,
        longest: 4,
    };
    let mut rng = common::rng(1);
    for _ in 0..200 {
        let mut level = random_level(&mut rng, mix);
        let print = Fingerprint::of(&level);
        for transpose in [true, true, true, false, true, true, true] {
            level = reoriented(&level, transpose);
            assert_eq!(Fingerprint::of(&level), print);
        }
        for edit in [Mend::Remove(0), Mend::Turn(0, level.piece(0).directions().first().opposite())]
        {
            assert_ne!(Fingerprint::of(&edit.apply(&level).unwrap()), print);
        }
    }
    let print = |text| Fingerprint::of(&level(text));
    assert_eq!(print("targets: A 1,1\nAA.\n..."), print("targets: B 0,1\n.BB\n..."));
    assert_ne!(print("targets: A 1,1\nAA.\n..."), print("targets: A 0,1\nAA.\n..."));
}

#[test]
fn a_mend_that_does_not_fit_the_level_is_an_error() {
    let level: Level = "X00.".parse().unwrap();
    for (mend, why) in [(Mend::Reverse(0), "no snake"), (Mend::Remove(1), "no piece")] {
        assert!(mend.apply(&level).unwrap_err().message().contains(why));
    }
}

#[test]
fn a_snake_that_points_at_its_own_body_is_a_warning_only_if_the_verdict_depends_on_it() {
    let warnings = |keys: &str, directions: &str| {
        let text = format!(
            r#"{{"width": 3, "height": 4, {keys} "pieces": [{{"id": "a", "directions": "{directions}",
            "path": [[1, 2], [0, 2], [0, 1], [0, 0], [1, 0]]}}]}}"#
        );
        // What the level states must survive being saved.
        check(&level(&slideout::format::to_json(&level(&text))), &Options::default()).warnings
    };
    let [Warning::CrossesOwnBody { piece: 0, at, .. }] = warnings("", "U")[..] else { panic!() };
    assert_eq!(at, Cell::new(1, 0));
    assert_eq!(warnings("", "UR"), [], "it has another way out");
    assert_eq!(warnings(r#""walls": [[2, 2]],"#, "UR").len(), 1);
    assert_eq!(warnings(r#""own_body": "passes","#, "U"), [], "the level says which rule holds");
    assert_eq!(warnings(r#""deflectors": [{"cell": [1, 1], "direction": "R"}],"#, "U"), []);
    assert_eq!(warnings(r#""move_limit": 0,"#, "U"), [], "it is lost under either rule");
}
