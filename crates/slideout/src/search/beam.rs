//! Beam search: breadth first, but each layer keeps only the nodes with the best estimates.
//!
//! Among equals it keeps those whose feature it has met least often, as novelty search does.

use super::node_graph::{Graph, NodeSet, path_to};
use crate::Stop;
use crate::model::budget::Meter;

/// The search gives up after this many layers that bring no better estimate.
const MAX_STALL: usize = 150;
/// Features are counted in a table with this many counters for each node of a layer.
const COUNTERS_PER_NODE: usize = 512;

/// How many nodes a layer keeps.
#[derive(Clone, Copy)]
pub(crate) struct Width {
    pub(crate) in_all: usize,
    /// A bound on those with the same estimate keeps worse ones too. That suits a graph in which
    /// the way to the goal often leads away from it.
    pub(crate) for_each_estimate: usize,
}

/// Looks for a path of at most `longest` edges from `start` to a goal. That it finds none proves
/// nothing.
pub(crate) fn beam_search<G: Graph>(
    graph: &mut G,
    start: G::Node,
    width: Width,
    longest: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<G::Node>>, Stop> {
    let (mut kept, mut parents, mut memory) = (NodeSet::new(meter), vec![0], meter.memory());
    kept.insert(start)?;
    let counters =
        width.for_each_estimate.saturating_mul(COUNTERS_PER_NODE).min(1 << 24).next_power_of_two();
    memory.add(2 * counters as u64)?;
    let mut times_met = vec![0u16; counters];
    let (mut successors, mut unseen, mut ranking) = (Vec::new(), Vec::new(), Vec::new());
    let (mut layer, mut best, mut best_depth) = (0..1, usize::MAX, 0);
    for depth in 0..longest {
        if layer.is_empty() || depth > best_depth + MAX_STALL {
            break;
        }
        unseen.clear();
        for parent in layer.clone() {
            graph.successors(kept.nodes()[parent], &mut successors, meter)?;
            memory.reserve(&mut unseen, successors.len())?;
            kept.prefetch(&successors);
            let new = successors.iter().filter(|&&node| kept.find(node).is_none());
            unseen.extend(new.map(|&node| (node, parent as u32)));
            meter.work(20 * successors.len())?;
        }
        memory.reserve(&mut ranking, unseen.len())?;
        ranking.extend(unseen.iter().zip(0u32..).map(|(&(node, _), index)| {
            let count = &mut times_met[graph.feature(node) as usize & (counters - 1)];
            *count = count.saturating_add(1);
            (graph.estimate(node), *count, index)
        }));
        ranking.sort_unstable();
        memory.reserve(&mut parents, ranking.len().min(width.in_all))?;
        layer = layer.end..layer.end;
        let mut alike = (0, 0);
        for (estimate, _, index) in ranking.drain(..) {
            let (node, parent) = unseen[index as usize];
            if alike.0 != estimate {
                alike = (estimate, 0);
            }
            if layer.len() < width.in_all
                && alike.1 < width.for_each_estimate
                && let (number, true) = kept.insert(node)?
            {
                parents.push(parent);
                layer.end += 1;
                alike.1 += 1;
                if estimate == 0 {
                    return Ok(Some(path_to(kept.nodes(), &parents, number)));
                }
                if estimate < best {
                    (best, best_depth) = (estimate, depth);
                }
            }
        }
    }
    Ok(None)
}
