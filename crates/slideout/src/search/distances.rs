//! Every position that a start leads to, and how far each is from a win: one breadth-first search
//! forward to list the moves, and one backward from the wins.

use super::key_set::KeySet;
use super::keyed_graph::{Key, KeyedGraph};
use crate::Stop;
use crate::model::budget::Meter;

/// The positions that have no distance.
const NO_WIN: u32 = u32::MAX;

/// The most bytes held beside each key, and for each move.
const BYTES_PER_POSITION: usize = 16;
const BYTES_PER_MOVE: u64 = 12;

/// How many positions are dealt with between two looks at the clock, once all are known.
const BATCH: usize = 4096;

pub(crate) struct Distances {
    pub(crate) positions: usize,
    /// How many positions are 0, 1, 2 … moves from the nearest win.
    pub(crate) by_distance: Vec<u64>,
    /// The number of shortest paths from the start to a win, if it fits.
    pub(crate) shortest_paths: Option<u128>,
    /// A position that is as far from a win as any that can be won.
    pub(crate) farthest: Option<Key>,
}

/// For each position, a list of others, all in one vector (compressed sparse rows).
struct Moves {
    starts: Vec<usize>,
    targets: Vec<u32>,
}

impl Moves {
    fn of(&self, position: usize) -> &[u32] {
        &self.targets[self.starts[position]..self.starts[position + 1]]
    }

    fn reversed(self, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mut starts = vec![0; self.starts.len()];
        for batch in self.targets.chunks(16 * BATCH) {
            meter.poll()?;
            batch.iter().for_each(|&target| starts[target as usize] += 1);
        }
        for position in 1..starts.len() {
            starts[position] += starts[position - 1];
        }
        let mut targets = vec![0; self.targets.len()];
        for position in 0..starts.len() - 1 {
            if position.is_multiple_of(BATCH) {
                meter.poll()?;
            }
            for &target in self.of(position) {
                starts[target as usize] -= 1;
                targets[starts[target as usize]] = position as u32;
            }
        }
        Ok(Self { starts, targets })
    }
}

/// `bound` is 0 if the start is a win. The search goes on past wins.
pub(crate) fn distances(
    graph: &mut impl KeyedGraph,
    (start, bound): (&[u16], usize),
    meter: &mut Meter<'_>,
) -> Result<Distances, Stop> {
    let mut seen = KeySet::new(start.len());
    seen.insert(start);
    let mut queue: Vec<u32> = if bound == 0 { vec![0] } else { Vec::new() };
    let (mut moves, mut key, mut next) =
        (Moves { starts: vec![0], targets: Vec::new() }, Key::new(), Vec::new());
    while moves.starts.len() <= seen.len() {
        seen.key(moves.starts.len() - 1).clone_into(&mut key);
        graph.successors(&key, &mut |key, bound| {
            let (number, is_new) = seen.insert(key);
            queue.extend((is_new && bound == 0).then_some(number as u32));
            next.push(number as u32);
            if next.len().is_multiple_of(64) { charge(&seen, &moves, meter) } else { Ok(()) }
        })?;
        // Two moves that lead to the same position count as one.
        next.sort_unstable();
        next.dedup();
        moves.targets.append(&mut next);
        moves.starts.push(moves.targets.len());
        charge(&seen, &moves, meter)?;
    }

    let before = moves.reversed(meter)?;
    let (mut distance, mut paths) = (vec![NO_WIN; seen.len()], vec![0_u128; seen.len()]);
    queue.iter().for_each(|&win| (distance[win as usize], paths[win as usize]) = (0, 1));
    let (mut by_distance, mut done) = (Vec::new(), 0);
    while let Some(position) = queue.get(done).map(|&position| position as usize) {
        if done.is_multiple_of(BATCH) {
            meter.poll()?;
        }
        let (here, ways) = (distance[position], paths[position]);
        by_distance.resize(here as usize + 1, 0);
        by_distance[here as usize] += 1;
        for earlier in before.of(position).iter().map(|&earlier| earlier as usize) {
            if distance[earlier] == NO_WIN {
                distance[earlier] = here + 1;
                queue.push(earlier as u32);
            }
            if distance[earlier] == here + 1 {
                paths[earlier] = paths[earlier].saturating_add(ways);
            }
        }
        done += 1;
    }
    // Of equally far positions, the one nearest the start is the least surprising.
    let last_layer = &queue[queue.len() - by_distance.last().map_or(0, |&count| count as usize)..];
    Ok(Distances {
        positions: seen.len(),
        shortest_paths: Some(paths[0]).filter(|&paths| paths < u128::MAX),
        farthest: last_layer.iter().min().map(|&position| seen.key(position as usize).to_vec()),
        by_distance,
    })
}

fn charge(seen: &KeySet, moves: &Moves, meter: &mut Meter<'_>) -> Result<(), Stop> {
    u32::try_from(2 * seen.len()).map_err(|_| Stop::Memory)?;
    let for_moves = BYTES_PER_MOVE * moves.targets.len() as u64;
    meter.hold(seen.len() as u64 * seen.bytes_per_key(BYTES_PER_POSITION) + for_moves)?;
    meter.spend(seen.len() as u64 - meter.states())
}
