use std::collections::BTreeSet;

use serde_json::Value;
use slideout::format::read_moves;
use slideout::generate::{Constraint, Kind, Request, regenerate};
use slideout::{Game, Level, Metric, Move, Options, Replay, check, solve, verify};

use super::{make, pack};

fn meta(level: &Level) -> Value {
    serde_json::from_str(level.meta().unwrap()).unwrap()
}

fn win(level: &Level) -> Vec<Move> {
    read_moves(level, &meta(level)["solution"].to_string()).unwrap()
}

fn every_mechanic() -> Vec<Level> {
    let common = |kind| Request::new(kind).ice(2..=2).locks(2..=2).walls(2).move_slack(3).count(12);
    let doors = common(Kind::Doors).pieces(18..=18).colors(5..=5).layers(3..=3).one_axis(2..=2);
    [pack(&doors.blocked(0.7)), pack(&common(Kind::Glide).pieces(30..=30).blocked(0.7))].concat()
}

#[test]
fn levels_have_the_mechanics_asked_for_and_are_won_within_their_limit() {
    for level in every_mechanic() {
        let win = win(&level);
        assert_eq!(verify(&level, &win), Replay::Won);
        assert_eq!(level.move_limit(), Some(Metric::Moves.length(&level, &win) + 3));
        let needs = level.pieces().flat_map(|piece| piece.needs());
        assert_eq!(needs.clone().count(), 4);
        assert_eq!(needs.filter(|need| need.counter == "exits").count(), 2);
        assert_eq!(level.pieces().flat_map(|piece| piece.gives()).count(), 2);
        assert_eq!(level.walls().len(), 2);
        let with_directions =
            |count| level.pieces().filter(|piece| piece.directions().iter().len() == count).count();
        if level.doors().is_empty() {
            assert_eq!((level.piece_count(), with_directions(1)), (30, 30));
        } else {
            assert_eq!((level.piece_count(), with_directions(2), level.doors().len()), (18, 2, 5));
            assert_eq!(level.pieces().filter(|piece| piece.colors().len() == 2).count(), 3);
            assert_eq!(level.pieces().flat_map(|it| it.colors()).collect::<BTreeSet<_>>().len(), 5);
        }
        assert_eq!(regenerate(level.meta().unwrap()).unwrap(), level);
    }
}

/// A move that takes one of the pieces that `wanted` admits off the board.
fn way_out(game: &Game, wanted: impl Fn(usize) -> bool) -> Option<Move> {
    game.legal_moves(Metric::Moves)
        .into_iter()
        .find(|turn| turn.out.is_some() && wanted(turn.piece))
}

#[test]
fn each_lock_holds_back_a_piece_that_could_otherwise_leave() {
    for level in every_mechanic() {
        for locked in level.pieces().filter(|piece| !piece.needs().is_empty()) {
            let mut json: Value = serde_json::from_str(&slideout::format::to_json(&level)).unwrap();
            json["pieces"][locked.index()].as_object_mut().unwrap().remove("needs");
            let (mut with, mut without) =
                (Game::new(&level), Game::new(&json.to_string().parse().unwrap()));
            let matters = win(&level).iter().any(|turn| {
                let [can, could] =
                    [&with, &without].map(|game| way_out(game, |it| it == locked.index()));
                with.play(turn).and(without.play(turn)).unwrap();
                can.is_none() && could.is_some()
            });
            assert!(matters, "{:?}: {}", level.name(), locked.id());
        }
    }
}

#[test]
fn the_stated_share_of_pieces_stays_if_nothing_moves_aside() {
    for (kind, share) in
        [(Kind::Doors, 0.5), (Kind::Doors, 1.0), (Kind::Glide, 0.5), (Kind::Glide, 1.0)]
    {
        for level in pack(&Request::new(kind).blocked(share).ice(1..=1).count(10)) {
            let (mut game, mut left) = (Game::new(&level), level.piece_count());
            while let Some(turn) = way_out(&game, |_| true) {
                game.play(&turn).unwrap();
                left -= 1;
            }
            let found = left as f64 / level.piece_count() as f64;
            assert!(found >= share);
            assert!(
                (meta(&level)["difficulty"]["blocked_share"].as_f64().unwrap() - found).abs()
                    < 1e-5
            );
        }
    }
}

#[test]
fn a_solver_agrees_that_small_levels_need_a_move_aside() {
    for kind in [Kind::Doors, Kind::Glide] {
        for level in pack(&Request::new(kind).pieces(5..=7).move_slack(0).count(10)) {
            let shortest = solve(&level, &Options::default()).solution().unwrap().moves.len();
            assert!(level.piece_count() < shortest && shortest <= level.move_limit().unwrap());
        }
    }
}

#[test]
fn check_passes_them_without_a_search() {
    let options = Options::default().any(true).budget(slideout::Budget::default().max_states(1));
    for level in every_mechanic() {
        let report = check(&level, &options);
        assert!(report.outcome.solution().is_some() && report.warnings.is_empty());
        assert!(report.move_difficulty.unwrap().blocked_share.unwrap() >= 0.7);
    }
}

#[test]
fn an_impossible_request_names_its_mechanic() {
    let small = |kind| Request::new(kind).size(3, 3).pieces(2..=2);
    for (request, constraint) in [
        (small(Kind::Doors).blocked(0.0).colors(3..=3), Constraint::Colors),
        (small(Kind::Doors).layers(3..=u32::MAX), Constraint::Layers),
        (small(Kind::Glide).ice(2..=2), Constraint::Ice),
        (small(Kind::Glide).pieces(1..=1), Constraint::Blocked),
        (small(Kind::Glide).walls(9), Constraint::Walls),
    ] {
        assert_eq!(make(&request).unwrap_err().misses[0].constraint, constraint);
    }
}
