//! Chooses where the next piece is placed, so that the last piece ends at the depth asked for.
//!
//! A ceiling on depth rises as the board fills. Below the ceiling, the next piece goes behind the
//! deepest one, round a corner if it can, so the deep chain winds and is spread over the whole
//! board. At the ceiling, it goes wherever it adds no depth.

use super::board::{PartialBoard, Ray};
use super::piece_count::PiecePlan;
use crate::generate::random::Random;

/// What one attempt at a level steers for.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The depth to end at.
    pub depth: u32,
    /// The depth to head for, which differs after attempts that fell short or overshot.
    pub heading: u32,
    /// By how many the attempts that fell short outnumber those that overshot, within bounds.
    pub net_undershoots: i32,
    /// The pieces that may be free at the start, and how many of those should be at most.
    pub max_free: u32,
    pub free: u32,
    /// The cells that may stay empty.
    pub spare: u32,
    /// The cells that should stay empty, so that a sparse board is sparse all over.
    pub wanted_gaps: u32,
    /// Whether cells are left empty where any piece would lie above the ceiling.
    pub leaves_gaps: bool,
    /// What leads to the number of pieces, if one was asked for.
    pub pieces: Option<PiecePlan>,
}

const MAX_NET_MISSES: i32 = 16;

impl Plan {
    /// Learns from an attempt that ended at depth `reached`.
    pub fn correct(&mut self, depths: Option<[u32; 2]>, reached: u32) {
        let Some([least, most]) = depths else { return };
        if reached < least {
            self.net_undershoots = (self.net_undershoots + 1).min(MAX_NET_MISSES);
            self.heading = (self.heading + self.depth.saturating_sub(reached)).min(2 * self.depth);
        } else if reached > most {
            self.net_undershoots = (self.net_undershoots - 1).max(-MAX_NET_MISSES);
            self.free = self.free.saturating_mul(2).min(self.max_free);
            self.heading =
                self.heading.saturating_sub(reached - self.depth).max(self.depth.div_ceil(2));
        }
    }

    /// Whether attempts end too deep however they are steered.
    pub fn keeps_overshooting(&self) -> bool {
        self.net_undershoots == -MAX_NET_MISSES
    }

    /// The plan that gives up cells, `spare` at most, to stay shallow.
    pub fn with_gaps(self, spare: u32) -> Self {
        Self {
            heading: self.depth,
            net_undershoots: 0,
            free: self.max_free,
            spare,
            leaves_gaps: true,
            ..self
        }
    }

    /// Whether fewer cells are empty than should be by now.
    pub fn lacks_gaps(&self, board: &PartialBoard) -> bool {
        board.gaps < board.share_so_far(self.wanted_gaps)
    }
}

/// Whether a piece can be placed where a ray rests.
type Fits = fn(&PartialBoard, Ray) -> bool;

pub(super) struct DepthSchedule {
    plan: Plan,
    /// Rays still to be visited in this pass over all of them.
    sweep: Vec<u32>,
    /// The greatest depth of a ray that this sweep takes.
    sweep_depth: u32,
    /// Whether the latest piece belongs to a chain that is catching up with the deepest.
    is_catching_up: bool,
}

/// The cells left when the ceiling reaches the top: the last few pieces offer little choice.
const LAST_CELLS: u32 = 12;

impl DepthSchedule {
    pub fn new(plan: Plan) -> Self {
        Self { plan, sweep: Vec::new(), sweep_depth: 0, is_catching_up: false }
    }

    /// The greatest depth that a piece placed now should have.
    pub fn ceiling(&self, board: &PartialBoard) -> u32 {
        let (area, heading) = (u64::from(board.area), u64::from(self.plan.heading));
        let undecided = u64::from(board.undecided.saturating_sub(LAST_CELLS));
        // Clearing a full board takes some rounds in any case, in step with the width of what is
        // left.
        let peeling = heading.min(area.isqrt() / 3);
        let to_come =
            (peeling * peeling * undecided / area).isqrt() + (heading - peeling) * undecided / area;
        ((heading - to_come) as u32).clamp(1, self.plan.depth)
    }

    /// Whether a piece of this depth must not be placed now, even if its cells then stay empty.
    pub fn forbids(&self, board: &PartialBoard, depth: u32) -> bool {
        self.plan.leaves_gaps && depth > self.ceiling(board)
    }

