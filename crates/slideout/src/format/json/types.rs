//! A level as JSON spells it. The schema is generated from these types and their comments.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::values::{CellJson, DirectionsJson, Label, TargetJson, Whole, Word};
use crate::{Cell, Direction, Directions, Level, LevelBuilder, OwnBody, PieceSpec, Rule, Target};

/// A board, its walls and its pieces.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a level, which is an object")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(title = "slideout level", extend("oneOf" = [
    {"required": ["width", "height", "pieces"], "not": {"required": ["grid"]}},
    {"required": ["grid"], "not": {"anyOf": [{"required": ["walls"]}, {"required": ["pieces"]}]}},
])))]
pub(super) struct LevelJson<'a> {
    /// The version of this format.
    #[cfg_attr(feature = "schema", schemars(with = "Option<u32>", range(min = 1, max = 1)))]
    pub(super) version: Option<Whole>,
    /// What reports call the level.
    #[serde(borrow)]
    pub(super) name: Option<Label<'a>>,
    /// The number of columns.
    #[cfg_attr(feature = "schema", schemars(with = "Option<u32>", range(min = 1, max = 4096)))]
    pub(super) width: Option<Whole>,
    /// The number of rows.
    #[cfg_attr(feature = "schema", schemars(with = "Option<u32>", range(min = 1, max = 4096)))]
    pub(super) height: Option<Whole>,
    /// How pieces move: "exit" (the default) or "slide".
    pub(super) rule: Option<Word<Rule>>,
    /// Whether a snake's head "passes" its own body (the default), or the body "blocks" it.
    pub(super) own_body: Option<Word<OwnBody>>,
    /// The rows of a grid, in place of width, height, walls and pieces.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<String>>"))]
    #[serde(borrow)]
    pub(super) grid: Option<Vec<Label<'a>>>,
    /// The cells that no piece may enter.
    pub(super) walls: Option<Vec<CellJson>>,
    /// The pieces, in the order that decides which is first.
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<PieceJson>>"))]
    pub(super) pieces: Option<Pieces>,
    /// The cells that turn the heads of snakes.
    pub(super) deflectors: Option<Vec<DeflectorJson>>,
    /// Anything; it is kept as it is.
    #[serde(borrow, default, deserialize_with = "even_null")]
    pub(super) meta: Option<&'a RawValue>,
    /// Where an editor finds this schema; it is not read.
    #[serde(rename = "$schema")]
    pub(super) _schema: Option<String>,
}

/// A rigid piece, with "cells", or a snake, with "path".
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a piece, which is an object")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Piece", extend("oneOf" = [
    {"required": ["cells"]},
    {"required": ["path"]},
])))]
struct PieceJson<'a> {
    /// Its label, unique in the level.
    #[serde(borrow)]
    id: Label<'a>,
    /// The cells of a rigid piece, in any order.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    cells: Option<Vec<CellJson>>,
    /// The cells of a snake, from head to tail.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    path: Option<Vec<CellJson>>,
    /// Where it may move. The default is R under "exit", UDLR under "slide", and from neck to head
    /// for a snake.
    directions: Option<DirectionsJson>,
    /// Pieces with the same link leave together ("exit" only).
    #[serde(borrow)]
    link: Option<Label<'a>>,
    /// Where the top-left corner of its bounding box must end, or "out" ("slide" only).
    target: Option<TargetJson>,
}

/// A cell that turns the head of a snake that enters it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a deflector, which is an object")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Deflector"))]
pub(super) struct DeflectorJson {
    /// Where it lies.
    pub(super) cell: CellJson,
    /// The direction in which the head goes on.
    pub(super) direction: Word<Direction>,
    /// Whether it vanishes when a snake has left by way of it.
    pub(super) once: Option<bool>,
}

fn even_null<'de, D: Deserializer<'de>>(input: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(input).map(Some)
}

/// The pieces go straight into a builder, since a level may have millions.
pub(super) struct Pieces(pub(super) LevelBuilder);

impl<'de> Deserialize<'de> for Pieces {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Pieces(Level::builder(0, 0)))
    }
}

impl<'de> Visitor<'de> for Pieces {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of pieces")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        let mut cells = Vec::new();
        while let Some(piece) = items.next_element::<PieceJson<'_>>()? {
            let id = &*piece.id.0;
            let ((Some(listed), None) | (None, Some(listed))) = (&piece.cells, &piece.path) else {
                let why = "needs either \"cells\" (a rigid piece) or \"path\" (a snake)";
                return Err(de::Error::custom(format_args!(
                    "piece {} {why}",
                    crate::text::quote(id)
                )));
            };
            cells.clear();
            cells.extend(listed.iter().map(|cell| cell.0));
            self.0.piece(piece_spec(
                id,
                &cells,
                piece.path.is_some(),
                piece.directions.map(|directions| directions.0),
                piece.link.as_ref().map(|link| &*link.0),
                piece.target.map(|target| target.0),
            ));
        }
        Ok(self)
    }
}

#[inline]
pub(super) fn piece_spec<'a>(
    id: &'a str,
    cells: &'a [Cell],
    is_snake: bool,
    directions: Option<Directions>,
    link: Option<&'a str>,
    target: Option<Target>,
) -> PieceSpec<'a> {
    let spec = if is_snake { PieceSpec::snake(id, cells) } else { PieceSpec::rigid(id, cells) };
    let spec = directions.map_or(spec, |directions| spec.directions(directions));
    let spec = link.map_or(spec, |link| spec.link(link));
    target.map_or(spec, |target| spec.target(target))
}
