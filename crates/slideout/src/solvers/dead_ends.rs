//! Whether legal moves can spoil a position that can be won.

use super::glide::taps;
use super::task::Task;
use super::{exit, general, selection};
use crate::rules::Position;
use crate::{Budget, DeadEnds, Move, Options, Verdict};

/// Unless the caller bounds them, the general search looks at this many positions for dead ends.
/// A large level has too many to decide, and every level of a pack would use up the whole timeout.
const POSITIONS: u64 = 2_000_000;
const POSITIONS_WITH_ANY: u64 = 200_000;
/// It looks at this many to see whether the start of a losing play has lost already.
const POSITIONS_FOR_A_LOSS: u64 = 2_000;

/// Whether legal moves can spoil the position that `win` wins, with the move limit aside.
pub(crate) fn dead_ends(position: &Position, win: &[Move], options: &Options) -> DeadEnds {
    let budget = &options.budget;
    if position.cannot_be_spoiled() {
        return DeadEnds::No;
    }
    exit::dead_ends(position, win, budget).unwrap_or_else(|| {
        let is_thorough = options.seeks_shortest(position.level());
        let most = if is_thorough { POSITIONS } else { POSITIONS_WITH_ANY };
        let budget = budget.started().with_default_states(most);
        let found = taps::dead_ends(position, &budget);
        match found.unwrap_or_else(|| general::dead_ends(position, &budget)) {
            DeadEnds::Yes(moves) if position.mechanics().rule.lets_pieces_stop() => {
                DeadEnds::Yes(until_lost(position, moves, &budget))
            }
            other => other,
        }
    })
}

/// Cuts a losing play after the first move from which a short search proves it lost, by bisection.
fn until_lost(start: &Position, mut moves: Vec<Move>, budget: &Budget) -> Vec<Move> {
    let mut too_few = 0;
    while too_few + 1 < moves.len() && !budget.has_run_out() {
        let (middle, mut position) = (too_few.midpoint(moves.len()), start.clone());
        for turn in &moves[..middle] {
            let mut effect = position.judge_without_limit(turn).expect("a losing play is legal");
            position.apply(&mut effect);
        }
        let budget = budget.clone().at_most_states(POSITIONS_FOR_A_LOSS);
        match selection::solve(&Task::verdict(&position, &budget)).outcome.verdict() {
            Verdict::Unsolvable => moves.truncate(middle),
            _ => too_few = middle,
        }
    }
    moves
}
