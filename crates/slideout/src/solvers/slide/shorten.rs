//! Makes a solution shorter, as far as that is cheap.
//!
//! First, hops are dropped wherever the rest still wins. Then ever longer stretches of the play
//! are solved anew as small puzzles of their own, in which pieces keep to the spots that they pass
//! in that stretch, and all others are walls.

use super::account::{Account, Metered};
use super::board::Board;
use super::puzzle::{Hop, Kind, Puzzle};
use super::spot::{Rows, Spot};
use super::{Finding, shortest};
use crate::Stop;

/// The hops in the shortest stretches.
const FIRST_STRETCH: usize = 16;
/// The positions after which one stretch is left as it is.
const PATIENCE: usize = 200_000;
/// The work after which the play is left as it is: about a second's.
const EFFORT: u64 = 200_000_000;
/// The most orders that are replayed to see whether an earlier one is needed.
const HORIZON: usize = 500;

/// The piece in this slot goes to this spot, from wherever it is.
type Order = (usize, Spot);

/// When the budget runs out, the best solution so far is the answer.
pub(super) fn shorten(puzzle: &Puzzle, hops: &[Hop], account: &mut Metered<'_>) -> Vec<Hop> {
    let mut spots = puzzle.start.clone();
    let orders = hops.iter().map(|&hop| {
        let slot = puzzle.slot_of(&spots, hop);
        spots[slot] = hop.to;
        (slot, hop.to)
    });
    let mut play = Play {
        puzzle,
        orders: orders.collect(),
        enough_work: account.work_done() + EFFORT,
        board: Board::new(puzzle),
    };
    _ = play.improve(account);
    play.hops()
}

struct Play<'a> {
    puzzle: &'a Puzzle,
    /// They always win.
    orders: Vec<Order>,
    board: Board<'a>,
    enough_work: u64,
}

