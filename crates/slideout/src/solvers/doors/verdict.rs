//! Finds a first win, or the proof that there is none.
//!
//! Where steps can be undone and leaving never hurts, every exit can be taken at once, and one
//! stage without an exit is a proof. Elsewhere a chain of exits is only a guess, so it is tried
//! again by random walks, in turn with the general search, which alone can then find a proof.

use super::chain::{Chain, Play};
use super::exit_search::ExitSearch;
use super::relaxation;
use super::walk::Walks;
use crate::model::budget::Meter;
use crate::search::best_first::Ending;
use crate::solvers::general;
use crate::solvers::task::Task;
use crate::{Move, Outcome, Proof, Stop, Stranded};

/// The work that a stage gets after its first exit is found, to find a better one.
const EFFORT: u64 = 8_000;
/// In the first round, the work after which a stage that may be a dead end is given up.
const PATIENCE: u64 = 2_000_000;
/// The work that walks need has a heavy tail, so they start afresh after this much, and ever more seldom.
const FIRST_RESTART: u64 = 8_000_000;
/// In the first round, the positions that the general search may look at.
const POSITIONS: u64 = 4_000;

pub(super) enum Decision {
    /// The play that was asked for.
    Reached(Play),
    /// The level cannot be won, or the general search has won it.
    Other(Outcome),
}

enum Finding {
    Exit(Play),
    Exhausted,
    GaveUp,
}

impl<const N: usize> Chain<'_, N> {
    /// Takes exit after exit until only `exits_left` remain.
    pub(super) fn decide(
        &mut self,
        task: &Task<'_>,
        exits_left: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Decision, Stop> {
        // The longest play that is known to keep a win possible, if there is one.
        let mut safe = self.play(&[], meter)?;
        for round in 1_u64.. {
            let (mut play, mut is_safe) = (safe.clone(), true);
            while self.exits_left(&play) > exits_left {
                let length = play.turns.len();
                self.take_free_exits(&mut play, meter)?;
                if is_safe {
                    safe.clone_from(&play);
                }
                if play.turns.len() > length {
                    continue;
                }
                let exits = match round {
                    1 => self.search_exits(std::slice::from_ref(&play), (EFFORT, true), meter)?,
                    _ => Vec::new(),
                };
                play = match exits.into_iter().min_by_key(|play| self.score(play)) {
                    Some(next) => next,
                    None => {
                        let last = relaxation::last_stage(&mut self.stages, &safe.end, meter)?;
                        if self.stages.stage(last).exits_left > 0 {
                            return self.stranded(task, &safe, Some(last), meter);
                        }
                        let patience = if is_safe { u64::MAX } else { PATIENCE * round };
                        match self.persist(&play, patience, meter)? {
                            Finding::Exit(next) => next,
                            Finding::Exhausted if is_safe => {
                                return self.stranded(task, &safe, None, meter);
                            }
                            Finding::Exhausted | Finding::GaveUp => break,
                        }
                    }
                };
                is_safe = is_safe && self.is_safe(&play, meter)?;
            }
            if self.exits_left(&play) <= exits_left {
                return Ok(Decision::Reached(play));
            }
            // The general search starts anew each time, so it has its turn ever more seldom.
            if round.is_power_of_two() {
                let states = (POSITIONS * round * round).min(meter.states_left());
                let budget = task.budget.clone().at_most_states(states);
                match general::solve(&Task::verdict(task.position, &budget), false) {
                    Outcome::Unknown(undecided) => meter.spend(undecided.states)?,
                    outcome => return Ok(Decision::Other(outcome)),
                }
            }
        }
        unreachable!("the budget ends the rounds")
    }

    /// Walks at random, in turn with a search that misses nothing, for about `patience` work.
    fn persist(
        &mut self,
        play: &Play,
        patience: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Finding, Stop> {
        let (mut walks, start) = (Walks::new(&play.end, meter)?, meter.work_done());
        let mut search = ExitSearch::new(&self.stages, false, meter);
        search.start(&self.stages, [(&play.end, 0)].into_iter(), meter)?;
        let mut restart = FIRST_RESTART;
        while meter.work_done() - start < patience {
            let before = meter.work_done();
            if before - start > restart {
                (walks, restart) = (Walks::new(&play.end, meter)?, restart + restart / 2);
            }
            if let Some(next) = self.walk(play, &mut walks, meter)? {
                return Ok(Finding::Exit(next));
            }
            match search.run(&self.stages, 1 + (meter.work_done() - before) / 4, meter)? {
                Ending::Found(goal) => {
                    let (_, turns) = search.turns(&self.stages, goal, |_| &play.end);
                    return self.extended(play, &turns, meter).map(Finding::Exit);
                }
                Ending::Paused => {}
                Ending::Exhausted | Ending::TooLong(_) => return Ok(Finding::Exhausted),
            }
        }
        Ok(Finding::GaveUp)
    }

    /// Whether the end of a play can be won if the start can.
    fn is_safe(&mut self, play: &Play, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        if self.stages.position().cannot_be_spoiled() {
            return Ok(true);
        }
        let mut position = self.stages.position().clone();
        Ok(self.moves(play, meter)?.iter().all(|turn| {
            let mut effect = position.judge_without_limit(turn).expect("the play is legal");
            let is_safe = (turn.path.is_empty() || position.steps_can_be_undone())
                && (!effect.motions[0].sheds || position.leaving_never_hurts());
            position.apply(&mut effect);
            is_safe
        }))
    }

    /// A play as the referee's moves.
    pub(super) fn moves(&mut self, play: &Play, meter: &mut Meter<'_>) -> Result<Vec<Move>, Stop> {
        let (start, trace) = (self.stages.first_layout(), &mut self.shortener.play);
        let turns = (&start, play.turns.iter().copied());
        trace.replay(&mut self.stages, turns, &mut self.random, meter)?;
        Ok(trace.moves(&self.stages))
    }

    /// The proof that after a safe play no piece can leave, or none in the relaxation's last stage.
    fn stranded(
        &mut self,
        task: &Task<'_>,
        safe: &Play,
        last_stage: Option<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<Decision, Stop> {
        let (cleared, mut end) = (self.moves(safe, meter)?, task.position.clone());
        for turn in &cleared {
            end.apply(&mut end.judge_without_limit(turn).expect("the play is legal"));
        }
        if let Some(stage) = last_stage {
            let (mut state, relaxed) = (end.state().clone(), self.stages.referee(stage).state());
            for (piece, relaxed) in state.pieces.iter_mut().zip(&relaxed.pieces) {
                (piece.shed, piece.gone) = (relaxed.shed, relaxed.gone);
            }
            end.set_state(&state);
        }
        let pieces = end.mechanics().unfinished(end.state());
        Ok(Decision::Other(Outcome::Unsolvable(Proof::Stranded(Stranded {
            cleared: task.metric.split(end.level(), &cleared),
            pieces: pieces.map(|piece| (piece, general::trap(&end, piece))).collect(),
            states: meter.states(),
        }))))
    }
}
