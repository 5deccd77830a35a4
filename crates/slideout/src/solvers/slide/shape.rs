//! A piece's cells, and what they meet on a board.

use super::corner::{BitGrid, Corner, low_bits};
use crate::model::bits::ones;
use crate::{Cell, Direction};

/// The cells of a piece, counted from the corner of its bounding box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) cells: BitGrid,
    pub(super) width: usize,
}

impl Shape {
    pub(super) fn of(cells: &[Cell]) -> Self {
        let corner = Cell::corner(cells);
        let corners =
            cells.iter().map(|cell| Cell::new(cell.x - corner.x, cell.y - corner.y).into());
        let extent = |side: fn(Corner) -> usize| corners.clone().map(side).fold(0, usize::max) + 1;
        Self { width: extent(Corner::x), cells: BitGrid::of(extent(Corner::y), corners) }
    }

    pub(super) fn height(&self) -> usize {
        self.cells.0.len()
    }

    /// Its cells when it stands on `corner`.
    pub(super) fn on(&self, corner: Corner) -> impl Iterator<Item = Corner> {
        self.cells.iter().map(move |it| Corner::new(corner.x() + it.x(), corner.y() + it.y()))
    }

    /// Those of its cells that have another of them on this side.
    pub(super) fn cells_before(&self, side: Direction) -> Self {
        let row = |y: usize| self.cells.0[y] & self.cells.shifted_row(side.opposite(), y);
        Self { cells: BitGrid((0..self.height()).map(row).collect()), width: self.width }
    }

    /// The corners of row `y` on which it covers a cell of `taken`.
    pub(super) fn meeting(&self, taken: &BitGrid, y: usize) -> u64 {
        let rows = self.cells.0.iter().zip(&taken.0[y..]).filter(|(_, taken)| **taken != 0);
        rows.fold(0, |met, (&own, taken)| ones(own).fold(met, |met, x| met | taken >> x))
    }

    /// Whether its cells hang together by their sides.
    pub(super) fn is_connected(&self) -> bool {
        let mut part: Vec<Corner> = self.cells.iter().take(1).collect();
        let mut seen = BitGrid::of(self.height(), part.iter().copied());
        while let Some(cell) = part.pop() {
            for next in Direction::ALL.into_iter().filter_map(|way| cell.step(way)) {
                if self.cells.contains(next) && !seen.contains(next) {
                    seen.insert(next);
                    part.push(next);
                }
            }
        }
        seen == self.cells
    }

    /// Whether it covers a cell of `taken` when it stands on `corner`.
    #[inline]
    pub(super) fn meets(&self, corner: Corner, taken: &BitGrid) -> bool {
        let rows = self.cells.0.iter().zip(&taken.0[corner.y()..]);
        rows.fold(0, |met, (own, taken)| met | own << corner.x() & taken) != 0
    }

    /// How many cells of `taken` it covers when it stands on `corner`.
    #[inline]
    pub(super) fn overlap(&self, corner: Corner, taken: &BitGrid) -> usize {
        let rows = self.cells.0.iter().zip(&taken.0[corner.y()..]);
        rows.map(|(own, taken)| (own << corner.x() & taken).count_ones() as usize).sum()
    }

    /// Adds its cells on `corner` to `cells`.
    pub(super) fn draw(&self, corner: Corner, cells: &mut BitGrid) {
        for (own, cells) in self.cells.0.iter().zip(&mut cells.0[corner.y()..]) {
            *cells |= own << corner.x();
        }
    }

    /// Draws it on `corner`, or rubs it out there.
    #[inline]
    pub(super) fn toggle(&self, corner: Corner, taken: &mut BitGrid) {
        for (own, taken) in self.cells.0.iter().zip(&mut taken.0[corner.y()..]) {
            *taken ^= own << corner.x();
        }
    }

    /// The cells that it passes over on a run from `corner` off the board, row by row from the top.
    pub(super) fn sweep(
        &self,
        corner: Corner,
        direction: Direction,
        board: (usize, usize),
    ) -> BitGrid {
        let (width, height) = board;
        let mut swept = BitGrid::empty(height);
        self.toggle(corner, &mut swept);
        let rows = swept.0.iter_mut();
        let smear = |above: u64, row: &mut u64| {
            *row |= above;
            *row
        };
        match direction {
            Direction::Up => _ = rows.rev().fold(0, smear),
            Direction::Down => _ = rows.fold(0, smear),
            Direction::Left => {
                rows.for_each(|row| *row = u64::MAX.unbounded_shr(row.leading_zeros()));
            }
            Direction::Right => {
                rows.for_each(|row| *row = (*row | row.wrapping_neg()) & low_bits(width));
            }
        }
        swept
    }
}
