//! A partial plan: where pieces stop on their way out, what stops them, and who goes before whom.

use super::order::{Contradiction, Order};
use super::tracks::{Spot, Tracks};
use crate::Stop;
use crate::model::budget::Meter;

/// Whether a move ends at a spot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rest {
    Yes,
    No,
    Undecided,
}

/// One way to mend a flaw of a plan.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// A piece stops at this spot.
    StopAt(Spot),
    /// The piece that stops at the first spot runs into one that rests at the second.
    StopAgainst(Spot, Spot),
    /// The first spot is left before the second, which overlaps it, is reached.
    PassFirst(Spot, Spot),
}

impl Choice {
    /// The spot that it is about.
    pub(super) fn spot(self) -> Spot {
        let (Self::StopAt(spot) | Self::StopAgainst(spot, _) | Self::PassFirst(spot, _)) = self;
        spot
    }
}

#[derive(Clone)]
pub(super) struct Plan {
    pub(super) order: Order,
    pub(super) rests: Vec<Rest>,
    /// The rests that are neither the start nor the end of a track. Each costs a move.
    pub(super) stops: Vec<Spot>,
    /// Those of them that have no stopper yet.
    pub(super) unsupported: Vec<Spot>,
    /// A stop and a spot that overlaps it, where either may still come first.
    pub(super) threats: Vec<(Spot, Spot)>,
}

impl Plan {
    /// What holds in every win, or `None` if that is a contradiction.
    pub(super) fn root(tracks: &Tracks, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let mut plan = Self {
            order: Order::new(tracks),
            rests: vec![Rest::Undecided; tracks.spots().len()],
            stops: Vec::new(),
            unsupported: Vec::new(),
            threats: Vec::new(),
        };
        for track in &tracks.pieces {
            (plan.rests[track.start], plan.rests[track.gone]) = (Rest::Yes, Rest::Yes);
        }
        loop {
            let known = plan.order.len();
            for track in &tracks.pieces {
                meter.poll()?;
                // Of the steps that one step waits for, the last implies the others.
                for spot in track.start..track.gone {
                    for other in tracks.overlaps(spot).rev() {
                        if plan.settle(tracks, spot, other).is_err() {
                            return Ok(None);
                        }
                    }
                }
            }
            if plan.order.len() == known {
                break;
            }
        }
        while plan.rule_out_stops(tracks) {
            meter.poll()?;
        }
        Ok(Some(plan))
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.order.bytes() + self.rests.len() + 2 * size_of_val(&self.threats[..])) as u64
    }

    /// Rules out the stops that nothing can cause, and says whether there were any.
    fn rule_out_stops(&mut self, tracks: &Tracks) -> bool {
        let mut found = false;
        for spot in tracks.spots() {
            if self.rests[spot] == Rest::Undecided && !self.may_stop_at(tracks, spot) {
                (self.rests[spot], found) = (Rest::No, true);
            }
        }
        found
    }

    /// Whether a stop could be added here.
    #[inline]
    pub(super) fn may_stop_at(&self, tracks: &Tracks, spot: Spot) -> bool {
        self.rests[spot] == Rest::Undecided && self.stoppers(tracks, spot).next().is_some()
    }

    /// The spots where a piece may be resting when another arrives at `spot`, and would stop it.
    #[inline]
    pub(super) fn stoppers(&self, tracks: &Tracks, spot: Spot) -> impl Iterator<Item = Spot> {
        tracks.stoppers(spot).filter(move |&other| {
            self.rests[other] != Rest::No
                && !self.order.precedes(tracks, other + 1, spot)
                && !self.order.precedes(tracks, spot, other)
        })
    }

    /// Whether a stop needs yet another, because no piece that the plan has at rest can cause it.
    pub(super) fn lacks_stopper(&self, tracks: &Tracks, stop: Spot) -> bool {
        self.stoppers(tracks, stop).all(|other| self.rests[other] != Rest::Yes)
    }

    /// Notes that a choice leads to no win, so that later branches need not try it again.
    pub(super) fn reject(&mut self, choice: Choice) {
        if let Choice::StopAt(spot) = choice {
            self.rests[spot] = Rest::No;
        }
    }

    /// Makes a choice, and draws the conclusions.
    pub(super) fn choose(&mut self, tracks: &Tracks, choice: Choice) -> Result<(), Contradiction> {
        match choice {
            Choice::StopAt(spot) => self.add_stop(tracks, spot),
            Choice::StopAgainst(spot, other) => {
                self.unsupported.retain(|&stop| stop != spot);
                self.add_stop(tracks, other);
                self.order.require(tracks, other, spot)?;
                self.order.require(tracks, spot, other + 1)?;
                if tracks.overlaps(spot + 1).any(|ahead| ahead == other) {
                    self.order.require(tracks, other + 1, spot + 1)?;
                }
            }
            Choice::PassFirst(spot, other) => self.order.require(tracks, spot + 1, other)?,
        }
        self.propagate(tracks)
    }

    fn add_stop(&mut self, tracks: &Tracks, spot: Spot) {
        if std::mem::replace(&mut self.rests[spot], Rest::Yes) != Rest::Yes {
            self.stops.push(spot);
            self.unsupported.push(spot);
            self.threats.extend(tracks.overlaps(spot).map(|other| (spot, other)));
        }
    }

    /// Settles the threats that can only go one way, and supports a stop that has only one stopper.
    fn propagate(&mut self, tracks: &Tracks) -> Result<(), Contradiction> {
        loop {
            let known = self.order.len();
            for at in (0..self.threats.len()).rev() {
                let (stop, other) = self.threats[at];
                if self.settle(tracks, stop, other)? || self.settle(tracks, other, stop)? {
                    self.threats.swap_remove(at);
                }
            }
            if self.order.len() == known {
                break;
            }
        }
        for at in 0..self.unsupported.len() {
            let stop = self.unsupported[at];
            let mut stoppers = self.stoppers(tracks, stop);
            let (first, second) = (stoppers.next().ok_or(Contradiction)?, stoppers.next());
            drop(stoppers);
            if second.is_none() {
                return self.choose(tracks, Choice::StopAgainst(stop, first));
            }
        }
        Ok(())
    }

    /// Of two spots that overlap, one is left before the other is reached. If `spot` cannot be the
    /// first, this makes it the second, and says so.
    #[inline]
    fn settle(&mut self, tracks: &Tracks, spot: Spot, other: Spot) -> Result<bool, Contradiction> {
        let is_second = self.order.precedes(tracks, other, spot + 1);
        if is_second {
            self.order.require(tracks, other + 1, spot)?;
        }
        Ok(is_second)
    }
}
