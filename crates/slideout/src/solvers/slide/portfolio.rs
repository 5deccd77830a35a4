//! Shares the budget between the searches, and keeps the bracket that they close together.
//!
//! ```text
//!   exhaustive search   always ends, given time; raises the lower bound
//!   prover              has a strong bound for tiles or lanes; raises the lower bound
//!   improver            finds a solution and shortens it; lowers the upper bound
//! ```
//!
//! The exhaustive search runs alone at first, so a small level pays nothing for the others. Then
//! they get turns in its pauses. Turns are measured in work, not time, so the course of a search is
//! the same on every machine.

use super::bounds::LoneDistances;
use super::exhaustive::{TRIAL_POSITIONS, shortest};
use super::improve::Improver;
use super::lane_prover::LaneProver;
use super::prover::Prover;
use super::puzzle::{KindMove, Puzzle};
use super::search_result::SearchResult;
use super::tiles::{TileProver, has_wrong_parity};
use crate::model::budget::{Meter, WORK_PER_SECOND};
use crate::{Metric, Stop};

/// The work that the exhaustive search does before a prover has its first turn.
const TILE_PROVER_DELAY: u64 = WORK_PER_SECOND / 2000;
const LANE_PROVER_DELAY: u64 = WORK_PER_SECOND / 25;
/// The work before the improver has its first turn, unless that is over a quarter of the timeout.
const IMPROVER_DELAY: u64 = WORK_PER_SECOND * 3 / 4;
/// About the time that a tile prover's tables take, which its count of work leaves out.
const TILE_TABLES_WORK: u64 = WORK_PER_SECOND / 2;
/// The improver gets one part in this many of the work: before it has a solution, and after.
const IMPROVER_SHARES: [u64; 2] = [3, 16];
/// Where the improver is all that is left, it stops after this much work that gains nothing, and as
/// much again as it had done at its last gain.
const FRUITLESS_WORK: u64 = WORK_PER_SECOND / 2;

/// What is asked.
#[derive(Clone, Copy)]
pub(super) struct Question {
    /// Whether any solution will do.
    pub(super) any: bool,
    /// A longer solution is of no use.
    pub(super) longest: usize,
}

/// How the searches end.
pub(super) enum Answer {
    Decided(SearchResult),
    /// A solution where any will do, and a lower bound on the shortest.
    Found(Vec<KindMove>, usize),
    /// This lower bound has passed the longest length of use.
    TooLong(usize),
    /// The budget ran out, and this is the shortest solution found.
    Unknown(Stop, Option<Vec<KindMove>>),
}

pub(super) fn answer(puzzle: &Puzzle, question: Question, meter: &mut Meter<'_>) -> Answer {
    try_answer(puzzle, question, meter).unwrap_or_else(|stop| Answer::Unknown(stop, None))
}

fn try_answer(puzzle: &Puzzle, question: Question, meter: &mut Meter<'_>) -> Result<Answer, Stop> {
    if puzzle.is_won(&puzzle.start) {
        return Ok(Answer::Decided(SearchResult::Path(Vec::new())));
    }
    meter.prove_at_least(1);
    // With a single gap, no move is longer than a step.
    let metric = if puzzle.tile_floor_and_gap().is_some() { Metric::Steps } else { puzzle.metric };
    let lone = LoneDistances::new(puzzle, metric, meter)?;
    let lower_bound = match lone.estimate(puzzle, &puzzle.start) {
        Err(slot) => return Ok(Answer::Decided(SearchResult::Unreachable(slot))),
        Ok(_) if has_wrong_parity(puzzle) => return Ok(Answer::Decided(SearchResult::Parity)),
        Ok(bound) => bound,
    };
    let mut portfolio = Portfolio::new(puzzle, question, meter);
    portfolio.raise(lower_bound, meter);
    let stop = portfolio.run(&lone, meter).err();
    Ok(match (portfolio.result, portfolio.best) {
        (Some(result), _) => Answer::Decided(result),
        _ if portfolio.lower_bound > question.longest => Answer::TooLong(portfolio.lower_bound),
        (_, Some(best)) if question.any && best.len() <= question.longest => {
            Answer::Found(best, portfolio.lower_bound)
        }
        (_, best) => Answer::Unknown(stop.expect("only the budget leaves a question open"), best),
    })
}

