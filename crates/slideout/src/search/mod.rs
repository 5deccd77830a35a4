//! Search algorithms that know no puzzle, and the limits that they keep to.

pub(crate) mod a_star;
pub(crate) mod key_set;
pub(crate) mod keyed_graph;
pub(crate) mod tarjan;
