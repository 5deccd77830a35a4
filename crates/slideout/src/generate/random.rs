//! Random choices that are the same on every platform, for ever.
//!
//! Only ChaCha's raw stream is taken from outside, since a library's ranges and shuffles may
//! change between its releases.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

pub(super) struct Random(ChaCha8Rng);

impl Random {
    /// The stream of one draw of one level.
    pub(super) fn new(seed: u64, index: u32, redraw: u32) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..12].copy_from_slice(&index.to_le_bytes());
        key[12..16].copy_from_slice(&redraw.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number in `0..bound`, or 0 if there is none.
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// A number in `least..=most`, which must not be all of `u32`.
    pub(super) fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.below(most - least + 1)
    }

    pub(super) fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    /// One of `items`, which must not be empty.
    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len() as u32) as usize]
    }

    /// Removes one of `items`.
    pub(super) fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len() as u32) as usize))
    }

    /// An index, as likely as its weight. `None` if all weights are 0.
    pub(super) fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let roll = self.below(weights.iter().sum());
        let mut total = 0;
        weights.iter().position(|weight| {
            total += weight;
            roll < total
        })
    }
}
