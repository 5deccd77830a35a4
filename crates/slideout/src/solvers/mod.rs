//! The way in to the solvers.

pub(crate) mod exit;
pub(crate) mod slide;

use crate::{Attempt, Level, Move, Options, Outcome, Proof, Rule, Undecided};

/// Solves a level, proves that it cannot be solved, or says that the budget ran out.
///
/// Without one-use deflectors, an `exit` solution always takes the first free piece, by its first
/// free direction.
pub fn solve(level: &Level, options: &Options) -> Outcome {
    attempt(level, options).outcome
}

/// Like [`solve`], but if the budget runs out it also gives the shortest solution found.
///
/// ```
/// use slideout::{Budget, Level, Options, Outcome};
///
/// let level: Level = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM".parse()?;
/// let options = Options::default().budget(Budget::default().max_states(3000));
/// let attempt = slideout::attempt(&level, &options);
/// if let (Outcome::Unknown(undecided), Some(best)) = (attempt.outcome, attempt.best) {
///     println!("at least {:?} moves; here is a win in {}", undecided.lower_bound, best.len());
/// }
/// # Ok::<(), slideout::Error>(())
/// ```
pub fn attempt(level: &Level, options: &Options) -> Attempt {
    match level.rule() {
        Rule::Exit => exit::Solver::new(level).solve(&options.budget).into(),
        Rule::Slide => slide::solve(level, options).into(),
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
