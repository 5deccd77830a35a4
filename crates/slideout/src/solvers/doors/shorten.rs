//! Shortens a play by *large neighbourhood search*: it takes one group's turns out, and puts the
//! fewest back that fit between the others'. Equally short plays are accepted too, since one
//! group's other route often spares another a move.

use super::random::Random;
use super::replan::Replanner;
use super::stages::{Layout, Stages, Turn};
use super::trace::Trace;
use crate::Stop;
use crate::model::budget::Meter;

pub(super) struct Shortener<const N: usize> {
    /// It is legal, and has the same exits, even after an error.
    pub(super) play: Trace<N>,
    trial: Trace<N>,
    replanner: Replanner<N>,
    random: Random,
}

impl<const N: usize> Shortener<N> {
    pub(super) fn new(meter: &Meter<'_>) -> Self {
        let (play, trial) = (Trace::new(meter), Trace::new(meter));
        Self { play, trial, replanner: Replanner::new(meter), random: Random::new() }
    }

    /// Replans each group in turn, until `patience` such rounds in a row have gained nothing.
    pub(super) fn shorten(
        &mut self,
        stages: &mut Stages<'_, N>,
        (start, turns): (&Layout, &[Turn]),
        patience: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        self.play.replay(stages, (start, turns.iter().copied()), &mut self.random, meter)?;
        let mut idle_rounds = 0;
        while idle_rounds < patience && self.play.turns().any(|turn| turn.leaver.is_none()) {
            let length = self.play.events.len();
            for group in 0..start.anchors.len() {
                self.replan(stages, start, group, meter)?;
            }
            // Paths that went round a group's old places may now be shorter.
            self.trial.replay(stages, (start, self.play.turns()), &mut self.random, meter)?;
            std::mem::swap(&mut self.play, &mut self.trial);
            idle_rounds = if self.play.events.len() < length { 0 } else { idle_rounds + 1 };
        }
        Ok(())
    }

    fn replan(
        &mut self,
        stages: &mut Stages<'_, N>,
        start: &Layout,
        group: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let Self { play, trial, replanner, random } = self;
        let (events, skipped) = (&play.events[..], random.below(play.events.len()));
        let is_own = |&index: &usize| usize::from(events[index].turn.group) == group;
        let Some(index) = (skipped..events.len()).chain(0..skipped).find(is_own) else {
            return Ok(());
        };
        let Some(stretch) = replanner.replan(stages, (events, index), random, meter)? else {
            return Ok(());
        };
        trial.restart(stages, start);
        for (index, event) in events.iter().enumerate() {
            while let Some((_, turn)) = replanner.turns.pop_if(|turn| turn.0 == index) {
                if !trial.push(stages, (turn, None), random, meter)? {
                    return Ok(());
                }
            }
            // An exit that has moved may keep a lock shut for too long.
            let is_replaced = stretch.contains(&index) && is_own(&index);
            if !is_replaced && !trial.push(stages, (event.turn, Some(event)), random, meter)? {
                return Ok(());
            }
        }
        std::mem::swap(play, trial);
        Ok(())
    }
}
