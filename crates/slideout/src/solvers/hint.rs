//! The move to make now.

use super::glide::taps::is_tap_game;
use super::task::Task;
use super::{exit, move_limit};
use crate::rules::Position;
use crate::{Attempt, Budget, Level, Move, Options, Outcome, Proof, Solution, Undecided};

/// On a level with doors, a hint looks for a shortest solution only if its first one is no longer
/// than this. There and in a tap game, it looks only among this many positions.
const LONGEST_TO_SHORTEN: usize = 12;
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
}

/// A safe hint: if the level can be won, it still can after this move.
///
/// It starts a shortest solution, unless any will do. On a level with doors any always will, since
/// a shortest one is out of reach for all but the smallest. In a tap game it settles for a short one
/// if a shortest one is not proven in a moment.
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
    let budget = task.budget.clone().at_most_states(POSITIONS_TO_SHORTEN);
    if !task.any && is_tap_game(position) {
        return match move_limit::solve(&Task { budget: &budget, ..task }) {
            Attempt { best: Some(moves), .. } => {
                Outcome::Solved(Solution { moves, optimal: false })
            }
            Attempt { outcome: Outcome::Unknown(_), .. } => {
                move_limit::solve(&Task { any: true, ..task }).outcome
            }
            Attempt { outcome, .. } => outcome,
        };
    }
    if task.any || position.mechanics().doors.is_none() {
        return move_limit::solve(&task).outcome;
    }
    let first = move_limit::solve(&Task { any: true, ..task }).outcome;
    if first.solution().is_none_or(|found| found.optimal || found.moves.len() > LONGEST_TO_SHORTEN)
    {
        return first;
    }
    let shortest = move_limit::solve(&Task { budget: &budget, ..task }).outcome;
    if shortest.solution().is_some() { shortest } else { first }
}

pub(crate) fn hint_from(
    position: &Position,
    outcome: Outcome,
    budget: &Budget,
) -> Result<Hint, Undecided> {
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
    Ok(Hint { next: next.filter(|_| may_move), remaining })
}
