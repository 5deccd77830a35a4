//! The graph of a puzzle of any size. A node is an index into a store of positions.

use super::store::Store;
use crate::Stop;
use crate::model::budget::Meter;
use crate::search::node_graph::Graph;
use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::Corner;
use crate::solvers::slide::position_graph::PositionGraph;
use crate::solvers::slide::puzzle::Puzzle;

pub(in crate::solvers::slide) struct SparseGraph<'a> {
    lone: &'a LoneDistances,
    board: Board<'a>,
    store: Store<'a>,
}

impl<'a> SparseGraph<'a> {
    /// `lone` gives the estimates.
    pub(in crate::solvers::slide) fn new(
        puzzle: &'a Puzzle,
        lone: &'a LoneDistances,
        meter: &Meter<'_>,
    ) -> Self {
        Self { lone, board: Board::new(puzzle), store: Store::new(puzzle, meter, 0) }
    }

    pub(in crate::solvers::slide) fn position(&self, node: u32) -> &[Corner] {
        self.store.position(node as usize)
    }
}

impl Graph for SparseGraph<'_> {
    type Node = u32;

    fn successors(
        &mut self,
        node: u32,
        successors: &mut Vec<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (puzzle, parent) = (self.board.puzzle, node as usize);
        successors.clear();
        self.board.set(self.store.position(parent));
        for slot in 0..puzzle.start.len() {
            for arrival in self.board.reach(slot) {
                successors
                    .push(self.store.find_or_add(parent, slot, arrival.corner, meter)? as u32);
            }
        }
        meter.work(8 * (puzzle.start.len() + successors.len()))
    }

    fn estimate(&self, node: u32) -> usize {
        self.lone.estimate(self.board.puzzle, self.position(node)).unwrap_or(usize::MAX)
    }

    fn is_undirected(&self) -> bool {
        self.board.puzzle.is_reversible()
    }
}

impl PositionGraph for SparseGraph<'_> {
    fn node(&mut self, position: &[Corner], meter: &mut Meter<'_>) -> Result<u32, Stop> {
        self.store.add_root(position, meter).map(|index| index as u32)
    }
}
