//! Grids: rows of cells, below optional lines of `key: value`.
//!
//! The same rows may show blocks, one-cell arrows, numbered tiles or Rush Hour cars.

mod arrows;
mod blocks;
mod doubts;
mod header;
mod labels;
mod mechanics;
mod read;
mod size;
mod tiles;

pub(super) use blocks::is_label;
pub(super) use doubts::warn_of_doubts;
pub(super) use header::Header;
pub(super) use read::{add_cells, name, parse, read_table, take_level};
pub(super) use size::Size;
