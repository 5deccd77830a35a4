//! The keys of the positions seen lately.
//!
//! Where every move can be taken back, a position can recur only within two layers, so older keys
//! may be forgotten and the table stays in the cache. Keys lie in a ring in the order of their
//! numbers, and each links to the one before it with the same hash. A chain ends at the first
//! number below the floor: forgetting a layer is raising the floor.

use super::key::Key;
use crate::Stop;
use crate::slide::account::reserve;

const HEADS_PER_KEY: usize = 2;
const LEAST_CAPACITY: usize = 1 << 10;

pub(super) struct Seen<K> {
    /// For each hash, the number of the latest key. Numbers start at 1.
    heads: Vec<u32>,
    keys: Vec<K>,
    older: Vec<u32>,
    floor: u32,
    /// The number of the next new key.
    next: u32,
}

impl<K: Key> Seen<K> {
    pub(super) fn new() -> Self {
        Self { heads: Vec::new(), keys: Vec::new(), older: Vec::new(), floor: 1, next: 1 }
    }

    pub(super) fn next(&self) -> u32 {
        self.next
    }

    pub(super) fn forget_below(&mut self, floor: u32) {
        self.floor = floor;
    }

    pub(super) fn capacity(&self) -> usize {
        self.keys.len()
    }

    /// The capacity that has room for `more` new keys.
    pub(super) fn capacity_for(&self, more: usize) -> usize {
        let needed = (self.next - self.floor) as usize + more + 1;
        needed.next_power_of_two().max(self.keys.len()).max(LEAST_CAPACITY)
    }

    pub(super) fn bytes(capacity: usize) -> u64 {
        capacity as u64 * (size_of::<K>() + size_of::<u32>() * (1 + HEADS_PER_KEY)) as u64
    }

    pub(super) fn grow_to(&mut self, capacity: usize) -> Result<(), Stop> {
        let before = self.keys.len();
        if capacity == before {
            return Ok(());
        }
        self.heads.clear();
        reserve(&mut self.heads, capacity * HEADS_PER_KEY)?;
        reserve(&mut self.keys, capacity)?;
        reserve(&mut self.older, capacity)?;
        self.heads.resize(capacity * HEADS_PER_KEY, 0);
        self.keys.resize(capacity, K::default());
        self.older.resize(capacity, 0);
        for number in self.floor..self.next {
            let (key, place) = (self.keys[number as usize & (before - 1)], self.place(number));
            let head = self.head(key);
            self.keys[place] = key;
            self.older[place] = std::mem::replace(&mut self.heads[head], number);
        }
        Ok(())
    }

    #[inline]
    fn place(&self, number: u32) -> usize {
        number as usize & (self.keys.len() - 1)
    }

    #[inline]
    fn head(&self, key: K) -> usize {
        (key.scatter() >> (64 - self.heads.len().trailing_zeros())) as usize
    }

    /// The number of `key`, which is [`next`](Self::next) if it is new. There must be room.
    #[inline]
    pub(super) fn insert(&mut self, key: K) -> u32 {
        let head = self.head(key);
        let latest = self.heads[head];
        let mut number = latest;
        while number >= self.floor {
            if self.keys[self.place(number)] == key {
                return number;
            }
            number = self.older[self.place(number)];
        }
        let (number, place) = (self.next, self.place(self.next));
        self.keys[place] = key;
        self.older[place] = latest;
        self.heads[head] = number;
        self.next += 1;
        number
    }
}
