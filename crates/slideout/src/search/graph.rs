//! What a search asks of a puzzle, and the record of what it has been told.

use std::ops::RangeInclusive;

use super::table::{KeyTable, Word};
use crate::Stop;
use crate::model::budget::{Memory, Meter};

/// The estimate of a position that is not worth expanding.
pub(super) const HOPELESS: u32 = u32::MAX;
/// What it costs to look up a key, beside reading it, and to store one.
const WORK_PER_LOOKUP: usize = 4;
const WORK_PER_NEW_KEY: usize = 20;

/// Positions, and the moves between them. Every move costs one. A position is a *key*: a slice of
/// words whose length is the same throughout a search.
pub(crate) trait Graph {
    type Word: Word;

    /// Adds the positions that are one move from `key`. It may leave out any that it has no use
    /// for, and counts its own work on `successors.meter`.
    fn expand(
        &mut self,
        key: &[Self::Word],
        successors: &mut Successors<'_, '_, Self::Word>,
    ) -> Result<(), Stop>;
}

/// Takes the successors of one position.
pub(crate) struct Successors<'a, 'budget, W> {
    pub(crate) meter: &'a mut Meter<'budget>,
    /// The number of the position. New keys get the numbers that follow, in order.
    pub(crate) parent: u32,
    /// The moves from the start to each successor, in a best-first search.
    pub(crate) distance: usize,
    registry: &'a mut Registry<W>,
    wanted: RangeInclusive<usize>,
    deferred: Option<usize>,
}

impl<W: Word> Successors<'_, '_, W> {
    /// Adds a successor. `estimate` is called only if the key is new. It says how far a goal seems,
    /// and is 0 at a goal and nowhere else; with `None` the position is never expanded. For A* it
    /// must be a lower bound, and for a greedy search it is any priority at all.
    #[inline]
    pub(crate) fn add(
        &mut self,
        key: &[W],
        estimate: impl FnOnce() -> Option<usize>,
    ) -> Result<(), Stop> {
        let number = self.registry.add(key, estimate, self.meter)?;
        self.registry.memory.push(&mut self.registry.successors, number)
    }

    /// Whether the search has a use, for now, for a successor with this estimate. A graph need not
    /// ask, but one that does saves the memory of those that are never needed.
    #[inline]
    pub(crate) fn wants(&mut self, estimate: usize) -> bool {
        if estimate > *self.wanted.end() {
            self.defer(estimate);
        }
        self.wanted.contains(&estimate)
    }

    /// Has the position expanded again, when a successor with this estimate would have its turn.
    #[inline]
    pub(crate) fn defer(&mut self, estimate: usize) {
        self.deferred = Some(self.deferred.map_or(estimate, |least| least.min(estimate)));
    }

    /// Whether the position has been expanded before, and was deferred.
    pub(crate) fn is_repeat(&self) -> bool {
        *self.wanted.start() > 0
    }
}

/// The positions that a search has met, by their numbers.
pub(crate) struct Registry<W> {
    pub(crate) keys: KeyTable<W>,
    pub(super) estimates: Vec<u32>,
    /// Those of the position that was expanded last, in the graph's order.
    pub(crate) successors: Vec<u32>,
    /// Room for the key that is being expanded.
    parent: Vec<W>,
    pub(super) memory: Memory,
}

impl<W: Word> Registry<W> {
    pub(crate) fn new(key_length: usize, meter: &Meter<'_>) -> Self {
        let (estimates, successors, parent) = Default::default();
        let (keys, memory) = (KeyTable::new(key_length, meter), meter.memory());
        Self { keys, estimates, successors, parent, memory }
    }

    /// The number of a key. A new one counts as a position.
    #[inline]
    pub(crate) fn add(
        &mut self,
        key: &[W],
        estimate: impl FnOnce() -> Option<usize>,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Stop> {
        let (number, is_new) = self.keys.insert(key)?;
        if is_new {
            let estimate = estimate().map_or(HOPELESS, |it| it.min(HOPELESS as usize - 1) as u32);
            self.memory.push(&mut self.estimates, estimate)?;
            meter.count(1, WORK_PER_NEW_KEY + size_of_val(key) / 8)?;
        }
        meter.work(WORK_PER_LOOKUP + size_of_val(key) / 16).map(|()| number)
    }

    pub(crate) fn is_goal(&self, number: u32) -> bool {
        self.estimates[number as usize] == 0
    }

    /// Lists all the `successors` of a position.
    pub(crate) fn expand(
        &mut self,
        graph: &mut impl Graph<Word = W>,
        number: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        self.expand_within(graph, number, (0, 0..=usize::MAX), meter).map(drop)
    }

    /// Lists those whose estimates are `wanted`, and returns the least that was deferred.
    pub(super) fn expand_within(
        &mut self,
        graph: &mut impl Graph<Word = W>,
        number: u32,
        (distance, wanted): (usize, RangeInclusive<usize>),
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        let mut parent = std::mem::take(&mut self.parent);
        self.keys.key(number).clone_into(&mut parent);
        self.successors.clear();
        let mut successors =
            Successors { meter, parent: number, distance, registry: self, wanted, deferred: None };
        graph.expand(&parent, &mut successors)?;
        let deferred = successors.deferred;
        self.parent = parent;
        Ok(deferred)
    }
}
