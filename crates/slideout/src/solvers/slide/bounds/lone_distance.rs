//! A lower bound: what each piece would need if it were alone with the walls.

use crate::model::budget::{Memory, Meter};
use crate::solvers::slide::corner::{Corner, SIDE};
use crate::solvers::slide::kind::Kind;
use crate::solvers::slide::puzzle::Puzzle;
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

    /// The least units that meet all targets, or the slot of a piece that never can.
    pub(in crate::solvers::slide) fn to_targets(
        &self,
        puzzle: &Puzzle,
        position: &[Corner],
    ) -> Result<usize, usize> {
        let distance = |(slot, &corner)| self.distance(puzzle.kind_of[slot], corner).ok_or(slot);
        position.iter().enumerate().map(distance).sum()
    }

    /// The same for a win. No move meets two goals.
    pub(in crate::solvers::slide) fn bound(
        &self,
        puzzle: &Puzzle,
        position: &[Corner],
    ) -> Result<usize, usize> {
        Ok(self.to_targets(puzzle, position)?.max(puzzle.unmet_goals(position)))
    }

    /// The corners one step from `corner` on which the piece in `slot` is nearer to its target.
    pub(in crate::solvers::slide) fn nearer(
        &self,
        puzzle: &Puzzle,
        slot: usize,
        corner: Corner,
    ) -> impl Iterator<Item = Corner> {
        let distance =
            move |at: Corner| self.distance(puzzle.kind_of[slot], at).unwrap_or(usize::MAX);
        let steps =
            Direction::ALL.into_iter().filter_map(move |way| puzzle.kind(slot).step(corner, way));
        steps.filter(move |&next| distance(next) < distance(corner))
    }
}

/// Searches breadth first, backward from the target.
fn distances(puzzle: &Puzzle, metric: Metric, kind: &Kind, target: Corner) -> Vec<u16> {
    let mut table = vec![NEVER; puzzle.height * SIDE];
    let mut queue = Vec::new();
    // Marks the corners from which a run in `direction` leads to `corner`, `corner` included.
    let run_back =
        |table: &mut [u16], queue: &mut Vec<Corner>, corner, direction: Direction, units, far| {
            let run = std::iter::successors(Some(corner), |&at| kind.step_back(at, direction));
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
        for &(corner, direction) in &kind.exits {
            run_back(&mut table, &mut queue, corner, direction, 1, true);
        }
    } else if kind.region.contains(target) {
        table[target.index()] = 0;
        queue.push(target);
    }
    let mut next = 0;
    while let Some(&corner) = queue.get(next) {
        let units = if metric == Metric::Moves { 1 } else { table[corner.index()] + 1 };
        for direction in Direction::ALL {
            if let Some(before) = kind.step_back(corner, direction) {
                let far = metric == Metric::Slides;
                run_back(&mut table, &mut queue, before, direction, units, far);
            }
        }
        next += 1;
    }
    table
}
