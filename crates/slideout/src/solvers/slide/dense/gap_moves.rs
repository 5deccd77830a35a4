//! Lists moves from a table, on boards with very few gaps.
//!
//! A piece moves only over gaps and its own cells. So its moves depend on nothing but its placement
//! and the set of gaps. Klotski has 25,955 positions but only 190 such sets, and the moves of each
//! set are worked out once, when the search first meets it.

use rustc_hash::FxHashMap;

use super::expand::{BATCH, Node};
use super::layout::Layout;
use super::place::{Bits, only, union, xor};
use super::tables::{Tables, for_cells};
use crate::model::bits::ones;
use crate::solvers::slide::key::Key;
use crate::solvers::slide::puzzle::Puzzle;

/// With more sets of gaps than this, the table outgrows the cache.
const MAX_GAP_SETS: f64 = 1000.0;
/// How many pieces of a position, and moves of a piece, are listed without asking if there are as
/// many. To ask would be a branch that the processor cannot predict.
const USUAL_MOVERS: usize = 4;
const USUAL_MOVES: usize = 2;
/// A piece steps in four directions at most, and its kind has at most 64 placements.
const MAX_STEPS: usize = 4;
const MAX_MOVES: usize = 64;

/// A move from a node: its index in the table times [`BATCH`], plus the node's in the batch.
pub(super) type GapEdge = u32;

pub(super) struct GapMove<const W: usize, K> {
    /// What it changes in a position, and in its keys.
    pub(super) placed: Bits<W>,
    pub(super) keys: [K; 2],
    /// The number of the set of gaps that it leaves.
    pub(super) gap_set: u32,
    pub(super) from: u16,
    pub(super) to: u16,
}

struct GapSet<const W: usize> {
    cells: u64,
    /// The placements that can step into these gaps, once their moves are in the table.
    movers: Option<Bits<W>>,
    /// For each of those, its first move as an edge from node 0, and how many it has.
    spans: [[(GapEdge, u32); 64]; W],
}

pub(super) struct GapMoves<const W: usize, K> {
    /// The cells of each placement, as bits of `floor`.
    cells: Vec<u64>,
    floor: u64,
    /// For each placement, the cells and the bit of those that are one step away.
    steps: Vec<[(u64, u64); MAX_STEPS]>,
    /// For each cell, the placements that cover it, and those whose first, second … step enters it.
    covering: Vec<Bits<W>>,
    entering: Vec<[Bits<W>; MAX_STEPS]>,
    /// The placements that have no first, second … step.
    no_steps: [Bits<W>; MAX_STEPS],
    sets: Vec<GapSet<W>>,
    numbers: FxHashMap<u64, u32>,
    pub(super) moves: Vec<GapMove<W, K>>,
    /// For each piece that can move in the batch, its first edge and how many it has.
    movers: Vec<(GapEdge, u32)>,
    edges: Vec<GapEdge>,
}

impl<const W: usize, K: Key> GapMoves<W, K> {
    /// Whether positions are narrow enough for a table. For wider ones its code is not compiled.
    pub(super) const FITS: bool = W <= 2;

