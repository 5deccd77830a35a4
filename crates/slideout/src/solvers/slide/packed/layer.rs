//! The positions at one distance from the start, as bare keys that are grouped by their gaps.

use super::move_table::MoveTable;
use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::search::packed_key::Key;

pub(super) struct Layer<K> {
    keys: Vec<K>,
    /// Where the group of each set of gaps starts, and then where the last one ends.
    starts: Vec<u32>,
    memory: Memory,
}

impl<K: Key> Layer<K> {
    pub(super) fn new(meter: &Meter<'_>) -> Self {
        Self { keys: Vec::new(), starts: vec![0], memory: meter.memory() }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    /// The keys of the positions whose set of gaps has this number.
    #[inline]
    pub(super) fn group(&self, set: usize) -> &[K] {
        &self.keys[self.starts[set] as usize..self.starts[set + 1] as usize]
    }

    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.starts.truncate(1);
    }

    /// Adds the group of the next set of gaps.
    pub(super) fn push_group(&mut self, keys: &[K]) -> Result<(), Stop> {
        self.memory.reserve(&mut self.keys, keys.len())?;
        self.memory.reserve(&mut self.starts, 1)?;
        self.keys.extend_from_slice(keys);
        self.starts.push(u32::try_from(self.keys.len()).map_err(|_| Stop::Memory)?);
        Ok(())
    }

    /// A copy without spare room.
    pub(super) fn copy(&self, meter: &Meter<'_>) -> Result<Self, Stop> {
        let mut copy = Self::new(meter);
        copy.memory.reserve(&mut copy.keys, self.keys.len())?;
        copy.memory.reserve(&mut copy.starts, self.starts.len())?;
        copy.keys.extend_from_slice(&self.keys);
        copy.starts.extend_from_slice(&self.starts[1..]);
        Ok(copy)
    }

    /// How many of the positions are their own mirror image.
    pub(super) fn symmetric_positions(&self, table: &MoveTable<K>) -> u64 {
        let sets = (0..self.starts.len() - 1).filter(|&set| table.is_symmetric[set]);
        sets.flat_map(|set| self.group(set)).filter(|&&key| table.mirror.apply(key) == key).count()
            as u64
    }
}
