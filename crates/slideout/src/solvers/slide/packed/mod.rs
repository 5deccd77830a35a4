//! Searches for boards with only a few gaps, such as Klotski's larger relatives.
//!
//! There the gaps decide which moves are possible. So a position is split into its set of gaps and
//! a short key for all else, and a frontier search works out the moves of each set of gaps once.

mod encoding;
mod frontier;
mod graph;
mod layer;
mod move_table;
mod moves;
mod next_layer;
mod permutation;

use encoding::Encoding;
pub(super) use graph::PackedGraph;

use super::bounds::LoneDistances;
use super::puzzle::Puzzle;
use super::search_result::{Pause, SearchResult};
use crate::search::limits::Limits;
use crate::{Metric, Stop};

/// The most sets of gaps for a frontier search, which goes through them all in every layer.
const MAX_FRONTIER_GAP_SETS: f64 = 200_000.0;

/// Whether [`frontier_search`] is worth a try. If all pieces have targets, a search from both ends
/// does better.
pub(super) fn suits_frontier_search(puzzle: &Puzzle) -> bool {
    puzzle.target_count() < puzzle.start.len() && puzzle.gap_sets() <= MAX_FRONTIER_GAP_SETS
}

/// Searches for a shortest solution, unless the puzzle has no short keys.
pub(super) fn frontier_search(
    puzzle: &Puzzle,
    pause: &mut Pause<'_>,
    limits: &mut Limits<'_>,
) -> Result<Option<SearchResult>, Stop> {
    let lone = LoneDistances::new(puzzle, Metric::Steps, limits)?;
    let Some(graph) = graph(puzzle, &lone) else { return Ok(None) };
    // A key of all ones marks an empty slot.
    let search = if graph.encoding.key_bits < 64 {
        frontier::search::<u64>
    } else {
        frontier::search::<u128>
    };
    search(puzzle, graph, pause, limits).map(Some)
}

/// The puzzle as a graph, if it has short keys. `lone` gives the estimates.
pub(super) fn graph(puzzle: &Puzzle, lone: &LoneDistances) -> Option<PackedGraph> {
    Encoding::new(puzzle, lone).map(PackedGraph::new)
}
