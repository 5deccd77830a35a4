//! Tile puzzles, such as the 15-puzzle: all pieces have one cell, and there is one gap.
//!
//! Every move is then one step into the gap, so all metrics agree. A puzzle of the wrong *parity* is
//! refuted before any search. The pattern databases are built when needed, and the levels of a pack
//! share them.

mod parity;
mod position;
mod prover;

pub(super) use parity::has_wrong_parity;
pub(super) use prover::TileProver;
