//! Which groups are free: for each direction, a group has a count of what still holds it back.
//!
//! The count starts at one for each cell of a rigid piece, one for a snake's head, and one for each
//! lock. Others count it down as they find a run clear or a lock open, and the group is free at zero.

use super::min_set::MinSet;
use super::route_map::RouteMap;
use crate::model::level::Lanes;
use crate::{Cell, Direction, OwnBody, Piece};

pub(super) struct FreeGroups {
    pub(super) members: Vec<Member>,
    /// For each group and direction, the runs that are not yet clear, and the locks.
    blocked_runs: Vec<[u32; 4]>,
    pub(super) free: MinSet,
    pub(super) free_groups: usize,
    /// How many pieces the free groups have besides their first ones.
    pub(super) free_partners: usize,
    /// How many pieces each group has besides its first, up to the last group with any.
    partners: Vec<u32>,
}

/// What is known of one piece.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) group: u32,
    pub(super) gone: bool,
    /// The directions, as bits, in which the sweeps see to it.
    pub(super) swept: u8,
    /// For a linked piece, the direction of its group's first piece, under which its runs are counted.
    counted_under: Option<Direction>,
    snake: bool,
    head: [u16; 2],
}

/// The count for a direction that a piece does not have.
const NEVER: u32 = u32::MAX;

impl Member {
    /// Whether it matters that its cell in this lane and place has a straight run to the edge.
    #[inline]
    pub(super) fn needs_clear(self, direction: Direction, place: (u32, u32)) -> bool {
        let head = || Lanes::locate(Cell::new(self.head[0].into(), self.head[1].into()), direction);
        self.swept >> direction as u8 & 1 == 1 && (!self.snake || head() == place)
    }
}

impl FreeGroups {
    pub(super) fn with_room_for(pieces: usize) -> Self {
        Self {
            members: Vec::with_capacity(pieces),
            blocked_runs: Vec::with_capacity(pieces),
            free: MinSet::new(pieces),
            free_groups: 0,
            free_partners: 0,
            partners: Vec::new(),
        }
    }

    pub(super) fn is_free(&self, group: usize, direction: Direction) -> bool {
        self.blocked_runs[group][direction as usize] == 0
    }

    /// Holds a piece back in all its directions, until it is unlocked.
    pub(super) fn lock(&mut self, piece: Piece<'_>) {
        let member = self.members[piece.index()];
        piece.directions().iter().for_each(|direction| self.obstruct(member, direction));
    }

    pub(super) fn unlock(&mut self, piece: Piece<'_>) {
        let member = self.members[piece.index()];
        piece.directions().iter().for_each(|direction| self.clear(member, direction));
    }

    #[inline]
    fn runs(&mut self, member: Member, direction: Direction) -> &mut u32 {
        &mut self.blocked_runs[member.group as usize]
            [member.counted_under.unwrap_or(direction) as usize]
    }

    /// Notes that one more run of `member` is clear.
    #[inline]
    pub(super) fn clear(&mut self, member: Member, direction: Direction) {
        let runs = self.runs(member, direction);
        *runs -= 1;
        let group = member.group as usize;
        if *runs == 0 && !self.free.contains(group) {
            self.free.insert(group);
            self.free_groups += 1;
            self.free_partners += self.partners(group);
        }
    }

    /// Notes that a clear run of `member` is no longer clear.
    pub(super) fn obstruct(&mut self, member: Member, direction: Direction) {
        *self.runs(member, direction) += 1;
        if !self.blocked_runs[member.group as usize].contains(&0) {
            self.withdraw(member.group as usize);
        }
    }

    #[inline]
    pub(super) fn withdraw(&mut self, group: usize) {
        if self.free.contains(group) {
            self.free.remove(group);
            self.free_groups -= 1;
            self.free_partners -= self.partners(group);
        }
    }

    #[inline]
    fn partners(&self, group: usize) -> usize {
        self.partners.get(group).map_or(0, |&count| count as usize)
    }

    /// Adds the next piece, and lists the directions in which it meets a deflector.
    pub(super) fn add(
        &mut self,
        map: &RouteMap<'_>,
        piece: Piece<'_>,
        deflected: &mut Vec<(usize, Direction)>,
    ) -> Member {
        let (level, cells) = (map.level, piece.cells());
        let group = level.group_of(piece.index());
        let mut member = Member {
            group: group as u32,
            gone: !map.position.is_on_board(piece.index()),
            swept: 0,
            counted_under: piece.link_index().map(|_| level.piece(group).directions().first()),
            snake: piece.is_snake(),
            head: [cells[0].x as u16, cells[0].y as u16],
        };
        if group != piece.index() {
            self.partners.resize(self.partners.len().max(group + 1), 0);
            self.partners[group] += 1;
        }
        self.blocked_runs.push([NEVER; 4]);
        for direction in piece.directions().iter().filter(|_| !member.gone) {
            let runs = self.runs(member, direction);
            let own_runs = if member.snake { 1 } else { cells.len() as u32 };
            *runs = if group == piece.index() { own_runs } else { *runs + own_runs };
            if member.snake {
                let (leg, deflector) = map.leg(cells[0], direction, |_| false);
                if deflector.is_some()
                    || leg.to != leg.from.edge(direction, level.width(), level.height())
                {
                    deflected.push((piece.index(), direction));
                    continue;
                }
                if level.own_body() == OwnBody::Blocks && cells.iter().any(|&cell| leg.enters(cell))
                {
                    continue;
                }
            }
            member.swept |= 1 << direction as u8;
        }
        self.members.push(member);
        member
    }
}
