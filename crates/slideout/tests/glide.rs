//! Ricochet Robots and tap games, as a user meets them.

use slideout::format::read_levels;
use slideout::{
    Budget, Cell, DeadEnds, Direction, Game, Level, Options, Outcome, PieceSpec, Proof, Replay,
    Rule, attempt, check, solve, verify,
};

use crate::common;

/// 45 one-cell pieces that take 57 taps, so 12 of them must end on the board.
const TIGHT: [&str; 8] = [
    "..DDLDRD", "RR.DR.U.", "ULD.LDLL", "LURRUD.D", "D.L..RU.", ".UL..RU.", "DU.DUL.D", ".DR.UDRR",
];

fn tap_game(rows: &[&str], move_limit: Option<usize>) -> Level {
    let mut builder = Level::builder(rows[0].len() as u32, rows.len() as u32);
    builder.rule(Rule::Glide);
    move_limit.into_iter().for_each(|limit| _ = builder.move_limit(limit));
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            if let Some(way) = Direction::ALL.into_iter().find(|way| way.letter() == letter) {
                let (id, cells) = (format!("{x}-{y}"), [Cell::new(x, y)]);
                builder.piece(PieceSpec::rigid(&id, &cells).directions(way));
            }
        }
    }
    builder.build().unwrap()
}

fn length(level: &Level, options: &Options) -> usize {
    let outcome = solve(level, options);
    let found = outcome.solution().unwrap_or_else(|| panic!("{:?}: {outcome:?}", level.name()));
    assert_eq!(verify(level, &found.moves), Replay::Won);
    assert!(found.optimal || options.any);
    found.moves.len()
}

fn within(states: u64) -> Options {
    Options::default().budget(Budget::default().max_states(states))
}

#[test]
fn a_tight_limit_is_met_and_one_less_is_proven_short() {
    assert_eq!(length(&tap_game(&TIGHT, None), &within(50_000)), 57);
    assert_eq!(length(&tap_game(&TIGHT, Some(57)), &within(50_000).any(true)), 57);
    let outcome = solve(&tap_game(&TIGHT, Some(56)), &within(50_000).any(true));
    assert!(matches!(
        outcome,
        Outcome::Unsolvable(Proof::MoveLimit { move_limit: 56, lower_bound: 57, .. })
    ));
}

#[test]
fn a_search_that_runs_out_gives_its_best_win() {
    let level = tap_game(&TIGHT, None);
    let tried = attempt(&level, &within(600));
    let (Outcome::Unknown(stop), Some(best)) = (tried.outcome, tried.best) else { panic!() };
    assert_eq!((verify(&level, &best), stop.upper_bound), (Replay::Won, Some(best.len())));
    assert!((45..=57).contains(&stop.lower_bound.unwrap()));
}

#[test]
fn a_losing_play_ends_with_the_move_that_loses() {
    let level = tap_game(&TIGHT, None);
    let Some(DeadEnds::Yes(moves)) = check(&level, &Options::default()).dead_ends else { panic!() };
    let mut game = Game::new(&level);
    for turn in &moves {
        assert!(game.solve(&Options::default().any(true)).solution().is_some());
        game.play(turn).unwrap();
    }
    assert!(matches!(game.solve(&Options::default()), Outcome::Unsolvable(_)));
}

#[test]
fn a_deadlock_among_many_free_pieces_needs_no_search() {
    let rows = ["UUUUUUUU", "UUUUUUUU", "LLLRDRRR", "LLLULRRR", "DDDDDDDD", "DDDDDDDD"];
    assert!(matches!(solve(&tap_game(&rows, None), &within(5)), Outcome::Unsolvable(_)));
}

#[test]
fn hints_win_within_a_tight_limit() {
    let mut game = Game::new(&tap_game(&TIGHT, Some(57)));
    for remaining in (1..=57).rev() {
        let hint = game.hint(&Options::default()).unwrap();
        assert_eq!(hint.remaining, Some(remaining));
        game.play(&hint.next.unwrap()).unwrap();
    }
    assert!(game.is_won());
}

#[test]
#[ignore = "needs the corpus"]
fn ricochet_robots_has_its_lengths() {
    for (file, count) in [("ricochet.jsonl", 200), ("ricochet-hard.jsonl", 2)] {
        let levels = read_levels(&common::corpus(file)).unwrap();
        assert_eq!(levels.len(), count);
        for level in levels {
            let meta: serde_json::Value = serde_json::from_str(level.meta().unwrap()).unwrap();
            assert_eq!(length(&level, &Options::default()), meta["moves"], "{:?}", level.name());
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_tap_game_is_won_within_its_limit_and_has_its_dead_ends_decided() {
    let levels = read_levels(&common::corpus("taps.jsonl")).unwrap();
    assert_eq!(levels.len(), 120);
    for level in levels {
        let any = Options::default().any(true);
        assert!(length(&level, &Options::default()) <= length(&level, &any));
        assert!(matches!(check(&level, &any).dead_ends, Some(DeadEnds::No | DeadEnds::Yes(_))));
    }
}
