//! Beam search for any solution: breadth first, but each layer keeps only the positions whose
//! pieces are nearest to their targets. When a beam wins or dies out, a wider one starts, until one
//! has had room for every position.
//!
//! With a single target the way to it often leads away from it, so some positions are kept for
//! each distance. Among equals it keeps those in which the piece has the rarest surroundings.
//! Mirror images count as one.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::encoding::{Encoding, Position};
use super::moves::successors;
use crate::model::budget::{Memory, Meter};
use crate::search::table::KeyTable;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::puzzle::Puzzle;
use crate::solvers::slide::search_result::SearchResult;
use crate::{Metric, Stop};

const WORK_PER_POSITION: usize = 90;
const WORK_PER_MOVE: usize = 24;
const FIRST_WIDTH: usize = 32;
/// A beam is given up after this many layers that bring no piece nearer.
const MAX_STALL: usize = 150;
/// Surroundings are counted in a table with this many counters for each position of the width.
const COUNTERS_PER_POSITION: usize = 512;

/// A position of the last layer, or a successor of one.
#[derive(Clone, Copy)]
struct Node {
    /// The position, and its mirror image.
    sides: [Position; 2],
    trace: Trace,
    /// The steps that the pieces would need if each were alone.
    steps: u32,
    /// If just one piece has a target, its placement.
    leader: Option<u16>,
}

/// The number of a position's parent, and the move from there.
type Trace = (u32, (u16, u16));

impl Node {
    fn key(&self) -> &Position {
        &self.sides[usize::from(self.sides[1] < self.sides[0])]
    }

    /// A hash of what lies around the leader, or else of all.
    fn surroundings(&self, encoding: &Encoding) -> usize {
        let (side, image) = (self.key(), |it: u16| encoding.placement(it).image);
        let leader = if *side == self.sides[0] { self.leader } else { self.leader.map(image) };
        let around = leader.map_or([u128::MAX; 2], |it| encoding.placement(it).surroundings);
        FxBuildHasher.hash_one((side[0] & around[0], side[1] & around[1], leader)) as usize
    }
}

