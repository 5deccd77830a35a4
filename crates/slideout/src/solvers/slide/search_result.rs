//! How a search pauses, and how it ends.

use super::puzzle::KindMove;
use crate::Stop;
use crate::model::budget::Meter;

/// What an exhaustive search calls every so often, with the length that it has proven so far. Other
/// searches may have a turn then, and an error ends the search.
pub(super) type Pause<'a> = dyn FnMut(usize, &mut Meter<'_>) -> Result<(), Stop> + 'a;

/// How a search ends, if the budget lets it.
pub(super) enum SearchResult {
    Path(Vec<KindMove>),
    /// There is no solution among this many positions, and there are no others to try.
    Exhausted(u64),
    /// The piece in this slot could not finish even if it were alone.
    Unreachable(usize),
    /// The tiles have the wrong parity.
    Parity,
}
