//! The parity argument, which rules out half of all tile puzzles at once.
//!
//! Each move swaps the gap with a tile, and takes the gap to the other colour of a chessboard. So
//! the number of swaps that lead to the goal is even just if the gap ends on its own colour.

use crate::solvers::slide::corner::Corner;
use crate::solvers::slide::puzzle::Puzzle;

/// Whether it is a tile puzzle whose parity is wrong for every position that wins.
pub(in crate::solvers::slide) fn has_wrong_parity(puzzle: &Puzzle) -> bool {
    let Some((floor, gap)) = puzzle.tile_floor_and_gap() else { return false };
    let targets: Vec<Option<Corner>> =
        (0..puzzle.start.len()).map(|slot| puzzle.kind(slot).target).collect();
    let spare: Vec<Corner> = floor.iter().filter(|&cell| !targets.contains(&Some(cell))).collect();
    let is_wrong = |gap_ends: Corner, other_ends: Corner| {
        let ends = targets.iter().map(|target| target.unwrap_or(other_ends));
        let permutation = puzzle.start.iter().copied().zip(ends).chain([(gap, gap_ends)]).collect();
        (swaps(permutation) + gap.x() + gap.y() + gap_ends.x() + gap_ends.y()) % 2 == 1
    };
    // Two tiles without a target could trade places, and so mend any parity.
    match (targets.iter().filter(|target| target.is_none()).count(), &spare[..]) {
        (0, &[only]) => is_wrong(only, only),
        (1, &[one, other]) => is_wrong(one, other) && is_wrong(other, one),
        _ => false,
    }
}

/// The fewest swaps that make up a permutation: for each cycle, one less than its length.
fn swaps(permutation: Vec<(Corner, Corner)>) -> usize {
    let (mut images, mut swaps) = (vec![None; Corner::GONE.index()], permutation.len());
    permutation.iter().for_each(|&(cell, image)| images[cell.index()] = Some(image));
    for (mut cell, _) in permutation {
        swaps -= usize::from(images[cell.index()].is_some());
        while let Some(next) = images[cell.index()].take() {
            cell = next;
        }
    }
    swaps
}
