//! Breadth-first search with a table of moves, as for Klotski.
//!
//! A position is so short that it is its own key. The table also gives the *sleep sets*: pieces are
//! tried in a fixed order, and one that has had its turn sleeps until a move frees a cell that it
//! can use. Until then its moves commute with those made since, so the queue has met them before.
//!
//! How far a piece can go, and whether a position is new, are coin tosses. So a batch passes through
//! a few short loops that do not branch on them: each writes an entry, and then advances by 0 or 1.

use std::ops::Range;

use super::gap_moves::GapMoves;
use super::place::{Bits, intersection, placements, union, xor};
use super::seen::Seen;
use super::tables::Tables;
use super::traces::{ROOT, Trace, Traces};
use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::search::packed_key::Key;

/// The positions that are expanded together.
const BATCH: usize = 128;
/// The layers are small, so their table can afford many.
const HEADS_PER_KEY: usize = 8;
const WORK_PER_POSITION: usize = 12;

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    placed: Bits<W>,
    image: Bits<W>,
    /// The pieces whose moves must be tried.
    awake: Bits<W>,
    parent: u32,
    gaps: u16,
    /// The placements before and after the move that made it.
    ends: [u8; 2],
}

/// A move from the node with this index in the batch.
#[derive(Clone, Copy)]
struct Edge<const W: usize> {
    /// The pieces of that node whose turn comes later.
    later: Bits<W>,
    node: u16,
    turn: u16,
}

/// Where the moves from one layer lead.
#[derive(Default)]
struct Layer<const W: usize> {
    /// Some are known from before.
    nodes: Vec<Node<W>>,
    /// The index and the number of each that is new, and in which some piece is awake.
    queue: Vec<[u32; 2]>,
}

/// `P` is an integer of `W` words.
pub(super) struct GapSearch<'a, const W: usize, P> {
    table: &'a GapMoves<W>,
    seen: Seen<P>,
    pub(super) traces: Traces,
    /// The deepest whole layer.
    layer: Layer<W>,
    next_layer: Layer<W>,
    /// The number of the first position of the deepest whole layer, and of the one before it.
    firsts: [u32; 2],
    /// Room for the moves of a batch, and for the indices of the nodes that are new.
    edges: Vec<Edge<W>>,
    new: Vec<u32>,
    memory: Memory,
}

