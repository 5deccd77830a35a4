//! Breadth-first search with a table of moves, as for Klotski.
//!
//! A position is so short that it is its own key. Only the last three layers are kept, since every
//! move can be taken back. Where a move may turn corners, a piece that has come to a position can
//! reach nothing from there that it could not reach before. So each move that leads to a position,
//! be it new or not, puts its piece to sleep there (the *used operators* of frontier search).
//!
//! How many pieces can move, how far, and whether a position is new are all coin tosses. So the loops
//! do not branch on them: they write an entry to a queue, and then advance its end by 0 or 1.

use std::hint::select_unpredictable;

use super::expand::BATCH;
use super::gap_moves::{Ends, GapMoves};
use super::place::{Bits, placements, union, xor};
use super::traces::{ROOT, Trace, Traces};
use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::search::packed_key::Key;

const WORK_PER_POSITION: usize = 12;
const HEADS_PER_NODE: usize = 8;

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    placed: Bits<W>,
    image: Bits<W>,
    /// The pieces whose moves are yet to be tried.
    awake: Bits<W>,
    /// The move that made it, and the index of the position that it was made in.
    ends: Ends,
    parent: u32,
    /// The number of the position before it with the same hash.
    older: u32,
}

pub(super) struct GapSearch<'a, const W: usize, K> {
    moves: GapMoves<'a, W, K>,
    /// The positions of the last layers, and then spare room.
    nodes: Vec<Node<W>>,
    /// The number of the first of those, and the index at which the last whole layer starts.
    first: u32,
    last_layer: usize,
    /// For each hash, the number of the latest position.
    heads: Vec<u32>,
    /// The index of a position, and of one of its moves.
    edges: Vec<[u32; 2]>,
    pub(super) traces: Traces,
    memory: Memory,
}

impl<'a, const W: usize, K: Key> GapSearch<'a, W, K> {
    /// Starts from `roots`, of which no two may be equal or mirror images.
    pub(super) fn new(
        mut moves: GapMoves<'a, W, K>,
        roots: &[Bits<W>],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (mut nodes, mut traces, mut memory) = (Vec::new(), Traces::new(), meter.memory());
        let mut pieces = 0;
        for &placed in roots {
            let image =
                placements(placed).map(|bit| moves.tables.place(bit).image).fold([0; W], union);
            let ends = Ends { gaps: moves.gap_set(placed), ..Ends::default() };
            memory.push(
                &mut nodes,
                Node { placed, image, awake: placed, ends, parent: 0, older: 0 },
            )?;
            memory.push(&mut traces.list, ROOT)?;
            traces.symmetric += u64::from(placed == image);
            pieces = placements(placed).count();
        }
        meter.count(roots.len(), roots.len() * WORK_PER_POSITION)?;
        let edges = memory.filled((pieces * BATCH + 1).next_power_of_two(), [0; 2])?;
        Ok(Self { moves, nodes, first: 1, last_layer: 0, heads: Vec::new(), edges, traces, memory })
    }

    /// How many of `nodes` are positions.
    fn len(&self) -> usize {
        self.traces.list.len() - self.first as usize
    }

    /// The positions of the deepest whole layer.
    pub(super) fn layer(&self) -> impl ExactSizeIterator<Item = Bits<W>> {
        self.nodes[self.last_layer..self.len()].iter().map(|node| node.placed)
    }

