//! What wins: every piece with a target is there, and every goal is covered.

use super::mechanics::{Mechanics, Targets};
use super::state::State;
use crate::{Cell, Target};

impl Mechanics {
    /// Where a piece must end, if anywhere.
    pub(crate) fn target(&self, piece: usize) -> Option<Target> {
        match self.targets {
            Targets::AllOut => Some(Target::Out),
            Targets::Chosen => self.level.piece(piece).target(),
        }
    }

    /// The pieces that have yet to leave, or to reach their target.
    pub(crate) fn unfinished(&self, state: &State) -> impl Iterator<Item = usize> {
        (0..state.pieces.len()).filter(move |&piece| match self.target(piece) {
            None => false,
            Some(Target::Out) => !state.pieces[piece].gone,
            Some(Target::Cell(target)) => {
                let corner = Cell::corner(self.level.piece(piece).cells());
                state.pieces[piece].shift.apply(corner) != target
            }
        })
    }

    /// The indices of the goals that no piece covers.
    pub(crate) fn unmet_goals(&self, state: &State) -> impl Iterator<Item = usize> {
        self.goals.iter().flat_map(move |goals| goals.unmet(&self.level, state))
    }

    pub(crate) fn is_won(&self, state: &State) -> bool {
        self.unfinished(state).next().is_none() && self.unmet_goals(state).next().is_none()
    }
}
