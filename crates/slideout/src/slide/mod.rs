//! Solves levels under the `slide` rule.

mod account;
mod board;
#[allow(dead_code, reason = "the generator is about to use it")]
mod census;
mod dense;
mod puzzle;
mod shape;
mod sparse;
mod spot;

use account::Metered;
use board::Board;
#[allow(unused_imports, reason = "the generator is about to use it")]
pub(crate) use census::{Census, census};
use dense::Layout;
use puzzle::{Hop, Puzzle};
use sparse::Guide;

use crate::budget::Meter;
use crate::{Level, Options, Outcome, Proof, Solution, Stop};

/// The positions that each search may try before the next one has its turn.
const TRIAL: usize = 100_000;

/// How a search ends, if the budget lets it.
enum Finding {
    Path(Vec<Hop>),
    /// There is no solution among this many positions, and there are no others to try.
    Exhausted(u64),
}

pub(crate) fn solve(level: &Level, options: &Options) -> Outcome {
    let mut account = Metered::new(Meter::start(&options.budget));
    let puzzle = Puzzle::new(level, options.metric);
    decide(&puzzle, &mut account)
        .unwrap_or_else(|reason| Outcome::Unknown(account.meter.undecided(reason)))
}

fn decide(puzzle: &Puzzle, account: &mut Metered<'_>) -> Result<Outcome, Stop> {
    if puzzle.is_won(&puzzle.start) {
        return Ok(Outcome::Solved(Solution { moves: Vec::new(), optimal: true }));
    }
    account.meter.prove_at_least(1);
    let guide = Guide::new(puzzle, puzzle.metric, account)?;
    match guide.estimate(puzzle, &puzzle.start) {
        Ok(bound) => account.meter.prove_at_least(bound),
        Err(slot) => {
            return Ok(Outcome::Unsolvable(Proof::Unreachable { piece: puzzle.pieces[slot] }));
        }
    }
    Ok(match shortest(puzzle, &guide, account)? {
        Finding::Exhausted(states) => Outcome::Unsolvable(Proof::Exhausted { states }),
        Finding::Path(hops) => {
            let mut board = Board::new(puzzle);
            let moves = hops.into_iter().map(|hop| board.play(hop)).collect();
            Outcome::Solved(Solution { moves, optimal: true })
        }
    })
}

fn shortest(puzzle: &Puzzle, guide: &Guide, account: &mut Metered<'_>) -> Result<Finding, Stop> {
    let finding = match Layout::new(puzzle) {
        None => sparse::shortest(puzzle, guide, usize::MAX, account)?,
        Some(layout) => {
            // Many targets make the guide sharp, and on an open board it leads straight to them.
            if puzzle.target_count() > 1 {
                if let Some(finding) = dense::shortest(puzzle, &layout, TRIAL, account)? {
                    return Ok(finding);
                }
                if let Some(finding) = sparse::shortest(puzzle, guide, TRIAL, account)? {
                    return Ok(finding);
                }
            }
            dense::shortest(puzzle, &layout, usize::MAX, account)?
        }
    };
    Ok(finding.expect("a search without a bound on patience does not give up"))
}
