//! The solver of the `slide` rule.

mod any;
mod budget;
mod hard;
mod known;
mod levels;
mod naive;
mod properties;

use slideout::{Level, Metric, Outcome, Replay};

const METRICS: [Metric; 3] = [Metric::Moves, Metric::Slides, Metric::Steps];

/// Checks that the outcome is a solution, and returns its length and whether it claims to be shortest.
#[track_caller]
fn replayed(level: &Level, metric: Metric, outcome: &Outcome) -> (usize, bool) {
    let solution = outcome.solution().unwrap_or_else(|| panic!("{outcome:?} for {level:?}"));
    assert_eq!(slideout::verify(level, &solution.moves), Replay::Won, "{level:?}");
    assert_eq!(metric.length(level, &solution.moves), solution.moves.len(), "{level:?}");
    (solution.moves.len(), solution.optimal)
}