/// A search that gets turns.
struct Contender<T> {
    /// `None` if there is none, or if it has run out of memory.
    search: Option<T>,
    /// The work of all searches before its first turn.
    delay: u64,
    work: u64,
}

struct Portfolio<'a> {
    puzzle: &'a Puzzle,
    question: Question,
    lower_bound: usize,
    best: Option<Vec<KindMove>>,
    /// A shortest solution, or the proof that there is none.
    result: Option<SearchResult>,
    prover: Contender<Box<dyn Prover + 'a>>,
    improver: Contender<Improver<'a>>,
    /// The improver's work when it found its first solution, and its last.
    work_at_first_gain: Option<u64>,
    work_at_last_gain: u64,
}

impl<'a> Portfolio<'a> {
    fn new(puzzle: &'a Puzzle, question: Question, meter: &Meter<'_>) -> Self {
        let mut in_time = meter.work_in_time() / 4;
        let (search, delay): (Option<Box<dyn Prover>>, u64) = match TileProver::new(puzzle, meter) {
            Some(prover) => {
                in_time = in_time.saturating_sub(TILE_TABLES_WORK);
                (Some(Box::new(prover)), TILE_PROVER_DELAY)
            }
            None => {
                (LaneProver::new(puzzle).map(|prover| Box::new(prover) as _), LANE_PROVER_DELAY)
            }
        };
        let improver = Contender {
            search: Some(Improver::new(puzzle)),
            delay: IMPROVER_DELAY.min(in_time),
            work: 0,
        };
        let prover = Contender { search, delay, work: 0 };
        Self {
            puzzle,
            question,
            lower_bound: 0,
            best: None,
            result: None,
            prover,
            improver,
            work_at_first_gain: None,
            work_at_last_gain: 0,
        }
    }

    /// Whether the question needs no more search.
    fn is_settled(&self) -> bool {
        self.result.is_some() || self.lower_bound > self.question.longest
    }

    fn raise(&mut self, lower_bound: usize, meter: &mut Meter<'_>) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        meter.prove_at_least(lower_bound);
        if let Some(best) = self.best.take_if(|best| best.len() <= self.lower_bound) {
            self.result = Some(SearchResult::Path(best));
        }
    }

    fn run(&mut self, lone: &LoneDistances, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if self.question.any {
            match self.exhaust(lone, TRIAL_POSITIONS, meter) {
                Ok(()) | Err(Stop::Memory) => self.improve(true, meter)?,
                stop => return stop,
            }
            let is_of_use = |best: &Vec<KindMove>| best.len() <= self.question.longest;
            if self.is_settled() || self.best.as_ref().is_some_and(is_of_use) {
                return Ok(());
            }
        }
        let mut result = self.exhaust(lone, usize::MAX, meter);
        while result == Err(Stop::Memory) && self.prover.search.is_some() && !self.is_settled() {
            let turn =
                if self.is_improver_due(meter) { Self::improver_turn } else { Self::prover_turn };
            result = turn(self, meter).and(result);
        }
        // Those bounds leave time for a solution to show.
        if let Err(Stop::Memory | Stop::States) = result
            && let Err(Stop::Cancelled) = self.improve(false, meter)
        {
            return Err(Stop::Cancelled);
        }
        result
    }

