//! Breadth-first search, a layer at a time.

use std::hint::select_unpredictable;

use super::expand::{BATCH, Edge, Node, Obstacles};
use super::place::{Bits, only, placements, union, xor};
use super::seen::Seen;
use super::tables::Tables;
use super::traces::{NO_PLACEMENT, ROOT, Trace, Traces};
use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::search::packed_key::Key;

const HEADS_PER_KEY: usize = 2;

pub(super) struct Search<'a, const W: usize, K> {
    tables: &'a Tables<W, K>,
    seen: Seen<K>,
    pub(super) traces: Traces,
    /// The deepest whole layer.
    layer: Vec<Node<W, K>>,
    next_layer: Vec<Node<W, K>>,
    /// The number of the first position in the layer before `layer`.
    previous_layer: u32,
    edges: Vec<Edge<W>>,
    obstacles: Box<[Obstacles<W>; BATCH]>,
    /// The indices of the edges that lead to new positions.
    new_edges: Vec<u32>,
    memory: Memory,
}

impl<'a, const W: usize, K: Key> Search<'a, W, K> {
    /// Starts from `roots`, of which no two may be equal or mirror images.
    pub(super) fn new(
        tables: &'a Tables<W, K>,
        roots: &[Bits<W>],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut search = Self {
            tables,
            seen: Seen::new(HEADS_PER_KEY),
            traces: Traces::new(),
            layer: Vec::new(),
            next_layer: Vec::new(),
            previous_layer: 1,
            edges: Vec::new(),
            obstacles: Box::new([Obstacles::BLANK; BATCH]),
            new_edges: Vec::new(),
            memory: meter.memory(),
        };
        search.make_room(roots.len())?;
        for &placed in roots {
            let codes = placements(placed).map(|bit| tables.place(bit).codes);
            let (keys, from, to) = (codes.fold([K::default(); 2], xor), NO_PLACEMENT, NO_PLACEMENT);
            search.traces.symmetric += u64::from(keys[0] == keys[1]);
            search.seen.inserter().insert(keys);
            search.traces.list.push(ROOT);
            search.next_layer.push(Node { placed, awake: [u64::MAX; W], keys, from, to });
        }
        std::mem::swap(&mut search.layer, &mut search.next_layer);
        meter.count(roots.len(), 32 * roots.len())?;
        Ok(search)
    }

    /// How many positions the deepest whole layer has.
    pub(super) fn layer_size(&self) -> usize {
        self.layer.len()
    }

    /// The number of a position, if it is in one of the last two layers.
    pub(super) fn find(&self, keys: [K; 2]) -> Option<u32> {
        self.seen.find(keys)
    }

    /// Makes the next layer, or stops at the first position in which `look` finds something, and
    /// returns that with the position's number. It calls `pause` before each batch.
    pub(super) fn deepen<T>(
        &mut self,
        look: impl Fn(&Node<W, K>) -> Option<T>,
        mut pause: impl FnMut(&mut Meter<'_>) -> Result<(), Stop>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(u32, T)>, Stop> {
        let first = self.seen.next() - self.layer.len() as u32;
        if self.tables.two_way {
            self.seen.forget_below(std::mem::replace(&mut self.previous_layer, first));
        }
        for start in (0..self.layer.len()).step_by(BATCH) {
            pause(meter)?;
            let batch = &self.layer[start..self.layer.len().min(start + BATCH)];
            let (before, number) = (self.next_layer.len(), self.seen.next());
            self.edges.clear();
            self.tables.expand(batch, &mut self.obstacles, &mut self.edges);
            self.make_room(self.edges.len())?;
            self.add_children(start, first + start as u32);
            let children = &self.next_layer[before..];
            let found =
                children.iter().zip(0..).find_map(|(child, index)| Some((index, look(child)?)));
            let count = found.as_ref().map_or(children.len(), |found| found.0 as usize + 1);
            meter.count(count, 32 * count)?;
            if let Some((index, found)) = found {
                return Ok(Some((number + index, found)));
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.next_layer.clear();
        Ok(None)
    }

    /// Stores the new positions that `edges` lead to. Their batch starts at `start` in the layer,
    /// with the position numbered `first`.
    fn add_children(&mut self, start: usize, first: u32) {
        let (tables, batch, edges) = (self.tables, &self.layer[start..], &self.edges[..]);
        let keys = |edge: &Edge<W>| {
            let [from, to] = [edge.from, edge.to].map(|bit| tables.place(bit.into()).codes);
            xor(batch[edge.node as usize].keys, xor(from, to))
        };
        self.seen.warm_up(edges.iter().map(keys), &mut self.new_edges);
        self.new_edges.resize(self.new_edges.len().max(edges.len()), 0);
        let (new_edges, base) = (&mut self.new_edges[..], self.seen.next());
        let (mut parent, mut first_child, mut mirrored_children) = (u32::MAX, 0, 0u64);
        let mut seen = self.seen.inserter();
        for (edge, index) in edges.iter().zip(0..) {
            let (next, number) = (seen.next, seen.insert(keys(edge)));
            new_edges[(next - base) as usize] = index;
            first_child = select_unpredictable(edge.node == parent, first_child, next);
            parent = edge.node;
            // If two moves lead to mirror images, the second makes no sibling but must be tried.
            if number.wrapping_sub(first_child) < next - first_child {
                mirrored_children |= 1 << edge.node;
            }
        }
        self.traces.met_image |= seen.met_image;
        drop(seen);
        let new_edges = new_edges[..(self.seen.next() - base) as usize]
            .iter()
            .map(|&index| &edges[index as usize]);
        self.traces.list.extend(new_edges.clone().map(|edge| Trace {
            parent: first + edge.node,
            from: edge.from,
            to: edge.to,
        }));
        let before = self.next_layer.len();
        self.next_layer.extend(new_edges.clone().map(|edge| {
            let placed =
                xor(batch[edge.node as usize].placed, union(only(edge.from), only(edge.to)));
            Node { placed, awake: edge.touched, keys: keys(edge), from: edge.from, to: edge.to }
        }));
        let (mut parent, mut later_siblings, mut symmetric) = (u32::MAX, [0; W], 0);
        for (child, edge) in self.next_layer[before..].iter_mut().zip(new_edges).rev() {
            let same = u64::from(edge.node == parent).wrapping_neg();
            let all = (mirrored_children >> edge.node & 1).wrapping_neg();
            later_siblings = later_siblings.map(|word| word & same | all);
            child.awake = union(child.awake, later_siblings);
            (parent, later_siblings) = (edge.node, union(later_siblings, only(edge.to)));
            symmetric += u64::from(child.keys[0] == child.keys[1]);
        }
        self.traces.symmetric += symmetric;
    }

    fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        self.traces.make_room(more, &mut self.memory)?;
        self.memory.reserve(&mut self.next_layer, more)?;
        self.seen.make_room(more, &mut self.memory)
    }
}
