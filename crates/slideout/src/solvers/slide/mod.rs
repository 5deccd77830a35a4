//! Solves levels under the `slide` rule.
//!
//! A level becomes a [`Puzzle`], in which identical pieces are one kind. A search returns [`Hop`]s,
//! and a [`Board`] turns those back into paths of the level's own pieces.
//!
//! ```text
//!   shortest   dense            breadth first, if a position fits into eight words
//!              sparse::shortest A*, for all else
//!   any        sparse::roam     goes where something new has happened; then `shorten`
//! ```

mod account;
mod board;
mod census;
mod dense;
mod puzzle;
mod shape;
mod shorten;
mod sparse;
mod spot;

use account::Metered;
use board::Board;
pub(crate) use census::{Census, census};
use dense::Layout;
use puzzle::{Hop, Puzzle};
use sparse::Guide;

use crate::model::budget::Meter;
use crate::{Level, Metric, Options, Outcome, Proof, Solution, Stop};

/// The positions that each search may try before the next one has its turn.
const TRIAL: usize = 100_000;

/// How a search ends, if the budget lets it.
enum Finding {
    Path(Vec<Hop>),
    /// There is no solution among this many positions, and there are no others to try.
    Exhausted(u64),
    /// The piece in this slot could not finish even if it were alone.
    Unreachable(usize),
}

pub(crate) fn solve(level: &Level, options: &Options) -> Outcome {
    let mut account = Metered::new(Meter::start(&options.budget));
    let puzzle = Puzzle::new(level, options.metric);
    decide(&puzzle, options.any, &mut account)
        .unwrap_or_else(|reason| Outcome::Unknown(account.undecided(reason)))
}

fn decide(puzzle: &Puzzle, any: bool, account: &mut Metered<'_>) -> Result<Outcome, Stop> {
    let finding = match any {
        true => first(puzzle, account)?,
        false => shortest(puzzle, usize::MAX, account)?.expect("endless patience does not give up"),
    };
    Ok(match finding {
        Finding::Unreachable(slot) => {
            Outcome::Unsolvable(Proof::Unreachable { piece: puzzle.pieces[slot] })
        }
        Finding::Exhausted(states) => Outcome::Unsolvable(Proof::Exhausted { states }),
        Finding::Path(hops) => {
            let mut board = Board::new(puzzle);
            let moves = hops.into_iter().map(|hop| board.play(hop)).collect();
            Outcome::Solved(Solution { moves, optimal: !any })
        }
    })
}

/// Searches for a shortest solution, and gives up with `None` after about `patience` positions.
fn shortest(
    puzzle: &Puzzle,
    patience: usize,
    account: &mut Metered<'_>,
) -> Result<Option<Finding>, Stop> {
    if puzzle.is_won(&puzzle.start) {
        return Ok(Some(Finding::Path(Vec::new())));
    }
    account.prove_at_least(1);
    Guide::with(puzzle, puzzle.metric, account, |guide, account| {
        match guide.estimate(puzzle, &puzzle.start) {
            Ok(bound) => account.prove_at_least(bound),
            Err(slot) => return Ok(Some(Finding::Unreachable(slot))),
        }
        let Some(layout) = Layout::new(puzzle) else {
            return sparse::shortest(puzzle, guide, patience, account);
        };
        // Many targets make the guide sharp, and on an open board it leads straight to them.
        if puzzle.target_count() > 1 && patience > 10 * TRIAL {
            if let Some(finding) = dense::shortest(puzzle, &layout, TRIAL, account)? {
                return Ok(Some(finding));
            }
            if let Some(finding) = sparse::shortest(puzzle, guide, TRIAL, account)? {
                return Ok(Some(finding));
            }
        }
        dense::shortest(puzzle, &layout, patience, account)
    })
}

/// Searches for any solution.
fn first(puzzle: &Puzzle, account: &mut Metered<'_>) -> Result<Finding, Stop> {
    if let Some(finding) = shortest(puzzle, TRIAL, account)? {
        return Ok(finding);
    }
    let finding = Guide::with(puzzle, Metric::Steps, account, |guide, account| {
        sparse::roam(puzzle, guide, account)
    })?;
    Ok(match finding {
        Finding::Path(hops) => Finding::Path(shorten::shorten(puzzle, &hops, account)),
        unsolvable => unsolvable,
    })
}
