//! What a solver answers: a solution, a proof that there is none, or an honest "unknown".

use crate::model::keyword::keywords;
use crate::{Cell, Direction, Move};

/// The answer for one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The level can be won.
    Solved(Solution),
    /// The level cannot be won.
    Unsolvable(Proof),
    /// The budget ran out first.
    Unknown(Undecided),
}

impl Outcome {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// The answer in one word.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Solved(_) => Verdict::Solved,
            Self::Unsolvable(_) => Verdict::Unsolvable,
            Self::Unknown(_) => Verdict::Unknown,
        }
    }
}

/// An [`Outcome`], and what a search had found if its budget ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// What [`solve`](crate::solve) answers.
    pub outcome: Outcome,
    /// If the outcome is unknown, the shortest solution found. It wins, but a shorter one may exist.
    pub best: Option<Vec<Move>>,
}

impl From<Outcome> for Attempt {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, best: None }
    }
}

/// An [`Outcome`] without its evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The level can be won.
    Solved,
    /// The level cannot be won.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

keywords!(Verdict, "a verdict", Solved = "solved", Unsolvable = "unsolvable", Unknown = "unknown");

/// Moves that win a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves in order. Under `slide`, each is one unit of the metric.
    pub moves: Vec<Move>,
    /// Whether no solution is shorter. Under `exit` all have the same length.
    pub optimal: bool,
}

/// Why a level cannot be won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Some pieces can never leave.
    Jam(Jam),
    /// A search covered every play.
    #[non_exhaustive]
    Exhausted {
        /// The positions that it had to look at.
        states: u64,
    },
    /// A piece could not reach its target even if it were alone with the walls.
    #[non_exhaustive]
    Unreachable {
        /// The index of that piece.
        piece: usize,
    },
    /// The level is a tile puzzle, such as the 15-puzzle, and its tiles are in an order from which
    /// no moves lead to the goal: it would take an odd number of swaps, and moves make an even one.
    Parity,
}

/// Pieces that hold each other, or are held by walls, whatever else is removed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jam {
    /// Moves that remove all that can be removed.
    pub cleared: Vec<Move>,
    /// The indices of the pieces that remain, in order.
    pub stuck: Vec<usize>,
    /// One blocker for each direction of each stuck piece, and one for each linked set.
    pub blockers: Vec<Blocker>,
    /// The heart of the jam: the shortest ring of pieces that each block the one before. Or, for a
    /// piece that could not leave even if it were alone, what it meets in each direction.
    pub ring: Vec<Blocker>,
}

/// What stops a piece from moving in a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Blocker {
    /// The index of the piece that is stopped.
    pub piece: usize,
    /// The direction in which it sets out.
    pub direction: Direction,
    /// What it meets.
    pub by: Obstacle,
    /// Where it meets it.
    pub at: Cell,
}

/// Something in a piece's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The piece with this index. It is the snake itself where its own body blocks.
    Piece(usize),
    /// A wall.
    Wall,
    /// A cell that the head's route has already entered.
    Loop,
    /// The edge of the board, for a step that must stay on it. The cell is the last one inside.
    Edge,
}

/// Whether legal moves can lose a solvable level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeadEnds {
    /// Every play wins.
    No,
    /// After these legal moves pieces remain, and none is free.
    Yes(Vec<Move>),
    /// The budget ran out first.
    Undecided,
}

/// A search that stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// What ran out.
    pub reason: Stop,
    /// The positions seen until then.
    pub states: u64,
    /// No solution is shorter than this (`slide` rule only).
    pub lower_bound: Option<usize>,
    /// The length of the shortest solution found, if there is one.
    pub upper_bound: Option<usize>,
}

/// The bound that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// The timeout.
    Time,
    /// The bound on memory.
    Memory,
    /// The bound on positions.
    States,
    /// The caller's cancel flag.
    Cancelled,
}

keywords!(
    Stop,
    "a bound",
    Time = "timeout",
    Memory = "max-memory",
    States = "max-states",
    Cancelled = "cancelled"
);
