//! The wooden-block case: lone rigid pieces that all leave in the same one direction.
//!
//! A piece then only has to wait for its nearest neighbour in each lane, since that one cannot
//! leave before all beyond it have. So the order is a topological sort, lowest piece first.

use std::hint::select_unpredictable;

use super::min_set::MinSet;
use crate::model::level::{Lanes, WALL};
use crate::{Direction, Level, Move};

/// The nodes of up to this many pieces stay in the cache, in whatever order they lie.
const CACHED_PIECES: usize = 1 << 15;

/// Who waits for whom. A node is a piece.
struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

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
    /// The node waited for, until the edges are chained; then its next edge, or 0.
    link: u32,
}

/// The moves that remove all that can be removed, and whether that is all, if the level is of this kind.
pub(super) fn take_all(level: &Level) -> Option<(Vec<Move>, bool)> {
    let directions = level.pieces().next()?.directions();
    let is_one_way = level.pieces().all(|piece| {
        piece.directions() == directions && !piece.is_snake() && piece.link_index().is_none()
    });
    let sort = if level.piece_count() <= CACHED_PIECES { sort_by_piece } else { sort_by_place };
    let moves =
        (is_one_way && !directions.has_choice()).then(|| sort(level, directions.first()))?;
    let is_all = moves.len() == level.piece_count();
    Some((moves, is_all))
}

fn sort_by_piece(level: &Level, direction: Direction) -> Vec<Move> {
    let lanes = level.lanes(direction);
    let graph = chain(level.piece_count(), neighbours(lanes, &lanes.marks, direction));
    sort(graph, direction, |node| node, |piece| piece)
}

/// Numbers the nodes as the lanes meet them, so that a waiter lies next to what it waits for.
fn sort_by_place(level: &Level, direction: Direction) -> Vec<Move> {
    let (count, lanes) = (level.piece_count(), level.lanes(direction));
    let (mut node_of, mut piece_of) =
        (vec![count as u32; count + 1], Vec::with_capacity(count + 1));
    let number = |&mark: &u32| {
        if mark == WALL {
            return WALL;
        }
        if node_of[mark as usize] == count as u32 {
            node_of[mark as usize] = piece_of.len() as u32;
            piece_of.push(mark);
        }
        node_of[mark as usize]
    };
    let edges = neighbours(lanes, &lanes.marks.iter().map(number).collect::<Vec<_>>(), direction);
    piece_of.push(count as u32);
    let look_up = |table: &[u32], index: usize| table[index] as usize;
    sort(
        chain(count, edges),
        direction,
        |node| look_up(&piece_of, node),
        |piece| look_up(&node_of, piece),
    )
}

/// An edge wherever a lane passes from one mark to another. Edge 0 is unused.
fn neighbours(lanes: &Lanes, marks: &[u32], direction: Direction) -> Vec<Edge> {
    let (behind, ahead) = if direction.is_forward() { (0, 1) } else { (1, 0) };
    let (mut edges, mut count) = (vec![Edge::default(); marks.len() + 1], 1);
    for lane in 0..lanes.count() {
        for pair in marks[lanes.slots(lane)].windows(2) {
            edges[count] = Edge { waiter: pair[behind], link: pair[ahead] };
            count += usize::from(pair[0] != pair[1]);
        }
    }
    edges.truncate(count);
    edges
}

/// Chains the edges of each of `count` nodes. One more stands for walls and for nobody, and waits
/// for ever.
fn chain(count: usize, mut edges: Vec<Edge>) -> Graph {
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
    Graph { nodes, edges }
}

fn sort(
    Graph { mut nodes, edges }: Graph,
    direction: Direction,
    piece_of: impl Fn(usize) -> usize,
    node_of: impl Fn(usize) -> usize,
) -> Vec<Move> {
    let count = nodes.len() - 1;
    let mut free = MinSet::new(count + 1);
    (0..count).filter(|&node| nodes[node].waits == 0).for_each(|node| free.insert(piece_of(node)));

    let mut moves = Vec::with_capacity(count);
    // A piece that has just come free usually goes next, so the lowest of them stays out of the set.
    let (mut lowest, mut lowest_node) = (count, count);
    let mut least = free.least().unwrap_or(count);
    loop {
        if lowest >= least {
            if least == count {
                return moves;
            }
            free.insert_if(lowest, lowest < count);
            free.remove(least);
            (lowest, lowest_node) = (least, node_of(least));
            least = free.least().unwrap_or(count);
        }
        moves.push(Move::out(lowest, direction));
        let mut edge = nodes[lowest_node].first;
        let mut release = |waiter: u32| {
            let node = &mut nodes[waiter as usize];
            node.waits -= 1;
            select_unpredictable(node.waits == 0, piece_of(waiter as usize), count)
        };
        (lowest, lowest_node) = (release(edge.waiter), edge.waiter as usize);
        while edge.link != 0 {
            edge = edges[edge.link as usize];
            let freed = release(edge.waiter);
            let higher = freed.max(lowest);
            lowest_node = select_unpredictable(freed < lowest, edge.waiter as usize, lowest_node);
            lowest = lowest.min(freed);
            free.insert_if(higher, higher < count);
            least = least.min(higher);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::{Cell, PieceSpec};

    #[test]
    fn the_numbering_of_the_nodes_does_not_change_the_order() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut taken = 0;
        for direction in Direction::ALL.into_iter().cycle().take(400) {
            let (mut builder, mut pieces) = (Level::builder(6, 5), vec![Vec::new(); 60]);
            for cell in (0..30).map(|index| Cell::new(index % 6, index / 6)) {
                match pieces.get_mut(rng.random_range(0..63)) {
                    Some(cells) => cells.push(cell),
                    None => _ = builder.wall(cell),
                }
            }
            for (id, cells) in pieces.iter().filter(|cells| !cells.is_empty()).enumerate() {
                builder.piece(PieceSpec::rigid(&id.to_string(), cells));
            }
            let level = builder.build().unwrap();
            let moves = sort_by_piece(&level, direction);
            assert_eq!(sort_by_place(&level, direction), moves);
            taken += moves.len();
        }
        assert!(taken > 4000);
    }
}
