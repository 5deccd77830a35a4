//! Breadth-first search, a layer at a time.

use super::expand::{Edge, NO_PLACEMENT, Node};
use super::key::Key;
use super::seen::Seen;
use super::tables::{Bits, Tables, union};
use super::twins::Twins;
use crate::Stop;
use crate::slide::account::{Account, reserve};
use crate::slide::spot::ones;

/// The positions that are expanded together.
const BATCH: usize = 64;

/// How a position was reached: all that is kept of it once its layer is forgotten.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    /// 0 for a root.
    parent: u32,
    pub(super) from: u16,
    pub(super) to: u16,
}

const ROOT: Trace = Trace { parent: 0, from: NO_PLACEMENT, to: NO_PLACEMENT };

pub(super) struct Search<'a, const W: usize, K> {
    tables: &'a Tables<W, K>,
    seen: Seen<K>,
    /// By number, which starts at 1.
    trail: Vec<Trace>,
    /// The deepest whole layer.
    layer: Vec<Node<W, K>>,
    next_layer: Vec<Node<W, K>>,
    /// The number of the first position in the layer before `layer`.
    previous_layer: u32,
    edges: Vec<Edge<W>>,
    twins: Twins,
}

impl<'a, const W: usize, K: Key> Search<'a, W, K> {
    /// Starts from `roots`, of which no two may be equal or mirror images.
    pub(super) fn new(
        tables: &'a Tables<W, K>,
        roots: &[Bits<W>],
        account: &mut impl Account,
    ) -> Result<Self, Stop> {
        let mut search = Self {
            tables,
            seen: Seen::new(),
            trail: vec![ROOT],
            layer: Vec::new(),
            next_layer: Vec::new(),
            previous_layer: 1,
            edges: Vec::new(),
            twins: Twins::new(),
        };
        search.make_room(roots.len(), account)?;
        for &placed in roots {
            let bits = (0..W).flat_map(|word| ones(placed[word]).map(move |bit| word * 64 + bit));
            let keys = bits.fold([K::default(); 2], |keys, bit| xor(keys, tables.place(bit).codes));
            search.seen.insert(keys[0].min(keys[1]));
            search.twins.note_new(keys);
            search.trail.push(ROOT);
            let (from, to) = (NO_PLACEMENT, NO_PLACEMENT);
            search.next_layer.push(Node { placed, awake: [u64::MAX; W], keys, from, to });
        }
        std::mem::swap(&mut search.layer, &mut search.next_layer);
        account.spend(roots.len())?;
        Ok(search)
    }

    /// The positions of the deepest whole layer.
    pub(super) fn layer(&self) -> impl ExactSizeIterator<Item = Bits<W>> {
        self.layer.iter().map(|node| node.placed)
    }

    /// The positions stored so far.
    pub(super) fn len(&self) -> usize {
        self.trail.len() - 1
    }

    /// The positions reached, once there are no more, with mirror images counted apart.
    pub(super) fn reached(&self) -> u64 {
        if self.tables.mirrored { self.twins.count(self.len()) } else { self.len() as u64 }
    }

