//! Memory that counts against a budget, and that the system may refuse.

use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Budget, Shared};
use crate::model::outcome::Stop;

/// What the system must still have after a table has grown. The small allocations that a search
/// makes beside its tables cannot fail gently, so they must not be the ones to find the limit.
const HEADROOM: u64 = 16 << 20;
/// The system is asked again whenever a share has grown by this much.
const BYTES_PER_QUESTION: u64 = 1 << 20;
/// A vector doubles until it holds this many bytes, and then grows by a quarter.
const SMALL_VECTOR: usize = 1 << 14;

/// One owner's share of a budget's memory. Dropping it gives the bytes back.
pub(crate) struct Memory {
    shared: Arc<Shared>,
    max_memory: u64,
    bytes: u64,
    /// The size of the share when the system was last asked.
    granted: u64,
}

impl Memory {
    pub(super) fn of(budget: &Budget) -> Self {
        Self { shared: budget.shared.clone(), max_memory: budget.max_memory, bytes: 0, granted: 0 }
    }

    /// Declares that its owner is about to hold `bytes` in all, in allocations of its own. The
    /// system must have room for them all once more, as a table that doubles takes that at once.
    pub(crate) fn hold(&mut self, bytes: u64) -> Result<(), Stop> {
        self.resize(bytes, bytes)
    }

    /// Declares that its owner is about to allocate `bytes` more.
    pub(crate) fn add(&mut self, bytes: u64) -> Result<(), Stop> {
        self.resize(self.bytes.saturating_add(bytes), bytes)
    }

    /// Makes room for `more` items.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if more <= items.capacity() - items.len() { Ok(()) } else { self.grow(items, more) }
    }

    #[inline]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(items, 1).map(|()| items.push(item))
    }

    /// Pads `items` with `value` until there are at least `len`.
    #[inline]
    pub(crate) fn pad<T: Clone>(
        &mut self,
        items: &mut Vec<T>,
        len: usize,
        value: T,
    ) -> Result<(), Stop> {
        if len > items.len() {
            self.reserve(items, len - items.len())?;
            items.resize(len, value);
        }
        Ok(())
    }

    /// `len` copies of `value`.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Stop> {
        let mut items = Vec::new();
        self.pad(&mut items, len, value).map(|()| items)
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let (len, size) = (items.len(), size_of::<T>().max(1));
        let more = more.max((len + 16).min(SMALL_VECTOR / size)).max(len / 4);
        self.add(((more - (items.capacity() - len)) as u64).saturating_mul(size as u64))?;
        items.try_reserve_exact(more).map_err(|_| Stop::Memory)
    }

    /// Changes the share to `bytes`, of which `unallocated` are yet to be taken from the system.
    fn resize(&mut self, bytes: u64, unallocated: u64) -> Result<(), Stop> {
        let pool = &self.shared.memory_in_use;
        let fits = |in_use: u64| {
            let total = (in_use - self.bytes).saturating_add(bytes);
            (bytes <= self.bytes || total <= self.max_memory).then_some(total)
        };
        fits(pool.load(Ordering::Relaxed)).ok_or(Stop::Memory)?;
        if bytes > self.granted + BYTES_PER_QUESTION {
            system_has(unallocated.saturating_add(HEADROOM))?;
            self.granted = bytes;
        }
        pool.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits).map_err(|_| Stop::Memory)?;
        (self.bytes, self.granted) = (bytes, self.granted.min(bytes));
        Ok(())
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.shared.memory_in_use.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// Takes `bytes` from the system and gives them back untouched, which costs about a microsecond.
fn system_has(bytes: u64) -> Result<(), Stop> {
    let (mut trial, bytes) = (Vec::<u8>::new(), usize::try_from(bytes).map_err(|_| Stop::Memory)?);
    trial.try_reserve_exact(bytes).map_err(|_| Stop::Memory)?;
    black_box(trial);
    Ok(())
}
