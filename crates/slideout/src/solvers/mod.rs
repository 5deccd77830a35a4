//! The way in to the solvers.

pub(crate) mod exit;
pub(crate) mod slide;

use crate::{Level, Move, Options, Outcome, Proof, Rule, Undecided};

/// Solves a level, proves that it cannot be solved, or says that the budget ran out.
///
/// Without one-use deflectors, an `exit` solution always takes the first free piece, by its first
/// free direction.
pub fn solve(level: &Level, options: &Options) -> Outcome {
    match level.rule() {
        Rule::Exit => exit::Solver::new(level).solve(&options.budget),
        Rule::Slide => slide::solve(level, options),
    }
}

/// The move to make now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The first move of a solution. In a lost `exit` level it is the first free piece instead.
    /// There is none if the level is won, if no piece is free, or if a `slide` level is lost.
    pub next: Option<Move>,
    /// The length of that solution, this move included; `None` if the level is lost.
    pub remaining: Option<usize>,
}

/// A safe hint: if the level can be won, it still can after this move.
pub fn hint(level: &Level, options: &Options) -> Result<Hint, Undecided> {
    let (next, remaining) = match solve(level, options) {
        Outcome::Solved(solution) => (solution.moves.first().cloned(), Some(solution.moves.len())),
        Outcome::Unsolvable(Proof::Jam(jam)) => (jam.cleared.into_iter().next(), None),
        Outcome::Unsolvable(_) if level.rule() == Rule::Exit => {
            (exit::Solver::new(level).first_free(), None)
        }
        Outcome::Unsolvable(_) => (None, None),
        Outcome::Unknown(undecided) => return Err(undecided),
    };
    Ok(Hint { next, remaining })
}
