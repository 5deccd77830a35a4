//! Search algorithms that know no puzzle.

pub(crate) mod best_first;
pub(crate) mod distances;
pub(crate) mod graph;
pub(crate) mod ida_star;
pub(crate) mod packed_key;
pub(crate) mod parallel;
pub(crate) mod table;
pub(crate) mod tarjan;
