//! Looks for any solution, in spaces far too large to search layer by layer.
//!
//! Most positions of a crowded board differ only in idle pieces. So the search counts how often it
//! has seen each *pair* of placements at each distance from the goal, and goes on from the position
//! that holds the rarest pair: that is where something new has happened.
//! Every position has its turn in the end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Guide, Store};
use crate::Stop;
use crate::slide::Finding;
use crate::slide::account::{Account, Metered};
use crate::slide::board::Board;
use crate::slide::puzzle::Puzzle;
use crate::slide::spot::Spot;

/// The table of pairs has two to this power of counters. Pairs that share one only seem less rare.
const PAIR_BITS: u32 = 20;
/// On an open board, the destinations of each piece that a position's first visit tries.
const SAMPLE: usize = 16;

/// A position that waits for its turn. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    /// How often its rarest pair had been seen before it.
    familiarity: u16,
    /// The guide's bound.
    distance: u32,
    index: u32,
    /// Whether to try every destination.
    thorough: bool,
}

/// `guide` should count steps, as those tell best how near a piece is.
pub(in crate::slide) fn roam(
    puzzle: &Puzzle,
    guide: &Guide,
    account: &mut Metered<'_>,
) -> Result<Finding, Stop> {
    account.holding(1 << PAIR_BITS, |account| {
        // The queue may be half empty.
        let store = Store::new(puzzle, account, 2 * size_of::<Visit>());
        let (pairs, queue) = (vec![0; 1 << PAIR_BITS], BinaryHeap::new());
        Search { puzzle, guide, store, pairs, queue }.run()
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
        let distance = self.guide.estimate(self.puzzle, &self.puzzle.start).unwrap_or(0) as u32;
        self.queue.push(Reverse(Visit { familiarity: 0, distance, index: 0, thorough: false }));
        while let Some(Reverse(visit)) = self.queue.pop() {
            if visit.distance == 0 {
                return Ok(Finding::Path(self.store.path_to(visit.index as usize)));
            }
            board.set(self.store.position(visit.index as usize));
            self.visit(visit, &mut board)?;
        }
        Ok(Finding::Exhausted(self.store.len() as u64))
    }

    fn visit(&mut self, visit: Visit, board: &mut Board<'_>) -> Result<(), Stop> {
        if let Some(slot) = self.store.first_to_leave(board)? {
            return self.add(visit, slot, Spot::GONE);
        }
        let mut sampled = false;
        for (slot, &kind) in self.puzzle.kind_of.iter().enumerate() {
            let arrivals = board.reach(slot);
            self.store.account.work(arrivals.len())?;
            let stride = if visit.thorough { 1 } else { arrivals.len() / SAMPLE + 1 };
            let spots = arrivals.iter().map(|arrival| arrival.spot);
            if stride > 1 {
                sampled = true;
                let nearest = spots
                    .clone()
                    .min_by_key(|&spot| self.guide.distance(kind, spot).unwrap_or(usize::MAX));
                nearest.into_iter().try_for_each(|spot| self.add(visit, slot, spot))?;
            }
            for spot in spots.skip(visit.index as usize % stride).step_by(stride) {
                self.add(visit, slot, spot)?;
            }
        }
        if sampled {
            self.queue.push(Reverse(Visit { familiarity: u16::MAX, thorough: true, ..visit }));
        }
        Ok(())
    }

    fn add(&mut self, parent: Visit, slot: usize, to: Spot) -> Result<(), Stop> {
        let kind = self.puzzle.kind_of[slot];
        let from = self.store.position(parent.index as usize)[slot];
        let [Some(before), Some(after)] = [from, to].map(|spot| self.guide.distance(kind, spot))
        else {
            return Ok(());
        };
        if let Some(index) = self.store.add(parent.index as usize, slot, to)? {
            let distance = parent.distance + after as u32 - before as u32;
            let moved = scatter(kind, to) ^ u64::from(distance).wrapping_mul(0x2545_f491_4f6c_dd1d);
            let mut rarest = u8::MAX;
            for (&kind, &spot) in self.puzzle.kind_of.iter().zip(self.store.position(index)) {
                let pair =
                    moved.wrapping_add(scatter(kind, spot)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let count = &mut self.pairs[(pair >> (64 - PAIR_BITS)) as usize];
                rarest = rarest.min(*count);
                *count = count.saturating_add(1);
            }
            let familiarity = if distance == 0 { 0 } else { rarest.into() };
            let index = index as u32;
            self.queue.push(Reverse(Visit { familiarity, distance, index, thorough: false }));
        }
        Ok(())
    }
}

#[inline]
fn scatter(kind: usize, spot: Spot) -> u64 {
    let product = ((kind << 16 | spot.index()) as u64 + 1).wrapping_mul(0xff51_afd7_ed55_8ccd);
    product ^ product >> 29
}
