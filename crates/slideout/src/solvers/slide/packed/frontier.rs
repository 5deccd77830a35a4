//! Frontier search: breadth first, with only the last layers in memory.
//!
//! Every move can be taken back, so a position is new if it is in neither of the last two layers.
//! A few older layers are kept as checkpoints, and the solution is found afterwards by a small
//! search from each checkpoint back to the one before.

use super::encoding::Encoding;
use super::layer::Layer;
use super::move_table::MoveTable;
use super::moves::{PackedGraph, successors};
use super::next_layer::LayerBuilder;
use crate::Stop;
use crate::model::budget::Meter;
use crate::search::best_first::{BestFirst, Ending, Settings};
use crate::search::packed_key::Key;
use crate::solvers::slide::puzzle::Puzzle;
use crate::solvers::slide::search_result::{Pause, SearchResult};

/// The layers from one checkpoint to the next.
const CHECKPOINT_SPACING: usize = 10;

pub(super) fn search<K: Key>(
    puzzle: &Puzzle,
    encoding: &Encoding,
    pause: &mut Pause<'_>,
    meter: &mut Meter<'_>,
) -> Result<SearchResult, Stop> {
    let table = MoveTable::<K>::new(encoding, meter)?;
    let [mut previous, mut current, mut next] = [(); 3].map(|()| Layer::new(meter));
    let (first_set, first_key) = table.locate(encoding.start);
    for set in 0..table.sets.len() {
        previous.push_group(&[])?;
        current.push_group(&[first_key][..usize::from(set == first_set)])?;
    }
    let (mut builder, mut checkpoints) = (LayerBuilder::new(&table, meter), Vec::new());
    let (mut stored, mut symmetric, mut depth) = (0, 0, 0);
    let (set, key) = loop {
        if depth % CHECKPOINT_SPACING == 0 {
            checkpoints.push(current.copy(meter)?);
        }
        stored += current.len() as u64;
        symmetric += current.symmetric_positions(&table);
        depth += 1;
        let pause = |meter: &mut Meter<'_>| pause(depth, meter);
        if let Some(goal) = builder.build([&previous, &current], &mut next, pause, meter)? {
            break goal;
        }
        if next.len() == 0 {
            // One position that is its own mirror image puts the images of all others within reach.
            let reached = if symmetric > 0 { 2 * stored - symmetric } else { stored };
            return Ok(SearchResult::Exhausted(reached));
        }
        (previous, current, next) = (current, next, previous);
    };
    drop((previous, current, next, builder));

    let (mut position, mut moves) = ([table.gaps(set), key.into()], Vec::new());
    let mut search = BestFirst::new(Settings::weighted(0), meter);
    for (index, checkpoint) in checkpoints.iter().enumerate().rev() {
        let distance = depth - moves.len() - index * CHECKPOINT_SPACING;
        let mut graph = PackedGraph::new(encoding, |position, moves| {
            if moves < distance {
                return Some(1);
            }
            let (set, key) = table.locate(position);
            checkpoint.group(set).contains(&key).then_some(0)
        });
        search.start(&position, 1, meter)?;
        let Ending::Found(last) = search.run(&mut graph, u64::MAX, meter)? else {
            unreachable!("every position comes from each earlier layer")
        };
        for key in &search.path(last)[1..] {
            let turn = successors(encoding, [key[0], key[1]]).find(|next| next.1 == position);
            moves.push(turn.expect("every move can be taken back").0);
            position.copy_from_slice(key);
        }
    }
    // The way back may have led to the mirror image of the start.
    let own = |it: u16| if position == encoding.start { it } else { encoding.placement(it).image };
    let moves = moves.into_iter().rev().map(|(from, to)| encoding.kind_move((own(from), own(to))));
    Ok(SearchResult::Path(puzzle.play_of(moves)))
}
