//! Follows the snakes that meet a deflector, as pieces leave.
//!
//! Each head walks its route up to the first piece in its way, waits for that one to leave, and
//! goes on from there. When a deflector that it has passed is spent, it goes back to that cell.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::free_groups::FreeGroups;
use super::route_map::{CycleDetector, RouteMap};
use crate::{Cell, Direction};

pub(super) struct DeflectedSnakes<'a> {
    map: &'a RouteMap<'a>,
    walks: Vec<Walk>,
    pub(super) spent: FixedBitSet,
    /// For each group, the walks that wait for it, each with its number of rewinds at the time.
    waiting: FxHashMap<u32, Vec<(u32, u32)>>,
    /// For each one-use deflector, the walks that turned at it, each with its index in `turns`.
    passed: FxHashMap<u32, Vec<(u32, u32)>>,
}

/// A snake on its way in one of its directions.
struct Walk {
    piece: usize,
    direction: Direction,
    head: Head,
    /// The one-use deflectors that it has turned at, each with the head as it arrived there.
    turns: Vec<(u32, Head)>,
    is_through: bool,
    rewinds: u32,
}

#[derive(Clone, Copy)]
struct Head {
    at: Cell,
    heading: Direction,
    /// The directions that it has taken, as bits.
    headings: u8,
    cycle: CycleDetector,
}

impl Head {
    /// Only a route that goes both up and down, or both left and right, can meet itself.
    fn has_turned_back(self) -> bool {
        let has = |direction: Direction| self.headings >> direction as u8 & 1 == 1;
        Direction::ALL.into_iter().any(|direction| has(direction) && has(direction.opposite()))
    }
}

impl<'a> DeflectedSnakes<'a> {
    pub(super) fn new(map: &'a RouteMap<'a>) -> Self {
        let spent = FixedBitSet::with_capacity(map.level.deflectors().len());
        let (walks, waiting, passed) = Default::default();
        Self { map, walks, spent, waiting, passed }
    }

    pub(super) fn add(&mut self, piece: usize, direction: Direction, groups: &mut FreeGroups) {
        let at = self.map.level.piece(piece).cells()[0];
        let head = Head { at, heading: direction, headings: 0, cycle: CycleDetector::default() };
        let (turns, is_through, rewinds) = Default::default();
        self.walks.push(Walk { piece, direction, head, turns, is_through, rewinds });
        self.advance(self.walks.len() - 1, groups);
    }

    /// Lets those go on who waited for `group`, which has left.
    #[inline]
    pub(super) fn release(&mut self, group: usize, groups: &mut FreeGroups) {
        if self.waiting.is_empty() {
            return;
        }
        for (index, rewinds) in self.waiting.remove(&(group as u32)).unwrap_or_default() {
            let walk = &self.walks[index as usize];
            if walk.rewinds == rewinds && !groups.members[walk.piece].gone {
                self.advance(index as usize, groups);
            }
        }
    }

    /// Takes deflectors away, and lets those who had turned at them go straight on instead.
    pub(super) fn spend(&mut self, deflectors: &[usize], groups: &mut FreeGroups) {
        self.spent.extend(deflectors.iter().copied());
        for deflector in deflectors.iter().map(|&deflector| deflector as u32) {
            for (index, turn) in self.passed.remove(&deflector).unwrap_or_default() {
                let walk = &mut self.walks[index as usize];
                let member = groups.members[walk.piece];
                let still_turns = |&&(at, _): &&(u32, Head)| at == deflector && !member.gone;
                let Some(&(_, head)) = walk.turns.get(turn as usize).filter(still_turns) else {
                    continue;
                };
                if std::mem::take(&mut walk.is_through) {
                    groups.obstruct(member, walk.direction);
                }
                walk.turns.truncate(turn as usize);
                (walk.head, walk.rewinds) = (head, walk.rewinds + 1);
                self.advance(index as usize, groups);
            }
        }
    }

    fn advance(&mut self, index: usize, groups: &mut FreeGroups) {
        let level = self.map.level;
        let Walk { piece, direction, head, turns, is_through, rewinds } = &mut self.walks[index];
        let member = groups.members[*piece];
        let spent = |deflector: usize| self.spent.contains(deflector);
        let (mut leg, mut ends_at) = self.map.leg(head.at, head.heading, spent);
        loop {
            if self.map.is_stopped() {
                return;
            }
            head.headings |= 1 << head.heading as u8;
            for (cell, mark) in self.map.occupants(leg) {
                if self.map.always_stops(level.piece(*piece), mark) {
                    return;
                }
                let other = groups.members[mark as usize];
                if !other.gone && other.group != member.group {
                    // It stops short of the cell, since a deflector may lie under the piece.
                    let before = cell.step(leg.direction.opposite(), level.width(), level.height());
                    head.at = before.unwrap_or(head.at);
                    self.waiting.entry(other.group).or_default().push((index as u32, *rewinds));
                    return;
                }
            }
            let Some(deflector) = ends_at else { break };
            head.at = leg.to;
            if level.deflectors()[deflector].once {
                let turn = (index as u32, turns.len() as u32);
                self.passed.entry(deflector as u32).or_default().push(turn);
                turns.push((deflector as u32, *head));
            }
            if head.cycle.repeats(deflector) {
                return;
            }
            head.heading = level.deflectors()[deflector].direction;
            (leg, ends_at) = self.map.leg_after(deflector, spent);
        }
        let mover = (level.piece(*piece), *direction);
        if !head.has_turned_back() || !self.map.route(mover, spent).loops {
            *is_through = true;
            groups.clear(member, *direction);
        }
    }
}
