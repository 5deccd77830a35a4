//! `Options::any` on levels that are too large for a shortest solution.

use rand::Rng;
use slideout::{Budget, Cell, Level, Metric, Options, Outcome, Proof, Target};

use super::levels::{CARS, Draft, ODD};
use super::{METRICS, replayed};
use crate::common;

/// A Rush Hour board, a quarter empty, played at random until the red car is far from home.
pub fn crowded(side: u32, seed: u64) -> Level {
    let mut rng = common::rng(seed);
    loop {
        let (mut draft, home) = (Draft::new(side, side), Cell::new(side - 2, side / 2));
        draft.add(CARS[0], (home.x, home.y), "LR");
        draft.blocks[0].target = Some(Target::Cell(home));
        draft.fill(CARS, &[], (side * side / 4) as usize, &mut rng);
        for _ in 0..100 {
            draft.scramble(1000, &mut rng);
            if draft.blocks[0].corner().x <= 2 {
                return draft.build();
            }
        }
    }
}

fn any(level: &Level, metric: Metric) -> Outcome {
    let budget = Budget::default().max_states(5_000_000);
    slideout::solve(level, &Options::default().any(true).metric(metric).budget(budget))
}

#[test]
fn crowded_rush_hour_boards_get_short_solutions() {
    for (side, seed) in [(9, 0), (9, 1), (12, 0), (12, 1)] {
        let level = crowded(side, seed);
        for (metric, most) in METRICS.into_iter().zip([80, 80, 160]) {
            let (length, optimal) = replayed(&level, metric, &any(&level, metric));
            assert!(length <= most, "{length} {metric} for {side}, {seed}");
            // The moment that goes into shortening a win may be enough to prove it.
            if optimal {
                let shortest = slideout::solve(&level, &Options::default().metric(metric));
                assert_eq!(replayed(&level, metric, &shortest), (length, true));
            }
        }
    }
}

#[test]
fn large_levels_of_every_sort_are_solved() {
    for seed in 0..12 {
        let mut rng = common::rng(seed);
        let mut draft = Draft::new(rng.random_range(8..14), 9);
        let directions = [&["UDLR"][..], &["UDLR", "LR", "UD"], &["UDLR", "UDLR", "UDR"]];
        draft.fill(ODD, directions[seed as usize % 3], 50, &mut rng);
        draft.aim_by_play(3, &mut rng);
        if seed % 4 == 0 {
            draft.blocks.iter_mut().find(|block| block.directions == "UDLR").unwrap().target =
                Some(Target::Out);
        }
        let (level, metric) = (draft.build(), METRICS[seed as usize / 3 % 3]);
        replayed(&level, metric, &any(&level, metric));
    }
}

#[test]
fn large_tile_puzzles_are_solved_one_tile_at_a_time() {
    for side in [6, 8] {
        let mut draft = Draft::tiles(side, 1, |tile| tile);
        draft.scramble(200_000, &mut common::rng(side.into()));
        let options = Options::default().any(true).budget(Budget::default().max_states(300_000));
        let level = draft.build();
        replayed(&level, Metric::Moves, &slideout::solve(&level, &options));
    }
}

#[test]
fn a_large_block_crosses_the_largest_board() {
    let (mut draft, mut rng) = (Draft::new(64, 64), common::rng(0));
    draft.add(&[(0, 0), (4, 0), (2, 2), (0, 4), (4, 4)], (0, 0), "UDLR");
    draft.blocks[0].target = Some(Target::Cell(Cell::new(59, 59)));
    while draft.blocks.len() < 255 {
        draft.add(ODD[7], (rng.random_range(0..64), rng.random_range(0..64)), "UDLR");
    }
    let level = draft.build();
    replayed(&level, Metric::Moves, &any(&level, Metric::Moves));
}

#[test]
fn a_search_for_any_solution_can_prove_that_there_is_none() {
    // Two twins cannot share a target, and there are C(81, 2) * 79 positions.
    let mut draft = Draft::new(9, 9);
    for x in 0..3 {
        draft.add(&[(0, 0)], (x, 0), "UDLR");
        draft.blocks[x as usize].target = (x < 2).then_some(Target::Cell(Cell::new(5, 5)));
    }
    let outcome = any(&draft.build(), Metric::Steps);
    assert!(
        matches!(outcome, Outcome::Unsolvable(Proof::Exhausted { states: 255_960, .. })),
        "{outcome:?}"
    );
}
