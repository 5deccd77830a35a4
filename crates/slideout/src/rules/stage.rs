//! What one group could do between two exits if no other piece were in its way. A fast path builds
//! its tables from these answers, and so need know no mechanic by name.

use super::position::Position;
use super::state::Shift;
use super::step::Company;
use crate::{Cell, Direction};

/// A position in which only one group is on the board, with every lock and color unchanged.
pub(crate) struct LoneGroup {
    position: Position,
    piece: usize,
}

impl LoneGroup {
    /// The group of `piece`.
    pub(crate) fn of(position: &Position, piece: usize) -> Self {
        let mut alone = position.clone();
        let others = position.pieces().filter(|&other| !position.moves_with(piece, other as u32));
        alone.change(others.clone(), std::iter::empty(), |_, state| {
            others.for_each(|other| state.pieces[other].gone = true);
        });
        Self { position: alone, piece }
    }

    /// Whether the group could take a step, once it has been moved by `offset`.
    pub(crate) fn can_step(&self, offset: Shift, direction: Direction) -> bool {
        self.position.check_step(self.piece, offset, direction).is_ok()
    }

    /// The cells that a member would pass over on a run out, if it stands right at an exit.
    pub(crate) fn run_out(
        &self,
        member: usize,
        offset: Shift,
        direction: Direction,
    ) -> Option<Vec<Cell>> {
        let cells = || self.position.cells(member).map(|cell| offset.apply(cell));
        let next =
            |&cell: &Cell| self.position.run_on(member, offset, cell, direction, Company::AsItIs);
        cells().find(|cell| next(cell) == Ok(None))?;
        self.position.check_leaving(member, offset, direction).ok()?;
        let run = |cell: Cell| std::iter::successors(Some(cell), |cell| next(cell).ok()?);
        Some(cells().flat_map(run).collect())
    }
}
