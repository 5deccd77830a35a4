//! Chooses the search for a shortest solution.

use super::bounds::LoneDistances;
use super::dense::{self, Layout};
use super::limits::BudgetLimits;
use super::puzzle::Puzzle;
use super::search_result::SearchResult;
use super::sparse;
use crate::Stop;

/// The positions that each search may try before the next one has its turn.
pub(super) const TRIAL_POSITIONS: usize = 100_000;

/// Searches for a shortest solution, and gives up with `None` after about `max_positions`
/// positions.
pub(super) fn shortest(
    puzzle: &Puzzle,
    max_positions: usize,
    limits: &mut BudgetLimits<'_>,
) -> Result<Option<SearchResult>, Stop> {
    if puzzle.is_won(&puzzle.start) {
        return Ok(Some(SearchResult::Path(Vec::new())));
    }
    limits.prove_at_least(1);
    LoneDistances::with(puzzle, puzzle.metric, limits, |lone, limits| {
        match lone.estimate(puzzle, &puzzle.start) {
            Ok(bound) => limits.prove_at_least(bound),
            Err(slot) => return Ok(Some(SearchResult::Unreachable(slot))),
        }
        let Some(layout) = Layout::new(puzzle) else {
            return sparse::a_star(puzzle, lone, max_positions, limits);
        };
        // Many targets make the bound sharp, and on an open board it leads straight to them.
        if puzzle.target_count() > 1 && max_positions > 10 * TRIAL_POSITIONS {
            if let Some(result) = dense::shortest(puzzle, &layout, TRIAL_POSITIONS, limits)? {
                return Ok(Some(result));
            }
            if let Some(result) = sparse::a_star(puzzle, lone, TRIAL_POSITIONS, limits)? {
                return Ok(Some(result));
            }
        }
        dense::shortest(puzzle, &layout, max_positions, limits)
    })
}
