//! A piece's cells, and what they meet on a board.

use super::corner::{BitGrid, Corner, low_bits};
use crate::{Cell, Direction, Directions};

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

    /// The corners that connect to `start` by steps along or against `directions`, if only `walls`
    /// are in the way on a board of this width.
    pub(super) fn region(
        &self,
        start: Corner,
        directions: Directions,
        walls: &BitGrid,
        width: usize,
    ) -> BitGrid {
        let moves = |horizontal| directions.iter().any(|way| way.is_horizontal() == horizontal);
        let (across, down) = (moves(true), moves(false));
        let last_row = walls.0.len() - self.height();
        let clear = |y: usize| {
            let on_board = low_bits(width - self.width + 1);
            self.cells
                .iter()
                .fold(on_board, |clear, cell| clear & !(walls.0[y + cell.y()] >> cell.x()))
        };
        let mut region = BitGrid::empty(walls.0.len());
        let mut seeds = vec![(start.y(), 1 << start.x())];
        while let Some((y, seed)) = seeds.pop() {
            if seed & !region.0[y] == 0 {
                continue;
            }
            let clear = clear(y) & !region.0[y];
            let (mut run, mut before) = (seed & clear, 0);
            while across && run != before {
                before = run;
                run |= (run << 1 | run >> 1) & clear;
            }
            region.0[y] |= run;
            if down && run != 0 {
                let beside = [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y <= last_row);
                seeds.extend(beside.map(|y| (y, run)));
            }
        }
        region
    }
}
