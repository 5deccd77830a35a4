//! Everything that a level's maker wants to know before shipping it.

mod fingerprint;
mod mend;

pub use fingerprint::Fingerprint;
pub use mend::Mend;

use crate::solvers::exit;
use crate::{Cell, DeadEnds, Difficulty, Level, Options, Outcome, Rule};

/// The findings of [`check`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the level can be won, with the evidence.
    pub outcome: Outcome,
    /// The share of the cells without a wall that pieces cover, from 0 to 1.
    pub fill: f64,
    /// Under `exit`, how many pieces are free at the start.
    pub free_at_start: Option<usize>,
    /// The structure of a solved `exit` level.
    pub difficulty: Option<Difficulty>,
    /// Whether legal moves can lose a solved `exit` level.
    pub dead_ends: Option<DeadEnds>,
    /// What is legal, but likely a mistake.
    pub warnings: Vec<Warning>,
    /// For an unsolvable level, a few single edits that make it solvable.
    pub mends: Vec<Mend>,
}

/// Something that is legal, but likely a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A snake's head would cross its own body, which players take for being blocked.
    #[non_exhaustive]
    CrossesOwnBody {
        /// The index of the snake.
        piece: usize,
        /// The first such cell.
        at: Cell,
    },
    /// The level repeats an earlier one, perhaps turned or mirrored. [`check`] sees one level
    /// only, so whoever goes through a pack adds this, by comparing [`Fingerprint`]s.
    Duplicate {
        /// How to find the earlier level, such as its file and line.
        of: String,
    },
    /// The level's text may not mean what it seems to. Whoever reads the level adds this, from
    /// [`Parsed::warnings`](field@crate::format::Parsed::warnings).
    Text(String),
}

/// Solves and measures a level, and looks for dead ends, likely mistakes and mends.
///
/// The solving, the search for dead ends and the search for mends each get the whole budget.
pub fn check(level: &Level, options: &Options) -> Report {
    let covered: usize = level.pieces().map(|piece| piece.cells().len()).sum();
    let open = level.width() as usize * level.height() as usize - level.walls().len();
    let exit = (level.rule() == Rule::Exit).then(|| exit::Solver::new(level));
    let outcome = match &exit {
        Some(solver) => solver.solve(&options.budget),
        None => crate::solve(level, options),
    };
    let solved = exit.as_ref().zip(outcome.solution());
    let crossings = exit.iter().flat_map(|solver| {
        let crossing =
            |piece| solver.own_body_crossing(piece).map(|at| Warning::CrossesOwnBody { piece, at });
        (0..level.piece_count()).filter_map(crossing)
    });
    Report {
        fill: covered as f64 / open.max(1) as f64,
        free_at_start: exit.as_ref().map(exit::Solver::free_at_start),
        difficulty: solved.map(|(solver, solution)| solver.difficulty(&solution.moves)),
        dead_ends: solved
            .map(|(solver, solution)| solver.dead_ends(&solution.moves, &options.budget)),
        warnings: crossings.collect(),
        mends: match &outcome {
            Outcome::Unsolvable(proof) => mend::find(level, proof, options),
            _ => Vec::new(),
        },
        outcome,
    }
}
