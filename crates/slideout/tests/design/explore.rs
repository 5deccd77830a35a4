use std::collections::HashMap;
use std::time::Duration;

use slideout::format::to_json;
use slideout::generate::{Kind, Request};
use slideout::{Budget, Exploration, Game, Level, Metric, Options, Stop, explore, solve};

use super::pack;
use crate::common;

const KLOTSKI: &str = include_str!("../../../../examples/klotski.txt");

fn found(level: &Level) -> Exploration {
    explore(level, &Options::default()).unwrap()
}

fn shortest(level: &Level) -> usize {
    solve(level, &Options::default()).solution().unwrap().moves.len()
}

#[test]
fn classic_klotski_has_its_known_positions() {
    let found = found(&KLOTSKI.parse().unwrap());
    assert_eq!((found.positions, found.by_distance.iter().sum()), (25_955, 25_955));
    assert_eq!(shortest(&found.hardest.unwrap()), found.by_distance.len() - 1);
}

#[test]
fn free_blocks_leave_in_every_order() {
    let found = found(&"0./1./2./3.".parse().unwrap());
    assert_eq!((found.by_distance, found.shortest_solutions), (vec![1, 4, 6, 4, 1], Some(24)));
}

#[test]
fn equal_pieces_of_one_link_may_swap() {
    let level = r#"{"rule": "slide", "width": 2, "height": 1, "pieces": [
        {"id": "a", "cells": [[0, 0]], "link": "k"}, {"id": "b", "cells": [[1, 0]], "link": "k"}]}"#;
    assert_eq!(found(&level.parse().unwrap()).by_distance, [1, 2, 1]);
}

#[test]
fn a_level_without_a_win_has_no_hardest_start() {
    let found = found(&"targets: A 3,0\nA.X.\n..X.".parse().unwrap());
    assert_eq!((found.positions, found.shortest_solutions, found.hardest), (4, Some(0), None));
}

/// The wins of exactly `length` moves, by trying every move.
fn count_wins(game: &mut Game, length: usize) -> u128 {
    if length == 0 {
        return game.is_won().into();
    }
    let mut by_position = HashMap::new();
    for turn in game.legal_moves(Metric::Moves) {
        game.play(&turn).unwrap();
        by_position
            .entry(to_json(&game.to_level()))
            .or_insert_with(|| count_wins(game, length - 1));
        game.undo();
    }
    by_position.values().sum()
}

#[test]
fn it_agrees_with_the_solver_and_with_trying_every_play() {
    let requests = [
        Request::new(Kind::Glide).pieces(4..=5),
        Request::new(Kind::Doors).pieces(3..=3).layers(0..=1),
        Request::new(Kind::RushHour).size(4, 4).length(3..=4),
        Request::new(Kind::Arrows).pieces(5..=5),
    ];
    for level in requests.iter().flat_map(|request| pack(&request.clone().count(4))) {
        let found = found(&level);
        assert_eq!(
            found.shortest_solutions,
            Some(count_wins(&mut Game::new(&level), shortest(&level)))
        );
        assert_eq!(shortest(&found.hardest.unwrap()), found.by_distance.len() - 1);
    }
}

#[test]
fn it_obeys_the_budget() {
    let (level, budget) = (KLOTSKI.parse().unwrap(), Budget::default);
    for (budget, reason) in [
        (budget().max_states(25_954), Stop::States),
        (budget().max_memory(100_000), Stop::Memory),
        (budget().timeout(Duration::ZERO), Stop::Time),
    ] {
        assert_eq!(explore(&level, &Options::default().budget(budget)).unwrap_err().reason, reason);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn positions_are_the_cluster_sizes_of_rush_hour() {
    for line in common::corpus("rush-hour.txt").lines().step_by(100) {
        let fields: Vec<&str> = line.split(' ').collect();
        let found = found(&line.parse().unwrap());
        assert_eq!(found.positions, fields[2].parse::<u64>().unwrap(), "{line}");
        // The database lists the hardest position of each cluster.
        assert_eq!(found.by_distance.len() - 1, fields[0].parse::<usize>().unwrap(), "{line}");
    }
}
