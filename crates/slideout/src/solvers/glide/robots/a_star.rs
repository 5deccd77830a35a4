//! A* for positions that fit in one machine word, with delayed duplicate detection.
//!
//! Successors are queued unseen, and looked up in batches when their turn comes. So the last and
//! largest layer is never hashed, and the cache misses of a batch overlap. That is why robots do
//! not use the common best-first search, which looks up each successor as it comes.

use super::bound::NEVER;
use super::graph::Graph;
use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::search::packed_key::Key;

/// The bits of a word that its key leaves for the distance.
pub(super) const DISTANCE_BITS: u32 = 16;
const BATCH: usize = 64;
/// The open list grows and shrinks by this many nodes, so that it never copies them.
const CHUNK: usize = 512;
/// Of nodes with the same total, those with the least bound go first. Bounds from here up tie.
const RANKS: usize = 16;

pub(super) enum Ending<W> {
    /// The keys after the start, up to a win.
    Path(Vec<W>),
    /// No path leads to a win.
    Exhausted,
    /// No path is short enough; none is shorter than this.
    TooLong(usize),
    /// It has expanded as many positions as it was allowed.
    Paused,
}

/// A key, and one more than its distance from the start, so that no node is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Node<W>(W);

impl<W: Key> Node<W> {
    fn new(key: W, distance: u16) -> Self {
        Self(key << DISTANCE_BITS | W::from(u64::from(distance) + 1))
    }

    fn none() -> Self {
        Self(W::from(0))
    }

    fn key(self) -> W {
        self.0 >> DISTANCE_BITS
    }

    fn distance(self) -> u16 {
        self.0.low() as u16 - 1
    }
}

/// The nodes that were expanded: an open-addressed table, at most half full.
struct Closed<W> {
    slots: Vec<Node<W>>,
    count: usize,
    memory: Memory,
}

