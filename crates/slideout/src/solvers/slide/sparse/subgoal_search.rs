//! Looks for any solution on a large board with few gaps, one target at a time.
//!
//! There a piece moves only once the gaps have been brought in front of it. So this is a greedy
//! best-first search whose score counts the steps left, and then how far the gaps are from the
//! cells that the piece must enter next. Surroundings that it has met often score worse, which
//! leads it out of dead ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::store::Store;
use crate::model::bits::ones;
use crate::model::budget::{Memory, Meter};
use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::{BitGrid, Corner};
use crate::solvers::slide::puzzle::{KindMove, Puzzle};
use crate::{Metric, Stop};

/// The most gaps for which the search is worth a try.
const MAX_GAPS: usize = 16;
/// The counters of surroundings. Those that share one only seem less rare.
const COUNTERS: usize = 1 << 22;
/// What the score counts for each step left and each gap, for each cell that must be cleared, and
/// for each time that the surroundings were met before. A gap's step toward those cells counts 1.
const STEP_SCORE: usize = 8;
const CELL_SCORE: usize = 4;
const REPEAT_SCORE: usize = 8;

pub(in crate::solvers::slide) struct SubgoalSearch<'a> {
    puzzle: &'a Puzzle,
    /// In steps.
    lone: LoneDistances,
    /// The cells that more than one piece can cover, and how many of those are gaps at the start.
    floor: BitGrid,
    gaps: usize,
    /// The slots with a target, in the order in which they are taken on, and how many have been.
    order: Vec<usize>,
    taken_on: usize,
    /// The moves that lead to the first position of `store`.
    moves: Vec<KindMove>,
    store: Store<'a>,
    /// The score and the index of each position that waits for its turn.
    queue: BinaryHeap<Reverse<(u32, Reverse<u32>)>>,
    times_met: Vec<u8>,
    _memory: Memory,
}

impl<'a> SubgoalSearch<'a> {
    /// Whether the gaps are few, every move can be taken back, and no two pieces share a target.
    pub(in crate::solvers::slide) fn suits(puzzle: &Puzzle) -> bool {
        puzzle.is_reversible()
            && puzzle.kinds.iter().all(|kind| kind.target.is_none() || kind.slots.len() == 1)
            && gaps(&puzzle.shared_floor(), Board::new(puzzle).taken()).count() <= MAX_GAPS
    }

    pub(in crate::solvers::slide) fn new(
        puzzle: &'a Puzzle,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (floor, mut memory) = (puzzle.shared_floor(), meter.memory());
        memory.hold(COUNTERS as u64)?;
        let mut store = Store::new(puzzle, meter, 2 * size_of::<[u32; 2]>());
        store.add_root(&puzzle.start, meter)?;
        Ok(Self {
            puzzle,
            lone: LoneDistances::new(puzzle, Metric::Steps, meter)?,
            gaps: gaps(&floor, Board::new(puzzle).taken()).count(),
            order: farthest_first(puzzle, &floor),
            taken_on: 1,
            floor,
            moves: Vec::new(),
            store,
            queue: [Reverse((0, Reverse(0)))].into(),
            times_met: vec![0; COUNTERS],
            _memory: memory,
        })
    }

