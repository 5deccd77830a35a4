//! What [`a_star`](super::a_star) and [`tarjan`](super::tarjan) ask of a puzzle.

use crate::Stop;

/// A position, packed. All keys of one graph have the same length.
pub(crate) type Key = Vec<u16>;

/// Takes a position's key and its bound.
pub(crate) type Visit<'a> = dyn FnMut(&[u16], usize) -> Result<(), Stop> + 'a;

/// Positions, and the moves between them. Every move costs one.
pub(crate) trait KeyedGraph {
    /// Calls `visit` with each position that is one move from `key`, and with a lower bound on the
    /// moves from there to a win. The bound is 0 only for a win. An error from `visit` ends the call.
    fn successors(&mut self, key: &[u16], visit: &mut Visit<'_>) -> Result<(), Stop>;
}
