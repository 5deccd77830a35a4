//! Finds the heart of a jam: a piece that nothing can free, or the shortest ring of blockers.
//!
//! Where pieces contest one-use deflectors, routes may change, so only what a piece with a single
//! direction meets before any such deflector counts. A ring found then holds in every play.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::course::Course;
use crate::model::level::WALL;
use crate::{Blocker, Direction, Obstacle, OwnBody};

/// How many cells may be looked at to find a wall, and again to shorten a ring. Past that, on
/// huge jams only, the answer is a true ring that may not be the shortest.
const EFFORT: usize = 20_000_000;

/// The ring among the stuck sets of `leaders`; empty only if none is sure to hold.
pub(super) fn shortest(course: &Course<'_>, leaders: &[usize], on_board: &[bool]) -> Vec<Blocker> {
    let jam =
        Stuck { course, on_board, routes_change: course.has_contest(), effort: EFFORT.into() };
    let mut hopeless =
        leaders.iter().take_while(|_| jam.has_effort_left()).map(|&leader| jam.hopeless(leader));
    if let Some(blockers) = hopeless.find_map(|blockers| blockers) {
        return blockers;
    }
    let mut best = if jam.routes_change { Vec::new() } else { jam.follow(leaders[0]) };
    jam.effort.set(EFFORT);
    for &leader in leaders {
        if matches!(best.len(), 1 | 2) || !jam.has_effort_left() {
            break;
        }
        let longest = if best.is_empty() { usize::MAX } else { best.len() - 1 };
        best = jam.ring_through(leader, longest).unwrap_or(best);
    }
    let first = (0..best.len()).min_by_key(|&index| best[index].piece).unwrap_or(0);
    best.rotate_left(first);
    best
}

struct Stuck<'a> {
    course: &'a Course<'a>,
    on_board: &'a [bool],
    routes_change: bool,
    effort: std::cell::Cell<usize>,
}

impl Stuck<'_> {
    fn has_effort_left(&self) -> bool {
        self.effort.get() > 0
    }

    /// All that is sure to stand in the way of a set that leaves in `direction`.
    fn obstacles(&self, leader: usize, direction: Direction) -> impl Iterator<Item = Blocker> {
        let level = self.course.level;
        let counts = !self.routes_change || !level.piece(leader).directions().has_choice();
        self.course.movers(leader, direction).filter(move |_| counts).flat_map(
            move |(piece, direction)| {
                let mut route = self.course.route(piece, direction, |_| false);
                if let Some(&(_, leg)) = route.once.first().filter(|_| self.routes_change) {
                    route.legs.truncate(leg + 1);
                    route.loops = false;
                }
                let end =
                    route.legs.last().filter(|_| route.loops).map(|leg| (Obstacle::Loop, leg.to));
                let own_body_blocks = piece.is_snake() && level.own_body() == OwnBody::Blocks;
                let met =
                    route.legs.into_iter().flat_map(|leg| self.course.occupants(leg)).filter_map(
                        move |(at, mark)| {
                            self.effort.set(self.effort.get().saturating_sub(1));
                            let other = mark as usize;
                            if mark == WALL {
                                return Some((Obstacle::Wall, at));
                            }
                            let blocks = level.leader(other) != leader
                                || (own_body_blocks && other == piece.index());
                            (blocks && self.on_board[other]).then_some((Obstacle::Piece(other), at))
                        },
                    );
                met.chain(end).map(move |(by, at)| Blocker {
                    piece: piece.index(),
                    direction,
                    by,
                    at,
                })
            },
        )
    }

    /// The leader of the other set that a blocker names, if it names one.
    fn culprit(&self, blocker: &Blocker) -> Option<usize> {
        match blocker.by {
            Obstacle::Piece(other) if other != blocker.piece => {
                Some(self.course.level.leader(other))
            }
            _ => None,
        }
    }

    /// The blockers by other sets, in any direction, each with that set's leader.
    fn culprits(&self, leader: usize) -> impl Iterator<Item = (usize, Blocker)> {
        let directions = self.course.level.piece(leader).directions().iter();
        let blockers = directions.flat_map(move |direction| self.obstacles(leader, direction));
        blockers.filter_map(|blocker| Some((self.culprit(&blocker)?, blocker)))
    }

    /// One blocker for each direction, if the set could not leave even if it were alone.
    fn hopeless(&self, leader: usize) -> Option<Vec<Blocker>> {
        let lasting = |direction| {
            self.obstacles(leader, direction).find(|blocker| self.culprit(blocker).is_none())
        };
        self.course.level.piece(leader).directions().iter().map(lasting).collect()
    }

    /// Follows first blockers until they come round, or end at a hopeless set.
    fn follow(&self, mut leader: usize) -> Vec<Blocker> {
        let (mut chain, mut places) = (Vec::new(), FxHashMap::default());
        loop {
            if let Some(start) = places.insert(leader, chain.len()) {
                return chain.split_off(start);
            }
            let Some((next, blocker)) = self.culprits(leader).next() else {
                return self.hopeless(leader).unwrap_or_default();
            };
            chain.push(blocker);
            leader = next;
        }
    }

    /// The shortest ring whose first set is `start`, if one has at most `longest` sets.
    fn ring_through(&self, start: usize, longest: usize) -> Option<Vec<Blocker>> {
        let mut reached_by: FxHashMap<usize, Blocker> = FxHashMap::default();
        let mut queue = VecDeque::from([(start, 1)]);
        while let Some((leader, length)) = queue.pop_front().filter(|_| self.has_effort_left()) {
            for (next, blocker) in self.culprits(leader) {
                if next == start {
                    let before = |blocker: &Blocker| {
                        reached_by.get(&self.course.level.leader(blocker.piece)).copied()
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
