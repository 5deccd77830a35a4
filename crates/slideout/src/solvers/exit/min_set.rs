//! A set of small numbers that finds its least at once, where a flat bit set would have to scan.

/// Each tier marks the words in use in the one below.
pub(super) struct MinSet {
    /// The last is short enough to scan: one word for each 262,144 numbers.
    tiers: [Vec<u64>; 3],
}

impl MinSet {
    pub(super) fn new(count: usize) -> Self {
        Self { tiers: [6, 12, 18].map(|shift| vec![0; (count >> shift) + 1]) }
    }

    #[inline]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.tiers[0][number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn insert(&mut self, number: usize) {
        self.insert_if(number, true);
    }

    /// Inserts without a branch, for conditions that the processor cannot foresee.
    #[inline]
    pub(super) fn insert_if(&mut self, mut number: usize, condition: bool) {
        for tier in &mut self.tiers {
            tier[number / 64] |= u64::from(condition) << (number % 64);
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
        let [bottom, middle, top] = &self.tiers;
        let index = top.iter().position(|&word| word != 0)?;
        let descend =
            |index: usize, tier: &Vec<u64>| index * 64 + tier[index].trailing_zeros() as usize;
        Some([top, middle, bottom].into_iter().fold(index, descend))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{Rng, SeedableRng};

    #[test]
    fn min_set_agrees_with_a_sorted_set() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut fast, mut plain) = (super::MinSet::new(1 << 20), BTreeSet::new());
        for _ in 0..20_000 {
            if rng.random_bool(0.5) {
                let number = rng.random_range(0..1 << 20) >> rng.random_range(0..20);
                fast.insert(number);
                plain.insert(number);
            } else if let Some(least) = plain.pop_first() {
                fast.remove(least);
            }
            assert_eq!(fast.least(), plain.first().copied());
        }
    }
}
