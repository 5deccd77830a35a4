//! The moves into a set of gaps.

use super::encoding::{Encoding, Placement, Position};
use crate::model::bits::ones;
use crate::search::graph::{Graph, Successors};
use crate::{Metric, Stop};

/// The start and the end of each move that `gaps` allow, of the placements that `is_in_use` accepts.
pub(super) fn moves(
    encoding: &Encoding,
    gaps: u128,
    is_in_use: impl Fn(&Placement) -> bool,
) -> Vec<(u16, u16)> {
    let (mut moves, mut reached) = (Vec::<(u16, u16)>::with_capacity(64), Vec::with_capacity(16));
    let cells = ones(gaps as u64).chain(ones((gaps >> 64) as u64).map(|bit| bit + 64));
    for &(from, entered) in cells.flat_map(|cell| &encoding.steps_into[cell]) {
        let placement = encoding.placement(from);
        let is_open = (entered & !gaps) | (placement.cells & gaps) == 0;
        if !(is_open & is_in_use(placement)) || moves.iter().any(|known| known.0 == from) {
            continue;
        }
        // Each placement that it reaches, with the direction of the last step there.
        reached.clear();
        reached.push((from, 0));
        let (free, mut index) = (gaps | placement.cells, 0);
        while let Some(&(at, last_direction)) = reached.get(index) {
            for (direction, &to) in encoding.placement(at).steps.iter().enumerate() {
                let goes_straight_on =
                    encoding.metric == Metric::Slides && direction == last_direction;
                if let Some(to) = to
                    && (index == 0 || encoding.metric == Metric::Moves || goes_straight_on)
                    && encoding.placement(to).cells & !free == 0
                    && reached.iter().all(|known| known.0 != to)
                {
                    reached.push((to, direction));
                    moves.push((from, to));
                }
            }
            index += 1;
        }
    }
    moves
}

/// Each move of a position, and where it leads.
pub(super) fn successors(
    encoding: &Encoding,
    [gaps, key]: Position,
) -> impl Iterator<Item = ((u16, u16), Position)> {
    let moves = moves(encoding, gaps, |placement| key & placement.mask == placement.code);
    moves.into_iter().map(move |turn| (turn, encoding.after([gaps, key], turn)))
}

/// The puzzle as a graph, in which mirror images are two positions.
pub(in crate::solvers::slide) struct PackedGraph<'a, F> {
    encoding: &'a Encoding,
    /// It is told a position and its distance from the start.
    estimate: F,
}

impl<'a, F: Fn(Position, usize) -> Option<usize>> PackedGraph<'a, F> {
    pub(in crate::solvers::slide) fn new(encoding: &'a Encoding, estimate: F) -> Self {
        Self { encoding, estimate }
    }
}

impl<F: Fn(Position, usize) -> Option<usize>> Graph for PackedGraph<'_, F> {
    type Word = u128;

    fn expand(
        &mut self,
        key: &[u128],
        successors: &mut Successors<'_, '_, u128>,
    ) -> Result<(), Stop> {
        let (distance, mut moves) =
            (successors.distance, self::successors(self.encoding, [key[0], key[1]]));
        moves.try_for_each(|(_, next)| successors.add(&next, || (self.estimate)(next, distance)))
    }
}
