//! Finds a position from which no win can be reached, by Tarjan's strongly connected components.
//!
//! A depth-first search completes a component only after all that can be reached from it. So if
//! all earlier ones can reach a win, this one can exactly when it touches one of them, or a win.

use super::key_set::KeySet;
use super::keyed_graph::{Key, KeyedGraph};
use crate::Stop;
use crate::model::budget::Meter;

/// A position on the path of the search.
struct Frame {
    node: usize,
    /// The length of `pending` without this position's successors.
    pending_before: usize,
    /// The lowest node of an unfinished component that it is known to reach.
    low_link: usize,
    reaches_win: bool,
}

/// The keys after `start` on a path to a position that cannot be won, if there is one. Play ends
/// at a win, and `start` must not be one. A position is charged for each time that a move leads to it.
pub(crate) fn find_dead_end(
    graph: &mut impl KeyedGraph,
    start: &[u16],
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Key>>, Stop> {
    let mut seen = KeySet::new(start.len());
    // The keys of the successors that are yet to be tried, end to end.
    let mut pending = start.to_vec();
    let (mut path, mut unfinished): (Vec<Frame>, Vec<usize>) = Default::default();
    let mut is_finished: Vec<bool> = Vec::new();
    loop {
        if let Some(frame) = path.pop_if(|frame| frame.pending_before == pending.len()) {
            if frame.low_link == frame.node {
                if !frame.reaches_win {
                    let nodes = path.iter().chain([&frame]).skip(1);
                    return Ok(Some(nodes.map(|frame| seen.key(frame.node).to_vec()).collect()));
                }
                let first = unfinished.partition_point(|&node| node < frame.node);
                unfinished.drain(first..).for_each(|node| is_finished[node] = true);
            }
            let Some(parent) = path.last_mut() else { return Ok(None) };
            parent.low_link = parent.low_link.min(frame.low_link);
            parent.reaches_win |= frame.reaches_win;
            continue;
        }
        let key = pending.split_off(pending.len() - start.len());
        match (seen.insert(&key), path.last_mut()) {
            ((node, false), Some(frame)) if is_finished[node] => frame.reaches_win = true,
            ((node, false), Some(frame)) => frame.low_link = frame.low_link.min(node),
            ((node, _), _) => {
                let mut frame = Frame {
                    node,
                    pending_before: pending.len(),
                    low_link: node,
                    reaches_win: false,
                };
                let known = seen.len() as u64 * seen.bytes_per_key(size_of::<Frame>() + 9);
                graph.successors(&key, &mut |next, bound| {
                    frame.reaches_win |= bound == 0;
                    pending.extend(next.iter().filter(|_| bound > 0));
                    meter.hold(known + 3 * size_of_val(&pending[..]) as u64)
                })?;
                meter.spend(((pending.len() - frame.pending_before) / start.len()) as u64)?;
                path.push(frame);
                unfinished.push(node);
                is_finished.push(false);
            }
        }
    }
}
