//! The planner, the search and the referee, held against a cell-by-cell simulation.

use std::collections::HashMap;

use rand::Rng;
use rand::seq::IndexedRandom;
use slideout::{
    Blocker, DeadEnds, Direction, Game, Jam, Level, Mend, Move, Obstacle, Options, Outcome, Proof,
    Replay, check, solve, verify,
};

use crate::common;
use crate::common::simulation::{Mix, State, random_level};

const BLOCKS: Mix = Mix {
    side: 9,
    pieces: 9,
    snakes: 0.0,
    deflectors: 0,
    once: 0.0,
    links: 0.0,
    choices: 0.5,
    walls: 2,
    longest: 9,
};
const MONOTONE: Mix =
    Mix { snakes: 0.7, deflectors: 8, links: 0.2, longest: 5, walls: 1, ..BLOCKS };
const EVERYTHING: Mix = Mix { side: 6, pieces: 7, once: 0.8, choices: 0.2, longest: 3, ..MONOTONE };
const CONTESTS: Mix = Mix {
    side: 5,
    pieces: 7,
    snakes: 1.0,
    deflectors: 9,
    once: 1.0,
    links: 0.08,
    choices: 0.1,
    walls: 0,
    longest: 1,
};

/// `SLIDEOUT_CASES` scales the number of cases, for a longer hunt than CI has time for.
fn levels(seed: u64, count: usize, mix: Mix) -> impl Iterator<Item = Level> {
    let scale = std::env::var("SLIDEOUT_CASES").map_or(1, |scale| scale.parse().unwrap());
    let mut rng = common::rng(seed);
    (0..count * scale).map(move |_| random_level(&mut rng, mix))
}

/// Crowded levels cut down to a few pieces that can all leave, but are blocked or deflected.
fn winnable_levels(seed: u64, count: usize, mix: Mix) -> impl Iterator<Item = Level> {
    levels(seed, count, mix).map(|crowded| {
        let mut kept = Level::builder(crowded.width(), crowded.height());
        for &deflector in crowded.deflectors() {
            kept.deflector(deflector);
        }
        for piece in crowded.pieces() {
            let mut trial = kept.clone();
            let level = trial.piece(piece.spec()).clone().build().unwrap();
            let last = level.piece_count() - 1;
            let runs_straight_out = State { gone: (0..last).collect(), ..State::default() }
                .after(&level, last, piece.directions().first())
                .is_some_and(|state| state.spent.is_empty());
            let blocked = !Game::new(&level).free_pieces().contains(&last);
            if last < 8
                && (blocked || !runs_straight_out)
                && solve(&level, &Options::default()).solution().is_some()
            {
                kept = trial;
            }
        }
        kept.build().unwrap()
    })
}

fn first_free_play(level: &Level) -> (Vec<Move>, State) {
    let (mut moves, mut state) = (Vec::new(), State::default());
    while let Some((turn, next)) = state.options(level).into_iter().next() {
        moves.push(turn);
        state = next;
    }
    (moves, state)
}

fn rounds(level: &Level) -> Option<usize> {
    let (mut state, mut rounds) = (State::default(), 0);
    while state.gone.len() < level.piece_count() {
        let mut options = state.options(level);
        options.dedup_by_key(|(turn, _)| turn.piece);
        options.first()?;
        for (_, next) in options {
            state.gone.extend(next.gone);
            state.spent.extend(next.spent);
        }
        rounds += 1;
    }
    Some(rounds)
}

fn assert_blocker_is_real(level: &Level, jam: &Jam, blocker: &Blocker) {
    assert!(jam.stuck.contains(&blocker.piece));
    assert!(level.piece(blocker.piece).directions().contains(blocker.direction));
    match blocker.by {
        Obstacle::Piece(other) => {
            assert!(jam.stuck.contains(&other) && level.piece(other).cells().contains(&blocker.at))
        }
        Obstacle::Wall => assert!(level.walls().contains(&blocker.at)),
        _ => assert!(level.piece(blocker.piece).is_snake() && !level.deflectors().is_empty()),
    }
}

