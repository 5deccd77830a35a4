//! The referee's positions and moves, as a graph that any search can walk.

use super::bound::unfinished_pieces;
use super::keys::Keys;
use crate::rules::{Position, State};
use crate::search::graph::{Graph, Successors};
use crate::{Effect, Metric, Move, Stop};

/// What it costs to ask the referee for the moves of a group, and for each of them.
const WORK_PER_GROUP: usize = 100;
const WORK_PER_MOVE: usize = 100;

pub(crate) struct PositionGraph<'a> {
    start: &'a Position,
    metric: Metric,
    /// Whether moves past the level's move limit are left out.
    obeys_move_limit: bool,
    keys: Keys,
    position: Position,
    scratch: State,
}

impl<'a> PositionGraph<'a> {
    pub(super) fn new(start: &'a Position, metric: Metric, obeys_move_limit: bool) -> Self {
        let keys = Keys::new(start, obeys_move_limit);
        let (position, scratch) = (start.clone(), start.state().clone());
        Self { start, metric, obeys_move_limit, keys, position, scratch }
    }

    /// The key of the start, and its bound.
    pub(crate) fn start(&self) -> (Vec<u16>, usize) {
        let mut key = Vec::new();
        self.keys.pack(self.start.state(), &mut key);
        (key, unfinished_pieces(self.start.mechanics(), self.start.state()))
    }

    /// A position that has this key. Equal pieces may have swapped places.
    pub(crate) fn position(&mut self, key: &[u16]) -> &Position {
        self.keys.unpack(key, self.start.mechanics(), &mut self.scratch);
        self.position.set_state(&self.scratch);
        &self.position
    }

    /// The moves that lead from the start through these keys.
    pub(crate) fn moves_along(&mut self, path: &[impl AsRef<[u16]>]) -> Vec<Move> {
        self.position.set_state(self.start.state());
        let mut key = Vec::new();
        let play = |wanted: &[u16]| {
            let mut moves = self.position.moves_without_limit(self.metric).into_iter();
            let found = moves.find(|effect| self.pack_after(effect, &mut key) && key == wanted);
            let mut effect = found.expect("the search came this way");
            self.position.apply(&mut effect);
            effect.turn
        };
        path.iter().map(AsRef::as_ref).map(play).collect()
    }

    /// Packs the state after a move, which is left in `scratch`, unless the move limit forbids it.
    fn pack_after(&mut self, effect: &Effect, key: &mut Vec<u16>) -> bool {
        let mechanics = self.start.mechanics();
        self.scratch.copy_from(self.position.state());
        mechanics.advance(&mut self.scratch, effect);
        self.keys.pack(&self.scratch, key);
        !self.obeys_move_limit
            || mechanics.move_limit.is_none_or(|limit| self.scratch.moves_made <= limit)
    }
}

impl Graph for PositionGraph<'_> {
    type Word = u16;

    fn expand(
        &mut self,
        key: &[u16],
        successors: &mut Successors<'_, '_, u16>,
    ) -> Result<(), Stop> {
        // The referee's time grows with the cells of a level, which the counted work leaves out.
        successors.meter.poll()?;
        let groups: Vec<usize> = self.position(key).groups().collect();
        let (mut next, mut moves) = (Vec::new(), Vec::new());
        for group in groups {
            self.position.add_moves_of_group(group, self.metric, &mut moves);
            successors.meter.work(WORK_PER_GROUP)?;
            for effect in moves.drain(..) {
                successors.meter.work(WORK_PER_MOVE + key.len())?;
                if self.pack_after(&effect, &mut next)
                    && let bound = unfinished_pieces(self.start.mechanics(), &self.scratch)
                    && successors.wants(bound)
                {
                    successors.add(&next, || Some(bound))?;
                }
            }
        }
        Ok(())
    }
}
