//! Solves levels under the `slide` rule.
//!
//! A level becomes a [`Puzzle`], in which identical pieces are one kind. The searches, between
//! which [`portfolio`] shares the budget, return moves of kinds. A [`Board`] turns those back into
//! paths of the level's own pieces.
//!
//! ```text
//!   exhaustive    dense         breadth first, if a position fits into eight words
//!                 packed        frontier search, for large spaces with few gaps
//!                 sparse        A*, for all else
//!   provers       tiles         IDA* with pattern databases
//!                 lane_prover   IDA* with the fewest moves that clear the way
//!   improve                     finds some solution, and then shortens it
//! ```

mod board;
mod bounds;
mod corner;
mod dense;
mod exhaustive;
mod improve;
mod key;
mod lane_prover;
mod lanes;
mod mirror;
mod packed;
mod portfolio;
mod position_graph;
mod prover;
mod puzzle;
mod search_result;
mod shape;
mod sparse;
mod state_space;
#[cfg(test)]
mod tests;
mod tiles;

use board::Board;
use portfolio::{Answer, Question};
use puzzle::{KindMove, Puzzle};
use search_result::SearchResult;
pub(crate) use state_space::{StateSpace, state_space};

use super::task::Task;
use crate::model::budget::Meter;
use crate::rules::Mechanics;
use crate::{Attempt, Budget, Edge, Move, Outcome, Proof, Rule, Solution, Target, Undecided};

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
        floors: _,
        locks: None,
        targets: _,
        goals: None,
        move_limit: _,
    } = task.position.mechanics()
    else {
        return None;
    };
    let leaves = |piece| task.position.mechanics().target(piece) == Some(Target::Out);
    if *edge == Edge::Closed && task.position.pieces().any(leaves) {
        return None;
    }
    let question = Question { any: task.any, longest: task.longest };
    Some(solve_puzzle(&Puzzle::new(task.position, task.metric)?, question, task.budget))
}

fn solve_puzzle(puzzle: &Puzzle, question: Question, budget: &Budget) -> Attempt {
    let mut meter = Meter::start(budget);
    let played = |moves: Vec<KindMove>| -> Vec<Move> {
        let mut board = Board::new(puzzle);
        moves.into_iter().map(|turn| board.play(turn)).collect()
    };
    let proof = match portfolio::answer(puzzle, question, &mut meter) {
        Answer::Decided(SearchResult::Path(moves)) => {
            return Outcome::Solved(Solution::shortest(played(moves))).into();
        }
        Answer::Found(moves, lower_bound) => {
            return Outcome::Solved(Solution::at_least(played(moves), lower_bound)).into();
        }
        Answer::Decided(SearchResult::Unreachable(slot)) => {
            Proof::Unreachable { piece: puzzle.pieces[slot] }
        }
        Answer::Decided(SearchResult::Exhausted(states)) => Proof::Exhausted { states },
        Answer::Decided(SearchResult::Parity) => Proof::Parity,
        Answer::TooLong(bound) => return Outcome::Unknown(Undecided::too_long(bound)).into(),
        Answer::Unknown(reason, best) => {
            return Attempt {
                outcome: Outcome::Unknown(meter.undecided(reason)),
                best: best.map(played),
            };
        }
    };
    Outcome::Unsolvable(proof).into()
}
