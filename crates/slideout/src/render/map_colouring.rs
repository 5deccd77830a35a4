//! Colours the pieces of a level that names no colors, so that neighbours differ.
//!
//! Pieces that are each in one part touch like countries on a map, so some piece always has at
//! most five neighbours. Taking such pieces away one by one, and colouring them in the reverse
//! order (smallest-last ordering), never needs more than six colours.

use super::colour::COLOURS;
use crate::{Direction, Level, Piece};

/// Enough colours for any map, which leaves one over.
const ENOUGH: usize = COLOURS.len() - 1;
/// Up to this many pieces with a target each have a colour that the rest avoid.
const MOST_RESERVED: usize = 3;
const UNCOLOURED: u8 = u8::MAX;

/// For each piece, its place in [`COLOURS`].
pub(super) fn assign(level: &Level) -> Vec<u8> {
    let with_target = level.pieces().filter(|piece| piece.target().is_some());
    let mut reserved: Vec<usize> = with_target.map(Piece::index).collect();
    if reserved.len() > MOST_RESERVED {
        reserved.clear();
    }
    let (neighbours, common) = (Neighbours::new(level), COLOURS.len() - reserved.len());
    let mut colours = vec![UNCOLOURED; level.piece_count()];
    for piece in neighbours.smallest_last(ENOUGH).into_iter().rev().map(|piece| piece as usize) {
        let mut clashes = [0_u32; COLOURS.len()];
        for &other in neighbours.of(piece) {
            if let Some(count) = clashes.get_mut(usize::from(colours[other as usize])) {
                *count += 1;
            }
        }
        // The first with a target is vermilion. Other pieces each start at another colour, so that the
        // whole palette comes into use.
        let own = reserved.iter().position(|&other| other == piece).map(|rank| ENOUGH - rank);
        let preferences =
            (piece..piece + common).map(|at| at % common).chain(common..COLOURS.len());
        let best = own.into_iter().chain(preferences).min_by_key(|&at| clashes[at]);
        colours[piece] = best.unwrap_or(0) as u8;
    }
    colours
}

/// For each piece, the pieces with which it shares an edge.
struct Neighbours {
    starts: Vec<u32>,
    others: Vec<u32>,
}

impl Neighbours {
    fn new(level: &Level) -> Self {
        let count = level.piece_count();
        let mut pairs = Vec::new();
        for (direction, lane_count) in
            [(Direction::Right, level.height()), (Direction::Down, level.width())]
        {
            let lanes = level.lanes(direction);
            for slot in (0..lane_count).flat_map(|lane| lanes.slots(lane).skip(1)) {
                let (a, b) = (lanes.marks[slot - 1], lanes.marks[slot]);
                let touch = lanes.places[slot - 1] + 1 == lanes.places[slot];
                if touch && a != b && (a.max(b) as usize) < count {
                    pairs.push(u64::from(a.min(b)) << 32 | u64::from(a.max(b)));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let both_ways = pairs.iter().flat_map(|&pair| {
            let (a, b) = ((pair >> 32) as u32, pair as u32);
            [(a as usize, b), (b as usize, a)]
        });
        let mut starts = vec![0; count + 1];
        both_ways.clone().for_each(|(piece, _)| starts[piece] += 1);
        (1..=count).for_each(|piece| starts[piece] += starts[piece - 1]);
        let mut others = vec![0; 2 * pairs.len()];
        for (piece, other) in both_ways {
            starts[piece] -= 1;
            others[starts[piece] as usize] = other;
        }
        Self { starts, others }
    }

    fn of(&self, piece: usize) -> &[u32] {
        &self.others[self.starts[piece] as usize..self.starts[piece + 1] as usize]
    }

    /// All pieces, each with fewer than `limit` neighbours after it for as long as there is one.
    fn smallest_last(&self, limit: usize) -> Vec<u32> {
        let count = self.starts.len() as u32 - 1;
        let mut degrees: Vec<u32> = self.starts.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let mut taken = vec![false; count as usize];
        let mut ready: Vec<u32> = (0..count).collect();
        ready.retain(|&piece| (degrees[piece as usize] as usize) < limit);
        let (mut order, mut crowded) = (Vec::with_capacity(count as usize), 0..count);
        while let Some(piece) = ready.pop().or_else(|| crowded.next_back()) {
            if std::mem::replace(&mut taken[piece as usize], true) {
                continue;
            }
            order.push(piece);
            for &other in self.of(piece as usize) {
                degrees[other as usize] -= 1;
                if degrees[other as usize] as usize == limit - 1 {
                    ready.push(other);
                }
            }
        }
        order
    }
}
