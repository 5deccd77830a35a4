//! Every route that each piece might take, as trees that fork at one-use deflectors.
//!
//! The trees grow only where the search looks. Here the groups are numbered in the order of a
//! known play, so that one pass over them settles most questions.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::model::bits::ones;
use crate::model::budget::Memory;
use crate::solvers::exit::route_map::RouteMap;
use crate::{Direction, Move, Piece};

const WORD: usize = usize::BITS as usize;
/// A group is merged into one of this many last words only, which keeps that linear on huge boards.
const RECENT_WORDS: usize = 8;

pub(super) struct RouteTrees<'a> {
    map: &'a RouteMap<'a>,
    memory: Memory,
    group_of_piece: Vec<u32>,
    /// For each group, its departures.
    pub(super) groups: Vec<Range<usize>>,
    pub(super) departures: Vec<Departure>,
    /// The first segment of each piece of each departure.
    pub(super) roots: Vec<usize>,
    pub(super) segments: Vec<Segment<'a>>,
    /// The groups on all segments, end to end, as the index and the bits of words of a set.
    blockers: Vec<(usize, usize)>,
}

/// A group's leaving in one direction.
pub(super) struct Departure {
    pub(super) group: usize,
    pub(super) turn: Move,
    pub(super) roots: Range<usize>,
}

/// The part of a route up to and including the next one-use deflector, or else to its end.
pub(super) struct Segment<'a> {
    mover: (Piece<'a>, Direction),
    parent: Option<usize>,
    blockers: Range<usize>,
    pub(super) end: End,
    /// After a fork, the next segment in the list turns. This one goes straight on, once it is known.
    straight: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Out,
    /// It meets a wall, a loop, or a body that blocks its own head.
    Never,
    /// It meets the one-use deflector with this index.
    Fork(usize),
}

impl<'a> RouteTrees<'a> {
    /// `order` is a play, whole or not, whose pieces get the lowest numbers.
    pub(super) fn new(map: &'a RouteMap<'a>, order: &[Move], memory: Memory) -> Self {
        let (level, mut firsts) = (map.level, Vec::new());
        let mut group_of_piece = vec![u32::MAX; level.piece_count()];
        for first in order.iter().map(|turn| turn.piece).chain(map.groups()) {
            if group_of_piece[first] == u32::MAX {
                level.group(first).for_each(|piece| group_of_piece[piece] = firsts.len() as u32);
                firsts.push(first);
            }
        }
        let (groups, departures, roots, segments, blockers) = Default::default();
        let mut all =
            Self { map, memory, group_of_piece, groups, departures, roots, segments, blockers };
        for (group, first) in firsts.into_iter().enumerate() {
            let ways = level.piece(first).directions().iter();
            all.groups.push(all.departures.len()..all.departures.len() + ways.len());
            for way in ways {
                let start = all.roots.len();
                for mover in map.movers(first, way) {
                    let root = all.grow(mover, None);
                    all.roots.push(root);
                }
                let (turn, roots) = (Move::out(first, way), start..all.roots.len());
                all.departures.push(Departure { group, turn, roots });
            }
        }
        all
    }

    /// The groups that start on a segment and are not among `gone`.
    #[inline]
    pub(super) fn blockers(
        &self,
        segment: usize,
        gone: &FixedBitSet,
    ) -> impl Iterator<Item = usize> {
        let words = self.blockers[self.segments[segment].blockers.clone()].iter();
        words.flat_map(|&(index, word)| {
            ones((word & !gone.as_slice()[index]) as u64).map(move |bit| index * WORD + bit)
        })
    }

    /// Whether all the groups that start on a segment are among `gone`.
    #[inline]
    pub(super) fn is_clear(&self, segment: usize, gone: &FixedBitSet) -> bool {
        let words = &self.blockers[self.segments[segment].blockers.clone()];
        words.iter().all(|&(index, word)| word & !gone.as_slice()[index] == 0)
    }

