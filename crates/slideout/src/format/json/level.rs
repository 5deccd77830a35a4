//! The keys of a level. Their comments are the descriptions in the schema.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::values::{CellJson, Label, Whole, Word, non_empty};
use crate::{Deflector, Direction, Level, LevelBuilder, OwnBody, Rule};

/// A board, its walls and its pieces.
// A level may have millions of pieces, so the reader and the writer each stream them through a
// list type of their own, `P`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a level, which is an object")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "slideout level"))]
pub(super) struct LevelJson<'a, P> {
    /// The version of this format.
    #[cfg_attr(feature = "schema", schemars(with = "Option<u32>", range(min = 1, max = 1)))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) version: Option<Whole>,
    /// What reports call the level.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    name: Option<Label<'a>>,
    /// The number of columns.
    #[cfg_attr(feature = "schema", schemars(with = "Option<u32>", range(min = 1, max = 4096)))]
    pub(super) width: Option<Whole>,
    /// The number of rows.
    #[cfg_attr(feature = "schema", schemars(with = "Option<u32>", range(min = 1, max = 4096)))]
    pub(super) height: Option<Whole>,
    /// How pieces move: "exit" (the default) or "slide".
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Word<Rule>>,
    /// Whether a snake's head "passes" its own body (the default), or the body "blocks" it.
    #[serde(skip_serializing_if = "Option::is_none")]
    own_body: Option<Word<OwnBody>>,
    /// The rows of a grid, in place of width, height, walls and pieces.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub(super) grid: Option<Vec<Label<'a>>>,
    /// The cells that no piece may enter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) walls: Option<Vec<CellJson>>,
    /// The pieces, in the order that decides which is first.
    pub(super) pieces: Option<P>,
    /// The cells that turn the heads of snakes.
    #[serde(skip_serializing_if = "Option::is_none")]
    deflectors: Option<Vec<DeflectorJson>>,
    /// Anything; it is kept as it is.
    #[serde(borrow, default, deserialize_with = "keep_null")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) meta: Option<&'a RawValue>,
    /// Where an editor finds this schema; it is not read.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    schema: Option<String>,
}

impl<'a, P> LevelJson<'a, P> {
    /// The keys that state `level`, leaving out those that have their default.
    pub(super) fn of(level: &'a Level, pieces: P, meta: Option<&'a RawValue>) -> Self {
        Self {
            version: None,
            name: level.name().map(Label::from),
            width: Some(Whole(level.width())),
            height: Some(Whole(level.height())),
            rule: Word::unless_default(level.rule()),
            own_body: Word::unless_default(level.own_body()),
            grid: None,
            walls: non_empty(level.walls(), |&cell| CellJson(cell)),
            pieces: Some(pieces),
            deflectors: non_empty(level.deflectors(), DeflectorJson::of),
            meta,
            schema: None,
        }
    }

    /// Gives `builder` all but the size, the pieces and `meta`, which the reader checks first.
    pub(super) fn add_to(&self, builder: &mut LevelBuilder) {
        if let Some(name) = &self.name {
            builder.name(&*name.0);
        }
        builder.rule(self.rule.unwrap_or_default().0);
        builder.own_body(self.own_body.unwrap_or_default().0);
        for wall in self.walls.iter().flatten() {
            builder.wall(wall.0);
        }
        for deflector in self.deflectors.iter().flatten() {
            builder.deflector(deflector.value());
        }
    }
}

fn keep_null<'de, D: Deserializer<'de>>(input: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(input).map(Some)
}

/// A cell that turns the head of a snake that enters it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a deflector, which is an object")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Deflector"))]
struct DeflectorJson {
    /// Where it lies.
    cell: CellJson,
    /// The direction in which the head goes on.
    direction: Word<Direction>,
    /// Whether it vanishes when a snake has left by way of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    once: Option<bool>,
}

impl DeflectorJson {
    fn of(&Deflector { cell, direction, once }: &Deflector) -> Self {
        Self { cell: CellJson(cell), direction: Word(direction), once: once.then_some(true) }
    }

    fn value(&self) -> Deflector {
        Deflector { cell: self.cell.0, direction: self.direction.0, once: self.once == Some(true) }
    }
}
