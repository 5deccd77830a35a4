//! A set of cells as the bits of a number, row by row, so that a shift moves them all at once.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A cell's number: its row times the board's width, plus its column.
pub(super) type Square = u16;

/// A set of up to `128 * N` squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bitboard<const N: usize>([u128; N]);

impl<const N: usize> Bitboard<N> {
    pub(super) const SQUARES: usize = 128 * N;
    pub(super) const EMPTY: Self = Self([0; N]);

    #[inline]
    pub(super) fn of(square: Square) -> Self {
        let mut set = Self::EMPTY;
        set.0[usize::from(square / 128) % N] = 1 << (square % 128);
        set
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(super) fn contains(self, square: Square) -> bool {
        self.0[usize::from(square / 128) % N] >> (square % 128) & 1 == 1
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The squares, lowest first.
    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros();
            *word &= *word - 1;
            Some((128 * index as u32 + bit) as Square)
        })
    }
}

impl<const N: usize> FromIterator<Square> for Bitboard<N> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),+) => {$(
        impl<const N: usize> $trait for Bitboard<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )+};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Bitboard<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl<const N: usize> Shl<Square> for Bitboard<N> {
    type Output = Self;

    #[inline]
    fn shl(self, by: Square) -> Self {
        let (words, bits) = (usize::from(by / 128) % N, by % 128);
        let word = |index: usize| self.0.get(index.wrapping_sub(words)).copied().unwrap_or(0);
        let carry = |index: usize| word(index.wrapping_sub(1)) >> 1 >> (127 - bits);
        Self(std::array::from_fn(|index| word(index) << bits | carry(index)))
    }
}

impl<const N: usize> Shr<Square> for Bitboard<N> {
    type Output = Self;

    #[inline]
    fn shr(self, by: Square) -> Self {
        let (words, bits) = (usize::from(by / 128) % N, by % 128);
        let word = |index: usize| self.0.get(index + words).copied().unwrap_or(0);
        Self(std::array::from_fn(|index| {
            word(index) >> bits | word(index + 1) << 1 << (127 - bits)
        }))
    }
}