pub(in crate::solvers::slide) struct Beam<'a> {
    puzzle: &'a Puzzle,
    encoding: Encoding,
    /// The steps from each placement to its target.
    steps: Vec<u32>,
    width: usize,
    /// Whether no position has been left out for lack of room.
    is_complete: bool,
    kept: KeyTable<u128>,
    traces: Vec<Trace>,
    layer: Vec<Node>,
    /// The fewest steps so far, and the layers since.
    best: (u32, usize),
    times_met: Vec<u16>,
    /// The successors of a layer, and the steps, the times met and the index of each.
    candidates: Vec<Node>,
    ranks: Vec<(u32, u16, u32)>,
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
        Ok(Some(Self {
            puzzle,
            encoding,
            steps,
            width: 0,
            is_complete: false,
            kept: KeyTable::new(2, meter),
            traces: Vec::new(),
            layer: Vec::new(),
            best: (0, 0),
            times_met: Vec::new(),
            candidates: Vec::new(),
            ranks: Vec::new(),
            memory: meter.memory(),
        }))
    }

    /// Makes a layer, and returns a solution if it has one. It is exhausted once no wider beam could
    /// find more.
    pub(in crate::solvers::slide) fn advance(
        &mut self,
        meter: &mut Meter<'_>,
    ) -> Result<Option<SearchResult>, Stop> {
        let has_ended = self.layer.is_empty() || self.best.0 == 0;
        if has_ended && self.is_complete {
            return Ok(Some(SearchResult::Exhausted(self.traces.len() as u64)));
        }
        if has_ended || self.best.1 > MAX_STALL && !self.is_complete {
            self.restart()?;
        }
        self.expand(meter)?;
        let Self { encoding, kept, traces, layer, times_met, candidates, ranks, memory, .. } = self;
        ranks.clear();
        memory.reserve(ranks, candidates.len())?;
        let mask = times_met.len() - 1;
        ranks.extend(candidates.iter().zip(0..).map(|(node, index)| {
            let count = &mut times_met[node.surroundings(encoding) & mask];
            *count = count.saturating_add(1);
            (node.steps, *count, index)
        }));
        ranks.sort_unstable();
        let (least, (best, stall)) = (ranks.first().map_or(u32::MAX, |rank| rank.0), self.best);
        self.best = if least < best { (least, 0) } else { (best, stall + 1) };
        let (first, has_leader) = (traces.len(), layer[0].leader.is_some());
        layer.clear();
        for alike in ranks.chunk_by(|a, b| !has_leader || a.0 == b.0) {
            let end = layer.len().saturating_add(self.width);
            for node in alike.iter().map(|rank| &candidates[rank.2 as usize]) {
                if layer.len() < end && kept.insert(node.key())?.1 {
                    memory.push(layer, *node)?;
                    memory.push(traces, node.trace)?;
                }
            }
            self.is_complete &= layer.len() < end;
        }
        Ok((least == 0).then(|| {
            let before = |&(parent, _): &Trace| (parent > 0).then(|| traces[parent as usize]);
            let back = std::iter::successors(Some(traces[first]), before);
            let moves = Vec::from_iter(back.map(|(_, turn)| encoding.kind_move(turn)));
            SearchResult::Path(self.puzzle.play_of(moves.into_iter().rev()))
        }))
    }

    /// Makes `candidates` the successors of the layer that have not been kept before.
    fn expand(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Self { encoding, steps, kept, layer, candidates, memory, .. } = self;
        candidates.clear();
        for (node, parent) in layer.iter().zip((kept.len() - layer.len()) as u32..) {
            meter.count(1, WORK_PER_POSITION)?;
            for (turn @ (from, to), next) in successors(encoding, node.sides[0]) {
                let [old, new] = [from, to].map(|number| encoding.placement(number).image);
                let next = Node {
                    sides: [next, encoding.after(node.sides[1], (old, new))],
                    trace: (parent, turn),
                    steps: node.steps + steps[usize::from(to)] - steps[usize::from(from)],
                    leader: if node.leader == Some(from) { Some(to) } else { node.leader },
                };
                meter.work(WORK_PER_MOVE)?;
                memory.push(candidates, next)?;
            }
        }
        // In a loop of their own, the misses of the cache overlap.
        candidates.retain(|node| kept.find(node.key()).is_none());
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Stop> {
        let ([gaps, key], puzzle) = (self.encoding.start, self.puzzle);
        let placements = self.encoding.placements.iter().zip(0_u16..);
        let in_use = placements.filter(|(it, _)| it.cells & gaps == 0 && key & it.mask == it.code);
        let images = in_use.clone().map(|(it, _)| self.encoding.placement(it.image));
        let floor = in_use.clone().fold(gaps, |floor, (it, _)| floor | it.cells);
        let image = images.fold([floor, 0], |[gaps, key], it| [gaps ^ it.cells, key ^ it.code]);
        let aimed = in_use.filter(|(it, _)| puzzle.kinds[it.kind].target.is_some()).map(|it| it.1);
        let steps = aimed.clone().map(|number| self.steps[usize::from(number)]).sum();
        let leader = aimed.min().filter(|_| puzzle.target_count() == 1);
        let root = Node { sides: [[gaps, key], image], trace: (0, (0, 0)), steps, leader };
        self.kept.clear(2);
        self.kept.insert(root.key())?;
        self.layer.clear();
        self.traces.clear();
        self.memory.push(&mut self.layer, root)?;
        self.memory.push(&mut self.traces, root.trace)?;
        self.width = self.width.saturating_mul(3).max(FIRST_WIDTH);
        (self.best, self.is_complete) = ((steps, 0), true);
        self.times_met.clear();
        let counters = self.width.saturating_mul(COUNTERS_PER_POSITION).min(1 << 24);
        self.memory.pad(&mut self.times_met, counters.next_power_of_two(), 0)
    }
}
