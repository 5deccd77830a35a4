//! Holds every solver to a level's move limit, so that none needs to know of it.

use super::task::Task;
use super::{general, selection};
use crate::model::budget::Deadline;
use crate::rules::Position;
use crate::{Attempt, Metric, Move, Outcome, Proof, Solution};

pub(super) fn solve(task: &Task<'_>) -> Attempt {
    let (position, deadline) = (task.position, Deadline::start(task.budget));
    let Some(move_limit) = position.mechanics().moves_left(position.state()) else {
        return selection::solve(task);
    };
    let too_long = |lower_bound: usize| {
        Outcome::Unsolvable(Proof::MoveLimit { move_limit, lower_bound }).into()
    };
    // A piece that is under way can finish its move for nothing.
    let free_moves = usize::from(position.state().moving_group.is_some());
    let longest = move_limit.saturating_add(free_moves);
    let mut by_moves = selection::solve(&Task { metric: Metric::Moves, longest, ..*task });
    match &by_moves.outcome {
        Outcome::Unknown(stop) => {
            if let Some(bound) = stop.lower_bound.filter(|&bound| bound > longest) {
                return too_long(bound - free_moves);
            }
            return by_moves
                .keeping_best_if(|best| task.metric == Metric::Moves && fits(position, best));
        }
        Outcome::Solved(Solution { moves, .. }) if fits(position, moves) => {
            if task.metric == Metric::Moves {
                return by_moves;
            }
            if task.any {
                let moves = task.metric.split(position.level(), moves);
                return Outcome::Solved(Solution { moves, optimal: false }).into();
            }
            by_moves = selection::solve(&Task { budget: &deadline.rest(), ..*task });
            if by_moves.outcome.solution().is_none_or(|shortest| fits(position, &shortest.moves)) {
                return by_moves.keeping_best_if(|best| fits(position, best));
            }
        }
        Outcome::Solved(_) => {}
        Outcome::Unsolvable(_) => return by_moves,
    }
    // Only a search that counts both ways at once can tell.
    match general::solve(&Task { budget: &deadline.rest(), ..*task }, true) {
        Outcome::Unsolvable(_) => too_long(move_limit + 1),
        outcome => outcome.into(),
    }
}

/// Whether the move limit lets a play that is otherwise legal go through.
fn fits(position: &Position, moves: &[Move]) -> bool {
    let (level, state) = (position.level(), position.state());
    let goes_on =
        moves.first().is_some_and(|turn| state.moving_group == Some(level.group_of(turn.piece)));
    let length = Metric::Moves.length_on(level, moves) - usize::from(goes_on);
    position.mechanics().moves_left(state).is_none_or(|left| length <= left)
}
