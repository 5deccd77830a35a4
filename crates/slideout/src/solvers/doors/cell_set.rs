//! A set of the board's floor cells, by their numbers.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The most cells without a wall that a board may have for this fast path.
pub(super) const MOST_CELLS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct CellSet([u64; MOST_CELLS / 64]);

impl CellSet {
    #[inline]
    pub(super) fn insert(&mut self, cell: u8) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline]
    pub(super) fn contains(self, cell: u8) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        (self & other).0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline]
    pub(super) fn len(self) -> u32 {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones()).sum()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = u8> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(index, word)| {
            crate::model::bits::ones(word).map(move |bit| (index * 64 + bit) as u8)
        })
    }
}

impl FromIterator<u8> for CellSet {
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),+) => {$(
        impl $trait for CellSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )+};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for CellSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
