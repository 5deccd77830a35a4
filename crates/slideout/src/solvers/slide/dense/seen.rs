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

const HEADS_PER_KEY: usize = 2;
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
    ring: Vec<Entry<K>>,
    floor: u32,
    /// The number of the next new key.
    next: u32,
}

impl<K: Key> Seen<K> {
    pub(super) fn new() -> Self {
        Self { heads: Vec::new(), ring: Vec::new(), floor: 1, next: 1 }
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
        memory.pad(&mut self.heads, capacity * HEADS_PER_KEY, 0)?;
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

    /// Pulls what `insert_all` will read into the cache. These loads do not wait for each other.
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

    /// Looks up each position and adds it if it is new, for which there must be room. Tells
    /// `note` of its tag, its number and the number that was next, which are equal if it is new.
    /// Returns whether it has met the mirror image of a known position.
    ///
    /// Whether a key is new is a coin toss, so the usual path has no branch on it.
    #[inline]
    pub(super) fn insert_all<T>(
        &mut self,
        positions: impl Iterator<Item = ([K; 2], T)>,
        mut note: impl FnMut(T, u32, u32),
    ) -> bool {
        let (heads, ring) = (&mut self.heads[..], &mut self.ring[..]);
        let (floor, mask, mut next, mut met_image) = (self.floor, ring.len() - 1, self.next, false);
        for (keys, tag) in positions {
            let (key, flipped) = (keys[0].min(keys[1]), keys[1] < keys[0]);
            let head = &mut heads[head(heads, key)];
            let (latest, entry) = (*head, ring[*head as usize & mask]);
            let known = (entry.key == key) & (latest >= floor);
            let mut number = select_unpredictable(known, latest, next);
            met_image |= known & (entry.flipped != flipped);
            if select_unpredictable(entry.key == key, 0, entry.older.min(latest)) >= floor
                && let Some(found) = chain(ring, floor, entry.older, key)
            {
                number = found;
                met_image |= ring[found as usize & mask].flipped != flipped;
            }
            ring[next as usize & mask] = Entry { key, older: latest, flipped };
            *head = select_unpredictable(number == next, next, latest);
            note(tag, number, next);
            next += u32::from(number == next);
        }
        self.next = next;
        met_image
    }
}

#[inline]
fn head<K: Key>(heads: &[u32], key: K) -> usize {
    (key.mixed() >> (64 - heads.len().trailing_zeros())) as usize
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
