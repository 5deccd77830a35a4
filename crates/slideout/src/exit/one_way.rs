//! The wooden-block case: lone rigid pieces that all leave in the same one direction.
//!
//! A piece then only has to wait for its nearest neighbour in each lane, since that one cannot
//! leave before all beyond it have. So the order is a topological sort, lowest piece first.

use std::hint::select_unpredictable;

use super::bits::LeastFirst;
use crate::{Direction, Level, Move};

#[derive(Clone, Copy)]
struct Node {
    /// How many neighbours it still waits for.
    waits: u32,
    /// The first of those who wait for it. Keeping it here saves a miss of the cache.
    first: Edge,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    waiter: u32,
    /// The piece waited for, until the edges are threaded; then its next edge, or 0.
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
    // One more node stands for walls and for nobody, and waits for ever.
    let nobody = count as u32;
    let mut nodes = vec![Node { waits: 0, first: Edge { waiter: nobody, link: 0 } }; count + 1];
    nodes[count].waits = u32::MAX / 2;
    for (index, edge) in (0..).zip(&mut edges).skip(1) {
        let (waiter, awaited) = (edge.waiter.min(nobody), edge.link.min(nobody));
        nodes[waiter as usize].waits += 1;
        let first = &mut nodes[awaited as usize].first;
        let link = select_unpredictable(first.waiter == nobody, first.link, index);
        *edge = std::mem::replace(first, Edge { waiter, link });
    }
    let mut free = LeastFirst::new(count + 1);
    (0..count).filter(|&piece| nodes[piece].waits == 0).for_each(|piece| free.insert(piece));

    let mut moves = Vec::with_capacity(count);
    let mut next = free.least().unwrap_or(count);
    while next < count {
        moves.push(Move::out(next, direction));
        let mut edge = nodes[next].first;
        free.remove(next);
        // Asking the set before the waiters join it lets both go on at the same time.
        next = free.least().unwrap_or(count);
        loop {
            let (waiter, node) = (edge.waiter as usize, &mut nodes[edge.waiter as usize]);
            node.waits -= 1;
            free.insert_if(waiter, node.waits == 0);
            next = next.min(select_unpredictable(node.waits == 0, waiter, count));
            if edge.link == 0 {
                break;
            }
            edge = edges[edge.link as usize];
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
