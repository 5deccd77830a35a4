//! Fences: no cell may cross one, and none may end up between two cells of one piece.

use rustc_hash::FxHashSet;

use crate::{Cell, Direction, Fence, Level};

/// Every side of a cell that has a fence. A fence between two cells is listed for both.
#[derive(Debug)]
pub(crate) struct Fences(FxHashSet<(Cell, Direction)>);

impl Fences {
    pub(super) fn of(level: &Level, fences: &[Fence]) -> Option<Self> {
        let sides = fences.iter().flat_map(|&Fence { cell, side }| {
            let beyond = cell.step(side, level.width(), level.height());
            beyond.map(|beyond| (beyond, side.opposite())).into_iter().chain([(cell, side)])
        });
        (!fences.is_empty()).then(|| Self(sides.collect()))
    }

    pub(super) fn lies_along(&self, cell: Cell, side: Direction) -> bool {
        self.0.contains(&(cell, side))
    }

    /// One of `cells` that a fence would part from another, after they stepped in `direction`.
    pub(super) fn cut(
        &self,
        cells: impl Iterator<Item = Cell> + Clone,
        direction: Direction,
    ) -> Option<Cell> {
        let side = if direction.is_horizontal() { Direction::Down } else { Direction::Right };
        cells.clone().find(|&cell| {
            self.lies_along(cell, side)
                && cells.clone().any(|other| cell.direction_to(other) == Some(side))
        })
    }
}
