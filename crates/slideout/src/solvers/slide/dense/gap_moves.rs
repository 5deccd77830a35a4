//! A table of moves, for boards with one or two gaps.
//!
//! A piece moves only over gaps and its own cells. So its moves depend on nothing but its placement
//! and the gaps. Klotski has 25,955 positions but only 190 pairs of gaps, and 2,112 moves among them.

use super::layout::Layout;
use super::place::{Bits, only, placements, union};
use super::tables::{Tables, for_cells};
use crate::model::bits::ones;
use crate::search::packed_key::Key;
use crate::solvers::slide::puzzle::Puzzle;

/// On a larger floor, the table outgrows the cache.
const MAX_CELLS: usize = 45;

#[derive(Clone, Copy)]
pub(super) struct GapMove<const W: usize> {
    /// The bits that it flips in a position, and in its mirror image.
    pub(super) changes: [Bits<W>; 2],
    /// The placements that can then move over a cell that it has left or passed.
    pub(super) wakes: Bits<W>,
    /// All that can then move, and the number of the pair of gaps that it leaves.
    pub(super) movers: Bits<W>,
    pub(super) gaps: u16,
    /// The placements before and after it.
    pub(super) ends: [u8; 2],
}

/// Twice the index of a piece's first move, plus one if a second follows it.
#[derive(Clone, Copy)]
pub(super) struct FirstMove(u16);

impl FirstMove {
    #[inline]
    pub(super) fn get(self) -> (u16, bool) {
        (self.0 / 2, self.0 % 2 == 1)
    }
}

pub(super) struct GapMoves<const W: usize> {
    /// The cells of each placement, and all of those, as bits.
    cells: Vec<u64>,
    floor: u64,
    /// For each pair of gaps, the placements that can move, and each one's moves.
    pub(super) movers: Vec<Bits<W>>,
    pub(super) firsts: Vec<[[FirstMove; 64]; W]>,
    pub(super) moves: Vec<GapMove<W>>,
}

impl<const W: usize> GapMoves<W> {
    /// `None` if a step cannot be taken back, if the puzzle has too many gaps or cells, or if some
    /// piece has over two moves among the same gaps. A position must have one or two words.
    pub(super) fn new<K: Key>(
        puzzle: &Puzzle,
        layout: &Layout,
        tables: &Tables<W, K>,
    ) -> Option<Self> {
        let floor = puzzle.width * puzzle.height - puzzle.walls.len();
        if !tables.two_way || floor > MAX_CELLS.min(puzzle.covered_cells() + 2) {
            return None;
        }
        let (mut cells, mut bits) = (vec![0; 64 * W], vec![None; puzzle.width * puzzle.height]);
        let mut count = 0;
        for (kind, block) in puzzle.kinds.iter().zip(&layout.blocks) {
            for (placement, cells) in block.placements.iter().zip(&mut cells[block.first..]) {
                for_cells(puzzle, kind, placement, |cell| {
                    count += u32::from(bits[cell].is_none());
                    *cells |= 1 << *bits[cell].get_or_insert(count - 1);
                });
            }
        }
        // A cell that no piece can reach is no gap.
        let gaps = count as usize - puzzle.covered_cells();
        if !(1..=2).contains(&gaps) {
            return None;
        }
        let pairs = (0..count).flat_map(|high| (0..=high).map(move |low| 1 << high | 1 << low));
        let pairs: Vec<u64> = pairs.collect();
        let mut table = Self {
            movers: movers(tables, &cells, &pairs, gaps),
            firsts: vec![[[FirstMove(0); 64]; W]; pairs.len()],
            moves: Vec::new(),
            floor: (1 << count) - 1,
            cells,
        };
        table.fill(tables, &pairs).map(|()| table)
    }

    /// The number of the pair of gaps that the pieces on these placements leave.
    pub(super) fn gaps(&self, placed: Bits<W>) -> usize {
        number(placements(placed).fold(self.floor, |gaps, bit| gaps & !self.cells[bit]))
    }

