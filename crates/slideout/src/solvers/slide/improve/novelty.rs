//! Novelty search: looks for any solution, in spaces far too large to search layer by layer.
//!
//! Most positions of a crowded board differ only in idle pieces. So the search counts how often it
//! has seen each *pair* of placements at each distance from the goal, and goes on from the position
//! with the rarest pair: there, something new has happened. Among equals it prefers targets that
//! are near and a [`Corridor`] that is clear.
//!
//! Every position has its turn in the end, so the search can prove that there is no solution.

use super::corridor::Corridor;
use crate::model::budget::{Memory, Meter};
use crate::search::graph::{Graph, Successors};
use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::Corner;
use crate::solvers::slide::puzzle::Puzzle;
use crate::{Metric, Stop};

/// The table of pairs has two to this power of counters. Pairs that share one only seem less rare.
const PAIR_BITS: u32 = 22;
/// The most pieces with which a piece that has moved is paired.
const PARTNERS: usize = 48;
/// About how many successors a position gets at its first turn, however open the board.
const SAMPLE: usize = 512;
/// A priority is the count of the rarest pair, above a score of this many bits.
const SCORE_BITS: u32 = 20;
/// The priority at which a position gets the successors that its sample left out.
const LAST_RESORT: usize = 1 << 30;

pub(super) struct Novelty<'a> {
    board: Board<'a>,
    /// In steps, as those tell best how near a piece is.
    lone: LoneDistances,
    pairs: Vec<u8>,
    _memory: Memory,
}

impl<'a> Novelty<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let (lone, mut memory) =
            (LoneDistances::new(puzzle, Metric::Steps, meter)?, meter.memory());
        let pairs = memory.filled(1 << PAIR_BITS, 0)?;
        Ok(Self { board: Board::new(puzzle), lone, pairs, _memory: memory })
    }
}

impl Graph for Novelty<'_> {
    type Word = Corner;

    fn expand(
        &mut self,
        key: &[Corner],
        successors: &mut Successors<'_, '_, Corner>,
    ) -> Result<(), Stop> {
        let Self { board, lone, pairs, .. } = self;
        let (puzzle, mut next) = (board.puzzle, Vec::new());
        let Ok(distance) = lone.to_targets(puzzle, key) else { return Ok(()) };
        board.set(key);
        let corridor = Corridor::find(board, lone);
        successors.meter.work(16 * corridor.effort + 32 * key.len())?;
        let obstruction = |slot: usize, corner: Corner| corridor.obstruction(puzzle, slot, corner);
        let in_all: usize = key.iter().enumerate().map(|(slot, &at)| obstruction(slot, at)).sum();
        let leaver = board.first_to_leave(successors.meter)?;
        let sample = if successors.is_repeat() { usize::MAX } else { SAMPLE.div_ceil(key.len()) };
        for slot in leaver.map_or(0..key.len(), |slot| slot..slot + 1) {
            let kind = puzzle.kind_of[slot];
            let others_distance = distance - lone.distance(kind, key[slot]).unwrap_or(0);
            let others_obstruction = in_all - obstruction(slot, key[slot]);
            let arrivals = board.reach(slot);
            successors.meter.work(arrivals.len())?;
            let arrivals = &arrivals[leaver.map_or(0, |_| arrivals.len() - 1)..];
            let moves = arrivals.iter().filter_map(|arrival| {
                let distance = others_distance + lone.distance(kind, arrival.corner)?;
                let score = distance + others_obstruction + obstruction(slot, arrival.corner);
                Some((score, distance, arrival.corner))
            });
            let stride = arrivals.len().div_ceil(sample).max(1);
            let best = (stride > 1).then(|| moves.clone().min_by_key(|it| it.0)).flatten();
            if stride > 1 {
                successors.defer(LAST_RESORT);
            }
            let sampled = moves.skip(successors.parent as usize % stride).step_by(stride);
            for (score, distance, to) in best.into_iter().chain(sampled) {
                puzzle.after(key, (slot, to), &mut next);
                successors.meter.work(key.len().min(PARTNERS))?;
                successors.add(&next, || {
                    let rarest = count_pairs(pairs, puzzle, &next, (slot, to), distance);
                    let priority = rarest << SCORE_BITS | score.min((1 << SCORE_BITS) - 1);
                    Some(if distance == 0 { 0 } else { priority })
                })?;
            }
        }
        Ok(())
    }
}

/// Counts the pairs that the piece from `slot` makes on `corner`, and returns how often the
/// rarest had been seen.
fn count_pairs(
    pairs: &mut [u8],
    puzzle: &Puzzle,
    position: &[Corner],
    (slot, corner): (usize, Corner),
    distance: usize,
) -> usize {
    let hash = |kind: usize, corner: Corner| {
        let product =
            ((kind << 16 | corner.index()) as u64 + 1).wrapping_mul(0xff51_afd7_ed55_8ccd);
        product ^ product >> 29
    };
    let kind_of = &puzzle.kind_of;
    let moved = hash(kind_of[slot], corner) ^ (distance as u64).wrapping_mul(0x2545_f491_4f6c_dd1d);
    let stride = kind_of.len().div_ceil(PARTNERS);
    let partners = kind_of.iter().zip(position).skip(slot % stride).step_by(stride);
    partners.fold(usize::MAX, |rarest, (&kind, &corner)| {
        let pair = moved.wrapping_add(hash(kind, corner)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let count = &mut pairs[(pair >> (64 - PAIR_BITS)) as usize];
        rarest.min(std::mem::replace(count, count.saturating_add(1)).into())
    })
}
