//! Beam search for any solution: breadth first, but each layer keeps only the positions whose
//! pieces are nearest to their targets. When a beam dies out, a wider one starts.
//!
//! With a single target the way to it often leads away from it, so some positions are kept for
//! each distance. Among equals it keeps those in which the piece has the rarest surroundings.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::encoding::{Encoding, Position};
use super::moves::successors;
use crate::model::budget::{Memory, Meter};
use crate::search::table::KeyTable;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::puzzle::{PieceMove, Puzzle};
use crate::{Metric, Stop};

const FIRST_WIDTH: usize = 32;
/// A beam is given up after this many layers that bring no piece nearer.
const MAX_STALL: usize = 150;
/// Surroundings are counted in a table with this many counters for each position of the width.
const COUNTERS_PER_POSITION: usize = 512;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    turn: (u16, u16),
    /// The steps that the pieces would need if each were alone.
    steps: u32,
    /// If just one piece has a target, its placement.
    leader: Option<u16>,
}

pub(in crate::solvers::slide) struct Beam<'a> {
    puzzle: &'a Puzzle,
    encoding: Encoding,
    /// The steps from each placement to its target.
    steps: Vec<u32>,
    width: usize,
    kept: KeyTable<u128>,
    nodes: Vec<Node>,
    /// Where the last layer starts, the fewest steps so far, and the layers since.
    layer: usize,
    best: (u32, usize),
    times_met: Vec<u16>,
    /// The successors of a layer, each after its rank.
    candidates: Vec<((u32, u16, u32), Position, Node)>,
    memory: Memory,
}

impl<'a> Beam<'a> {
    /// `None` unless the puzzle has short keys.
    pub(in crate::solvers::slide) fn new(
        puzzle: &'a Puzzle,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let Some(encoding) = Encoding::new(puzzle) else { return Ok(None) };
        let lone = LoneDistances::new(puzzle, Metric::Steps, meter)?;
        let steps = encoding.placements.iter().map(|it| lone.distance(it.kind, it.corner));
        let steps = steps.map(|steps| steps.unwrap_or(1) as u32).collect();
        let (kept, memory) = (KeyTable::new(2, meter), meter.memory());
        let (width, nodes, layer, best, times_met, candidates) = Default::default();
        Ok(Some(Self {
            puzzle,
            encoding,
            steps,
            width,
            kept,
            nodes,
            layer,
            best,
            times_met,
            candidates,
            memory,
        }))
    }

    /// Makes a layer, and returns a solution if it has one.
    pub(in crate::solvers::slide) fn advance(
        &mut self,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<PieceMove>>, Stop> {
        if self.layer == self.nodes.len() || self.best.1 > MAX_STALL {
            self.restart()?;
        }
        let Self { encoding, steps, kept, nodes, times_met, candidates, memory, .. } = self;
        for parent in std::mem::replace(&mut self.layer, nodes.len()) as u32..nodes.len() as u32 {
            let (node, key) = (nodes[parent as usize], kept.key(parent));
            meter.count(1, 60)?;
            for (turn @ (from, to), next) in successors(encoding, [key[0], key[1]]) {
                meter.work(20)?;
                if kept.find(&next).is_none() {
                    let steps = node.steps + steps[usize::from(to)] - steps[usize::from(from)];
                    let leader = if node.leader == Some(from) { Some(to) } else { node.leader };
                    let around =
                        leader.map_or([u128::MAX; 2], |it| encoding.placement(it).surroundings);
                    let hash =
                        FxBuildHasher.hash_one((next[0] & around[0], next[1] & around[1], leader));
                    let slot = hash as usize & (times_met.len() - 1);
                    times_met[slot] = times_met[slot].saturating_add(1);
                    let rank = (steps, times_met[slot], candidates.len() as u32);
                    memory.push(candidates, (rank, next, Node { parent, turn, steps, leader }))?;
                }
            }
        }
        candidates.sort_unstable_by_key(|candidate| candidate.0);
        let (least, (best, stall)) =
            (candidates.first().map_or(u32::MAX, |it| it.2.steps), self.best);
        self.best = if least < best { (least, 0) } else { (best, stall + 1) };
        for alike in candidates.chunk_by(|a, b| a.2.leader.is_none() || a.2.steps == b.2.steps) {
            let end = nodes.len().saturating_add(self.width);
            for (_, position, node) in alike {
                if nodes.len() < end && kept.insert(position)?.1 {
                    memory.push(nodes, *node)?;
                }
            }
        }
        candidates.clear();
        let win = nodes.get(self.layer).filter(|node| node.steps == 0);
        Ok(win.map(|win| {
            let back = std::iter::successors(Some(win), |node| {
                (node.parent > 0).then(|| &nodes[node.parent as usize])
            });
            let moves = Vec::from_iter(back.map(|node| encoding.kind_move(node.turn)));
            self.puzzle.play_of(moves.into_iter().rev())
        }))
    }

    fn restart(&mut self) -> Result<(), Stop> {
        let ([gaps, key], puzzle) = (self.encoding.start, self.puzzle);
        let placements = self.encoding.placements.iter().zip(0_u16..);
        let in_use = placements.filter(|(it, _)| it.cells & gaps == 0 && key & it.mask == it.code);
        let aimed = in_use.filter(|(it, _)| puzzle.kinds[it.kind].target.is_some()).map(|it| it.1);
        let steps = aimed.clone().map(|number| self.steps[usize::from(number)]).sum();
        let leader = aimed.min().filter(|_| puzzle.target_count() == 1);
        self.kept.clear(2);
        self.kept.insert(&[gaps, key])?;
        self.nodes.clear();
        self.memory.push(&mut self.nodes, Node { parent: 0, turn: (0, 0), steps, leader })?;
        (self.width, self.layer, self.best) =
            (self.width.saturating_mul(3).max(FIRST_WIDTH), 0, (steps, 0));
        self.times_met.clear();
        let counters = self.width.saturating_mul(COUNTERS_PER_POSITION).min(1 << 24);
        self.memory.pad(&mut self.times_met, counters.next_power_of_two(), 0)
    }
}
