//! Search algorithms that know no puzzle.

pub(crate) mod beam;
pub(crate) mod best_first;
pub(crate) mod distances;
pub(crate) mod graph;
pub(crate) mod ida_star;
pub(crate) mod key_set;
pub(crate) mod node_graph;
pub(crate) mod packed_a_star;
pub(crate) mod parallel;
pub(crate) mod plan_neighbourhood;
pub(crate) mod table;
pub(crate) mod tarjan;
