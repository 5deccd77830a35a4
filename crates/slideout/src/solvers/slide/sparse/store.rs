//! Every position that a search has seen, each with the one that it came from.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::solvers::slide::board::Board;
use crate::solvers::slide::corner::Corner;
use crate::solvers::slide::puzzle::{KindMove, Puzzle};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    hash: u32,
    parent: u32,
    /// The position before this one with the same head.
    older: u32,
}

/// A set of positions, numbered in the order of their arrival. It keeps the search in its budget.
pub(in crate::solvers::slide) struct Store<'a> {
    puzzle: &'a Puzzle,
    corners: Vec<Corner>,
    links: Vec<Link>,
    /// For each hash, the latest position.
    heads: Vec<u32>,
    capacity: usize,
    overhead: usize,
    memory: Memory,
}

impl<'a> Store<'a> {
    /// The search itself holds up to `overhead` bytes for each position.
    pub(in crate::solvers::slide) fn new(
        puzzle: &'a Puzzle,
        meter: &Meter<'_>,
        overhead: usize,
    ) -> Self {
        let (corners, links, heads) = Default::default();
        Self { puzzle, corners, links, heads, capacity: 0, overhead, memory: meter.memory() }
    }

    pub(in crate::solvers::slide) fn positions(&self) -> impl Iterator<Item = &[Corner]> {
        (0..self.len()).map(|index| self.position(index))
    }

    pub(in crate::solvers::slide) fn len(&self) -> usize {
        self.links.len()
    }

    pub(in crate::solvers::slide) fn position(&self, index: usize) -> &[Corner] {
        let width = self.puzzle.start.len();
        &self.corners[index * width..][..width]
    }

    /// Forgets all positions, and keeps its room.
    pub(super) fn clear(&mut self) {
        self.corners.clear();
        self.links.clear();
        self.heads.fill(NONE);
    }

    /// Adds a position that comes from nowhere, and returns its index.
    pub(in crate::solvers::slide) fn add_root(
        &mut self,
        position: &[Corner],
        meter: &mut Meter<'_>,
    ) -> Result<usize, Stop> {
        self.make_room()?;
        self.corners.extend_from_slice(position);
        self.settle(NONE, meter)
    }

    /// Adds `parent` with the piece in `slot` put on `to`, and returns its index if it is new.
    pub(in crate::solvers::slide) fn add(
        &mut self,
        parent: usize,
        slot: usize,
        to: Corner,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        let before = self.len();
        self.find_or_add(parent, slot, to, meter).map(|index| (index == before).then_some(index))
    }

    /// The same, but it returns the index of a known position too.
    pub(super) fn find_or_add(
        &mut self,
        parent: usize,
        slot: usize,
        to: Corner,
        meter: &mut Meter<'_>,
    ) -> Result<usize, Stop> {
        self.make_room()?;
        let (width, end) = (self.puzzle.start.len(), self.corners.len());
        self.corners.extend_from_within(parent * width..(parent + 1) * width);
        self.puzzle.shift(&mut self.corners[end..], slot, to);
        self.settle(parent as u32, meter)
    }

    /// Adds every position that is one unit from `parent`.
    pub(in crate::solvers::slide) fn add_children(
        &mut self,
        parent: usize,
        board: &mut Board<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        board.set(self.position(parent));
        for slot in 0..self.puzzle.start.len() {
            for arrival in board.reach(slot) {
                self.add(parent, slot, arrival.corner, meter)?;
            }
        }
        Ok(())
    }

    /// Keeps the position at the end of `corners` if it is new, and returns its index.
    fn settle(&mut self, parent: u32, meter: &mut Meter<'_>) -> Result<usize, Stop> {
        let (index, width) = (self.len(), self.puzzle.start.len());
        let hash = FxBuildHasher.hash_one(self.position(index)) as u32;
        let head = hash as usize & (self.heads.len() - 1);
        let mut other = self.heads[head];
        while let Some(link) = self.links.get(other as usize) {
            if link.hash == hash && self.position(other as usize) == self.position(index) {
                self.corners.truncate(index * width);
                return meter.work(width).map(|()| other as usize);
            }
            other = link.older;
        }
        self.links.push(Link { hash, parent, older: self.heads[head] });
        self.heads[head] = index as u32;
        meter.count(1, 32)?;
        meter.work(width).map(|()| index)
    }

    /// The slot of a piece that can leave in one unit. No other move need then be tried: the piece
    /// must spend a unit on leaving some time, and until then it can only be in the way.
    pub(super) fn first_to_leave(
        &self,
        board: &mut Board<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        for slot in (0..board.corners().len()).filter(|&slot| self.puzzle.kind(slot).leaves()) {
            let arrivals = board.reach(slot);
            if arrivals.last().is_some_and(|arrival| arrival.corner == Corner::GONE) {
                return Ok(Some(slot));
            }
            meter.work(arrivals.len())?;
        }
        Ok(None)
    }

    fn make_room(&mut self) -> Result<(), Stop> {
        if self.len() < self.capacity {
            return Ok(());
        }
        let width = self.puzzle.start.len();
        let capacity = self.capacity + self.capacity / 4 + 64;
        let heads = capacity.checked_next_power_of_two().filter(|_| capacity < NONE as usize);
        let heads = heads.ok_or(Stop::Memory)?;
        let each = width * size_of::<Corner>() + size_of::<Link>() + self.overhead;
        self.memory.hold(capacity as u64 * each as u64 + heads as u64 * 4)?;
        self.corners
            .try_reserve_exact(capacity.saturating_mul(width) - self.corners.len())
            .map_err(|_| Stop::Memory)?;
        self.links.try_reserve_exact(capacity - self.links.len()).map_err(|_| Stop::Memory)?;
        self.capacity = capacity;
        if heads > self.heads.len() {
            self.heads.clear();
            self.heads.try_reserve_exact(heads - self.heads.len()).map_err(|_| Stop::Memory)?;
            self.heads.resize(heads, NONE);
            for (index, link) in self.links.iter_mut().enumerate() {
                let head = &mut self.heads[link.hash as usize & (heads - 1)];
                link.older = std::mem::replace(head, index as u32);
            }
        }
        Ok(())
    }

    /// The moves that lead from a root to this position.
    pub(in crate::solvers::slide) fn path_to(&self, mut index: usize) -> Vec<KindMove> {
        let mut moves = Vec::new();
        while self.links[index].parent != NONE {
            let parent = self.links[index].parent as usize;
            moves.push(self.puzzle.move_between(self.position(parent), self.position(index)));
            index = parent;
        }
        moves.reverse();
        moves
    }
}
