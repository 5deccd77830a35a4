//! Where routes lead, and what stands on them in the position that is being solved.

use std::cell::{OnceCell, RefCell};

use crate::model::budget::Meter;
use crate::model::crossing::first_crossing;
use crate::model::leg::Leg;
use crate::model::level::{Lanes, WALL};
use crate::model::sort::sort_by_key;
use crate::rules::Position;
use crate::{Budget, Cell, Deflector, Direction, Level, OwnBody, Piece, Stop};

pub(super) struct RouteMap<'a> {
    pub(super) level: &'a Level,
    pub(super) position: &'a Position,
    pub(super) budget: &'a Budget,
    /// A relaxation: a head that reaches a one-use deflector counts as out.
    pub(super) ends_at_one_use: bool,
    /// The deflectors' indices by row and by column, if there are any.
    deflectors: Option<[Lanes; 2]>,
    /// For each deflector, the next one in its direction, once a head has turned at it.
    onward: Vec<OnceCell<Option<u32>>>,
    shared_deflector: OnceCell<bool>,
    /// Counts work on a meter. As a closure it leaves the map's lifetime covariant.
    work: Box<dyn Fn(usize) -> Result<(), Stop> + 'a>,
    stop: OnceCell<Stop>,
}

/// The way that a piece would take if nothing stood on it.
#[derive(Default)]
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
        let (level, meter) = (position.level(), RefCell::new(Meter::start(budget)));
        let deflectors = position.deflectors().next().map(|_| {
            let cells = position.deflectors().map(|at| (level.deflectors()[at].cell, at as u32));
            let rows = Lanes::rows(level.width(), level.height(), cells);
            let columns = rows.transposed(level.width());
            [rows, columns]
        });
        let onward = vec![OnceCell::new(); level.deflectors().len()];
        let work = Box::new(move |units| meter.borrow_mut().work(units));
        let (ends_at_one_use, shared_deflector, stop) = Default::default();
        Self {
            level,
            position,
            budget,
            ends_at_one_use,
            deflectors,
            onward,
            shared_deflector,
            work,
            stop,
        }
    }

    /// Passes on what a meter has said. Once it has said stop, all work ends early.
    pub(super) fn heed<T>(&self, result: Result<T, Stop>) -> Option<T> {
        result.inspect_err(|&reason| _ = self.stop.set(reason)).ok().filter(|_| !self.is_stopped())
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    /// Counts work that can outgrow the size of the level.
    pub(super) fn charge(&self, units: usize) {
        self.heed((self.work)(units));
    }

    /// Passes on a result only if the budget lasted while it was worked out.
    pub(super) fn vouch_for<T>(&self, result: T) -> Result<T, Stop> {
        self.stop.get().map_or(Ok(result), |&reason| Err(reason))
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
        self.leg_to((from, direction), self.next_deflector(from, direction, spent))
    }

    /// The leg of a head that turns at the deflector with this index.
    #[inline]
    pub(super) fn leg_after(
        &self,
        index: usize,
        spent: impl Fn(usize) -> bool,
    ) -> (Leg, Option<usize>) {
        let Deflector { cell, direction, .. } = self.level.deflectors()[index];
        let look = || self.next_deflector(cell, direction, |_| false).map(|next| next as u32);
        match self.onward[index].get_or_init(look).map(|next| next as usize) {
            Some(next) if spent(next) => self.leg(cell, direction, spent),
            next => self.leg_to((cell, direction), next),
        }
    }

    fn next_deflector(
        &self,
        from: Cell,
        direction: Direction,
        spent: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let lanes = &self.deflectors.as_ref()?[usize::from(!direction.is_horizontal())];
        let slots = lanes.beyond(from, direction);
        slots.map(|slot| lanes.marks[slot] as usize).find(|&deflector| !spent(deflector))
    }

    #[inline]
    fn leg_to(
        &self,
        (from, direction): (Cell, Direction),
        next: Option<usize>,
    ) -> (Leg, Option<usize>) {
        let Some(deflector) = next.map(|index| self.level.deflectors()[index]) else {
            let to = from.edge(direction, self.level.width(), self.level.height());
            return (Leg { from, to, direction }, None);
        };
        self.charge(8);
        let goes_on = !(self.ends_at_one_use && deflector.once);
        (Leg { from, to: deflector.cell, direction }, next.filter(|_| goes_on))
    }

    /// The route of one piece, past the deflectors that are not `spent`.
    pub(super) fn route(
        &self,
        (piece, direction): (Piece<'_>, Direction),
        spent: impl Fn(usize) -> bool,
    ) -> Route {
        let mut route = Route::default();
        let Route { legs, once, loops } = &mut route;
        if !piece.is_snake() {
            // In each lane, the leg from the piece's hindmost cell to the edge.
            let edge = |from: Cell| from.edge(direction, self.level.width(), self.level.height());
            legs.extend(piece.cells().iter().map(|&from| Leg { from, to: edge(from), direction }));
            sort_by_key(legs, |leg| (leg.to, std::cmp::Reverse(leg.len())));
            legs.dedup_by_key(|leg| leg.to);
            return route;
        }
        let (mut next, mut cycle) =
            (self.leg(piece.cells()[0], direction, &spent), CycleDetector::default());
        loop {
            legs.push(next.0);
            let Some(index) = next.1.filter(|&index| !cycle.repeats(index)) else { break };
            once.extend(self.level.deflectors()[index].once.then_some((index, legs.len() - 1)));
            next = self.leg_after(index, &spent);
        }
        if let Some((last, cell)) = first_crossing(legs) {
            legs.truncate(last + 1);
            (legs[last].to, *loops) = (cell, true);
            once.retain(|&(_, leg)| leg < last);
        }
        route
    }

    /// The walls and pieces that a leg meets before any more of them leave, in order.
    pub(super) fn occupants(&self, leg: Leg) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        let (lanes, position, reach) = (self.level.lanes(leg.direction), self.position, leg.len());
        let occupant = move |slot: usize| {
            let (Cell { x, y }, place) = (leg.from, lanes.places[slot].into());
            let cell = if leg.direction.is_horizontal() { (place, y) } else { (x, place) };
            let cell = Cell::new(cell.0, cell.1);
            (leg.from.distance(cell) <= reach).then_some((cell, lanes.marks[slot]))
        };
        let met = lanes.beyond(leg.from, leg.direction).map_while(occupant);
        met.filter(move |&(_, mark)| mark == WALL || position.is_on_board(mark as usize))
    }

    /// Whether what has this mark stops a piece whatever else leaves: a wall, or its own body.
    pub(super) fn always_stops(&self, piece: Piece<'_>, mark: u32) -> bool {
        let is_own_body = mark as usize == piece.index() && piece.is_snake();
        mark == WALL || (is_own_body && self.level.own_body() == OwnBody::Blocks)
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
            let (level, deflectors) = (self.level, self.level.deflectors());
            let mut claims = vec![None; deflectors.len()];
            let pieces = self.position.pieces().map(|piece| level.piece(piece));
            let mut snakes = pieces.filter(|piece| piece.is_snake() && !self.is_stopped());
            deflectors.iter().any(|deflector| deflector.once)
                && snakes.any(|piece| {
                    let (group, ways) = (level.group_of(piece.index()), piece.directions().iter());
                    let mut wanted = ways.flat_map(|way| self.route((piece, way), |_| false).once);
                    wanted.any(|(index, _)| *claims[index].get_or_insert(group) != group)
                })
        })
    }
}
