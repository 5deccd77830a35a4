//! Chooses where the next piece is cut, so that the last piece ends at the depth asked for.
//!
//! A ceiling on depth rises as the rock shrinks. Below the ceiling, the next piece goes behind the
//! deepest one, round a corner if it can, so the deep chain winds and is spread over the whole
//! board. At the ceiling, it goes wherever it adds no depth.

use super::quarry::{Quarry, Sight};
use crate::generate::dice::Dice;

/// What one attempt at a level steers for.
#[derive(Clone, Copy)]
pub(in crate::generate) struct Aim {
    /// The depth to end at.
    pub depth: u32,
    /// The depth to head for, which differs after attempts that fell short or overshot.
    pub heading: u32,
    /// By how many the attempts that fell short outnumber those that overshot, within bounds.
    pub strain: i32,
    /// The pieces that may be free at the start, and how many of those should be at most.
    pub max_free: u32,
    pub free: u32,
    /// The cells that may stay empty.
    pub spare: u32,
    /// The cells that should stay empty, so that an airy board is airy all over.
    pub air: u32,
    /// Whether rock is left empty where any piece would lie above the ceiling.
    pub thins: bool,
}

const MAX_STRAIN: i32 = 16;

impl Aim {
    /// Learns from an attempt that ended at depth `reached`.
    pub fn correct(&mut self, depths: Option<[u32; 2]>, reached: u32) {
        let Some([least, most]) = depths else { return };
        if reached < least {
            self.strain = (self.strain + 1).min(MAX_STRAIN);
            self.heading = (self.heading + self.depth.saturating_sub(reached)).min(2 * self.depth);
        } else if reached > most {
            self.strain = (self.strain - 1).max(-MAX_STRAIN);
            self.free = self.free.saturating_mul(2).min(self.max_free);
            self.heading =
                self.heading.saturating_sub(reached - self.depth).max(self.depth.div_ceil(2));
        }
    }

    /// Whether attempts end too deep however they are steered.
    pub fn keeps_overshooting(&self) -> bool {
        self.strain == -MAX_STRAIN
    }

    /// The aim that gives up cells, `spare` at most, to stay shallow.
    pub fn thinning(self, spare: u32) -> Self {
        Self { heading: self.depth, strain: 0, free: self.max_free, spare, thins: true, ..self }
    }

    /// Whether fewer cells are empty than should be by now.
    pub fn lacks_air(&self, quarry: &Quarry) -> bool {
        quarry.gaps < quarry.share_so_far(self.air)
    }
}

/// Whether a piece can be cut where a sight rests.
type Fits = fn(&Quarry, Sight) -> bool;

pub(in crate::generate) struct Pace {
    aim: Aim,
    /// Sights still to be visited in this sweep of the rock face.
    sweep: Vec<u32>,
    /// The greatest depth of a sight that this sweep takes.
    sweep_depth: u32,
    /// Whether the latest piece belongs to a chain that is catching up with the deepest.
    is_chasing: bool,
}

/// The rock left when the ceiling reaches the top: the last few pieces offer little choice.
const LAST_CELLS: u32 = 12;

impl Pace {
    pub fn new(aim: Aim) -> Self {
        Self { aim, sweep: Vec::new(), sweep_depth: 0, is_chasing: false }
    }

    /// The greatest depth that a piece cut now should have.
    pub fn ceiling(&self, quarry: &Quarry) -> u32 {
        let (area, heading) = (u64::from(quarry.area), u64::from(self.aim.heading));
        let rock = u64::from(quarry.rock.saturating_sub(LAST_CELLS));
        // Peeling takes some rounds however it is done, in step with the rock's width.
        let peeling = heading.min(area.isqrt() / 3);
        let to_come = (peeling * peeling * rock / area).isqrt() + (heading - peeling) * rock / area;
        ((heading - to_come) as u32).clamp(1, self.aim.depth)
    }

    /// Whether a piece of this depth must not be cut now, even if its cells then stay empty.
    pub fn forbids(&self, quarry: &Quarry, depth: u32) -> bool {
        self.aim.thins && depth > self.ceiling(quarry)
    }

