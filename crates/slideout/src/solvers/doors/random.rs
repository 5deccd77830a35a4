//! Random choices that are the same in every run and on every platform.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::bitboard::{Bitboard, Square};

pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub(super) fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(0))
    }

    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        if bound == 1 { 0 } else { ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize }
    }

    #[inline]
    pub(super) fn square<const N: usize>(&mut self, squares: Bitboard<N>) -> Option<Square> {
        let mut listed = squares.iter();
        let first = listed.next()?;
        if listed.next().is_none() {
            return Some(first);
        }
        squares.iter().nth(self.below(squares.len()))
    }
}
