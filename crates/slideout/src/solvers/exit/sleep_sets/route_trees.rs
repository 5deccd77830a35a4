//! Every route that each piece might take, as trees that fork at one-use deflectors.
//!
//! The trees grow only where the search looks. Here the groups are numbered in the order of a
//! known play, so that one pass over them settles most questions.

use std::ops::Range;

use crate::model::leg::Leg;
use crate::model::level::WALL;
use crate::solvers::exit::bits::{Bits, ones};
use crate::solvers::exit::crossing::first_crossing;
use crate::solvers::exit::route_map::{CycleDetector, RouteMap};
use crate::{Cell, Direction, Move, OwnBody, Piece, Stop};

pub(super) struct RouteTrees<'a> {
    map: &'a RouteMap<'a>,
    group_of_piece: Vec<u32>,
    pub(super) groups: Vec<Group>,
    pub(super) departures: Vec<Departure>,
    pub(super) segments: Vec<Segment>,
    /// The groups on all segments, as words of a [`Bits`] with their indices.
    blockers: Vec<(u32, u64)>,
    legs: Vec<Leg>,
    /// What the rest of the search holds, in bytes.
    pub(super) other_memory: usize,
}

pub(super) struct Group {
    first_piece: usize,
    pub(super) departures: Range<usize>,
    /// Whether any of its departures meets a one-use deflector.
    pub(super) forks: bool,
}

/// A group's leaving in one direction.
pub(super) struct Departure {
    pub(super) group: usize,
    direction: Direction,
    /// The first segment of each of its pieces.
    pub(super) roots: Range<usize>,
}

/// The part of a route up to and including the next one-use deflector, or else to its end.
pub(super) struct Segment {
    piece: u32,
    /// The segment before, and whether the head turned at the end of it.
    pub(super) parent: Option<(u32, bool)>,
    blockers: Range<u32>,
    legs: Range<u32>,
    pub(super) end: End,
}

#[derive(Clone, Copy)]
pub(super) enum End {
    Out,
    /// It meets a wall, a loop, or a body that blocks its own head.
    Never,
    /// `next` holds the segments for going straight on and for turning, once they are known.
    Fork {
        deflector: usize,
        next: [Option<u32>; 2],
    },
}

impl<'a> RouteTrees<'a> {
    /// `order` is a play, whole or not, whose pieces get the lowest numbers.
    pub(super) fn new(map: &'a RouteMap<'a>, order: &[Move]) -> Result<Self, Stop> {
        let level = map.level;
        let mut group_of_piece = vec![u32::MAX; level.piece_count()];
        let mut first_pieces = Vec::new();
        for first_piece in order.iter().map(|turn| turn.piece).chain(map.groups()) {
            if group_of_piece[first_piece] == u32::MAX {
                level
                    .group(first_piece)
                    .for_each(|piece| group_of_piece[piece] = first_pieces.len() as u32);
                first_pieces.push(first_piece);
            }
        }
        let (groups, departures, segments, blockers, legs) = Default::default();
        let mut all = Self {
            map,
            group_of_piece,
            groups,
            departures,
            segments,
            blockers,
            legs,
            other_memory: 0,
        };
        for first_piece in first_pieces {
            let (first_way, first_segment) = (all.departures.len(), all.segments.len());
            for direction in level.piece(first_piece).directions().iter() {
                let first_root = all.segments.len();
                for (piece, direction) in map.movers(first_piece, direction) {
                    all.grow(piece, None, piece.cells()[0], direction)?;
                }
                all.departures.push(Departure {
                    group: all.groups.len(),
                    direction,
                    roots: first_root..all.segments.len(),
                });
            }
            let forks = all.segments[first_segment..]
                .iter()
                .any(|root| matches!(root.end, End::Fork { .. }));
            all.groups.push(Group {
                first_piece,
                departures: first_way..all.departures.len(),
                forks,
            });
        }
        Ok(all)
    }

    pub(super) fn deflector_count(&self) -> usize {
        self.map.level.deflectors().len()
    }

    pub(super) fn to_move(&self, departure: usize) -> Move {
        let departure = &self.departures[departure];
        Move::out(self.groups[departure.group].first_piece, departure.direction)
    }

    fn blocker_words(&self, segment: usize) -> &[(u32, u64)] {
        let Range { start, end } = self.segments[segment].blockers;
        &self.blockers[start as usize..end as usize]
    }

    /// Whether every group that starts on a segment is among `gone`.
    #[inline]
    pub(super) fn is_clear(&self, segment: usize, gone: &Bits) -> bool {
        self.blocker_words(segment)
            .iter()
            .all(|&(index, word)| word & !gone.words[index as usize] == 0)
    }

