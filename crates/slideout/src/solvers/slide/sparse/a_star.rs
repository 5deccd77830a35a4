//! A* with partial expansion, for levels of any size.
//!
//! A move *wastes* the part of its one unit that does not bring the lower bound down. Round
//! `w` stores just the positions that can be reached with a waste of `w`, deepest first. So a
//! position is first seen by a shortest path, and the thousands of idle moves on an open board take
//! no memory until a round needs them.

use std::collections::BTreeMap;

use super::store::Store;
use crate::Stop;
use crate::model::budget::Meter;
use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::Corner;
use crate::solvers::slide::puzzle::Puzzle;
use crate::solvers::slide::search_result::{Pause, SearchResult};

/// A position whose children of this waste are yet to be stored.
#[derive(Clone, Copy)]
struct Visit {
    index: u32,
    waste: u32,
}

/// Searches for a shortest solution, and gives up with `None` after `max_positions` positions.
pub(in crate::solvers::slide) fn a_star(
    puzzle: &Puzzle,
    lone: &LoneDistances,
    max_positions: usize,
    pause: &mut Pause<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<SearchResult>, Stop> {
    // A position waits in one list at a time, but a list may be half empty and keeps its room.
    let store = Store::new(puzzle, meter, 4 * size_of::<Visit>());
    Search { puzzle, lone, board: Board::new(puzzle), store, round: Vec::new() }.run(
        max_positions,
        pause,
        meter,
    )
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    lone: &'a LoneDistances,
    board: Board<'a>,
    store: Store<'a>,
    /// What remains of this round.
    round: Vec<Visit>,
}

/// What comes of a visit.
enum After {
    Won(usize),
    /// The position has more children, and this is their least waste.
    Again(usize),
    Done,
}

impl Search<'_> {
    fn run(
        &mut self,
        max_positions: usize,
        pause: &mut Pause<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<SearchResult>, Stop> {
        self.store.add_root(&self.puzzle.start, meter)?;
        let bound = self.lone.estimate(self.puzzle, &self.puzzle.start).unwrap_or(0);
        let mut rounds = BTreeMap::from([(bound, vec![Visit { index: 0, waste: 0 }])]);
        while let Some((length, round)) = rounds.pop_first() {
            self.round = round;
            while let Some(visit) = self.round.pop() {
                if self.store.len() > max_positions {
                    return Ok(None);
                }
                pause(length, meter)?;
                match self.visit(visit.index as usize, visit.waste as usize, meter)? {
                    After::Won(index) => {
                        return Ok(Some(SearchResult::Path(self.store.path_to(index))));
                    }
                    After::Again(waste) => {
                        let later = rounds.entry(length + waste - visit.waste as usize);
                        later.or_default().push(Visit { waste: waste as u32, ..visit });
                    }
                    After::Done => {}
                }
            }
        }
        Ok(Some(SearchResult::Exhausted(self.store.len() as u64)))
    }

    fn visit(&mut self, index: usize, waste: usize, meter: &mut Meter<'_>) -> Result<After, Stop> {
        self.board.set(self.store.position(index));
        let Ok(bound) = self.lone.estimate(self.puzzle, self.board.corners()) else {
            return Ok(After::Done);
        };
        if waste == 0
            && let Some(slot) = self.store.first_to_leave(&mut self.board, meter)?
        {
            return Ok(match self.store.add(index, slot, Corner::GONE, meter)? {
                Some(child) if bound == 1 => After::Won(child),
                child => {
                    self.round.extend(child.map(|child| Visit { index: child as u32, waste: 0 }));
                    After::Done
                }
            });
        }
        let mut least_left = usize::MAX;
        for (slot, &kind) in self.puzzle.kind_of.iter().enumerate() {
            if waste != 1 && self.puzzle.kinds[kind].target.is_none() {
                least_left = if waste == 0 { 1 } else { least_left };
                continue;
            }
            let before = self.lone.distance(kind, self.board.corners()[slot]).unwrap_or(0);
            let arrivals = self.board.reach(slot);
            meter.work(arrivals.len())?;
            for arrival in arrivals {
                let Some(after) = self.lone.distance(kind, arrival.corner) else { continue };
                let wasted = 1 + after - before;
                if wasted > waste {
                    least_left = least_left.min(wasted);
                } else if wasted == waste
                    && let Some(child) = self.store.add(index, slot, arrival.corner, meter)?
                {
                    if bound + after == before {
                        return Ok(After::Won(child));
                    }
                    self.round.push(Visit { index: child as u32, waste: 0 });
                }
            }
        }
        Ok(if least_left == usize::MAX { After::Done } else { After::Again(least_left) })
    }
}
