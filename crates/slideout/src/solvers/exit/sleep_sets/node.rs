//! A node of the search over orders, and what the search is after.

use crate::solvers::exit::bits::Bits;

#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    Win,
    /// End with `stayer` still on the board. The groups in `sure` leave in every play.
    LeaveBehind {
        stayer: usize,
        sure: &'a Bits,
    },
}

impl Goal<'_> {
    pub(super) fn stayer(self) -> Option<usize> {
        match self {
            Self::Win => None,
            Self::LeaveBehind { stayer, .. } => Some(stayer),
        }
    }
}

/// A position, and its sleep set: the free moves that another branch of the search makes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub(super) gone: Bits,
    pub(super) spent: Bits,
    pub(super) sleep_set: Vec<FreeMove>,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct FreeMove {
    pub(super) departure: usize,
    pub(super) spends: Vec<usize>,
}

impl Node {
    pub(super) fn bytes(&self) -> usize {
        let postponed =
            self.sleep_set.iter().map(|postponed| 64 + size_of_val(&postponed.spends[..]));
        128 + size_of_val(&self.gone.words[..])
            + size_of_val(&self.spent.words[..])
            + postponed.sum::<usize>()
    }
}
