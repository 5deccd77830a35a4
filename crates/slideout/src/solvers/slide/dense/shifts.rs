//! Questions about all the placements of one word at once, answered by shifting it.

use super::place::Place;
use crate::model::bits::ones;

/// How the placements of one word lie to each other.
#[derive(Default)]
pub(super) struct Shifts {
    /// For each distance in bits that a step may cover, the placements that have such a step.
    /// There are few, as a kind's corners are numbered row by row.
    steps: Vec<(u32, u64)>,
    /// For each power of two, the placements that have one of their kind that much above them.
    above: [u64; 6],
}

impl Shifts {
    /// Notes the kind whose placements are `own`.
    pub(super) fn add<const W: usize, K>(&mut self, own: u64, places: &[Place<W, K>; 64]) {
        for (power, above) in self.above.iter_mut().enumerate() {
            *above |= own & own >> (1 << power);
        }
        for from in ones(own) {
            for to in ones(places[from].steps) {
                let distance = ((to + 64 - from) % 64) as u32;
                match self.steps.iter_mut().find(|step| step.0 == distance) {
                    Some(step) => step.1 |= 1 << from,
                    None => self.steps.push((distance, 1 << from)),
                }
            }
        }
    }

    /// For each set, the placements from which one step leads into it.
    #[inline]
    pub(super) fn step_into<const N: usize>(&self, sets: [u64; N]) -> [u64; N] {
        self.steps.iter().fold([0; N], |before, &(distance, from)| {
            std::array::from_fn(|set| before[set] | sets[set].rotate_right(distance) & from)
        })
    }

    /// All the placements of the kinds that have one in `set`.
    #[inline]
    pub(super) fn whole_kinds(&self, set: u64) -> u64 {
        // A carry takes any member to the top of its kind, and from there it is copied downward.
        let below_top = self.above[0];
        let tops = (((set & below_top) + below_top) | set) & !below_top;
        (0..6).fold(tops, |set, power| set | set >> (1 << power) & self.above[power])
    }
}
