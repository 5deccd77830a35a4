//! Rush Hour: cars that slide along their length, until the red one reaches the right edge.

pub(super) mod csv;
pub(super) mod line;
