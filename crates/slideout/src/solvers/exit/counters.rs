//! Opens locks as pieces leave, at a constant cost for each need and each exit.

use rustc_hash::FxHashMap;

use super::free_groups::FreeGroups;
use crate::rules::Position;
use crate::{Need, Piece};

/// The counters that pieces wait for, by name.
pub(super) struct Counters<'a>(FxHashMap<&'a str, Counter<'a>>);

#[derive(Default)]
struct Counter<'a> {
    /// How far it has risen since the position that is being solved.
    risen: u32,
    /// The pieces that wait for it, by how far it must rise.
    waiting: FxHashMap<u32, Vec<Piece<'a>>>,
}

impl<'a> Counters<'a> {
    /// Locks each piece once for each of its needs that is not met.
    pub(super) fn new(position: &'a Position, groups: &mut FreeGroups) -> Self {
        let mut counters: FxHashMap<&str, Counter<'_>> = FxHashMap::default();
        for piece in position.level().pieces_with_extras() {
            for need in piece.needs() {
                let missing = position.missing(need);
                if missing > 0 {
                    counters
                        .entry(&need.counter)
                        .or_default()
                        .waiting
                        .entry(missing)
                        .or_default()
                        .push(piece);
                    groups.lock(piece);
                }
            }
        }
        Self(counters)
    }

    pub(super) fn count_exit(&mut self, piece: Piece<'_>, groups: &mut FreeGroups) {
        for name in piece.gives().iter().map(String::as_str).chain([Need::EXITS]) {
            let Some(counter) = self.0.get_mut(name) else { continue };
            counter.risen += 1;
            let woken = counter.waiting.remove(&counter.risen).unwrap_or_default();
            woken.into_iter().for_each(|piece| groups.unlock(piece));
        }
    }
}
