//! The cells that a piece needs cleared on the least crowded way to its target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::{BitGrid, Corner, SIDE};
use crate::solvers::slide::puzzle::Puzzle;

/// A cell that must be cleared counts as this many steps.
const STEPS_PER_CELL: usize = 4;
/// Pieces this near the corridor obstruct it too, as they keep those inside from getting out.
const MARGIN: usize = 3;

pub(super) struct Corridor<'a> {
    puzzle: &'a Puzzle,
    /// The piece whose way it is.
    slot: usize,
    cells: BitGrid,
    /// The cells that lie within one cell of those, within two, and so on.
    margins: Vec<BitGrid>,
    /// The corners that it took to find.
    pub(super) effort: usize,
}

impl<'a> Corridor<'a> {
    /// The way of the first piece that is not at its target. There must be one, and `lone`, which
    /// counts steps, must know a way for it.
    pub(super) fn find(board: &Board<'a>, lone: &LoneDistances) -> Self {
        let (puzzle, corners) = (board.puzzle, board.corners());
        let off_target =
            |&slot: &usize| puzzle.kind(slot).target.is_some_and(|target| target != corners[slot]);
        let slot = (0..corners.len()).find(off_target).expect("the position is not won");
        let (kind, start) = (puzzle.kind(slot), corners[slot]);
        let mut others = board.taken().clone();
        kind.shape.toggle(start, &mut others);

        // A*, in which a corner costs a step and the cells of others that the piece would cover.
        let mut previous = vec![Corner::GONE; puzzle.height * SIDE];
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0, start, start))]);
        let mut effort = 0;
        let (mut corner, mut cells) = loop {
            let Reverse((_, _, cost, corner, before)) =
                queue.pop().expect("the target is within reach");
            if previous[corner.index()] != Corner::GONE {
                continue;
            }
            previous[corner.index()] = before;
            if kind.target == Some(corner) {
                break (corner, BitGrid::empty(puzzle.height));
            }
            let mut ways = kind
                .directions
                .iter()
                .filter(|&way| kind.leaves() && kind.step(corner, way).is_none());
            if let Some(swept) =
                ways.find_map(|way| puzzle.way_out(kind, corner, way, &puzzle.walls))
            {
                break (corner, swept);
            }
            for next in kind.directions.iter().filter_map(|way| kind.step(corner, way)) {
                effort += 1;
                if previous[next.index()] == Corner::GONE
                    && let Some(left) = lone.distance(puzzle.kind_of[slot], next)
                {
                    let cost = cost + 1 + STEPS_PER_CELL * kind.shape.overlap(next, &others);
                    queue.push(Reverse((cost + left, left, cost, next, corner)));
                }
            }
        };
        while corner != start {
            kind.shape.draw(corner, &mut cells);
            corner = previous[corner.index()];
        }
        let margins = std::iter::successors(Some(cells.widened()), |cells| Some(cells.widened()));
        Self { puzzle, slot, margins: margins.take(MARGIN).collect(), cells, effort }
    }

    /// How much the piece in `slot` is in the way if it stands on `corner`, in steps.
    pub(super) fn obstruction(&self, slot: usize, corner: Corner) -> usize {
        if slot == self.slot || corner == Corner::GONE {
            return 0;
        }
        let overlap = |cells| self.puzzle.kind(slot).shape.overlap(corner, cells);
        STEPS_PER_CELL * overlap(&self.cells) + self.margins.iter().map(overlap).sum::<usize>()
    }
}
