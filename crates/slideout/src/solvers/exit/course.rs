//! The lie of a level: where routes lead, and what stands on them at the start.

use std::cell::OnceCell;

use crate::model::leg::Leg;
use crate::model::level::Lanes;
use crate::solvers::exit::crossing::first_crossing;
use crate::{Cell, Direction, Level, Piece};

pub(super) struct Course<'a> {
    pub(super) level: &'a Level,
    /// The deflectors' indices by row and by column, if there are any.
    deflectors: Option<[Lanes; 2]>,
    contest: OnceCell<bool>,
}

/// The way that a piece would take if nothing stood on it.
pub(super) struct Route {
    /// A snake's legs in order, or a rigid piece's one for each lane.
    pub(super) legs: Vec<Leg>,
    /// The one-use deflectors on it, each with the index of the leg that it ends.
    pub(super) once: Vec<(usize, usize)>,
    /// Whether it ends at a cell that it has entered before.
    pub(super) loops: bool,
}

/// Notices that a walk is going round in a circle, in constant memory (Brent's method).
#[derive(Clone, Copy, Default)]
pub(super) struct LapWatch {
    turns: u32,
    landmark: Option<u32>,
}

impl LapWatch {
    /// Notes a turn at a deflector. It soon returns `true` if the walk repeats itself.
    pub(super) fn repeats(&mut self, deflector: usize) -> bool {
        let repeats = self.landmark == Some(deflector as u32);
        self.turns += 1;
        if self.turns.is_power_of_two() {
            self.landmark = Some(deflector as u32);
        }
        repeats
    }
}

impl<'a> Course<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let deflectors = (!level.deflectors().is_empty()).then(|| {
            let cells = level.deflectors().iter().map(|deflector| deflector.cell).zip(0..);
            let rows = Lanes::rows(level.width(), level.height(), cells);
            let columns = rows.transposed(level.width());
            [rows, columns]
        });
        Self { level, deflectors, contest: OnceCell::new() }
    }

    /// The leg from `from` to the next deflector that is not `spent`, or else to the edge.
    pub(super) fn leg(
        &self,
        from: Cell,
        direction: Direction,
        spent: impl Fn(usize) -> bool,
    ) -> (Leg, Option<usize>) {
        let deflector = self.deflectors.as_ref().and_then(|lanes| {
            let lanes = &lanes[usize::from(!direction.is_horizontal())];
            in_order(lanes.beyond(from, direction), direction)
                .map(|slot| lanes.marks[slot] as usize)
                .find(|&deflector| !spent(deflector))
        });
        let to = match deflector {
            Some(deflector) => self.level.deflectors()[deflector].cell,
            None => from.edge(direction, self.level.width(), self.level.height()),
        };
        (Leg { from, to, direction }, deflector)
    }

    /// The route of one piece, past the deflectors that are not `spent`.
    pub(super) fn route(
        &self,
        piece: Piece<'_>,
        mut direction: Direction,
        spent: impl Fn(usize) -> bool,
    ) -> Route {
        if !piece.is_snake() {
            return Route {
                legs: self.rigid_legs(piece, direction),
                once: Vec::new(),
                loops: false,
            };
        }
        let (mut legs, mut once) = (Vec::new(), Vec::new());
        let (mut from, mut laps) = (piece.cells()[0], LapWatch::default());
        loop {
            let (leg, deflector) = self.leg(from, direction, &spent);
            legs.push(leg);
            let Some(index) = deflector.filter(|&index| !laps.repeats(index)) else { break };
            let deflector = self.level.deflectors()[index];
            if deflector.once {
                once.push((index, legs.len() - 1));
            }
            (from, direction) = (leg.to, deflector.direction);
        }
        let crossing = first_crossing(&legs);
        if let Some((last, cell)) = crossing {
            legs.truncate(last + 1);
            legs[last].to = cell;
            once.retain(|&(_, leg)| leg < last);
        }
        Route { legs, once, loops: crossing.is_some() }
    }

    /// In each lane, the leg from the piece's hindmost cell to the edge.
    fn rigid_legs(&self, piece: Piece<'_>, direction: Direction) -> Vec<Leg> {
        let to_edge = |&from: &Cell| self.leg(from, direction, |_| true).0;
        let mut legs: Vec<Leg> = piece.cells().iter().map(to_edge).collect();
        legs.sort_unstable_by_key(|leg| (leg.to, std::cmp::Reverse(leg.from.distance(leg.to))));
        legs.dedup_by_key(|leg| leg.to);
        legs
    }

    /// The walls and pieces that a leg meets on the full board, in order.
    pub(super) fn occupants(&self, leg: Leg) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let lanes = self.level.lanes(leg.direction);
        let reach = leg.from.distance(leg.to);
        let occupant = move |slot: usize| {
            let place = lanes.places[slot].into();
            let cell = if leg.direction.is_horizontal() {
                Cell::new(place, leg.from.y)
            } else {
                Cell::new(leg.from.x, place)
            };
            (leg.from.distance(cell) <= reach).then_some((cell, lanes.marks[slot]))
        };
        in_order(lanes.beyond(leg.from, leg.direction), leg.direction).map_while(occupant)
    }

    /// The pieces that set out when the set led by `leader` leaves in `direction`.
    pub(super) fn movers(
        &self,
        leader: usize,
        direction: Direction,
    ) -> impl Iterator<Item = (Piece<'a>, Direction)> + use<'a> {
        let level = self.level;
        level.linked_set(leader).map(move |member| {
            let piece = level.piece(member);
            (piece, if member == leader { direction } else { piece.directions().first() })
        })
    }

    /// Whether two pieces that are not linked want the same one-use deflector at the start.
    /// If none do, no route ever changes.
    pub(super) fn has_contest(&self) -> bool {
        *self.contest.get_or_init(|| {
            if !self.level.deflectors().iter().any(|deflector| deflector.once) {
                return false;
            }
            let mut claims = vec![None; self.level.deflectors().len()];
            self.level.pieces().filter(|piece| piece.is_snake()).any(|piece| {
                let leader = self.level.leader(piece.index());
                let routes = piece
                    .directions()
                    .iter()
                    .map(|direction| self.route(piece, direction, |_| false));
                routes
                    .flat_map(|route| route.once)
                    .any(|(index, _)| *claims[index].get_or_insert(leader) != leader)
            })
        })
    }
}

/// The slots in the order in which a piece going in `direction` meets them.
fn in_order(
    mut slots: std::ops::Range<usize>,
    direction: Direction,
) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        move || if direction.is_forward() { slots.next() } else { slots.next_back() },
    )
}
