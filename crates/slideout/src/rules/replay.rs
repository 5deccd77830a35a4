//! Replays a list of moves from the start of a level.

use super::effect::Illegal;
use super::position::Position;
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
        /// The indices of the goals that no piece covers.
        unmet_goals: Vec<usize>,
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
///
/// ```
/// use slideout::{Level, Move, Replay, verify};
///
/// let level: Level = "X0.1".parse()?;
/// assert_eq!(verify(&level, &[Move::tap(1), Move::tap(0)]), Replay::Won);
/// assert!(matches!(verify(&level, &[Move::tap(0)]), Replay::Illegal { index: 0, .. }));
/// # Ok::<(), slideout::Error>(())
/// ```
pub fn verify(level: &Level, moves: &[Move]) -> Replay {
    let mut position = Position::new(level);
    for (index, turn) in moves.iter().enumerate() {
        if let Err(reason) = position.play(turn) {
            return Replay::Illegal { index, reason };
        }
    }
    if position.is_won() {
        return Replay::Won;
    }
    let (mechanics, state) = (position.mechanics(), position.state());
    Replay::StopsShort {
        unfinished: mechanics.unfinished(state).collect(),
        unmet_goals: mechanics.unmet_goals(state).collect(),
    }
}
