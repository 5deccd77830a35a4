//! Finds a position from which no goal can be reached, by Tarjan's strongly connected components.
//!
//! A depth-first search completes a component only after all that can be reached from it. So if
//! all earlier ones can reach a goal, this one can exactly when it touches one of them, or a goal.

use super::graph::{Graph, Registry};
use crate::Stop;
use crate::model::budget::Meter;

/// In place of the time at which a position was entered: it has not been, or its component is done.
const UNVISITED: u32 = 0;
const FINISHED: u32 = u32::MAX;

/// A position on the path of the search.
struct Frame {
    node: u32,
    /// The length of `pending` without this position's successors.
    pending_before: usize,
    /// The earliest time of a position of an unfinished component that it is known to reach.
    low_link: u32,
    reaches_goal: bool,
}

/// The keys after `start` on a path to a position that reaches no goal, if there is one. Play ends
/// at a goal, and `start` must not be one. A position counts for each time that a move leads to it.
pub(crate) fn find_dead_end<G: Graph>(
    graph: &mut G,
    start: &[G::Word],
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Vec<G::Word>>>, Stop> {
    let mut seen = Registry::new(start.len(), meter);
    let mut pending = vec![seen.add(start, || Some(1), meter)?];
    let (mut path, mut unfinished): (Vec<Frame>, Vec<u32>) = Default::default();
    let (mut times, mut time) = (vec![UNVISITED], UNVISITED);
    loop {
        if let Some(frame) = path.pop_if(|frame| frame.pending_before == pending.len()) {
            if frame.low_link == times[frame.node as usize] {
                if !frame.reaches_goal {
                    let nodes = path.iter().chain([&frame]).skip(1);
                    return Ok(Some(nodes.map(|it| seen.keys.key(it.node).to_vec()).collect()));
                }
                let first = unfinished.partition_point(|&it| times[it as usize] < frame.low_link);
                unfinished.drain(first..).for_each(|node| times[node as usize] = FINISHED);
            }
            let Some(parent) = path.last_mut() else { return Ok(None) };
            parent.low_link = parent.low_link.min(frame.low_link);
            parent.reaches_goal |= frame.reaches_goal;
            continue;
        }
        let node = pending.pop().expect("the last frame has a successor left");
        match (times[node as usize], path.last_mut()) {
            (FINISHED, Some(frame)) => frame.reaches_goal = true,
            (entered @ 1.., Some(frame)) => frame.low_link = frame.low_link.min(entered),
            _ => {
                let (known, pending_before) = (seen.keys.len(), pending.len());
                seen.expand(graph, node, meter)?;
                meter.count(seen.successors.len() - (seen.keys.len() - known), 0)?;
                seen.memory.pad(&mut times, seen.keys.len(), UNVISITED)?;
                seen.memory.reserve(&mut pending, seen.successors.len())?;
                pending.extend(seen.successors.iter().filter(|&&next| !seen.is_goal(next)));
                let reaches_goal = pending.len() - pending_before < seen.successors.len();
                time += 1;
                times[node as usize] = time;
                let frame = Frame { node, pending_before, low_link: time, reaches_goal };
                seen.memory.push(&mut path, frame)?;
                seen.memory.push(&mut unfinished, node)?;
            }
        }
    }
}
