//! A map of cells that can tell what comes next along a row or a column.

use std::collections::BTreeMap;

use crate::{Cell, Direction};

#[derive(Clone, Debug)]
pub(super) struct CellMap<T> {
    by_row: BTreeMap<(u32, u32), T>,
    by_column: BTreeMap<(u32, u32), T>,
}

impl<T: Copy> CellMap<T> {
    pub(super) fn new(entries: impl Iterator<Item = (Cell, T)> + Clone) -> Self {
        Self {
            by_row: entries.clone().map(|(cell, value)| ((cell.y, cell.x), value)).collect(),
            by_column: entries.map(|(cell, value)| ((cell.x, cell.y), value)).collect(),
        }
    }

    pub(super) fn get(&self, cell: Cell) -> Option<T> {
        self.by_row.get(&(cell.y, cell.x)).copied()
    }

    pub(super) fn insert(&mut self, cell: Cell, value: T) {
        self.by_row.insert((cell.y, cell.x), value);
        self.by_column.insert((cell.x, cell.y), value);
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        self.by_row.remove(&(cell.y, cell.x));
        self.by_column.remove(&(cell.x, cell.y));
    }

    /// The nearest entry beyond `cell` in `direction`.
    pub(super) fn next(&self, cell: Cell, direction: Direction) -> Option<(Cell, T)> {
        let Cell { x, y } = cell;
        let in_row = |(&(y, x), &value): (&(u32, u32), &T)| (Cell::new(x, y), value);
        let in_column = |(&(x, y), &value): (&(u32, u32), &T)| (Cell::new(x, y), value);
        match direction {
            Direction::Up => self.by_column.range((x, 0)..(x, y)).next_back().map(in_column),
            Direction::Down => self.by_column.range((x, y + 1)..(x + 1, 0)).next().map(in_column),
            Direction::Left => self.by_row.range((y, 0)..(y, x)).next_back().map(in_row),
            Direction::Right => self.by_row.range((y, x + 1)..(y + 1, 0)).next().map(in_row),
        }
    }
}