    /// Whether another piece may be free at the start.
    pub fn allows_free(&self, quarry: &Quarry) -> bool {
        quarry.free < self.aim.free
    }

    /// The sight at which to cut next, if possible one that `fits`. `None` when none is left.
    pub fn next(&mut self, quarry: &Quarry, dice: &mut Dice, fits: Fits) -> Option<Sight> {
        let allows_free = self.allows_free(quarry);
        let wanted = |&sight: &Sight| {
            (allows_free || sight.depth > 0) && quarry.is_rock(sight.at) && fits(quarry, sight)
        };
        if quarry.depth < self.ceiling(quarry) {
            // When the chain has run into a corner, the next deepest one is followed instead.
            let following = if self.is_chasing { &quarry.fresh_sights[..] } else { &[] };
            let leads = quarry.deep_sights.iter().chain(following);
            let leads = leads.map(|&id| quarry.sights[id as usize]).filter(wanted);
            let found = deepest(quarry, dice, leads)
                .or_else(|| deepest(quarry, dice, quarry.sights.iter().copied().filter(wanted)));
            self.is_chasing = found.is_some_and(|sight| sight.depth < quarry.depth);
            if found.is_some() {
                return found;
            }
        }
        self.next_in_sweep(quarry, dice, fits)
    }

    /// As [`next`](Self::next), but anywhere below the ceiling, even if the depth lags behind it.
    pub fn next_in_sweep(&mut self, quarry: &Quarry, dice: &mut Dice, fits: Fits) -> Option<Sight> {
        let allows_free = self.allows_free(quarry);
        let live = |sight: Sight| quarry.is_rock(sight.at);
        let good = |sight| live(sight) && fits(quarry, sight);
        let best = |sight: Sight| (allows_free || sight.depth > 0) && good(sight);
        while let Some(id) = dice.take(&mut self.sweep) {
            let sight = quarry.sights[id as usize];
            if sight.depth <= self.sweep_depth
                && best(sight)
                && (!makes_stripe(quarry, sight) || dice.one_in(6))
            {
                return Some(sight);
            }
        }
        let ceiling = self.ceiling(quarry);
        let tiers: [&dyn Fn(Sight) -> bool; 3] = [&best, &good, &live];
        tiers.into_iter().find(|wanted| self.start_sweep(quarry, ceiling, wanted))?;
        dice.take(&mut self.sweep).map(|id| quarry.sights[id as usize])
    }

    /// Lists the `wanted` sights below the ceiling, or else the shallowest. False if none is wanted.
    fn start_sweep(
        &mut self,
        quarry: &Quarry,
        ceiling: u32,
        wanted: impl Fn(Sight) -> bool,
    ) -> bool {
        let depth = |id: &u32| quarry.sights[*id as usize].depth;
        self.sweep.extend((0..).zip(&quarry.sights).filter(|it| wanted(*it.1)).map(|it| it.0));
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

/// Whether a piece that goes the same way lies right beside where `sight` rests.
fn makes_stripe(quarry: &Quarry, sight: Sight) -> bool {
    sight.sides().into_iter().any(|side| {
        let beside = quarry.piece_at(quarry.step(sight.at, side));
        beside.is_some_and(|piece| quarry.cuts[piece].direction == sight.direction)
    })
}

/// The deepest of `sights`, if possible one that goes another way than the latest piece.
fn deepest(quarry: &Quarry, dice: &mut Dice, sights: impl Iterator<Item = Sight>) -> Option<Sight> {
    let latest = quarry.cuts.last().map(|cut| cut.direction);
    let mut best: Option<(Sight, u32)> = None;
    for sight in sights {
        if best.is_some_and(|(best, _)| best.depth > sight.depth) {
            continue;
        }
        let turns = latest != Some(sight.direction) && !makes_stripe(quarry, sight);
        let appeal = dice.below(256) + if turns { 224 } else { 0 };
        if best.is_none_or(|(best, most)| (sight.depth, appeal) > (best.depth, most)) {
            best = Some((sight, appeal));
        }
    }
    best.map(|(sight, _)| sight)
}
