//! What a search may spend, and the meter that holds it to that.

use std::any::Any;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use crate::model::outcome::{Stop, Undecided};

type ProgressCallback = Arc<dyn Fn(Progress) + Send + Sync>;

/// Bounds on a search. The default is 60 seconds and 2 GiB.
///
/// Time and states count for each search anew. Memory and threads count for all the searches that
/// run at once on clones of one budget. Clones also share the tables that a tile puzzle needs, so
/// use one budget for a whole pack.
#[derive(Clone)]
pub struct Budget {
    timeout: Duration,
    max_memory: u64,
    max_states: u64,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<ProgressCallback>,
    threads: usize,
    shared: Arc<Shared>,
}

/// What the clones of a budget have in common.
#[derive(Default)]
struct Shared {
    memory_in_use: AtomicU64,
    threads_in_use: AtomicUsize,
    /// The tables that a search built last, for the next one that needs the same.
    tables: Mutex<Option<Arc<dyn Any + Send + Sync>>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(60),
            max_memory: 2 << 30,
            max_states: u64::MAX,
            cancel: None,
            progress: None,
            threads: 1,
            shared: Arc::default(),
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

    /// Lets a hard `slide` level use the threads, of this many, that no other search is using. The
    /// answer is the same with any number. Without the `threads` feature it has no effect.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// A bound on positions and nothing else, so that the result is the same on every machine.
    pub(crate) fn of_states(most: u64) -> Self {
        Self::default().timeout(Duration::MAX).max_memory(u64::MAX).max_states(most)
    }

    /// Lowers the bound on positions to `most`, unless it is lower already.
    #[must_use]
    pub fn at_most_states(self, most: u64) -> Self {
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
            .field("threads", &self.threads)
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
    /// The length of the shortest solution found so far, if there is one.
    pub upper_bound: Option<usize>,
}

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Bytes that count against a budget. Dropping it gives them back.
pub(crate) struct Memory {
    shared: Arc<Shared>,
    max_memory: u64,
    bytes: u64,
}

impl Memory {
    fn of(budget: &Budget) -> Self {
        Self { shared: budget.shared.clone(), max_memory: budget.max_memory, bytes: 0 }
    }

    /// Declares that its owner is about to hold `bytes` in all. Call it before allocating.
    pub(crate) fn hold(&mut self, bytes: u64) -> Result<(), Stop> {
        let fits = |in_use: u64| {
            let total = (in_use - self.bytes).saturating_add(bytes);
            (bytes <= self.bytes || total <= self.max_memory).then_some(total)
        };
        let pool = &self.shared.memory_in_use;
        pool.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits).map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }

    /// Declares that its owner is about to hold `bytes` more.
    pub(crate) fn add(&mut self, bytes: u64) -> Result<(), Stop> {
        self.hold(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.shared.memory_in_use.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// The running account of one search. Dropping it gives its memory back to the budget.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    start: Instant,
    next_report: Duration,
    states: u64,
    memory: Memory,
    lower_bound: Option<usize>,
    upper_bound: Option<usize>,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(budget: &'a Budget) -> Self {
        budget.shared.threads_in_use.fetch_add(1, Ordering::Relaxed);
        Self {
            budget,
            start: Instant::now(),
            next_report: PROGRESS_INTERVAL,
            states: 0,
            memory: Memory::of(budget),
            lower_bound: None,
            upper_bound: None,
        }
    }

    /// Counts new positions and checks every bound. It reads the clock, so call it in batches.
    pub(crate) fn spend(&mut self, states: u64) -> Result<(), Stop> {
        self.states += states;
        if self.states > self.budget.max_states {
            return Err(Stop::States);
        }
        self.poll()
    }

    /// Reports progress, and checks the clock and the cancel flag.
    pub(crate) fn poll(&mut self) -> Result<(), Stop> {
        let elapsed = self.start.elapsed();
        if let Some(report) = &self.budget.progress
            && elapsed >= self.next_report
        {
            self.next_report = elapsed + PROGRESS_INTERVAL;
            let Self { states, lower_bound, upper_bound, .. } = *self;
            report(Progress { states, lower_bound, upper_bound });
        }
        if self.budget.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stop::Cancelled);
        }
        if elapsed > self.budget.timeout { Err(Stop::Time) } else { Ok(()) }
    }

    /// Declares that the search is about to hold `bytes` in all. Call it before allocating.
    pub(crate) fn hold(&mut self, bytes: u64) -> Result<(), Stop> {
        self.memory.hold(bytes)
    }

    /// An empty share of the memory, for a structure that lives less long than the search.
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

    pub(crate) fn timeout(&self) -> Duration {
        self.budget.timeout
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

    /// The tables that some search on this budget shared last, if they are of this type.
    pub(crate) fn shared_tables<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.budget.shared.tables.lock().ok()?.clone()?.downcast().ok()
    }

    /// Keeps `tables` for later searches, in place of those kept before.
    pub(crate) fn share_tables<T: Any + Send + Sync>(&self, tables: Arc<T>) {
        if let Ok(mut kept) = self.budget.shared.tables.lock() {
            *kept = Some(tables);
        }
    }

    pub(crate) fn states(&self) -> u64 {
        self.states
    }

    /// How many more positions [`spend`](Self::spend) will allow.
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

/// Shares the time of one budget among searches that follow each other.
pub(crate) struct Deadline<'a> {
    budget: &'a Budget,
    start: Instant,
}

impl<'a> Deadline<'a> {
    pub(crate) fn start(budget: &'a Budget) -> Self {
        Self { budget, start: Instant::now() }
    }

    /// The budget, with the time that is left.
    pub(crate) fn rest(&self) -> Budget {
        self.budget.clone().timeout(self.budget.timeout.saturating_sub(self.start.elapsed()))
    }

    /// Whether the time is up, or the caller has cancelled.
    pub(crate) fn has_passed(&self) -> bool {
        let cancel = self.budget.cancel.as_ref();
        self.start.elapsed() > self.budget.timeout
            || cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

impl Budget {
    /// Bounds the positions by `most`, unless the caller has set a bound.
    pub(crate) fn with_default_states(self, most: u64) -> Self {
        if self.max_states == u64::MAX { self.max_states(most) } else { self }
    }
}
