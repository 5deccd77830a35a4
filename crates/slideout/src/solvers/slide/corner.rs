//! Where a piece stands, and sets of cells as one word a row.

use crate::model::bits::ones;
use crate::model::level::MAX_SLIDE_SIDE;
use crate::{Cell, Direction};

pub(super) const SIDE: usize = MAX_SLIDE_SIDE as usize;

/// Where a piece stands: the top-left corner of its bounding box. Corners are ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Corner(u16);

impl Corner {
    /// Stands for a piece that has left the board.
    pub(super) const GONE: Self = Self((SIDE * SIDE) as u16);

    pub(super) fn new(x: usize, y: usize) -> Self {
        Self((y * SIDE + x) as u16)
    }

    pub(super) fn x(self) -> usize {
        self.index() % SIDE
    }

    pub(super) fn y(self) -> usize {
        self.index() / SIDE
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The steps between two corners on an empty board.
    pub(super) fn distance(self, other: Self) -> usize {
        Cell::from(self).distance(other.into()) as usize
    }

    /// The neighbour in `direction`, which must be on the board.
    #[inline]
    pub(super) fn neighbour(self, direction: Direction) -> Self {
        const OFFSETS: [i16; 4] = [-(SIDE as i16), SIDE as i16, -1, 1];
        Self(self.0.wrapping_add_signed(OFFSETS[direction as usize]))
    }

    /// The neighbour in `direction`, unless it lies off the largest board.
    #[inline]
    pub(super) fn step(self, direction: Direction) -> Option<Self> {
        Cell::from(self).step(direction, MAX_SLIDE_SIDE, MAX_SLIDE_SIDE).map(Self::from)
    }
}

impl From<Cell> for Corner {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x as usize, cell.y as usize)
    }
}

impl From<Corner> for Cell {
    fn from(corner: Corner) -> Self {
        Self::new(corner.x() as u32, corner.y() as u32)
    }
}

/// A set of cells or corners: bit x of row y.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BitGrid(pub(super) Vec<u64>);

impl BitGrid {
    pub(super) fn empty(height: usize) -> Self {
        Self(vec![0; height])
    }

    pub(super) fn of(height: usize, corners: impl IntoIterator<Item = Corner>) -> Self {
        let mut rows = Self::empty(height);
        corners.into_iter().for_each(|corner| rows.insert(corner));
        rows
    }

    #[inline]
    pub(super) fn contains(&self, corner: Corner) -> bool {
        self.0.get(corner.y()).is_some_and(|row| row >> corner.x() & 1 == 1)
    }

    #[inline]
    pub(super) fn insert(&mut self, corner: Corner) {
        self.0[corner.y()] |= 1 << corner.x();
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    /// Row `y` after every member has taken a step in `direction`.
    #[inline]
    pub(super) fn shifted_row(&self, direction: Direction, y: usize) -> u64 {
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        match direction {
            Direction::Up => row(y + 1),
            Direction::Down => row(y.wrapping_sub(1)),
            Direction::Left => row(y) >> 1,
            Direction::Right => row(y) << 1,
        }
    }

    /// The members and their neighbours.
    pub(super) fn widened(&self) -> Self {
        let wide =
            |y| Direction::ALL.iter().fold(self.0[y], |it, &way| it | self.shifted_row(way, y));
        Self((0..self.0.len()).map(wide).collect())
    }

    /// The members, row by row.
    pub(super) fn iter(&self) -> impl Iterator<Item = Corner> {
        self.0.iter().enumerate().flat_map(|(y, &row)| ones(row).map(move |x| Corner::new(x, y)))
    }
}

/// A word whose lowest `count` bits are set, for a count from 1 to 64.
pub(super) fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}
