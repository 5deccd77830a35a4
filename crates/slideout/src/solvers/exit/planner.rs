//! Keeps track of which pieces are free while pieces leave, without ever rescanning the board.
//!
//! [`FreeGroups`] counts what holds each group back. The [`Sweep`]s, the [`DeflectedSnakes`] and the
//! counters of locks count that down as pieces leave.

use super::deflected::DeflectedSnakes;
use super::free_groups::FreeGroups;
use super::route_map::{Route, RouteMap};
use super::sweep::Sweep;
use crate::rules::{Holder, Targets};
use crate::{Direction, Move, Piece};

pub(super) struct Planner<'a> {
    map: &'a RouteMap<'a>,
    groups: FreeGroups,
    sweeps: Vec<Sweep<'a>>,
    snakes: DeflectedSnakes<'a>,
    counters: Vec<u32>,
    /// How many pieces have yet to leave for a win.
    remaining: usize,
}

impl<'a> Planner<'a> {
    pub(super) fn new(map: &'a RouteMap<'a>) -> Self {
        let (level, position) = (map.level, map.position);
        let mut groups = FreeGroups::with_room_for(level.piece_count());
        let mut deflected = Vec::new();
        let swept = level
            .pieces()
            .fold(0, |swept, piece| swept | groups.add(map, piece, &mut deflected).swept);
        let directions =
            Direction::ALL.into_iter().filter(|&direction| swept >> direction as u8 & 1 == 1);
        let sweeps =
            directions.map(|direction| Sweep::new(level, direction, &mut groups)).collect();
        let mut snakes = DeflectedSnakes::new(map);
        for (piece, direction) in deflected {
            snakes.add(piece, direction, &mut groups);
        }
        let counters = position.state().counters.clone();
        let remaining = position.mechanics().unfinished(position.state()).count();
        let mut planner = Self { map, groups, sweeps, snakes, counters, remaining };
        for piece in level.pieces_with_extras() {
            (0..planner.unmet_counters(piece.index()).count())
                .for_each(|_| planner.groups.lock(piece));
        }
        planner
    }

    /// The counters that a piece still waits for.
    pub(super) fn unmet_counters(&self, piece: usize) -> impl Iterator<Item = usize> {
        let needs =
            self.map.position.mechanics().locks.iter().flat_map(move |it| it.needs_of(piece));
        needs.filter(|&&(counter, count)| self.counters[counter] < count).map(|need| need.0)
    }

    /// The moves of [`take_free`](Self::take_free), and whether they win.
    pub(super) fn take_all(mut self) -> (Vec<Move>, bool) {
        let mut moves = Vec::with_capacity(self.remaining);
        let is_won = self.take_free(&mut moves);
        (moves, is_won)
    }

    /// Takes the first free piece until the level is won or none is free, and says whether it is won.
    pub(super) fn take_free(&mut self, moves: &mut Vec<Move>) -> bool {
        while !self.is_won()
            && let Some(turn) = self.first_free().filter(|_| !self.map.is_stopped())
        {
            self.play(&turn);
            moves.push(turn);
        }
        self.is_won()
    }

    /// Keeps a group from counting as free, until it is let go.
    pub(super) fn hold_back(&mut self, group: usize) {
        self.groups.lock(self.map.level.piece(group));
    }

    pub(super) fn let_go(&mut self, group: usize) {
        self.groups.unlock(self.map.level.piece(group));
    }

    pub(super) fn is_gone(&self, piece: usize) -> bool {
        self.groups.members[piece].gone
    }

    pub(super) fn is_won(&self) -> bool {
        self.remaining == 0
    }

    pub(super) fn free_groups(&self) -> usize {
        self.groups.free_groups
    }

    pub(super) fn free_pieces(&self) -> usize {
        self.groups.free_groups + self.groups.free_partners
    }

    pub(super) fn is_free(&self, group: usize, direction: Direction) -> bool {
        self.groups.is_free(group, direction)
    }

    #[inline]
    pub(super) fn first_free(&self) -> Option<Move> {
        let group = self.groups.free.least()?;
        let directions = self.map.level.piece(group).directions();
        let direction = directions.iter().find(|&direction| self.is_free(group, direction))?;
        Some(Move::out(group, direction))
    }

    /// The first move of every free group, in order.
    pub(super) fn all_free(&mut self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.free_groups());
        while let Some(turn) = self.first_free() {
            self.groups.free.remove(turn.piece);
            moves.push(turn);
        }
        moves.iter().for_each(|turn| self.groups.free.insert(turn.piece));
        moves
    }

    /// The route that a piece would take now.
    pub(super) fn route(&self, mover: (Piece<'_>, Direction)) -> Route {
        self.map.route(mover, |deflector| self.snakes.spent[deflector])
    }

    /// The one-use deflectors that a move would spend now.
    #[inline]
    pub(super) fn spends(&self, turn: &Move) -> Vec<usize> {
        let Some(direction) = turn.out.filter(|_| !self.map.level.deflectors().is_empty()) else {
            return Vec::new();
        };
        let deflected = |&(piece, direction): &(Piece<'_>, Direction)| {
            self.groups.members[piece.index()].swept >> direction as u8 & 1 == 0
        };
        let movers = self.map.movers(turn.piece, direction).filter(deflected);
        movers.flat_map(|mover| self.route(mover).once).map(|(deflector, _)| deflector).collect()
    }

    /// Plays a legal move, which names its group's first piece.
    #[inline]
    pub(super) fn play(&mut self, turn: &Move) {
        // In the relaxation no route passes a one-use deflector.
        let spends = if self.map.ends_at_one_use { Vec::new() } else { self.spends(turn) };
        self.remove(turn.piece, &spends);
    }

    /// Takes a group and some deflectors off the board.
    #[inline]
    pub(super) fn remove(&mut self, group: usize, deflectors: &[usize]) {
        let (level, mechanics) = (self.map.level, self.map.position.mechanics());
        self.groups.withdraw(group);
        let all_must_leave = mechanics.targets == Targets::AllOut;
        level.group(group).for_each(|member| {
            self.groups.members[member].gone = true;
            self.remaining -= usize::from(all_must_leave || level.piece(member).target().is_some());
            let Some(locks) = &mechanics.locks else { return };
            for counter in locks.raised_by(level.piece(member)) {
                self.counters[counter] += 1;
                for &holder in locks.waiting_for(counter, self.counters[counter]) {
                    let Holder::Piece(piece) = holder else { continue };
                    self.groups.unlock(level.piece(piece));
                }
            }
        });
        if !deflectors.is_empty() {
            self.snakes.spend(deflectors, &mut self.groups);
        }
        level.group(group).for_each(|member| {
            for sweep in &mut self.sweeps {
                sweep.release(group, level.piece(member).cells(), &mut self.groups);
            }
        });
        self.snakes.release(group, &mut self.groups);
    }
}
