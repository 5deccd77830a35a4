//! Blocks that move on a grid: solve, check, generate and draw them.
//!
//! Text becomes a [`Level`], and [`solve`] gives an [`Outcome`]: a solution that [`verify`] can
//! replay, a proof that there is none, or word that the [`Budget`] ran out. [`check`] measures a
//! level for its maker, and a [`Game`] plays one. [`challenge`] and [`route`] answer the two
//! well-known coding problems.
//!
//! ```
//! use slideout::{Level, Options, Replay};
//!
//! let level: Level = "X12./..X2/.3..".parse()?;
//! let outcome = slideout::solve(&level, &Options::default());
//! let moves = &outcome.solution().expect("these blocks can leave").moves;
//! assert_eq!(slideout::format::write_moves(&level, moves), "2 1 3");
//! assert_eq!(slideout::verify(&level, moves), Replay::Won);
//! # Ok::<(), slideout::Error>(())
//! ```

mod budget;
pub mod challenge;
mod check;
mod crossing;
mod error;
mod exit;
pub mod format;
mod game;
pub mod generate;
mod geometry;
mod keyword;
mod level;
#[cfg(doctest)]
mod manual;
mod moves;
mod options;
mod outcome;
mod play;
mod printable;
pub mod render;
pub mod report;
pub mod route;
mod slide;
mod solve;
mod text;
mod word;

pub use budget::{Budget, Progress};
pub use check::{Fingerprint, Mend, Report, Warning, check};
pub use error::{Error, ErrorKind, Excerpt, Location};
pub use exit::Difficulty;
pub use game::Game;
pub use geometry::{Cell, Direction, Directions};
pub use level::{Deflector, Level, LevelBuilder, OwnBody, Piece, PieceSpec, Rule, Target};
pub use moves::{Metric, Move};
pub use options::Options;
pub use outcome::{
    Blocker, DeadEnds, Jam, Obstacle, Outcome, Proof, Solution, Stop, Undecided, Verdict,
};
pub use play::{Illegal, Replay, verify};
pub use printable::printable;
pub use solve::{Hint, hint, solve};
