//! The running account of one search.
//!
//! Beside positions, a search counts its *work*, in units of roughly five nanoseconds. Unlike time,
//! that count is the same on every machine, so all choices between searches rest on it. It also
//! tells when to read the clock.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use web_time::Instant;

use super::{Budget, Memory, Progress};
use crate::model::outcome::{Stop, Undecided};

/// About the work that one core does in a second.
pub(crate) const WORK_PER_SECOND: u64 = 200_000_000;
/// The work between two readings of the clock.
const WORK_PER_POLL: u64 = 1 << 17;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Holds a search to its budget. Dropping it gives its memory back.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    /// When the timeout began to run.
    start: Instant,
    next_report: Instant,
    states: u64,
    /// The count of positions that is not running, and whether that is the main one.
    other_states: u64,
    is_apart: bool,
    work: u64,
    next_poll: u64,
    /// The work at which [`capped`](Self::capped) ends its search.
    work_cap: u64,
    memory: Memory,
    lower_bound: Option<usize>,
    upper_bound: Option<usize>,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(budget: &'a Budget) -> Self {
        budget.shared.threads_in_use.fetch_add(1, Ordering::Relaxed);
        let now = Instant::now();
        Self {
            budget,
            start: budget.start.unwrap_or(now),
            next_report: now + PROGRESS_INTERVAL,
            states: 0,
            other_states: 0,
            is_apart: false,
            work: 0,
            // The first work polls, so that a search that is cancelled already does not start.
            next_poll: 0,
            work_cap: u64::MAX,
            memory: Memory::of(budget),
            lower_bound: None,
            upper_bound: None,
        }
    }

    /// Counts new positions, and the work that they took together.
    #[inline]
    pub(crate) fn count(&mut self, states: usize, work: usize) -> Result<(), Stop> {
        self.add_states(states as u64)?;
        self.work(work)
    }

    /// Counts work that brought no new position.
    #[inline]
    pub(crate) fn work(&mut self, units: usize) -> Result<(), Stop> {
        self.work += units as u64 + 1;
        if self.work > self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Counts new positions whose work is not known. It reads the clock, so call it in batches.
    pub(crate) fn spend(&mut self, states: u64) -> Result<(), Stop> {
        self.add_states(states)?;
        self.poll()
    }

    #[inline]
    fn add_states(&mut self, states: u64) -> Result<(), Stop> {
        self.states += states;
        if self.states > self.budget.max_states {
            self.states = self.budget.max_states + 1;
            return Err(Stop::States);
        }
        Ok(())
    }

    /// Reports progress, and checks the clock and the cancel flag.
    #[inline(never)]
    pub(crate) fn poll(&mut self) -> Result<(), Stop> {
        self.next_poll = self.work_cap.min(self.work + WORK_PER_POLL);
        let now = Instant::now();
        if let Some(report) = &self.budget.progress
            && now >= self.next_report
        {
            self.next_report = now + PROGRESS_INTERVAL;
            let Self { lower_bound, upper_bound, .. } = *self;
            let states = if self.is_apart { self.other_states } else { self.states };
            report(Progress { states, lower_bound, upper_bound });
        }
        if self.budget.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        let is_late = now - self.start > self.budget.timeout || self.work > self.work_cap;
        if is_late { Err(Stop::Time) } else { Ok(()) }
    }

    /// Runs `search`, and breaks it off with `None` once it has counted more than `work`.
    pub(crate) fn capped<T>(
        &mut self,
        work: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (outer, cap) = (self.work_cap, self.work.saturating_add(work));
        (self.work_cap, self.next_poll) = (outer.min(cap), self.next_poll.min(cap));
        let result = search(self);
        self.work_cap = outer;
        match result {
            Err(Stop::Time) if self.work > cap => self.poll().map(|()| None),
            result => result.map(Some),
        }
    }

    /// Runs `search` with a count of positions of its own, which has the same bound as the main
    /// count and is not reported. So it takes nothing from the searches that prove.
    pub(crate) fn counted_apart<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        (self.states, self.other_states, self.is_apart) = (self.other_states, self.states, true);
        let result = search(self);
        (self.states, self.other_states, self.is_apart) = (self.other_states, self.states, false);
        result
    }

    /// The tables that some search on this budget built last, if they are of this type and `fit`,
    /// or else new ones. Building them counts as no work, so that a search takes the same course
    /// whether it builds them or finds them.
    pub(crate) fn shared_tables<T: Any + Send + Sync>(
        &mut self,
        fit: impl FnOnce(&T) -> bool,
        build: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Arc<T>, Stop> {
        let kept = &self.budget.shared.tables;
        let found = kept.lock().ok().and_then(|kept| kept.clone()?.downcast::<T>().ok());
        if let Some(tables) = found.filter(|tables| fit(tables)) {
            return Ok(tables);
        }
        let before = (self.work, self.next_poll, std::mem::replace(&mut self.work_cap, u64::MAX));
        let tables = build(self).map(Arc::new);
        (self.work, self.next_poll, self.work_cap) = before;
        if let (Ok(tables), Ok(mut kept)) = (&tables, kept.lock()) {
            *kept = Some(tables.clone());
        }
        tables
    }

    /// Declares that the search is about to hold `bytes` in all. Call it before allocating.
    pub(crate) fn hold(&mut self, bytes: u64) -> Result<(), Stop> {
        self.memory.hold(bytes)
    }

    /// An empty share of the memory, for one structure.
    pub(crate) fn memory(&self) -> Memory {
        Memory::of(self.budget)
    }

    /// Records the proof that no solution is shorter than `length`.
    pub(crate) fn prove_at_least(&mut self, length: usize) {
        self.lower_bound = self.lower_bound.max(Some(length));
    }

    /// Records a solution of this length.
    pub(crate) fn prove_at_most(&mut self, length: usize) {
        self.upper_bound = Some(self.upper_bound.map_or(length, |known| known.min(length)));
    }

    /// Runs `work`, and tells it how many threads it may start. It may use up to `wanted`.
    pub(crate) fn with_idle_threads<T>(&self, wanted: usize, work: impl FnOnce(usize) -> T) -> T {
        let pool = &self.budget.shared.threads_in_use;
        let idle = |in_use: usize| self.budget.threads.saturating_sub(in_use).min(wanted);
        let take = |in_use: usize| Some(in_use + idle(in_use));
        let taken = pool.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).map_or(0, idle);
        let result = work(taken);
        pool.fetch_sub(taken, Ordering::Relaxed);
        result
    }

    pub(crate) fn work_done(&self) -> u64 {
        self.work
    }

    /// About the work that fits into the timeout.
    pub(crate) fn work_in_time(&self) -> u64 {
        (self.budget.timeout.as_secs_f64() * WORK_PER_SECOND as f64) as u64
    }

    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// How many more positions the budget allows.
    pub(crate) fn states_left(&self) -> u64 {
        self.budget.max_states.saturating_sub(self.states)
    }

    pub(crate) fn undecided(&self, reason: Stop) -> Undecided {
        let Self { states, lower_bound, upper_bound, .. } = *self;
        Undecided { reason, states, lower_bound, upper_bound }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.shared.threads_in_use.fetch_sub(1, Ordering::Relaxed);
    }
}
