//! Every route that each piece might take, as trees that fork at one-use deflectors.
//!
//! The trees grow only where the search looks. A *unit* is a linked set or a lone piece; units are
//! numbered in the order of a known play, so that one pass over them settles most questions.

use std::ops::Range;

use crate::model::budget::Meter;
use crate::model::leg::Leg;
use crate::model::level::WALL;
use crate::solvers::exit::bits::{Bits, ones};
use crate::solvers::exit::course::{Course, LapWatch};
use crate::solvers::exit::crossing::first_crossing;
use crate::{Cell, Direction, Move, OwnBody, Piece, Stop};

pub(super) struct Ways<'a> {
    course: &'a Course<'a>,
    unit_of_piece: Vec<u32>,
    pub(super) units: Vec<Unit>,
    pub(super) ways: Vec<Way>,
    pub(super) stretches: Vec<Stretch>,
    /// The units on all stretches, as words of a [`Bits`] with their indices.
    blockers: Vec<(u32, u64)>,
    legs: Vec<Leg>,
    /// What the rest of the search holds, in bytes.
    pub(super) other_memory: usize,
}

pub(super) struct Unit {
    leader: usize,
    pub(super) ways: Range<usize>,
    /// Whether any of its ways meets a one-use deflector.
    pub(super) forks: bool,
}

/// A unit's leaving in one direction.
pub(super) struct Way {
    pub(super) unit: usize,
    direction: Direction,
    /// The first stretch of each of its pieces.
    pub(super) roots: Range<usize>,
}

/// The part of a route up to and including the next one-use deflector, or else to its end.
pub(super) struct Stretch {
    piece: u32,
    /// The stretch before, and whether the head turned at the end of it.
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
    /// `next` holds the stretches for going straight on and for turning, once they are known.
    Fork {
        deflector: usize,
        next: [Option<u32>; 2],
    },
}

impl<'a> Ways<'a> {
    /// `order` is a play, whole or not, whose pieces get the lowest numbers.
    pub(super) fn new(
        course: &'a Course<'a>,
        order: &[Move],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let level = course.level;
        let mut unit_of_piece = vec![u32::MAX; level.piece_count()];
        let mut leaders = Vec::new();
        for leader in order.iter().map(|turn| turn.piece).chain(0..level.piece_count()) {
            if unit_of_piece[leader] == u32::MAX {
                level
                    .linked_set(leader)
                    .for_each(|piece| unit_of_piece[piece] = leaders.len() as u32);
                leaders.push(leader);
            }
        }
        let (units, ways, stretches, blockers, legs) = Default::default();
        let mut all =
            Self { course, unit_of_piece, units, ways, stretches, blockers, legs, other_memory: 0 };
        for leader in leaders {
            let (first_way, first_stretch) = (all.ways.len(), all.stretches.len());
            for direction in level.piece(leader).directions().iter() {
                let first_root = all.stretches.len();
                for (piece, direction) in course.movers(leader, direction) {
                    all.grow(piece, None, piece.cells()[0], direction, meter)?;
                }
                all.ways.push(Way {
                    unit: all.units.len(),
                    direction,
                    roots: first_root..all.stretches.len(),
                });
            }
            let forks = all.stretches[first_stretch..]
                .iter()
                .any(|root| matches!(root.end, End::Fork { .. }));
            all.units.push(Unit { leader, ways: first_way..all.ways.len(), forks });
        }
        Ok(all)
    }

    pub(super) fn deflector_count(&self) -> usize {
        self.course.level.deflectors().len()
    }

    pub(super) fn to_move(&self, way: usize) -> Move {
        let way = &self.ways[way];
        Move::out(self.units[way.unit].leader, way.direction)
    }

    fn blocker_words(&self, stretch: usize) -> &[(u32, u64)] {
        let Range { start, end } = self.stretches[stretch].blockers;
        &self.blockers[start as usize..end as usize]
    }

    /// Whether every unit that starts on a stretch is among `gone`.
    #[inline]
    pub(super) fn is_clear(&self, stretch: usize, gone: &Bits) -> bool {
        self.blocker_words(stretch)
            .iter()
            .all(|&(index, word)| word & !gone.words[index as usize] == 0)
    }

    /// The units on a stretch that are not among `gone`.
    pub(super) fn blockers(&self, stretch: usize, gone: &Bits) -> impl Iterator<Item = usize> {
        let words = self.blocker_words(stretch).iter();
        words.flat_map(|&(index, word)| ones(index as usize, word & !gone.words[index as usize]))
    }

