//! A graph whose edges all have the length one, and a numbered set of its nodes.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use rustc_hash::FxBuildHasher;

use crate::Stop;
use crate::model::budget::{Memory, Meter};

pub(crate) trait Graph {
    type Node: Copy + Eq + Hash;

    /// Replaces `successors` with the nodes that one edge leads to. It counts its own work.
    fn successors(
        &mut self,
        node: Self::Node,
        successors: &mut Vec<Self::Node>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop>;

    /// A guess at the distance to the goal, which is 0 at a goal and nowhere else.
    fn estimate(&self, node: Self::Node) -> usize;

    /// A hash of what seems to matter in a node. A search may prefer nodes with a rare one.
    fn feature(&self, node: Self::Node) -> u32 {
        hash(node)
    }

    /// Whether every edge can be taken backward too.
    fn is_undirected(&self) -> bool;
}

/// A slot of the hash table. Most nodes that differ are told apart by the hash alone.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: u32,
}

const EMPTY: Slot = Slot { hash: 0, number: u32::MAX };

/// Nodes, numbered in the order of their arrival.
pub(crate) struct NodeSet<N> {
    nodes: Vec<N>,
    /// It is probed linearly, and at most half full.
    table: Vec<Slot>,
    node_memory: Memory,
    table_memory: Memory,
}

impl<N: Copy + Eq + Hash> NodeSet<N> {
    pub(crate) fn new(meter: &Meter<'_>) -> Self {
        let (node_memory, table_memory) = (meter.memory(), meter.memory());
        Self { nodes: Vec::new(), table: vec![EMPTY], node_memory, table_memory }
    }

    pub(crate) fn nodes(&self) -> &[N] {
        &self.nodes
    }

    /// The number of a node, if it is there.
    #[inline]
    pub(crate) fn find(&self, node: N) -> Option<u32> {
        Some(self.table[self.probe(node, hash(node))].number)
            .filter(|&number| number != EMPTY.number)
    }

    /// The number of a node, and whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, node: N) -> Result<(u32, bool), Stop> {
        if 2 * self.nodes.len() + 2 > self.table.len() {
            self.grow()?;
        }
        let hash = hash(node);
        let index = self.probe(node, hash);
        let is_new = self.table[index].number == EMPTY.number;
        if is_new {
            self.node_memory.reserve(&mut self.nodes, 1)?;
            self.table[index] = Slot { hash, number: self.nodes.len() as u32 };
            self.nodes.push(node);
        }
        Ok((self.table[index].number, is_new))
    }

    /// Pulls what looking up `nodes` will read into the cache. These loads do not wait for each other.
    #[inline]
    pub(crate) fn prefetch(&self, nodes: &[N]) {
        let first = |&node: &N| self.table[hash(node) as usize & (self.table.len() - 1)].number;
        black_box(nodes.iter().map(first).fold(0, u32::wrapping_add));
    }

    /// The index of the slot that holds the node, or where it would go.
    #[inline]
    fn probe(&self, node: N, hash: u32) -> usize {
        let mut index = hash as usize & (self.table.len() - 1);
        let is_other = |slot: Slot| slot.hash != hash || self.nodes[slot.number as usize] != node;
        while self.table[index].number != EMPTY.number && is_other(self.table[index]) {
            index = (index + 1) & (self.table.len() - 1);
        }
        index
    }

    fn grow(&mut self) -> Result<(), Stop> {
        let (size, mut table) = ((2 * self.table.len()).max(256), Vec::new());
        u32::try_from(size).map_err(|_| Stop::Memory)?;
        let bytes = |slots: usize| slots as u64 * size_of::<Slot>() as u64;
        self.table_memory.hold(bytes(size + self.table.len()))?;
        table.try_reserve_exact(size - table.len()).map_err(|_| Stop::Memory)?;
        table.resize(size, EMPTY);
        for &slot in self.table.iter().filter(|slot| slot.number != EMPTY.number) {
            let mut index = slot.hash as usize & (size - 1);
            while table[index].number != EMPTY.number {
                index = (index + 1) & (size - 1);
            }
            table[index] = slot;
        }
        self.table = table;
        self.table_memory.hold(bytes(size))
    }
}

#[inline]
fn hash(node: impl Hash) -> u32 {
    (FxBuildHasher.hash_one(node).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// The nodes from number 0 to `last`, where `parents` has the number before each.
pub(crate) fn path_to<N: Copy>(nodes: &[N], parents: &[u32], last: u32) -> Vec<N> {
    let back =
        std::iter::successors(Some(last), |&node| (node != 0).then(|| parents[node as usize]));
    let mut path: Vec<N> = back.map(|number| nodes[number as usize]).collect();
    path.reverse();
    path
}
