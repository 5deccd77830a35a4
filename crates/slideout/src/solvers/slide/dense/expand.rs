//! Lists the moves of a batch of positions, less those that another position makes first.
//!
//! If two moves do not touch, either order leads to the same position, and the queue gets there
//! first by way of the earlier child. So a child need only try the moves that *wake*: those that
//! touch the path of the move that made it, and those that made its younger siblings.

use super::key::Key;
use super::tables::{Bits, Tables, union};
use crate::model::bits::ones;

/// The positions that are expanded together.
pub(super) const BATCH: usize = 64;

/// A position in the queue.
#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize, K> {
    pub(super) placed: Bits<W>,
    /// The placements to which moves must be tried.
    pub(super) awake: Bits<W>,
    /// The keys of the position and of its mirror image.
    pub(super) keys: [K; 2],
    /// The move that made it; a root has [`NO_PLACEMENT`].
    pub(super) from: u16,
    pub(super) to: u16,
}

pub(super) const NO_PLACEMENT: u16 = u16::MAX;

/// A move from the node with this index in the batch.
#[derive(Clone, Copy)]
pub(super) struct Edge<const W: usize> {
    /// The placements that touch its path, and perhaps a few more.
    pub(super) touched: Bits<W>,
    pub(super) node: u32,
    pub(super) from: u16,
    pub(super) to: u16,
}

/// What stands in the way in one position.
#[derive(Clone, Copy)]
pub(super) struct Survey<const W: usize> {
    /// The placements that overlap a piece of another kind, or two of their own, or are in use.
    closed: Bits<W>,
    /// Those that overlap a piece of their own kind, and so are open to that piece alone.
    by_kin: Bits<W>,
    /// The pieces that may have a move to try.
    movers: Bits<W>,
}

impl<const W: usize> Survey<W> {
    pub(super) const BLANK: Self = Self { closed: [0; W], by_kin: [0; W], movers: [0; W] };
}

impl<const W: usize, K: Key> Tables<W, K> {
    #[inline]
    fn touching(&self, word: usize, bit: usize) -> Bits<W> {
        let place = &self.places[word][bit];
        let mut touching = place.foes;
        touching[word] |= place.kin;
        touching
    }

    /// The batch is surveyed first, without a branch that depends on a position.
    pub(super) fn expand(
        &self,
        batch: &[Node<W, K>],
        surveys: &mut [Survey<W>; BATCH],
        edges: &mut Vec<Edge<W>>,
    ) {
        for (node, survey) in batch.iter().zip(surveys.iter_mut()) {
            *survey = self.survey(node);
        }
        for (word, shifts) in self.shifts.iter().enumerate() {
            for surveys in surveys.as_chunks_mut::<4>().0.iter_mut().take(batch.len().div_ceil(4)) {
                let free = shifts.step_into(surveys.each_ref().map(|survey| !survey.closed[word]));
                for (survey, free) in surveys.iter_mut().zip(free) {
                    survey.movers[word] &= free;
                }
            }
        }
        for (index, (node, survey)) in batch.iter().zip(surveys.iter()).enumerate() {
            for word in 0..W {
                for bit in ones(survey.movers[word]) {
                    self.flood(node, index as u32, survey, (word, bit), edges);
                }
            }
        }
    }

    #[inline]
    fn survey(&self, node: &Node<W, K>) -> Survey<W> {
        let (mut closed, mut by_kin) = (node.placed, [0; W]);
        for word in 0..W {
            let mut twice = 0;
            for bit in ones(node.placed[word]) {
                let place = &self.places[word][bit];
                closed = union(closed, place.foes);
                twice |= by_kin[word] & place.kin;
                by_kin[word] |= place.kin;
            }
            closed[word] |= twice;
        }
        let movers = std::array::from_fn(|word| {
            let stirred = self.shifts[word].whole_kinds(node.awake[word] & !closed[word]);
            let last = u64::from(usize::from(node.to) / 64 == word) << (node.to % 64);
            if self.repeats {
                node.placed[word] & stirred | last
            } else {
                node.placed[word] & stirred & !last
            }
        });
        Survey { closed, by_kin, movers }
    }

    /// Lists the moves of the piece on this bit of this word.
    #[inline]
    fn flood(
        &self,
        node: &Node<W, K>,
        index: u32,
        survey: &Survey<W>,
        (word, bit): (usize, usize),
        edges: &mut Vec<Edge<W>>,
    ) {
        let (place, from) = (&self.places[word][bit], (word * 64 + bit) as u16);
        let open = !survey.closed[word] & (!survey.by_kin[word] | place.kin) & place.range;
        let vacated =
            self.touching(usize::from(node.from) / 64 % W, usize::from(node.from) % 64)[word];
        let mut wanted = if from == node.to { u64::MAX } else { node.awake[word] };
        let mut touched = self.touching(word, bit);
        let mut pending = place.steps & open;
        let mut reached = pending;
        while pending != 0 {
            let to = pending.trailing_zeros() as usize;
            // What lies beyond the cells that the last move left was out of reach before it.
            wanted |= (vacated >> to & 1).wrapping_neg();
            if (wanted & place.stops) >> to & 1 == 1 {
                edges.push(Edge { touched, node: index, from, to: (word * 64 + to) as u16 });
            }
            touched = union(touched, self.touching(word, to));
            let further = self.places[word][to].steps & open & !reached;
            reached |= further;
            pending = pending & (pending - 1) | further;
        }
    }
}
