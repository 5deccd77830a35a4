//! Keeps a search within its budget without reading the clock at every step.
//!
//! Searches count their *work* in units of roughly five nanoseconds. Unlike time, that count is the
//! same on every machine, so all choices between searches rest on it.

use std::time::Duration;

use crate::model::budget::{Memory, Meter};
use crate::{Budget, Stop, Undecided};

/// About the work that one core does in a second.
pub(crate) const WORK_PER_SECOND: u64 = 200_000_000;
/// The work between two readings of the clock.
const WORK_PER_CHECK: u64 = 1 << 17;
/// What storing a position costs.
const WORK_PER_POSITION: usize = 32;

/// A budget whose meter is brought up to date in batches.
pub(crate) struct Limits<'a> {
    pub(crate) meter: Meter<'a>,
    /// Positions that the meter has yet to hear of.
    unspent: u64,
    /// The work done so far, and the amount at which to read the clock again.
    work: u64,
    next_check: u64,
    /// The work at which [`capped`](Self::capped) ends its search.
    work_cap: u64,
    /// How many more positions [`counted_apart`](Self::counted_apart) allows, and whether it runs.
    left_apart: u64,
    is_apart: bool,
}

impl<'a> Limits<'a> {
    pub(crate) fn start(budget: &'a Budget) -> Self {
        let meter = Meter::start(budget);
        // The first call checks, so that a search that is cancelled already does not start.
        let (next_check, left_apart) = (0, meter.states_left());
        Self {
            meter,
            unspent: 0,
            work: 0,
            next_check,
            work_cap: u64::MAX,
            left_apart,
            is_apart: false,
        }
    }

    /// Counts new positions that are stored.
    #[inline]
    pub(crate) fn spend(&mut self, positions: usize) -> Result<(), Stop> {
        self.spend_with_work(positions, positions * WORK_PER_POSITION)
    }

    /// Counts new positions that took this much work together.
    #[inline]
    pub(crate) fn spend_with_work(&mut self, positions: usize, work: usize) -> Result<(), Stop> {
        if self.is_apart {
            self.left_apart = self.left_apart.checked_sub(positions as u64).ok_or(Stop::States)?;
        } else {
            self.unspent += positions as u64;
            if self.unspent > self.meter.states_left() {
                return self.check();
            }
        }
        self.work(work)
    }

    /// Counts work that brought no new position.
    #[inline]
    pub(crate) fn work(&mut self, units: usize) -> Result<(), Stop> {
        self.work += units as u64 + 1;
        if self.work > self.next_check { self.check() } else { Ok(()) }
    }

    pub(crate) fn work_done(&self) -> u64 {
        self.work
    }

    /// About the work that fits into the timeout.
    pub(crate) fn work_in_time(&self) -> u64 {
        let seconds = self.meter.timeout().div_duration_f64(Duration::from_secs(1));
        (seconds * WORK_PER_SECOND as f64) as u64
    }

    /// An empty share of the budget's memory, for one structure.
    pub(crate) fn memory(&self) -> Memory {
        self.meter.memory()
    }

    /// Runs `search`, and gives `None` if it takes more than about `work`.
    pub(crate) fn capped<T>(
        &mut self,
        work: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let cap = self.work.saturating_add(work);
        let outer = std::mem::replace(&mut self.work_cap, cap);
        let result = search(self);
        self.work_cap = outer;
        match result {
            Err(Stop::Time) if self.work > cap => self.check().map(|()| None),
            result => result.map(Some),
        }
    }

    /// Runs `search` with a count of positions of its own, which has the same bound as the main
    /// count and is not reported. So it takes nothing from the searches that prove.
    pub(crate) fn counted_apart<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_apart, true);
        let result = search(self);
        self.is_apart = outer;
        result
    }

    /// Runs `job` within the budget, but leaves the count of work as it was.
    pub(crate) fn off_the_count<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.work, self.next_check);
        let result = job(self);
        (self.work, self.next_check) = before;
        result
    }

    pub(crate) fn undecided(&self, reason: Stop) -> Undecided {
        Undecided { states: self.meter.states() + self.unspent, ..self.meter.undecided(reason) }
    }

    /// Brings the meter up to date.
    fn check(&mut self) -> Result<(), Stop> {
        self.next_check = self.work + WORK_PER_CHECK;
        match std::mem::take(&mut self.unspent).min(self.meter.states_left().saturating_add(1)) {
            0 => self.meter.poll()?,
            unspent => self.meter.spend(unspent)?,
        }
        if self.work > self.work_cap { Err(Stop::Time) } else { Ok(()) }
    }
}

/// Makes room for `capacity` items in all. The system may have less memory than the budget says.
pub(crate) fn reserve<T>(items: &mut Vec<T>, capacity: usize) -> Result<(), Stop> {
    items.try_reserve_exact(capacity.saturating_sub(items.len())).map_err(|_| Stop::Memory)
}

/// Makes room for `more` items, and adds what that takes to `memory`.
#[inline]
pub(crate) fn make_room<T>(
    items: &mut Vec<T>,
    more: usize,
    memory: &mut Memory,
) -> Result<(), Stop> {
    if items.len() + more <= items.capacity() {
        return Ok(());
    }
    let capacity = items.len() + more + items.len() / 4 + 64;
    memory.add((capacity - items.capacity()) as u64 * size_of::<T>() as u64)?;
    reserve(items, capacity)
}
