//! The cells that a piece needs cleared on the least crowded way to its target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Direction;
use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::{BitGrid, Corner, SIDE};
use crate::solvers::slide::puzzle::Puzzle;

/// A cell that must be cleared counts as this many steps.
const STEPS_PER_CELL: usize = 4;
/// Pieces this near the corridor obstruct it too, as they keep those inside from getting out.
const MARGIN: usize = 3;

pub(super) struct Corridor {
    /// The piece whose way it is.
    slot: usize,
    /// Its cells, then all within one cell of them, within two, and so on.
    cells: Vec<BitGrid>,
    /// The steps that it took to find.
    pub(super) effort: usize,
}

impl Corridor {
    /// The way of the first piece that is not at its target. There must be one, and `lone`, which
    /// counts steps, must know a way for it.
    pub(super) fn find(board: &Board<'_>, lone: &LoneDistances) -> Self {
        let (puzzle, corners) = (board.puzzle, board.corners());
        let distance = |slot: usize, at: Corner| lone.distance(puzzle.kind_of[slot], at);
        let slot = (0..corners.len()).find(|&slot| distance(slot, corners[slot]) != Some(0));
        let slot = slot.expect("the position is not won");
        let (kind, start, mut others) = (puzzle.kind(slot), corners[slot], board.taken().clone());
        kind.shape.toggle(start, &mut others);

        // A cheapest path over the corners. Each costs a step and the cells of others that it covers.
        let (mut previous, mut effort) = (vec![Corner::GONE; puzzle.height * SIDE], 0);
        let mut queue = BinaryHeap::from([Reverse((0, 0, start, start))]);
        let (mut at, mut cells) = loop {
            let Reverse((total, left, at, before)) =
                queue.pop().expect("the target is within reach");
            if previous[at.index()] != Corner::GONE {
                continue;
            }
            previous[at.index()] = before;
            if kind.target == Some(at) {
                break (at, BitGrid::empty(puzzle.height));
            }
            let mut exits = kind.exits.iter().filter(|exit| exit.0 == at);
            if let Some(swept) = exits.find_map(|&exit| puzzle.way_out(kind, exit, &puzzle.walls)) {
                break (at, swept);
            }
            let cost = total - left;
            for next in Direction::ALL.into_iter().filter_map(|way| kind.step(at, way)) {
                effort += 1;
                if let Some(left) =
                    distance(slot, next).filter(|_| previous[next.index()] == Corner::GONE)
                {
                    let cost = cost + 1 + STEPS_PER_CELL * kind.shape.overlap(next, &others);
                    queue.push(Reverse((cost + left, left, next, at)));
                }
            }
        };
        while at != start {
            kind.shape.draw(at, &mut cells);
            at = previous[at.index()];
        }
        let cells = std::iter::successors(Some(cells), |cells| Some(cells.widened()));
        Self { slot, cells: cells.take(1 + MARGIN).collect(), effort }
    }

    /// How much the piece in `slot` is in the way if it stands on `corner`, in steps.
    pub(super) fn obstruction(&self, puzzle: &Puzzle, slot: usize, corner: Corner) -> usize {
        if slot == self.slot || corner == Corner::GONE {
            return 0;
        }
        let overlap = |cells: &BitGrid| puzzle.kind(slot).shape.overlap(corner, cells);
        STEPS_PER_CELL * overlap(&self.cells[0])
            + self.cells[1..].iter().map(overlap).sum::<usize>()
    }
}
