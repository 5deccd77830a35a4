//! Makes a layer from the two before it, one set of gaps at a time.
//!
//! The moves of a set of gaps say from which groups of the last layer its positions can come. So
//! a group is gathered and cleared of duplicates by itself, in a hash table that fits the cache,
//! and threads share nothing. This is known as structured duplicate detection.

use std::ops::Range;

use super::layer::Layer;
use super::move_table::{MoveTable, Pattern};
use crate::Stop;
use crate::model::budget::{Memory, Meter};
use crate::search::packed_key::Key;
use crate::search::parallel;

/// About how many positions of the last layer make one task.
const POSITIONS_PER_TASK: usize = 1 << 14;
/// The tasks between two looks at the budget.
const TASKS_PER_BATCH: usize = 48;
/// What it costs to find a position.
const WORK_PER_POSITION: usize = 20;

/// Some groups for one thread to make.
struct Task<K> {
    sets: Range<usize>,
    groups: Layer<K>,
    /// The set of gaps and the key of a position among them that wins.
    result: Result<Option<(usize, K)>, Stop>,
}

/// A thread's room to work in. Both lists only ever grow.
struct Scratch<K> {
    keys: Vec<K>,
    table: Vec<K>,
    memory: Memory,
}

pub(super) struct LayerBuilder<'a, K> {
    moves: &'a MoveTable<K>,
    tasks: Vec<Task<K>>,
    scratch: Vec<Scratch<K>>,
}

impl<'a, K: Key> LayerBuilder<'a, K> {
    pub(super) fn new(moves: &'a MoveTable<K>, meter: &Meter<'_>) -> Self {
        let task = |_| Task { sets: 0..0, groups: Layer::new(meter), result: Ok(None) };
        Self { moves, tasks: (0..TASKS_PER_BATCH).map(task).collect(), scratch: Vec::new() }
    }

    /// Fills `next` with the layer that follows `last_two`, or stops at a position that wins. It
    /// calls `pause` before each batch of tasks.
    pub(super) fn build(
        &mut self,
        last_two: [&Layer<K>; 2],
        next: &mut Layer<K>,
        mut pause: impl FnMut(&mut Meter<'_>) -> Result<(), Stop>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(usize, K)>, Stop> {
        let (moves, mut end) = (self.moves, 0);
        let sets = moves.sets.len();
        next.clear();
        while end < sets {
            pause(meter)?;
            let mut count = 0;
            while count < TASKS_PER_BATCH && end < sets {
                let (start, mut positions) = (end, 0);
                while positions < POSITIONS_PER_TASK && end < sets {
                    positions += last_two[1].group(end).len() + 4;
                    end += 1;
                }
                self.tasks[count].sets = start..end;
                count += 1;
            }
            let new_scratch =
                || Scratch { keys: Vec::new(), table: Vec::new(), memory: meter.memory() };
            parallel::for_each(
                &mut self.tasks[..count],
                &mut self.scratch,
                new_scratch,
                meter,
                |task, scratch| {
                    task.result = scratch.run(task.sets.clone(), moves, last_two, &mut task.groups);
                },
            );
            for task in &self.tasks[..count] {
                let (found, result) = (task.groups.len(), task.result?);
                meter.count(found, (found + task.sets.len()) * WORK_PER_POSITION)?;
                if result.is_some() {
                    return Ok(result);
                }
                (0..task.sets.len())
                    .try_for_each(|index| next.push_group(task.groups.group(index)))?;
            }
        }
        Ok(None)
    }
}

impl<K: Key> Scratch<K> {
    fn run(
        &mut self,
        sets: Range<usize>,
        moves: &MoveTable<K>,
        last_two: [&Layer<K>; 2],
        groups: &mut Layer<K>,
    ) -> Result<Option<(usize, K)>, Stop> {
        groups.clear();
        for set in sets {
            let gathered = self.gather(set, moves, last_two[1])?;
            let new = self.keep_new(gathered, last_two.map(|layer| layer.group(set)))?;
            groups.push_group(new)?;
            if let Some(key) = moves.first_won(set, new) {
                return Ok(Some((set, key)));
            }
        }
        Ok(None)
    }

    /// Puts the positions with these gaps that are one move from `layer` into `keys`, and returns
    /// their number. Each is found by taking back one of its own moves.
    fn gather(
        &mut self,
        set: usize,
        moves: &MoveTable<K>,
        layer: &Layer<K>,
    ) -> Result<usize, Stop> {
        // These loads do not wait for each other, and pull the start of each group into the cache.
        let firsts =
            moves.moves(set).iter().filter_map(|turn| layer.group(turn.gaps as usize).first());
        std::hint::black_box(firsts.fold(K::default(), |sum, &key| sum ^ key));
        let mut count = 0;
        for turn in moves.moves(set) {
            let sources = layer.group(turn.gaps as usize);
            if sources.is_empty() {
                continue;
            }
            self.memory.pad(&mut self.keys, count + 2 * sources.len(), K::default())?;
            let [from, to] = [turn.from, turn.to].map(|number| moves.patterns[usize::from(number)]);
            if turn.is_same {
                count += select(sources, to[0], from[0], &mut self.keys[count..]);
            }
            if turn.is_image {
                let found = &mut self.keys[count..];
                let images = select(sources, to[1], from[1], found);
                found[..images].iter_mut().for_each(|key| *key = moves.mirror.apply(*key));
                count += images;
            }
        }
        if moves.is_symmetric[set] {
            self.keys[..count].iter_mut().for_each(|key| *key = moves.mirror.apply(*key).min(*key));
        }
        Ok(count)
    }

    /// The first `count` of `keys`, less duplicates and those that are `known`.
    fn keep_new(&mut self, count: usize, known: [&[K]; 2]) -> Result<&[K], Stop> {
        if count == 0 {
            return Ok(&[]);
        }
        let most = count + known[0].len() + known[1].len();
        let (size, empty) = ((most + most / 2 + 1).next_power_of_two(), K::truncate(u128::MAX));
        self.memory.pad(&mut self.table, size, empty)?;
        let (table, keys) = (&mut self.table[..size], &mut self.keys[..count]);
        table.fill(empty);
        let mut insert = |key: K| {
            let mut slot = (key.mixed() >> (64 - size.ilog2())) as usize & (size - 1);
            // Whether a key is new is a coin toss, so only a collision may take a branch.
            while (table[slot] ^ key).min(table[slot] ^ empty) != K::default() {
                slot = (slot + 1) & (size - 1);
            }
            std::mem::replace(&mut table[slot], key) == empty
        };
        for group in known {
            group.iter().for_each(|&key| _ = insert(key));
        }
        let mut new = 0;
        for index in 0..count {
            let key = keys[index];
            keys[new] = key;
            new += usize::from(insert(key));
        }
        Ok(&keys[..new])
    }
}

/// Copies the keys in which `old` is in use, with `new` in its place, and counts them.
#[inline]
fn select<K: Key>(keys: &[K], old: Pattern<K>, new: Pattern<K>, found: &mut [K]) -> usize {
    let (change, mut count) = (old.code ^ new.code, 0);
    let (chunks, rest) = keys.as_chunks::<8>();
    for chunk in chunks {
        // One check of the bounds serves a whole chunk.
        let (found, mut more) = (&mut found[count..][..8], 0);
        for &key in chunk {
            found[more] = key ^ change;
            more += usize::from(old.matches(key));
        }
        count += more;
    }
    for &key in rest {
        found[count] = key ^ change;
        count += usize::from(old.matches(key));
    }
    count
}
