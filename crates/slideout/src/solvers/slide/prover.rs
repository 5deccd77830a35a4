//! A search for a shortest solution that rests on a strong lower bound.

use super::puzzle::KindMove;
use crate::Stop;
use crate::model::budget::Meter;

/// It runs beside the exhaustive search, as it cannot prove that there is no solution.
pub(super) trait Prover {
    /// No solution is shorter than this.
    fn lower_bound(&self) -> usize;

    /// Searches for a short while, and returns a shortest solution if it comes upon one.
    fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<KindMove>>, Stop>;
}
