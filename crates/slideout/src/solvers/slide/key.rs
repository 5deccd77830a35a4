//! The integers that serve as keys.

use std::hash::Hash;
use std::ops::{BitAnd, BitXor};

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) trait Key:
    Copy
    + Default
    + Ord
    + Hash
    + Into<u128>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Send
    + Sync
    + 'static
{
    fn truncate(wide: u128) -> Self;

    /// A hash whose high bits are the good ones.
    fn mixed(self) -> u64;
}

impl Key for u64 {
    fn truncate(wide: u128) -> Self {
        wide as Self
    }

    #[inline]
    fn mixed(self) -> u64 {
        self.wrapping_mul(GOLDEN_RATIO)
    }
}

impl Key for u128 {
    fn truncate(wide: u128) -> Self {
        wide
    }

    #[inline]
    fn mixed(self) -> u64 {
        (((self >> 64) as u64).mixed().rotate_left(32) ^ self as u64).mixed()
    }
}
