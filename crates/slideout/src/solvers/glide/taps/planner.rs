//! Partial-order planning: a depth-first branch and bound that mends one flaw of a plan at a time.
//!
//! A flaw is a ring of pieces that wait for each other, a stop with no stopper, or a collision with
//! a piece at a stop. The order of moves that do not touch is never searched.

use std::cmp::Reverse;

use super::landmarks::Landmarks;
use super::plan::{Choice, Plan};
use super::tracks::{Spot, Tracks};
use crate::Stop;
use crate::model::budget::Meter;
use crate::model::sort::sort_by_key;

/// How many plans may fail before the first restart.
const FIRST_PATIENCE: u64 = 30;

/// What is known of the shortest win.
#[derive(Default)]
pub(super) struct Findings {
    /// The spot at which each move of the best win ends.
    pub(super) best: Option<Vec<Spot>>,
    /// No win is shorter. It is `usize::MAX` if there is none.
    pub(super) lower_bound: usize,
}

enum Ending {
    Win,
    /// No win is short enough.
    Exhausted,
    /// Too many plans have failed, and the search starts anew.
    Restart,
}

pub(super) struct Planner<'a, 'b> {
    tracks: &'a Tracks,
    meter: &'a mut Meter<'b>,
    landmarks: Landmarks,
    /// How often each spot was part of a flaw that could not be mended. Such flaws are taken first.
    failures: Vec<f32>,
    longest: usize,
    patience: u64,
    /// The least bound of a plan that was dropped as too long.
    least_cut_off: usize,
}

impl<'a, 'b> Planner<'a, 'b> {
    pub(super) fn new(tracks: &'a Tracks, meter: &'a mut Meter<'b>) -> Self {
        let (landmarks, failures) = (Landmarks::default(), vec![1.0; tracks.spots().len()]);
        Self { tracks, meter, landmarks, failures, longest: 0, patience: 0, least_cut_off: 0 }
    }

    /// Narrows the bounds from above and from below in turn, until they meet, or the lower one is
    /// above `longest`, or there is a win and `any` will do.
    pub(super) fn solve(
        &mut self,
        any: bool,
        mut longest: usize,
        found: &mut Findings,
    ) -> Result<(), Stop> {
        found.lower_bound = self.tracks.pieces.len();
        self.meter.prove_at_least(found.lower_bound);
        let Some(root) = Plan::root(self.tracks, self.meter)? else {
            found.lower_bound = usize::MAX;
            return Ok(());
        };
        let (mut patience, mut is_from_below) = (FIRST_PATIENCE, false);
        loop {
            self.longest = if is_from_below { found.lower_bound } else { longest };
            (self.patience, self.least_cut_off) = (patience, usize::MAX);
            match self.complete(root.clone(), self.tracks.bytes)? {
                Ending::Win => {
                    let win = found.best.insert(self.landmarks.schedule.clone());
                    self.meter.prove_at_most(win.len());
                    if any || win.len() <= found.lower_bound {
                        return Ok(());
                    }
                    longest = win.len() - 1;
                }
                Ending::Exhausted => found.lower_bound = found.lower_bound.max(self.least_cut_off),
                Ending::Restart => patience += patience / 4,
            }
            if found.lower_bound > longest || found.lower_bound == usize::MAX {
                return Ok(());
            }
            self.meter.prove_at_least(found.lower_bound);
            is_from_below = !is_from_below;
        }
    }

    /// Searches the completions of a plan, while `held` bytes are in use.
    fn complete(&mut self, mut plan: Plan, held: u64) -> Result<Ending, Stop> {
        self.meter.hold(held + 2 * plan.bytes())?;
        if self.bound(&plan)?.is_none() {
            return Ok(Ending::Exhausted);
        }
        let Some(choices) = self.flaw(&plan) else { return Ok(Ending::Win) };
        let mut ranked = Vec::new();
        for &choice in &choices {
            match self.rank(&plan, choice)? {
                Some(rank) => ranked.push((rank, choice)),
                None => plan.reject(choice),
            }
        }
        if ranked.is_empty() {
            choices.iter().for_each(|choice| self.failures[choice.spot()] += 1.0);
            if self.patience == 0 {
                return Ok(Ending::Restart);
            }
            self.patience -= 1;
        }
        sort_by_key(&mut ranked, |&(rank, _)| rank);
        for (_, choice) in ranked {
            let mut child = plan.clone();
            if child.choose(self.tracks, choice).is_ok() {
                match self.complete(child, held + plan.bytes())? {
                    Ending::Exhausted => {}
                    ending => return Ok(ending),
                }
            }
            plan.reject(choice);
        }
        Ok(Ending::Exhausted)
    }

    /// The fewest moves of a win that completes the plan, unless that is too many.
    fn bound(&mut self, plan: &Plan) -> Result<Option<usize>, Stop> {
        self.meter.spend(1)?;
        if self.landmarks.find(self.tracks, plan).is_err() {
            return Ok(None);
        }
        let bound = self.tracks.pieces.len() + plan.stops.len() + self.landmarks.sets.len();
        if bound > self.longest {
            self.least_cut_off = self.least_cut_off.min(bound);
        }
        Ok((bound <= self.longest).then_some(bound))
    }

    /// The lower, the more a choice promises; `None` if it fails at once.
    fn rank(
        &mut self,
        plan: &Plan,
        choice: Choice,
    ) -> Result<Option<impl Ord + Copy + use<>>, Stop> {
        let mut child = plan.clone();
        if child.choose(self.tracks, choice).is_err() {
            return Ok(None);
        }
        Ok(self.bound(&child)?.map(|bound| {
            let (stops, sets) = (child.unsupported.iter(), &self.landmarks.sets);
            let lacking = stops.filter(|&&stop| child.lacks_stopper(self.tracks, stop)).count();
            (bound + lacking, sets.len(), Reverse(sets.iter().map(Vec::len).sum::<usize>()))
        }))
    }

    /// The ways to mend the flaw that has the fewest, for how often it has failed.
    fn flaw(&self, plan: &Plan) -> Option<Vec<Choice>> {
        let supports = plan.unsupported.iter().map(|&stop| {
            plan.stoppers(self.tracks, stop).map(|other| Choice::StopAgainst(stop, other)).collect()
        });
        let rings = self.landmarks.sets.iter();
        let rings = rings.map(|set| set.iter().map(|&spot| Choice::StopAt(spot)).collect());
        let collisions =
            plan.threats.iter().filter(|&&(stop, other)| self.landmarks.collide(stop, other)).map(
                |&(stop, other)| {
                    vec![Choice::PassFirst(other, stop), Choice::PassFirst(stop, other)]
                },
            );
        supports.chain(rings).chain(collisions).min_by_key(|choices: &Vec<Choice>| {
            let failures: f32 = choices.iter().map(|choice| self.failures[choice.spot()]).sum();
            // Positive floats are in the order of their bits.
            (choices.len() > 1).then(|| (choices.len().pow(2) as f32 / failures).to_bits())
        })
    }
}
