//! What there is to draw: a level, at its start or part-way through a play.

use super::palette::{COLOURS, Colour};
use super::path::{CELL, Point};
use crate::rules::Position;
use crate::{Deflector, Level};

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) level: &'a Level,
    /// `None` at the start, which spares a large level the cost of a position.
    pub(super) position: Option<&'a Position>,
    /// For each piece, its place in [`COLOURS`].
    pub(super) colours: &'a [u8],
}

impl Scene<'_> {
    /// The size of the board, in the picture's units.
    pub(super) fn size(self) -> Point {
        Point::new(self.level.width() as i32, self.level.height() as i32) * CELL
    }

    /// The number of cells along the board's longer side.
    pub(super) fn side(self) -> u32 {
        self.level.width().max(self.level.height())
    }

    pub(super) fn colour(self, piece: usize) -> Colour {
        COLOURS[usize::from(self.colours[piece])]
    }

    /// The pieces that are on the board.
    pub(super) fn pieces(self) -> impl Iterator<Item = usize> {
        (0..self.level.piece_count())
            .filter(move |&piece| self.position.is_none_or(|position| position.is_on_board(piece)))
    }

    /// Where a piece on the board is.
    pub(super) fn cells(self, piece: usize) -> impl DoubleEndedIterator<Item = Point> + Clone {
        let cells = self.level.piece(piece).cells();
        let first = self.position.and_then(|position| position.cells(piece).next());
        let shift = Point::from(first.unwrap_or(cells[0])) - cells[0].into();
        cells.iter().map(move |&cell| Point::from(cell) + shift)
    }

    pub(super) fn deflectors(self) -> Vec<Deflector> {
        match self.position {
            Some(position) => {
                position.deflectors().map(|index| self.level.deflectors()[index]).collect()
            }
            None => self.level.deflectors().to_vec(),
        }
    }

    /// A position of its own, on which to try moves.
    pub(super) fn to_position(self) -> Position {
        self.position.cloned().unwrap_or_else(|| Position::new(self.level))
    }
}
