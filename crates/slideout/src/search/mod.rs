//! Search algorithms that know no puzzle, and the limits that they keep to.

pub(crate) mod a_star;
pub(crate) mod beam;
pub(crate) mod distances;
pub(crate) mod graph;
pub(crate) mod ida_star;
pub(crate) mod key_set;
pub(crate) mod keyed_graph;
pub(crate) mod limits;
pub(crate) mod packed_a_star;
pub(crate) mod parallel;
pub(crate) mod plan_neighbourhood;
pub(crate) mod tarjan;
