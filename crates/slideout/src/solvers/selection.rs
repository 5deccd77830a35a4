//! Chooses a solver for a position. A fast path answers `None` for what it does not handle.

use super::glide::{self, taps};
use super::task::Task;
use super::{doors, exit, general, slide};
use crate::model::budget::Deadline;
use crate::rules::Position;
use crate::{
    Attempt, Budget, DeadEnds, Move, Options, Outcome, Proof, Solution, Stranded, Undecided,
    Verdict,
};

pub(super) const FAST_PATHS: [fn(&Task<'_>) -> Option<Attempt>; 4] =
    [exit::solve, slide::solve, doors::solve, glide::solve];

/// Unless the caller bounds them, the general search looks at this many positions for dead ends.
/// A large level has too many to decide, and every level of a pack would use up the whole timeout.
const POSITIONS_FOR_DEAD_ENDS: u64 = 2_000_000;
const POSITIONS_FOR_DEAD_ENDS_WITH_ANY: u64 = 200_000;
/// It looks at this many to see whether the start of a losing play has lost already.
const POSITIONS_FOR_A_LOSS: u64 = 2_000;
/// Under `exit`, it may store this many pieces' states to shorten a rescue.
const PIECES_FOR_A_RESCUE: u64 = 500_000;

/// Solves a task, with the move limit aside. A solution is at most `task.longest` long, and the
/// shortest unless any will do or the rule is `exit`.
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
    let deadline = Deadline::start(task.budget);
    let Some(attempt) = FAST_PATHS.iter().find_map(|fast_path| fast_path(task)) else {
        return general::solve(&Task { budget: &deadline.rest(), ..*task }, false).into();
    };
    match attempt.outcome {
        Outcome::Solved(Solution { moves, optimal: true }) if moves.len() > task.longest => {
            Outcome::Unknown(Undecided::too_long(moves.len())).into()
        }
        Outcome::Solved(Solution { moves, .. }) if moves.len() > task.longest => {
            general::solve(&Task { budget: &deadline.rest(), ..*task }, false).into()
        }
        Outcome::Solved(Solution { moves, optimal: false }) if !task.any && !moves.is_empty() => {
            shorten(task, moves, deadline.rest())
        }
        _ => attempt,
    }
}

/// Lets the general search find a shorter win than `moves`, or prove that there is none.
fn shorten(task: &Task<'_>, moves: Vec<Move>, mut budget: Budget) -> Attempt {
    let promises_shortest = task.position.mechanics().rule.lets_pieces_stop();
    if !promises_shortest {
        budget =
            budget.at_most_states(PIECES_FOR_A_RESCUE / task.position.level().piece_count() as u64);
    }
    let solved =
        |moves: Vec<Move>, optimal: bool| Outcome::Solved(Solution { moves, optimal }).into();
    match general::find_shorter(&Task { budget: &budget, ..*task }, moves.len()) {
        Outcome::Solved(shorter) => Outcome::Solved(shorter).into(),
        Outcome::Unsolvable(_) => solved(moves, true),
        Outcome::Unknown(stop) if stop.lower_bound >= Some(moves.len()) => solved(moves, true),
        Outcome::Unknown(_) if !promises_shortest => solved(moves, false),
        outcome @ Outcome::Unknown(_) => Attempt { outcome, best: Some(moves) },
    }
}

/// Whether legal moves can spoil the position that `win` wins, with the move limit aside.
pub(crate) fn dead_ends(position: &Position, win: &[Move], options: &Options) -> DeadEnds {
    let budget = &options.budget;
    if position.cannot_be_spoiled() {
        return DeadEnds::No;
    }
    exit::dead_ends(position, win, budget).unwrap_or_else(|| {
        let most =
            if options.any { POSITIONS_FOR_DEAD_ENDS_WITH_ANY } else { POSITIONS_FOR_DEAD_ENDS };
        let budget = budget.clone().with_default_states(most);
        let deadline = Deadline::start(&budget);
        let found = taps::dead_ends(position, &budget);
        match found.unwrap_or_else(|| general::dead_ends(position, &budget)) {
            DeadEnds::Yes(moves) if position.mechanics().rule.lets_pieces_stop() => {
                DeadEnds::Yes(until_lost(position, moves, &deadline))
            }
            other => other,
        }
    })
}

/// Cuts a losing play after the first move from which a short search proves it lost, by bisection.
fn until_lost(start: &Position, mut moves: Vec<Move>, deadline: &Deadline<'_>) -> Vec<Move> {
    let mut too_few = 0;
    while too_few + 1 < moves.len() && !deadline.has_passed() {
        let (middle, mut position) = (too_few.midpoint(moves.len()), start.clone());
        for turn in &moves[..middle] {
            let mut effect = position.judge_without_limit(turn).expect("a losing play is legal");
            position.apply(&mut effect);
        }
        let budget = deadline.rest().at_most_states(POSITIONS_FOR_A_LOSS);
        let options = Options::default().any(true).budget(budget);
        match search(&Task::new(&position, &options)).outcome.verdict() {
            Verdict::Unsolvable => moves.truncate(middle),
            _ => too_few = middle,
        }
    }
    moves
}
