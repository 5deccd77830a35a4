//! Links: the pieces with one link are a *group*, and a piece without a link is a group by itself.
//!
//! A group's members do not block each other while they move together. Under `exit` they leave
//! together. Under `slide` they step together, and leave one by one.

use super::position::Position;
use crate::model::level::WALL;

impl Position {
    /// The members of a piece's group that are on the board, with that piece first.
    pub(crate) fn movers(&self, piece: usize) -> impl Iterator<Item = usize> + Clone {
        let partners = self.level().group(piece);
        let partners = partners.filter(move |&other| other != piece && self.is_on_board(other));
        std::iter::once(piece).chain(partners)
    }

    pub(super) fn has_partners(&self, piece: usize) -> bool {
        self.mechanics().links && self.movers(piece).nth(1).is_some()
    }

    /// Whether what has this mark on the board is in the group of `piece`.
    #[inline]
    pub(super) fn moves_with(&self, piece: usize, mark: u32) -> bool {
        let level = self.level();
        mark as usize == piece
            || (mark != WALL && level.group_of(mark as usize) == level.group_of(piece))
    }

    /// The first piece on the board of each group.
    pub(crate) fn groups(&self) -> impl Iterator<Item = usize> {
        let first = |piece| self.level().group(piece).find(|&member| self.is_on_board(member));
        self.pieces().filter(move |&piece| first(piece) == Some(piece))
    }
}
