//! Lists the moves of a batch of positions, less those that another position makes first.
//!
//! The technique is known as *sleep sets*. If two moves do not touch, either order leads to the
//! same position, and the queue gets there first by way of the earlier child. So a child need only
//! try the moves that are *awake*: those that touch the path of the move that made it, and those
//! that made its younger siblings.

use super::place::{Bits, union};
use super::tables::Tables;
use crate::model::bits::ones;
use crate::search::packed_key::Key;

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
    /// The move that made it; a root has no placements.
    pub(super) from: u16,
    pub(super) to: u16,
}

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
pub(super) struct Obstacles<const W: usize> {
    /// The placements that overlap a piece of another kind, or two of their own, or are in use.
    closed: Bits<W>,
    /// Those that overlap a piece of their own kind, and so are open to that piece alone.
    under_own_kind: Bits<W>,
    /// The pieces that may have a move to try.
    movers: Bits<W>,
}

impl<const W: usize> Obstacles<W> {
    pub(super) const BLANK: Self = Self { closed: [0; W], under_own_kind: [0; W], movers: [0; W] };
}

impl<const W: usize, K: Key> Tables<W, K> {
    #[inline]
    fn touching(&self, word: usize, bit: usize) -> Bits<W> {
        let place = &self.places[word][bit];
        let mut touching = place.overlaps_other_kinds;
        touching[word] |= place.overlaps_own_kind;
        touching
    }

    /// What is in the way is found for the whole batch first, without a branch that depends on a
    /// position.
    pub(super) fn expand(
        &self,
        batch: &[Node<W, K>],
        all_obstacles: &mut [Obstacles<W>; BATCH],
        edges: &mut Vec<Edge<W>>,
    ) {
        for (node, obstacles) in batch.iter().zip(all_obstacles.iter_mut()) {
            *obstacles = self.obstacles(node);
        }
        for (index, (node, obstacles)) in batch.iter().zip(all_obstacles.iter()).enumerate() {
            for word in 0..W {
                for bit in ones(obstacles.movers[word]) {
                    self.flood(node, index as u32, obstacles, (word, bit), edges);
                }
            }
        }
    }

    #[inline]
    fn obstacles(&self, node: &Node<W, K>) -> Obstacles<W> {
        let (mut closed, mut under_own_kind) = (node.placed, [0; W]);
        for word in 0..W {
            let mut twice = 0;
            for bit in ones(node.placed[word]) {
                let place = &self.places[word][bit];
                closed = union(closed, place.overlaps_other_kinds);
                twice |= under_own_kind[word] & place.overlaps_own_kind;
                under_own_kind[word] |= place.overlaps_own_kind;
            }
            closed[word] |= twice;
        }
        let movers = std::array::from_fn(|word| {
            let awake_kinds = self.spans[word].whole_kinds(node.awake[word] & !closed[word]);
            let last = u64::from(usize::from(node.to) / 64 == word) << (node.to % 64);
            if self.repeats {
                node.placed[word] & awake_kinds | last
            } else {
                node.placed[word] & awake_kinds & !last
            }
        });
        Obstacles { closed, under_own_kind, movers }
    }

    /// Lists the moves of the piece on this bit of this word.
    #[inline]
    fn flood(
        &self,
        node: &Node<W, K>,
        index: u32,
        obstacles: &Obstacles<W>,
        (word, bit): (usize, usize),
        edges: &mut Vec<Edge<W>>,
    ) {
        let (place, from) = (&self.places[word][bit], (word * 64 + bit) as u16);
        let open = !obstacles.closed[word]
            & (!obstacles.under_own_kind[word] | place.overlaps_own_kind)
            & place.range;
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
