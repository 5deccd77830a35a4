//! The table of visited keys. Keys are stored whole, so none is mistaken for another.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::Stop;
use crate::model::budget::{Memory, Meter};

/// What a key is a slice of: a small integer.
pub(crate) trait Word: Copy + Eq + Hash {}

impl<W: Copy + Eq + Hash> Word for W {}

/// Keys of one length, numbered from 0 in the order in which they came.
pub(crate) struct KeyTable<W> {
    key_length: usize,
    /// The keys, end to end.
    words: Vec<W>,
    numbers: HashTable<u32>,
    memory: Memory,
}

impl<W: Word> KeyTable<W> {
    /// It allocates nothing yet.
    pub(crate) fn new(key_length: usize, meter: &Meter<'_>) -> Self {
        Self { key_length, words: Vec::new(), numbers: HashTable::new(), memory: meter.memory() }
    }

    /// Forgets all keys, and keeps its room for keys of this length.
    pub(crate) fn clear(&mut self, key_length: usize) {
        self.key_length = key_length;
        self.words.clear();
        self.numbers.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    pub(crate) fn key(&self, number: u32) -> &[W] {
        &self.words[number as usize * self.key_length..][..self.key_length]
    }

    #[inline]
    pub(crate) fn find(&self, key: &[W]) -> Option<u32> {
        self.numbers.find(hash(key), |&number| self.key(number) == key).copied()
    }

    /// The number of a key, and whether it is new. Only a new key can fail.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[W]) -> Result<(u32, bool), Stop> {
        let hash = hash(key);
        if let Some(&number) = self.numbers.find(hash, |&number| self.key(number) == key) {
            return Ok((number, false));
        }
        if self.numbers.len() == self.numbers.capacity() {
            self.grow()?;
        }
        self.memory.reserve(&mut self.words, key.len())?;
        self.words.extend_from_slice(key);
        let number = self.numbers.len() as u32;
        self.numbers.insert_unique(hash, number, |_| unreachable!("there is room"));
        Ok((number, true))
    }

    /// It fills a new table rather than let the old one grow, so as to read the keys in order.
    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let (len, mut numbers) = (self.len(), HashTable::new());
        let capacity = u32::try_from((2 * len).max(56)).map_err(|_| Stop::Memory)? as usize;
        // A number and a control byte for each slot, of which one in eight stays empty.
        self.memory.add(6 * (capacity - len) as u64)?;
        numbers.try_reserve(capacity, |_| 0).map_err(|_| Stop::Memory)?;
        self.numbers = numbers;
        for number in 0..len as u32 {
            let hash = hash(self.key(number));
            self.numbers.insert_unique(hash, number, |_| unreachable!("there is room"));
        }
        Ok(())
    }
}

#[inline]
fn hash<W: Word>(key: &[W]) -> u64 {
    FxBuildHasher.hash_one(key)
}
