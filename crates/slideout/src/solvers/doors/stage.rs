//! The part of a play between one exit and the next, in which no lock opens and no color changes.

use super::board::Board;
use super::cell_set::CellSet;
use super::mover::{Exit, Mover, Reach};
use crate::Move;
use crate::rules::Position;

/// A mover's index, and the placement that it moves to.
pub(super) type Shuffle = (usize, u16);

pub(super) struct Stage {
    /// The groups with a piece that is not locked.
    pub(super) movers: Vec<Mover>,
}

impl Stage {
    pub(super) fn new(board: &Board<'_>, position: &Position) -> Self {
        let is_locked = |&group: &usize| {
            position.movers(group).all(|piece| position.piece_lock(piece).is_some())
        };
        let (locked, free): (Vec<usize>, Vec<usize>) = position.groups().partition(is_locked);
        let locked = locked.into_iter().flat_map(|group| position.movers(group));
        let taken = board.cells(locked.flat_map(|piece| position.cells(piece)));
        Self {
            movers: free
                .into_iter()
                .map(|group| Mover::new(board, position, group, taken, false))
                .collect(),
        }
    }

    /// The placement of each mover at the start.
    pub(super) fn start(&self) -> Vec<u16> {
        self.movers.iter().map(|mover| mover.start).collect()
    }

    #[inline]
    pub(super) fn occupied(&self, layout: &[u16]) -> CellSet {
        self.movers
            .iter()
            .zip(layout)
            .fold(CellSet::default(), |all, (mover, &at)| all | mover.cells(at))
    }

    /// Plays `shuffles`, and returns the first exit that `leaver` can take after them. `each` sees
    /// every shuffle that moves anything. `None` if one is not possible, or there is no such exit.
    fn replay(
        &self,
        shuffles: &[Shuffle],
        leaver: usize,
        reach: &mut Reach,
        mut each: impl FnMut(Shuffle, &Reach),
    ) -> Option<Exit> {
        let mut layout = self.start();
        let mut occupied = self.occupied(&layout);
        for &(index, to) in shuffles {
            let (mover, from) = (&self.movers[index], std::mem::replace(&mut layout[index], to));
            if from != to {
                let others = occupied ^ mover.cells(from);
                mover.flood(from, others, reach);
                occupied = reach.contains(to).then(|| others | mover.cells(to))?;
                each((index, to), reach);
            }
        }
        let (mover, from) = (&self.movers[leaver], layout[leaver]);
        let others = occupied ^ mover.cells(from);
        mover.flood(from, others, reach);
        let nearness = |exit: &&Exit| reach.iter().position(|placement| placement == exit.from);
        mover.open_exits(others, reach).min_by_key(nearness).copied()
    }

    /// Drops each shuffle that can be spared, and joins a mover's shuffles where it can make the
    /// later one at once. `may_go_on` is asked before each try.
    pub(super) fn shorten(
        &self,
        shuffles: &mut Vec<Shuffle>,
        leaver: usize,
        mut may_go_on: impl FnMut() -> bool,
    ) {
        let (mut reach, mut length) = (Reach::default(), usize::MAX);
        while shuffles.len() < std::mem::replace(&mut length, shuffles.len()) {
            let mut index = 0;
            while index < shuffles.len() && may_go_on() {
                let mover = shuffles[index].0;
                let later = (index + 1..shuffles.len()).find(|&later| shuffles[later].0 == mover);
                let mut tries = [None, later].into_iter().take(1 + usize::from(later.is_some()));
                let shorter = tries.find_map(|later| {
                    let (mut tried, mut kept) = (shuffles.clone(), Vec::new());
                    match later {
                        Some(later) => tried[index] = tried.remove(later),
                        None => _ = tried.remove(index),
                    }
                    self.replay(&tried, leaver, &mut reach, |shuffle, _| kept.push(shuffle))
                        .map(|_| kept)
                });
                match shorter {
                    Some(shorter) => *shuffles = shorter,
                    None => index += 1,
                }
            }
        }
    }

    /// The moves of `shuffles` that let `leaver` out, and its move out.
    pub(super) fn to_moves(
        &self,
        shuffles: &[Shuffle],
        leaver: usize,
        position: &Position,
    ) -> Vec<Move> {
        let (mut moves, mut reach) = (Vec::new(), Reach::default());
        let exit = self.replay(shuffles, leaver, &mut reach, |(mover, to), reach| {
            moves.push(self.movers[mover].move_to(to, reach))
        });
        moves.push(self.movers[leaver].move_out(
            &exit.expect("the search found this exit"),
            &reach,
            position,
        ));
        moves
    }
}
