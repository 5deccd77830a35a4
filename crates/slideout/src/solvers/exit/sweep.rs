//! Finds the cells that have a straight run to the edge, as pieces leave.
//!
//! Each lane has a front that starts at the edge and only moves inward. It passes the cells of the
//! outermost piece, the lane's holder, and rests before the first cell of any other:
//!
//! ```text
//!   X 0 0 . 2 | 1 . 1   →      1 holds the lane; when it leaves, the front passes 2
//! ```
//!
//! So every cell is looked at about once for each direction, however long the routes are.

use super::free_groups::FreeGroups;
use crate::model::level::{Lanes, WALL};
use crate::{Cell, Direction, Level};

/// The fronts of all lanes in one direction.
pub(super) struct Sweep<'a> {
    direction: Direction,
    lanes: &'a Lanes,
    fronts: Vec<Front>,
}

#[derive(Clone, Copy)]
struct Front {
    /// The slot that the front rests before.
    slot: u32,
    /// How many slots it has yet to pass.
    left: u32,
    /// The group that holds the lane.
    holder: u32,
    /// The group that the front rests before.
    next: u32,
}

const NOBODY: u32 = u32::MAX;

impl<'a> Sweep<'a> {
    pub(super) fn new(level: &'a Level, direction: Direction, groups: &mut FreeGroups) -> Self {
        let lanes = level.lanes(direction);
        let count = lanes.count();
        let at_edge = |lane: u32| {
            let slots = lanes.slots(lane);
            let slot = if direction.is_forward() { slots.end.wrapping_sub(1) } else { slots.start };
            Front { slot: slot as u32, left: slots.len() as u32, holder: NOBODY, next: NOBODY }
        };
        let mut sweep = Self { direction, lanes, fronts: (0..count).map(at_edge).collect() };
        (0..count).for_each(|lane| sweep.advance(lane, groups));
        sweep
    }

    /// Moves on the fronts that were held or stopped by `cells` of `group`, which has left.
    #[inline]
    pub(super) fn release(&mut self, group: usize, cells: &[Cell], groups: &mut FreeGroups) {
        for &cell in cells {
            let (lane, _) = Lanes::locate(cell, self.direction);
            let front = &mut self.fronts[lane as usize];
            if front.holder == group as u32 {
                front.holder = NOBODY;
            } else if front.next != group as u32 {
                continue;
            }
            self.advance(lane, groups);
        }
    }

    #[inline]
    fn advance(&mut self, lane: u32, groups: &mut FreeGroups) {
        let Front { mut slot, mut left, mut holder, .. } = self.fronts[lane as usize];
        let mut next = NOBODY;
        let inward = if self.direction.is_forward() { -1 } else { 1 };
        while left > 0 {
            let mark = self.lanes.marks[slot as usize];
            if mark == WALL {
                break;
            }
            let member = groups.members[mark as usize];
            if !member.gone {
                if holder != NOBODY && holder != member.group {
                    next = member.group;
                    break;
                }
                holder = member.group;
                let place = self.lanes.places[slot as usize].into();
                if member.needs_clear(self.direction, (lane, place)) {
                    groups.clear(member, self.direction);
                }
            }
            (slot, left) = (slot.wrapping_add_signed(inward), left - 1);
        }
        self.fronts[lane as usize] = Front { slot, left, holder, next };
    }
}
