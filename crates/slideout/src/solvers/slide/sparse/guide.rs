//! A lower bound: what each piece would need if it were alone with the walls.

use crate::solvers::slide::account::{Account, Metered};
use crate::solvers::slide::puzzle::{Kind, Puzzle};
use crate::solvers::slide::spot::{SIDE, Spot};
use crate::{Direction, Metric, Stop};

const NEVER: u16 = u16::MAX;

/// For each kind with a target and each spot, the units from there to the target.
pub(in crate::solvers::slide) struct Guide(Vec<Vec<u16>>);

impl Guide {
    /// Makes a guide, and keeps its memory on the account while `search` uses it.
    pub(in crate::solvers::slide) fn with<'a, T>(
        puzzle: &Puzzle,
        metric: Metric,
        account: &mut Metered<'a>,
        search: impl FnOnce(&Self, &mut Metered<'a>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let tables = puzzle.kinds.iter().filter(|kind| kind.target.is_some()).count();
        account.holding(tables * puzzle.height * SIDE * size_of::<u16>(), |account| {
            let table = |kind: &Kind| match kind.target {
                Some(target) => account
                    .work(kind.region.len())
                    .map(|()| distances(puzzle, metric, kind, target)),
                None => Ok(Vec::new()),
            };
            let guide = Self(puzzle.kinds.iter().map(table).collect::<Result<_, _>>()?);
            search(&guide, account)
        })
    }

    /// The least units that a piece of this kind needs from `spot`, if it can finish at all.
    #[inline]
    pub(in crate::solvers::slide) fn distance(&self, kind: usize, spot: Spot) -> Option<usize> {
        let distance = self.0[kind].get(spot.index()).copied().unwrap_or(0);
        (distance != NEVER).then_some(distance.into())
    }

    /// The least units that win from `position`, or the slot of a piece that can never finish.
    pub(in crate::solvers::slide) fn estimate(
        &self,
        puzzle: &Puzzle,
        position: &[Spot],
    ) -> Result<usize, usize> {
        let distance = |(slot, &spot)| self.distance(puzzle.kind_of[slot], spot).ok_or(slot);
        position.iter().enumerate().map(distance).sum()
    }
}

/// Searches breadth first, backward from the target.
fn distances(puzzle: &Puzzle, metric: Metric, kind: &Kind, target: Spot) -> Vec<u16> {
    let mut table = vec![NEVER; puzzle.height * SIDE];
    let mut queue = Vec::new();
    // Marks the spots from which a run in `direction` leads to `spot`, `spot` included.
    let run_back =
        |table: &mut [u16], queue: &mut Vec<Spot>, spot, direction: Direction, units, far| {
            let run =
                std::iter::successors(Some(spot), |&spot| kind.step(spot, direction.opposite()));
            for spot in run.take(if far { SIDE } else { 1 }) {
                match table[spot.index()] {
                    NEVER => queue.push(spot),
                    known if known < units || metric == Metric::Moves => break,
                    _ => {}
                }
                table[spot.index()] = units;
            }
        };
    if kind.leaves() {
        for (spot, direction) in puzzle.exits(kind).map(|exit| (exit.spot, exit.direction)) {
            run_back(&mut table, &mut queue, spot, direction, 1, true);
        }
    } else if kind.region.contains(target) {
        table[target.index()] = 0;
        queue.push(target);
    }
    let mut next = 0;
    while let Some(&spot) = queue.get(next) {
        let units = if metric == Metric::Moves { 1 } else { table[spot.index()] + 1 };
        for direction in kind.directions.iter() {
            if let Some(before) = kind.step(spot, direction.opposite()) {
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