    /// Runs the exhaustive search. Unless it is only a trial, the others have turns in its pauses.
    fn exhaust(
        &mut self,
        lone: &LoneDistances,
        max_positions: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (puzzle, mut own_bound) = (self.puzzle, 0);
        let mut pause = |length: usize, meter: &mut Meter<'_>| {
            own_bound = length.max(own_bound);
            self.raise(length, meter);
            while max_positions == usize::MAX && !self.is_settled() {
                if self.is_improver_due(meter) {
                    self.improver_turn(meter)?;
                } else if self.is_prover_due(own_bound, meter) {
                    self.prover_turn(meter)?;
                } else {
                    break;
                }
            }
            if self.is_settled() { Err(Stop::Cancelled) } else { Ok(()) }
        };
        match shortest(puzzle, lone, max_positions, &mut pause, meter) {
            _ if self.is_settled() => Ok(()),
            result => result.map(|result| self.result = result),
        }
    }

    /// Runs the improver until it gains no more. A prover may share the work, to end it sooner.
    fn improve(&mut self, with_prover: bool, meter: &mut Meter<'_>) -> Result<(), Stop> {
        while self.improver.search.is_some()
            && !self.is_settled()
            && (self.best.is_none()
                || self.improver.work < 2 * self.work_at_last_gain + FRUITLESS_WORK)
        {
            let may_prove = with_prover && self.best.is_some() && self.prover.search.is_some();
            if may_prove
                && self.prover.work < self.improver.work
                && self.improver.work > FRUITLESS_WORK / 8
            {
                self.prover_turn(meter)?;
            } else {
                self.improver_turn(meter)?;
            }
        }
        Ok(())
    }

    fn is_improver_due(&self, meter: &Meter<'_>) -> bool {
        let Contender { search, delay, work } = &self.improver;
        let share = match self.work_at_first_gain {
            None => meter.work_done() / IMPROVER_SHARES[0],
            Some(first) => first + meter.work_done() / IMPROVER_SHARES[1],
        };
        let next_turn =
            |improver: &Improver<'_>| improver.next_turn(self.best.as_ref().map(Vec::len));
        meter.work_done() >= *delay
            && search.as_ref().is_some_and(|improver| work + next_turn(improver) < share)
    }

    /// For each move by which its bound leads that of the exhaustive search, or trails it, the
    /// prover gets twice the work, or half.
    fn is_prover_due(&self, exhaustive_bound: usize, meter: &Meter<'_>) -> bool {
        let Contender { search: Some(prover), delay, work } = &self.prover else { return false };
        let exhaustive_work = meter.work_done() - work - self.improver.work;
        let lead = prover.lower_bound() as i64 - exhaustive_bound as i64;
        meter.work_done() >= *delay && *work < exhaustive_work << (lead.clamp(-4, 5) + 4) >> 4
    }

    fn prover_turn(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Some(prover) = &mut self.prover.search else { return Ok(()) };
        let before = meter.work_done();
        let (result, lower_bound) = (prover.advance(meter), prover.lower_bound());
        self.prover.work += meter.work_done() - before;
        self.raise(lower_bound, meter);
        match result {
            Ok(None) => {}
            Ok(Some(moves)) => self.result = Some(SearchResult::Path(moves)),
            Err(Stop::Memory) => self.prover.search = None,
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    fn improver_turn(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Some(improver) = &mut self.improver.search else { return Ok(()) };
        let (before, length) = (meter.work_done(), self.best.as_ref().map(Vec::len));
        let mut turn = |meter: &mut Meter<'_>| improver.take_turn(&mut self.best, meter);
        let result = if self.question.any { turn(meter) } else { meter.counted_apart(turn) };
        self.improver.work += meter.work_done() - before;
        if let Some(best) = self.best.as_ref().filter(|best| Some(best.len()) != length) {
            meter.prove_at_most(best.len());
            self.work_at_first_gain.get_or_insert(self.improver.work);
            self.work_at_last_gain = self.improver.work;
            self.raise(0, meter);
        }
        match result {
            Ok(None) => {}
            Ok(proof) => self.result = proof,
            Err(Stop::States) if !self.question.any => self.improver.search = None,
            Err(Stop::Memory) => self.improver.search = None,
            Err(stop) => return Err(stop),
        }
        Ok(())
    }
}
