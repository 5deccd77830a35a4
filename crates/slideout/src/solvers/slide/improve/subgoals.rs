//! Looks for any solution on a large board with few gaps, one target at a time.
//!
//! There a piece moves only once the gaps have been brought in front of it. So the priority counts
//! the steps left, and then how far the gaps are from the cells that the piece must enter next.
//! Surroundings that the search has met often count as worse, which leads it out of dead ends.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::model::bits::ones;
use crate::model::budget::{Memory, Meter};
use crate::model::sort::sort_by_key;
use crate::search::graph::{Graph, Successors};
use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::{BitGrid, Corner};
use crate::solvers::slide::puzzle::Puzzle;
use crate::{Metric, Stop};

/// The most gaps for which the search is worth a try.
const MAX_GAPS: usize = 16;
/// The counters of surroundings. Those that share one only seem less rare.
const COUNTERS: usize = 1 << 22;
/// What the priority counts for each step left and each gap, for each cell that must be cleared,
/// and for each time that the surroundings were met before. A gap's step toward those cells is 1.
const STEP_SCORE: usize = 8;
const CELL_SCORE: usize = 4;
const REPEAT_SCORE: usize = 8;

pub(super) struct Subgoals<'a> {
    /// The position that is being expanded, and one of its successors.
    board: Board<'a>,
    successor: Board<'a>,
    /// In steps.
    lone: LoneDistances,
    /// The cells that more than one piece can cover, and how many of those are gaps at the start.
    floor: BitGrid,
    gaps: usize,
    /// The slots with a target, in the order in which they are taken on, and how many have been.
    order: Vec<usize>,
    taken_on: usize,
    times_met: Vec<u8>,
    _memory: Memory,
}

impl<'a> Subgoals<'a> {
    /// `None` unless the gaps are few, every move can be taken back, and no target is shared.
    pub(super) fn new(puzzle: &'a Puzzle, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let (floor, board, mut memory) =
            (puzzle.shared_floor(), Board::new(puzzle), meter.memory());
        let gaps = gaps(&floor, board.taken()).count();
        let mut kinds = puzzle.kinds.iter().zip(&puzzle.slots);
        let is_shared = kinds.any(|(kind, slots)| kind.target.is_some() && slots.len() > 1);
        if gaps > MAX_GAPS || is_shared || !puzzle.is_reversible() {
            return Ok(None);
        }
        Ok(Some(Self {
            board,
            successor: Board::new(puzzle),
            lone: LoneDistances::new(puzzle, Metric::Steps, meter)?,
            gaps: gaps.max(1),
            order: farthest_first(puzzle, &floor),
            taken_on: 0,
            floor,
            times_met: memory.filled(COUNTERS, 0)?,
            _memory: memory,
        }))
    }

    /// Takes on the next target that `position` has yet to meet, and says whether there is one.
    pub(super) fn take_on_next(&mut self, position: &[Corner]) -> bool {
        let puzzle = self.board.puzzle;
        let is_off = |&slot: &usize| puzzle.kind(slot).target != Some(position[slot]);
        self.order.iter().position(is_off).map(|next| self.taken_on = next + 1).is_some()
    }

    /// It is 0 once the targets that are taken on are met.
    fn priority(&mut self, corners: &[Corner]) -> usize {
        let (puzzle, taken_on) = (self.board.puzzle, &self.order[..self.taken_on]);
        let is_off = |&&slot: &&usize| puzzle.kind(slot).target != Some(corners[slot]);
        let Some(&slot) = taken_on.iter().rev().find(is_off) else { return 0 };
        let (shape, at) = (&puzzle.kind(slot).shape, corners[slot]);
        self.successor.set(corners);
        let mut others = self.successor.taken().clone();
        let gaps: Vec<Corner> = gaps(&self.floor, &others).collect();
        shape.toggle(at, &mut others);
        let clearing = self.lone.nearer(puzzle, slot, at).map(|next| {
            let blocked: Vec<Corner> = shape.on(next).filter(|&it| others.contains(it)).collect();
            let far = |&gap: &Corner| blocked.iter().map(|cell| cell.distance(gap)).min();
            CELL_SCORE * blocked.len() + gaps.iter().filter_map(far).sum::<usize>()
        });
        let clearing = clearing.min().unwrap_or(0);

        let near = BitGrid::of(puzzle.height, shape.on(at)).widened();
        let pieces = corners.iter().enumerate().map(|(slot, &at)| (&puzzle.kind(slot).shape, at));
        let neighbours = pieces.filter(|(shape, at)| shape.meets(*at, &near));
        let outlines = neighbours.map(|(shape, at)| FxBuildHasher.hash_one((at, &shape.cells.0)));
        let targeted = taken_on.iter().map(|&slot| FxBuildHasher.hash_one((slot, corners[slot])));
        let surroundings = outlines
            .chain(targeted)
            .fold(clearing as u64, |sum, hash| sum.wrapping_add(hash.wrapping_mul(hash >> 32 | 1)));
        let count = &mut self.times_met[FxBuildHasher.hash_one(surroundings) as usize % COUNTERS];
        let times_met = usize::from(std::mem::replace(count, count.saturating_add(1)));
        let distance = |&slot: &usize| self.lone.distance(puzzle.kind_of[slot], corners[slot]);
        let steps_left: usize = taken_on.iter().filter_map(distance).sum();
        1 + STEP_SCORE * self.gaps * steps_left + clearing + REPEAT_SCORE * times_met
    }
}

impl Graph for Subgoals<'_> {
    type Word = Corner;

    fn expand(
        &mut self,
        key: &[Corner],
        successors: &mut Successors<'_, '_, Corner>,
    ) -> Result<(), Stop> {
        let (mut ends, mut next) = (Vec::new(), Vec::new());
        self.board.set(key);
        for slot in 0..key.len() {
            ends.extend(self.board.reach(slot).iter().map(|arrival| arrival.corner));
            successors.meter.work(8 + 2 * ends.len() * key.len())?;
            for to in ends.drain(..) {
                self.board.puzzle.after(key, (slot, to), &mut next);
                successors.add(&next, || Some(self.priority(&next)))?;
            }
        }
        Ok(())
    }
}

fn gaps(floor: &BitGrid, taken: &BitGrid) -> impl Iterator<Item = Corner> {
    let rows = floor.0.iter().zip(&taken.0).enumerate();
    rows.flat_map(|(y, (floor, taken))| ones(floor & !taken).map(move |x| Corner::new(x, y)))
}

/// The slots with a target, those first whose targets lie farthest from the cells that stay free.
/// So the pieces that are home wall in as little as can be.
fn farthest_first(puzzle: &Puzzle, floor: &BitGrid) -> Vec<usize> {
    let target = |slot: usize| Some((slot, puzzle.kind(slot).target?));
    let mut targets: Vec<(usize, Corner)> = (0..puzzle.start.len()).filter_map(target).collect();
    let covered = targets.iter().flat_map(|&(slot, target)| puzzle.kind(slot).shape.on(target));
    let free: Vec<Corner> = gaps(floor, &BitGrid::of(puzzle.height, covered)).collect();
    sort_by_key(&mut targets, |&(_, target)| {
        let offsets =
            free.iter().map(|cell| (cell.x().abs_diff(target.x()), cell.y().abs_diff(target.y())));
        Reverse(offsets.map(|(across, down)| (across.max(down), down, across)).min())
    });
    targets.into_iter().map(|(slot, _)| slot).collect()
}
