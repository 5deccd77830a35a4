//! Searches that keep a position as a list of corners, and so work at any size.

mod a_star;
mod corridor;
mod graph;
mod novelty_search;
mod store;
mod subgoal_search;

pub(super) use a_star::a_star;
pub(super) use graph::SparseGraph;
pub(super) use novelty_search::NoveltySearch;
pub(super) use store::Store;
pub(super) use subgoal_search::SubgoalSearch;