    fn fill<K: Key>(&mut self, tables: &Tables<W, K>, pairs: &[u64]) -> Option<()> {
        let Self { cells, movers, firsts, moves, .. } = self;
        let count = movers.iter().flatten().map(|word| word.count_ones() as usize).sum::<usize>();
        moves.reserve(2 * count);
        // A step to nowhere needs every cell.
        let steps_from = |from: usize| {
            let mut steps =
                ones(tables.place(from).steps).map(|to| (cells[from / 64 * 64 + to], 1 << to));
            std::array::from_fn(|_| steps.next().unwrap_or((u64::MAX, 0)))
        };
        let steps: Vec<[(u64, u64); 4]> = (0..64 * W).map(steps_from).collect();
        // For the lower and the higher gap of each pair, the placements that can move over it. For
        // each move, the cells that it has left or passed.
        let (mut users, mut swept) =
            (vec![[[0; W]; 2]; pairs.len()], Vec::with_capacity(moves.capacity()));
        for (pair, &gaps) in pairs.iter().enumerate() {
            for (word, places) in tables.places.iter().enumerate() {
                let (cells, steps) =
                    (&cells.as_chunks::<64>().0[word], &steps.as_chunks::<64>().0[word]);
                let (firsts, mut own_users) = (&mut firsts[pair][word], [0; 2]);
                for from in ones(movers[pair][word]) {
                    let (place, free) = (&places[from], gaps | cells[from]);
                    let open =
                        |at: usize| open_steps(&steps[at % 64], free) & place.range & !(1 << from);
                    let next = open(from);
                    let first = next.trailing_zeros() as usize % 64;
                    let mut further = (next | open(first)) & !(1 << first);
                    if further != 0 {
                        let second = further.trailing_zeros() as usize;
                        ((further | open(second)) & !(1 << first | 1 << second) == 0)
                            .then_some(())?;
                        further &= place.stops;
                    }
                    let (index, mut used, mut to) =
                        (2 * moves.len() + usize::from(further != 0), 0, first);
                    while to < 64 {
                        let (there, ends) =
                            (&places[to], [(word * 64 + from) as u8, (word * 64 + to) as u8]);
                        let changes = [
                            union(only(ends[0].into()), only(ends[1].into())),
                            union(place.image, there.image),
                        ];
                        // Play ends with a run off the board, which alone has no steps.
                        let gaps =
                            if there.steps == 0 { 0 } else { number(free ^ cells[to]) as u16 };
                        moves.push(GapMove { changes, wakes: [0; W], movers: [0; W], gaps, ends });
                        swept.push(cells[from] | if next >> to & 1 == 1 { 0 } else { used });
                        (used, to) = (
                            used | cells[to],
                            std::mem::take(&mut further).trailing_zeros() as usize,
                        );
                    }
                    firsts[from] = FirstMove(u16::try_from(index).ok()?);
                    for (users, gap) in own_users.iter_mut().zip(lower_and_higher(gaps)) {
                        *users |= u64::from(used & gap != 0) << from;
                    }
                }
                [users[pair][0][word], users[pair][1][word]] = own_users;
            }
        }
        for (turn, swept) in moves.iter_mut().zip(swept) {
            let pair = usize::from(turn.gaps);
            turn.movers = movers[pair];
            for (users, gap) in users[pair].into_iter().zip(lower_and_higher(pairs[pair])) {
                let is_swept = u64::from(swept & gap != 0).wrapping_neg();
                turn.wakes = union(turn.wakes, users.map(|word| word & is_swept));
            }
            let (own, word) = (1 << (turn.ends[1] % 64), usize::from(turn.ends[1]) / 64 % W);
            turn.wakes[word] = turn.wakes[word] & !own | if tables.repeats { own } else { 0 };
        }
        Some(())
    }
}

/// Those of four `steps`, each given as the cells and the bit where it ends, that end on `free` cells.
#[inline]
fn open_steps(steps: &[(u64, u64); 4], free: u64) -> u64 {
    steps.iter().fold(0, |open, &(cells, to)| open | if cells & !free == 0 { to } else { 0 })
}

/// For each of `pairs` that has this many `gaps`, the placements that can take a step.
fn movers<const W: usize, K: Key>(
    tables: &Tables<W, K>,
    cells: &[u64],
    pairs: &[u64],
    gaps: usize,
) -> Vec<Bits<W>> {
    // The placements with a step that enters just these cells, or none, and those that cover a cell.
    let (mut entering, mut at_edge) = (vec![[0; W]; pairs.len()], [0; W]);
    let mut covering = [[0; W]; 64];
    for (from, &own) in cells.iter().enumerate() {
        let add = |placements: &mut Bits<W>| placements[from / 64] |= 1 << (from % 64);
        ones(own).for_each(|cell| add(&mut covering[cell]));
        for entered in ones(tables.place(from).steps).map(|to| cells[from / 64 * 64 + to] & !own) {
            match entered.count_ones() {
                0 => add(&mut at_edge),
                1 | 2 => add(&mut entering[number(entered)]),
                _ => {}
            }
        }
    }
    let among = |&pair: &u64| {
        if pair.count_ones() as usize != gaps {
            return [0; W];
        }
        let [lower, higher] = lower_and_higher(pair);
        let open =
            [lower, higher, pair].map(|it| entering[number(it)]).into_iter().fold(at_edge, union);
        let absent = union(covering[lower.ilog2() as usize], covering[higher.ilog2() as usize]);
        std::array::from_fn(|word| open[word] & !absent[word])
    };
    pairs.iter().map(among).collect()
}

/// Pairs are numbered by their higher cell, and then their lower. A single gap is both.
#[inline]
fn number(pair: u64) -> usize {
    let higher = lower_and_higher(pair)[1].trailing_zeros();
    (higher * (higher + 1) / 2 + pair.trailing_zeros()) as usize
}

#[inline]
fn lower_and_higher(pair: u64) -> [u64; 2] {
    let lower = pair & pair.wrapping_neg();
    [lower, lower.max(pair ^ lower)]
}
