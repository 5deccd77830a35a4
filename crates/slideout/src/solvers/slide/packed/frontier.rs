//! Frontier search: breadth first, with only the last layers in memory.
//!
//! Every move can be taken back, so a position is new if it is in neither of the last two layers.
//! A few older layers are kept as checkpoints, and the solution is found afterwards by a small
//! search from each checkpoint back to the one before.

use super::graph::{Node, PackedGraph};
use super::layer::Layer;
use super::move_table::MoveTable;
use super::next_layer::LayerBuilder;
use crate::Stop;
use crate::model::budget::Meter;
use crate::search::node_graph::{Graph, NodeSet, path_to};
use crate::solvers::slide::key::Key;
use crate::solvers::slide::position_graph::PositionGraph;
use crate::solvers::slide::puzzle::Puzzle;
use crate::solvers::slide::search_result::{Pause, SearchResult};

/// The layers from one checkpoint to the next.
const CHECKPOINT_SPACING: usize = 10;

pub(super) fn search<K: Key>(
    puzzle: &Puzzle,
    mut graph: PackedGraph,
    pause: &mut Pause<'_>,
    meter: &mut Meter<'_>,
) -> Result<SearchResult, Stop> {
    let start = graph.node(&puzzle.start, meter)?;
    let table = MoveTable::<K>::new(&graph, start.gaps, meter)?;
    let [mut previous, mut current, mut next] = [(); 3].map(|()| Layer::new(meter));
    for &gaps in table.sets.nodes() {
        previous.push_group(&[])?;
        current.push_group(&[K::truncate(start.key)][..usize::from(gaps == start.gaps)])?;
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
            return Ok(SearchResult::Exhausted(if symmetric > 0 {
                2 * stored - symmetric
            } else {
                stored
            }));
        }
        (previous, current, next) = (current, next, previous);
    };
    drop((previous, current, next, builder));
    let mut path = vec![graph.node_of(table.sets.nodes()[set], key.into())];
    for (index, checkpoint) in checkpoints.iter().enumerate().rev() {
        let distance = depth + 1 - path.len() - index * CHECKPOINT_SPACING;
        let group_of =
            |gaps| table.sets.find(gaps).map_or(&[][..], |set| checkpoint.group(set as usize));
        let stretch = way_back(&mut graph, path[path.len() - 1], distance, group_of, meter)?;
        path.extend(&stretch[1..]);
    }
    path.reverse();
    graph.moves_along(puzzle, &path, meter).map(SearchResult::Path)
}

/// A shortest path from `start` into a layer that is `distance` moves away. `group_of` gives the
/// layer's keys for a set of gaps.
fn way_back<'a, K: Key>(
    graph: &mut PackedGraph,
    start: Node,
    distance: usize,
    group_of: impl Fn(u128) -> &'a [K],
    meter: &mut Meter<'_>,
) -> Result<Vec<Node>, Stop> {
    let (mut seen, mut parents, mut memory) = (NodeSet::new(meter), vec![0], meter.memory());
    seen.insert(start)?;
    let (mut farthest, mut successors) = (0..1, Vec::new());
    for _ in 0..distance {
        for parent in farthest.clone() {
            graph.successors(seen.nodes()[parent], &mut successors, meter)?;
            memory.reserve(&mut parents, successors.len())?;
            for &node in &successors {
                parents.extend(seen.insert(node)?.1.then_some(parent as u32));
            }
        }
        farthest = farthest.end..parents.len();
    }
    for number in farthest {
        let node = seen.nodes()[number];
        let group = group_of(node.gaps);
        if group.contains(&K::truncate(node.key)) {
            return Ok(path_to(seen.nodes(), &parents, number as u32));
        }
        meter.work(group.len() / 16)?;
    }
    unreachable!("every position comes from each earlier layer")
}
