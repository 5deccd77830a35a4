//! What doors and glide differ in: which exits there are, and how a piece moves aside.

use super::grid::Mover;
use crate::generate::random::Random;
use crate::{Cell, Direction};

/// A set of exits, with a bit for each. An exit is a door, or under glide one side of the board.
pub(super) type ExitSet = u64;

pub(super) trait Exits {
    fn count(&self) -> usize;

    /// The exits, `among` these, by which a piece could leave in one move.
    fn open(&self, mover: &Mover<'_>, among: ExitSet) -> ExitSet;

    /// The corner from which a piece runs out by an open exit, and the direction of that run.
    fn way_out(&self, mover: &Mover<'_>, exit: usize) -> (Cell, Direction);

    /// The corner after a random move that stays on the board, if there is one. With it come the
    /// exits, `among` these, that the piece may still be given after such a move.
    fn move_aside(
        &self,
        mover: &Mover<'_>,
        among: ExitSet,
        random: &mut Random,
    ) -> Option<(Cell, ExitSet)>;
}
