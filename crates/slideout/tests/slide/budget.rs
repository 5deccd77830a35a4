//! Searches stop where their budget ends, and say what they have proved.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use slideout::{Budget, Cell, Level, Metric, Options, Outcome, Stop, Target, Undecided};

use super::known::klotski;
use super::levels::{Draft, ODD};
use super::{METRICS, replayed};

fn solve(level: &Level, budget: Budget, any: bool) -> Outcome {
    slideout::solve(level, &Options::default().budget(budget).any(any))
}

#[track_caller]
fn undecided(outcome: Outcome) -> Undecided {
    match outcome {
        Outcome::Unknown(undecided) => undecided,
        other => panic!("{other:?}"),
    }
}

/// Tiles of which two have the same target: no search can end on it.
fn endless(side: u32) -> Level {
    Draft::tiles(side, 1, |tile| tile.max(1)).build()
}

/// The smaller fits a few words and the larger does not, so they take different searches.
fn endless_searches() -> impl Iterator<Item = (Level, bool)> {
    [4, 9].into_iter().flat_map(|side| [false, true].map(|any| (endless(side), any)))
}

#[test]
fn the_bound_on_states_is_exact() {
    for (level, any) in endless_searches() {
        for most in [0, 1, 2, 10, 1000, 110_000] {
            let stop = undecided(solve(&level, Budget::default().max_states(most), any));
            assert_eq!((stop.reason, stop.states), (Stop::States, most + 1));
        }
    }
}

#[test]
fn lower_bounds_grow_with_the_budget_and_stay_true() {
    let level = klotski();
    let bounds = [1, 100, 1000, 10_000].map(|most| {
        undecided(solve(&level, Budget::default().max_states(most), false)).lower_bound.unwrap()
    });
    assert!(bounds.is_sorted_by(|a, b| a < b) && bounds[3] <= 81, "{bounds:?}");
}

#[test]
fn the_bound_on_memory_holds_and_memory_is_given_back() {
    for (level, any) in endless_searches() {
        for bytes in [0, 1 << 16, 4 << 20] {
            let budget = Budget::default().max_memory(bytes);
            let stop = undecided(solve(&level, budget.clone(), any));
            assert_eq!(stop.reason, Stop::Memory);
            assert!(stop.states * 8 <= bytes * 3, "{stop:?}");
            assert_eq!(undecided(solve(&level, budget, any)), stop);
        }
    }
}

#[test]
fn time_runs_out() {
    for (level, any) in endless_searches() {
        let budget = Budget::default().timeout(Duration::from_millis(20));
        assert_eq!(undecided(solve(&level, budget, any)).reason, Stop::Time);
    }
}

#[test]
fn the_progress_callback_can_cancel() {
    for (level, any) in endless_searches() {
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::default().cancel_on(flag.clone()).on_progress(move |progress| {
            flag.store(progress.states > 0 && progress.lower_bound > Some(0), Ordering::Relaxed);
        });
        assert_eq!(undecided(solve(&level, budget, any)).reason, Stop::Cancelled);
    }
}

#[test]
fn the_largest_level_keeps_to_its_budget() {
    let mut draft = Draft::new(64, 64);
    for index in 0..255 {
        draft.add(ODD[index as usize % 8], (index % 16 * 4, index / 16 * 4), "UDLR");
    }
    let corners: Vec<Cell> = draft.blocks.iter().map(|block| block.corner()).collect();
    for (index, block) in draft.blocks.iter_mut().enumerate() {
        block.target = Some(Target::Cell(corners[(index + 1) % 255]));
    }
    for metric in METRICS {
        let options = Options::default().metric(metric).budget(Budget::default().max_states(2000));
        let stop = undecided(slideout::solve(&draft.build(), &options));
        assert!(stop.reason == Stop::States && stop.lower_bound >= Some(255), "{stop:?}");
    }
}

#[test]
fn a_solution_that_is_being_shortened_outlives_the_budget() {
    let level = super::any::crowded(12, 0);
    let with = |most| solve(&level, Budget::default().max_states(most), true);
    let (mut too_few, mut enough) = (0, 1 << 20);
    while enough - too_few > 2000 {
        let most = u64::midpoint(too_few, enough);
        *if with(most).solution().is_some() { &mut enough } else { &mut too_few } = most;
    }
    let [rough, polished] =
        [enough, u64::MAX].map(|most| replayed(&level, Metric::Moves, &with(most)).0);
    assert!(polished <= rough);
}
