//! Plan neighbourhood graph search (Nakhost and Müller, 2010), which shortens a path to a goal.
//!
//! It gathers the nodes that lie near the path, and takes the shortest way through those.

use super::node_graph::{Graph, NodeSet, path_to};
use crate::Stop;
use crate::model::budget::Meter;

const UNREACHED: u32 = u32::MAX;

/// The shortest path from the start of `path` to a goal among the `size` nodes nearest to it.
pub(crate) fn plan_neighbourhood_search<G: Graph>(
    graph: &mut G,
    path: &[G::Node],
    size: usize,
    meter: &mut Meter<'_>,
) -> Result<Vec<G::Node>, Stop> {
    let (mut near, mut memory) = (NodeSet::new(meter), meter.memory());
    for &node in path {
        near.insert(node)?;
    }
    let on_path = near.nodes().len();
    let (mut edges, mut successors) = (Vec::new(), Vec::new());
    let mut from = 0;
    while from < near.nodes().len() && (from < on_path || near.nodes().len() < size) {
        graph.successors(near.nodes()[from], &mut successors, meter)?;
        memory.reserve(&mut edges, successors.len())?;
        near.prefetch(&successors);
        for &node in &successors {
            edges.push([from as u32, near.insert(node)?.0]);
        }
        meter.work(16 * successors.len())?;
        from += 1;
    }
    let nodes = near.nodes();
    // A node that was not expanded has no edges of its own, but those into it may serve backward.
    let (expanded, is_undirected) = (from as u32, graph.is_undirected());
    let backward = edges.iter().filter(|edge| is_undirected && edge[1] >= expanded);
    let edges = edges.iter().copied().chain(backward.map(|&[from, to]| [to, from]));
    memory.add((edges.clone().count() + 3 * nodes.len()) as u64 * size_of::<u32>() as u64)?;
    let (starts, targets) = adjacency_lists(nodes.len(), edges);
    meter.work(2 * targets.len())?;

    let mut parents = vec![UNREACHED; nodes.len()];
    let mut queue = Vec::with_capacity(nodes.len());
    parents[0] = 0;
    queue.push(0);
    let mut next = 0;
    while graph.estimate(nodes[queue[next] as usize]) != 0 {
        let from = queue[next];
        for &to in &targets[starts[from as usize] as usize..starts[from as usize + 1] as usize] {
            if parents[to as usize] == UNREACHED {
                parents[to as usize] = from;
                queue.push(to);
            }
        }
        meter.work(8)?;
        next += 1;
    }
    Ok(path_to(nodes, &parents, queue[next]))
}

/// The ends of all edges, sorted by their start, and where each node's begin in that list.
fn adjacency_lists(
    nodes: usize,
    edges: impl Iterator<Item = [u32; 2]> + Clone,
) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0; nodes + 1];
    edges.clone().for_each(|[from, _]| starts[from as usize] += 1);
    (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
    let mut targets = vec![0; starts[nodes] as usize];
    for [from, to] in edges {
        starts[from as usize] -= 1;
        targets[starts[from as usize] as usize] = to;
    }
    (starts, targets)
}
