//! The graph of a puzzle of any size, whose keys are lists of corners, and A* on it.
//!
//! The bound is what each piece would need if it were alone. With partial expansion, the thousands
//! of idle moves on an open board take no memory until the search needs them.

use super::board::Board;
use super::bounds::LoneDistances;
use super::corner::Corner;
use super::puzzle::Puzzle;
use super::search_result::{Pause, SearchResult};
use crate::Stop;
use crate::model::budget::Meter;
use crate::search::best_first::{BestFirst, Ending, Settings};
use crate::search::graph::{Graph, Successors};

const WORK_PER_PAUSE: u64 = 1 << 14;

pub(super) struct SparseGraph<'a> {
    board: Board<'a>,
    lone: &'a LoneDistances,
    next: Vec<Corner>,
}

impl<'a> SparseGraph<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, lone: &'a LoneDistances) -> Self {
        Self { board: Board::new(puzzle), lone, next: Vec::new() }
    }
}

impl Graph for SparseGraph<'_> {
    type Word = Corner;

    fn expand(
        &mut self,
        key: &[Corner],
        successors: &mut Successors<'_, '_, Corner>,
    ) -> Result<(), Stop> {
        let Self { board, lone, next } = self;
        let puzzle = board.puzzle;
        let Ok(to_targets) = lone.to_targets(puzzle, key) else { return Ok(()) };
        let unmet = puzzle.unmet_goals(key);
        board.set(key);
        if !successors.is_repeat()
            && let Some(slot) = board.first_to_leave(successors.meter)?
        {
            puzzle.after(key, (slot, Corner::GONE), next);
            return successors.add(next, || Some(unmet.max(to_targets - 1)));
        }
        for (slot, (&number, &from)) in puzzle.kind_of.iter().zip(key).enumerate() {
            let kind = &puzzle.kinds[number];
            let is_idle = kind.target.is_none() && kind.goals.is_empty();
            if is_idle && !successors.wants(to_targets.max(unmet)) {
                continue;
            }
            let for_others = to_targets - lone.distance(number, from).unwrap_or(0);
            let unmet = unmet + usize::from(kind.goals.contains(&from));
            let arrivals = board.reach(slot);
            successors.meter.work(4 + arrivals.len())?;
            for to in arrivals.iter().map(|arrival| arrival.corner) {
                let Some(own) = lone.distance(number, to) else { continue };
                let bound = (for_others + own).max(unmet - usize::from(kind.goals.contains(&to)));
                if successors.wants(bound) {
                    puzzle.after(key, (slot, to), next);
                    successors.add(next, || Some(bound))?;
                }
            }
        }
        Ok(())
    }
}

/// Searches for a shortest solution, and gives up with `None` after about `max_positions` positions.
pub(super) fn a_star(
    puzzle: &Puzzle,
    lone: &LoneDistances,
    max_positions: usize,
    pause: &mut Pause<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<SearchResult>, Stop> {
    let mut search = BestFirst::new(Settings { is_partial: true, ..Settings::A_STAR }, meter);
    let mut graph = SparseGraph::new(puzzle, lone);
    search.start(&puzzle.start, lone.bound(puzzle, &puzzle.start).unwrap_or(1), meter)?;
    while search.positions() <= max_positions {
        pause(search.lower_bound(), meter)?;
        return Ok(Some(match search.run(&mut graph, WORK_PER_PAUSE, meter)? {
            Ending::Paused => continue,
            Ending::Found(win) => {
                SearchResult::Path(puzzle.play_of(puzzle.moves_along(&search.path(win))))
            }
            _ => SearchResult::Exhausted(search.positions() as u64),
        }));
    }
    Ok(None)
}
