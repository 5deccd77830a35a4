//! The keys of the positions seen lately.
//!
//! Where every move can be taken back, a position can recur only within two layers, so older keys
//! may be forgotten and the table stays in the cache. Keys lie in a ring in the order of their
//! numbers, and each links to the one before it with the same hash. A chain ends at the first
//! number below the floor: forgetting a layer is raising the floor.

use std::hint::{black_box, select_unpredictable};

use crate::Stop;
use crate::model::budget::Memory;
use crate::search::packed_key::Key;

const LEAST_CAPACITY: usize = 1 << 10;
/// A table of up to this capacity stays in the cache by itself.
const CACHED_CAPACITY: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Entry<K> {
    /// The lesser of the keys of a position and of its mirror image.
    key: K,
    older: u32,
    /// Whether that is the image's.
    flipped: bool,
}

pub(super) struct Seen<K> {
    /// For each hash, the number of the latest key. Numbers start at 1.
    heads: Vec<u32>,
    heads_per_key: usize,
    ring: Vec<Entry<K>>,
    floor: u32,
    /// The number of the next new key.
    next: u32,
}

impl<K: Key> Seen<K> {
    /// `heads_per_key` is a power of two. More take more room, and shorten the chains.
    pub(super) fn new(heads_per_key: usize) -> Self {
        Self { heads: Vec::new(), heads_per_key, ring: Vec::new(), floor: 1, next: 1 }
    }

    pub(super) fn next(&self) -> u32 {
        self.next
    }

    pub(super) fn forget_below(&mut self, floor: u32) {
        self.floor = floor;
    }

    /// Makes room for `more` new keys.
    pub(super) fn make_room(&mut self, more: usize, memory: &mut Memory) -> Result<(), Stop> {
        let (before, needed) = (self.ring.len(), (self.next - self.floor) as usize + more + 1);
        if needed <= before {
            return Ok(());
        }
        let capacity = needed.next_power_of_two().max(LEAST_CAPACITY);
        self.heads.clear();
        memory.pad(&mut self.heads, capacity * self.heads_per_key, 0)?;
        memory.pad(&mut self.ring, capacity, Entry::default())?;
        for number in self.floor..self.next {
            let entry = self.ring[number as usize & (before - 1)];
            let head = head(&self.heads, entry.key);
            let older = std::mem::replace(&mut self.heads[head], number);
            self.ring[number as usize & (capacity - 1)] = Entry { older, ..entry };
        }
        Ok(())
    }

    /// The number of a position, unless it is forgotten or has not been seen.
    pub(super) fn find(&self, keys: [K; 2]) -> Option<u32> {
        let key = keys[0].min(keys[1]);
        chain(&self.ring, self.floor, self.heads[head(&self.heads, key)], key)
    }

    /// Pulls what an [`Inserter`] will read into the cache. These loads do not wait for each other.
    #[inline]
    pub(super) fn warm_up(&self, positions: impl Iterator<Item = [K; 2]>, latest: &mut Vec<u32>) {
        if self.ring.len() > CACHED_CAPACITY {
            latest.clear();
            latest.extend(positions.map(|keys| head(&self.heads, keys[0].min(keys[1])) as u32));
            latest.iter_mut().for_each(|head| *head = self.heads[*head as usize]);
            let mask = self.ring.len() - 1;
            black_box(
                latest.iter().fold(0, |sum, &number| sum ^ self.ring[number as usize & mask].older),
            );
        }
    }

    /// There must be room for all that it adds.
    #[inline]
    pub(super) fn inserter(&mut self) -> Inserter<'_, K> {
        let Self { heads, ring, floor, next, .. } = self;
        // With this known, a masked index needs no check.
        assert!(!heads.is_empty() && !ring.is_empty());
        Inserter { heads, ring, floor: *floor, next: *next, met_image: false, own_next: next }
    }
}

/// Adds keys to a table. It is apart so that a loop can keep it in registers.
pub(super) struct Inserter<'a, K> {
    heads: &'a mut [u32],
    ring: &'a mut [Entry<K>],
    floor: u32,
    /// The number of the next new key, which the table is told in the end.
    pub(super) next: u32,
    own_next: &'a mut u32,
    /// Whether it has met the mirror image of a known position.
    pub(super) met_image: bool,
}

impl<K: Key> Inserter<'_, K> {
    /// The number of a position, which is added if it is new. That is a coin toss, so the usual path
    /// has no branch on it.
    #[inline(always)]
    pub(super) fn insert(&mut self, keys: [K; 2]) -> u32 {
        let (floor, mask, next) = (self.floor, self.ring.len() - 1, self.next);
        let (key, flipped) = (keys[0].min(keys[1]), keys[1] < keys[0]);
        let head = &mut self.heads[head(self.heads, key)];
        let (latest, entry) = (*head, self.ring[*head as usize & mask]);
        let known = (entry.key == key) & (latest >= floor);
        let mut number = select_unpredictable(known, latest, next);
        self.met_image |= known & (entry.flipped != flipped);
        let older = select_unpredictable(entry.key == key, 0, entry.older.min(latest));
        if let Some(found) = chain(self.ring, floor, older, key) {
            number = found;
            self.met_image |= self.ring[found as usize & mask].flipped != flipped;
        }
        self.ring[next as usize & mask] = Entry { key, older: latest, flipped };
        *head = select_unpredictable(number == next, next, latest);
        self.next += u32::from(number == next);
        number
    }
}

impl<K> Drop for Inserter<'_, K> {
    #[inline]
    fn drop(&mut self) {
        *self.own_next = self.next;
    }
}

#[inline]
fn head<K: Key>(heads: &[u32], key: K) -> usize {
    (key.mixed() >> (64 - heads.len().trailing_zeros())) as usize & (heads.len() - 1)
}

/// Looks for `key` in the chain that goes back from `number`.
#[inline]
fn chain<K: Key>(ring: &[Entry<K>], floor: u32, mut number: u32, key: K) -> Option<u32> {
    while number >= floor {
        let entry = &ring[number as usize & (ring.len() - 1)];
        if entry.key == key {
            return Some(number);
        }
        number = entry.older;
    }
    None
}
