//! The fast path for `slide` levels in which pieces only have to leave: doors, colors, layers,
//! locks and links. It finds a win, but not a shortest one.
//!
//! Where steps can be undone and leaving never hurts, every exit can be taken at once. A level is
//! then a chain of small searches for the next exit, and one that finds none is a proof. Elsewhere
//! the chain is only a guess, so it is tried again from shuffled starts, in turn with the general
//! search, which alone can then prove the level unsolvable.

mod board;
mod cell_set;
mod mover;
mod relaxation;
mod route;
mod search;
mod stage;

use board::Board;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use search::{ExitSearch, Finding};
use stage::Stage;

use super::general;
use super::task::Task;
use crate::model::budget::{Deadline, Meter};
use crate::rules::{Mechanics, Position};
use crate::{Attempt, Metric, Move, Outcome, Proof, Rule, Solution, Stop, Stranded, Target};

/// How many layouts each search for an exit may look at in its first round.
const FIRST_ROUND: usize = 250;

pub(super) fn solve(task: &Task<'_>) -> Option<Attempt> {
    let Mechanics {
        level,
        rule: Rule::Slide,
        snakes: false,
        deflectors: false,
        links: _,
        layers: _,
        edge: _,
        fences: _,
        doors: _,
        floors: _,
        locks: _,
        targets: _,
        goals: None,
        move_limit: _,
    } = task.position.mechanics()
    else {
        return None;
    };
    if level.pieces().any(|piece| matches!(piece.target(), Some(Target::Cell(_)))) {
        return None;
    }
    let mut solver = Solver {
        task,
        board: Board::new(level)?,
        meter: Meter::start(task.budget),
        has_relaxed: false,
    };
    let outcome = solver.solve();
    Some(outcome.unwrap_or_else(|reason| Outcome::Unknown(solver.meter.undecided(reason))).into())
}

struct Solver<'a> {
    task: &'a Task<'a>,
    board: Board<'a>,
    meter: Meter<'a>,
    has_relaxed: bool,
}

/// A play so far.
#[derive(Clone)]
struct Chain {
    position: Position,
    moves: Vec<Move>,
    /// Whether the position can be won if the start can.
    is_safe: bool,
}

impl Chain {
    fn play(&mut self, turn: Move) {
        let mut effect =
            self.position.judge_without_limit(&turn).expect("the search makes legal moves");
        self.is_safe &= (turn.path.is_empty() || self.position.steps_can_be_undone())
            && (!effect.motions[0].sheds || self.position.leaving_never_hurts());
        self.position.apply(&mut effect);
        self.moves.push(turn);
    }
}

impl Solver<'_> {
    fn solve(&mut self) -> Result<Outcome, Stop> {
        let (task, deadline) = (self.task, Deadline::start(self.task.budget));
        let mut safe = Chain { position: task.position.clone(), moves: Vec::new(), is_safe: true };
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for round in 0_usize.. {
            let mut chain = safe.clone();
            for _ in 0..random.next_u32() as usize % (round.min(12) + 1) {
                let mut moves = chain.position.moves_without_limit(Metric::Moves);
                moves.retain(|effect| effect.turn.out.is_none() || effect.motions[0].sheds);
                let Some(count) = Some(moves.len()).filter(|&count| count > 0) else { break };
                chain.play(moves.swap_remove(random.next_u32() as usize % count).turn);
            }
            let effort = 16 * FIRST_ROUND * (round + 1);
            if let Some(outcome) = self.extend(chain, &mut safe, effort)? {
                return Ok(outcome);
            }
            // The general search starts anew each time, so it has its turn ever more seldom.
            if (round + 1).is_power_of_two() {
                let budget = deadline.rest().at_most_states(
                    (effort * (round + 1)).min(self.meter.states_left() as usize) as u64,
                );
                match general::solve(
                    &Task { any: true, longest: usize::MAX, budget: &budget, ..*task },
                    false,
                ) {
                    Outcome::Unknown(undecided) => self.meter.spend(undecided.states)?,
                    outcome => return Ok(outcome),
                }
            }
        }
        unreachable!("the budget ends the rounds")
    }

    /// Takes exit after exit, and keeps in `safe` the last position that is as good as the start.
    /// Past that, it gives up with `None` on a stage that needs more layouts than `effort`.
    fn extend(
        &mut self,
        mut chain: Chain,
        safe: &mut Chain,
        effort: usize,
    ) -> Result<Option<Outcome>, Stop> {
        while !chain.position.is_won() {
            if chain.is_safe {
                safe.clone_from(&chain);
            }
            let stage = Stage::new(&self.board, &chain.position);
            let (mut search, mut layouts) = (ExitSearch::new(&stage), FIRST_ROUND);
            let (mut shuffles, leaver) = loop {
                match search.run(layouts, &mut self.meter)? {
                    Finding::Exit(shuffles, leaver) => break (shuffles, leaver),
                    Finding::Exhausted if chain.is_safe => {
                        return Ok(Some(self.stranded(&chain.position, chain.moves)));
                    }
                    Finding::GaveUp if layouts < 16 * FIRST_ROUND => {}
                    finding => {
                        if let Some(proof) = self.prove_without_search(safe)? {
                            return Ok(Some(proof));
                        }
                        if !chain.is_safe
                            && (layouts >= effort || matches!(finding, Finding::Exhausted))
                        {
                            return Ok(None);
                        }
                    }
                }
                layouts += layouts;
            };
            stage.shorten(&mut shuffles, leaver, || self.meter.spend(0).is_ok());
            stage
                .to_moves(&shuffles, leaver, &chain.position)
                .into_iter()
                .for_each(|turn| chain.play(turn));
        }
        let moves = self.task.metric.split(self.board.level, &chain.moves);
        Ok(Some(Outcome::Solved(Solution::at_least(moves, 0))))
    }

    /// Tries the relaxation, once: safe exits change nothing of what it finds.
    fn prove_without_search(&mut self, safe: &Chain) -> Result<Option<Outcome>, Stop> {
        if std::mem::replace(&mut self.has_relaxed, true) {
            return Ok(None);
        }
        let end = relaxation::take_every_exit(&self.board, &safe.position, &mut self.meter)?;
        Ok((!end.is_won()).then(|| self.stranded(&end, safe.moves.clone())))
    }

    /// The proof for a position from which no piece can leave.
    fn stranded(&self, end: &Position, cleared: Vec<Move>) -> Outcome {
        let pieces =
            end.mechanics().unfinished(end.state()).map(|piece| (piece, general::trap(end, piece)));
        let cleared = self.task.metric.split(self.board.level, &cleared);
        Outcome::Unsolvable(Proof::Stranded(Stranded {
            cleared,
            pieces: pieces.collect(),
            states: self.meter.states(),
        }))
    }
}
