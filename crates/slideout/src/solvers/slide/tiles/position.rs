//! A position of a tile puzzle that keeps its lower bound up to date as tiles move.

use std::sync::Arc;

use crate::model::bits::ones;
use crate::search::ida_star::Position;
use crate::solvers::slide::bounds::PatternDatabases;

/// What it costs to look at the moves of a position.
const WORK_PER_POSITION: usize = 8;

/// The tile on the cell `from` steps into the gap on the cell `to`.
#[derive(Clone, Copy)]
pub(in crate::solvers::slide) struct Step {
    pub(in crate::solvers::slide) from: u8,
    pub(in crate::solvers::slide) to: u8,
    /// What that adds to the sum of each split.
    changes: [i16; 2],
}

#[derive(Clone)]
pub(in crate::solvers::slide) struct TilePosition {
    databases: Arc<PatternDatabases>,
    neighbours: [u64; 64],
    /// The target of the tile on each cell.
    tiles: [u8; 64],
    gap: u8,
    /// For each group, where its distance is now found in the tables.
    entries: [u32; 128],
    /// The sum of the distances of each split.
    sums: [i16; 2],
}

impl TilePosition {
    /// `tiles` lists the cell and the target of each tile.
    pub(in crate::solvers::slide) fn new(
        databases: Arc<PatternDatabases>,
        tiles: &[(usize, usize)],
    ) -> Self {
        let (mut entries, mut targets, mut empty) = ([0; 128], [0; 64], databases.goal.floor);
        let groups = databases.starts.len();
        entries[..groups].copy_from_slice(&databases.starts);
        for &(cell, target) in tiles {
            targets[cell] = target as u8;
            empty ^= 1 << cell;
            for member in databases.members[target] {
                entries[usize::from(member.group)] |= (cell as u32) << member.shift;
            }
        }
        let sum = |entries: &[u32]| {
            entries.iter().map(|&entry| i16::from(databases.distances[entry as usize])).sum()
        };
        Self {
            neighbours: std::array::from_fn(|cell| databases.goal.beside(1 << cell)),
            tiles: targets,
            gap: empty.trailing_zeros() as u8,
            sums: [sum(&entries[..groups / 2]), sum(&entries[groups / 2..groups])],
            entries,
            databases,
        }
    }

    /// No win is shorter than this.
    pub(in crate::solvers::slide) fn lower_bound(&self) -> usize {
        self.sums[0].max(self.sums[1]) as usize
    }

    #[inline]
    fn shift(&mut self, from: u8, to: u8) {
        let tile = self.tiles[usize::from(from) % 64];
        for member in self.databases.members[usize::from(tile) % 64] {
            self.entries[usize::from(member.group) % 128] ^= u32::from(from ^ to) << member.shift;
        }
        (self.tiles[usize::from(to) % 64], self.gap) = (tile, from);
    }
}

impl Position for TilePosition {
    type Move = Step;

    fn is_won(&self) -> bool {
        self.sums[0] == 0
    }

    #[inline]
    fn promising_moves(
        &mut self,
        left: usize,
        last: Option<Step>,
        mut list: impl FnMut(Step),
    ) -> usize {
        let (databases, to) = (&*self.databases, self.gap);
        let back = last.map_or(0, |last| 1 << last.to);
        for from in ones(self.neighbours[usize::from(to) % 64] & !back) {
            let changes =
                databases.members[usize::from(self.tiles[from % 64]) % 64].map(|member| {
                    let before = self.entries[usize::from(member.group) % 128];
                    let after = before ^ (from as u32 ^ u32::from(to)) << member.shift;
                    i16::from(databases.distances[after as usize])
                        - i16::from(databases.distances[before as usize])
                });
            if ((self.sums[0] + changes[0]).max(self.sums[1] + changes[1]) as usize) < left {
                list(Step { from: from as u8, to, changes });
            }
        }
        WORK_PER_POSITION
    }

    #[inline]
    fn play(&mut self, step: Step) {
        self.shift(step.from, step.to);
        self.sums = [self.sums[0] + step.changes[0], self.sums[1] + step.changes[1]];
    }

    #[inline]
    fn undo(&mut self, step: Step) {
        self.shift(step.to, step.from);
        self.sums = [self.sums[0] - step.changes[0], self.sums[1] - step.changes[1]];
    }
}
