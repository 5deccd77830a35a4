//! The cells that a piece needs cleared on the least crowded way to its target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Guide;
use crate::solvers::slide::board::Board;
use crate::solvers::slide::puzzle::Puzzle;
use crate::solvers::slide::spot::{Rows, SIDE, Spot};

/// A cell that must be cleared counts as this many steps.
const STEPS_PER_CELL: usize = 4;
/// Pieces this near the corridor press on it too, as they keep those inside from getting out.
const MARGIN: usize = 3;

pub(super) struct Corridor<'a> {
    puzzle: &'a Puzzle,
    /// The piece whose way it is.
    slot: usize,
    cells: Rows,
    /// The cells that lie within one cell of those, within two, and so on.
    margins: Vec<Rows>,
    /// The spots that it took to find.
    pub(super) effort: usize,
}

impl<'a> Corridor<'a> {
    /// The way of the first piece that is not at its target. There must be one, and `guide`, which
    /// counts steps, must know a way for it.
    pub(super) fn find(board: &Board<'a>, guide: &Guide) -> Self {
        let (puzzle, spots) = (board.puzzle, board.spots());
        let astray =
            |&slot: &usize| puzzle.kind(slot).target.is_some_and(|target| target != spots[slot]);
        let slot = (0..spots.len()).find(astray).expect("the position is not won");
        let (kind, start) = (puzzle.kind(slot), spots[slot]);
        let mut others = board.taken().clone();
        kind.shape.toggle(start, &mut others);

        // A*, in which a spot costs a step and the cells of others that the piece would cover.
        let mut previous = vec![Spot::GONE; puzzle.height * SIDE];
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0, start, start))]);
        let mut effort = 0;
        let (mut spot, mut cells) = loop {
            let Reverse((_, _, cost, spot, before)) = queue.pop().expect("the guide knows a way");
            if previous[spot.index()] != Spot::GONE {
                continue;
            }
            previous[spot.index()] = before;
            if kind.target == Some(spot) {
                break (spot, Rows::empty(puzzle.height));
            }
            let mut ways = kind
                .directions
                .iter()
                .filter(|&way| kind.leaves() && kind.step(spot, way).is_none());
            if let Some(swept) = ways.find_map(|way| puzzle.way_out(kind, spot, way, &puzzle.walls))
            {
                break (spot, swept);
            }
            for next in kind.directions.iter().filter_map(|way| kind.step(spot, way)) {
                effort += 1;
                if previous[next.index()] == Spot::GONE
                    && let Some(left) = guide.distance(puzzle.kind_of[slot], next)
                {
                    let cost = cost + 1 + STEPS_PER_CELL * kind.shape.overlap(next, &others);
                    queue.push(Reverse((cost + left, left, cost, next, spot)));
                }
            }
        };
        while spot != start {
            kind.shape.draw(spot, &mut cells);
            spot = previous[spot.index()];
        }
        let margins = std::iter::successors(Some(widened(&cells)), |cells| Some(widened(cells)));
        Self { puzzle, slot, margins: margins.take(MARGIN).collect(), cells, effort }
    }

    /// How much the piece in `slot` is in the way if it stands on `spot`, in steps.
    pub(super) fn pressure(&self, slot: usize, spot: Spot) -> usize {
        if slot == self.slot || spot == Spot::GONE {
            return 0;
        }
        let overlap = |cells| self.puzzle.kind(slot).shape.overlap(spot, cells);
        STEPS_PER_CELL * overlap(&self.cells) + self.margins.iter().map(overlap).sum::<usize>()
    }
}

/// The cells and their neighbours.
fn widened(Rows(rows): &Rows) -> Rows {
    let row = |y: usize| rows.get(y).copied().unwrap_or(0);
    let wide = |y| row(y) | row(y) << 1 | row(y) >> 1 | row(y.wrapping_sub(1)) | row(y + 1);
    Rows((0..rows.len()).map(wide).collect())
}
