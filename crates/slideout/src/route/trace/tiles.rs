//! Walks short runs cell by cell on a bitmap that exists only where the route goes.
//!
//! The bitmap is made of 32 x 32 tiles. A route stays within one tile for many steps, so the hash
//! table that finds a tile is seldom asked.

use rustc_hash::FxHashMap;

use super::Visits;
use super::runs::Runs;
use crate::route::tally::Step;

const SIDE: u32 = 32;
/// How many steps are laid out before they are walked.
const BATCH: usize = 256;
/// How many steps of a run are laid out at once.
const STRIDE: usize = 8;

/// Both coordinates in one word, so that a step is one addition. The start lies in the middle of
/// each half, further from its ends than a route of short runs can go, and in the middle of a tile.
const START: u64 = 0x8000_0010_8000_0010;
const WITHIN_TILE: u64 = (SIDE as u64 - 1) * (1 << 32 | 1);

#[derive(Default)]
pub(super) struct Tiles {
    index: FxHashMap<(u32, u32), usize>,
    rows: Vec<[u32; SIDE as usize]>,
}

struct Walker {
    cell: u64,
    /// The index of the tile that holds `cell`.
    tile: usize,
    moves: u64,
    first_revisit: Option<u64>,
}

impl Tiles {
    pub fn visits(&mut self, runs: &Runs) -> Visits {
        // Clearing costs by capacity, which one long route must not pass on to many short ones.
        self.index.clear();
        self.index.shrink_to(256);
        self.rows.clear();
        let mut walker =
            Walker { cell: START, tile: self.tile(START), moves: 0, first_revisit: None };
        self.rows[walker.tile][SIDE as usize / 2] = 1 << (SIDE / 2);
        // A loop over each run's length would be mispredicted on most runs; a wide store is not.
        let (mut batch, mut count) = ([Step::Wait; BATCH + STRIDE], 0);
        for (step, mut length) in runs.moves() {
            loop {
                batch[count..count + STRIDE].fill(step);
                count += length.min(STRIDE as u64) as usize;
                if count >= BATCH {
                    self.walk(&mut walker, &batch[..count]);
                    count = 0;
                }
                if length <= STRIDE as u64 {
                    break;
                }
                length -= STRIDE as u64;
            }
        }
        self.walk(&mut walker, &batch[..count]);
        let distinct = self.rows.as_flattened().iter().map(|row| u64::from(row.count_ones())).sum();
        Visits { distinct, first_revisit: walker.first_revisit }
    }

    fn walk(&mut self, walker: &mut Walker, steps: &[Step]) {
        const DELTAS: [i64; 5] = [-1 << 32, 1 << 32, -1, 1, 0];
        let Walker { mut cell, mut tile, .. } = *walker;
        // Empty once the first revisit is found, which keeps the test for it predictable.
        let mut watched = if walker.first_revisit.is_none() { u32::MAX } else { 0 };
        for (index, &step) in steps.iter().enumerate() {
            let next = cell.wrapping_add_signed(DELTAS[step as usize]);
            if (next ^ cell) & !WITHIN_TILE != 0 {
                tile = self.tile(next);
            }
            cell = next;
            let row = &mut self.rows[tile][((cell >> 32) as u32 % SIDE) as usize];
            let bit = 1 << (cell as u32 % SIDE);
            if *row & bit & watched != 0 {
                (walker.first_revisit, watched) = (Some(walker.moves + index as u64 + 1), 0);
            }
            *row |= bit;
        }
        (walker.cell, walker.tile) = (cell, tile);
        walker.moves += steps.len() as u64;
    }

    #[inline(never)]
    fn tile(&mut self, cell: u64) -> usize {
        *self.index.entry((cell as u32 / SIDE, (cell >> 32) as u32 / SIDE)).or_insert_with(|| {
            self.rows.push([0; SIDE as usize]);
            self.rows.len() - 1
        })
    }
}
