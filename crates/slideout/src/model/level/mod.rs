//! A checked level. [`LevelBuilder::build`] is the only way to one, so nothing later checks again.

mod builder;
mod lanes;
mod piece;
mod validate;

use std::sync::{Arc, OnceLock};

pub use builder::LevelBuilder;
pub(crate) use lanes::{Lanes, WALL};
use piece::PieceTable;
pub use piece::{Piece, PieceSpec, Target};

use crate::model::keyword::keywords;
use crate::{Cell, Direction};

/// The longest side of a board under the `exit` rule.
pub(crate) const MAX_EXIT_SIDE: u32 = 4096;
/// The longest side of a board under the `slide` rule.
pub(crate) const MAX_SLIDE_SIDE: u32 = 64;
/// The most pieces under the `slide` rule.
pub(crate) const MAX_SLIDE_PIECES: usize = 255;

/// How pieces move, and what wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A piece leaves in one go or does not move; the goal is an empty board.
    #[default]
    Exit,
    /// A piece may stop anywhere; the goal is every piece at its target.
    Slide,
}

keywords!(Rule, "a rule", Exit = "exit", Slide = "slide");

/// Whether a snake's own body stops its head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OwnBody {
    /// The head passes over it.
    #[default]
    Passes,
    /// It blocks like any other piece.
    Blocks,
}

keywords!(OwnBody, "a value of own_body", Passes = "passes", Blocks = "blocks");

/// A cell that turns the head of a snake that enters it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Deflector {
    /// Where it lies.
    pub cell: Cell,
    /// The direction in which the head goes on.
    pub direction: Direction,
    /// Whether it vanishes when a snake has left by way of it.
    pub once: bool,
}

impl Deflector {
    /// A deflector that stays.
    pub fn permanent(cell: Cell, direction: Direction) -> Self {
        Self { cell, direction, once: false }
    }

    /// A deflector that works once.
    pub fn once(cell: Cell, direction: Direction) -> Self {
        Self { cell, direction, once: true }
    }
}

/// A board with its walls and pieces, known to be well formed. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Level(Arc<Checked>);

/// All that describes a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    name: Option<String>,
    meta: Option<String>,
    width: u32,
    height: u32,
    rule: Rule,
    own_body: OwnBody,
    walls: Vec<Cell>,
    deflectors: Vec<Deflector>,
    pieces: PieceTable,
}

#[derive(Debug)]
struct Checked {
    parts: Parts,
    /// Piece indices, sorted by id.
    by_id: Vec<u32>,
    /// The members of each linked set, in order.
    links: Vec<Vec<usize>>,
    rows: Lanes,
    columns: OnceLock<Lanes>,
}

impl Level {
    /// Starts to describe a level on a board of this size.
    pub fn builder(width: u32, height: u32) -> LevelBuilder {
        LevelBuilder::new(width, height)
    }

    /// The level's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.0.parts.name.as_deref()
    }

    /// The level's `meta` value, as JSON text.
    pub fn meta(&self) -> Option<&str> {
        self.0.parts.meta.as_deref()
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.0.parts.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.parts.height
    }

    /// How pieces move.
    pub fn rule(&self) -> Rule {
        self.0.parts.rule
    }

    /// Whether a snake's own body stops its head.
    pub fn own_body(&self) -> OwnBody {
        self.0.parts.own_body
    }

    /// The cells that no piece may enter.
    pub fn walls(&self) -> &[Cell] {
        &self.0.parts.walls
    }

    /// The cells that turn snakes.
    pub fn deflectors(&self) -> &[Deflector] {
        &self.0.parts.deflectors
    }

    /// The pieces, in the order that decides which is "first".
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece<'_>> + DoubleEndedIterator + Clone {
        (0..self.piece_count()).map(|index| self.piece(index))
    }

    /// The number of pieces.
    pub fn piece_count(&self) -> usize {
        self.0.parts.pieces.len()
    }

    /// The piece with this index, as found in moves and proofs.
    ///
    /// # Panics
    /// If `index` is not below [`piece_count`](Self::piece_count).
    pub fn piece(&self, index: usize) -> Piece<'_> {
        Piece::new(&self.0.parts.pieces, index)
    }

    /// The piece with this id.
    pub fn find(&self, id: &str) -> Option<Piece<'_>> {
        let key = |&index: &u32| validate::id_order(self.piece(index as usize).id());
        let place = self.0.by_id.binary_search_by_key(&validate::id_order(id), key).ok()?;
        Some(self.piece(self.0.by_id[place] as usize))
    }

    /// A builder that holds this level, to make a changed copy.
    pub fn to_builder(&self) -> LevelBuilder {
        let mut builder = self.board_builder();
        for &deflector in self.deflectors() {
            builder.deflector(deflector);
        }
        for piece in self.pieces() {
            builder.piece(piece.spec());
        }
        builder
    }

    /// A builder that holds all but the pieces and the deflectors.
    pub(crate) fn board_builder(&self) -> LevelBuilder {
        let parts = &self.0.parts;
        LevelBuilder::from_parts(Parts {
            name: parts.name.clone(),
            meta: parts.meta.clone(),
            walls: parts.walls.clone(),
            deflectors: Vec::new(),
            pieces: PieceTable::default(),
            ..*parts
        })
    }

    /// The pieces that leave together with `piece`, itself included, in order.
    pub(crate) fn linked_set(&self, piece: usize) -> impl Iterator<Item = usize> + Clone {
        let members = self.piece(piece).link_index().map(|link| &self.0.links[link]);
        members.into_iter().flatten().copied().chain(members.is_none().then_some(piece))
    }

    /// The first piece of the linked set of `piece`, which stands for the set.
    pub(crate) fn leader(&self, piece: usize) -> usize {
        self.piece(piece).link_index().map_or(piece, |link| self.0.links[link][0])
    }

    /// What stands in each row or column along `direction`: walls, and pieces by their index.
    pub(crate) fn lanes(&self, direction: Direction) -> &Lanes {
        if direction.is_horizontal() {
            return &self.0.rows;
        }
        self.0.columns.get_or_init(|| self.0.rows.transposed(self.width()))
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.0.parts == other.0.parts
    }
}

impl Eq for Level {}
