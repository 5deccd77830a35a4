//! A straight stretch of a route, held as its two ends.

use crate::{Cell, Direction};

/// A straight stretch of a route: the cells entered after `from`, up to and including `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leg {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) direction: Direction,
}

impl Leg {
    /// The number of cells entered.
    pub(crate) fn len(self) -> u32 {
        self.from.distance(self.to)
    }

    /// The least and the greatest cell entered, unless the leg enters none.
    pub(super) fn span(self) -> Option<(Cell, Cell)> {
        let first =
            self.from.step(self.direction, u32::MAX, u32::MAX).filter(|_| self.from != self.to)?;
        Some((first.min(self.to), first.max(self.to)))
    }

    /// Whether this leg enters `cell`.
    pub(crate) fn enters(self, cell: Cell) -> bool {
        self.span().is_some_and(|(low, high)| {
            (low.x..=high.x).contains(&cell.x) && (low.y..=high.y).contains(&cell.y)
        })
    }

    /// The first cell that this leg enters and `other` enters too.
    pub(super) fn meets(self, other: Self) -> Option<Cell> {
        let ((low, high), (other_low, other_high)) = (self.span()?, other.span()?);
        let low = Cell::new(low.x.max(other_low.x), low.y.max(other_low.y));
        let high = Cell::new(high.x.min(other_high.x), high.y.min(other_high.y));
        (low.x <= high.x && low.y <= high.y).then_some(if self.direction.is_forward() {
            low
        } else {
            high
        })
    }
}