    /// Whether a group that meets no one-use deflector can leave once `gone` have.
    #[inline]
    pub(super) fn is_free(&self, group: usize, gone: &FixedBitSet) -> bool {
        let gets_out =
            |&root: &usize| self.segments[root].end == End::Out && self.is_clear(root, gone);
        let mut departures = self.departures[self.groups[group].clone()].iter();
        departures.any(|departure| self.roots[departure.roots.clone()].iter().all(gets_out))
    }

    /// The one-use deflectors before a segment, the last first, and whether the head turns at each.
    pub(super) fn forks_before(&self, mut segment: usize) -> impl Iterator<Item = (usize, bool)> {
        std::iter::from_fn(move || {
            let parent = self.segments[segment].parent?;
            let End::Fork(deflector) = self.segments[parent].end else { return None };
            Some((deflector, std::mem::replace(&mut segment, parent) == parent + 1))
        })
    }

    /// The segment after one that ends in a fork.
    #[inline]
    pub(super) fn next(&mut self, segment: usize, turns: bool) -> usize {
        let known = if turns { Some(segment + 1) } else { self.segments[segment].straight };
        known.unwrap_or_else(|| {
            let grown = self.grow(self.segments[segment].mover, Some(segment));
            *self.segments[segment].straight.insert(grown)
        })
    }

    /// Adds the segments of the route that goes straight on at the end of `parent`, and from there
    /// turns at every deflector. Returns the first.
    fn grow(&mut self, mover: (Piece<'a>, Direction), mut parent: Option<usize>) -> usize {
        let (map, first, first_blocker) = (self.map, self.segments.len(), self.blockers.len());
        let (mut skipped, mut turns) = (FxHashSet::default(), 0);
        if let Some((parent, End::Fork(deflector))) = parent.map(|it| (it, self.segments[it].end)) {
            for (deflector, turned) in self.forks_before(parent).chain([(deflector, false)]) {
                if turned { turns += 1 } else { _ = skipped.insert(deflector) }
            }
        }
        let route = map.route(mover, |deflector| skipped.contains(&deflector));
        let forks = route.once.iter().map(|&(deflector, leg)| (End::Fork(deflector), leg + 1));
        let last = (if route.loops { End::Never } else { End::Out }, route.legs.len());
        let (own_group, mut from) = (self.group_of_piece[mover.0.index()], 0);
        for (index, (mut end, to)) in forks.chain([last]).enumerate() {
            let legs = &route.legs[std::mem::replace(&mut from, to)..to];
            // The legs up to the last turn have their segments already.
            if index < turns.min(route.once.len()) {
                continue;
            }
            let start = self.blockers.len();
            for (_, mark) in legs.iter().flat_map(|&leg| map.occupants(leg)) {
                if map.always_stops(mover.0, mark) || map.is_stopped() {
                    end = End::Never;
                    break;
                }
                let group = self.group_of_piece[mark as usize] as usize;
                if group != own_group as usize {
                    let mut recent = self.blockers[start..].iter_mut().rev().take(RECENT_WORDS);
                    match recent.find(|word| word.0 == group / WORD) {
                        Some(word) => word.1 |= 1 << (group % WORD),
                        None => self.blockers.push((group / WORD, 1 << (group % WORD))),
                    }
                }
            }
            let (blockers, end) =
                (start..self.blockers.len(), if map.is_stopped() { End::Never } else { end });
            let parent = parent.replace(self.segments.len());
            self.segments.push(Segment { mover, parent, blockers, end, straight: None });
            if end == End::Never {
                break;
            }
        }
        // A list that doubles holds three times its contents for a moment.
        let bytes =
            size_of_val(&self.segments[first..]) + size_of_val(&self.blockers[first_blocker..]);
        map.heed(self.memory.add(3 * bytes as u64));
        map.charge(bytes / 4 + 4 * skipped.len());
        first
    }
}
