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
    pub max_free: u32,
    /// The cells that may stay empty.
    pub spare: u32,
    /// The cells that should stay empty, so that an airy board is airy all over.
    pub air: u32,
}

impl Aim {
    /// Learns from an attempt that ended at depth `reached`.
    pub fn correct(&mut self, depths: Option<[u32; 2]>, reached: u32) {
        let Some([least, most]) = depths else { return };
        if reached < least {
            self.heading = (self.heading + self.depth.saturating_sub(reached)).min(2 * self.depth);
        } else if reached > most {
            self.heading =
                self.heading.saturating_sub(reached - self.depth).max(self.depth.div_ceil(2));
        }
    }

    /// Whether fewer cells are empty than should be by now.
    pub fn lacks_air(&self, quarry: &Quarry) -> bool {
        quarry.gaps < quarry.share_so_far(self.air)
    }
}

impl Quarry {
    /// The part of `total` that matches the part of the rock that has gone.
    pub fn share_so_far(&self, total: u32) -> u32 {
        (u64::from(total) * u64::from(self.area - self.rock) / u64::from(self.area)) as u32
    }
}

pub(in crate::generate) struct Pace {
    aim: Aim,
    /// Sights still to be visited in this sweep of the rock face.
    sweep: Vec<u32>,
    /// The greatest depth of a sight that this sweep takes.
    sweep_depth: u32,
}

/// The rock left when the ceiling reaches the top: the last few pieces offer little choice.
const LAST_CELLS: u32 = 12;

impl Pace {
    pub fn new(aim: Aim) -> Self {
        Self { aim, sweep: Vec::new(), sweep_depth: 0 }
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

    /// Whether another piece may be free at the start.
    pub fn allows_free(&self, quarry: &Quarry) -> bool {
        quarry.free < self.aim.max_free
    }

    /// The sight at which to cut next, if possible one that `fits`. `None` when none is left.
    pub fn next(
        &mut self,
        quarry: &Quarry,
        dice: &mut Dice,
        fits: impl Fn(&Quarry, Sight) -> bool,
    ) -> Option<Sight> {
        let allows_free = self.allows_free(quarry);
        let live = |sight: Sight| quarry.is_rock(sight.at);
        let good = |sight| live(sight) && fits(quarry, sight);
        let best = |sight: Sight| (allows_free || sight.depth > 0) && good(sight);
        let ceiling = self.ceiling(quarry);
        if quarry.depth < ceiling
            && let Some(sight) = deepest(quarry, dice, &best)
        {
            return Some(sight);
        }
        while let Some(id) = dice.take(&mut self.sweep) {
            let sight = quarry.sights[id as usize];
            if sight.depth <= self.sweep_depth && best(sight) {
                return Some(sight);
            }
        }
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

/// A `wanted` sight that has passed the deepest piece, or else as deep a piece as any has.
fn deepest(quarry: &Quarry, dice: &mut Dice, wanted: impl Fn(Sight) -> bool) -> Option<Sight> {
    let latest = quarry.cuts.last().map(|cut| cut.direction);
    let mut rank = |sight: &Sight| {
        let bonus = if latest == Some(sight.direction) { 0 } else { 192 };
        (sight.depth, bonus + dice.below(256))
    };
    let deep = quarry.deep_sights.iter().map(|&id| quarry.sights[id as usize]);
    let found = deep.filter(|&sight| wanted(sight)).max_by_key(&mut rank);
    found.or_else(|| quarry.sights.iter().copied().filter(|&sight| wanted(sight)).max_by_key(rank))
}
