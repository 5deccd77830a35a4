//! Works through a stream on several threads and hands on the results in input order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};
use std::thread;

use crate::status::Failure;

/// How far the threads may run ahead of a slow item. It keeps memory flat.
const WINDOW: usize = 256;

/// The results that wait for their turn.
struct Queue<R, S> {
    next: usize,
    waiting: BTreeMap<usize, R>,
    sink: S,
    failure: Option<Failure>,
}

/// Calls `sink(work(item))` for each item, in order. The first failure of `sink` ends it.
pub fn map_in_order<T, R: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    sink: impl FnMut(R) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    const POISONED: &str = "another thread panicked";
    let items = Mutex::new(items.fuse().enumerate());
    let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), sink, failure: None });
    let advanced = Condvar::new();
    let take = || items.lock().expect(POISONED).next();
    let worker = || {
        let _guard = AbortOnPanic;
        while let Some((index, item)) = take() {
            let result = work(item);
            let mut guard = queue.lock().expect(POISONED);
            let queue = &mut *guard;
            queue.waiting.insert(index, result);
            while queue.failure.is_none()
                && let Some(result) = queue.waiting.remove(&queue.next)
            {
                queue.next += 1;
                queue.failure = (queue.sink)(result).err();
            }
            advanced.notify_all();
            let full =
                |queue: &mut Queue<R, _>| queue.failure.is_none() && queue.waiting.len() >= WINDOW;
            if advanced.wait_while(guard, full).expect(POISONED).failure.is_some() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system grants fewer threads, the rest do their work.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    queue.into_inner().expect(POISONED).failure.map_or(Ok(()), Err)
}

/// A result lost to a panic would keep the other threads waiting for ever.
struct AbortOnPanic;

impl Drop for AbortOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            std::process::abort();
        }
    }
}
