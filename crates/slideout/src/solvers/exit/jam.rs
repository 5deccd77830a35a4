//! Proves that some pieces can never leave, and finds the cause: a piece that nothing can free, or
//! the shortest ring of blockers.
//!
//! Where no route can change, those are the pieces that any play leaves behind. Where snakes compete
//! for one-use deflectors, another order might free more, so the proof rests on a relaxation in which
//! a head that reaches such a deflector is out. What stays even then stays in every play.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::planner::Planner;
use super::route_map::RouteMap;
use crate::model::level::WALL;
use crate::rules::{Position, Targets};
use crate::{Blocker, Direction, Illegal, Jam, Move, Obstacle, Stop};

/// How many cells may be looked at to find a wall, and again to shorten a ring. Past that, on
/// huge jams only, the answer is a true ring that may not be the shortest.
const MOST_CELLS_VISITED: usize = 20_000_000;

/// `cleared` is a play that got stuck. There is no proof if the relaxation can be won.
pub(super) fn prove(map: &RouteMap<'_>, cleared: &[Move]) -> Result<Option<Jam>, Stop> {
    if !map.has_shared_deflector() {
        return map.vouch_for(Some(describe(map, cleared, cleared)));
    }
    let mut relaxed = RouteMap::new(map.position, map.budget);
    relaxed.ends_at_one_use = true;
    let (gone, is_won) = relaxed.vouch_for(Planner::new(&relaxed).take_all())?;
    map.vouch_for(relaxed.vouch_for((!is_won).then(|| describe(&relaxed, cleared, &gone)))?)
}

/// The jam of all but the groups that are `gone`.
fn describe(map: &RouteMap<'_>, cleared: &[Move], gone: &[Move]) -> Jam {
    let (level, mut state) = (map.level, map.position.state().clone());
    gone.iter()
        .flat_map(|turn| level.group(turn.piece))
        .for_each(|it| state.pieces[it].gone = true);
    let mut end = map.position.clone();
    end.set_state(&state);
    let groups = end.groups().take_while(|_| !map.is_stopped());
    let moves = groups.flat_map(|group| {
        level.piece(group).directions().iter().map(move |way| Move::out(group, way))
    });
    let blockers = moves.filter_map(|turn| {
        // The referee does not say how far it followed a route, so this charges for the worst.
        map.charge(level.deflectors().len());
        let Err(Illegal::Blocked(blocker)) = end.judge_without_limit(&turn) else { return None };
        Some(blocker)
    });
    let ring = Stuck { map, end: &end, cells_left: MOST_CELLS_VISITED.into() }.shortest_ring();
    let (cleared, stuck) = (cleared.to_vec(), end.pieces().collect());
    Jam { cleared, stuck, blockers: blockers.collect(), ring }
}

struct Stuck<'a> {
    map: &'a RouteMap<'a>,
    end: &'a Position,
    cells_left: std::cell::Cell<usize>,
}

