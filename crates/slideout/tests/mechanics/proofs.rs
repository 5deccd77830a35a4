//! No proof names a piece that some play can take off the board.

use std::collections::{BTreeSet, HashSet};

use slideout::format::to_json;
use slideout::{Game, Level, Metric, Move, Obstacle, Options, Outcome, Proof, Rule, solve};

use super::random;
use crate::common;
use crate::common::simulation::{Mix, random_level};

/// The pieces that leave in some play, found by trying them all.
fn leavers(level: &Level) -> BTreeSet<usize> {
    let (mut seen, mut left) = (HashSet::new(), BTreeSet::new());
    let mut pending = vec![Game::new(level)];
    while let Some(game) = pending.pop() {
        let pieces = 0..level.piece_count();
        left.extend(pieces.clone().filter(|&piece| game.cells(piece).is_empty()));
        for turn in game.legal_moves(Metric::Moves) {
            let mut next = game.clone();
            next.play(&turn).unwrap();
            let key: Vec<_> =
                pieces.clone().map(|it| (next.cells(it), next.colors(it).len())).collect();
            // No lock of these levels waits for more than two moves.
            if seen.insert((key, next.deflectors(), next.moves().len().min(2))) {
                pending.push(next);
            }
        }
    }
    left
}

/// Whether taking the first free piece and taking the last one leave different pieces behind.
fn order_decides_who_stays(level: &Level) -> bool {
    let stayers = |choose: fn(&[Move]) -> Option<&Move>| {
        let mut game = Game::new(level);
        while let Some(turn) = choose(&game.legal_moves(Metric::Moves)) {
            game.play(turn).unwrap();
        }
        Vec::from_iter((0..level.piece_count()).map(|piece| game.cells(piece).is_empty()))
    };
    stayers(<[Move]>::first) != stayers(<[Move]>::last)
}

#[test]
fn the_pieces_that_a_proof_calls_stuck_leave_in_no_play() {
    let contests = Mix {
        side: 5,
        pieces: 7,
        snakes: 0.9,
        deflectors: 8,
        once: 0.9,
        links: 0.1,
        choices: 0.2,
        walls: 2,
        longest: 2,
    };
    let (mut rng, mut jams, mut open, mut stranded) = (common::rng(1), 0, 0, 0);
    for case in 0..4000 {
        let level = match case % 8 {
            0 => random::level(&mut rng, Rule::Slide, 0.4),
            1 => random::level(&mut rng, Rule::Glide, 0.4),
            2..5 => random::level(&mut rng, Rule::Exit, 0.4),
            5 => std::iter::repeat_with(|| random_level(&mut rng, contests))
                .find(order_decides_who_stays)
                .unwrap(),
            _ => random_level(&mut rng, contests),
        };
        let (json, outcome) = (to_json(&level), solve(&level, &Options::default()));
        let stuck = match outcome {
            _ if level.move_limit().is_some() => continue,
            Outcome::Unsolvable(Proof::Jam(jam)) => {
                for blocker in jam.blockers.iter().chain(&jam.ring) {
                    let other =
                        if let Obstacle::Piece(other) = blocker.by { other } else { blocker.piece };
                    assert!(
                        jam.stuck.contains(&blocker.piece) && jam.stuck.contains(&other),
                        "{json}"
                    );
                }
                let mut end = Game::new(&level);
                jam.cleared.iter().for_each(|turn| end.play(turn).unwrap());
                assert!(!jam.ring.is_empty() && end.free_pieces().is_empty(), "{json}");
                // Pieces that this play leaves behind and another takes off are the hard case.
                let remains = |piece: &usize| !end.cells(*piece).is_empty();
                open += usize::from(leavers(&level).iter().any(remains));
                jams += 1;
                jam.stuck
            }
            Outcome::Unsolvable(Proof::Stranded(proof)) => {
                stranded += 1;
                proof.pieces.iter().map(|&(piece, _)| piece).collect()
            }
            _ => continue,
        };
        assert!(
            !stuck.is_empty() && leavers(&level).is_disjoint(&stuck.into_iter().collect()),
            "{json}"
        );
    }
    assert!(jams > 1000 && open > 30 && stranded > 10, "{jams} {open} {stranded}");
}

#[test]
fn a_snake_that_could_have_gone_first_is_not_stuck() {
    let level: Level = r#"{"width": 4, "height": 3, "walls": [[3, 1], [3, 2]], "pieces": [
        {"id": "b", "path": [[2, 2]], "directions": "U"},
        {"id": "a", "path": [[1, 1]], "directions": "R"},
        {"id": "c", "cells": [[0, 2]], "directions": "R"}],
        "deflectors": [{"cell": [2, 1], "direction": "U", "once": true}]}"#
        .parse()
        .unwrap();
    let Outcome::Unsolvable(Proof::Jam(jam)) = solve(&level, &Options::default()) else { panic!() };
    assert_eq!((jam.stuck, jam.ring[0].by), (vec![2], Obstacle::Wall));
}
