//! For each set of gaps, every move that some position with those gaps may have.

use super::encoding::{Encoding, Position};
use super::moves::moves;
use super::permutation::BitPermutation;
use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::model::sort::sort;
use crate::search::packed_key::Key;
use crate::search::table::KeyTable;

/// A move that is legal wherever the placement `from` is in use.
#[derive(Clone, Copy)]
pub(super) struct GapMove {
    pub(super) from: u16,
    pub(super) to: u16,
    /// The number of the set of gaps that it leaves, or of that set's mirror image.
    pub(super) gaps: u32,
    /// Whether the set with that number is the one that it leaves, and whether it is its image.
    pub(super) is_same: bool,
    pub(super) is_image: bool,
}

/// A placement's bits, as narrow as the keys.
#[derive(Clone, Copy)]
pub(super) struct Pattern<K> {
    pub(super) mask: K,
    pub(super) code: K,
}

impl<K: Key> Pattern<K> {
    #[inline]
    pub(super) fn matches(self, key: K) -> bool {
        key & self.mask == self.code
    }
}

/// Of two sets that are mirror images only the lesser has a number, and stands for both.
pub(super) struct MoveTable<K> {
    /// The cells of each set of gaps.
    pub(super) sets: KeyTable<u128>,
    /// Whether there is a mirror, and each set is its own image.
    pub(super) is_symmetric: Vec<bool>,
    /// Where the moves of each set start, and then where the last ones end.
    starts: Vec<usize>,
    moves: Vec<GapMove>,
    /// The pattern of each placement, and of its mirror image.
    pub(super) patterns: Vec<[Pattern<K>; 2]>,
    /// What the mirror does to keys, and to cells if there is one.
    pub(super) mirror: BitPermutation<K>,
    cell_mirror: Option<BitPermutation<u128>>,
    /// The pattern and the cells of each placement on a target or a goal, and how many a win uses.
    ends: (Vec<(Pattern<K>, u128)>, usize),
    memory: Memory,
}

impl<K: Key> MoveTable<K> {
    /// Holds all the sets that moves might make of the start's. They are in order, so that the moves
    /// of one set lead to the neighbours of where those of the last one led, which suits the cache.
    pub(super) fn new(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let pattern = |number: u16| {
            let placement = encoding.placement(number);
            Pattern { mask: K::truncate(placement.mask), code: K::truncate(placement.code) }
        };
        let (placements, images) = (encoding.placements.iter().zip(0..), encoding.images.as_ref());
        let ends = encoding.ends.0.iter().map(|&end| (pattern(end), encoding.placement(end).cells));
        let mut table = Self {
            sets: KeyTable::new(1, meter),
            is_symmetric: Vec::new(),
            starts: vec![0],
            moves: Vec::new(),
            patterns: placements.map(|(own, number)| [number, own.image].map(pattern)).collect(),
            mirror: BitPermutation::new(images.map_or(&[], |images| &images.key_bits)),
            cell_mirror: images.map(|images| BitPermutation::new(&images.cells)),
            ends: (ends.collect(), encoding.ends.1),
            memory: meter.memory(),
        };
        let [gaps, _] = encoding.start;
        table.fill(encoding, &[table.image(gaps).unwrap_or(gaps).min(gaps)], meter)?;
        let mut sets = table.memory.filled(table.sets.len(), 0)?;
        sets.iter_mut().enumerate().for_each(|(set, gaps)| *gaps = table.gaps(set));
        sort(&mut sets);
        table.fill(encoding, &sets, meter).map(|()| table)
    }

    /// Starts anew with the `first` sets, and adds all that they lead to.
    fn fill(
        &mut self,
        encoding: &Encoding,
        first: &[u128],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        self.sets.clear(1);
        self.is_symmetric.clear();
        self.starts.truncate(1);
        self.moves.clear();
        first.iter().try_for_each(|&gaps| self.sets.insert(&[gaps]).map(drop))?;
        while self.is_symmetric.len() < self.sets.len() {
            let gaps = self.gaps(self.is_symmetric.len());
            for (from, to) in moves(encoding, gaps, |_| true) {
                let left = gaps ^ encoding.placement(from).cells ^ encoding.placement(to).cells;
                let image = self.image(left);
                let least = left.min(image.unwrap_or(left));
                let (is_same, is_image) = (least == left, Some(least) == image);
                let turn =
                    GapMove { from, to, gaps: self.sets.insert(&[least])?.0, is_same, is_image };
                self.memory.push(&mut self.moves, turn)?;
                meter.work(15)?;
            }
            let is_symmetric = self.image(gaps) == Some(gaps);
            self.memory.push(&mut self.starts, self.moves.len())?;
            self.memory.push(&mut self.is_symmetric, is_symmetric)?;
        }
        Ok(())
    }

    fn image(&self, cells: u128) -> Option<u128> {
        self.cell_mirror.as_ref().map(|mirror| mirror.apply(cells))
    }

    pub(super) fn gaps(&self, set: usize) -> u128 {
        self.sets.key(set as u32)[0]
    }

    /// The set and the key that stand for a position within reach, or for its mirror image.
    pub(super) fn locate(&self, [gaps, key]: Position) -> (usize, K) {
        let own = (gaps, K::truncate(key));
        let (gaps, key) =
            self.image(gaps).map_or(own, |it| own.min((it, self.mirror.apply(own.1))));
        (self.sets.find(&[gaps]).expect("the table has every set") as usize, key)
    }

    #[inline]
    pub(super) fn moves(&self, set: usize) -> &[GapMove] {
        &self.moves[self.starts[set]..self.starts[set + 1]]
    }

    /// The first of `keys` that wins with this set of gaps.
    pub(super) fn first_won(&self, set: usize, keys: &[K]) -> Option<K> {
        let ((ends, needed), gaps) = (&self.ends, self.gaps(set));
        let ends = ends.iter().filter(|(_, cells)| cells & gaps == 0).map(|end| end.0);
        let is_won = |key: K| ends.clone().filter(|end| end.matches(key)).count() == *needed;
        // A win uses at least one of any so many, and most keys fail that quicker test.
        let mut some = ends.clone().skip(needed - 1);
        some.find_map(|end| keys.iter().copied().find(|&key| end.matches(key) && is_won(key)))
    }
}
