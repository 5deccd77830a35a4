//! The referee: the rules, stated once and plainly.
//!
//! It shares no logic with the solvers, so a solver's fault cannot hide from a replay.

mod cell_map;
mod position;
mod replay;
mod way_out;

pub use position::Illegal;
pub(crate) use position::Position;
pub use replay::{Replay, verify};
