//! Sets of small numbers, as bits.

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Bits {
    pub(super) words: Vec<u64>,
}

impl Bits {
    /// An empty set with room for the numbers below `count`.
    pub(super) fn new(count: usize) -> Self {
        Self { words: vec![0; count.div_ceil(64)] }
    }

    #[inline]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.words[number / 64] >> (number % 64) & 1 == 1
    }

    /// Returns whether the number is new.
    #[inline]
    pub(super) fn insert(&mut self, number: usize) -> bool {
        let new = !self.contains(number);
        self.words[number / 64] |= 1 << (number % 64);
        new
    }

    pub(super) fn is_subset(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(own, other)| own & !other == 0)
    }

    /// Combines this set with `other`, word by word.
    pub(super) fn merged(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        Self { words: self.words.iter().zip(&other.words).map(|(&a, &b)| merge(a, b)).collect() }
    }
}

/// The numbers in the word with this index, in order.
pub(super) fn ones(index: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(index * 64 + bit)
    })
}

/// A set that finds its least number at once: each tier marks the words in use in the one below.
pub(super) struct LeastFirst {
    tiers: Vec<Vec<u64>>,
}

impl LeastFirst {
    pub(super) fn new(count: usize) -> Self {
        let mut words = count.div_ceil(64).max(1);
        let mut tiers = vec![vec![0; words]];
        while words > 1 {
            words = words.div_ceil(64);
            tiers.push(vec![0; words]);
        }
        Self { tiers }
    }

    #[inline]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.tiers[0][number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn insert(&mut self, mut number: usize) {
        for tier in &mut self.tiers {
            tier[number / 64] |= 1 << (number % 64);
            number /= 64;
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, mut number: usize) {
        let mut emptied = true;
        for tier in &mut self.tiers {
            let word = &mut tier[number / 64];
            *word &= !(u64::from(emptied) << (number % 64));
            emptied = *word == 0;
            number /= 64;
        }
    }

    #[inline]
    pub(super) fn least(&self) -> Option<usize> {
        self.tiers.iter().rev().try_fold(0, |index, tier| ones(index, tier[index]).next())
    }
}
