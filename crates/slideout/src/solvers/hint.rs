//! The move to make now.

use super::glide::taps::is_tap_game;
use super::task::Task;
use super::{exit, move_limit};
use crate::rules::Position;
use crate::{Budget, Level, Move, Options, Outcome, Proof, Undecided};

/// In a tap game, a hint looks for a shortest solution among only this many positions.
const POSITIONS_TO_SHORTEN: u64 = 5_000;

/// The move to make now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The first move of a solution. In a lost `exit` level it is the first free piece instead.
    /// There is none if the level is won, if no piece is free, or if it is lost under another rule.
    pub next: Option<Move>,
    /// The length of that solution, this move included; `None` if the level is lost.
    pub remaining: Option<usize>,
    /// Whether it is proven that no solution is shorter than that one.
    pub optimal: bool,
    /// No solution is shorter than this; `None` if the level is lost.
    pub lower_bound: Option<usize>,
}

/// A safe hint: if the level can be won, it still can after this move.
///
/// It starts the shortest solution that was found, with or without the proof that none is shorter.
/// In a tap game it looks for that proof only for a moment, unless the options say `shortest`.
///
/// ```
/// use slideout::{Level, Options, hint};
///
/// let level: Level = "X12./..X2/.3..".parse()?;
/// let next = hint(&level, &Options::default()).ok().and_then(|hint| hint.next);
/// assert_eq!(next.map(|turn| level.piece(turn.piece).id()), Some("2"));
/// # Ok::<(), slideout::Error>(())
/// ```
pub fn hint(level: &Level, options: &Options) -> Result<Hint, Undecided> {
    let position = Position::new(level);
    hint_from(&position, quick_outcome(&position, options), &options.budget)
}

/// The outcome that a hint rests on.
pub(crate) fn quick_outcome(position: &Position, options: &Options) -> Outcome {
    let task = Task::new(position, options);
    if task.any || options.shortest || !is_tap_game(position) {
        return move_limit::solve(&task).accepting_best();
    }
    let whole = task.budget.started();
    let budget = whole.clone().at_most_states(POSITIONS_TO_SHORTEN);
    match move_limit::solve(&Task { budget: &budget, ..task }).accepting_best() {
        Outcome::Unknown(_) => {
            move_limit::solve(&Task { any: true, budget: &whole, ..task }).accepting_best()
        }
        outcome => outcome,
    }
}

pub(crate) fn hint_from(
    position: &Position,
    outcome: Outcome,
    budget: &Budget,
) -> Result<Hint, Undecided> {
    let optimal = outcome.solution().is_some_and(|solution| solution.optimal);
    let lower_bound = outcome.solution().map(|solution| solution.lower_bound);
    let (next, remaining) = match outcome {
        Outcome::Solved(solution) => (solution.moves.first().cloned(), Some(solution.moves.len())),
        Outcome::Unsolvable(Proof::Jam(jam)) => (jam.cleared.into_iter().next(), None),
        Outcome::Unsolvable(_) => {
            (exit::Solver::new(position, budget).and_then(|solver| solver.first_free().ok()?), None)
        }
        Outcome::Unknown(undecided) => return Err(undecided),
    };
    let may_move =
        position.mechanics().moves_left(position.state()) != Some(0) || remaining.is_some();
    Ok(Hint { next: next.filter(|_| may_move), remaining, optimal, lower_bound })
}
