//! Finds where a head's route enters a cell for the second time, without visiting its cells.

use std::collections::BTreeSet;

use super::leg::Leg;
use crate::Cell;
use crate::model::sort::sort;

/// Up to this many legs, comparing all pairs beats a sweep.
const FEW_LEGS: usize = 32;

/// The first leg that enters a cell again, and that cell.
pub(crate) fn first_crossing(legs: &[Leg]) -> Option<(usize, Cell)> {
    let crossing_of = |index: usize| {
        let leg = legs[index];
        let cells = legs[..index].iter().filter_map(|&earlier| leg.meets(earlier));
        cells.min_by_key(|&cell| leg.from.distance(cell)).map(|cell| (index, cell))
    };
    if legs.len() <= FEW_LEGS {
        return (1..legs.len()).find_map(crossing_of);
    }
    if !any_cross(legs) {
        return None;
    }
    let (mut clean, mut crossed) = (1, legs.len());
    while crossed - clean > 1 {
        let middle = clean.midpoint(crossed);
        if any_cross(&legs[..middle]) { crossed = middle } else { clean = middle }
    }
    crossing_of(clean)
}

/// Sweeps from left to right, keeping the rows in which a horizontal leg is under way.
fn any_cross(legs: &[Leg]) -> bool {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Event {
        Open { y: u32 },
        Vertical { top: u32, bottom: u32 },
        Close { y: u32 },
    }
    let mut events = Vec::with_capacity(2 * legs.len());
    for (low, high) in legs.iter().filter_map(|leg| leg.span()) {
        if low.y == high.y {
            events.extend([(low.x, Event::Open { y: low.y }), (high.x, Event::Close { y: low.y })]);
        } else {
            events.push((low.x, Event::Vertical { top: low.y, bottom: high.y }));
        }
    }
    sort(&mut events);
    let mut open = BTreeSet::new();
    let mut last_bottom = None;
    events.into_iter().any(|(x, event)| match event {
        Event::Open { y } => !open.insert(y),
        Event::Close { y } => !open.remove(&y),
        Event::Vertical { top, bottom } => {
            let overlaps = last_bottom.replace(Cell::new(x, bottom)) >= Some(Cell::new(x, top));
            overlaps || open.range(top..=bottom).next().is_some()
        }
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::Direction;

    #[test]
    fn agrees_with_walking_cell_by_cell() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut late_crossings = 0;
        for _ in 0..3000 {
            let (mut legs, mut seen, mut expected) = (Vec::new(), HashSet::new(), None);
            let mut at = Cell::new(1000, 1000);
            // A staircase never crosses itself, so the random part after it decides.
            let stairs = rng.random_range(0..70);
            for index in 0..stairs + rng.random_range(0..8) {
                let choice = if index < stairs { index % 2 * 2 } else { rng.random_range(0..4) };
                let (from, direction) = (at, Direction::ALL[choice]);
                for _ in 0..rng.random_range(1..5) {
                    at = at.step(direction, 2000, 2000).unwrap();
                    if !seen.insert(at) && expected.is_none() {
                        expected = Some((index, at));
                    }
                }
                legs.push(Leg { from, to: at, direction });
            }
            late_crossings += usize::from(expected.is_some_and(|(index, _)| index > FEW_LEGS));
            assert_eq!(first_crossing(&legs), expected, "{legs:?}");
        }
        assert!(late_crossings > 500);
    }
}
