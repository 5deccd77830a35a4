//! Searches for boards with only a few gaps, such as Klotski's larger relatives.
//!
//! There the gaps decide which moves are possible. So a position is split into its set of gaps and
//! a short key for all else, and a frontier search works out the moves of each set of gaps once.
//! It keeps only the last three layers and every tenth one before them.

mod beam;
mod encoding;
mod frontier;
mod layer;
mod move_table;
mod moves;
mod next_layer;
mod permutation;

pub(super) use beam::Beam;
pub(super) use encoding::Encoding;
#[cfg(test)]
pub(super) use moves::PackedGraph;

use super::puzzle::Puzzle;
use super::search_result::{Pause, SearchResult};
use crate::Stop;
use crate::model::budget::Meter;

/// The most sets of gaps for a frontier search, which goes through them all in every layer.
const MAX_FRONTIER_GAP_SETS: f64 = 200_000.0;
/// It starts after this many positions for each set of gaps, within these bounds.
const POSITIONS_PER_GAP_SET: usize = 500;
pub(super) const FRONTIER_POSITIONS: [usize; 2] = [300_000, 3_000_000];

/// The positions from which [`frontier_search`] repays its tables, if it is worth a try. If all
/// pieces have targets, a search from both ends does better.
pub(super) fn positions_for_frontier_search(puzzle: &Puzzle) -> Option<usize> {
    // Cells that only one piece can enter hardly add to the sets.
    let sets = puzzle.gap_sets(puzzle.shared_floor().len());
    let sets = Some(sets).filter(|&sets| sets <= MAX_FRONTIER_GAP_SETS)?;
    let [least, most] = FRONTIER_POSITIONS;
    (puzzle.target_count() < puzzle.start.len())
        .then(|| (POSITIONS_PER_GAP_SET * sets as usize).clamp(least, most))
}

/// Searches for a shortest solution, unless the puzzle has no short keys.
pub(super) fn frontier_search(
    puzzle: &Puzzle,
    pause: &mut Pause<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<SearchResult>, Stop> {
    let Some(encoding) = Encoding::new(puzzle) else { return Ok(None) };
    // A key of all ones marks an empty slot.
    let search =
        if encoding.key_bits < 64 { frontier::search::<u64> } else { frontier::search::<u128> };
    search(puzzle, &encoding, pause, meter).map(Some)
}
