//! Where routes lead, and what stands on them in the position that is being solved.
//!
//! Routes by way of deflectors are the only work under this rule that can outgrow the size of the
//! level, so following them is what the budget is charged for.

use std::cell::{OnceCell, RefCell};

use super::crossing::first_crossing;
use crate::model::budget::Meter;
use crate::model::leg::Leg;
use crate::model::level::{Lanes, WALL};
use crate::rules::Position;
use crate::{Budget, Cell, Direction, Level, Piece, Stop, Undecided};

/// How many legs by way of deflectors are followed between two looks at the budget.
const LEGS_BETWEEN_CHECKS: u32 = 1 << 14;

pub(super) struct RouteMap<'a> {
    pub(super) level: &'a Level,
    pub(super) position: &'a Position,
    /// The deflectors' indices by row and by column, if there are any.
    deflectors: Option<[Lanes; 2]>,
    shared_deflector: OnceCell<bool>,
    /// Charges the budget for new positions, and for all the bytes held.
    meter: Box<dyn Fn(u64, u64) -> Result<(), Stop> + 'a>,
    pub(super) states: std::cell::Cell<u64>,
    bytes: std::cell::Cell<u64>,
    legs_followed: std::cell::Cell<u32>,
    stop: OnceCell<Stop>,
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
pub(super) struct CycleDetector {
    turns: u32,
    checkpoint: Option<u32>,
}

impl CycleDetector {
    /// Notes a turn at a deflector. It soon returns `true` if the walk repeats itself.
    pub(super) fn repeats(&mut self, deflector: usize) -> bool {
        let repeats = self.checkpoint == Some(deflector as u32);
        self.turns += 1;
        if self.turns.is_power_of_two() {
            self.checkpoint = Some(deflector as u32);
        }
        repeats
    }
}

impl<'a> RouteMap<'a> {
    pub(super) fn new(position: &'a Position, budget: &'a Budget) -> Self {
        let level = position.level();
        let deflectors = position.deflectors().next().map(|_| {
            let cells =
                position.deflectors().map(|index| (level.deflectors()[index].cell, index as u32));
            let rows = Lanes::rows(level.width(), level.height(), cells);
            let columns = rows.transposed(level.width());
            [rows, columns]
        });
        let meter = RefCell::new(Meter::start(budget));
        Self {
            level,
            position,
            deflectors,
            shared_deflector: OnceCell::new(),
            meter: Box::new(move |states, bytes| {
                let mut meter = meter.borrow_mut();
                meter.hold(bytes).and_then(|()| meter.spend(states))
            }),
            states: 0.into(),
            bytes: 0.into(),
            legs_followed: 0.into(),
            stop: OnceCell::new(),
        }
    }

    /// Whether the budget has run out. All work then ends early, and its results mean nothing.
    pub(super) fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    /// Passes on a result only if the budget lasted while it was worked out.
    pub(super) fn vouch_for<T>(&self, result: T) -> Result<T, Stop> {
        self.stop.get().map_or(Ok(result), |&reason| Err(reason))
    }

    /// Charges the budget for work that is about as long as following this many legs.
    pub(super) fn charge(&self, legs: u32) {
        let followed = self.legs_followed.get().saturating_add(legs);
        self.legs_followed.set(followed % LEGS_BETWEEN_CHECKS);
        if followed >= LEGS_BETWEEN_CHECKS
            && let Err(reason) = self.spend(0, self.bytes.get())
        {
            self.stop.get_or_init(|| reason);
        }
    }

    /// Charges the budget for the new positions of a search, and for all the bytes that it holds.
    pub(super) fn spend(&self, states: u64, bytes: u64) -> Result<(), Stop> {
        self.states.set(self.states.get() + states);
        self.bytes.set(bytes);
        (self.meter)(states, bytes)
    }

    pub(super) fn undecided(&self, reason: Stop) -> Undecided {
        Undecided { reason, states: self.states.get(), lower_bound: None, upper_bound: None }
    }

    /// The groups on the board.
    pub(super) fn groups(&self) -> impl Iterator<Item = usize> {
        self.position.pieces().filter(|&piece| self.level.group_of(piece) == piece)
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
            Some(deflector) => {
                self.charge(1);
                self.level.deflectors()[deflector].cell
            }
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
        let (mut from, mut cycle) = (piece.cells()[0], CycleDetector::default());
        loop {
            let (leg, deflector) = self.leg(from, direction, &spent);
            legs.push(leg);
            let Some(index) = deflector.filter(|&index| !cycle.repeats(index)) else { break };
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

    /// The walls and pieces that a leg meets before any more of them leave, in order.
    pub(super) fn occupants(&self, leg: Leg) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let lanes = self.level.lanes(leg.direction);
        let position = self.position;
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
        in_order(lanes.beyond(leg.from, leg.direction), leg.direction)
            .map_while(occupant)
            .filter(move |&(_, mark)| mark == WALL || position.is_on_board(mark as usize))
    }

    /// The pieces that set out when `group` leaves in `direction`.
    pub(super) fn movers(
        &self,
        group: usize,
        direction: Direction,
    ) -> impl Iterator<Item = (Piece<'a>, Direction)> + use<'a> {
        let level = self.level;
        level.group(group).map(move |member| {
            let piece = level.piece(member);
            (piece, if member == group { direction } else { piece.directions().first() })
        })
    }

    /// Whether two pieces that are not linked want the same one-use deflector at the start.
    /// If none do, no route ever changes.
    pub(super) fn has_shared_deflector(&self) -> bool {
        *self.shared_deflector.get_or_init(|| {
            if !self.level.deflectors().iter().any(|deflector| deflector.once) {
                return false;
            }
            let mut claims = vec![None; self.level.deflectors().len()];
            let snakes = self
                .position
                .pieces()
                .map(|piece| self.level.piece(piece))
                .filter(|piece| piece.is_snake());
            snakes.take_while(|_| !self.is_stopped()).any(|piece| {
                let group = self.level.group_of(piece.index());
                let routes = piece
                    .directions()
                    .iter()
                    .map(|direction| self.route(piece, direction, |_| false));
                routes
                    .flat_map(|route| route.once)
                    .any(|(index, _)| *claims[index].get_or_insert(group) != group)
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
