//! All that a breadth-first search keeps of a position once its layer is forgotten.

use super::place::{Bits, only, union, xor};
use crate::Stop;
use crate::model::budget::Memory;

/// A list grows in large steps up to this length, as copying would show in a short search.
const SHORT_LIST: usize = 1 << 14;

pub(super) const NO_PLACEMENT: u16 = u16::MAX;
pub(super) const ROOT: Trace = Trace { parent: 0, from: NO_PLACEMENT, to: NO_PLACEMENT };

/// How a position was reached.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    /// 0 for a root.
    pub(super) parent: u32,
    pub(super) from: u16,
    pub(super) to: u16,
}

pub(super) struct Traces {
    /// By number, which starts at 1.
    pub(super) list: Vec<Trace>,
    /// The positions that are their own mirror image, as all are where there is no mirror.
    pub(super) symmetric: u64,
    /// Whether some position has been met both ways round.
    pub(super) met_image: bool,
}

impl Traces {
    pub(super) fn new() -> Self {
        Self { list: vec![ROOT], symmetric: 0, met_image: false }
    }

    /// Makes room for `more` positions.
    pub(super) fn make_room(&mut self, more: usize, memory: &mut Memory) -> Result<(), Stop> {
        let len = self.list.len();
        u32::try_from(len + more).map_err(|_| Stop::Memory)?;
        let is_full = len + more > self.list.capacity();
        memory.reserve(
            &mut self.list,
            if is_full && len < SHORT_LIST { more + 2 * len } else { more },
        )
    }

    /// The positions stored so far.
    pub(super) fn len(&self) -> usize {
        self.list.len() - 1
    }

    /// The positions reached, once there are no more, with mirror images counted apart. They
    /// include either all their images or none: all, if the search has met one both ways round.
    pub(super) fn reached(&self) -> u64 {
        let stored = self.len() as u64;
        if self.met_image || self.symmetric > 0 { 2 * stored - self.symmetric } else { stored }
    }

    /// The positions in the order of their numbers, given the first ones, which are the roots.
    pub(super) fn positions<const W: usize>(&self, roots: &[Bits<W>]) -> Vec<Bits<W>> {
        let mut positions = roots.to_vec();
        for &Trace { parent, from, to } in &self.list[1 + roots.len()..] {
            positions.push(xor(positions[parent as usize - 1], union(only(from), only(to))));
        }
        positions
    }

    /// The placements before and after each move from a root to the position with this number.
    pub(super) fn way_to(&self, number: u32) -> Vec<[u16; 2]> {
        let before = |trace: &Trace| Some(self.list[trace.parent as usize]);
        let back = std::iter::successors(Some(self.list[number as usize]), before);
        let mut way: Vec<_> =
            back.take_while(|it| it.parent != 0).map(|it| [it.from, it.to]).collect();
        way.reverse();
        way
    }
}
