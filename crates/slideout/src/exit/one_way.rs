//! The wooden-block case: lone rigid pieces that all leave in the same one direction.
//!
//! A piece then only has to wait for its nearest neighbour in each lane, since that one cannot
//! leave before all beyond it have. So the order is a topological sort, lowest piece first.

use std::hint::select_unpredictable;

use super::bits::LeastFirst;
use crate::{Direction, Level, Move};

#[derive(Clone, Copy, Default)]
struct Node {
    /// How many neighbours it still waits for.
    waits: u32,
    /// The first of the edges of those who wait for it; 0 for none.
    first_edge: u32,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    waiter: u32,
    /// The piece waited for, until the edges are threaded; then its next edge.
    link: u32,
}

/// The moves that remove all that can be removed, if the level is of this kind.
pub(super) fn take_all(level: &Level) -> Option<Vec<Move>> {
    let directions = level.pieces().next()?.directions();
    let is_one_way = level.pieces().all(|piece| {
        piece.directions() == directions && !piece.is_snake() && piece.link_index().is_none()
    });
    (is_one_way && !directions.has_choice()).then(|| sort(level, directions.first()))
}

fn sort(level: &Level, direction: Direction) -> Vec<Move> {
    let count = level.piece_count();
    let mut edges = neighbours(level, direction);
    // One more node stands for all walls, and waits for ever.
    let mut nodes = vec![Node::default(); count + 1];
    nodes[count].waits = 1;
    for (index, edge) in edges.iter_mut().enumerate().skip(1) {
        edge.waiter = edge.waiter.min(count as u32);
        nodes[edge.waiter as usize].waits += 1;
        edge.link =
            std::mem::replace(&mut nodes[count.min(edge.link as usize)].first_edge, index as u32);
    }
    let mut free = LeastFirst::new(count + 1);
    (0..count).filter(|&piece| nodes[piece].waits == 0).for_each(|piece| free.insert(piece));

    let mut moves = Vec::with_capacity(count);
    let mut next = free.least().unwrap_or(count);
    while next < count {
        moves.push(Move::out(next, direction));
        let mut edge = nodes[next].first_edge;
        free.remove(next);
        // Asking the set before the waiters join it lets both go on at the same time.
        next = free.least().unwrap_or(count);
        while edge != 0 {
            let Edge { waiter, link } = edges[edge as usize];
            let (waiter, node) = (waiter as usize, &mut nodes[waiter as usize]);
            node.waits -= 1;
            free.insert_if(waiter, node.waits == 0);
            next = next.min(select_unpredictable(node.waits == 0, waiter, count));
            edge = link;
        }
    }
    moves
}

/// An edge wherever a lane passes from one piece or wall to another. Edge 0 is unused.
fn neighbours(level: &Level, direction: Direction) -> Vec<Edge> {
    let lanes = level.lanes(direction);
    let (behind, ahead) = if direction.is_forward() { (0, 1) } else { (1, 0) };
    let (mut edges, mut count) = (vec![Edge::default(); lanes.marks.len() + 1], 1);
    for lane in 0..lanes.count() {
        for pair in lanes.marks[lanes.slots(lane)].windows(2) {
            edges[count] = Edge { waiter: pair[behind], link: pair[ahead] };
            count += usize::from(pair[0] != pair[1]);
        }
    }
    edges.truncate(count);
    edges
}
