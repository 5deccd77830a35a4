//! The referee's positions and moves, as a graph that any search can walk.

use super::bound::Bound;
use super::keys::Keys;
use crate::rules::{Position, State};
use crate::search::keyed_graph::{Key, KeyedGraph, Visit};
use crate::{Effect, Metric, Move, Stop};

pub(crate) struct PositionGraph<'a> {
    start: &'a Position,
    metric: Metric,
    /// Whether moves past the level's move limit are left out.
    obeys_move_limit: bool,
    bound: Bound,
    keys: Keys,
    position: Position,
    scratch: State,
}

impl<'a> PositionGraph<'a> {
    pub(super) fn new(
        start: &'a Position,
        metric: Metric,
        obeys_move_limit: bool,
        bound: Bound,
    ) -> Self {
        let keys = Keys::new(start, obeys_move_limit);
        let (position, scratch) = (start.clone(), start.state().clone());
        Self { start, metric, obeys_move_limit, bound, keys, position, scratch }
    }

    /// The key of the start, and its bound.
    pub(crate) fn start(&self) -> (Key, usize) {
        let mut key = Key::new();
        self.keys.pack(self.start.state(), &mut key);
        (key, (self.bound)(self.start.mechanics(), self.start.state()))
    }

    /// A position that has this key. Equal pieces may have swapped places.
    pub(crate) fn position(&mut self, key: &[u16]) -> &Position {
        self.keys.unpack(key, self.start.mechanics(), &mut self.scratch);
        self.position.set_state(&self.scratch);
        &self.position
    }

    /// The moves that lead from the start through these keys.
    pub(crate) fn moves_along(&mut self, path: &[Key]) -> Vec<Move> {
        self.position.set_state(self.start.state());
        let mut key = Key::new();
        let play = |wanted: &Key| {
            let mut moves = self.position.moves_without_limit(self.metric).into_iter();
            let found = moves.find(|effect| self.pack_after(effect, &mut key) && key == *wanted);
            let mut effect = found.expect("the search came this way");
            self.position.apply(&mut effect);
            effect.turn
        };
        path.iter().map(play).collect()
    }

    /// Packs the state after a move, which is left in `scratch`, unless the move limit forbids it.
    fn pack_after(&mut self, effect: &Effect, key: &mut Key) -> bool {
        let mechanics = self.start.mechanics();
        self.scratch.copy_from(self.position.state());
        mechanics.advance(&mut self.scratch, effect);
        self.keys.pack(&self.scratch, key);
        !self.obeys_move_limit
            || mechanics.move_limit.is_none_or(|limit| self.scratch.moves_made <= limit)
    }
}

impl KeyedGraph for PositionGraph<'_> {
    fn successors(&mut self, key: &[u16], visit: &mut Visit<'_>) -> Result<(), Stop> {
        let groups: Vec<usize> = self.position(key).groups().collect();
        let (mut next, mut moves) = (Key::new(), Vec::new());
        for group in groups {
            self.position.add_moves_of_group(group, self.metric, &mut moves);
            for effect in moves.drain(..) {
                if self.pack_after(&effect, &mut next) {
                    visit(&next, (self.bound)(self.start.mechanics(), &self.scratch))?;
                }
            }
        }
        Ok(())
    }
}
