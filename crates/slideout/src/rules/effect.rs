//! What the referee says of a move: what it does, or why it is not allowed.

use super::locks::Holder;
use crate::{Blocker, Direction, Door, Level, Move, PieceSpec};

/// What a legal move does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// The move in full: every step on the board, and the direction in which the piece leaves.
    pub turn: Move,
    /// The part of each piece that moves. The piece that the move names comes first.
    pub motions: Vec<Motion>,
    /// The indices of the pieces whose last lock it opens.
    pub unlocked: Vec<usize>,
    /// The indices of the doors that it opens.
    pub opened: Vec<usize>,
}

impl Effect {
    pub(super) fn new(turn: Move, motions: Vec<Motion>) -> Self {
        Self { turn, motions, unlocked: Vec::new(), opened: Vec::new() }
    }

    /// Notes a lock that the move has opened. Pieces and doors are destructured in full, since a
    /// new key that changes during play needs its own place in an effect.
    pub(super) fn note_opened(&mut self, level: &Level, holder: Holder) {
        match holder {
            Holder::Piece(piece) => {
                let PieceSpec {
                    needs: _,
                    // A motion tells of these.
                    cells: _,
                    colors: _,
                    gives: _,
                    // These never change.
                    id: _,
                    snake: _,
                    directions: _,
                    link: _,
                    target: _,
                } = level.piece(piece).spec();
                self.unlocked.push(piece);
            }
            Holder::Door(door) => {
                let Door { needs: _, cells: _, side: _, colors: _ } = level.doors()[door];
                self.opened.push(door);
            }
        }
    }
}

/// One piece's part in a move. It takes the steps of the move's path, and then perhaps runs out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motion {
    /// The index of the piece.
    pub piece: usize,
    /// The direction in which it starts its run off the board, if it makes one.
    pub out: Option<Direction>,
    /// Whether only its outer layer makes that run, while the rest stays.
    pub sheds: bool,
    /// The indices of the deflectors that its head enters, in order. One-use ones then vanish.
    pub deflectors: Vec<usize>,
}

impl Motion {
    pub(super) fn staying(piece: usize) -> Self {
        Self { piece, out: None, sheds: false, deflectors: Vec::new() }
    }

    pub(super) fn leaving(piece: usize, direction: Direction) -> Self {
        Self { out: Some(direction), ..Self::staying(piece) }
    }
}

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// The level has no piece with that index.
    NoSuchPiece,
    /// The piece has left already.
    Gone,
    /// The piece, or one linked to it, may not move in this direction.
    WrongDirection(Direction),
    /// The piece, or one linked to it, hits something or is locked.
    Blocked(Blocker),
    /// Under the `exit` rule a piece cannot stop on the board.
    CannotStop,
    /// Under `slide` and `glide`, only a piece bound for `out` may leave.
    CannotLeave,
    /// A piece with inner layers or linked partners must stand at its exit before it leaves.
    NotAtExit,
    /// Under `glide`, the move states another run than the one that the piece would make.
    #[non_exhaustive]
    WrongRun {
        /// The direction of the run.
        direction: Direction,
        /// The steps that the piece would take before it stops; `None` if it would leave.
        steps: Option<usize>,
    },
    /// The level's `move_limit` is used up.
    OutOfMoves,
}

impl From<Blocker> for Illegal {
    fn from(blocker: Blocker) -> Self {
        Self::Blocked(blocker)
    }
}
