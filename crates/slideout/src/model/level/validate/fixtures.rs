//! Checks that deflectors, fences, doors, floors and goals lie where they can.

use std::collections::{BTreeSet, HashSet};

use super::super::rule::Mechanic;
use super::super::{Deflector, Door, Fence, Lanes, Parts, Piece, WALL};
use super::check_on_board;
use crate::model::error::Subject;
use crate::{Cell, Direction, Error};

/// The description of a level, and what stands on each cell.
struct Board<'a> {
    parts: &'a Parts,
    rows: &'a Lanes,
}

pub(super) fn check(parts: &Parts, rows: &Lanes) -> Result<(), Error> {
    let board = Board { parts, rows };
    if parts.edge.is_some() {
        let refusal = |why| Error::invalid(why).about(Subject::Key("edge", None));
        parts.rule.admit(Mechanic::Edge).map_err(refusal)?;
    }
    let mut taken = HashSet::new();
    board.each("deflectors", Mechanic::Deflector, &parts.deflectors, |deflector| {
        board.check_deflector(deflector, &mut taken)
    })?;
    let mut sides = HashSet::new();
    board.each("fences", Mechanic::Fence, &parts.fences, |fence| {
        sides.insert((fence.cell, fence.side));
        sides
            .extend(board.beyond(fence.cell, fence.side).map(|cell| (cell, fence.side.opposite())));
        board.check_fence(fence)
    })?;
    board.each("doors", Mechanic::Door, &parts.doors, |door| board.check_door(door, &mut sides))?;
    let mut taken = HashSet::new();
    board.each("floors", Mechanic::Floor, &parts.floors, |floor| {
        board.check_cells("floor", &floor.cells)?;
        match floor.cells.iter().find(|&&cell| !taken.insert(cell)) {
            Some(cell) => Err(format!("two floors lie at {cell}; list all its colors in one")),
            None => Ok(()),
        }
    })?;
    let mut taken = HashSet::new();
    board.each("goals", Mechanic::Goal, &parts.goals, |goal| {
        board.check_cells("goal", &goal.cells)?;
        let is_new = taken.insert(goal.cells.iter().copied().collect::<BTreeSet<Cell>>());
        if is_new { Ok(()) } else { Err(format!("two goals cover the cells at {}", goal.cells[0])) }
    })
}

impl Board<'_> {
    /// Checks each item of the list with this key, and blames the first that fails.
    fn each<T>(
        &self,
        key: &'static str,
        mechanic: Mechanic,
        items: &[T],
        mut check: impl FnMut(&T) -> Result<(), String>,
    ) -> Result<(), Error> {
        items.iter().enumerate().try_for_each(|(index, item)| {
            let checked = self.parts.rule.admit(mechanic).and_then(|()| check(item));
            checked.map_err(|why| Error::invalid(why).about(Subject::Key(key, Some(index))))
        })
    }

    fn beyond(&self, cell: Cell, side: Direction) -> Option<Cell> {
        cell.step(side, self.parts.width, self.parts.height)
    }

    fn check_cells(&self, what: &str, cells: &[Cell]) -> Result<(), String> {
        if cells.is_empty() {
            return Err(format!("a {what} has no cells"));
        }
        let mut seen = HashSet::new();
        cells.iter().try_for_each(|&cell| {
            self.check_cell(what, cell)?;
            let is_new = seen.insert(cell);
            if is_new { Ok(()) } else { Err(format!("a {what} lists its cell {cell} twice")) }
        })
    }

    fn check_cell(&self, what: &str, cell: Cell) -> Result<(), String> {
        check_on_board(self.parts, cell, format_args!("a {what}"))?;
        match self.rows.mark_in_row(cell) {
            Some(WALL) => Err(format!("the {what} at {cell} lies on a wall")),
            _ => Ok(()),
        }
    }

    fn check_deflector(
        &self,
        &Deflector { cell, .. }: &Deflector,
        taken: &mut HashSet<Cell>,
    ) -> Result<(), String> {
        self.check_cell("deflector", cell)?;
        if taken.insert(cell) { Ok(()) } else { Err(format!("two deflectors lie at {cell}")) }
    }

    fn check_fence(&self, &Fence { cell, side }: &Fence) -> Result<(), String> {
        check_on_board(self.parts, cell, "a fence")?;
        let beyond = self.beyond(cell, side).and_then(|cell| self.rows.mark_in_row(cell));
        match self.rows.mark_in_row(cell).filter(|&mark| mark != WALL && Some(mark) == beyond) {
            Some(piece) => {
                let id = Piece::new(&self.parts.pieces, piece as usize).id();
                Err(format!("the fence on side {side} of {cell} cuts through piece {id:?}"))
            }
            None => Ok(()),
        }
    }

    /// `sides` holds the sides of cells that have a fence or a door already.
    fn check_door(
        &self,
        Door { cells, side, .. }: &Door,
        sides: &mut HashSet<(Cell, Direction)>,
    ) -> Result<(), String> {
        self.check_cells("door", cells)?;
        cells.iter().try_for_each(|&cell| {
            let door = format!("the door on side {side} of {cell}");
            match self.beyond(cell, *side) {
                Some(next) if self.rows.mark_in_row(next) != Some(WALL) => {
                    Err(format!("{door} leads to {next}; it needs the edge or a wall beyond it"))
                }
                _ if sides.insert((cell, *side)) => Ok(()),
                _ => Err(format!("{door} lies where a fence or another door lies already")),
            }
        })
    }
}
