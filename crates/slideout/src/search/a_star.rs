//! A*, and weighted A* for when any path will do.

use std::collections::BTreeMap;

use super::key_set::KeySet;
use super::keyed_graph::{Key, KeyedGraph};
use crate::Stop;
use crate::model::budget::Meter;

/// How a search ends, if the budget lets it.
pub(crate) enum Ending {
    /// The keys after the start, up to a win.
    Path(Vec<Key>),
    /// No path leads to a win.
    Exhausted,
    /// No path is short enough; none is shorter than this.
    TooLong(usize),
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    distance: u32,
}

/// Looks for a path of at most `longest` moves from `start`, whose `bound` is above 0. With a
/// `weight` of 1 it is a shortest path; a larger weight heads for the goal sooner.
pub(crate) fn a_star(
    graph: &mut impl KeyedGraph,
    (start, bound): (&[u16], usize),
    weight: usize,
    longest: usize,
    meter: &mut Meter<'_>,
) -> Result<Ending, Stop> {
    meter.prove_at_least(bound);
    if bound > longest {
        return Ok(Ending::TooLong(bound));
    }
    let mut seen = KeySet::new(start.len());
    seen.insert(start);
    let mut nodes = vec![Node { parent: 0, distance: 0 }];
    // Nodes by priority, each with the distance that it had when it was queued.
    let mut open = BTreeMap::from([(weight * bound, vec![(0_u32, 0_u32)])]);
    // Only where the length of the path matters is a shorter way to a known position of any use.
    let reopens = weight == 1 || longest < usize::MAX;
    let (mut least_cut_off, mut key) = (None, Key::new());
    while let Some(mut entry) = open.first_entry() {
        let priority = *entry.key();
        let Some((parent, distance)) = entry.get_mut().pop() else {
            entry.remove();
            continue;
        };
        if nodes[parent as usize].distance != distance {
            continue;
        }
        if weight == 1 {
            meter.prove_at_least(priority);
        }
        seen.key(parent as usize).clone_into(&mut key);
        let (node, mut win) = (Node { parent, distance: distance + 1 }, None);
        graph.successors(&key, &mut |next, bound| {
            let total = node.distance as usize + bound;
            if total > longest {
                least_cut_off = Some(least_cut_off.map_or(total, |least: usize| least.min(total)));
                return Ok(());
            }
            if win.is_some() {
                return Ok(());
            }
            let (number, is_new) = seen.insert(next);
            if is_new {
                nodes.push(node);
            } else if reopens && node.distance < nodes[number].distance {
                nodes[number] = node;
            } else {
                return Ok(());
            }
            win = (bound == 0).then_some(number);
            let priority = node.distance as usize + weight * bound;
            open.entry(priority).or_default().push((number as u32, node.distance));
            if is_new && number.is_multiple_of(64) { charge(&seen, meter) } else { Ok(()) }
        })?;
        // No other node can do better: each is a move or more from a win, and none has less priority.
        if let Some(win) = win {
            let parent = |&number: &usize| Some(nodes[number].parent as usize);
            let back = std::iter::successors(Some(win), parent).take_while(|&number| number != 0);
            let mut path: Vec<Key> = back.map(|number| seen.key(number).to_vec()).collect();
            path.reverse();
            return Ok(Ending::Path(path));
        }
        charge(&seen, meter)?;
    }
    Ok(least_cut_off.map_or(Ending::Exhausted, Ending::TooLong))
}

fn charge(seen: &KeySet, meter: &mut Meter<'_>) -> Result<(), Stop> {
    meter.hold(seen.len() as u64 * seen.bytes_per_key(2 * size_of::<Node>()))?;
    meter.spend(seen.len() as u64 - meter.states())
}