impl Stuck<'_> {
    fn shortest_ring(&self) -> Vec<Blocker> {
        let groups = self.groups_that_matter();
        self.cells_left.set(MOST_CELLS_VISITED);
        let mut alone = groups.iter().take_while(|_| self.may_go_on());
        if let Some(blockers) = alone.find_map(|&group| self.blocked_when_alone(group)) {
            return blockers;
        }
        let mut best = self.follow(groups[0]);
        self.cells_left.set(MOST_CELLS_VISITED);
        for group in groups {
            if best.len() > 2 && self.may_go_on() {
                best = self.ring_through(group, best.len() - 1).unwrap_or(best);
            }
        }
        let first = (0..best.len()).min_by_key(|&index| best[index].piece).unwrap_or(0);
        best.rotate_left(first);
        best
    }

    fn may_go_on(&self) -> bool {
        self.cells_left.get() > 0 && !self.map.is_stopped()
    }

    /// The stuck groups that must leave, and those that are in their way, in order.
    fn groups_that_matter(&self) -> Vec<usize> {
        let (level, mechanics) = (self.map.level, self.end.mechanics());
        let unfinished = mechanics.unfinished(self.end.state());
        let mut listed: FixedBitSet = unfinished.map(|piece| level.group_of(piece)).collect();
        listed.grow(level.piece_count());
        let mut pending =
            Vec::from_iter(listed.ones().filter(|_| mechanics.targets == Targets::Chosen));
        while let Some(group) = pending.pop().filter(|_| self.may_go_on()) {
            let blocking = self.blocking_groups(group).map(|(group, _)| group);
            pending.extend(blocking.filter(|&group| !listed.put(group)));
        }
        listed.ones().collect()
    }

    /// All that stands in the way of a group that leaves in `direction`, each with the other group
    /// that it is part of, if it is.
    fn obstacles(
        &self,
        group: usize,
        direction: Direction,
    ) -> impl Iterator<Item = (Option<usize>, Blocker)> {
        self.map.movers(group, direction).flat_map(move |(piece, direction)| {
            let route = self.map.route((piece, direction), |_| false);
            let lock = self.end.piece_lock(piece.index());
            let lock = lock.map(|unmet| (None, Obstacle::Lock(unmet), piece.cells()[0]));
            let end =
                route.legs.last().filter(|_| route.loops).map(|leg| (None, Obstacle::Loop, leg.to));
            let met = route.legs.into_iter().flat_map(|leg| self.map.occupants(leg));
            let met = met.filter_map(move |(at, mark)| {
                self.cells_left.set(self.cells_left.get().saturating_sub(1));
                let by = if mark == WALL { Obstacle::Wall } else { Obstacle::Piece(mark as usize) };
                if self.map.always_stops(piece, mark) {
                    return Some((None, by, at));
                }
                let other = self.map.level.group_of(mark as usize);
                (other != group && self.end.is_on_board(other)).then_some((Some(other), by, at))
            });
            let all = lock.into_iter().chain(met).chain(end);
            all.map(move |(other, by, at)| {
                (other, Blocker { piece: piece.index(), direction, by, at })
            })
        })
    }

    /// The blockers by other groups, in any direction, each with that group.
    fn blocking_groups(&self, group: usize) -> impl Iterator<Item = (usize, Blocker)> {
        let directions = self.map.level.piece(group).directions().iter();
        let blockers = directions.flat_map(move |direction| self.obstacles(group, direction));
        blockers.filter_map(|(other, blocker)| Some((other?, blocker)))
    }

    /// One blocker for each direction, if the group could not leave even if it were alone.
    fn blocked_when_alone(&self, group: usize) -> Option<Vec<Blocker>> {
        let lasting = |way| self.obstacles(group, way).find(|it| it.0.is_none()).map(|it| it.1);
        self.map.level.piece(group).directions().iter().map(lasting).collect()
    }

    /// Follows first blockers until they come round, or end at a group that is blocked even when alone.
    fn follow(&self, mut group: usize) -> Vec<Blocker> {
        let (mut chain, mut places) = (Vec::new(), FxHashMap::default());
        while let Some((next, blocker)) =
            self.blocking_groups(group).find(|_| !self.map.is_stopped())
        {
            if let Some(start) = places.insert(group, chain.len()) {
                return chain.split_off(start);
            }
            chain.push(blocker);
            group = next;
        }
        self.blocked_when_alone(group).unwrap_or_default()
    }

    /// The shortest ring whose first group is `start`, if one has at most `longest` groups.
    fn ring_through(&self, start: usize, longest: usize) -> Option<Vec<Blocker>> {
        let mut reached_by: FxHashMap<usize, Blocker> = FxHashMap::default();
        let mut queue = VecDeque::from([(start, 1)]);
        while let Some((group, length)) = queue.pop_front().filter(|_| self.may_go_on()) {
            for (next, blocker) in self.blocking_groups(group) {
                if next == start {
                    let before =
                        |it: &Blocker| reached_by.remove(&self.map.level.group_of(it.piece));
                    let mut ring = Vec::from_iter(std::iter::successors(Some(blocker), before));
                    ring.reverse();
                    return Some(ring);
                }
                if next > start && length < longest && !reached_by.contains_key(&next) {
                    reached_by.insert(next, blocker);
                    queue.push_back((next, length + 1));
                }
            }
        }
        None
    }
}
