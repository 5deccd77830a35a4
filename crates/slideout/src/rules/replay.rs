//! Replays a list of moves from the start of a level.

use super::{Illegal, Position};
use crate::{Level, Move};

/// How a list of moves ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replay {
    /// Every move is legal, and the last position is won.
    Won,
    /// Every move is legal, but the goal is not reached.
    #[non_exhaustive]
    StopsShort {
        /// The indices of the pieces that have yet to leave or to reach their target.
        unfinished: Vec<usize>,
    },
    /// A move breaks the rules.
    #[non_exhaustive]
    Illegal {
        /// The index of the first such move, from 0.
        index: usize,
        /// What is wrong with it.
        reason: Illegal,
    },
}

/// Replays `moves` by the plain rules, which share no logic with the solvers.
pub fn verify(level: &Level, moves: &[Move]) -> Replay {
    let mut position = Position::new(level);
    for (index, turn) in moves.iter().enumerate() {
        if let Err(reason) = position.play(turn) {
            return Replay::Illegal { index, reason };
        }
    }
    let unfinished: Vec<usize> = position.unfinished().collect();
    if unfinished.is_empty() { Replay::Won } else { Replay::StopsShort { unfinished } }
}
