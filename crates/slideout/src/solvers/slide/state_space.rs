//! Every position within reach of a level, with its distance from the goal in moves.

use super::bounds::LoneDistances;
use super::corner::Corner;
use super::dense::{self, Layout};
use super::puzzle::Puzzle;
use super::sparse::SparseGraph;
use crate::model::budget::Meter;
use crate::rules::Position;
use crate::search::distances::{Distances, distances};
use crate::{Budget, Cell, Level, Metric, Stop};

/// What [`state_space`] finds. None of it depends on how the search works, but for the order within
/// a layer.
pub(crate) struct StateSpace {
    puzzle: Puzzle,
    positions: u32,
    /// For each distance, the number of positions that are no further.
    ends: Vec<usize>,
    /// The positions, nearest first.
    list: List,
}

enum List {
    Dense(Layout, Vec<u64>),
    Sparse(Distances<Corner>),
}

/// Explores all that moves can make of a level, won positions included. Positions that differ only
/// by swapping identical pieces count as one, and mirror images as two.
///
/// Returns `None` if there are more than `max_positions`.
///
/// # Panics
/// If a piece is one-way or bound for "out", as distances are measured backward from the goal.
pub(crate) fn state_space(level: &Level, max_positions: u32) -> Option<StateSpace> {
    let puzzle = Puzzle::new(&Position::new(level), Metric::Moves);
    let budget = Budget::of_states(max_positions.into());
    assert!(puzzle.is_reversible());
    let Some(layout) = Layout::new(&puzzle) else {
        return sparse_state_space(puzzle, &budget).ok();
    };
    let dense::Layers { positions, words, ends } = dense::layers(&puzzle, &layout, &budget).ok()?;
    Some(StateSpace { puzzle, positions: positions as u32, ends, list: List::Dense(layout, words) })
}

pub(super) fn sparse_state_space(puzzle: Puzzle, budget: &Budget) -> Result<StateSpace, Stop> {
    let meter = &mut Meter::start(budget);
    let lone = LoneDistances::new(&puzzle, puzzle.metric, meter)?;
    let start = (&puzzle.start[..], usize::from(!puzzle.is_won(&puzzle.start)));
    let found = distances(&mut SparseGraph::new(&puzzle, &lone), start, meter)?;
    let ends = found.by_distance.iter().scan(0, |end, &count| {
        *end += count as usize;
        Some(*end)
    });
    let (positions, ends) = (found.keys.len() as u32, ends.collect());
    Ok(StateSpace { puzzle, positions, ends, list: List::Sparse(found) })
}

impl StateSpace {
    /// The number of positions.
    pub(crate) fn positions(&self) -> u32 {
        self.positions
    }

    /// The greatest distance from the goal, or `None` if the goal is out of reach.
    pub(crate) fn farthest(&self) -> Option<u32> {
        (self.ends.len() as u32).checked_sub(1)
    }

    /// The positions whose shortest solution has this length, in no fixed order. Each is the
    /// top-left corner of every piece, in the level's order. Identical pieces that share a region
    /// keep their reading order: the one that starts first, row by row, has the first corner.
    pub(crate) fn layer(&self, distance: u32) -> impl ExactSizeIterator<Item = Vec<Cell>> {
        let distance = distance as usize;
        let start = self.ends.get(distance.wrapping_sub(1)).copied().unwrap_or(0);
        (start..self.ends.get(distance).copied().unwrap_or(0)).map(|index| {
            let by_slot = match &self.list {
                List::Dense(layout, words) => layout.position(words, index),
                List::Sparse(found) => found.keys.key(found.nearest_first[index]).to_vec(),
            };
            let mut corners = vec![Cell::default(); by_slot.len()];
            self.puzzle.pieces.iter().zip(by_slot).for_each(|(&it, at)| corners[it] = at.into());
            corners
        })
    }
}