    /// Makes the next layer, or stops at the first position that is `wanted` and returns the moves
    /// that lead there.
    pub(super) fn deepen(
        &mut self,
        wanted: impl Fn(Bits<W>) -> bool,
        account: &mut impl Account,
    ) -> Result<Option<Vec<Trace>>, Stop> {
        let first = self.seen.next() - self.layer.len() as u32;
        if self.tables.two_way {
            self.seen.forget_below(std::mem::replace(&mut self.previous_layer, first));
        }
        for start in (0..self.layer.len()).step_by(BATCH) {
            let batch = start..self.layer.len().min(start + BATCH);
            self.edges.clear();
            self.tables.expand(&self.layer[batch], &mut self.edges);
            self.make_room(self.edges.len(), account)?;
            let (before, number) = (self.next_layer.len(), self.seen.next());
            self.add_children(start, first + start as u32);
            let children = &self.next_layer[before..];
            let found = children.iter().position(|child| wanted(child.placed));
            account.spend(found.map_or(children.len(), |found| found + 1))?;
            if let Some(found) = found {
                return Ok(Some(self.path_to(number + found as u32)));
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.next_layer.clear();
        Ok(None)
    }

    /// Stores the new positions that `edges` lead to. Their batch starts at `start` in the layer,
    /// with the position numbered `first`.
    fn add_children(&mut self, start: usize, first: u32) {
        let (tables, batch) = (self.tables, &self.layer[start..]);
        let before = self.next_layer.len();
        let mut tangled = 0u64;
        for edge in &self.edges {
            let (node, parent) = (&batch[edge.node as usize], first + edge.node);
            let (from, to) = (usize::from(edge.from), usize::from(edge.to));
            let keys = xor(node.keys, xor(tables.place(from).codes, tables.place(to).codes));
            let fresh = self.seen.next();
            let number = self.seen.insert(keys[0].min(keys[1]));
            if number == fresh {
                let mut placed = node.placed;
                placed[from / 64 % W] ^= 1 << (from % 64) | 1 << (to % 64);
                let (awake, from, to) = (edge.touched, edge.from, edge.to);
                self.next_layer.push(Node { placed, awake, keys, from, to });
                self.trail.push(Trace { parent, from, to });
                if tables.mirrored {
                    self.twins.note_new(keys);
                }
            } else if tables.mirrored {
                self.twins.note_again(number, keys);
                // This move too leads to a sibling, in the mirror, so it cannot be left asleep.
                tangled |= u64::from(self.trail[number as usize].parent == parent) << edge.node;
            }
        }
        let children = &mut self.next_layer[before..];
        let traces = &self.trail[self.trail.len() - children.len()..];
        let (mut family, mut younger) = (0, [0; W]);
        for (child, trace) in children.iter_mut().zip(traces).rev() {
            if trace.parent != family {
                family = trace.parent;
                younger = [(tangled >> (family - first) & 1).wrapping_neg(); W];
            }
            child.awake = union(child.awake, younger);
            younger[usize::from(child.to) / 64 % W] |= 1 << (child.to % 64);
        }
    }

    fn make_room(&mut self, more: usize, account: &mut impl Account) -> Result<(), Stop> {
        let grown = |len: usize, capacity: usize| {
            if len + more <= capacity { capacity } else { len + more + len / 2 + 256 }
        };
        let seen = self.seen.capacity_for(more);
        let trail = grown(self.trail.len(), self.trail.capacity());
        let layer = grown(self.next_layer.len(), self.next_layer.capacity());
        if (seen, trail, layer)
            == (self.seen.capacity(), self.trail.capacity(), self.next_layer.capacity())
        {
            return Ok(());
        }
        u32::try_from(trail).map_err(|_| Stop::Memory)?;
        let bytes = |count: usize, each: usize| count as u64 * each as u64;
        account.hold(
            Seen::<K>::bytes(seen)
                + bytes(trail, size_of::<Trace>() + Twins::BYTES_EACH)
                + bytes(layer + self.layer.capacity(), size_of::<Node<W, K>>())
                + bytes(self.edges.capacity(), size_of::<Edge<W>>()),
        )?;
        reserve(&mut self.trail, trail)?;
        reserve(&mut self.next_layer, layer)?;
        self.seen.grow_to(seen)
    }

    fn path_to(&self, number: u32) -> Vec<Trace> {
        let last = self.trail[number as usize];
        let back =
            std::iter::successors(Some(last), |trace| Some(self.trail[trace.parent as usize]));
        let mut path: Vec<Trace> = back.take_while(|trace| trace.parent != 0).collect();
        path.reverse();
        path
    }
}

#[inline]
fn xor<K: Key>(a: [K; 2], b: [K; 2]) -> [K; 2] {
    [a[0] ^ b[0], a[1] ^ b[1]]
}
