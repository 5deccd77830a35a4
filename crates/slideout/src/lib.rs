//! Blocks that move on a grid: solve, check, generate and draw them.

mod budget;
mod crossing;
mod error;
mod geometry;
mod keyword;
mod level;
mod moves;
mod options;
mod outcome;
mod play;
mod printable;

pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Excerpt, Location};
pub use geometry::{Cell, Direction, Directions};
pub use level::{Deflector, Level, LevelBuilder, OwnBody, Piece, PieceSpec, Rule, Target};
pub use moves::{Metric, Move};
pub use options::Options;
pub use outcome::{Blocker, Jam, Obstacle, Outcome, Proof, Solution, Stop, Undecided, Verdict};
pub use play::{Illegal, Replay, verify};
pub use printable::printable;
