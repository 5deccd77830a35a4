//! All that the search needs to know of each placement, worked out once.

use super::key::Key;
use super::layout::{Block, Layout, Placement};
use super::mirror::Mirror;
use super::shifts::Shifts;
use crate::Metric;
use crate::solvers::slide::puzzle::{Kind, Puzzle};
use crate::solvers::slide::spot::{Spot, low_bits};

/// A set of placements.
pub(super) type Bits<const W: usize> = [u64; W];

#[inline]
pub(super) fn union<const W: usize>(a: Bits<W>, b: Bits<W>) -> Bits<W> {
    std::array::from_fn(|word| a[word] | b[word])
}

#[inline]
pub(super) fn only<const W: usize>(bit: u16) -> Bits<W> {
    std::array::from_fn(|word| u64::from(usize::from(bit) / 64 % W == word) << (bit % 64))
}

/// One placement. Sets of a single word lie in the word of its kind.
#[derive(Clone, Copy)]
pub(super) struct Place<const W: usize, K> {
    /// The placements of other kinds that share a cell with it.
    pub(super) foes: Bits<W>,
    /// Those of its own kind that do, unless the kind has a single piece.
    pub(super) kin: u64,
    /// Where one step leads.
    pub(super) steps: u64,
    /// What one unit of the metric may pass over.
    pub(super) range: u64,
    /// Where one unit of the metric may end.
    pub(super) stops: u64,
    /// Its share of the key of a position, and of the key of the mirror image.
    pub(super) codes: [K; 2],
}

pub(super) struct Tables<const W: usize, K> {
    pub(super) places: Box<[[Place<W, K>; 64]; W]>,
    pub(super) shifts: [Shifts; W],
    pub(super) start: Bits<W>,
    /// The placements in which a piece is not yet at its target.
    astray: Bits<W>,
    /// Whether a piece can gain by moving twice in a row.
    pub(super) repeats: bool,
    pub(super) two_way: bool,
}

impl<const W: usize, K: Key> Tables<W, K> {
    pub(super) fn new(puzzle: &Puzzle, layout: &Layout) -> Self {
        let blank =
            Place { foes: [0; W], kin: 0, steps: 0, range: 0, stops: 0, codes: [K::default(); 2] };
        let mut tables = Self {
            places: Box::new([[blank; 64]; W]),
            shifts: std::array::from_fn(|_| Shifts::default()),
            start: [0; W],
            astray: [0; W],
            repeats: puzzle.metric != Metric::Moves,
            two_way: puzzle.is_two_way(),
        };
        let mut covers = vec![[0; W]; puzzle.width * puzzle.height];
        for (kind, block) in puzzle.kinds.iter().zip(&layout.blocks) {
            for (placement, bit) in block.placements.iter().zip(block.first..) {
                for_cells(puzzle, kind, placement, |cell| {
                    covers[cell][bit / 64] |= 1 << (bit % 64)
                });
            }
        }
        for (kind, block) in puzzle.kinds.iter().zip(&layout.blocks) {
            let (word, first) = (block.first / 64, block.first % 64);
            let own = low_bits(block.placements.len()) << first;
            for (number, placement) in block.placements.iter().enumerate() {
                let place = &mut tables.places[word][first + number];
                for_cells(puzzle, kind, placement, |cell| {
                    place.foes = union(place.foes, covers[cell])
                });
                place.kin = if kind.slots.len() > 1 { place.foes[word] & own } else { 0 };
                place.foes[word] &= !own;
                place.codes = [code(block, number); 2];
                if placement.run.is_none() {
                    place.set_moves(puzzle.metric, kind, block, placement.spot);
                    let bit = 1 << (first + number);
                    if kind.target.is_some_and(|target| target != placement.spot) {
                        tables.astray[word] |= bit;
                    }
                    if puzzle.start[kind.slots.clone()].contains(&placement.spot) {
                        tables.start[word] |= bit;
                    }
                }
            }
            tables.shifts[word].add(own, &tables.places[word]);
        }
        tables
    }

    /// Makes mirror images count as one position.
    pub(super) fn reflect(&mut self, puzzle: &Puzzle, layout: &Layout, mirror: &Mirror) {
        for ((kind, block), &image) in puzzle.kinds.iter().zip(&layout.blocks).zip(&mirror.kinds) {
            let image = &layout.blocks[image];
            for (placement, bit) in block.placements.iter().zip(block.first..) {
                let way = placement.run.as_ref().map(|run| mirror.direction(run.0));
                let found = image.find(mirror.spot(puzzle, kind, placement.spot), way);
                let code = code(image, found.expect("a mirror maps every placement"));
                self.places[bit / 64][bit % 64].codes[1] = code;
            }
        }
    }

    /// The one position that wins, if the targets say where every piece must be.
    pub(super) fn only_goal(&self, puzzle: &Puzzle, layout: &Layout) -> Option<Bits<W>> {
        let (mut goal, mut closed) = ([0; W], [0; W]);
        for (kind, block) in puzzle.kinds.iter().zip(&layout.blocks) {
            let bit = block.first + block.find(kind.target?, None)?;
            if kind.slots.len() > 1 || closed[bit / 64] >> (bit % 64) & 1 == 1 {
                return None;
            }
            goal[bit / 64] |= 1 << (bit % 64);
            closed = union(closed, self.place(bit).foes);
        }
        Some(goal)
    }

    #[inline]
    pub(super) fn is_won(&self, placed: Bits<W>) -> bool {
        (0..W).fold(0, |astray, word| astray | placed[word] & self.astray[word]) == 0
    }

    #[inline]
    pub(super) fn place(&self, bit: usize) -> &Place<W, K> {
        &self.places[bit / 64 % W][bit % 64]
    }
}

impl<const W: usize, K> Place<W, K> {
    fn set_moves(&mut self, metric: Metric, kind: &Kind, block: &Block, spot: Spot) {
        let bit =
            |spot, way| block.find(spot, way).map_or(0, |number| 1 << (block.first % 64 + number));
        let (mut lines, mut runs_out) = (0, 0);
        for direction in kind.directions.iter() {
            self.steps |= match kind.step(spot, direction) {
                Some(next) => bit(next, None),
                None if kind.leaves() => bit(spot, Some(direction)),
                None => 0,
            };
            if metric != Metric::Moves {
                let mut end = spot;
                while let Some(next) = kind.step(end, direction) {
                    lines |= bit(next, None);
                    end = next;
                }
                runs_out |= bit(end, Some(direction));
            }
        }
        (self.range, self.stops) = match metric {
            Metric::Moves => (u64::MAX, u64::MAX),
            Metric::Slides => (lines | runs_out, u64::MAX),
            Metric::Steps if runs_out == 0 => (self.steps, u64::MAX),
            Metric::Steps => (lines | runs_out, self.steps | runs_out),
        };
    }
}

fn code<K: Key>(block: &Block, number: usize) -> K {
    K::truncate(block.coding.code(number).unbounded_shl(block.key_shift as u32))
}

fn for_cells(puzzle: &Puzzle, kind: &Kind, placement: &Placement, mut visit: impl FnMut(usize)) {
    let (cells, corner) = match &placement.run {
        Some((_, swept)) => (swept, Spot::new(0, 0)),
        None => (&kind.shape.cells, placement.spot),
    };
    let corner = corner.y() * puzzle.width + corner.x();
    cells.iter().for_each(|cell| visit(corner + cell.y() * puzzle.width + cell.x()));
}