    /// Goes on for about this much work, and returns a solution if it has one. An error of memory
    /// also says that it has nothing left to try. After an error it must not go on.
    pub(in crate::solvers::slide) fn advance(
        &mut self,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<KindMove>>, Stop> {
        let [mut board, mut child] = [(); 2].map(|()| Board::new(self.puzzle));
        let end = meter.work_done() + work;
        while meter.work_done() < end {
            let Reverse((_, Reverse(index))) = self.queue.pop().ok_or(Stop::Memory)?;
            board.set(self.store.position(index as usize));
            if self.steps_left(board.corners()) == 0 {
                self.moves.extend(self.store.path_to(index as usize));
                if self.taken_on == self.order.len() {
                    return Ok(Some(std::mem::take(&mut self.moves)));
                }
                self.taken_on += 1;
                self.store.clear();
                self.store.add_root(board.corners(), meter)?;
                self.queue = [Reverse((0, Reverse(0)))].into();
                continue;
            }
            let first = self.store.len();
            self.store.add_children(index as usize, &mut board, meter)?;
            for index in first..self.store.len() {
                child.set(self.store.position(index));
                let score = self.score(&child);
                self.queue.push(Reverse((score as u32, Reverse(index as u32))));
            }
            meter.work((8 + 2 * (self.store.len() - first)) * self.puzzle.start.len())?;
        }
        Ok(None)
    }

    fn steps_left(&self, position: &[Corner]) -> usize {
        let distance =
            |&slot: &usize| self.lone.distance(self.puzzle.kind_of[slot], position[slot]);
        self.order[..self.taken_on].iter().filter_map(distance).sum()
    }

    fn score(&mut self, board: &Board<'_>) -> usize {
        let (puzzle, corners, taken_on) =
            (self.puzzle, board.corners(), &self.order[..self.taken_on]);
        let Some(&slot) =
            taken_on.iter().rev().find(|&&slot| puzzle.kind(slot).target != Some(corners[slot]))
        else {
            return 0;
        };
        let (kind, at) = (puzzle.kind(slot), corners[slot]);
        let distance = |corner| self.lone.distance(puzzle.kind_of[slot], corner);
        let mut others = board.taken().clone();
        kind.shape.toggle(at, &mut others);
        let gaps: Vec<Corner> = gaps(&self.floor, board.taken()).collect();
        let nearer = kind
            .directions
            .iter()
            .filter_map(|way| kind.step(at, way))
            .filter(|&next| distance(next) < distance(at));
        let clearing = nearer.map(|next| {
            let cells = kind
                .shape
                .cells
                .iter()
                .map(|cell| Corner::new(next.x() + cell.x(), next.y() + cell.y()));
            let blocked: Vec<Corner> = cells.filter(|&cell| others.contains(cell)).collect();
            let far = |gap: &Corner| {
                blocked
                    .iter()
                    .map(|cell| cell.x().abs_diff(gap.x()) + cell.y().abs_diff(gap.y()))
                    .min()
            };
            CELL_SCORE * blocked.len() + gaps.iter().filter_map(far).sum::<usize>()
        });
        let clearing = clearing.min().unwrap_or(0);

        let mut near = BitGrid::empty(puzzle.height);
        kind.shape.draw(at, &mut near);
        let near = near.widened();
        let neighbours =
            corners.iter().enumerate().map(|(slot, &corner)| (&puzzle.kind(slot).shape, corner));
        let neighbours = neighbours.filter(|(shape, corner)| shape.meets(*corner, &near));
        let outlines =
            neighbours.map(|(shape, corner)| FxBuildHasher.hash_one((corner, &shape.cells.0)));
        let targeted = taken_on.iter().map(|&slot| FxBuildHasher.hash_one((slot, corners[slot])));
        let surroundings = outlines
            .chain(targeted)
            .fold(clearing as u64, |sum, hash| sum.wrapping_add(hash.wrapping_mul(hash >> 32 | 1)));
        let times_met =
            &mut self.times_met[FxBuildHasher.hash_one(surroundings) as usize % COUNTERS];
        let times_met = std::mem::replace(times_met, times_met.saturating_add(1));
        STEP_SCORE * self.gaps * self.steps_left(corners)
            + clearing
            + REPEAT_SCORE * usize::from(times_met)
    }
}

fn gaps(floor: &BitGrid, taken: &BitGrid) -> impl Iterator<Item = Corner> {
    let rows = floor.0.iter().zip(&taken.0).enumerate();
    rows.flat_map(|(y, (floor, taken))| ones(floor & !taken).map(move |x| Corner::new(x, y)))
}

/// The slots with a target, those first whose targets lie farthest from the cells that stay free.
/// So the pieces that are home wall in as little as can be.
fn farthest_first(puzzle: &Puzzle, floor: &BitGrid) -> Vec<usize> {
    let (mut targets, mut covered) = (Vec::new(), BitGrid::empty(puzzle.height));
    for slot in 0..puzzle.start.len() {
        if let Some(target) = puzzle.kind(slot).target {
            puzzle.kind(slot).shape.draw(target, &mut covered);
            targets.push((slot, target));
        }
    }
    let free: Vec<Corner> = gaps(floor, &covered).collect();
    targets.sort_by_cached_key(|&(_, target)| {
        let offsets =
            free.iter().map(|cell| (cell.x().abs_diff(target.x()), cell.y().abs_diff(target.y())));
        Reverse(offsets.map(|(across, down)| (across.max(down), down, across)).min())
    });
    targets.into_iter().map(|(slot, _)| slot).collect()
}
