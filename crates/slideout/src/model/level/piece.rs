//! Pieces: how they are described, stored and looked at.

use std::fmt;

use crate::{Cell, Direction, Directions};

/// Where a piece must end under the `slide` rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Target {
    /// The top-left corner of its bounding box must lie on this cell.
    Cell(Cell),
    /// It must leave the board.
    Out,
}

/// The unchecked description of a piece, for [`LevelBuilder::piece`](super::LevelBuilder::piece).
#[derive(Clone, Copy, Debug)]
pub struct PieceSpec<'a> {
    pub(super) id: &'a str,
    pub(super) cells: &'a [Cell],
    pub(super) snake: bool,
    pub(super) directions: Option<Directions>,
    pub(super) link: Option<&'a str>,
    pub(super) target: Option<Target>,
}

impl<'a> PieceSpec<'a> {
    /// A rigid piece: any set of cells.
    pub fn rigid(id: &'a str, cells: &'a [Cell]) -> Self {
        Self { id, cells, snake: false, directions: None, link: None, target: None }
    }

    /// A snake: a path of neighbouring cells, head first.
    pub fn snake(id: &'a str, path: &'a [Cell]) -> Self {
        Self { snake: true, ..Self::rigid(id, path) }
    }

    /// Sets the directions in which it may move.
    #[must_use]
    pub fn directions(self, directions: impl Into<Directions>) -> Self {
        Self { directions: Some(directions.into()), ..self }
    }

    /// Makes it leave together with the other pieces of this link.
    #[must_use]
    pub fn link(self, link: &'a str) -> Self {
        Self { link: Some(link), ..self }
    }

    /// Sets where it must end.
    #[must_use]
    pub fn target(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The same piece on other cells.
    pub(crate) fn on(self, cells: &'a [Cell]) -> Self {
        Self { cells, ..self }
    }
}

/// All pieces of a level in a few flat arrays, since a board may hold millions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PieceTable {
    pub(super) records: Vec<Record>,
    pub(super) ids: String,
    pub(super) cells: Vec<Cell>,
    pub(super) link_names: Vec<String>,
    /// Empty, or as long as the last piece with a target needs.
    pub(super) targets: Vec<Option<Target>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Record {
    pub(super) id_end: u32,
    pub(super) cells_end: u32,
    pub(super) link: u32,
    /// `None` only until the builder fills in the default.
    pub(super) directions: Option<Directions>,
    pub(super) snake: bool,
}

pub(super) const NO_LINK: u32 = u32::MAX;

impl PieceTable {
    pub(super) fn len(&self) -> usize {
        self.records.len()
    }
}

/// A piece of a [`Level`](super::Level), where it starts.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    table: &'a PieceTable,
    record: &'a Record,
    index: usize,
}

impl<'a> Piece<'a> {
    #[inline]
    pub(super) fn new(table: &'a PieceTable, index: usize) -> Self {
        Self { table, record: &table.records[index], index }
    }

    #[inline]
    fn previous(self) -> Option<&'a Record> {
        self.table.records.get(self.index.wrapping_sub(1))
    }

    /// Its place among the level's pieces, by which moves and proofs name it.
    pub fn index(self) -> usize {
        self.index
    }

    /// Its label, as written.
    #[inline]
    pub fn id(self) -> &'a str {
        let start = self.previous().map_or(0, |record| record.id_end);
        &self.table.ids[start as usize..self.record.id_end as usize]
    }

    /// Its cells; for a snake, from head to tail.
    #[inline]
    pub fn cells(self) -> &'a [Cell] {
        let start = self.previous().map_or(0, |record| record.cells_end);
        &self.table.cells[start as usize..self.record.cells_end as usize]
    }

    /// Whether it follows its head rather than moving as one.
    pub fn is_snake(self) -> bool {
        self.record.snake
    }

    /// The directions in which it may move.
    #[inline]
    pub fn directions(self) -> Directions {
        self.record.directions.unwrap_or(Direction::Right.into())
    }

    /// The name of its link.
    pub fn link(self) -> Option<&'a str> {
        self.link_index().map(|link| self.table.link_names[link].as_str())
    }

    /// Where it must end. In a `slide` level that names no target, all are [`Target::Out`].
    pub fn target(self) -> Option<Target> {
        self.table.targets.get(self.index).copied().flatten()
    }

    /// Its description, to put it into another level.
    pub fn spec(self) -> PieceSpec<'a> {
        PieceSpec {
            id: self.id(),
            cells: self.cells(),
            snake: self.is_snake(),
            directions: self.record.directions,
            link: self.link(),
            target: self.target(),
        }
    }

    /// The number of its link, counting links in order of first use.
    pub(crate) fn link_index(self) -> Option<usize> {
        (self.record.link != NO_LINK).then_some(self.record.link as usize)
    }
}

impl fmt::Debug for Piece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spec().fmt(f)
    }
}
