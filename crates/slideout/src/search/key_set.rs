//! Numbers the distinct keys that a search has seen. Keys are stored whole, so none is mistaken
//! for another.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

const EMPTY: u32 = u32::MAX;

/// Keys of one length, numbered from 0 in the order in which they came.
pub(crate) struct KeySet {
    key_length: usize,
    keys: Vec<u16>,
    /// An open-addressed table of their numbers, at most half full.
    slots: Vec<u32>,
    count: usize,
}

impl KeySet {
    pub(crate) fn new(key_length: usize) -> Self {
        Self { key_length, keys: Vec::new(), slots: vec![EMPTY; 64], count: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.count
    }

    pub(crate) fn key(&self, number: usize) -> &[u16] {
        &self.keys[number * self.key_length..][..self.key_length]
    }

    /// The most bytes held for each key, with `extra` bytes beside it. A vector that doubles holds
    /// three times its contents for a moment.
    pub(crate) fn bytes_per_key(&self, extra: usize) -> u64 {
        3 * (2 * self.key_length + 8 + extra) as u64
    }

    /// The number of a key, and whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[u16]) -> (usize, bool) {
        if 2 * self.count >= self.slots.len() {
            self.slots = vec![EMPTY; 2 * self.slots.len()];
            for number in 0..self.count {
                let slot = self.slot_of(self.key(number));
                self.slots[slot] = number as u32;
            }
        }
        let slot = self.slot_of(key);
        let is_new = self.slots[slot] == EMPTY;
        if is_new {
            self.slots[slot] = self.count as u32;
            self.keys.extend_from_slice(key);
            self.count += 1;
        }
        (self.slots[slot] as usize, is_new)
    }

    /// The slot that holds a key, or the empty one where it belongs.
    #[inline]
    fn slot_of(&self, key: &[u16]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = FxBuildHasher.hash_one(key) as usize & mask;
        while self.slots[slot] != EMPTY && self.key(self.slots[slot] as usize) != key {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
