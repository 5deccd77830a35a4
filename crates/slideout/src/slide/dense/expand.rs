//! Lists the moves of a batch of positions, less those that another position makes first.
//!
//! If two moves do not touch, either order leads to the same position, and the queue gets there
//! first by way of the earlier child. So a child need only try the moves that *wake*: those that
//! touch the path of the move that made it, and those that made its younger siblings.

use super::key::Key;
use super::tables::{Bits, Tables, union};
use crate::slide::spot::ones;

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

impl<const W: usize, K: Key> Tables<W, K> {
    #[inline]
    fn touching(&self, word: usize, bit: usize) -> Bits<W> {
        let place = &self.places[word][bit];
        let mut touching = place.foes;
        touching[word] |= place.kin;
        touching
    }

    pub(super) fn expand(&self, batch: &[Node<W, K>], edges: &mut Vec<Edge<W>>) {
        for (index, node) in batch.iter().enumerate() {
            // A placement is open to a piece if nothing else overlaps it.
            let (mut closed, mut by_kin) = (node.placed, [0; W]);
            for word in 0..W {
                for bit in ones(node.placed[word]) {
                    let place = &self.places[word][bit];
                    closed = union(closed, place.foes);
                    closed[word] |= by_kin[word] & place.kin;
                    by_kin[word] |= place.kin;
                }
            }
            let vacated =
                self.touching(usize::from(node.from) / 64 % W, usize::from(node.from) % 64);
            for word in 0..W {
                for bit in ones(node.placed[word]) {
                    let (place, from) = (&self.places[word][bit], (word * 64 + bit) as u16);
                    let open = !closed[word] & (!by_kin[word] | place.kin) & place.range;
                    let mut pending = place.steps & open;
                    if pending == 0 || from == node.to && !self.repeats {
                        continue;
                    }
                    let mut reached = pending;
                    let mut wanted = if from == node.to { u64::MAX } else { node.awake[word] };
                    let mut touched = self.touching(word, bit);
                    while pending != 0 {
                        let to = pending.trailing_zeros() as usize;
                        if vacated[word] >> to & 1 == 1 {
                            wanted = u64::MAX;
                        }
                        if (wanted & place.stops) >> to & 1 == 1 {
                            let to = (word * 64 + to) as u16;
                            edges.push(Edge { touched, node: index as u32, from, to });
                        }
                        touched = union(touched, self.touching(word, to));
                        let further = self.places[word][to].steps & open & !reached;
                        reached |= further;
                        pending = pending & (pending - 1) | further;
                    }
                }
            }
        }
    }
}
