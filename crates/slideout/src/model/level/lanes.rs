//! Marked cells, sorted into rows or columns.
//!
//! Only marked cells are stored, so a huge and nearly empty board costs nearly nothing.

use std::ops::Range;

use crate::{Cell, Direction};

/// The mark of a wall among the marks of pieces.
pub(crate) const WALL: u32 = u32::MAX;

/// Rows or columns of marked cells. Each marked cell has a slot, and a lane's slots are in order.
#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    starts: Vec<u32>,
    /// For each slot, its coordinate along its lane.
    pub(crate) places: Vec<u16>,
    /// For each slot, its mark.
    pub(crate) marks: Vec<u32>,
}

impl Lanes {
    /// Sorts cells of a `width` by `height` board into rows. Equal cells keep their order.
    pub(crate) fn rows(
        width: u32,
        height: u32,
        cells: impl Iterator<Item = (Cell, u32)> + Clone,
    ) -> Self {
        let mut rows = Self::bucket(height, cells.map(|(cell, mark)| (cell.y, cell.x, mark)));
        if !(0..height).all(|y| rows.places[rows.slots(y)].is_sorted()) {
            rows = rows.transposed(width).transposed(height);
        }
        rows
    }

    /// Turns rows into `count` columns, or columns into `count` rows.
    pub(crate) fn transposed(&self, count: u32) -> Self {
        let lanes = 0..self.count();
        let entries = lanes.flat_map(|lane| {
            self.slots(lane).map(move |slot| (u32::from(self.places[slot]), lane, self.marks[slot]))
        });
        Self::bucket(count, entries)
    }

    /// A counting sort of `(lane, place, mark)` by lane.
    fn bucket(count: u32, entries: impl Iterator<Item = (u32, u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; count as usize + 2];
        entries.clone().for_each(|(lane, ..)| starts[lane as usize + 2] += 1);
        for lane in 2..starts.len() {
            starts[lane] += starts[lane - 1];
        }
        let total = starts.pop().unwrap_or(0) as usize;
        let (mut places, mut marks) = (vec![0; total], vec![0; total]);
        entries.for_each(|(lane, place, mark)| {
            let next = &mut starts[lane as usize + 1];
            (places[*next as usize], marks[*next as usize]) = (place as u16, mark);
            *next += 1;
        });
        Self { starts, places, marks }
    }

    /// The number of lanes.
    pub(crate) fn count(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    /// The slots of one lane.
    #[inline]
    pub(crate) fn slots(&self, lane: u32) -> Range<usize> {
        self.starts[lane as usize] as usize..self.starts[lane as usize + 1] as usize
    }

    /// The mark of a cell of the board, if these lanes are its rows.
    pub(crate) fn mark_in_row(&self, cell: Cell) -> Option<u32> {
        let slots = self.slots(cell.y);
        let offset = self.places[slots.clone()].binary_search(&(cell.x as u16)).ok()?;
        Some(self.marks[slots.start + offset])
    }

    /// The slots beyond `cell` in `direction`, which must run along these lanes; the nearest first.
    #[inline]
    pub(crate) fn beyond(
        &self,
        cell: Cell,
        direction: Direction,
    ) -> impl Iterator<Item = usize> + use<> {
        let (lane, place) = Self::locate(cell, direction);
        let (slots, is_forward) = (self.slots(lane), direction.is_forward());
        let is_before = |&other: &u16| u32::from(other) < place + u32::from(is_forward);
        let split = slots.start + self.places[slots.clone()].partition_point(is_before);
        let mut slots = if is_forward { split..slots.end } else { slots.start..split };
        std::iter::from_fn(move || if is_forward { slots.next() } else { slots.next_back() })
    }

    /// The lane of `cell` along `direction`, and its place in that lane.
    #[inline]
    pub(crate) fn locate(cell: Cell, direction: Direction) -> (u32, u32) {
        if direction.is_horizontal() { (cell.y, cell.x) } else { (cell.x, cell.y) }
    }
}
