//! A map from cells to numbers that can tell what comes next along a row or a column.

use std::collections::BTreeMap;

use crate::{Cell, Direction, Level};

/// A board of up to this many cells gets a slot for each.
const MOST_DENSE_CELLS: u32 = 64 * 64;

#[derive(Clone, Debug)]
pub(super) enum CellMap {
    Dense {
        width: u32,
        height: u32,
        slots: Vec<Option<u32>>,
    },
    /// Holds only the entries, so that a huge and nearly empty board costs nearly nothing.
    Sparse {
        by_row: BTreeMap<(u32, u32), u32>,
        by_column: BTreeMap<(u32, u32), u32>,
    },
}

impl CellMap {
    pub(super) fn new(level: &Level, entries: impl Iterator<Item = (Cell, u32)> + Clone) -> Self {
        let (width, height) = (level.width(), level.height());
        if width * height > MOST_DENSE_CELLS {
            return Self::Sparse {
                by_row: entries.clone().map(|(cell, value)| ((cell.y, cell.x), value)).collect(),
                by_column: entries.map(|(cell, value)| ((cell.x, cell.y), value)).collect(),
            };
        }
        let mut map = Self::Dense { width, height, slots: vec![None; (width * height) as usize] };
        entries.for_each(|(cell, value)| map.set(cell, Some(value)));
        map
    }

    /// The entry of a cell. A cell off the board has none.
    #[inline]
    pub(super) fn get(&self, Cell { x, y }: Cell) -> Option<u32> {
        match self {
            Self::Dense { width, height, slots } if x < *width && y < *height => {
                slots[(y * width + x) as usize]
            }
            Self::Dense { .. } => None,
            Self::Sparse { by_row, .. } => by_row.get(&(y, x)).copied(),
        }
    }

    pub(super) fn set(&mut self, Cell { x, y }: Cell, value: Option<u32>) {
        match self {
            Self::Dense { width, slots, .. } => slots[(y * *width + x) as usize] = value,
            Self::Sparse { by_row, by_column } => {
                for (map, key) in [(by_row, (y, x)), (by_column, (x, y))] {
                    match value {
                        Some(value) => map.insert(key, value),
                        None => map.remove(&key),
                    };
                }
            }
        }
    }

    /// The nearest entry beyond `cell` in `direction`.
    pub(super) fn next(&self, cell: Cell, direction: Direction) -> Option<(Cell, u32)> {
        let (by_row, by_column) = match self {
            Self::Dense { width, height, .. } => {
                let step = |cell: &Cell| cell.step(direction, *width, *height);
                let mut beyond = std::iter::successors(step(&cell), step);
                return beyond.find_map(|cell| Some((cell, self.get(cell)?)));
            }
            Self::Sparse { by_row, by_column } => (by_row, by_column),
        };
        let Cell { x, y } = cell;
        let in_row = |(&(y, x), &value): (&(u32, u32), &u32)| (Cell::new(x, y), value);
        let in_column = |(&(x, y), &value): (&(u32, u32), &u32)| (Cell::new(x, y), value);
        match direction {
            Direction::Up => by_column.range((x, 0)..(x, y)).next_back().map(in_column),
            Direction::Down => by_column.range((x, y + 1)..(x + 1, 0)).next().map(in_column),
            Direction::Left => by_row.range((y, 0)..(y, x)).next_back().map(in_row),
            Direction::Right => by_row.range((y, x + 1)..(y + 1, 0)).next().map(in_row),
        }
    }
}