impl<W: Key> Closed<W> {
    #[inline]
    fn home(&self, key: W) -> usize {
        let hash = key.mixed();
        ((hash ^ hash >> 32).mixed() >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// The slot that holds a key, or the empty one where it belongs.
    #[inline]
    fn slot(&self, key: W) -> usize {
        let mut slot = self.home(key);
        while self.slots[slot] != Node::none() && self.slots[slot].key() != key {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// Adds the nodes of a batch whose keys are new, and drops the others from it.
    fn admit(&mut self, batch: &mut Vec<Node<W>>) {
        // These loads do not wait for each other, so they fill the cache all at once.
        let homes = batch.iter().map(|node| self.slots[self.home(node.key())].0.low());
        std::hint::black_box(homes.fold(0, u64::wrapping_add));
        batch.retain(|&node| {
            let slot = self.slot(node.key());
            let is_new = self.slots[slot] == Node::none();
            if is_new {
                self.slots[slot] = node;
            }
            is_new
        });
        self.count += batch.len();
    }

    /// Makes room for another batch. A small table grows faster, to rehash less.
    fn make_room(&mut self, meter: &Meter<'_>) -> Result<(), Stop> {
        let size = match self.slots.len() {
            slots if 2 * (self.count + BATCH) <= slots => return Ok(()),
            slots if slots < 1 << 16 => 4 * slots.max(4 * BATCH),
            slots => 2 * slots,
        };
        let mut memory = meter.memory();
        for node in std::mem::replace(&mut self.slots, memory.filled(size, Node::none())?) {
            if node != Node::none() {
                let slot = self.slot(node.key());
                self.slots[slot] = node;
            }
        }
        self.memory = memory;
        Ok(())
    }

    /// The keys after the start, up to `last`.
    fn path_to(&self, graph: &Graph<'_>, last: Node<W>) -> Vec<W> {
        let parent = |node: &Node<W>| {
            let distance = node.distance().checked_sub(1).filter(|&distance| distance > 0)?;
            let mut parents = graph.predecessors(node.key()).into_iter();
            parents.find_map(|key| {
                let (parent, mut moves) = (Node::new(key, distance), Vec::new());
                if self.slots[self.slot(key)] == parent {
                    graph.successors(key, &mut moves);
                }
                moves
                    .iter()
                    .any(|&(next, bound)| next == node.key() && bound != NEVER)
                    .then_some(parent)
            })
        };
        let mut path: Vec<W> = std::iter::successors(Some(last), parent).map(Node::key).collect();
        path.reverse();
        path
    }
}

/// A chunk of nodes, and the full ones under it.
struct Stack<W> {
    top: Vec<Node<W>>,
    full: Vec<Vec<Node<W>>>,
}

/// A stack of nodes for each total of distance and bound, and each rank.
struct Open<W> {
    stacks: Vec<Stack<W>>,
    spare: Vec<Vec<Node<W>>>,
    chunks: usize,
}

impl<W: Key> Open<W> {
    #[inline]
    fn push(&mut self, key: W, distance: u16, bound: usize) {
        let stack = (usize::from(distance) + bound) * RANKS + bound.min(RANKS - 1);
        match self.stacks.get_mut(stack) {
            Some(Stack { top, .. }) if top.len() < top.capacity() => {
                top.push(Node::new(key, distance));
            }
            _ => self.push_on_new_chunk(stack, Node::new(key, distance)),
        }
    }

    #[cold]
    fn push_on_new_chunk(&mut self, stack: usize, node: Node<W>) {
        let count = self.stacks.len().max((stack + 1).next_multiple_of(RANKS));
        self.stacks.resize_with(count, || Stack { top: Vec::new(), full: Vec::new() });
        let mut chunk = self.spare.pop().unwrap_or_else(|| {
            self.chunks += 1;
            Vec::with_capacity(CHUNK)
        });
        chunk.push(node);
        let Stack { top, full } = &mut self.stacks[stack];
        full.extend(Some(std::mem::replace(top, chunk)).filter(|old| !old.is_empty()));
    }

    /// Replaces `batch` by the next nodes with this total, and says whether there are any.
    fn pop_batch(&mut self, total: usize, batch: &mut Vec<Node<W>>) -> bool {
        let mut stacks = self.stacks[total * RANKS..][..RANKS].iter_mut();
        let Some(Stack { top, full }) = stacks.find(|stack| !stack.top.is_empty()) else {
            return false;
        };
        batch.clear();
        batch.extend(top.drain(top.len().saturating_sub(BATCH)..));
        if top.is_empty() {
            self.spare.push(std::mem::replace(top, full.pop().unwrap_or_default()));
        }
        true
    }
}

/// Looks for a shortest path, of at most `longest` moves, from `start`, whose `bound` is above 0.
/// It pauses after `patience` positions.
pub(super) fn a_star<W: Key>(
    graph: &Graph<'_>,
    (start, bound): (W, usize),
    longest: usize,
    patience: usize,
    meter: &mut Meter<'_>,
) -> Result<Ending<W>, Stop> {
    let mut closed = Closed { slots: Vec::new(), count: 0, memory: meter.memory() };
    let mut open = Open { stacks: Vec::new(), spare: Vec::new(), chunks: 0 };
    open.push(start, 0, bound);
    let (mut batch, mut moves, mut total) = (Vec::new(), Vec::new(), bound);
    while total * RANKS < open.stacks.len() {
        if !open.pop_batch(total, &mut batch) {
            total += 1;
            continue;
        }
        meter.prove_at_least(total);
        if total > longest {
            return Ok(Ending::TooLong(total));
        }
        if closed.count > patience {
            return Ok(Ending::Paused);
        }
        meter.hold((open.chunks * CHUNK * size_of::<W>()) as u64)?;
        closed.make_room(meter)?;
        closed.admit(&mut batch);
        meter.spend(batch.len() as u64)?;
        for node in &batch {
            let distance = Some(node.distance() + 1).filter(|&distance| distance < u16::MAX);
            let distance = distance.ok_or(Stop::States)?;
            graph.successors(node.key(), &mut moves);
            for &(key, bound) in moves.iter().filter(|&&(_, bound)| bound != NEVER) {
                // No other node can do better: each is a move or more from a win.
                if bound == 0 {
                    return Ok(Ending::Path(closed.path_to(graph, Node::new(key, distance))));
                }
                open.push(key, distance, bound.into());
            }
        }
    }
    Ok(Ending::Exhausted)
}
