//! Looks for any solution, in spaces far too large to search layer by layer.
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
use super::{Guide, Store};
use crate::Stop;
use crate::solvers::slide::Finding;
use crate::solvers::slide::account::{Account, Metered};
use crate::solvers::slide::board::Board;
use crate::solvers::slide::puzzle::Puzzle;
use crate::solvers::slide::spot::Spot;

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
    familiarity: u8,
    /// The guide's distance, plus the pressure on the corridor.
    score: u32,
    index: u32,
}

/// `guide` must count steps, as those tell best how near a piece is.
pub(in crate::solvers::slide) fn roam(
    puzzle: &Puzzle,
    guide: &Guide,
    account: &mut Metered<'_>,
) -> Result<Finding, Stop> {
    account.holding(1 << PAIR_BITS, |account| {
        // The queue may be half empty.
        let store = Store::new(puzzle, account, 2 * size_of::<Visit>());
        Search { puzzle, guide, store, pairs: vec![0; 1 << PAIR_BITS], queue: BinaryHeap::new() }
            .run()
    })
}

struct Search<'a, 'b> {
    puzzle: &'a Puzzle,
    guide: &'a Guide,
    store: Store<'a, Metered<'b>>,
    pairs: Vec<u8>,
    queue: BinaryHeap<Reverse<Visit>>,
}

impl Search<'_, '_> {
    fn run(&mut self) -> Result<Finding, Stop> {
        let mut board = Board::new(self.puzzle);
        self.store.add_root(&self.puzzle.start)?;
        self.queue.push(Reverse(Visit { again: false, familiarity: 0, score: 0, index: 0 }));
        while let Some(Reverse(visit)) = self.queue.pop() {
            board.set(self.store.position(visit.index as usize));
            if let Some(won) = self.visit(visit, &mut board)? {
                return Ok(Finding::Path(self.store.path_to(won)));
            }
        }
        Ok(Finding::Exhausted(self.store.len() as u64))
    }

    /// Adds children, the best of each piece among them, and returns one that wins.
    fn visit(&mut self, visit: Visit, board: &mut Board<'_>) -> Result<Option<usize>, Stop> {
        let (puzzle, guide, index) = (self.puzzle, self.guide, visit.index as usize);
        let corridor = Corridor::find(board, guide);
        self.store.account.work(corridor.effort)?;
        let distance = guide.estimate(puzzle, board.spots()).unwrap_or(0);
        let pressure: usize = board
            .spots()
            .iter()
            .enumerate()
            .map(|(slot, &spot)| corridor.pressure(slot, spot))
            .sum();
        let slots =
            self.store.first_to_leave(board)?.map_or(0..puzzle.start.len(), |slot| slot..slot + 1);
        let sample = if visit.again { usize::MAX } else { SAMPLE.div_ceil(puzzle.start.len()) };
        let mut sampled = false;
        for slot in slots {
            let (kind, from) = (puzzle.kind_of[slot], board.spots()[slot]);
            let others_distance = distance - guide.distance(kind, from).unwrap_or(0);
            let others_pressure = pressure - corridor.pressure(slot, from);
            let mut arrivals = board.reach(slot);
            self.store.account.work(arrivals.len())?;
            if arrivals.last().is_some_and(|arrival| arrival.spot == Spot::GONE) {
                arrivals = &arrivals[arrivals.len() - 1..];
            }
            let children = arrivals.iter().filter_map(|arrival| {
                let distance = others_distance + guide.distance(kind, arrival.spot)?;
                let score = distance + others_pressure + corridor.pressure(slot, arrival.spot);
                Some((score as u32, distance, arrival.spot))
            });
            let stride = arrivals.len().div_ceil(sample).max(1);
            let best = (stride > 1).then(|| children.clone().min_by_key(|child| child.0)).flatten();
            sampled |= stride > 1;
            for (score, distance, spot) in
                best.into_iter().chain(children.skip(index % stride).step_by(stride))
            {
                let Some(child) = self.store.add(index, slot, spot)? else { continue };
                if distance == 0 {
                    return Ok(Some(child));
                }
                let familiarity = self.count_pairs(child, slot, spot, distance);
                self.queue.push(Reverse(Visit {
                    again: false,
                    familiarity,
                    score,
                    index: child as u32,
                }));
            }
        }
        self.queue.extend(sampled.then_some(Reverse(Visit { again: true, ..visit })));
        Ok(None)
    }

    /// Counts the pairs that the piece from `slot` makes on `spot`, and returns how often the
    /// rarest had been seen.
    fn count_pairs(&mut self, index: usize, slot: usize, spot: Spot, distance: usize) -> u8 {
        let kind_of = &self.puzzle.kind_of;
        let moved =
            scatter(kind_of[slot], spot) ^ (distance as u64).wrapping_mul(0x2545_f491_4f6c_dd1d);
        let stride = kind_of.len().div_ceil(PARTNERS);
        let partners =
            kind_of.iter().zip(self.store.position(index)).skip(slot % stride).step_by(stride);
        partners.fold(u8::MAX, |rarest, (&kind, &spot)| {
            let pair = moved.wrapping_add(scatter(kind, spot)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let count = &mut self.pairs[(pair >> (64 - PAIR_BITS)) as usize];
            rarest.min(std::mem::replace(count, count.saturating_add(1)))
        })
    }
}

#[inline]
fn scatter(kind: usize, spot: Spot) -> u64 {
    let product = ((kind << 16 | spot.index()) as u64 + 1).wrapping_mul(0xff51_afd7_ed55_8ccd);
    product ^ product >> 29
}
