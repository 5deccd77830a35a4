//! Iterative-deepening A* (IDA*): depth-first search for a win of one length after another.
//!
//! It keeps its stack on the heap, so it can pause for other searches, and several walkers can
//! share one iteration. It never ends on a position that cannot be won.

use super::parallel;
use crate::Stop;
use crate::model::budget::Meter;

/// The work that each walker does between two looks at the budget.
const WORK_PER_TURN: usize = 200_000;

/// A position that moves change in place.
pub(crate) trait Position: Send {
    type Move: Copy + Send;

    fn is_won(&self) -> bool;

    /// Lists the moves that may begin a win of `left` moves, and returns the work that this took.
    /// There is no shorter win. `last` led here.
    fn promising_moves(
        &mut self,
        left: usize,
        last: Option<Self::Move>,
        list: impl FnMut(Self::Move),
    ) -> usize;

    fn play(&mut self, turn: Self::Move);

    fn undo(&mut self, turn: Self::Move);
}

/// A depth-first search through a part of the tree.
#[repr(align(128))] // Two threads must not write to one cache line.
struct Walker<P: Position> {
    position: P,
    /// The moves from the start to `position`.
    path: Vec<P::Move>,
    /// The moves yet to try, each with the number of moves of `path` that come before it.
    stack: Vec<(usize, P::Move)>,
    /// The positions and the work of its last turn.
    spent: (usize, usize),
}

impl<P: Position> Walker<P> {
    fn back_to(&mut self, depth: usize) {
        while self.path.len() > depth
            && let Some(turn) = self.path.pop()
        {
            self.position.undo(turn);
        }
    }

    fn play(&mut self, turn: P::Move) {
        self.position.play(turn);
        self.path.push(turn);
    }

    fn expand(&mut self, length: usize) -> usize {
        let (depth, last) = (self.path.len(), self.path.last().copied());
        self.position.promising_moves(length - depth, last, |turn| self.stack.push((depth, turn)))
    }

    /// Goes on until it has won, has nothing left to try, or has had its turn.
    fn walk(&mut self, length: usize) {
        let (mut positions, mut work) = (0, 0);
        while work < WORK_PER_TURN
            && let Some((depth, turn)) = self.stack.pop()
        {
            self.back_to(depth);
            self.play(turn);
            positions += 1;
            if depth + 1 < length {
                work += self.expand(length);
            } else if self.position.is_won() {
                break;
            }
        }
        self.spent = (positions, work);
    }
}

pub(crate) struct IdaStar<P: Position> {
    walkers: Vec<Walker<P>>,
    length: usize,
    stride: usize,
}

impl<P: Position> IdaStar<P> {
    /// Each of `starts`, which are all the same and not won, is for one walker. No win is shorter
    /// than `length`, and the lengths of wins differ from it by multiples of `stride`.
    pub(crate) fn new(starts: impl Iterator<Item = P>, length: usize, stride: usize) -> Self {
        let walker =
            |position| Walker { position, path: Vec::new(), stack: Vec::new(), spent: (0, 0) };
        let mut walkers: Vec<Walker<P>> = starts.map(walker).collect();
        walkers[0].expand(length);
        Self { walkers, length, stride }
    }

    /// No win is shorter than this.
    pub(crate) fn lower_bound(&self) -> usize {
        self.length
    }

    /// Searches for a few milliseconds, and returns a shortest win if it comes upon one.
    pub(crate) fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<P::Move>>, Stop> {
        if self.walkers.iter().all(|walker| walker.stack.is_empty()) {
            self.length += self.stride;
            self.walkers[0].back_to(0);
            return meter.work(self.walkers[0].expand(self.length)).map(|()| None);
        }
        self.share_work();
        let length = self.length;
        parallel::for_each(
            &mut self.walkers,
            &mut Vec::new(),
            || (),
            meter,
            |walker, ()| walker.walk(length),
        );
        for walker in &self.walkers {
            meter.count(walker.spent.0, walker.spent.1)?;
        }
        let winner = self.walkers.iter().find(|walker| walker.position.is_won());
        Ok(winner.map(|walker| walker.path.clone()))
    }

    /// Gives each idle walker the untried move that is nearest the start, as it leads to the most.
    fn share_work(&mut self) {
        for idle in 0..self.walkers.len() {
            if !self.walkers[idle].stack.is_empty() {
                continue;
            }
            let busy = self.walkers.iter_mut().filter(|walker| walker.stack.len() > 1);
            let Some(giver) = busy.min_by_key(|walker| walker.stack[0].0) else { return };
            let (depth, turn) = giver.stack.remove(0);
            let (path, taker) = (giver.path[..depth].to_vec(), &mut self.walkers[idle]);
            taker.back_to(0);
            path.into_iter().for_each(|turn| taker.play(turn));
            taker.stack.push((depth, turn));
        }
    }
}