impl Play<'_> {
    fn improve(&mut self, account: &mut Metered<'_>) -> Result<(), Stop> {
        let mut stretch = FIRST_STRETCH;
        loop {
            self.thin_out(account)?;
            let (before, mut start) = (self.orders.len(), 0);
            while start == 0 || start + stretch / 2 < self.orders.len() {
                self.check_effort(account)?;
                self.solve_anew(start, self.orders.len().min(start + stretch), account)?;
                start += stretch / 2;
            }
            if stretch >= before && self.orders.len() == before {
                return Ok(());
            }
            stretch = self.orders.len().min(2 * stretch).max(FIRST_STRETCH);
        }
    }

    fn check_effort(&self, account: &Metered<'_>) -> Result<(), Stop> {
        if account.work_done() < self.enough_work { Ok(()) } else { Err(Stop::Time) }
    }

    /// The position after this many orders.
    fn position(&self, orders: usize) -> Vec<Spot> {
        let mut spots = self.puzzle.start.clone();
        self.orders[..orders].iter().for_each(|&(slot, to)| spots[slot] = to);
        spots
    }

    /// Drops orders, last first, until none can go.
    fn thin_out(&mut self, account: &mut Metered<'_>) -> Result<(), Stop> {
        loop {
            let before = self.orders.len();
            let mut spots = self.puzzle.start.clone();
            let undo = |&(slot, to): &Order| (slot, std::mem::replace(&mut spots[slot], to));
            let undoing: Vec<Order> = self.orders.iter().map(undo).collect();
            for (index, (slot, from)) in undoing.into_iter().enumerate().rev() {
                spots[slot] = from;
                self.check_effort(account)?;
                self.try_without(index, spots.clone(), account)?;
            }
            if self.orders.len() == before {
                return Ok(());
            }
        }
    }

    /// Drops one order, and the later ones that then cannot be followed, if that still wins.
    /// `planned` is the position before it.
    fn try_without(
        &mut self,
        index: usize,
        mut planned: Vec<Spot>,
        account: &mut Metered<'_>,
    ) -> Result<(), Stop> {
        self.board.set(&planned);
        let (mut kept, mut end) = (Vec::new(), index);
        while end == index || self.board.spots() != planned {
            let Some(&(slot, to)) = self.orders.get(end) else {
                if self.puzzle.is_won(self.board.spots()) {
                    break;
                }
                return Ok(());
            };
            if end - index > HORIZON {
                return Ok(());
            }
            planned[slot] = to;
            if end != index {
                kept.extend(follow(&mut self.board, (slot, to)));
            }
            account.work(planned.len() + self.board.effort())?;
            end += 1;
        }
        self.orders.splice(index..end, kept);
        Ok(())
    }

    fn solve_anew(
        &mut self,
        start: usize,
        end: usize,
        account: &mut Metered<'_>,
    ) -> Result<(), Stop> {
        let (part, slots) = self.part(start, end);
        account.work(end + (end - start) * self.puzzle.height)?;
        if let Some(Finding::Path(hops)) = shortest(&part, PATIENCE, account)? {
            self.orders.splice(start..end, hops.iter().map(|hop| (slots[hop.kind], hop.to)));
        }
        Ok(())
    }

    /// The puzzle that the orders from `start` to `end` solve, and the slot of each of its kinds.
    fn part(&mut self, start: usize, end: usize) -> (Puzzle, Vec<usize>) {
        let (puzzle, first, last) = (self.puzzle, self.position(start), self.position(end));
        let mut passed: Vec<Option<Rows>> = vec![None; first.len()];
        self.board.set(&first);
        for &(slot, to) in &self.orders[start..end] {
            let passed = passed[slot].get_or_insert_with(|| Rows::of(puzzle.height, [first[slot]]));
            let mut spot = self.board.spots()[slot];
            let turn = self.board.route(slot, to);
            let run = turn.out.into_iter().cycle();
            for direction in turn.path.into_iter().chain(run) {
                let Some(next) = puzzle.kind(slot).step(spot, direction) else { break };
                passed.insert(next);
                spot = next;
            }
            self.board.put(slot, to);
        }
        let (mut walls, mut kinds, mut slots) = (puzzle.walls.clone(), Vec::new(), Vec::new());
        for (slot, passed) in passed.into_iter().enumerate() {
            let kind = puzzle.kind(slot);
            if let Some(region) = passed {
                let target = if end == self.orders.len() { kind.target } else { Some(last[slot]) };
                kinds.push(Kind {
                    region,
                    target,
                    slots: slots.len()..slots.len() + 1,
                    ..kind.clone()
                });
                slots.push(slot);
            } else if first[slot] != Spot::GONE {
                kind.shape.toggle(first[slot], &mut walls);
            }
        }
        let part = Puzzle {
            walls,
            kinds,
            start: slots.iter().map(|&slot| first[slot]).collect(),
            kind_of: (0..slots.len()).collect(),
            pieces: slots.iter().map(|&slot| puzzle.pieces[slot]).collect(),
            ..*puzzle
        };
        (part, slots)
    }

    /// The play as hops, of which no two in a row make one unit.
    fn hops(mut self) -> Vec<Hop> {
        self.board.set(&self.puzzle.start);
        let mut done: Vec<(usize, Hop)> = Vec::new();
        for &(slot, to) in &self.orders {
            while let Some(&(last, hop)) = done.last().filter(|last| last.0 == slot) {
                self.board.put(last, hop.from);
                if hop.from != to && !self.board.can_reach(slot, to) {
                    self.board.put(last, hop.to);
                    break;
                }
                done.pop();
            }
            let from = self.board.spots()[slot];
            if from != to {
                self.board.put(slot, to);
                done.push((slot, Hop { kind: self.puzzle.kind_of[slot], from, to }));
            }
        }
        done.into_iter().map(|(_, hop)| hop).collect()
    }
}

/// Carries out an order if it is legal.
fn follow(board: &mut Board<'_>, (slot, to): Order) -> Option<Order> {
    board.can_reach(slot, to).then(|| {
        board.put(slot, to);
        (slot, to)
    })
}
