//! Rescues and replays that are too large for anything but linear work.

use std::time::Duration;

use rand::Rng;
use slideout::Direction::{Down, Left, Right, Up};
use slideout::{
    Budget, Cell, Directions, Game, Level, Move, Need, Options, PieceSpec, Replay, Rule, Stop,
    Target, solve, verify, verify_within,
};

use crate::common;

#[test]
fn a_staircase_of_two_way_pieces_is_proven_shortest_without_a_search() {
    // Each piece has the one before it behind it, and the next one ahead. All else is walled off.
    let (count, side) = (4000_u32, 2002);
    let mut builder = Level::builder(side, side);
    builder.wall(Cell::new(0, 1));
    for index in 0..count {
        let cell = [Cell::new(index.div_ceil(2) + 1, index / 2 + 1)];
        let ways = if index % 2 == 0 { [Up, Right] } else { [Left, Down] };
        let ways = Directions::from(if index == 0 { Left } else { ways[0] }).and(ways[1]);
        let id = index.to_string();
        let spec = PieceSpec::rigid(&id, &cell).directions(ways);
        builder.piece(if index == 0 { spec.target(Target::Out) } else { spec });
    }
    let level = builder.build().unwrap();
    let outcome = solve(&level, &Options::default().any(true));
    let found = outcome.solution().unwrap();
    assert_eq!((found.moves.len(), found.optimal), (count as usize, true));
    assert_eq!(verify(&level, &found.moves), Replay::Won);
}

#[test]
fn no_piece_of_a_crowded_rescue_can_be_spared_in_any_order() {
    let (mut rng, mut long) = (common::rng(3), 0);
    for _ in 0..150 {
        let mut builder = Level::builder(7, 7);
        for index in 0..49 {
            let (id, cell) = (index.to_string(), [Cell::new(index % 7, index / 7)]);
            let mut way = || [Up, Down, Left, Right][rng.random_range(0..4)];
            let spec = PieceSpec::rigid(&id, &cell).directions(Directions::from(way()).and(way()));
            let gives = Vec::from_iter((index % 5 == 0).then(|| "key".to_owned()));
            let need = Need::new(["key", "exits"][index as usize % 2], rng.random_range(1..4));
            let needs = Vec::from_iter(rng.random_bool(0.1).then_some(need));
            let spec = spec.needs(&needs).gives(&gives);
            builder.piece(if [17, 24, 30].contains(&index) {
                spec.target(Target::Out)
            } else {
                spec
            });
        }
        let level = builder.build().unwrap();
        let outcome = solve(&level, &Options::default().any(true));
        let Some(found) = outcome.solution() else { continue };
        assert_eq!(verify(&level, &found.moves), Replay::Won);
        for spared in &found.moves {
            let mut game = Game::new(&level);
            let others = found.moves.iter().filter(|turn| turn.piece != spared.piece);
            while others.clone().any(|turn| game.play(&Move::tap(turn.piece)).is_ok()) {}
            assert!(!game.is_won(), "{}", slideout::format::to_json(&level));
        }
        long += usize::from(found.moves.len() > 10);
    }
    assert!(long > 30, "{long}");
}

#[test]
fn a_replay_obeys_the_timeout_between_moves_and_within_a_long_one() {
    let mut chain = Level::builder(100, 100);
    for index in 0..10_000 {
        let (id, cell) = (index.to_string(), [Cell::new(99 - index % 100, index / 100)]);
        let needs = Vec::from_iter(index.checked_sub(1).map(|it| Need::new(it.to_string(), 1)));
        chain.piece(PieceSpec::rigid(&id, &cell).needs(&needs).gives(std::slice::from_ref(&id)));
    }
    let mut room = Level::builder(2, 1);
    room.rule(Rule::Slide).move_limit(1).piece(PieceSpec::rigid("a", &[Cell::new(0, 0)]));
    let pacing = vec![Move::along(0, [Right, Left].repeat(5000)).then_out(Left)];
    for (builder, moves) in [(chain, (0..10_000).map(Move::tap).collect()), (room, pacing)] {
        let level = builder.build().unwrap();
        assert_eq!(verify_within(&level, &moves, &Budget::default()), Replay::Won);
        let hurried = verify_within(&level, &moves, &Budget::default().timeout(Duration::ZERO));
        assert!(matches!(hurried, Replay::Unknown { reason: Stop::Time, .. }), "{hurried:?}");
    }
}
