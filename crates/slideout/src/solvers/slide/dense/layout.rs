//! Gives every placement, a kind on a corner, one bit of a few words.

use super::codes::Coding;
use crate::Direction;
use crate::solvers::slide::corner::{BitGrid, Corner};
use crate::solvers::slide::puzzle::Puzzle;

/// The most words that a position may take.
pub(super) const MAX_WORDS: usize = 8;

/// A piece of some kind on a corner, or on its run off the board from there.
pub(super) struct Placement {
    pub(super) corner: Corner,
    /// The direction of the run, and the cells that it passes over.
    pub(super) run: Option<(Direction, BitGrid)>,
}

/// The placements of one kind, which lie side by side in one word.
pub(super) struct Block {
    /// The bit of the first.
    pub(super) first: usize,
    /// Its corners in order, then its runs off the board.
    pub(super) placements: Vec<Placement>,
    corners: usize,
    pub(super) coding: Coding,
    /// The lowest bit of the key that the kind writes.
    pub(super) key_shift: usize,
}

impl Block {
    /// The number, within the block, of the placement on `corner` that runs off by `way`.
    pub(super) fn find(&self, corner: Corner, way: Option<Direction>) -> Option<usize> {
        let (corners, runs) = self.placements.split_at(self.corners);
        let Some(way) = way else {
            return corners.binary_search_by_key(&corner, |it| it.corner).ok();
        };
        let is_run =
            |it: &Placement| it.corner == corner && it.run.as_ref().is_some_and(|run| run.0 == way);
        runs.iter().position(is_run).map(|run| self.corners + run)
    }
}

pub(in crate::solvers::slide) struct Layout {
    /// One for each kind.
    pub(super) blocks: Vec<Block>,
    pub(super) words: usize,
    pub(super) key_bits: usize,
}

impl Layout {
    /// `None` if the puzzle is too large, or if a piece may leave before the puzzle is won.
    pub(in crate::solvers::slide) fn new(puzzle: &Puzzle) -> Option<Self> {
        if puzzle.kinds.iter().any(|kind| kind.leaves()) && puzzle.target_count() + puzzle.goals > 1
        {
            return None;
        }
        let mut used = [0; MAX_WORDS];
        let mut layout =
            Self { blocks: Vec::with_capacity(puzzle.kinds.len()), words: 1, key_bits: 0 };
        for (kind, slots) in puzzle.kinds.iter().zip(&puzzle.slots) {
            let corners = Some(kind.region.len()).filter(|&corners| corners <= 64)?;
            let mut placements = Vec::with_capacity(corners);
            placements.extend(kind.region.iter().map(|corner| Placement { corner, run: None }));
            placements.extend(kind.exits.iter().map(|&(corner, way)| {
                let swept = kind.shape.sweep(corner, way, (puzzle.width, puzzle.height));
                Placement { corner, run: Some((way, swept)) }
            }));
            let word = used.iter().position(|used| used + placements.len() <= 64)?;
            let first = word * 64 + used[word];
            used[word] += placements.len();
            let coding = Coding::new(slots.len(), placements.len());
            layout.blocks.push(Block {
                first,
                placements,
                corners,
                coding,
                key_shift: layout.key_bits,
            });
            layout.words = layout.words.max(word + 1);
            layout.key_bits += coding.bits();
        }
        (layout.key_bits <= 128).then_some(layout)
    }

    /// The kind of a placement, and where the piece then is.
    pub(super) fn locate(&self, bit: usize) -> (usize, Corner) {
        let found = self.blocks.iter().enumerate().find_map(|(kind, block)| {
            let placement = block.placements.get(bit.wrapping_sub(block.first))?;
            Some((kind, if placement.run.is_some() { Corner::GONE } else { placement.corner }))
        });
        found.expect("only placements have bits")
    }

    /// The position with this index in a list of their words.
    pub(in crate::solvers::slide) fn position(&self, list: &[u64], index: usize) -> Vec<Corner> {
        let words = &list[index * self.words..];
        let is_set = |bit: usize| words[bit / 64] >> (bit % 64) & 1 == 1;
        let placed =
            self.blocks.iter().flat_map(|block| block.placements.iter().zip(block.first..));
        placed.filter(|&(_, bit)| is_set(bit)).map(|(placement, _)| placement.corner).collect()
    }
}