    /// The stretch after one that ends in a fork.
    #[inline]
    pub(super) fn next(
        &mut self,
        stretch: usize,
        turns: bool,
        meter: &mut Meter<'_>,
    ) -> Result<usize, Stop> {
        let Stretch { piece, ref legs, end: End::Fork { deflector, mut next }, .. } =
            self.stretches[stretch]
        else {
            unreachable!("only a fork has a next stretch");
        };
        if let Some(known) = next[usize::from(turns)] {
            return Ok(known as usize);
        }
        let (level, last) = (self.course.level, self.legs[legs.end as usize - 1]);
        let heading = if turns { level.deflectors()[deflector].direction } else { last.direction };
        let grown = self.stretches.len();
        self.grow(
            level.piece(piece as usize),
            Some((stretch as u32, turns)),
            last.to,
            heading,
            meter,
        )?;
        next[usize::from(turns)] = Some(grown as u32);
        self.stretches[stretch].end = End::Fork { deflector, next };
        Ok(grown)
    }

    /// Adds the stretch that sets out from a cell.
    fn grow(
        &mut self,
        piece: Piece<'_>,
        parent: Option<(u32, bool)>,
        from: Cell,
        heading: Direction,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (first_leg, first_word) = (self.legs.len(), self.blockers.len());
        let mut end = End::Out;
        if piece.is_snake() {
            end = self.trace(from, heading);
            if self.crosses_itself(parent, first_leg) {
                end = End::Never;
            }
        } else {
            self.legs.extend(self.course.route(piece, heading, |_| true).legs);
        }
        let own_unit = self.unit_of_piece[piece.index()];
        let own_body_blocks = piece.is_snake() && self.course.level.own_body() == OwnBody::Blocks;
        for (_, mark) in self.legs[first_leg..].iter().flat_map(|&leg| self.course.occupants(leg)) {
            if mark == WALL || (own_body_blocks && mark as usize == piece.index()) {
                end = End::Never;
                break;
            }
            let unit = self.unit_of_piece[mark as usize];
            if unit != own_unit {
                // Merging with the last few words only keeps this linear on huge boards.
                let mut recent = self.blockers[first_word..].iter_mut().rev().take(8);
                match recent.find(|(index, _)| *index == unit / 64) {
                    Some((_, word)) => *word |= 1 << (unit % 64),
                    None => self.blockers.push((unit / 64, 1 << (unit % 64))),
                }
            }
        }
        let offset = |length: usize| u32::try_from(length).map_err(|_| Stop::Memory);
        let blockers = offset(first_word)?..offset(self.blockers.len())?;
        let legs = offset(first_leg)?..offset(self.legs.len())?;
        self.stretches.push(Stretch { piece: piece.index() as u32, parent, blockers, legs, end });
        if self.stretches.len().is_multiple_of(64) { self.account(0, meter) } else { Ok(()) }
    }

    /// Adds the legs of a head up to the next one-use deflector.
    fn trace(&mut self, mut from: Cell, mut heading: Direction) -> End {
        let mut laps = LapWatch::default();
        loop {
            let (leg, deflector) = self.course.leg(from, heading, |_| false);
            self.legs.push(leg);
            let Some(index) = deflector else { return End::Out };
            let deflector = self.course.level.deflectors()[index];
            if deflector.once {
                return End::Fork { deflector: index, next: [None; 2] };
            }
            if laps.repeats(index) {
                return End::Never;
            }
            (from, heading) = (leg.to, deflector.direction);
        }
    }

    /// Whether the newest legs cross each other or those of the stretches before them.
    fn crosses_itself(&self, mut parent: Option<(u32, bool)>, first_leg: usize) -> bool {
        if parent.is_none() {
            return first_crossing(&self.legs[first_leg..]).is_some();
        }
        let mut legs = self.legs[first_leg..].to_vec();
        while let Some((index, _)) = parent {
            let stretch = &self.stretches[index as usize];
            legs.extend(&self.legs[stretch.legs.start as usize..stretch.legs.end as usize]);
            parent = stretch.parent;
        }
        first_crossing(&legs).is_some()
    }

    /// Charges the budget for new positions and for all memory in use.
    pub(super) fn account(&self, states: u64, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let trees = size_of_val(&self.stretches[..])
            + size_of_val(&self.blockers[..])
            + size_of_val(&self.legs[..]);
        // A table that doubles holds three times its contents for a moment.
        meter.hold(3 * (trees as u64 + self.other_memory as u64))?;
        meter.spend(states)
    }
}
