//! All that the search needs to know of each placement, worked out once.

use super::layout::{Block, Layout, Placement};
use super::place::{Bits, Place, Spans, only, union};
use crate::Metric;
use crate::search::packed_key::Key;
use crate::solvers::slide::corner::{Corner, low_bits};
use crate::solvers::slide::kind::Kind;
use crate::solvers::slide::mirror::Mirror;
use crate::solvers::slide::puzzle::Puzzle;

pub(super) struct Tables<const W: usize, K> {
    pub(super) places: Box<[[Place<W, K>; 64]; W]>,
    pub(super) spans: [Spans; W],
    pub(super) start: Bits<W>,
    /// The placements in which a piece is not yet at its target.
    off_target: Bits<W>,
    /// The placements on a goal, and how many of them are in use in a won position.
    on_goal: (Bits<W>, usize),
    /// Whether a piece can gain by moving twice in a row.
    pub(super) repeats: bool,
    pub(super) two_way: bool,
}

impl<const W: usize, K: Key> Tables<W, K> {
    pub(super) fn new(puzzle: &Puzzle, layout: &Layout) -> Self {
        let blank = Place {
            overlaps_other_kinds: [0; W],
            overlaps_own_kind: 0,
            steps: 0,
            range: 0,
            stops: 0,
            image: [0; W],
            codes: [K::default(); 2],
        };
        let mut tables = Self {
            places: Box::new([[blank; 64]; W]),
            spans: [Spans::default(); W],
            start: [0; W],
            off_target: [0; W],
            on_goal: ([0; W], puzzle.goals),
            repeats: puzzle.metric != Metric::Moves,
            two_way: puzzle.kinds.iter().all(Kind::is_two_way),
        };
        let mut covers = vec![[0; W]; puzzle.width * puzzle.height];
        for (kind, block) in puzzle.kinds.iter().zip(&layout.blocks) {
            for (placement, bit) in block.placements.iter().zip(block.first..) {
                for_cells(puzzle, kind, placement, |cell| {
                    covers[cell][bit / 64] |= 1 << (bit % 64)
                });
            }
        }
        for ((kind, slots), block) in puzzle.kinds.iter().zip(&puzzle.slots).zip(&layout.blocks) {
            let (word, first) = (block.first / 64, block.first % 64);
            let own = low_bits(block.placements.len()) << first;
            for (number, placement) in block.placements.iter().enumerate() {
                let place = &mut tables.places[word][first + number];
                for_cells(puzzle, kind, placement, |cell| {
                    place.overlaps_other_kinds = union(place.overlaps_other_kinds, covers[cell])
                });
                place.overlaps_own_kind = if block.coding.pieces > 1 {
                    place.overlaps_other_kinds[word] & own
                } else {
                    0
                };
                place.overlaps_other_kinds[word] &= !own;
                (place.codes, place.image) =
                    ([code(block, number); 2], only((block.first + number) as u16));
                if placement.run.is_none() {
                    place.set_moves(puzzle.metric, kind, block, placement.corner);
                    let bit = 1 << (first + number);
                    if kind.target.is_some_and(|target| target != placement.corner) {
                        tables.off_target[word] |= bit;
                    }
                    if kind.goals.contains(&placement.corner) {
                        tables.on_goal.0[word] |= bit;
                    }
                    if puzzle.start[slots.clone()].contains(&placement.corner) {
                        tables.start[word] |= bit;
                    }
                }
            }
            tables.spans[word].add(own);
        }
        tables
    }

    /// Makes mirror images count as one position.
    pub(super) fn reflect(&mut self, puzzle: &Puzzle, layout: &Layout, mirror: &Mirror) {
        for ((kind, block), &image) in puzzle.kinds.iter().zip(&layout.blocks).zip(&mirror.kinds) {
            let image = &layout.blocks[image];
            for (placement, bit) in block.placements.iter().zip(block.first..) {
                let way = placement.run.as_ref().map(|run| mirror.direction(run.0));
                let found = image.find(mirror.corner(puzzle, kind, placement.corner), way);
                let (found, place) = (
                    found.expect("a mirror maps every placement"),
                    &mut self.places[bit / 64][bit % 64],
                );
                (place.codes[1], place.image) =
                    (code(image, found), only((image.first + found) as u16));
            }
        }
    }

    /// The one position that wins, if the targets say where every piece must be.
    pub(super) fn only_goal(&self, puzzle: &Puzzle, layout: &Layout) -> Option<Bits<W>> {
        let (mut goal, mut closed) = ([0; W], [0; W]);
        for (kind, block) in puzzle.kinds.iter().zip(&layout.blocks) {
            let bit = block.first + block.find(kind.target?, None)?;
            if block.coding.pieces > 1 || closed[bit / 64] >> (bit % 64) & 1 == 1 {
                return None;
            }
            goal[bit / 64] |= 1 << (bit % 64);
            closed = union(closed, self.place(bit).overlaps_other_kinds);
        }
        Some(goal).filter(|&goal| self.is_won(goal))
    }

    #[inline]
    pub(super) fn is_won(&self, placed: Bits<W>) -> bool {
        let (on_goal, goals) = self.on_goal;
        (0..W).fold(0, |off_target, word| off_target | placed[word] & self.off_target[word]) == 0
            && (0..W).map(|word| (placed[word] & on_goal[word]).count_ones()).sum::<u32>() as usize
                == goals
    }

    #[inline]
    pub(super) fn place(&self, bit: usize) -> &Place<W, K> {
        &self.places[bit / 64 % W][bit % 64]
    }
}

fn code<K: Key>(block: &Block, number: usize) -> K {
    K::truncate(block.coding.code(number).unbounded_shl(block.key_shift as u32))
}

pub(super) fn for_cells(
    puzzle: &Puzzle,
    kind: &Kind,
    placement: &Placement,
    mut visit: impl FnMut(usize),
) {
    let (cells, corner) = match &placement.run {
        Some((_, swept)) => (swept, Corner::new(0, 0)),
        None => (&kind.shape.cells, placement.corner),
    };
    let corner = corner.y() * puzzle.width + corner.x();
    cells.iter().for_each(|cell| visit(corner + cell.y() * puzzle.width + cell.x()));
}
