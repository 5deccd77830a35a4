//! Colored floors: only a piece whose outer color a floor lists may move onto it.

use rustc_hash::FxHashMap;

use crate::{Cell, Floor, Level};

/// The index of the floor on each cell that has one.
#[derive(Debug)]
pub(crate) struct Floors(FxHashMap<Cell, usize>);

impl Floors {
    pub(super) fn of(floors: &[Floor]) -> Option<Self> {
        let cells = floors.iter().enumerate().flat_map(|(index, Floor { cells, colors: _ })| {
            cells.iter().map(move |&cell| (cell, index))
        });
        (!floors.is_empty()).then(|| Self(cells.collect()))
    }

    /// Whether a piece with this outer color may not move onto a cell.
    pub(super) fn bars(&self, level: &Level, cell: Cell, color: Option<&String>) -> bool {
        let lists_color =
            |floor: usize| color.is_some_and(|color| level.floors()[floor].colors.contains(color));
        self.0.get(&cell).is_some_and(|&floor| !lists_color(floor))
    }
}
