//! Solves levels under the `slide` rule.
//!
//! A level becomes a [`Puzzle`], in which identical pieces are one kind. A search returns moves of
//! kinds, and a [`Board`] turns those back into paths of the level's own pieces.
//!
//! ```text
//!   shortest   dense                    breadth first, if a position fits into eight words
//!              sparse::a_star           for all else
//!   any        sparse::novelty_search   and then `shorten`
//! ```

mod board;
mod bounds;
mod corner;
mod dense;
mod limits;
mod puzzle;
mod search_result;
mod shape;
mod shorten;
mod shortest;
mod sparse;
mod state_space;

use board::Board;
use bounds::LoneDistances;
use limits::BudgetLimits;
use puzzle::Puzzle;
use search_result::SearchResult;
use shortest::{TRIAL_POSITIONS, shortest};
pub(crate) use state_space::{StateSpace, state_space};

use super::task::Task;
use crate::model::budget::Meter;
use crate::rules::Mechanics;
use crate::{Attempt, Edge, Metric, Outcome, Proof, Rule, Solution, Stop};

pub(super) fn solve(task: &Task<'_>) -> Option<Attempt> {
    let Mechanics {
        level: _,
        rule: Rule::Slide,
        snakes: false,
        deflectors: false,
        links: false,
        layers: false,
        edge,
        fences: None,
        doors: None,
        floors: None,
        locks: None,
        targets: _,
        goals: None,
        move_limit: _,
    } = task.position.mechanics()
    else {
        return None;
    };
    let leaves = |piece| task.position.mechanics().target(piece) == Some(crate::Target::Out);
    if *edge == Edge::Closed && task.position.pieces().any(leaves) {
        return None;
    }
    let mut limits = BudgetLimits::new(Meter::start(task.budget));
    let puzzle = Puzzle::new(task.position, task.metric);
    let outcome = decide(&puzzle, task.any, &mut limits);
    Some(outcome.unwrap_or_else(|reason| Outcome::Unknown(limits.undecided(reason))).into())
}

fn decide(puzzle: &Puzzle, any: bool, limits: &mut BudgetLimits<'_>) -> Result<Outcome, Stop> {
    let result = match any {
        true => any_solution(puzzle, limits)?,
        false => {
            shortest(puzzle, usize::MAX, limits)?.expect("a search without a cap does not give up")
        }
    };
    Ok(match result {
        SearchResult::Unreachable(slot) => {
            Outcome::Unsolvable(Proof::Unreachable { piece: puzzle.pieces[slot] })
        }
        SearchResult::Exhausted(states) => Outcome::Unsolvable(Proof::Exhausted { states }),
        SearchResult::Path(moves) => {
            let mut board = Board::new(puzzle);
            let moves = moves.into_iter().map(|turn| board.play(turn)).collect();
            Outcome::Solved(Solution { moves, optimal: !any })
        }
    })
}

/// Searches for any solution.
fn any_solution(puzzle: &Puzzle, limits: &mut BudgetLimits<'_>) -> Result<SearchResult, Stop> {
    if let Some(result) = shortest(puzzle, TRIAL_POSITIONS, limits)? {
        return Ok(result);
    }
    let result = LoneDistances::with(puzzle, Metric::Steps, limits, |lone, limits| {
        sparse::novelty_search(puzzle, lone, limits)
    })?;
    Ok(match result {
        SearchResult::Path(moves) => SearchResult::Path(shorten::shorten(puzzle, &moves, limits)),
        unsolvable => unsolvable,
    })
}
