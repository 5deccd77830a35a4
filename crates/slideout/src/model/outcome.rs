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

    /// Whether a win of this `length` is a shortest one; `None` if the search cannot tell.
    #[doc(hidden)]
    pub fn is_shortest(&self, length: usize) -> Option<bool> {
        let (lower_bound, found) = self.bounds();
        if found.is_some_and(|found| found < length) {
            Some(false)
        } else {
            (lower_bound >= length).then_some(true)
        }
    }

    /// A length that no win is shorter than, and that of the shortest win found.
    pub(crate) fn bounds(&self) -> (usize, Option<usize>) {
        match self {
            Self::Solved(found) => (found.lower_bound, Some(found.moves.len())),
            Self::Unknown(stop) => (stop.lower_bound.unwrap_or(0), stop.upper_bound),
            Self::Unsolvable(_) => (usize::MAX, None),
        }
    }

    /// This outcome, or a win that was known before the search, unless the search found a shorter
    /// one. Either keeps the better lower bound.
    pub(crate) fn or_known_win(self, known: Option<Solution>) -> Self {
        let Some(known) = known else { return self };
        let (moves, lower_bound) = match self {
            Self::Solved(found) if found.moves.len() < known.moves.len() => {
                (found.moves, found.lower_bound)
            }
            Self::Solved(found) => (known.moves, found.lower_bound),
            Self::Unknown(stop) => (known.moves, stop.lower_bound.unwrap_or(0)),
            Self::Unsolvable(_) => (known.moves, 0),
        };
        Self::Solved(Solution::at_least(moves, lower_bound.max(known.lower_bound)))
    }

    /// Why the search stopped, if it gave no answer.
    #[doc(hidden)]
    pub fn undecided(&self) -> Option<&Undecided> {
        match self {
            Self::Unknown(undecided) => Some(undecided),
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

/// An outcome, and what was found on the way to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The answer.
    pub outcome: Outcome,
    /// If that is [`Outcome::Unknown`], the shortest win that was found, if any was.
    pub best: Option<Vec<Move>>,
}

impl Attempt {
    /// The outcome for a caller to whom any win is an answer, proven shortest or not.
    pub(crate) fn accepting_best(self) -> Outcome {
        match self {
            Self { outcome: Outcome::Unknown(stop), best: Some(moves) } => {
                Outcome::Solved(Solution::at_least(moves, stop.lower_bound.unwrap_or(0)))
            }
            Self { outcome, .. } => outcome,
        }
    }

    /// Forgets the best win unless it passes a test.
    pub(crate) fn keeping_best_if(mut self, is_good: impl Fn(&[Move]) -> bool) -> Self {
        self.best = self.best.filter(|best| is_good(best));
        if let (Outcome::Unknown(undecided), None) = (&mut self.outcome, &self.best) {
            undecided.upper_bound = None;
        }
        self
    }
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
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
    /// No solution is shorter than this. It is the length of this one if that is `optimal`.
    pub lower_bound: usize,
}

impl Solution {
    /// A win that is proven shortest.
    pub(crate) fn shortest(moves: Vec<Move>) -> Self {
        Self::at_least(moves, usize::MAX)
    }

    /// A win, with the proof that none is shorter than `lower_bound`.
    pub(crate) fn at_least(moves: Vec<Move>, lower_bound: usize) -> Self {
        let lower_bound = lower_bound.min(moves.len());
        Self { optimal: lower_bound == moves.len(), lower_bound, moves }
    }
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
    /// Some pieces can never reach a way out, whatever else leaves.
    Stranded(Stranded),
    /// No win is short enough for the level's move limit.
    #[non_exhaustive]
    MoveLimit {
        /// The moves that are left.
        move_limit: usize,
        /// No win takes fewer moves than this.
        lower_bound: usize,
    },
}

/// Pieces that can never leave a level under `slide` or `glide`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stranded {
    /// Harmless moves that remove other pieces first. They need not remove all that could leave.
    pub cleared: Vec<Move>,
    /// The index of each piece that should leave but is sure to remain, and why it does.
    pub pieces: Vec<(usize, Trap)>,
    /// The positions that the search had to look at.
    pub states: u64,
}

/// Why a piece can never leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trap {
    /// Even alone, and with every door open, it could reach no exit that admits it and is wide
    /// enough.
    NoExit,
    /// It is locked, and the counter never gets high enough.
    Lock(UnmetNeed),
    /// Only doors that stay shut would let it out. This is the index of one, and what it lacks.
    ShutDoor(usize, UnmetNeed),
    /// Other pieces are in its way, however they move.
    BoxedIn,
}

/// A need of a piece or a door that is not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct UnmetNeed {
    /// Its index among the needs of that piece or door.
    pub need: usize,
    /// Where its counter stands.
    pub reached: u32,
}

/// Pieces that hold each other, or are held by walls, whatever else is removed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jam {
    /// Moves that remove all that can be removed.
    pub cleared: Vec<Move>,
    /// The indices of the pieces that remain, in order.
    pub stuck: Vec<usize>,
    /// One blocker for each direction of each stuck piece, and one for each linked group.
    pub blockers: Vec<Blocker>,
    /// The cause of the jam: the shortest ring of pieces that each block the one before. Or, for a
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
    /// Under `glide`, nothing: the piece would run off the board, which it may not leave.
    OpenEdge,
    /// A fence, on the side of the cell that the piece would cross, or one that would cut the piece.
    Fence,
    /// A colored floor that does not admit the piece.
    Floor,
    /// The door with this index, for a step, or for a piece of a color that it does not admit.
    Door(usize),
    /// The door with this index, which would admit the piece but is still shut.
    ShutDoor(usize, UnmetNeed),
    /// The piece's own lock. The cell is one of its own.
    Lock(UnmetNeed),
}

/// Whether legal moves can lose a solvable level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeadEnds {
    /// The level can still be won after any legal moves, its move limit aside.
    No,
    /// After these legal moves it cannot be won. Under `exit`, no piece is free then.
    Yes(Vec<Move>),
    /// The budget ran out first.
    Undecided,
}

impl DeadEnds {
    pub(crate) fn from_search(found: Result<Option<Vec<Move>>, Stop>) -> Self {
        found.map_or(Self::Undecided, |moves| moves.map_or(Self::No, Self::Yes))
    }
}

/// A search that stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// What ran out.
    pub reason: Stop,
    /// The positions seen until then.
    pub states: u64,
    /// No solution is shorter than this, where the search can tell.
    pub lower_bound: Option<usize>,
    /// The length of the shortest solution found, if there is one.
    pub upper_bound: Option<usize>,
}

impl Undecided {
    /// What a solver answers once it has proven that every solution is too long to be of use.
    pub(crate) fn too_long(lower_bound: usize) -> Self {
        Self { reason: Stop::States, states: 0, lower_bound: Some(lower_bound), upper_bound: None }
    }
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
