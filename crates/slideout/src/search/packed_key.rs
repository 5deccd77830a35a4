//! The integers into which a specialised search packs a whole key.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr, Sub};

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub(crate) trait Key:
    Copy
    + Default
    + Ord
    + Hash
    + From<u64>
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Sub<Output = Self>
    + Send
    + Sync
    + 'static
{
    fn truncate(wide: u128) -> Self;

    /// The lowest 64 bits.
    #[inline]
    fn low(self) -> u64 {
        self.into() as u64
    }

    /// A hash whose high bits are the good ones.
    #[inline]
    fn mixed(self) -> u64 {
        let high = ((self.into() >> 64) as u64).wrapping_mul(GOLDEN_RATIO);
        (high.rotate_left(32) ^ self.low()).wrapping_mul(GOLDEN_RATIO)
    }
}

impl Key for u64 {
    fn truncate(wide: u128) -> Self {
        wide as Self
    }
}

impl Key for u128 {
    fn truncate(wide: u128) -> Self {
        wide
    }
}
