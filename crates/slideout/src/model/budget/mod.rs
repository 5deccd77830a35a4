//! What a search may spend, and the meter that holds it to that.

mod memory;
mod meter;

use std::any::Any;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) use memory::Memory;
pub(crate) use meter::{Meter, WORK_PER_SECOND};
use web_time::Instant;

type ProgressCallback = Arc<dyn Fn(Progress) + Send + Sync>;

/// Bounds on a search. The default is 60 seconds and 2 GiB.
///
/// Time and states count for each search anew. Memory and threads count for all the searches that
/// run at once on clones of one budget. Clones also share the tables that a tile puzzle needs, so
/// use one budget for a whole pack.
#[derive(Clone)]
pub struct Budget {
    timeout: Duration,
    /// When the timeout began to run, if it does not begin anew with each search.
    start: Option<Instant>,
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
            start: None,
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
    #[doc(hidden)]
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

    /// Bounds the positions by `most`, unless the caller has set a bound.
    pub(crate) fn with_default_states(self, most: u64) -> Self {
        if self.max_states == u64::MAX { self.max_states(most) } else { self }
    }

    /// A copy whose timeout runs from now, or from when it was started before. All the searches on
    /// it and on its clones share that time.
    pub(crate) fn started(&self) -> Self {
        Self { start: self.start.or_else(|| Some(Instant::now())), ..self.clone() }
    }

    /// A copy that keeps a tenth of the time back, for the searches that follow.
    pub(crate) fn with_time_to_spare(&self) -> Self {
        self.clone().timeout(self.timeout - self.timeout / 10)
    }

    /// Whether the time of a [started](Self::started) budget is up, or the caller has cancelled.
    pub(crate) fn has_run_out(&self) -> bool {
        self.start.is_some_and(|start| start.elapsed() > self.timeout) || self.is_cancelled()
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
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
