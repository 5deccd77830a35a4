//! Keeps a search within its bounds without reading the clock at every step.

use crate::model::budget::Meter;
use crate::{Stop, Undecided};

/// Roughly how many corners a search looks at between two readings of the clock.
const WORK_PER_CHECK: u64 = 1 << 17;
/// What storing a position costs, in the same unit.
const WORK_PER_POSITION: usize = 32;

/// The limits that a search must ask before it goes on.
pub(super) trait Limits {
    /// Counts new positions.
    fn spend(&mut self, positions: usize) -> Result<(), Stop>;

    /// Notes that the search has looked at this many corners.
    fn work(&mut self, corners: usize) -> Result<(), Stop>;

    /// Declares that a structure of `held` bytes is about to take `bytes`, and updates `held`.
    fn resize(&mut self, held: &mut u64, bytes: u64) -> Result<(), Stop>;
}

/// The caller's budget, whose meter is brought up to date in batches.
pub(super) struct BudgetLimits<'a> {
    meter: Meter<'a>,
    /// Positions that the meter has yet to hear of.
    unspent: u64,
    /// The work done so far, and the amount at which to read the clock again.
    work: u64,
    next_check: u64,
    /// The bytes of all structures.
    held: u64,
}

impl<'a> BudgetLimits<'a> {
    pub(super) fn new(meter: Meter<'a>) -> Self {
        // The first call checks, so that a search that is cancelled already does not start.
        Self { meter, unspent: 0, work: 0, next_check: 0, held: 0 }
    }

    /// Holds `bytes` while `search` runs, and then gives them back with all that it took.
    pub(super) fn holding<T>(
        &mut self,
        bytes: usize,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let before = self.held;
        let result = self.resize(&mut 0, bytes as u64).and_then(|()| search(self));
        self.held = before;
        self.meter.hold(before)?;
        result
    }

    /// A measure of time that is the same on every machine.
    pub(super) fn work_done(&self) -> u64 {
        self.work
    }

    pub(super) fn prove_at_least(&mut self, length: usize) {
        self.meter.prove_at_least(length);
    }

    pub(super) fn undecided(&self, reason: Stop) -> Undecided {
        Undecided { states: self.meter.states() + self.unspent, ..self.meter.undecided(reason) }
    }

    /// Brings the meter up to date.
    fn check(&mut self) -> Result<(), Stop> {
        self.next_check = self.work + WORK_PER_CHECK;
        let unspent = std::mem::take(&mut self.unspent);
        self.meter.spend(unspent.min(self.meter.states_left().saturating_add(1)))
    }
}

impl Limits for BudgetLimits<'_> {
    #[inline]
    fn spend(&mut self, positions: usize) -> Result<(), Stop> {
        self.unspent += positions as u64;
        if self.unspent > self.meter.states_left() {
            return self.check();
        }
        self.work(positions * WORK_PER_POSITION)
    }

    #[inline]
    fn work(&mut self, corners: usize) -> Result<(), Stop> {
        self.work += corners as u64 + 1;
        if self.work > self.next_check { self.check() } else { Ok(()) }
    }

    fn resize(&mut self, held: &mut u64, bytes: u64) -> Result<(), Stop> {
        let total = self.held - *held + bytes;
        self.meter.hold(total)?;
        (self.held, *held) = (total, bytes);
        Ok(())
    }
}

/// A bound on positions and nothing else: how many more there may be.
pub(super) struct PositionLimit(pub(super) usize);

impl Limits for PositionLimit {
    fn spend(&mut self, positions: usize) -> Result<(), Stop> {
        self.0 = self.0.checked_sub(positions).ok_or(Stop::States)?;
        Ok(())
    }

    fn work(&mut self, _: usize) -> Result<(), Stop> {
        Ok(())
    }

    fn resize(&mut self, _: &mut u64, _: u64) -> Result<(), Stop> {
        Ok(())
    }
}

/// Makes room for `capacity` items in all. The system may have less memory than the budget says.
pub(super) fn reserve<T>(items: &mut Vec<T>, capacity: usize) -> Result<(), Stop> {
    items.try_reserve_exact(capacity.saturating_sub(items.len())).map_err(|_| Stop::Memory)
}
