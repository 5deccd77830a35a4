//! Tile puzzles, such as the 15-puzzle: all pieces have one cell, and there is one gap.
//!
//! Every move is then one step into the gap, so all metrics agree.

mod parity;
mod position;
mod prover;

pub(super) use parity::has_wrong_parity;
#[cfg(test)]
pub(super) use position::TilePosition;
pub(super) use prover::TileProver;
