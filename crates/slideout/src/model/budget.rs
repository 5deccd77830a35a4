//! What a search may spend, and the meter that holds it to that.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::model::outcome::{Stop, Undecided};

type ProgressCallback = Arc<dyn Fn(Progress) + Send + Sync>;

/// Bounds on a search. The default is 60 seconds and 2 GiB.
///
/// Time and states count for each search anew. Memory counts for all the searches that run at
/// once on clones of one budget.
#[derive(Clone)]
pub struct Budget {
    timeout: Duration,
    max_memory: u64,
    max_states: u64,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<ProgressCallback>,
    memory_in_use: Arc<AtomicU64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(60),
            max_memory: 2 << 30,
            max_states: u64::MAX,
            cancel: None,
            progress: None,
            memory_in_use: Arc::default(),
        }
    }
}

impl Budget {
    /// Gives up after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Gives up rather than hold more than this many bytes.
    #[must_use]
    pub fn max_memory(self, max_memory: u64) -> Self {
        Self { max_memory, ..self }
    }

    /// Gives up after this many positions. Unlike time, this is the same on every machine.
    #[must_use]
    pub fn max_states(self, max_states: u64) -> Self {
        Self { max_states, ..self }
    }

    /// Lowers the bound on positions to `most`, unless it is lower already.
    pub(crate) fn at_most_states(self, most: u64) -> Self {
        Self { max_states: self.max_states.min(most), ..self }
    }

    /// Gives up soon after `flag` is set, from any thread or from the progress callback.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `callback` about ten times a second during a long search.
    #[must_use]
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("timeout", &self.timeout)
            .field("max_memory", &self.max_memory)
            .field("max_states", &self.max_states)
            .finish_non_exhaustive()
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Positions seen so far.
    pub states: u64,
    /// No solution is shorter than this (`slide` rule only).
    pub lower_bound: Option<usize>,
}

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The running account of one search. Dropping it gives its memory back to the budget.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    start: Instant,
    next_report: Duration,
    states: u64,
    memory: u64,
    lower_bound: Option<usize>,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(budget: &'a Budget) -> Self {
        Self {
            budget,
            start: Instant::now(),
            next_report: PROGRESS_INTERVAL,
            states: 0,
            memory: 0,
            lower_bound: None,
        }
    }

    /// Counts new positions and checks every bound. It reads the clock, so call it in batches.
    pub(crate) fn spend(&mut self, states: u64) -> Result<(), Stop> {
        self.states += states;
        if self.states > self.budget.max_states {
            return Err(Stop::States);
        }
        let elapsed = self.start.elapsed();
        if let Some(report) = &self.budget.progress
            && elapsed >= self.next_report
        {
            self.next_report = elapsed + PROGRESS_INTERVAL;
            report(Progress { states: self.states, lower_bound: self.lower_bound });
        }
        if self.budget.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stop::Cancelled);
        }
        if elapsed > self.budget.timeout { Err(Stop::Time) } else { Ok(()) }
    }

    /// Declares that the search is about to hold `bytes` in all. Call it before allocating.
    pub(crate) fn hold(&mut self, bytes: u64) -> Result<(), Stop> {
        let fits = |in_use: u64| {
            let total = (in_use - self.memory).saturating_add(bytes);
            (bytes <= self.memory || total <= self.budget.max_memory).then_some(total)
        };
        let pool = &self.budget.memory_in_use;
        pool.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits).map_err(|_| Stop::Memory)?;
        self.memory = bytes;
        Ok(())
    }

    /// Records the proof that no solution is shorter than `length`.
    pub(crate) fn prove_at_least(&mut self, length: usize) {
        self.lower_bound = self.lower_bound.max(Some(length));
    }

    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// How many more positions [`spend`](Self::spend) will allow.
    pub(crate) fn states_left(&self) -> u64 {
        self.budget.max_states.saturating_sub(self.states)
    }

    pub(crate) fn undecided(&self, reason: Stop) -> Undecided {
        Undecided { reason, states: self.states, lower_bound: self.lower_bound }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.memory_in_use.fetch_sub(self.memory, Ordering::Relaxed);
    }
}
