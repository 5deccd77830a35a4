//! Breadth-first search, a layer at a time.

use std::hint::select_unpredictable;

use super::expand::{BATCH, Edge, NO_PLACEMENT, Node, Obstacles};
use super::gap_moves::{GapEdge, GapMove, GapMoves};
use super::place::{Bits, only, union, xor};
use super::seen::Seen;
use super::tables::Tables;
use crate::Stop;
use crate::model::bits::ones;
use crate::model::budget::{Memory, Meter};
use crate::solvers::slide::key::Key;

/// How a position was reached: all that is kept of it once its layer is forgotten.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    /// 0 for a root.
    parent: u32,
    pub(super) from: u16,
    pub(super) to: u16,
}

const POSITIONS_FOR_A_TABLE: usize = 500;

const ROOT: Trace = Trace { parent: 0, from: NO_PLACEMENT, to: NO_PLACEMENT };

pub(super) struct Search<'a, const W: usize, K> {
    tables: &'a Tables<W, K>,
    gap_moves: Option<GapMoves<W, K>>,
    has_considered_table: bool,
    seen: Seen<K>,
    /// By number, which starts at 1.
    traces: Vec<Trace>,
    /// The deepest whole layer.
    layer: Vec<Node<W, K>>,
    next_layer: Vec<Node<W, K>>,
    /// The number of the first position in the layer before `layer`.
    previous_layer: u32,
    edges: Vec<Edge<W>>,
    obstacles: Box<[Obstacles<W>; BATCH]>,
    /// The edges that lead to new positions: their indices, or the edges of the table themselves.
    new_edges: Vec<u32>,
    /// For each move from the table, the keys of the position that it leads to.
    edge_keys: Vec<[K; 2]>,
    /// The positions that are their own mirror image, as all are where there is no mirror.
    symmetric: u64,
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
            gap_moves: None,
            has_considered_table: false,
            seen: Seen::new(),
            traces: vec![ROOT],
            layer: Vec::new(),
            next_layer: Vec::new(),
            previous_layer: 1,
            edges: Vec::new(),
            obstacles: Box::new([Obstacles::BLANK; BATCH]),
            new_edges: Vec::new(),
            edge_keys: Vec::new(),
            symmetric: 0,
            memory: meter.memory(),
        };
        search.make_room(roots.len())?;
        for &placed in roots {
            let bits = (0..W).flat_map(|word| ones(placed[word]).map(move |bit| word * 64 + bit));
            let keys = bits.fold([K::default(); 2], |keys, bit| xor(keys, tables.place(bit).codes));
            search.symmetric += u64::from(keys[0] == keys[1]);
            search.traces.push(ROOT);
            let (from, to) = (NO_PLACEMENT, NO_PLACEMENT);
            search.next_layer.push(Node {
                placed,
                awake: [u64::MAX; W],
                keys,
                gap_set: 0,
                from,
                to,
            });
        }
        search.seen.insert_all(search.next_layer.iter().map(|root| (root.keys, ())), |(), _, _| {});
        std::mem::swap(&mut search.layer, &mut search.next_layer);
        meter.count(roots.len(), 32 * roots.len())?;
        Ok(search)
    }

    /// Takes the moves from a table from now on, if the search has grown large enough to repay one
    /// and `make` gives one. It is asked only once.
    pub(super) fn consider_table(&mut self, make: impl FnOnce() -> Option<GapMoves<W, K>>) {
        if self.len() < POSITIONS_FOR_A_TABLE
            || std::mem::replace(&mut self.has_considered_table, true)
        {
            return;
        }
        self.gap_moves = make();
        if let Some(table) = &mut self.gap_moves {
            for node in &mut self.layer {
                (node.gap_set, node.awake) = (table.gap_set(node.placed), [u64::MAX; W]);
            }
        }
    }

    /// The positions of the deepest whole layer.
    pub(super) fn layer(&self) -> impl ExactSizeIterator<Item = Bits<W>> {
        self.layer.iter().map(|node| node.placed)
    }

    /// The positions stored so far.
    pub(super) fn len(&self) -> usize {
        self.traces.len() - 1
    }

    /// The positions reached, once there are no more, with mirror images counted apart.
    ///
    /// They include either all their images or none: all, if the search has met one both ways
    /// round.
    pub(super) fn reached(&self) -> u64 {
        let stored = self.len() as u64;
        if self.seen.met_image || self.symmetric > 0 { 2 * stored - self.symmetric } else { stored }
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
            if GapMoves::<W, K>::FITS
                && let Some(table) = &mut self.gap_moves
            {
                let count = table.expand(self.tables, batch);
                self.make_room(count)?;
                self.add_children_by_table(count, start, first + start as u32);
            } else {
                self.edges.clear();
                self.tables.expand(batch, &mut self.obstacles, &mut self.edges);
                self.make_room(self.edges.len())?;
                self.add_children(start, first + start as u32);
            }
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
        let moves = edges.iter().zip(0..).map(|(edge, index)| (keys(edge), (edge.node, index)));
        self.seen.insert_all(moves, |(node, index), number, next| {
            new_edges[(next - base) as usize] = index;
            first_child = select_unpredictable(node == parent, first_child, next);
            parent = node;
            // If two moves lead to mirror images, the second makes no sibling but must be tried.
            if number.wrapping_sub(first_child) < next - first_child {
                mirrored_children |= 1 << node;
            }
        });
        let new_edges = new_edges[..(self.seen.next() - base) as usize]
            .iter()
            .map(|&index| &edges[index as usize]);
        self.traces.extend(new_edges.clone().map(|edge| Trace {
            parent: first + edge.node,
            from: edge.from,
            to: edge.to,
        }));
        let before = self.next_layer.len();
        self.next_layer.extend(new_edges.clone().map(|edge| {
            let moved = union::<W>(only(edge.from), only(edge.to));
            let placed =
                std::array::from_fn(|word| batch[edge.node as usize].placed[word] ^ moved[word]);
            Node {
                placed,
                awake: edge.touched,
                keys: keys(edge),
                gap_set: 0,
                from: edge.from,
                to: edge.to,
            }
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
        self.symmetric += symmetric;
    }

    /// The same for the `count` moves that the table has listed.
    #[inline(never)]
    fn add_children_by_table(&mut self, count: usize, start: usize, first: u32) {
        let Some(table) = &self.gap_moves else { return };
        let (batch, moves, edges) = (&self.layer[start..], &table.moves[..], table.edges(count));
        let ends = |edge: GapEdge| (&batch[edge as usize % BATCH], &moves[edge as usize / BATCH]);
        let keys = |edge| {
            let (node, turn) = ends(edge);
            xor(node.keys, turn.keys)
        };
        self.edge_keys.clear();
        self.edge_keys.extend(edges.iter().copied().map(keys));
        self.seen.warm_up(self.edge_keys.iter().copied(), &mut self.new_edges);
        self.new_edges.resize(self.new_edges.len().max(count), 0);
        let (new_edges, base) = (&mut self.new_edges[..], self.seen.next());
        let positions = self.edge_keys.iter().copied().zip(edges.iter().copied());
        self.seen.insert_all(positions, |edge, _, next| new_edges[(next - base) as usize] = edge);
        let new_edges = &new_edges[..(self.seen.next() - base) as usize];
        // Where a move may turn corners, a piece gains nothing by moving again at once.
        let rests = if self.tables.repeats { 0 } else { u64::MAX };
        let before = self.next_layer.len();
        self.next_layer.extend(new_edges.iter().map(move |&edge| {
            let (node, &GapMove { placed, keys, gap_set, from, to }) = ends(edge);
            let awake = placed.map(|moved| !(moved & rests));
            Node {
                placed: xor(node.placed, placed),
                awake,
                keys: xor(node.keys, keys),
                gap_set,
                from,
                to,
            }
        }));
        let children = &self.next_layer[before..];
        self.traces.extend(children.iter().zip(new_edges).map(move |(child, edge)| Trace {
            parent: first + edge % BATCH as u32,
            from: child.from,
            to: child.to,
        }));
        self.symmetric +=
            children.iter().filter(|child| child.keys[0] == child.keys[1]).count() as u64;
    }

    fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        let grown = |len: usize, capacity: usize| {
            if len + more <= capacity { capacity } else { len + more + len / 2 + 256 }
        };
        let seen = self.seen.capacity_for(more);
        let traces = grown(self.traces.len(), self.traces.capacity());
        let layer = grown(self.next_layer.len(), self.next_layer.capacity());
        if (seen, traces, layer)
            == (self.seen.capacity(), self.traces.capacity(), self.next_layer.capacity())
        {
            return Ok(());
        }
        u32::try_from(traces).map_err(|_| Stop::Memory)?;
        let bytes = |count: usize, each: usize| count as u64 * each as u64;
        self.memory.hold(
            Seen::<K>::bytes(seen)
                + bytes(traces, size_of::<Trace>())
                + bytes(layer + self.layer.capacity(), size_of::<Node<W, K>>())
                + bytes(self.edges.capacity(), size_of::<Edge<W>>())
                + self.gap_moves.as_ref().map_or(0, GapMoves::bytes) as u64,
        )?;
        self.traces.try_reserve_exact(traces - self.traces.len()).map_err(|_| Stop::Memory)?;
        self.next_layer
            .try_reserve_exact(layer - self.next_layer.len())
            .map_err(|_| Stop::Memory)?;
        self.seen.grow_to(seen)
    }

    /// The moves that lead from a root to the position with this number, last first.
    pub(super) fn way_back(&self, number: u32) -> impl Iterator<Item = Trace> {
        let last = self.traces[number as usize];
        let back =
            std::iter::successors(Some(last), |trace| Some(self.traces[trace.parent as usize]));
        back.take_while(|trace| trace.parent != 0)
    }
}