    /// Whether another piece may be free at the start.
    pub fn allows_free(&self, board: &PartialBoard) -> bool {
        board.free < self.plan.free
    }

    /// The ray at which to place a piece next, if possible one that `fits`. `None` when none is
    /// left.
    pub fn next(&mut self, board: &PartialBoard, random: &mut Random, fits: Fits) -> Option<Ray> {
        let allows_free = self.allows_free(board);
        let wanted = |&ray: &Ray| {
            (allows_free || ray.depth > 0) && board.is_undecided(ray.at) && fits(board, ray)
        };
        if board.depth < self.ceiling(board) {
            // When the chain has run into a corner, the next deepest one is followed instead.
            let following = if self.is_catching_up { &board.deepened_rays[..] } else { &[] };
            let leads = board.deepest_rays.iter().chain(following);
            let leads = leads.map(|&id| board.rays[id as usize]).filter(wanted);
            let found = deepest(board, random, leads)
                .or_else(|| deepest(board, random, board.rays.iter().copied().filter(wanted)));
            self.is_catching_up = found.is_some_and(|ray| ray.depth < board.depth);
            if found.is_some() {
                return found;
            }
        }
        self.next_in_sweep(board, random, fits)
    }

    /// As [`next`](Self::next), but anywhere below the ceiling, even if the depth lags behind it.
    pub fn next_in_sweep(
        &mut self,
        board: &PartialBoard,
        random: &mut Random,
        fits: Fits,
    ) -> Option<Ray> {
        let allows_free = self.allows_free(board);
        let live = |ray: Ray| board.is_undecided(ray.at);
        let good = |ray| live(ray) && fits(board, ray);
        let best = |ray: Ray| (allows_free || ray.depth > 0) && good(ray);
        while let Some(id) = random.take(&mut self.sweep) {
            let ray = board.rays[id as usize];
            if ray.depth <= self.sweep_depth
                && best(ray)
                && (!makes_stripe(board, ray) || random.one_in(6))
            {
                return Some(ray);
            }
        }
        let ceiling = self.ceiling(board);
        let tiers: [&dyn Fn(Ray) -> bool; 3] = [&best, &good, &live];
        tiers.into_iter().find(|wanted| self.start_sweep(board, ceiling, wanted))?;
        random.take(&mut self.sweep).map(|id| board.rays[id as usize])
    }

    /// Lists the `wanted` rays below the ceiling, or else the shallowest. False if none is wanted.
    fn start_sweep(
        &mut self,
        board: &PartialBoard,
        ceiling: u32,
        wanted: impl Fn(Ray) -> bool,
    ) -> bool {
        let depth = |id: &u32| board.rays[*id as usize].depth;
        self.sweep.extend((0..).zip(&board.rays).filter(|it| wanted(*it.1)).map(|it| it.0));
        let Some(least) = self.sweep.iter().map(depth).min() else { return false };
        self.sweep_depth = least.max(ceiling - 1);
        self.sweep.retain(|id| depth(id) <= self.sweep_depth);
        // Free pieces are the easy ones, so they come last.
        if self.sweep.iter().any(|id| depth(id) > 0) {
            self.sweep.retain(|id| depth(id) > 0);
        }
        true
    }
}

/// Whether a piece that goes the same way lies right beside where `ray` rests.
fn makes_stripe(board: &PartialBoard, ray: Ray) -> bool {
    ray.sides().into_iter().any(|side| {
        let beside = board.piece_at(board.step(ray.at, side));
        beside.is_some_and(|piece| board.pieces[piece].direction == ray.direction)
    })
}

/// The deepest of `rays`, if possible one that goes another way than the latest piece.
fn deepest(
    board: &PartialBoard,
    random: &mut Random,
    rays: impl Iterator<Item = Ray>,
) -> Option<Ray> {
    let latest = board.pieces.last().map(|placement| placement.direction);
    let mut best: Option<(Ray, u32)> = None;
    for ray in rays {
        if best.is_some_and(|(best, _)| best.depth > ray.depth) {
            continue;
        }
        let turns = latest != Some(ray.direction) && !makes_stripe(board, ray);
        let appeal = random.below(256) + if turns { 224 } else { 0 };
        if best.is_none_or(|(best, most)| (ray.depth, appeal) > (best.depth, most)) {
            best = Some((ray, appeal));
        }
    }
    best.map(|(ray, _)| ray)
}
