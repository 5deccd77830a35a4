//! A lower bound: what each piece would need if it were alone with the walls.

use crate::model::budget::{Memory, Meter};
use crate::solvers::slide::corner::{Corner, SIDE};
use crate::solvers::slide::puzzle::{Kind, Puzzle};
use crate::{Direction, Metric, Stop};

const NEVER: u16 = u16::MAX;

/// For each kind with a target and each corner, the units from there to the target.
pub(in crate::solvers::slide) struct LoneDistances {
    tables: Vec<Vec<u16>>,
    _memory: Memory,
}

impl LoneDistances {
    pub(in crate::solvers::slide) fn new(
        puzzle: &Puzzle,
        metric: Metric,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let count = puzzle.kinds.iter().filter(|kind| kind.target.is_some()).count();
        let mut memory = meter.memory();
        memory.hold((count * puzzle.height * SIDE * size_of::<u16>()) as u64)?;
        let table = |kind: &Kind| match kind.target {
            Some(target) => {
                meter.work(kind.region.len()).map(|()| distances(puzzle, metric, kind, target))
            }
            None => Ok(Vec::new()),
        };
        Ok(Self {
            tables: puzzle.kinds.iter().map(table).collect::<Result<_, _>>()?,
            _memory: memory,
        })
    }

    /// The least units that a piece of this kind needs from `corner`, if it can finish at all.
    #[inline]
    pub(in crate::solvers::slide) fn distance(&self, kind: usize, corner: Corner) -> Option<usize> {
        let distance = self.tables[kind].get(corner.index()).copied().unwrap_or(0);
        (distance != NEVER).then_some(distance.into())
    }

    /// The least units that win from `position`, or the slot of a piece that can never finish.
    pub(in crate::solvers::slide) fn estimate(
        &self,
        puzzle: &Puzzle,
        position: &[Corner],
    ) -> Result<usize, usize> {
        let distance = |(slot, &corner)| self.distance(puzzle.kind_of[slot], corner).ok_or(slot);
        position.iter().enumerate().map(distance).sum()
    }
}

/// Searches breadth first, backward from the target.
fn distances(puzzle: &Puzzle, metric: Metric, kind: &Kind, target: Corner) -> Vec<u16> {
    let mut table = vec![NEVER; puzzle.height * SIDE];
    let mut queue = Vec::new();
    // Marks the corners from which a run in `direction` leads to `corner`, `corner` included.
    let run_back =
        |table: &mut [u16], queue: &mut Vec<Corner>, corner, direction: Direction, units, far| {
            let run = std::iter::successors(Some(corner), |&corner| {
                kind.step(corner, direction.opposite())
            });
            for corner in run.take(if far { SIDE } else { 1 }) {
                match table[corner.index()] {
                    NEVER => queue.push(corner),
                    known if known < units || metric == Metric::Moves => break,
                    _ => {}
                }
                table[corner.index()] = units;
            }
        };
    if kind.leaves() {
        for (corner, direction) in puzzle.exits(kind).map(|exit| (exit.corner, exit.direction)) {
            run_back(&mut table, &mut queue, corner, direction, 1, true);
        }
    } else if kind.region.contains(target) {
        table[target.index()] = 0;
        queue.push(target);
    }
    let mut next = 0;
    while let Some(&corner) = queue.get(next) {
        let units = if metric == Metric::Moves { 1 } else { table[corner.index()] + 1 };
        for direction in kind.directions.iter() {
            if let Some(before) = kind.step(corner, direction.opposite()) {
                run_back(
                    &mut table,
                    &mut queue,
                    before,
                    direction,
                    units,
                    metric == Metric::Slides,
                );
            }
        }
        next += 1;
    }
    table
}
