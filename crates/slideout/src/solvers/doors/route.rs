//! How far a mover is from an exit, as a guess for the search.

use std::collections::VecDeque;

use super::cell_set::CellSet;
use super::mover::{Exit, Mover};

/// For each placement of one mover, its cheapest route out past the others as they stand at first.
pub(super) struct Routes(Vec<Option<Route>>);

#[derive(Clone, Copy)]
struct Route {
    cost: u32,
    steps: u32,
    /// The cells that its first step enters.
    first: CellSet,
    /// The cells that all its steps enter.
    cells: CellSet,
}

impl Routes {
    pub(super) fn new(mover: &Mover, others: CellSet) -> Self {
        let mut routes: Vec<Option<Route>> = vec![None; mover.placements.len()];
        let mut previous = vec![Vec::new(); mover.placements.len()];
        for (from, placement) in mover.placements.iter().enumerate() {
            placement
                .next
                .into_iter()
                .flatten()
                .for_each(|to| previous[usize::from(to)].push(from));
        }
        let last = |exit: &Exit| {
            let cells = exit.swept & !mover.cells(exit.from);
            (
                usize::from(exit.from),
                Route { cost: (cells & others).len(), steps: 0, first: cells, cells },
            )
        };
        // Bellman-Ford with a queue; the graphs are tiny.
        let mut pending: VecDeque<(usize, Route)> = mover.exits.iter().map(last).collect();
        while let Some((at, route)) = pending.pop_front() {
            if routes[at].is_some_and(|known| known.cost <= route.cost) {
                continue;
            }
            routes[at] = Some(route);
            for &from in &previous[at] {
                let first = mover.placements[at].cells & !mover.placements[from].cells;
                let cost = route.cost + 1 + (first & others).len();
                pending.push_back((
                    from,
                    Route { cost, steps: route.steps + 1, first, cells: route.cells | first },
                ));
            }
        }
        Self(routes)
    }

    /// Grows with the steps to the exit and with the cells on the way that the `others` take.
    /// `None` if no exit can be reached from there.
    #[inline]
    pub(super) fn estimate(&self, placement: u16, others: CellSet) -> Option<u32> {
        let route = self.0[usize::from(placement)].as_ref()?;
        // The weights were tuned on crowded random levels, and matter little.
        Some(2 * route.steps + 2 * (route.first & others).len() + 4 * (route.cells & others).len())
    }
}