    /// `None` if the puzzle has too many gaps, or if its pieces can cover over 64 cells.
    pub(super) fn new(puzzle: &Puzzle, layout: &Layout, tables: &Tables<W, K>) -> Option<Self> {
        let floor = puzzle.width * puzzle.height - puzzle.walls.len();
        if !Self::FITS || puzzle.gap_sets(floor) > MAX_GAP_SETS {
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
        let steps_from = |from: usize| {
            let mut steps =
                ones(tables.place(from).steps).map(|to| (cells[from / 64 * 64 + to], 1 << to));
            std::array::from_fn(|_| steps.next().unwrap_or_default())
        };
        if count > 64 {
            return None;
        }
        let steps: Vec<[(u64, u64); MAX_STEPS]> = (0..64 * W).map(steps_from).collect();
        let (mut covering, mut entering) = (vec![[0; W]; 64], vec![[[0; W]; MAX_STEPS]; 64]);
        let mut no_steps = [[0; W]; MAX_STEPS];
        for (from, steps) in steps.iter().enumerate() {
            let add = |placements: &mut Bits<W>| placements[from / 64] |= 1 << (from % 64);
            ones(cells[from]).for_each(|cell| add(&mut covering[cell]));
            for (step, &(after, to)) in steps.iter().enumerate() {
                ones(after & !cells[from]).for_each(|cell| add(&mut entering[cell][step]));
                if to == 0 {
                    add(&mut no_steps[step]);
                }
            }
        }
        Some(Self {
            steps,
            covering,
            entering,
            no_steps,
            floor: cells.iter().fold(0, |floor, cells| floor | cells),
            cells,
            sets: Vec::new(),
            numbers: FxHashMap::default(),
            moves: Vec::new(),
            movers: vec![(0, 0); BATCH * puzzle.start.len() + USUAL_MOVERS],
            edges: Vec::new(),
        })
    }

    /// The number of the set of gaps that the pieces on these placements leave.
    pub(super) fn gap_set(&mut self, placed: Bits<W>) -> u32 {
        let placements = (0..W).flat_map(|word| ones(placed[word]).map(move |bit| word * 64 + bit));
        self.number(placements.fold(self.floor, |gaps, bit| gaps & !self.cells[bit]))
    }

    fn number(&mut self, cells: u64) -> u32 {
        *self.numbers.entry(cells).or_insert_with(|| {
            self.sets.push(GapSet { cells, movers: None, spans: [[(0, 0); 64]; W] });
            self.sets.len() as u32 - 1
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.sets.capacity() * size_of::<GapSet<W>>()
            + self.moves.capacity() * size_of::<GapMove<W, K>>()
    }

    /// Lists the moves of a batch, and returns their number.
    #[inline(never)]
    pub(super) fn expand(&mut self, tables: &Tables<W, K>, batch: &[Node<W, K>]) -> usize {
        for node in batch {
            if self.sets[node.gap_set as usize].movers.is_none() {
                self.add_moves(tables, node.gap_set as usize);
            }
        }
        let (sets, movers, mut count) = (&self.sets[..], &mut self.movers[..], 0);
        for (node, index) in batch.iter().zip(0..) {
            let set = &sets[node.gap_set as usize];
            for (word, may_move) in set.movers.unwrap_or([0; W]).into_iter().enumerate() {
                let mut rest = node.placed[word] & node.awake[word] & may_move;
                loop {
                    let (slots, mut more) = (&mut movers[count..][..USUAL_MOVERS], 0);
                    for slot in slots {
                        let (first, moves) =
                            set.spans[word][(rest | 1 << 63).trailing_zeros() as usize];
                        *slot = (first + index, moves);
                        more += usize::from(rest != 0);
                        rest &= rest.wrapping_sub(1);
                    }
                    count += more;
                    if rest == 0 {
                        break;
                    }
                }
            }
        }
        let movers = &movers[..count];
        let room = movers.iter().map(|mover| mover.1).sum::<u32>() as usize + MAX_MOVES;
        self.edges.resize(self.edges.len().max(room), 0);
        let (edges, mut count) = (&mut self.edges[..], 0);
        for &(first, moves) in movers {
            let slots = &mut edges[count..][..MAX_MOVES];
            let fill = |(slot, more): (&mut GapEdge, u32)| *slot = first + more * BATCH as u32;
            slots[..USUAL_MOVES].iter_mut().zip(0..).for_each(fill);
            if moves as usize > USUAL_MOVES {
                slots.iter_mut().zip(0..moves).for_each(fill);
            }
            count += moves as usize;
        }
        count
    }

    /// The first `count` moves of the last batch.
    pub(super) fn edges(&self, count: usize) -> &[GapEdge] {
        &self.edges[..count]
    }

    /// Where one step leads from a placement, over `free` cells alone.
    #[inline]
    fn open_steps(&self, from: usize, free: u64) -> u64 {
        let open = |&(cells, to): &(u64, u64)| if cells & !free == 0 { to } else { 0 };
        self.steps[from].iter().map(open).fold(0, |all, to| all | to)
    }

    /// Puts the moves of one set of gaps into the table.
    fn add_moves(&mut self, tables: &Tables<W, K>, number: usize) {
        let gaps = self.sets[number].cells;
        let (mut closed, mut on_gaps) = (self.no_steps, [0; W]);
        for cell in ones(self.floor & !gaps) {
            closed = std::array::from_fn(|step| union(closed[step], self.entering[cell][step]));
        }
        ones(gaps).for_each(|cell| on_gaps = union(on_gaps, self.covering[cell]));
        let movers: Bits<W> = std::array::from_fn(|word| {
            !(closed.iter().fold(u64::MAX, |all, step| all & step[word]) | on_gaps[word])
        });
        for (word, bit) in (0..W).flat_map(|word| ones(movers[word]).map(move |bit| (word, bit))) {
            let (from, place, start) =
                (word * 64 + bit, &tables.places[word][bit], self.moves.len());
            let free = gaps | self.cells[from];
            let mut pending = self.open_steps(from, free) & place.range;
            let mut reached = pending | 1 << bit | !place.range;
            while pending != 0 {
                let bit = pending.trailing_zeros() as usize;
                let to = word * 64 + bit;
                if place.stops >> bit & 1 == 1 {
                    let keys = xor(place.codes, tables.places[word][bit].codes);
                    let (gap_set, from, to) =
                        (self.number(free ^ self.cells[to]), from as u16, to as u16);
                    let placed = xor(only(from), only(to));
                    self.moves.push(GapMove { placed, keys, gap_set, from, to });
                }
                let further = self.open_steps(to, free) & !reached;
                (pending, reached) = (pending & (pending - 1) | further, reached | further);
            }
            self.sets[number].spans[word][bit] =
                ((start * BATCH) as u32, (self.moves.len() - start) as u32);
        }
        self.sets[number].movers = Some(movers);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::breadth_first::Search;
    use super::*;
    use crate::model::budget::Meter;
    use crate::solvers::slide::tests::{BLOCKS, ODD_CARS, puzzle_of, random_level};
    use crate::{Budget, Metric};

    #[test]
    fn klotski_gets_a_table_and_rush_hour_does_not() {
        let has_table = |text: &str| {
            let puzzle = puzzle_of(&text.parse().unwrap(), Metric::Moves);
            let layout = Layout::new(&puzzle).unwrap();
            GapMoves::new(&puzzle, &layout, &Tables::<2, u128>::new(&puzzle, &layout)).is_some()
        };
        assert!(has_table("targets: A 1,3\nHAAI/HAAI/JBBK/JNOK/P..Q"));
        assert!(!has_table("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"));
    }

    #[test]
    fn the_table_gives_the_layers_that_floods_give() {
        let (mut rng, budget, mut positions) =
            (rand_chacha::ChaCha8Rng::seed_from_u64(1), Budget::default(), 0);
        for case in 0..1500 {
            let shapes = if case % 4 == 0 { ODD_CARS } else { BLOCKS };
            let level = random_level((4, 4), shapes, [case % 2, 1 + case % 5 / 2, 1], &mut rng);
            let puzzle =
                puzzle_of(&level, [Metric::Moves, Metric::Slides, Metric::Steps][case % 3]);
            let Some(layout) = Layout::new(&puzzle).filter(|layout| layout.words <= 2) else {
                continue;
            };
            let (tables, meter) =
                (Tables::<2, u128>::new(&puzzle, &layout), &mut Meter::start(&budget));
            let table = || GapMoves::new(&puzzle, &layout, &tables);
            let mut searches =
                [(); 2].map(|()| Search::new(&tables, &[tables.start], meter).unwrap());
            while searches[1].layer().len() > 0 && searches[1].len() < 3000 {
                searches[0].consider_table(table);
                for search in &mut searches {
                    search.deepen(|_| None::<()>, |_| Ok(()), meter).unwrap();
                }
                assert!(searches[0].layer().eq(searches[1].layer()), "case {case}");
            }
            positions += table().map_or(0, |_| searches[0].len().saturating_sub(700));
        }
        assert!(positions > 50_000, "{positions}");
    }
}
