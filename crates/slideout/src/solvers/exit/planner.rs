//! Keeps track of which pieces are free while pieces leave, without ever rescanning the board.
//!
//! For each direction a linked set (or a lone piece) has a count of runs that are not yet clear:
//! one for each cell of a rigid piece, and one for a snake's head. The [`Sweep`]s and the
//! [`Travellers`] count them down, and the set is free at zero.

use super::bits::LeastFirst;
use super::course::Course;
use super::sweep::Sweep;
use super::travellers::Travellers;
use crate::model::level::Lanes;
use crate::{Cell, Direction, Move, OwnBody, Piece};

pub(super) struct Planner<'a> {
    course: &'a Course<'a>,
    roster: Roster,
    sweeps: Vec<Sweep<'a>>,
    travellers: Travellers<'a>,
    remaining: usize,
}

/// What the planner knows of each piece.
pub(super) struct Roster {
    pub(super) members: Vec<Member>,
    /// For each leader and direction, the runs that are not yet clear.
    blocked_runs: Vec<[u32; 4]>,
    /// The leaders of the free sets.
    free: LeastFirst,
    free_sets: usize,
    /// How many pieces the free sets have besides their leaders.
    free_followers: usize,
    /// The number of followers of each leader, as far as there are leaders with any.
    followers: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) leader: u32,
    pub(super) gone: bool,
    /// The directions, as bits, in which the sweeps see to it.
    swept: u8,
    /// For a linked piece, the direction of its leader, under which its runs are counted.
    counted_under: Option<Direction>,
    snake: bool,
    head: [u16; 2],
}

/// The count for a direction that a piece does not have.
const NEVER: u32 = u32::MAX;

impl Member {
    /// Whether it matters that its cell in this lane and place has a straight run to the edge.
    #[inline]
    pub(super) fn needs_clear(self, direction: Direction, spot: (u32, u32)) -> bool {
        let head = || Lanes::locate(Cell::new(self.head[0].into(), self.head[1].into()), direction);
        self.swept >> direction as u8 & 1 == 1 && (!self.snake || head() == spot)
    }
}

impl Roster {
    #[inline]
    fn runs(&mut self, member: Member, direction: Direction) -> &mut u32 {
        &mut self.blocked_runs[member.leader as usize]
            [member.counted_under.unwrap_or(direction) as usize]
    }

    /// Notes that one more run of `member` is clear.
    #[inline]
    pub(super) fn clear(&mut self, member: Member, direction: Direction) {
        let runs = self.runs(member, direction);
        *runs -= 1;
        let leader = member.leader as usize;
        if *runs == 0 && !self.free.contains(leader) {
            self.free.insert(leader);
            self.free_sets += 1;
            self.free_followers += self.followers(leader);
        }
    }

    /// Notes that a clear run of `member` is no longer clear.
    pub(super) fn obstruct(&mut self, member: Member, direction: Direction) {
        *self.runs(member, direction) += 1;
        if !self.blocked_runs[member.leader as usize].contains(&0) {
            self.withdraw(member.leader as usize);
        }
    }

    #[inline]
    fn withdraw(&mut self, leader: usize) {
        if self.free.contains(leader) {
            self.free.remove(leader);
            self.free_sets -= 1;
            self.free_followers -= self.followers(leader);
        }
    }

    #[inline]
    fn followers(&self, leader: usize) -> usize {
        self.followers.get(leader).map_or(0, |&count| count as usize)
    }

