//! The strategy for `slide` levels in which pieces only have to leave: a chain of searches for the
//! next exit. It finds a short win, but proves none the shortest.
//!
//! Mechanics change only at an exit, so between two exits a level is a plain sliding puzzle, which
//! the referee describes (`stages`, `mover`). An exit is found by best-first search
//! (`exit_search`), or else by random walks (`walk`). A first chain gives the verdict (`verdict`).
//! Then beam searches try other orders of exits (`chain`), and each win is shortened one piece at a
//! time (`shorten`).

mod bitboard;
mod chain;
mod exit_search;
mod mover;
mod random;
mod relaxation;
mod replan;
mod route;
mod shorten;
mod stages;
#[cfg(test)]
mod tests;
mod trace;
mod verdict;
mod walk;

use bitboard::Bitboard;
use chain::{Chain, Play};
use verdict::Decision;

use super::task::Task;
use crate::model::budget::Meter;
use crate::rules::{Mechanics, Position};
use crate::{Attempt, Move, Outcome, Rule, Solution, Stop, Target};

/// The work on a win is this much times the square of its moves aside, up to the most.
const WORK_PER_SQUARED_MOVE: u64 = 40_000;
const MOST_WORK: u64 = 60_000_000;
/// That grows by this factor if the shortest win is sought, or while the win is too long to be of use.
const FACTOR_WHEN_LENGTH_MATTERS: u64 = 50;
/// The effort of the first beam.
const FIRST_EFFORT: u64 = 80_000;
/// The rounds without a gain after which a win counts as shortened.
const PATIENCE: usize = 20;
/// The words of a bitboard for a large board.
const WIDE: usize = 4;

/// How far a chain is to go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    NextExit,
    Win,
}

pub(super) fn solve(task: &Task<'_>) -> Option<Attempt> {
    run(task, Aim::Win).map(Attempt::from)
}

/// A few moves that end in an exit, in a position that is not won and cannot be spoiled.
pub(super) fn next_exit(task: &Task<'_>) -> Option<Vec<Move>> {
    match run(task, Aim::NextExit)? {
        Outcome::Solved(found) => Some(found.moves),
        _ => None,
    }
}

pub(super) fn takes(position: &Position) -> bool {
    let Mechanics {
        level,
        rule: Rule::Slide,
        snakes: false,
        deflectors: false,
        goals: None,
        // These change at an exit, so they are in the signature by which `Stages` knows a mover.
        links: _,
        layers: _,
        locks: _,
        // These never change.
        edge: _,
        fences: _,
        doors: _,
        floors: _,
        targets: _,
        move_limit: _,
    } = position.mechanics()
    else {
        return false;
    };
    level.width() < 64
        && (level.width() * level.height()) as usize <= Bitboard::<WIDE>::SQUARES
        && !level.pieces().any(|piece| matches!(piece.target(), Some(Target::Cell(_))))
}

fn run(task: &Task<'_>, aim: Aim) -> Option<Outcome> {
    let level = takes(task.position).then(|| task.position.level())?;
    let budget = task.budget.started();
    let (task, mut meter) = (Task { budget: &budget, ..*task }, Meter::start(&budget));
    let outcome = if (level.width() * level.height()) as usize <= Bitboard::<1>::SQUARES {
        search::<1>(&task, aim, &mut meter)
    } else {
        search::<WIDE>(&task, aim, &mut meter)
    };
    Some(outcome.unwrap_or_else(|reason| Outcome::Unknown(meter.undecided(reason))))
}

fn search<const N: usize>(
    task: &Task<'_>,
    aim: Aim,
    meter: &mut Meter<'_>,
) -> Result<Outcome, Stop> {
    let mut chain = Chain::<N>::new(task.position, meter)?;
    let exits = chain.stages.stage(0).exits_left;
    let exits_left = if aim == Aim::Win { 0 } else { exits.saturating_sub(1) };
    let first = match chain.decide(task, exits_left, meter)? {
        Decision::Reached(play) => play,
        Decision::Other(outcome) => return Ok(outcome),
    };
    let mut moves = chain.moves(&first, meter)?;
    if !task.first_win || moves.len() > task.longest {
        // The win stands, whatever ends the work on it.
        _ = improve(&mut chain, task, first, &mut moves, meter);
    }
    let moves = task.metric.split(task.position.level(), &moves);
    Ok(Outcome::Solved(Solution::at_least(moves, exits - exits_left)))
}

/// Spends a fixed amount of work on finding shorter wins, and keeps the `moves` of the best.
fn improve<const N: usize>(
    chain: &mut Chain<'_, N>,
    task: &Task<'_>,
    mut best: Play,
    moves: &mut Vec<Move>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let (start, exits) = (chain.stages.first_layout(), chain.stages.stage(0).exits_left);
    let (mut win, mut effort) = (Some(best.clone()), FIRST_EFFORT / 2);
    loop {
        if let Some(win) = win {
            chain.shortener.shorten(&mut chain.stages, (&start, &win.turns), PATIENCE, meter)?;
            let play = &chain.shortener.play;
            if play.events.len() <= best.turns.len() {
                (best.turns, *moves) = (play.turns().collect(), play.moves(&chain.stages));
                meter.prove_at_most(task.metric.split(task.position.level(), moves).len());
            }
        }
        let aside = best.turns.len() - exits;
        let mut allowed = MOST_WORK.min(WORK_PER_SQUARED_MOVE * (aside as u64).pow(2));
        if !task.any || moves.len() > task.longest {
            // The general search needs time too, for it alone can prove a bound.
            let more = (meter.work_in_time() / 2).min(FACTOR_WHEN_LENGTH_MATTERS * allowed);
            allowed = allowed.max(more);
        } else if task.first_win {
            return Ok(());
        }
        let Some(work) = allowed.checked_sub(meter.work_done()) else { return Ok(()) };
        // First come ever wider beams from the start, then narrow ones from within the best win.
        let kept = if meter.work_done() < allowed / 3 {
            effort = allowed.min(2 * effort);
            0
        } else {
            effort = FIRST_EFFORT / 2;
            let mut turns = best.turns.iter().enumerate().filter(|(_, turn)| turn.leaver.is_none());
            turns.nth(chain.random.below(aside)).map_or(0, |(index, _)| index)
        };
        let from = chain.play(&best.turns[..kept], meter)?;
        win = meter.capped(work, |meter| chain.beam(from, effort, meter))?.flatten();
    }
}
