//! For each set of gaps, every move that some position with those gaps may have.

use super::graph::PackedGraph;
use super::moves::MoveLister;
use super::permutation::BitPermutation;
use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::search::node_graph::NodeSet;
use crate::solvers::slide::key::Key;

/// A move that is legal wherever the placement `from` is in use.
#[derive(Clone, Copy)]
pub(super) struct GapMove {
    pub(super) from: u16,
    pub(super) to: u16,
    /// The number of the set of gaps that it leaves, or of that set's mirror image.
    pub(super) gaps: u32,
    /// Whether the set with that number is the one that it leaves, and whether it is its image.
    pub(super) is_same: bool,
    pub(super) is_image: bool,
}

/// A placement's bits, as narrow as the keys.
#[derive(Clone, Copy)]
pub(super) struct Pattern<K> {
    pub(super) mask: K,
    pub(super) code: K,
}

impl<K: Key> Pattern<K> {
    #[inline]
    pub(super) fn matches(self, key: K) -> bool {
        key & self.mask == self.code
    }
}

/// Of two sets that are mirror images only the lesser has a number, and stands for both.
pub(super) struct MoveTable<K> {
    /// The cells of each set of gaps.
    pub(super) sets: NodeSet<u128>,
    /// Whether there is a mirror, and each set is its own image.
    pub(super) is_symmetric: Vec<bool>,
    /// Where the moves of each set start, and then where the last ones end.
    starts: Vec<usize>,
    moves: Vec<GapMove>,
    /// The pattern of each placement, and of its mirror image.
    pub(super) patterns: Vec<[Pattern<K>; 2]>,
    pub(super) mirror: BitPermutation<K>,
    /// The patterns of a position that wins, and the cells that they cover.
    goal: (Vec<Pattern<K>>, u128),
    _memory: Memory,
}

impl<K: Key> MoveTable<K> {
    /// Holds all the sets that moves might make of `first`. They are in order, so that the moves of
    /// one set lead to the neighbours of where those of the last one led, which suits the cache.
    pub(super) fn new(
        graph: &PackedGraph,
        first: u128,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut sets = Self::starting_with(graph, &[first], meter)?.sets.nodes().to_vec();
        sets.sort_unstable();
        Self::starting_with(graph, &sets, meter)
    }

    fn starting_with(
        graph: &PackedGraph,
        first: &[u128],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (encoding, mut sets, mut memory) =
            (&graph.encoding, NodeSet::new(meter), meter.memory());
        let (mut starts, mut moves, mut is_symmetric) = (vec![0], Vec::new(), Vec::new());
        let (mut lister, mut listed) = (MoveLister::default(), Vec::new());
        first.iter().try_for_each(|&gaps| sets.insert(gaps).map(drop))?;
        while let Some(&gaps) = sets.nodes().get(is_symmetric.len()) {
            lister.list(encoding, gaps, |_| true, |from, to| listed.push((from, to)));
            meter.work(16 * listed.len())?;
            memory.reserve(&mut moves, listed.len())?;
            for (from, to) in listed.drain(..) {
                let left = gaps ^ encoding.placement(from).cells ^ encoding.placement(to).cells;
                let image = graph.image_of_cells(left);
                let least = left.min(image.unwrap_or(left));
                let (is_same, is_image) = (least == left, Some(least) == image);
                moves.push(GapMove { from, to, gaps: sets.insert(least)?.0, is_same, is_image });
            }
            memory.reserve(&mut starts, 1)?;
            starts.push(moves.len());
            is_symmetric.push(graph.image_of_cells(gaps) == Some(gaps));
        }
        let pattern = |number: u16| {
            let placement = encoding.placement(number);
            Pattern { mask: K::truncate(placement.mask), code: K::truncate(placement.code) }
        };
        let patterns = encoding
            .placements
            .iter()
            .zip(0..)
            .map(|(own, number)| [number, own.image].map(pattern));
        let goal_cells =
            encoding.goal.iter().fold(0, |cells, &number| cells | encoding.placement(number).cells);
        Ok(Self {
            sets,
            is_symmetric,
            starts,
            moves,
            patterns: patterns.collect(),
            mirror: BitPermutation::new(
                encoding.images.as_ref().map_or(&[], |images| &images.key_bits),
            ),
            goal: (encoding.goal.iter().copied().map(pattern).collect(), goal_cells),
            _memory: memory,
        })
    }

    #[inline]
    pub(super) fn moves(&self, set: usize) -> &[GapMove] {
        &self.moves[self.starts[set]..self.starts[set + 1]]
    }

    /// The first of `keys` that wins with this set of gaps.
    pub(super) fn first_won(&self, set: usize, keys: &[K]) -> Option<K> {
        let (patterns, cells) = &self.goal;
        let (&first, others) =
            patterns.split_first().filter(|_| self.sets.nodes()[set] & cells == 0)?;
        keys.iter()
            .copied()
            .find(|&key| first.matches(key) && others.iter().all(|pattern| pattern.matches(key)))
    }
}