fn assert_jam_holds(level: &Level, jam: &Jam) {
    let end = State::replay(level, &jam.cleared);
    assert!(end.options(level).is_empty());
    let remaining = (0..level.piece_count()).filter(|piece| !end.gone.contains(piece));
    if level.deflectors().iter().any(|deflector| deflector.once) {
        // Another order may free some of them; `mechanics::proofs` tries every order.
        assert!(jam.stuck.iter().all(|piece| !end.gone.contains(piece)));
    } else {
        assert!(jam.stuck.iter().copied().eq(remaining));
    }
    let mut ways: Vec<_> = jam.stuck.iter().map(|&piece| level.piece(piece)).collect();
    ways.sort_by_key(|piece| piece.link());
    ways.dedup_by(|a, b| a.link().is_some() && a.link() == b.link());
    assert_eq!(
        jam.blockers.len(),
        ways.iter().map(|piece| piece.directions().iter().len()).sum::<usize>()
    );
    assert!(!jam.ring.is_empty());
    jam.blockers
        .iter()
        .chain(&jam.ring)
        .for_each(|blocker| assert_blocker_is_real(level, jam, blocker));
}

#[test]
fn without_one_use_deflectors_the_order_is_first_free_piece_first() {
    let (mut solved, mut jammed) = (0, 0);
    let one_way =
        levels(10, 2000, BLOCKS).zip(Direction::ALL.into_iter().cycle()).map(|(level, way)| {
            (0..level.piece_count())
                .fold(level, |level, piece| Mend::Turn(piece, way).apply(&level).unwrap())
        });
    for level in levels(1, 2500, BLOCKS).chain(levels(2, 2500, MONOTONE)).chain(one_way) {
        let (moves, end) = first_free_play(&level);
        match solve(&level, &Options::default()) {
            Outcome::Solved(solution) => {
                assert_eq!(
                    (&solution.moves, end.gone.len()),
                    (&moves, level.piece_count()),
                    "{level:?}"
                );
                solved += 1;
            }
            Outcome::Unsolvable(Proof::Jam(jam)) => {
                assert_eq!(jam.cleared, moves, "{level:?}");
                assert_jam_holds(&level, &jam);
                jammed += 1;
            }
            other => panic!("{other:?} for {level:?}"),
        }
    }
    assert!(solved > 500 && jammed > 500, "{solved} solved, {jammed} jammed");
}

#[test]
fn the_ring_of_a_jam_is_a_shortest_one() {
    let mix = Mix { side: 7, pieces: 22, choices: 0.0, walls: 0, longest: 2, ..BLOCKS };
    let mut long_rings = 0;
    for level in levels(3, 3000, mix) {
        let Outcome::Unsolvable(Proof::Jam(jam)) = solve(&level, &Options::default()) else {
            continue;
        };
        let count = level.piece_count();
        let blocks = |a: usize, b: usize| {
            let alone = State {
                gone: (0..count).filter(|&other| other != a && other != b).collect(),
                ..State::default()
            };
            a != b && alone.after(&level, a, level.piece(a).directions().first()).is_none()
        };
        let edges: Vec<Vec<usize>> = (0..count)
            .map(|a| jam.stuck.iter().copied().filter(|&b| blocks(a, b)).collect())
            .collect();
        let ring_from = |start: usize| {
            let mut reached = vec![start];
            (1..=count).find(|_| {
                reached =
                    (0..count).filter(|b| reached.iter().any(|&a| edges[a].contains(b))).collect();
                reached.contains(&start)
            })
        };
        assert_eq!(
            Some(jam.ring.len()),
            jam.stuck.iter().filter_map(|&start| ring_from(start)).min()
        );
        for (blocker, next) in jam.ring.iter().zip(jam.ring.iter().cycle().skip(1)) {
            assert_eq!(blocker.by, Obstacle::Piece(next.piece));
        }
        long_rings += usize::from(jam.ring.len() > 2);
    }
    assert!(long_rings > 10, "{long_rings}");
}

