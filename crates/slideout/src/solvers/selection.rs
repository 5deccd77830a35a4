//! Chooses a solver for a position. A fast path answers `None` for what it does not handle.

use super::task::Task;
use super::{doors, exit, general, glide, slide};
use crate::rules::Position;
use crate::{Attempt, Metric, Outcome, Proof, Solution, Stranded, Undecided};

pub(super) const FAST_PATHS: [fn(&Task<'_>) -> Option<Attempt>; 4] =
    [exit::solve, slide::solve, doors::solve, glide::solve];

/// The positions to look at for the proof of a small level, times the square of its pieces: a
/// position costs more the more pieces it has.
const WORK_FOR_A_SMALL_PROOF: u64 = 1_600_000;
/// With more pieces than this the proof is unlikely, and that work falls by the square again.
const PIECES_OF_A_SMALL_LEVEL: u64 = 8;
/// Under `exit`, the general search may store this many pieces' states to shorten a rescue.
const PIECES_FOR_A_RESCUE: u64 = 500_000;

/// Solves a task, with the move limit aside. A solution is at most `task.longest` long, and the
/// shortest unless any will do or the rule is `exit`. The budget must have been started.
pub(super) fn solve(task: &Task<'_>) -> Attempt {
    let attempt = search(task);
    // A lock that never opens tells more than a count of positions.
    if let Outcome::Unsolvable(Proof::Exhausted { states }) = attempt.outcome
        && task.position.mechanics().rule.lets_pieces_stop()
        && let pieces = general::locked_for_good(task.position)
        && !pieces.is_empty()
    {
        let stranded = Stranded { cleared: Vec::new(), pieces, states };
        return Outcome::Unsolvable(Proof::Stranded(stranded)).into();
    }
    attempt
}

fn search(task: &Task<'_>) -> Attempt {
    let search_all = || general::solve(task, false).into();
    let fast = FAST_PATHS.iter().find_map(|fast_path| fast_path(task));
    let mut attempt = fast.filter(|it| is_confirmed(task.position, it)).unwrap_or_else(search_all);
    if let Some(found) = attempt.outcome.solution().filter(|it| it.moves.len() > task.longest) {
        if found.lower_bound > task.longest {
            return Outcome::Unknown(Undecided::too_long(found.lower_bound)).into();
        }
        attempt = search_all();
    }
    let Outcome::Solved(found) = attempt.outcome else { return attempt };
    let found = with_plain_bound(task.position, found);
    if found.optimal || task.any {
        return Outcome::Solved(shorten_briefly(task, found)).into();
    }
    if !task.position.mechanics().rule.lets_pieces_stop() {
        let states = PIECES_FOR_A_RESCUE / task.position.level().piece_count() as u64;
        let task = Task { budget: &task.budget.clone().at_most_states(states), ..*task };
        return Outcome::Solved(shorten(&task, found).0).into();
    }
    match shorten(task, found) {
        (shortest, None) => Outcome::Solved(shortest).into(),
        (best, Some(stop)) => Attempt { outcome: Outcome::Unknown(stop), best: Some(best.moves) },
    }
}

/// Whether the referee accepts the win that a fast path has found, if it has found one.
fn is_confirmed(start: &Position, attempt: &Attempt) -> bool {
    let win = attempt.outcome.solution().map(|found| &found.moves).or(attempt.best.as_ref());
    // Under `exit` a replay costs more than the planner, so only the wins of its searches get one.
    let is_replayed = start.mechanics().rule.lets_pieces_stop() || cfg!(debug_assertions);
    let wins = win.filter(|_| is_replayed).is_none_or(|moves| start.is_won_by(moves));
    debug_assert!(wins, "a fast path's win does not replay: {win:?}");
    wins
}

/// Whether a search that settles for any win still tries to prove a small level's shortest.
fn proves_small_levels(task: &Task<'_>) -> bool {
    !task.first_win && task.position.mechanics().doors.is_some()
}

/// Spends a fixed amount of work on finding a shorter win, or the proof that there is none.
pub(super) fn shorten_briefly(task: &Task<'_>, found: Solution) -> Solution {
    if found.optimal || !proves_small_levels(task) {
        return found;
    }
    let pieces = task.position.pieces().count().max(1) as u64;
    let small = pieces.min(PIECES_OF_A_SMALL_LEVEL);
    let states = WORK_FOR_A_SMALL_PROOF * small.pow(2) / pieces.pow(4);
    let budget = task.budget.clone().at_most_states(states);
    shorten(&Task { budget: &budget, ..*task }, found).0
}

/// Looks for a shorter win, or the proof that there is none. It also says why it stopped early.
fn shorten(task: &Task<'_>, found: Solution) -> (Solution, Option<Undecided>) {
    let task = Task { any: false, longest: found.moves.len() - 1, ..*task };
    let shorter = glide::solve(&task)
        .filter(|attempt| is_confirmed(task.position, attempt))
        .unwrap_or_else(|| general::find_shorter(&task, found.moves.len()).into());
    match shorter.outcome {
        Outcome::Solved(shortest) => (shortest, None),
        Outcome::Unsolvable(_) => (Solution::shortest(found.moves), None),
        Outcome::Unknown(stop) => {
            let moves = shorter.best.filter(|best| best.len() <= task.longest);
            let lower_bound = stop.lower_bound.unwrap_or(0).max(found.lower_bound);
            let best = Solution::at_least(moves.unwrap_or(found.moves), lower_bound);
            let bounds = (Some(best.lower_bound), Some(best.moves.len()));
            let stop = Undecided { lower_bound: bounds.0, upper_bound: bounds.1, ..stop };
            let stop = (!best.optimal).then_some(stop);
            (best, stop)
        }
    }
}

/// A win of a position, with the better of its own lower bound and the one that needs no search.
pub(crate) fn with_plain_bound(position: &Position, found: Solution) -> Solution {
    if found.optimal {
        return found;
    }
    let (_, bound) = general::whole_graph(position, Metric::Moves).start();
    Solution::at_least(found.moves, found.lower_bound.max(bound))
}
