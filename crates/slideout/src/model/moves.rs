//! Moves, and the ways to count them.

use crate::Direction;
use crate::model::keyword::keywords;

/// One piece's turn: steps on the board, then perhaps a run off it.
///
/// A move with neither, as in a bare order, leaves by the piece's first free direction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The index of the piece in its level.
    pub piece: usize,
    /// Its steps on the board, one cell each (`slide` rule only).
    pub path: Vec<Direction>,
    /// The direction in which it then leaves.
    pub out: Option<Direction>,
}

impl Move {
    /// The piece leaves by its first free direction.
    pub fn tap(piece: usize) -> Self {
        Self::along(piece, Vec::new())
    }

    /// The piece leaves in `direction`.
    pub fn out(piece: usize, direction: Direction) -> Self {
        Self::tap(piece).then_out(direction)
    }

    /// The piece follows `path` and stops.
    pub fn along(piece: usize, path: Vec<Direction>) -> Self {
        Self { piece, path, out: None }
    }

    /// The same steps, followed by a run off the board.
    #[must_use]
    pub fn then_out(self, direction: Direction) -> Self {
        Self { out: Some(direction), ..self }
    }
}

/// The unit in which the length of a `slide` solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One piece along any path.
    #[default]
    Moves,
    /// One piece in a straight line.
    Slides,
    /// One piece by one cell; the run off the board counts as one.
    Steps,
}

keywords!(Metric, "a metric", Moves = "moves", Slides = "slides", Steps = "steps");

impl Metric {
    /// The length of a play. How its steps are split into [`Move`]s makes no difference.
    pub fn length(self, moves: &[Move]) -> usize {
        let mut length = 0;
        let mut last: Option<(usize, Option<Direction>)> = None;
        for turn in moves {
            let leaves = turn.out.is_some() || turn.path.is_empty();
            for direction in turn.path.iter().copied().map(Some).chain(leaves.then_some(turn.out)) {
                let goes_on = match self {
                    Self::Moves => last.is_some_and(|(piece, _)| piece == turn.piece),
                    Self::Slides => last == Some((turn.piece, direction)),
                    Self::Steps => false,
                };
                length += usize::from(!goes_on);
                last = Some((turn.piece, direction));
            }
        }
        length
    }
}
