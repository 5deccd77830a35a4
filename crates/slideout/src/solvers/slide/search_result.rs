//! How a search pauses, and how it ends.

use super::puzzle::PieceMove;
use crate::Stop;
use crate::model::budget::Meter;

/// What an exhaustive search calls every so often, with the length that it has proven so far. Other
/// searches may have a turn then, and an error ends the search.
pub(super) type Pause<'a> = dyn FnMut(usize, &mut Meter<'_>) -> Result<(), Stop> + 'a;

/// How a search ends, if the budget lets it.
pub(super) enum SearchResult {
    Path(Vec<PieceMove>),
    /// There is no solution among this many positions, and there are no others to try.
    Exhausted(u64),
}

/// A search for a shortest solution that rests on a strong lower bound. It runs beside the
/// exhaustive search, as it cannot prove that there is no solution.
pub(super) trait Prover {
    /// No solution is shorter than this.
    fn lower_bound(&self) -> usize;

    /// Searches for a short while, and returns a shortest solution if it comes upon one.
    fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<PieceMove>>, Stop>;
}
