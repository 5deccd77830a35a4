//! Spreads a batch of tasks over the threads that the budget has to spare.
//!
//! A search decides on its batches without knowing how many threads there are, and reads the
//! results in order. So its answer is the same with any number.

use std::sync::Mutex;

use crate::model::budget::Meter;

/// Calls `work` on each task, and returns when all are done. Each thread has one of `scratch`, which
/// `new_scratch` adds to as needed.
pub(crate) fn for_each<T: Send, S: Send>(
    tasks: &mut [T],
    scratch: &mut Vec<S>,
    new_scratch: impl Fn() -> S,
    meter: &Meter<'_>,
    work: impl Fn(&mut T, &mut S) + Sync,
) {
    let wanted = if cfg!(feature = "threads") { tasks.len().saturating_sub(1) } else { 0 };
    let queue = Mutex::new(tasks.iter_mut());
    let take_turns = |scratch: &mut S| {
        while let Some(task) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            work(task, scratch);
        }
    };
    meter.with_idle_threads(wanted, |helpers| {
        scratch.resize_with(scratch.len().max(helpers + 1), new_scratch);
        let (own, others) = scratch.split_at_mut(1);
        if !cfg!(feature = "threads") || helpers == 0 {
            return take_turns(&mut own[0]);
        }
        std::thread::scope(|scope| {
            for scratch in &mut others[..helpers] {
                // If the system grants fewer threads, the rest do their work.
                _ = std::thread::Builder::new().spawn_scoped(scope, || take_turns(scratch));
            }
            take_turns(&mut own[0]);
        });
    });
}