    /// The groups on a segment that are not among `gone`.
    pub(super) fn blockers(&self, segment: usize, gone: &Bits) -> impl Iterator<Item = usize> {
        let words = self.blocker_words(segment).iter();
        words.flat_map(|&(index, word)| ones(index as usize, word & !gone.words[index as usize]))
    }

    /// The segment after one that ends in a fork.
    #[inline]
    pub(super) fn next(&mut self, segment: usize, turns: bool) -> Result<usize, Stop> {
        let Segment { piece, ref legs, end: End::Fork { deflector, mut next }, .. } =
            self.segments[segment]
        else {
            unreachable!("only a fork has a next segment");
        };
        if let Some(known) = next[usize::from(turns)] {
            return Ok(known as usize);
        }
        let (level, last) = (self.map.level, self.legs[legs.end as usize - 1]);
        let heading = if turns { level.deflectors()[deflector].direction } else { last.direction };
        let grown = self.segments.len();
        self.grow(level.piece(piece as usize), Some((segment as u32, turns)), last.to, heading)?;
        next[usize::from(turns)] = Some(grown as u32);
        self.segments[segment].end = End::Fork { deflector, next };
        Ok(grown)
    }

    /// Adds the segment that sets out from a cell.
    fn grow(
        &mut self,
        piece: Piece<'_>,
        parent: Option<(u32, bool)>,
        from: Cell,
        heading: Direction,
    ) -> Result<(), Stop> {
        let (first_leg, first_word) = (self.legs.len(), self.blockers.len());
        let mut end = End::Out;
        if piece.is_snake() {
            end = self.trace(from, heading);
            if self.crosses_itself(parent, first_leg) {
                end = End::Never;
            }
        } else {
            self.legs.extend(self.map.route(piece, heading, |_| true).legs);
        }
        let own_group = self.group_of_piece[piece.index()];
        let own_body_blocks = piece.is_snake() && self.map.level.own_body() == OwnBody::Blocks;
        for (_, mark) in self.legs[first_leg..].iter().flat_map(|&leg| self.map.occupants(leg)) {
            if mark == WALL || (own_body_blocks && mark as usize == piece.index()) {
                end = End::Never;
                break;
            }
            let group = self.group_of_piece[mark as usize];
            if group != own_group {
                // Merging with the last few words only keeps this linear on huge boards.
                let mut recent = self.blockers[first_word..].iter_mut().rev().take(8);
                match recent.find(|(index, _)| *index == group / 64) {
                    Some((_, word)) => *word |= 1 << (group % 64),
                    None => self.blockers.push((group / 64, 1 << (group % 64))),
                }
            }
        }
        let offset = |length: usize| u32::try_from(length).map_err(|_| Stop::Memory);
        let blockers = offset(first_word)?..offset(self.blockers.len())?;
        let legs = offset(first_leg)?..offset(self.legs.len())?;
        self.segments.push(Segment { piece: piece.index() as u32, parent, blockers, legs, end });
        if self.segments.len().is_multiple_of(64) { self.account(0) } else { Ok(()) }
    }

    /// Adds the legs of a head up to the next one-use deflector.
    fn trace(&mut self, mut from: Cell, mut heading: Direction) -> End {
        let mut cycle = CycleDetector::default();
        loop {
            let (leg, deflector) = self.map.leg(from, heading, |_| false);
            self.legs.push(leg);
            let Some(index) = deflector else { return End::Out };
            let deflector = self.map.level.deflectors()[index];
            if deflector.once {
                return End::Fork { deflector: index, next: [None; 2] };
            }
            if cycle.repeats(index) {
                return End::Never;
            }
            (from, heading) = (leg.to, deflector.direction);
        }
    }

    /// Whether the newest legs cross each other or those of the segments before them.
    fn crosses_itself(&self, mut parent: Option<(u32, bool)>, first_leg: usize) -> bool {
        if parent.is_none() {
            return first_crossing(&self.legs[first_leg..]).is_some();
        }
        let mut legs = self.legs[first_leg..].to_vec();
        while let Some((index, _)) = parent {
            let segment = &self.segments[index as usize];
            legs.extend(&self.legs[segment.legs.start as usize..segment.legs.end as usize]);
            parent = segment.parent;
        }
        first_crossing(&legs).is_some()
    }

    /// Charges the budget for new positions and for all memory in use.
    pub(super) fn account(&self, states: u64) -> Result<(), Stop> {
        let trees = size_of_val(&self.segments[..])
            + size_of_val(&self.blockers[..])
            + size_of_val(&self.legs[..]);
        // A table that doubles holds three times its contents for a moment.
        self.map.spend(states, 3 * (trees as u64 + self.other_memory as u64))
    }
}
