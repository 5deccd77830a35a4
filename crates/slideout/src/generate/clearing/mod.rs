//! Doors and glide: boards that must be cleared, on which pieces get in each other's way.
//!
//! An attempt packs a board with blocks, and the planner plays it to a win. No solver is asked, so
//! no level depends on one.

mod attempt;
mod describe;
mod doors;
mod exits;
mod glide;
mod grid;
mod layout;
mod planner;
mod play;

pub(super) use attempt::make;
pub(super) use doors::COLORS;