    /// Makes the next layer, or stops at the first position that `is_sought` and returns its number.
    /// It calls `pause` before each batch.
    pub(super) fn deepen(
        &mut self,
        is_sought: impl Fn(Bits<W>) -> bool,
        mut pause: impl FnMut(&mut Meter<'_>) -> Result<(), Stop>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>, Stop> {
        let (end, first) = (self.len(), self.first);
        for start in (self.last_layer..end).step_by(BATCH) {
            pause(meter)?;
            let before = self.len();
            let (mut queue, mut len) = (0..self.list_edges(start..end.min(start + BATCH)), before);
            while !queue.is_empty() {
                self.make_room(len)?;
                (queue, len) = self.follow_edges(queue, len);
            }
            let children = &self.nodes[before..len];
            self.memory.reserve(&mut self.traces.list, children.len())?;
            self.traces.list.extend(children.iter().map(|&Node { ends, parent, .. }| Trace {
                parent: first + parent,
                from: ends.from.into(),
                to: ends.to.into(),
            }));
            self.traces.symmetric +=
                children.iter().filter(|it| it.placed == it.image).count() as u64;
            let found = children.iter().position(|child| is_sought(child.placed));
            let count = found.map_or(children.len(), |index| index + 1);
            meter.count(count, count * WORK_PER_POSITION)?;
            if let Some(index) = found {
                return Ok(Some(first + (before + index) as u32));
            }
        }
        // Forgetting a layer costs a copy of the next two, so it waits until they are the lesser part.
        let (len, mut forgotten) = (self.len(), 0);
        if 2 * self.last_layer > len {
            self.nodes.copy_within(self.last_layer..len, 0);
            forgotten = self.last_layer;
        }
        (self.first, self.last_layer) = (first + forgotten as u32, end - forgotten);
        Ok(None)
    }

    /// Lists the first move of each piece of a batch that is awake, and returns their number.
    #[inline(never)]
    fn list_edges(&mut self, batch: std::ops::Range<usize>) -> usize {
        let (mut ring, mut count) = ([(0_u64, 0_u32, 0_u16); 2 * BATCH], 0);
        for word in 0..W {
            let (mut read, mut write) = (0, 0);
            for (node, index) in self.nodes[batch.clone()].iter().zip(batch.start as u32..) {
                let pieces =
                    node.awake[word] & self.moves.sets[usize::from(node.ends.gaps)].movers[word];
                ring[write % (2 * BATCH)] = (pieces, index, node.ends.gaps);
                write += usize::from(pieces != 0);
            }
            while read != write {
                let (pieces, index, gaps) = ring[read % (2 * BATCH)];
                let turn = self.moves.first(gaps.into(), word, pieces.trailing_zeros() as usize);
                let others = pieces & (pieces - 1);
                (self.edges[count], ring[write % (2 * BATCH)]) =
                    ([index, turn], (others, index, gaps));
                (count, read, write) =
                    (count + usize::from(turn != 0), read + 1, write + usize::from(others != 0));
            }
        }
        count
    }

    /// Follows a `queue` of edges, and their siblings, for as long as there is room after the first
    /// `len` nodes. Returns what is left of the queue, and the new length.
    #[inline(never)]
    fn follow_edges(
        &mut self,
        mut queue: std::ops::Range<usize>,
        mut len: usize,
    ) -> (std::ops::Range<usize>, usize) {
        let (moves, nodes, first) = (&self.moves.moves[..], &mut self.nodes[..], self.first);
        let (heads, edges, mut met_image) = (&mut self.heads[..], &mut self.edges[..], false);
        let (sleeps, mask) =
            (u64::from(!self.moves.tables.repeats).wrapping_neg(), edges.len() - 1);
        while queue.start != queue.end && len < nodes.len() {
            let [parent, turn] = edges[queue.start & mask];
            edges[queue.end & mask] = [parent, turn + 1];
            let (turn, node) = (&moves[turn as usize], &nodes[parent as usize]);
            queue = queue.start + 1..queue.end + usize::from(turn.has_sibling);
            let (placed, image) =
                (xor(node.placed, turn.changes[0]), xor(node.image, turn.changes[1]));
            let head = &mut heads[slot(placed, image, heads.len())];
            let older = *head;
            // A chain that leads to a forgotten position ends here instead, and so always finds one.
            nodes[len] = Node { placed, image, awake: placed, ends: turn.ends, parent, older };
            let mut index = len.min(older.wrapping_sub(first) as usize);
            while difference(nodes[index].placed, placed)
                .min(difference(nodes[index].placed, image))
                != 0
            {
                index = len.min(nodes[index].older.wrapping_sub(first) as usize);
            }
            let known = &mut nodes[index];
            let is_image = known.placed != placed;
            let moved = turn.changes[usize::from(is_image)];
            known.awake = std::array::from_fn(|word| known.awake[word] & !(moved[word] & sleeps));
            *head = select_unpredictable(index == len, first + len as u32, older);
            (met_image, len) = (met_image | is_image, len + usize::from(index == len));
        }
        self.traces.met_image |= met_image;
        (queue, len)
    }

    /// Makes room for more than `len` nodes.
    fn make_room(&mut self, len: usize) -> Result<(), Stop> {
        if len < self.nodes.len() {
            return Ok(());
        }
        let (room, blank) = ((len + len / 2).max(4 * BATCH), self.nodes[0]);
        i32::try_from(self.first as usize + room).map_err(|_| Stop::Memory)?;
        self.memory.pad(&mut self.nodes, room, blank)?;
        let size = (HEADS_PER_NODE * room).next_power_of_two() / 2;
        if size > self.heads.len() {
            self.heads.clear();
            self.memory.pad(&mut self.heads, size, 0)?;
            for (node, number) in self.nodes[..len].iter_mut().zip(self.first..) {
                node.older =
                    std::mem::replace(&mut self.heads[slot(node.placed, node.image, size)], number);
            }
        }
        Ok(())
    }
}

/// It is 0 just if they are equal.
#[inline]
fn difference<const W: usize>(a: Bits<W>, b: Bits<W>) -> u64 {
    xor(a, b).into_iter().fold(0, |all, word| all | word)
}

/// The same for a position and its mirror image, in a table whose size is a power of two.
#[inline]
fn slot<const W: usize>(placed: Bits<W>, image: Bits<W>, size: usize) -> usize {
    let fold = |bits: Bits<W>| bits.into_iter().fold(0_u64, |hash, word| hash.mixed() ^ word);
    let hash = fold(placed).min(fold(image));
    ((hash ^ hash >> 29).mixed() >> 32) as usize & (size - 1)
}
