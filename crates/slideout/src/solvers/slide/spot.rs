//! Where a piece stands, and sets of cells as one word a row.

use crate::model::bits::ones;
use crate::model::level::MAX_SLIDE_SIDE;
use crate::{Cell, Direction};

pub(super) const SIDE: usize = MAX_SLIDE_SIDE as usize;

/// The top-left corner of a piece's bounding box. Spots are ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Spot(u16);

impl Spot {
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

    /// The neighbour in `direction`, unless it lies off the largest board.
    #[inline]
    pub(super) fn step(self, direction: Direction) -> Option<Self> {
        Cell::from(self).step(direction, MAX_SLIDE_SIDE, MAX_SLIDE_SIDE).map(Self::from)
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x as usize, cell.y as usize)
    }
}

impl From<Spot> for Cell {
    fn from(spot: Spot) -> Self {
        Self::new(spot.x() as u32, spot.y() as u32)
    }
}

/// A set of cells or spots: bit x of row y.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rows(pub(super) Vec<u64>);

impl Rows {
    pub(super) fn empty(height: usize) -> Self {
        Self(vec![0; height])
    }

    pub(super) fn of(height: usize, spots: impl IntoIterator<Item = Spot>) -> Self {
        let mut rows = Self::empty(height);
        spots.into_iter().for_each(|spot| rows.insert(spot));
        rows
    }

    #[inline]
    pub(super) fn contains(&self, spot: Spot) -> bool {
        self.0.get(spot.y()).is_some_and(|row| row >> spot.x() & 1 == 1)
    }

    #[inline]
    pub(super) fn insert(&mut self, spot: Spot) {
        self.0[spot.y()] |= 1 << spot.x();
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The members, row by row.
    pub(super) fn iter(&self) -> impl Iterator<Item = Spot> {
        self.0.iter().enumerate().flat_map(|(y, &row)| ones(row).map(move |x| Spot::new(x, y)))
    }
}

/// A word whose lowest `count` bits are set, for a count from 1 to 64.
pub(super) fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}
