//! Solves a tile puzzle by IDA*: at first with the Manhattan distance, and if that takes long, with
//! pattern databases.

use std::sync::Arc;

use super::position::{Step, TilePosition};
use crate::model::budget::{Memory, Meter};
use crate::search::ida_star::IdaStar;
use crate::solvers::slide::bounds::{PatternDatabases, TileGoal};
use crate::solvers::slide::corner::{BitGrid, Corner};
use crate::solvers::slide::puzzle::{PieceMove, Puzzle};
use crate::solvers::slide::search_result::Prover;
use crate::{Direction, Stop};

/// The work after which the Manhattan distance gives way.
const MANHATTAN_WORK: u64 = 1_000_000;
/// A table has two to this power of entries at most: groups of five tiles on the 15-puzzle.
const INDEX_BITS: usize = 20;
/// The parts into which the search is split, and so the most threads that it can use.
const WALKERS: usize = 8;

pub(in crate::solvers::slide) struct TileProver {
    goal: TileGoal,
    /// The cell that has the number 0.
    origin: Corner,
    /// The cell and the target of the tile in each slot.
    tiles: Vec<(usize, usize)>,
    search: Option<IdaStar<TilePosition>>,
    /// The work that is left for the Manhattan distance, while that is the bound.
    manhattan_work: Option<u64>,
    memory: Memory,
}

impl TileProver {
    /// `None` unless it is a tile puzzle within 64 cells, whose tiles all take the same steps
    /// both ways, and each have a target of their own.
    pub(in crate::solvers::slide) fn new(puzzle: &Puzzle, meter: &Meter<'_>) -> Option<Self> {
        let (floor, _) = puzzle.tile_floor_and_gap()?;
        let span = |side: fn(Corner) -> usize| {
            Some(floor.iter().map(side).min()?..floor.iter().map(side).max()? + 1)
        };
        let (across, down) = (span(Corner::x)?, span(Corner::y)?);
        let steps = &puzzle.kinds[0].steps;
        let is_plain = puzzle.is_reversible() && puzzle.kinds.iter().all(|it| it.steps == *steps);
        if across.len() * down.len() > 64 || !is_plain || puzzle.goals > 0 {
            return None;
        }
        let number =
            |cell: Corner| (cell.y() - down.start) * across.len() + cell.x() - across.start;
        let tile = |(slot, &cell): (usize, &Corner)| {
            Some((
                number(cell),
                number(puzzle.kind(slot).target.filter(|&target| floor.contains(target))?),
            ))
        };
        let tiles: Vec<_> = puzzle.start.iter().enumerate().map(tile).collect::<Option<_>>()?;
        let bits = |cells: &BitGrid| cells.iter().map(|cell| 1 << number(cell)).sum::<u64>();
        let steps = [Direction::Right, Direction::Down].map(|way| bits(&steps[way as usize]));
        let floor = bits(floor);
        let spare = tiles.iter().fold(floor, |spare, (_, target)| spare & !(1 << target));
        (spare.count_ones() == 1).then(|| Self {
            goal: TileGoal {
                width: across.len(),
                floor,
                steps,
                gap: spare.trailing_zeros() as usize,
            },
            origin: Corner::new(across.start, down.start),
            tiles,
            search: None,
            manhattan_work: Some(MANHATTAN_WORK),
            memory: meter.memory(),
        })
    }

    /// Starts the current iteration again, with other tables.
    fn restart(&mut self, databases: Arc<PatternDatabases>) {
        let start = TilePosition::new(databases, &self.tiles);
        // Each move changes the colour of one tile's cell, so all wins are even or all are odd.
        let length = match self.lower_bound() {
            0 => start.lower_bound(),
            known => known + start.lower_bound().saturating_sub(known).next_multiple_of(2),
        };
        self.search = Some(IdaStar::new(std::iter::repeat_n(start, WALKERS), length, 2));
    }

    /// The large tables, which the levels of a pack share.
    fn large_databases(&mut self, meter: &mut Meter<'_>) -> Result<Arc<PatternDatabases>, Stop> {
        let group_size = PatternDatabases::group_size(&self.goal, INDEX_BITS);
        self.memory.hold(PatternDatabases::bytes(&self.goal, group_size) as u64)?;
        let build = |meter: &mut Meter<'_>| PatternDatabases::new(&self.goal, group_size, meter);
        meter.shared_tables(|shared: &PatternDatabases| shared.goal == self.goal, build)
    }

    pub(in crate::solvers::slide) fn corner(&self, cell: u8) -> Corner {
        let (cell, width) = (usize::from(cell), self.goal.width);
        Corner::new(self.origin.x() + cell % width, self.origin.y() + cell / width)
    }

    fn piece_moves(&self, steps: &[Step]) -> Vec<PieceMove> {
        let mut slots = [0; 64];
        self.tiles.iter().enumerate().for_each(|(slot, tile)| slots[tile.0] = slot);
        let by_piece = |step: &Step| {
            slots[usize::from(step.to)] = slots[usize::from(step.from)];
            (slots[usize::from(step.to)], self.corner(step.to))
        };
        steps.iter().map(by_piece).collect()
    }

    /// A position, with pattern databases for groups of this many tiles.
    #[cfg(test)]
    pub(in crate::solvers::slide) fn position(
        &self,
        tiles: &[Corner],
        group_size: usize,
        meter: &mut Meter<'_>,
    ) -> TilePosition {
        let number =
            |at: &Corner| (at.y() - self.origin.y()) * self.goal.width + at.x() - self.origin.x();
        let tiles: Vec<_> =
            tiles.iter().map(number).zip(self.tiles.iter().map(|it| it.1)).collect();
        TilePosition::new(
            Arc::new(PatternDatabases::new(&self.goal, group_size, meter).unwrap()),
            &tiles,
        )
    }
}

impl Prover for TileProver {
    fn lower_bound(&self) -> usize {
        self.search.as_ref().map_or(0, IdaStar::lower_bound)
    }

    fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<PieceMove>>, Stop> {
        if self.manhattan_work.take_if(|work| *work == 0).is_some() {
            match self.large_databases(meter) {
                Ok(databases) => self.restart(databases),
                Err(Stop::Memory) => self.memory.hold(0)?,
                Err(stop) => return Err(stop),
            }
        }
        let Some(search) = &mut self.search else {
            self.restart(Arc::new(PatternDatabases::new(&self.goal, 1, meter)?));
            return Ok(None);
        };
        let before = meter.work_done();
        let steps = search.advance(meter)?;
        self.manhattan_work =
            self.manhattan_work.map(|work| work.saturating_sub(meter.work_done() - before));
        Ok(steps.map(|steps| self.piece_moves(&steps)))
    }
}
