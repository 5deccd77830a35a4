//! Follows the snakes that meet a deflector, as pieces leave.
//!
//! Each walks its route up to the first piece in its way, waits for that one to leave, and goes on
//! from there. It starts again only when a deflector that it has passed is spent.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::course::{Course, LapWatch};
use super::planner::Roster;
use crate::model::level::WALL;
use crate::{Cell, Direction, OwnBody};

pub(super) struct Travellers<'a> {
    course: &'a Course<'a>,
    travellers: Vec<Traveller>,
    pub(super) spent: Bits,
    /// Who waits for each set, by its leader.
    waiting: FxHashMap<u32, Vec<Ticket>>,
    /// Who has passed each one-use deflector.
    passed: FxHashMap<u32, Vec<Ticket>>,
}

/// A snake on its way in one of its directions.
#[derive(Clone, Copy)]
struct Traveller {
    piece: usize,
    direction: Direction,
    at: Cell,
    heading: Direction,
    laps: LapWatch,
    is_through: bool,
    restarts: u32,
}

/// A traveller's place in a list, which is void once it has started again.
#[derive(Clone, Copy)]
struct Ticket {
    traveller: u32,
    restarts: u32,
}

impl<'a> Travellers<'a> {
    pub(super) fn new(course: &'a Course<'a>) -> Self {
        let spent = Bits::new(course.level.deflectors().len());
        Self {
            course,
            travellers: Vec::new(),
            spent,
            waiting: FxHashMap::default(),
            passed: FxHashMap::default(),
        }
    }

    pub(super) fn add(&mut self, piece: usize, direction: Direction, roster: &mut Roster) {
        self.travellers.push(self.at_start(piece, direction, 0));
        self.advance(self.travellers.len() - 1, roster);
    }

    /// Lets those go on who waited for the set of `leader`, which has left.
    #[inline]
    pub(super) fn release(&mut self, leader: usize, roster: &mut Roster) {
        if self.waiting.is_empty() {
            return;
        }
        for ticket in self.waiting.remove(&(leader as u32)).unwrap_or_default() {
            if let Some(index) = self.holder(ticket, roster) {
                self.advance(index, roster);
            }
        }
    }

    /// Takes deflectors away, and sends those who had passed them back to their start.
    pub(super) fn spend(&mut self, deflectors: &[usize], roster: &mut Roster) {
        for &deflector in deflectors {
            self.spent.insert(deflector);
        }
        for &deflector in deflectors {
            for ticket in self.passed.remove(&(deflector as u32)).unwrap_or_default() {
                let Some(index) = self.holder(ticket, roster) else { continue };
                let Traveller { piece, direction, is_through, restarts, .. } =
                    self.travellers[index];
                if is_through {
                    roster.obstruct(roster.members[piece], direction);
                }
                self.travellers[index] = self.at_start(piece, direction, restarts + 1);
                self.advance(index, roster);
            }
        }
    }

    fn at_start(&self, piece: usize, direction: Direction, restarts: u32) -> Traveller {
        let at = self.course.level.piece(piece).cells()[0];
        Traveller {
            piece,
            direction,
            at,
            heading: direction,
            laps: LapWatch::default(),
            is_through: false,
            restarts,
        }
    }

    /// The traveller of a ticket that still counts.
    fn holder(&self, ticket: Ticket, roster: &Roster) -> Option<usize> {
        let traveller = &self.travellers[ticket.traveller as usize];
        let counts = traveller.restarts == ticket.restarts && !roster.members[traveller.piece].gone;
        counts.then_some(ticket.traveller as usize)
    }

    fn advance(&mut self, index: usize, roster: &mut Roster) {
        let level = self.course.level;
        let traveller = &mut self.travellers[index];
        let ticket = Ticket { traveller: index as u32, restarts: traveller.restarts };
        let (piece, member) = (traveller.piece, roster.members[traveller.piece]);
        let spent = |deflector: usize| self.spent.contains(deflector);
        loop {
            let (leg, deflector) = self.course.leg(traveller.at, traveller.heading, spent);
            for (cell, mark) in self.course.occupants(leg) {
                if mark == WALL || (mark as usize == piece && level.own_body() == OwnBody::Blocks) {
                    return;
                }
                let other = roster.members[mark as usize];
                if !other.gone && other.leader != member.leader {
                    // It stops short of the cell, since a deflector may lie under the piece.
                    let before = cell.step(leg.direction.opposite(), level.width(), level.height());
                    traveller.at = before.unwrap_or(traveller.at);
                    self.waiting.entry(other.leader).or_default().push(ticket);
                    return;
                }
            }
            let Some(deflector) = deflector else { break };
            if traveller.laps.repeats(deflector) {
                return;
            }
            if level.deflectors()[deflector].once {
                self.passed.entry(deflector as u32).or_default().push(ticket);
            }
            (traveller.at, traveller.heading) = (leg.to, level.deflectors()[deflector].direction);
        }
        if !self.course.route(level.piece(piece), traveller.direction, spent).loops {
            traveller.is_through = true;
            roster.clear(member, traveller.direction);
        }
    }
}
