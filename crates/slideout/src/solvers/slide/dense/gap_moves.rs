//! A table of moves, for boards with very few gaps.
//!
//! A piece moves only over gaps and its own cells. So its moves depend on nothing but its placement
//! and the set of gaps. Klotski has 25,955 positions but only 190 such sets, and the moves of each
//! placement among each set are worked out once, when the search first meets them.

use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::place::{Bits, only, placements, union};
use super::tables::{Tables, for_cells};
use crate::model::bits::ones;
use crate::search::packed_key::Key;
use crate::solvers::slide::puzzle::Puzzle;

/// With more sets of gaps than this, the table outgrows the cache.
const MAX_GAP_SETS: f64 = 1000.0;

/// The placements before and after a move, and the number of the set of gaps that it leaves.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Ends {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) gaps: u16,
}

#[derive(Clone, Copy)]
pub(super) struct GapMove<const W: usize> {
    /// The bits that it flips in a position, and in its mirror image.
    pub(super) changes: [Bits<W>; 2],
    pub(super) ends: Ends,
    /// Whether the next move in the table is of the same piece among the same gaps.
    pub(super) has_sibling: bool,
}

pub(super) struct GapSet<const W: usize> {
    cells: u64,
    /// The placements that are not known to be stuck among these gaps.
    pub(super) movers: Bits<W>,
    /// For each, the index of its first move; 0 until that is known.
    firsts: [[u32; 64]; W],
}

pub(super) struct GapMoves<'a, const W: usize, K> {
    pub(super) tables: &'a Tables<W, K>,
    /// The cells of each placement, as bits.
    cells: Vec<u64>,
    /// For each cell that a piece can cover, the placements from which a step enters it.
    entering: Vec<Bits<W>>,
    pub(super) sets: Vec<GapSet<W>>,
    numbers: FxHashMap<u64, u16>,
    pub(super) moves: Vec<GapMove<W>>,
}

impl<'a, const W: usize, K: Key> GapMoves<'a, W, K> {
    /// `None` if a step cannot be taken back, or the puzzle has too many gaps or cells. A
    /// position must have one or two words.
    pub(super) fn new(puzzle: &Puzzle, layout: &Layout, tables: &'a Tables<W, K>) -> Option<Self> {
        let floor = puzzle.width * puzzle.height - puzzle.walls.len();
        if !tables.two_way || puzzle.gap_sets(floor) > MAX_GAP_SETS {
            return None;
        }
        let (mut cells, mut bits) = (vec![0; 64 * W], vec![None; puzzle.width * puzzle.height]);
        let mut count = 0;
        for (kind, block) in puzzle.kinds.iter().zip(&layout.blocks) {
            for (placement, cells) in block.placements.iter().zip(&mut cells[block.first..]) {
                for_cells(puzzle, kind, placement, |cell| {
                    count += u32::from(bits[cell].is_none());
                    *cells |= 1_u64.unbounded_shl(*bits[cell].get_or_insert(count - 1));
                });
            }
        }
        let mut entering = vec![[0; W]; Some(count as usize).filter(|&count| count <= 64)?];
        for from in 0..64 * W {
            for to in ones(tables.place(from).steps) {
                // A run off the board may enter no cell, and is then open among any gaps.
                let entered = cells[from / 64 * 64 + to] & !cells[from];
                for cell in ones(if entered == 0 { u64::MAX >> (64 - count) } else { entered }) {
                    entering[cell] = union(entering[cell], only(from as u16));
                }
            }
        }
        // The first move is none, so that no other has the index 0.
        let (sets, numbers, moves) = (
            Vec::new(),
            FxHashMap::default(),
            vec![GapMove { changes: [[0; W]; 2], ends: Ends::default(), has_sibling: false }],
        );
        (tables.start != [0; W]).then_some(Self { tables, cells, entering, sets, numbers, moves })
    }

    /// The number of the set of gaps that the pieces on these placements leave.
    pub(super) fn gap_set(&mut self, placed: Bits<W>) -> u16 {
        let floor = u64::MAX >> (64 - self.entering.len());
        self.number(placements(placed).fold(floor, |gaps, bit| gaps & !self.cells[bit]))
    }

    fn number(&mut self, cells: u64) -> u16 {
        *self.numbers.entry(cells).or_insert_with(|| {
            let movers = ones(cells).map(|gap| self.entering[gap]).reduce(union);
            self.sets.push(GapSet {
                cells,
                movers: movers.unwrap_or([u64::MAX; W]),
                firsts: [[0; 64]; W],
            });
            self.sets.len() as u16 - 1
        })
    }

    /// The index of the first move of a placement among a set of gaps, or 0 if it has none.
    #[inline]
    pub(super) fn first(&mut self, set: usize, word: usize, bit: usize) -> u32 {
        match self.sets[set].firsts[word][bit % 64] {
            0 => self.work_out(set, word, bit % 64),
            first => first,
        }
    }

    #[inline(never)]
    fn work_out(&mut self, set: usize, word: usize, bit: usize) -> u32 {
        let (places, first) = (&self.tables.places[word], self.moves.len());
        let (place, free) = (&places[bit], self.sets[set].cells | self.cells[word * 64 + bit]);
        let mut pending = place.steps & place.range;
        let mut tried = pending | 1 << bit | !place.range;
        while pending != 0 {
            let to = pending.trailing_zeros() as usize;
            let cells = self.cells[word * 64 + to];
            pending &= pending - 1;
            if cells & !free == 0 {
                if place.stops >> to & 1 == 1 {
                    // Play ends with a run off the board, which alone has no steps.
                    let gaps = if places[to].steps == 0 { 0 } else { self.number(free ^ cells) };
                    let changes = [
                        [bit, to].map(|bit| only((word * 64 + bit) as u16)),
                        [place.image, places[to].image],
                    ];
                    let ends =
                        Ends { from: (word * 64 + bit) as u8, to: (word * 64 + to) as u8, gaps };
                    self.moves.push(GapMove {
                        changes: changes.map(|[a, b]| union(a, b)),
                        ends,
                        has_sibling: true,
                    });
                }
                (pending, tried) = (pending | places[to].steps & !tried, tried | places[to].steps);
            }
        }
        let Some(last) = self.moves[first..].last_mut() else {
            self.sets[set].movers[word] &= !(1 << bit);
            return 0;
        };
        (last.has_sibling, self.sets[set].firsts[word][bit]) = (false, first as u32);
        first as u32
    }
}
