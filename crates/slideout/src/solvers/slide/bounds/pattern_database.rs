//! Additive pattern databases for tile puzzles (Korf and Felner, 2002).
//!
//! The tiles are split into groups. For every way to place a group, a table holds the fewest moves
//! *of its own tiles* that bring them home, if all other tiles move for free. No move counts for
//! two groups, so the sum of the tables is a lower bound. With groups of one it is the Manhattan
//! distance. There are two such splits, by rows and by columns, and the greater sum counts.

use crate::Stop;
use crate::model::bits::ones;
use crate::model::budget::Meter;
use crate::model::sort::sort_by_key;
use crate::solvers::slide::corner::low_bits;

/// Stands for a placement from which the tiles cannot get home.
const UNREACHABLE: u8 = u8::MAX;

/// All that the tables depend on. Cells are numbered row by row, and there are at most 64.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::solvers::slide) struct TileGoal {
    pub(in crate::solvers::slide) width: usize,
    /// The cells without a wall.
    pub(in crate::solvers::slide) floor: u64,
    /// Those from which a step goes right, and down. Every step can be taken back.
    pub(in crate::solvers::slide) steps: [u64; 2],
    /// The cell that is no tile's target.
    pub(in crate::solvers::slide) gap: usize,
}

impl TileGoal {
    /// The cells that are one step from one of `cells`.
    #[inline]
    pub(in crate::solvers::slide) fn beside(&self, cells: u64) -> u64 {
        let ([right, down], width) = (self.steps, self.width as u32);
        let across = (cells & right) << 1 | cells >> 1 & right;
        across | (cells & down).unbounded_shl(width) | cells.unbounded_shr(width) & down
    }

    /// The bits that the number of a cell takes.
    fn cell_bits(&self) -> usize {
        (self.floor.ilog2() | 1).ilog2() as usize + 1
    }

    /// The targets in an order in which any few in a row lie close together: to and fro in bands
    /// of two rows, or of two columns.
    fn in_bands(&self, by_columns: bool) -> Vec<usize> {
        let mut targets: Vec<usize> = ones(self.floor ^ 1 << self.gap).collect();
        sort_by_key(&mut targets, |cell| {
            let (x, y) = (cell % self.width, cell / self.width);
            let (along, across) = if by_columns { (y, x) } else { (x, y) };
            (across / 2, if across / 2 % 2 == 0 { along } else { 64 - along }, across)
        });
        targets
    }
}

/// A tile's part in one split.
#[derive(Clone, Copy, Default)]
pub(in crate::solvers::slide) struct Member {
    pub(in crate::solvers::slide) group: u8,
    /// The tile's cell, shifted left this far, is its share of the index into the group's table.
    pub(in crate::solvers::slide) shift: u8,
}

pub(in crate::solvers::slide) struct PatternDatabases {
    pub(in crate::solvers::slide) goal: TileGoal,
    /// For the tile whose target is each cell, its part in both splits.
    pub(in crate::solvers::slide) members: [[Member; 2]; 64],
    /// Where the table of each group starts in `distances`. Its low bits are free for the index.
    pub(in crate::solvers::slide) starts: Vec<u32>,
    pub(in crate::solvers::slide) distances: Vec<u8>,
}

impl PatternDatabases {
    /// The most tiles in a group whose table has up to `2^index_bits` entries.
    pub(in crate::solvers::slide) fn group_size(goal: &TileGoal, index_bits: usize) -> usize {
        (index_bits / goal.cell_bits()).max(1)
    }

    /// The memory that the finished tables take.
    pub(in crate::solvers::slide) fn bytes(goal: &TileGoal, group_size: usize) -> usize {
        let tiles = goal.floor.count_ones() as usize - 1;
        (2 * tiles.div_ceil(group_size)) << (group_size * goal.cell_bits())
    }

    pub(in crate::solvers::slide) fn new(
        goal: &TileGoal,
        group_size: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut distances = vec![UNREACHABLE; Self::bytes(goal, group_size)];
        let entries = 1 << (group_size * goal.cell_bits());
        let (mut members, mut starts) = ([[Member::default(); 2]; 64], Vec::new());
        for (split, by_columns) in [false, true].into_iter().enumerate() {
            for targets in goal.in_bands(by_columns).chunks(group_size) {
                let (group, start) = (starts.len() as u8, starts.len() * entries);
                for (index, &target) in targets.iter().enumerate() {
                    members[target][split] =
                        Member { group, shift: (index * goal.cell_bits()) as u8 };
                }
                starts.push(start as u32);
                fill(&mut distances[start..][..entries], goal, targets, meter)?;
            }
        }
        Ok(Self { goal: goal.clone(), members, starts, distances })
    }
}

/// Searches breadth first from the goal, over the group's cells and the area in which the gap is.
///
/// A layer is a set with one bit for each placement and each cell of the gap. Going through it in
/// order keeps to a few cache lines at a time.
fn fill(
    table: &mut [u8],
    goal: &TileGoal,
    targets: &[usize],
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let (bits, mut memory) = (goal.cell_bits(), meter.memory());
    let (words, all_cells) = ((table.len() << bits).div_ceil(64), low_bits(1 << bits));
    memory.hold(3 * (words * size_of::<u64>()) as u64)?;
    let [mut seen, mut layer, mut next_layer] = [(); 3].map(|()| vec![0u64; words]);
    // Where a cell has no neighbour, it stands in for that itself: a tile's cell is never the gap.
    let neighbours: [[usize; 4]; 64] = std::array::from_fn(|cell| {
        let mut neighbours = ones(goal.beside(1 << cell));
        std::array::from_fn(|_| neighbours.next().unwrap_or(cell))
    });
    let home =
        targets.iter().rev().fold(0, |index, target| index << bits | target) << bits | goal.gap;
    layer[home / 64] = 1 << (home % 64);
    for distance in 0..UNREACHABLE {
        let mut placements = 0;
        for (word, (seen, layer)) in seen.iter_mut().zip(&mut layer).enumerate() {
            let layer = std::mem::take(layer);
            while layer & !*seen != 0 {
                let shift = (layer & !*seen).trailing_zeros() as usize >> bits << bits;
                let index = (word * 64 + shift) >> bits;
                let shifts = (0..targets.len()).map(|tile| tile * bits);
                let tiles = shifts.map(|shift| (shift, index >> shift & ((1 << bits) - 1)));
                let free = tiles.clone().fold(goal.floor, |free, (_, cell)| free ^ 1 << cell);
                let (mut area, mut before) = ((layer & !*seen) >> shift & all_cells, 0);
                while area != before {
                    (area, before) = (area | goal.beside(area) & free, area);
                }
                *seen |= area << shift;
                table[index] = table[index].min(distance);
                for (shift, from) in tiles {
                    for to in neighbours[from % 64] {
                        let next = (index ^ (from ^ to) << shift) << bits | from;
                        next_layer[next / 64] |= (area >> to & 1) << (next % 64);
                    }
                }
                placements += 1;
            }
        }
        meter.work(16 * placements)?;
        if placements == 0 {
            break;
        }
        std::mem::swap(&mut layer, &mut next_layer);
    }
    Ok(())
}
