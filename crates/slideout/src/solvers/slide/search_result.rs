//! How a search ends.

use super::puzzle::KindMove;

/// How a search ends, if the budget lets it.
pub(super) enum SearchResult {
    Path(Vec<KindMove>),
    /// There is no solution among this many positions, and there are no others to try.
    Exhausted(u64),
    /// The piece in this slot could not finish even if it were alone.
    Unreachable(usize),
}
