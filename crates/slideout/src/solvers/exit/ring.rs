//! Finds the cause of a jam: a piece that nothing can free, or the shortest ring of blockers.
//!
//! Where pieces compete for one-use deflectors, routes may change, so only what a piece with a single
//! direction meets before any such deflector counts. A ring found then holds in every play.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::route_map::RouteMap;
use crate::model::level::WALL;
use crate::rules::{Position, Targets};
use crate::{Blocker, Direction, Obstacle, OwnBody};

/// How many cells may be looked at to find a wall, and again to shorten a ring. Past that, on
/// huge jams only, the answer is a true ring that may not be the shortest.
const MOST_CELLS_VISITED: usize = 20_000_000;

/// The ring among the pieces that are `on_board`, which keeps one of them from a win. It is empty
/// only if none is sure to hold. `end` is the stuck position, if its locks stay shut in every play.
pub(super) fn shortest(
    map: &RouteMap<'_>,
    on_board: &[bool],
    end: Option<&Position>,
) -> Vec<Blocker> {
    let routes_change = map.has_shared_deflector();
    let jam = Stuck { map, on_board, end, routes_change, cells_left: MOST_CELLS_VISITED.into() };
    let groups = jam.groups_that_matter();
    jam.cells_left.set(MOST_CELLS_VISITED);
    let mut alone = groups.iter().take_while(|_| jam.may_go_on());
    if let Some(blockers) = alone.find_map(|&group| jam.blocked_when_alone(group)) {
        return blockers;
    }
    let mut best = if jam.routes_change { Vec::new() } else { jam.follow(groups[0]) };
    jam.cells_left.set(MOST_CELLS_VISITED);
    for group in groups {
        if matches!(best.len(), 1 | 2) || !jam.may_go_on() {
            break;
        }
        let longest = if best.is_empty() { usize::MAX } else { best.len() - 1 };
        best = jam.ring_through(group, longest).unwrap_or(best);
    }
    let first = (0..best.len()).min_by_key(|&index| best[index].piece).unwrap_or(0);
    best.rotate_left(first);
    best
}

struct Stuck<'a> {
    map: &'a RouteMap<'a>,
    on_board: &'a [bool],
    end: Option<&'a Position>,
    routes_change: bool,
    cells_left: std::cell::Cell<usize>,
}

impl Stuck<'_> {
    fn may_go_on(&self) -> bool {
        self.cells_left.get() > 0 && !self.map.is_stopped()
    }

    /// The stuck groups that must leave, and those that are in their way, in order.
    fn groups_that_matter(&self) -> Vec<usize> {
        let (level, mechanics) = (self.map.level, self.map.position.mechanics());
        let must_leave =
            |&group: &usize| level.group(group).any(|piece| mechanics.target(piece).is_some());
        let stuck = self.map.groups().filter(|&group| self.on_board[group]);
        let mut groups: Vec<usize> = stuck.filter(must_leave).collect();
        if mechanics.targets == Targets::Chosen {
            let (mut listed, mut next): (FxHashSet<usize>, _) =
                (groups.iter().copied().collect(), 0);
            while next < groups.len() && self.may_go_on() {
                let blocking = self.blocking_groups(groups[next]).map(|(group, _)| group);
                groups.extend(blocking.filter(|&group| listed.insert(group)));
                next += 1;
            }
            groups.sort_unstable();
        }
        groups
    }

    /// All that is sure to stand in the way of a group that leaves in `direction`.
    fn obstacles(&self, group: usize, direction: Direction) -> impl Iterator<Item = Blocker> {
        let level = self.map.level;
        let counts = !self.routes_change || !level.piece(group).directions().has_choice();
        self.map.movers(group, direction).filter(move |_| counts).flat_map(
            move |(piece, direction)| {
                let mut route = self.map.route(piece, direction, |_| false);
                if let Some(&(_, leg)) = route.once.first().filter(|_| self.routes_change) {
                    route.legs.truncate(leg + 1);
                    route.loops = false;
                }
                let end =
                    route.legs.last().filter(|_| route.loops).map(|leg| (Obstacle::Loop, leg.to));
                let own_body_blocks = piece.is_snake() && level.own_body() == OwnBody::Blocks;
                let met =
                    route.legs.into_iter().flat_map(|leg| self.map.occupants(leg)).filter_map(
                        move |(at, mark)| {
                            self.cells_left.set(self.cells_left.get().saturating_sub(1));
                            let other = mark as usize;
                            if mark == WALL {
                                return Some((Obstacle::Wall, at));
                            }
                            let blocks = level.group_of(other) != group
                                || (own_body_blocks && other == piece.index());
                            (blocks && self.on_board[other]).then_some((Obstacle::Piece(other), at))
                        },
                    );
                let lock = self.end.and_then(|end| end.piece_lock(piece.index()));
                let lock = lock.map(|unmet| (Obstacle::Lock(unmet), piece.cells()[0]));
                lock.into_iter().chain(met).chain(end).map(move |(by, at)| Blocker {
                    piece: piece.index(),
                    direction,
                    by,
                    at,
                })
            },
        )
    }

    /// The other group that a blocker names, if it names one.
    fn blocking_group(&self, blocker: &Blocker) -> Option<usize> {
        match blocker.by {
            Obstacle::Piece(other) if other != blocker.piece => {
                Some(self.map.level.group_of(other))
            }
            _ => None,
        }
    }

    /// The blockers by other groups, in any direction, each with that group.
    fn blocking_groups(&self, group: usize) -> impl Iterator<Item = (usize, Blocker)> {
        let directions = self.map.level.piece(group).directions().iter();
        let blockers = directions.flat_map(move |direction| self.obstacles(group, direction));
        blockers.filter_map(|blocker| Some((self.blocking_group(&blocker)?, blocker)))
    }

    /// One blocker for each direction, if the group could not leave even if it were alone.
    fn blocked_when_alone(&self, group: usize) -> Option<Vec<Blocker>> {
        let lasting = |direction| {
            self.obstacles(group, direction).find(|blocker| self.blocking_group(blocker).is_none())
        };
        self.map.level.piece(group).directions().iter().map(lasting).collect()
    }

    /// Follows first blockers until they come round, or end at a group that is blocked even when alone.
    fn follow(&self, mut group: usize) -> Vec<Blocker> {
        let (mut chain, mut places) = (Vec::new(), FxHashMap::default());
        loop {
            if self.map.is_stopped() {
                return chain;
            }
            if let Some(start) = places.insert(group, chain.len()) {
                return chain.split_off(start);
            }
            let Some((next, blocker)) = self.blocking_groups(group).next() else {
                return self.blocked_when_alone(group).unwrap_or_default();
            };
            chain.push(blocker);
            group = next;
        }
    }

    /// The shortest ring whose first group is `start`, if one has at most `longest` groups.
    fn ring_through(&self, start: usize, longest: usize) -> Option<Vec<Blocker>> {
        let mut reached_by: FxHashMap<usize, Blocker> = FxHashMap::default();
        let mut queue = VecDeque::from([(start, 1)]);
        while let Some((group, length)) = queue.pop_front().filter(|_| self.may_go_on()) {
            for (next, blocker) in self.blocking_groups(group) {
                if next == start {
                    let before = |blocker: &Blocker| {
                        reached_by.get(&self.map.level.group_of(blocker.piece)).copied()
                    };
                    let mut ring: Vec<Blocker> =
                        std::iter::successors(Some(blocker), before).collect();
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
