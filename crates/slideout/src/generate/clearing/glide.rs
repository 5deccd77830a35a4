//! Glide: a piece has one direction, so its exit is the side of the board that it points to.

use super::exits::{ExitSet, Exits};
use super::grid::Mover;
use crate::generate::random::Random;
use crate::model::bits::ones;
use crate::{Cell, Direction};

/// The four sides of the board, in the order of [`Direction::ALL`].
pub(super) struct Sides;

impl Exits for Sides {
    fn count(&self) -> usize {
        Direction::ALL.len()
    }

    fn open(&self, mover: &Mover<'_>, among: ExitSet) -> ExitSet {
        let is_open = |&exit: &usize| mover.has_clear_run(mover.corner, Direction::ALL[exit]);
        ones(among).filter(is_open).map(|exit| 1 << exit).sum()
    }

    fn way_out(&self, mover: &Mover<'_>, exit: usize) -> (Cell, Direction) {
        (mover.corner, Direction::ALL[exit])
    }

    fn move_aside(
        &self,
        mover: &Mover<'_>,
        among: ExitSet,
        random: &mut Random,
    ) -> Option<(Cell, ExitSet)> {
        let places = mover.places();
        let stop = |exit: usize| {
            let direction = Direction::ALL[exit];
            let next =
                |&corner: &Cell| mover.step(corner, direction).filter(|&at| places.contains(at));
            let end = std::iter::successors(next(&mover.corner), next).last()?;
            // The open edge stops nothing.
            let is_stopped = mover.block.at(end).all(|cell| mover.step(cell, direction).is_some());
            is_stopped.then_some((end, 1 << exit))
        };
        random.take(&mut ones(among).filter_map(stop).collect())
    }
}