#[test]
fn verdict_and_dead_ends_agree_with_trying_every_play() {
    let (mut dead_ends, mut searched, mut rescued) = (0, 0, 0);
    let winnable =
        winnable_levels(9, 2000, Mix { side: 7, pieces: 36, deflectors: 10, ..CONTESTS });
    for level in levels(4, 3000, EVERYTHING).chain(levels(5, 3000, CONTESTS)).chain(winnable) {
        let (can_win, can_lose) = State::default().fate(&level, &mut HashMap::new());
        let report = check(&level, &Options::default());
        let mut free: Vec<usize> =
            State::default().options(&level).iter().map(|(turn, _)| turn.piece).collect();
        free.dedup();
        assert_eq!(report.free_at_start, Some(free.len()));
        match &report.outcome {
            Outcome::Solved(solution) => {
                assert_eq!(State::replay(&level, &solution.moves).gone.len(), level.piece_count());
                assert_eq!(verify(&level, &solution.moves), Replay::Won);
                let depth = report.difficulty.unwrap().depth;
                assert!(
                    rounds(&level).map_or(depth <= solution.moves.len(), |rounds| rounds == depth),
                    "{level:?}"
                );
                rescued += usize::from(first_free_play(&level).0 != solution.moves);
            }
            Outcome::Unsolvable(proof) => {
                assert!(!can_win, "{level:?}");
                match proof {
                    Proof::Jam(jam) => assert_jam_holds(&level, jam),
                    _ => searched += 1,
                }
            }
            Outcome::Unknown(_) => panic!("undecided: {level:?}"),
        }
        match report.dead_ends {
            Some(DeadEnds::Yes(moves)) => {
                let end = State::replay(&level, &moves);
                assert!(
                    end.options(&level).is_empty() && end.gone.len() < level.piece_count(),
                    "{level:?}"
                );
                dead_ends += 1;
            }
            Some(other) => assert!(other == DeadEnds::No && !can_lose, "{level:?}"),
            None => assert!(!can_win),
        }
        for mend in report.mends.iter().take(2) {
            assert!(State::default().fate(&mend.apply(&level).unwrap(), &mut HashMap::new()).0);
        }
    }
    assert!(dead_ends > 200 && searched > 200 && rescued > 50, "{dead_ends} {searched} {rescued}");
}

#[test]
fn a_game_follows_the_rules_and_its_hints_are_safe() {
    let mut rng = common::rng(6);
    for level in levels(7, 600, EVERYTHING).chain(levels(8, 600, CONTESTS)) {
        let (mut game, mut states, mut known) =
            (Game::new(&level), vec![State::default()], HashMap::new());
        for _ in 0..12 {
            let state = states.last().unwrap().clone();
            let mut free: Vec<usize> =
                state.options(&level).iter().map(|(turn, _)| turn.piece).collect();
            free.dedup();
            assert_eq!(game.free_pieces(), free, "{level:?}");
            let (hint, can_win) =
                (game.hint(&Options::default()).unwrap(), state.fate(&level, &mut known).0);
            assert_eq!(
                (game.can_win(&Options::default()), hint.next.is_some()),
                (Ok(can_win), !free.is_empty())
            );
            if let Some(turn) = hint.next {
                let next = state.after(&level, turn.piece, turn.out.unwrap()).unwrap();
                assert_eq!(next.fate(&level, &mut known).0, can_win);
            }
            let (piece, direction) = (
                rng.random_range(0..level.piece_count()),
                *Direction::ALL.choose(&mut rng).unwrap(),
            );
            let direction = if rng.random_bool(0.8) {
                level.piece(piece).directions().first()
            } else {
                direction
            };
            if rng.random_bool(0.15) {
                assert_eq!(game.undo().is_some(), states.len() > 1);
                states.truncate((states.len() - 1).max(1));
            } else {
                let next = state.after(&level, piece, direction);
                assert_eq!(game.play(&Move::out(piece, direction)).is_ok(), next.is_some());
                states.extend(next);
            }
        }
    }
}