impl<'a, const W: usize, P: Key> GapSearch<'a, W, P> {
    /// Starts from `roots`, of which no two may be equal or mirror images.
    pub(super) fn new<K: Key>(
        (table, tables): (&'a GapMoves<W>, &Tables<W, K>),
        roots: &[Bits<W>],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let root = |&placed: &Bits<W>| {
            let image = placements(placed).map(|bit| tables.place(bit).image).fold([0; W], union);
            let gaps = table.gaps(placed);
            let awake = intersection(placed, table.movers[gaps]);
            Node { placed, image, awake, parent: ROOT.parent, gaps: gaps as u16, ends: [0; 2] }
        };
        let room = 2 * BATCH * placements(tables.start).count() + 1;
        let mut search = Self {
            table,
            seen: Seen::new(HEADS_PER_KEY),
            traces: Traces::new(),
            layer: Layer::default(),
            next_layer: Layer { nodes: roots.iter().map(root).collect(), queue: Vec::new() },
            firsts: [1; 2],
            edges: vec![Edge { later: [0; W], node: 0, turn: 0 }; room],
            new: vec![0; room.max(roots.len())],
            memory: meter.memory(),
        };
        let count = search.find_new(0)?;
        search.keep_new(count, |_| false)?;
        std::mem::swap(&mut search.layer, &mut search.next_layer);
        meter.count(count, count * WORK_PER_POSITION).map(|()| search)
    }

    /// Whether it has found every position.
    pub(super) fn has_ended(&self) -> bool {
        self.layer.queue.is_empty()
    }

    /// Makes the next layer, or stops at the first position that `is_sought` and returns its number.
    /// It calls `pause` before each batch.
    pub(super) fn deepen(
        &mut self,
        is_sought: impl Fn(Bits<W>) -> bool + Copy,
        mut pause: impl FnMut(&mut Meter<'_>) -> Result<(), Stop>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>, Stop> {
        self.seen.forget_below(self.firsts[1]);
        self.firsts = [self.seen.next(), self.firsts[0]];
        for start in (0..self.layer.queue.len()).step_by(BATCH) {
            pause(meter)?;
            let (first, before) = (self.seen.next(), self.next_layer.nodes.len());
            self.expand(start..self.layer.queue.len().min(start + BATCH))?;
            let count = self.find_new(before)?;
            let found = self.keep_new(count, is_sought)?;
            let count = found.map_or(count, |index| index + 1);
            meter.count(count, count * WORK_PER_POSITION)?;
            if let Some(index) = found {
                return Ok(Some(first + index as u32));
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.next_layer.nodes.clear();
        self.next_layer.queue.clear();
        Ok(None)
    }

    /// Adds the successors of a batch of the queue to the next layer.
    #[inline(never)]
    fn expand(&mut self, batch: Range<usize>) -> Result<(), Stop> {
        let (firsts, moves) = (&self.table.firsts[..], &self.table.moves[..]);
        let (nodes, batch) = (&self.layer.nodes[..], &self.layer.queue[batch]);
        let (edges, mut count) = (&mut self.edges[..], 0);
        for (&[index, _], node) in batch.iter().zip(0..) {
            let Node { awake: mut later, gaps, .. } = nodes[index as usize];
            for (word, firsts) in firsts[usize::from(gaps)].iter().enumerate() {
                while later[word] != 0 {
                    let (turn, has_second) = firsts[later[word].trailing_zeros() as usize].get();
                    later[word] &= later[word] - 1;
                    let both = [turn, turn + 1].map(|turn| Edge { later, node, turn });
                    edges[count..count + 2].copy_from_slice(&both);
                    count += 1 + usize::from(has_second);
                }
            }
        }
        self.memory.reserve(&mut self.next_layer.nodes, count)?;
        self.next_layer.nodes.extend(edges[..count].iter().map(move |edge| {
            let [index, parent] = batch[usize::from(edge.node)];
            let (node, turn) = (&nodes[index as usize], &moves[usize::from(edge.turn)]);
            let (placed, image) =
                (xor(node.placed, turn.changes[0]), xor(node.image, turn.changes[1]));
            let awake =
                intersection(union(edge.later, turn.wakes), intersection(placed, turn.movers));
            Node { placed, image, awake, parent, gaps: turn.gaps, ends: turn.ends }
        }));
        Ok(())
    }

    /// Lists the nodes of the next layer, from `start` on, that are `new`. Returns how many they are.
    #[inline(never)]
    fn find_new(&mut self, start: usize) -> Result<usize, Stop> {
        let nodes = &self.next_layer.nodes;
        u32::try_from(nodes.len()).map_err(|_| Stop::Memory)?;
        self.traces.make_room(nodes.len() - start, &mut self.memory)?;
        self.seen.make_room(nodes.len() - start, &mut self.memory)?;
        let (first, new, mut seen) = (self.seen.next(), &mut self.new[..], self.seen.inserter());
        for (node, index) in nodes[start..].iter().zip(start as u32..) {
            new[(seen.next - first) as usize] = index;
            seen.insert([node.placed, node.image].map(key));
        }
        self.traces.met_image |= seen.met_image;
        Ok((seen.next - first) as usize)
    }

    /// Stores the first `count` of `new`, and returns the index of the first that `is_sought`.
    #[inline(never)]
    fn keep_new(
        &mut self,
        count: usize,
        is_sought: impl Fn(Bits<W>) -> bool,
    ) -> Result<Option<usize>, Stop> {
        let Self { traces, next_layer: Layer { nodes, queue }, new, memory, .. } = self;
        let (first, mut len, nodes) = (traces.list.len(), queue.len(), &nodes[..]);
        traces.list.resize(first + count, ROOT);
        memory.pad(queue, len + count, [0; 2])?;
        let (room, mut symmetric) = (&mut queue[..], 0);
        for (count, (trace, &index)) in traces.list[first..].iter_mut().zip(&*new).enumerate() {
            let Node { placed, image, awake, parent, ends: [from, to], .. } = nodes[index as usize];
            *trace = Trace { parent, from: from.into(), to: to.into() };
            if is_sought(placed) {
                return Ok(Some(count));
            }
            room[len] = [index, (first + count) as u32];
            len += usize::from(awake != [0; W]);
            symmetric += u64::from(placed == image);
        }
        queue.truncate(len);
        traces.symmetric += symmetric;
        Ok(None)
    }
}

#[inline]
fn key<const W: usize, P: Key>(bits: Bits<W>) -> P {
    P::truncate(bits.iter().fold(0, |key, &word| key << 64 | u128::from(word)))
}
