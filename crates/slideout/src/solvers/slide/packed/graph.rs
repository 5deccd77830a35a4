//! The graph of a board with few gaps. Of two mirror images, the lesser stands for both.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::encoding::Encoding;
use super::moves::MoveLister;
use super::permutation::BitPermutation;
use crate::Stop;
use crate::model::budget::Meter;
use crate::search::node_graph::Graph;
use crate::solvers::slide::corner::Corner;
use crate::solvers::slide::position_graph::PositionGraph;

/// What it costs to list the moves of a position, and each of them.
const WORK_PER_POSITION: usize = 50;
const WORK_PER_MOVE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::solvers::slide) struct Node {
    pub(super) gaps: u128,
    pub(super) key: u128,
    /// The steps that the pieces would need to their targets if each were alone.
    distance: u32,
    /// If just one piece has a target, its placement.
    leader: Option<u16>,
}

pub(in crate::solvers::slide) struct PackedGraph {
    pub(super) encoding: Encoding,
    /// If there is a mirror, what it does to cells and to keys.
    mirror: Option<[BitPermutation<u128>; 2]>,
    lister: MoveLister,
}

impl PackedGraph {
    pub(super) fn new(encoding: Encoding) -> Self {
        let mirror = encoding
            .images
            .as_ref()
            .map(|images| [&images.cells, &images.key_bits].map(|bits| BitPermutation::new(bits)));
        Self { encoding, mirror, lister: MoveLister::default() }
    }

    /// The node of a position, which need not be the lesser image.
    pub(super) fn node_of(&self, gaps: u128, key: u128) -> Node {
        let placements = self.encoding.placements.iter().zip(0..);
        let in_use =
            placements.filter(|(own, _)| own.cells & gaps == 0 && key & own.mask == own.code);
        self.node_with(in_use.map(|(_, number)| number))
    }

    fn node_with(&self, placements: impl Iterator<Item = u16>) -> Node {
        let mut node = Node { gaps: self.encoding.floor, key: 0, distance: 0, leader: None };
        for number in placements {
            let placement = self.encoding.placement(number);
            node.gaps ^= placement.cells;
            node.key ^= placement.code;
            node.distance += u32::from(placement.distance);
            if placement.surroundings.is_some() && self.encoding.goal.len() == 1 {
                node.leader = Some(number);
            }
        }
        node.min(self.image(node))
    }

    /// The mirror image, or the node itself if there is no mirror.
    #[inline]
    pub(super) fn image(&self, node: Node) -> Node {
        let Some([cells, keys]) = &self.mirror else { return node };
        let leader = node.leader.map(|leader| self.encoding.placement(leader).image);
        Node { gaps: cells.apply(node.gaps), key: keys.apply(node.key), leader, ..node }
    }

    /// The mirror image of a set of cells, if there is a mirror.
    pub(super) fn image_of_cells(&self, cells: u128) -> Option<u128> {
        self.mirror.as_ref().map(|[images, _]| images.apply(cells))
    }
}

impl Graph for PackedGraph {
    type Node = Node;

    fn successors(
        &mut self,
        parent: Node,
        successors: &mut Vec<Node>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (image, encoding) = (self.image(parent), &self.encoding);
        let after = |node: Node, from: u16, to: u16| {
            let [old, new] = [from, to].map(|number| encoding.placement(number));
            Node {
                gaps: node.gaps ^ old.cells ^ new.cells,
                key: node.key ^ old.code ^ new.code,
                distance: node.distance + u32::from(new.distance) - u32::from(old.distance),
                leader: if node.leader == Some(from) { Some(to) } else { node.leader },
            }
        };
        successors.clear();
        self.lister.list(
            encoding,
            parent.gaps,
            |placement| parent.key & placement.mask == placement.code,
            |from, to| {
                let mirrored =
                    after(image, encoding.placement(from).image, encoding.placement(to).image);
                successors.push(after(parent, from, to).min(mirrored));
            },
        );
        meter.count(1, WORK_PER_POSITION + successors.len() * WORK_PER_MOVE)
    }

    fn estimate(&self, node: Node) -> usize {
        node.distance as usize
    }

    /// What lies around the piece that has the target.
    fn feature(&self, node: Node) -> u32 {
        let around = node.leader.and_then(|leader| self.encoding.placement(leader).surroundings);
        let [cells, links] = around.unwrap_or([u128::MAX; 2]);
        FxBuildHasher.hash_one((node.gaps & cells, node.key & links, node.leader)) as u32
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

impl PositionGraph for PackedGraph {
    fn node(&mut self, position: &[Corner], _: &mut Meter<'_>) -> Result<Node, Stop> {
        Ok(self.node_with(self.encoding.placements_of(position)))
    }
}