    /// Adds the next piece, and lists the directions in which it meets a deflector.
    fn enrol(
        &mut self,
        course: &Course<'_>,
        piece: Piece<'_>,
        deflected: &mut Vec<(usize, Direction)>,
    ) -> Member {
        let (level, cells) = (course.level, piece.cells());
        let leader = level.leader(piece.index());
        let mut member = Member {
            leader: leader as u32,
            gone: false,
            swept: 0,
            counted_under: piece.link_index().map(|_| level.piece(leader).directions().first()),
            snake: piece.is_snake(),
            head: [cells[0].x as u16, cells[0].y as u16],
        };
        if leader != piece.index() {
            self.followers.resize(self.followers.len().max(leader + 1), 0);
            self.followers[leader] += 1;
        }
        self.blocked_runs.push([NEVER; 4]);
        for direction in piece.directions().iter() {
            let runs = self.runs(member, direction);
            let own_runs = if member.snake { 1 } else { cells.len() as u32 };
            *runs = if leader == piece.index() { own_runs } else { *runs + own_runs };
            if member.snake {
                let (leg, deflector) = course.leg(cells[0], direction, |_| false);
                if deflector.is_some() {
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

impl<'a> Planner<'a> {
    pub(super) fn new(course: &'a Course<'a>) -> Self {
        let (level, count) = (course.level, course.level.piece_count());
        let mut roster = Roster {
            members: Vec::with_capacity(count),
            blocked_runs: Vec::with_capacity(count),
            free: LeastFirst::new(count),
            free_sets: 0,
            free_followers: 0,
            followers: Vec::new(),
        };
        let mut deflected = Vec::new();
        let swept = level
            .pieces()
            .fold(0, |swept, piece| swept | roster.enrol(course, piece, &mut deflected).swept);
        let directions =
            Direction::ALL.into_iter().filter(|&direction| swept >> direction as u8 & 1 == 1);
        let sweeps =
            directions.map(|direction| Sweep::new(level, direction, &mut roster)).collect();
        let mut travellers = Travellers::new(course);
        for (piece, direction) in deflected {
            travellers.add(piece, direction, &mut roster);
        }
        Self { course, roster, sweeps, travellers, remaining: count }
    }

    /// Takes the first free piece until none is free. Returns the moves and whether they win.
    pub(super) fn take_all(mut self) -> (Vec<Move>, bool) {
        let mut moves = Vec::with_capacity(self.remaining);
        while let Some(turn) = self.first_free() {
            self.play(&turn);
            moves.push(turn);
        }
        (moves, self.is_won())
    }

    pub(super) fn is_won(&self) -> bool {
        self.remaining == 0
    }

    pub(super) fn free_sets(&self) -> usize {
        self.roster.free_sets
    }

    pub(super) fn free_pieces(&self) -> usize {
        self.roster.free_sets + self.roster.free_followers
    }

    pub(super) fn is_free(&self, leader: usize, direction: Direction) -> bool {
        self.roster.blocked_runs[leader][direction as usize] == 0
    }

    #[inline]
    pub(super) fn first_free(&self) -> Option<Move> {
        let leader = self.roster.free.least()?;
        let directions = self.course.level.piece(leader).directions();
        let direction = directions.iter().find(|&direction| self.is_free(leader, direction))?;
        Some(Move::out(leader, direction))
    }

    /// The first move of every free set, in order.
    pub(super) fn all_free(&mut self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.free_sets());
        while let Some(turn) = self.first_free() {
            self.roster.free.remove(turn.piece);
            moves.push(turn);
        }
        moves.iter().for_each(|turn| self.roster.free.insert(turn.piece));
        moves
    }

    /// The one-use deflectors that a move of a leader would spend now.
    #[inline]
    pub(super) fn spends(&self, turn: &Move) -> Vec<usize> {
        let Some(direction) = turn.out.filter(|_| !self.course.level.deflectors().is_empty())
        else {
            return Vec::new();
        };
        let spent = |deflector: usize| self.travellers.spent.contains(deflector);
        let deflected = |&(piece, direction): &(Piece<'_>, Direction)| {
            self.roster.members[piece.index()].swept >> direction as u8 & 1 == 0
        };
        let movers = self.course.movers(turn.piece, direction).filter(deflected);
        let routes = movers.map(|(piece, direction)| self.course.route(piece, direction, spent));
        routes.flat_map(|route| route.once).map(|(deflector, _)| deflector).collect()
    }

    /// Plays a legal move of a leader.
    #[inline]
    pub(super) fn play(&mut self, turn: &Move) {
        self.remove(turn.piece, &self.spends(turn));
    }

    /// Takes the set of `leader` and some deflectors off the board.
    #[inline]
    pub(super) fn remove(&mut self, leader: usize, deflectors: &[usize]) {
        let level = self.course.level;
        self.roster.withdraw(leader);
        level.linked_set(leader).for_each(|member| {
            self.roster.members[member].gone = true;
            self.remaining -= 1;
        });
        if !deflectors.is_empty() {
            self.travellers.spend(deflectors, &mut self.roster);
        }
        level.linked_set(leader).for_each(|member| {
            for sweep in &mut self.sweeps {
                sweep.release(leader, level.piece(member).cells(), &mut self.roster);
            }
        });
        self.travellers.release(leader, &mut self.roster);
    }
}
