//! Searches that keep a position as a list of spots, and so work at any size.

mod corridor;
mod guide;
mod roam;
mod shortest;
mod store;

pub(super) use guide::Guide;
pub(super) use roam::roam;
pub(super) use shortest::shortest;
pub(super) use store::Store;
