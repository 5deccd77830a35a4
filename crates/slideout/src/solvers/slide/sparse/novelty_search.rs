//! Novelty search: looks for any solution, in spaces far too large to search layer by layer.
//!
//! Most positions of a crowded board differ only in idle pieces. So the search counts how often it
//! has seen each *pair* of placements at each distance from the goal, and goes on from the position
//! with the rarest pair: there, something new has happened. Among equals it prefers targets that
//! are near and a [`Corridor`] that is clear.
//!
//! Every position has its turn in the end, so the search can prove that there is no solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corridor::Corridor;
use super::store::Store;
use crate::model::budget::{Memory, Meter};
use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::Corner;
use crate::solvers::slide::puzzle::Puzzle;
use crate::solvers::slide::search_result::SearchResult;
use crate::{Metric, Stop};

/// The table of pairs has two to this power of counters. Pairs that share one only seem less rare.
const PAIR_BITS: u32 = 22;
/// The most pieces with which a piece that has moved is paired.
const PARTNERS: usize = 48;
/// About how many children a position gets at its first turn, however open the board.
const SAMPLE: usize = 512;

/// A position that waits for its turn. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    /// Whether it has had a sample of its children, and now gets them all.
    again: bool,
    /// How often its rarest pair had been seen before it.
    times_seen: u8,
    /// The steps left to the targets, plus the obstruction of the corridor.
    score: u32,
    index: u32,
}

pub(in crate::solvers::slide) struct NoveltySearch<'a> {
    puzzle: &'a Puzzle,
    /// In steps, as those tell best how near a piece is.
    lone: LoneDistances,
    store: Store<'a>,
    pairs: Vec<u8>,
    queue: BinaryHeap<Reverse<Visit>>,
    _memory: Memory,
}

impl<'a> NoveltySearch<'a> {
    pub(in crate::solvers::slide) fn new(
        puzzle: &'a Puzzle,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let lone = LoneDistances::new(puzzle, Metric::Steps, meter)?;
        let mut memory = meter.memory();
        memory.hold(1 << PAIR_BITS)?;
        // The queue may be half empty.
        let mut store = Store::new(puzzle, meter, 2 * size_of::<Visit>());
        store.add_root(&puzzle.start, meter)?;
        let queue = [Reverse(Visit { again: false, times_seen: 0, score: 0, index: 0 })].into();
        Ok(Self { puzzle, lone, store, pairs: vec![0; 1 << PAIR_BITS], queue, _memory: memory })
    }

    /// Goes on for about this much work. After an error it must not go on.
    pub(in crate::solvers::slide) fn advance(
        &mut self,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<SearchResult>, Stop> {
        let (mut board, end) = (Board::new(self.puzzle), meter.work_done() + work);
        while meter.work_done() < end {
            let Some(Reverse(visit)) = self.queue.pop() else {
                return Ok(Some(SearchResult::Exhausted(self.store.len() as u64)));
            };
            board.set(self.store.position(visit.index as usize));
            if let Some(won) = self.visit(visit, &mut board, meter)? {
                return Ok(Some(SearchResult::Path(self.store.path_to(won))));
            }
        }
        Ok(None)
    }

    /// Adds children, the best of each piece among them, and returns one that wins.
    fn visit(
        &mut self,
        visit: Visit,
        board: &mut Board<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        let (puzzle, lone, index) = (self.puzzle, &self.lone, visit.index as usize);
        let corridor = Corridor::find(board, lone);
        meter.work(16 * corridor.effort + 32 * puzzle.start.len())?;
        let distance = lone.estimate(puzzle, board.corners()).unwrap_or(0);
        let obstruction: usize = board
            .corners()
            .iter()
            .enumerate()
            .map(|(slot, &corner)| corridor.obstruction(slot, corner))
            .sum();
        let slots = self
            .store
            .first_to_leave(board, meter)?
            .map_or(0..puzzle.start.len(), |slot| slot..slot + 1);
        let sample = if visit.again { usize::MAX } else { SAMPLE.div_ceil(puzzle.start.len()) };
        let mut sampled = false;
        for slot in slots {
            let (kind, from) = (puzzle.kind_of[slot], board.corners()[slot]);
            let others_distance = distance - lone.distance(kind, from).unwrap_or(0);
            let others_obstruction = obstruction - corridor.obstruction(slot, from);
            let mut arrivals = board.reach(slot);
            meter.work(arrivals.len())?;
            if arrivals.last().is_some_and(|arrival| arrival.corner == Corner::GONE) {
                arrivals = &arrivals[arrivals.len() - 1..];
            }
            let children = arrivals.iter().filter_map(|arrival| {
                let distance = others_distance + lone.distance(kind, arrival.corner)?;
                let score =
                    distance + others_obstruction + corridor.obstruction(slot, arrival.corner);
                Some((score as u32, distance, arrival.corner))
            });
            let stride = arrivals.len().div_ceil(sample).max(1);
            let best = (stride > 1).then(|| children.clone().min_by_key(|child| child.0)).flatten();
            sampled |= stride > 1;
            for (score, distance, corner) in
                best.into_iter().chain(children.skip(index % stride).step_by(stride))
            {
                let Some(child) = self.store.add(index, slot, corner, meter)? else { continue };
                if distance == 0 {
                    return Ok(Some(child));
                }
                let times_seen = count_pairs(
                    &mut self.pairs,
                    puzzle,
                    self.store.position(child),
                    (slot, corner),
                    distance,
                );
                self.queue.push(Reverse(Visit {
                    again: false,
                    times_seen,
                    score,
                    index: child as u32,
                }));
            }
        }
        self.queue.extend(sampled.then_some(Reverse(Visit { again: true, ..visit })));
        Ok(None)
    }
}

/// Counts the pairs that the piece from `slot` makes on `corner`, and returns how often the
/// rarest had been seen.
fn count_pairs(
    pairs: &mut [u8],
    puzzle: &Puzzle,
    position: &[Corner],
    (slot, corner): (usize, Corner),
    distance: usize,
) -> u8 {
    let kind_of = &puzzle.kind_of;
    let moved = hash(kind_of[slot], corner) ^ (distance as u64).wrapping_mul(0x2545_f491_4f6c_dd1d);
    let stride = kind_of.len().div_ceil(PARTNERS);
    let partners = kind_of.iter().zip(position).skip(slot % stride).step_by(stride);
    partners.fold(u8::MAX, |rarest, (&kind, &corner)| {
        let pair = moved.wrapping_add(hash(kind, corner)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let count = &mut pairs[(pair >> (64 - PAIR_BITS)) as usize];
        rarest.min(std::mem::replace(count, count.saturating_add(1)))
    })
}

#[inline]
fn hash(kind: usize, corner: Corner) -> u64 {
    let product = ((kind << 16 | corner.index()) as u64 + 1).wrapping_mul(0xff51_afd7_ed55_8ccd);
    product ^ product >> 29
}
