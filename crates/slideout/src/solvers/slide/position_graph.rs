//! A puzzle as a graph, for the searches that know no puzzle.

use super::board::Board;
use super::corner::Corner;
use super::puzzle::{KindMove, Puzzle};
use crate::Stop;
use crate::model::budget::Meter;
use crate::search::node_graph::Graph;

/// A graph whose nodes are positions and whose edges are moves. Mirror images may share a node.
pub(super) trait PositionGraph: Graph {
    fn node(&mut self, position: &[Corner], meter: &mut Meter<'_>) -> Result<Self::Node, Stop>;

    /// The nodes that a play passes, from the start on.
    fn path_of(
        &mut self,
        puzzle: &Puzzle,
        moves: &[KindMove],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Self::Node>, Stop> {
        let mut position = puzzle.start.clone();
        let mut path = vec![self.node(&position, meter)?];
        for &turn in moves {
            let slot = puzzle.slot_of(&position, turn);
            puzzle.shift(&mut position, slot, turn.to);
            path.push(self.node(&position, meter)?);
        }
        Ok(path)
    }

    /// A play that passes the nodes of `path`, of which the first is the start.
    fn moves_along(
        &mut self,
        puzzle: &Puzzle,
        path: &[Self::Node],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<KindMove>, Stop> {
        let (mut board, mut moves) = (Board::new(puzzle), Vec::new());
        let (mut position, mut next) = (puzzle.start.clone(), puzzle.start.clone());
        'path: for &node in &path[1..] {
            board.set(&position);
            for slot in 0..position.len() {
                for arrival in board.reach(slot) {
                    next.copy_from_slice(&position);
                    puzzle.shift(&mut next, slot, arrival.corner);
                    if self.node(&next, meter)? == node {
                        moves.push(puzzle.move_between(&position, &next));
                        position.copy_from_slice(&next);
                        continue 'path;
                    }
                }
            }
            unreachable!("every edge is a move");
        }
        Ok(moves)
    }
}
