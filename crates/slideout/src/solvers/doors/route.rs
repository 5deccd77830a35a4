//! How far a group is from an exit, as a guess for the search.

use super::bitboard::{Bitboard, Square};
use super::mover::Mover;

/// A way out from one anchor.
#[derive(Clone, Copy)]
pub(super) struct Route<const N: usize> {
    cost: usize,
    pub(super) steps: usize,
    /// The squares that its first step enters, and those that all its steps enter.
    pub(super) first: Bitboard<N>,
    pub(super) squares: Bitboard<N>,
}

/// For each of the first `squares` anchors, the route that has the fewest steps and runs least into
/// the `others` as they stand. There is none where the `fixed` squares bar every way out.
pub(super) fn routes<const N: usize>(
    mover: &Mover<N>,
    squares: usize,
    others: Bitboard<N>,
    fixed: Bitboard<N>,
) -> Vec<Option<Route<N>>> {
    let mut routes: Vec<Option<Route<N>>> = vec![None; squares];
    let improve = |known: &mut Option<Route<N>>, rest: Route<N>, first: Bitboard<N>| {
        let cost = rest.cost + 2 * (first & others).len();
        let is_better = known.is_none_or(|known| cost < known.cost);
        if is_better {
            *known = Some(Route { cost, first, squares: rest.squares | first, ..rest });
        }
        is_better
    };
    // Bellman-Ford, from the exits backwards; the graphs are tiny.
    let (room, mut pending) = (mover.room(fixed), Bitboard::<N>::EMPTY);
    for exit in mover.open_exits(room, fixed) {
        let out = Route { cost: 0, steps: 0, first: Bitboard::EMPTY, squares: Bitboard::EMPTY };
        improve(&mut routes[usize::from(exit.anchor)], out, exit.swept);
        pending = pending | Bitboard::of(exit.anchor);
    }
    while !pending.is_empty() {
        for to in std::mem::replace(&mut pending, Bitboard::EMPTY).iter() {
            let Some(rest) = routes[usize::from(to)] else { continue };
            let rest = Route { cost: rest.cost + 1, steps: rest.steps + 1, ..rest };
            let entered = |from: Square| mover.cells(to) & !mover.cells(from);
            for from in (mover.step_back(Bitboard::of(to)) & room).iter() {
                if improve(&mut routes[usize::from(from)], rest, entered(from)) {
                    pending = pending | Bitboard::of(from);
                }
            }
        }
    }
    routes
}
