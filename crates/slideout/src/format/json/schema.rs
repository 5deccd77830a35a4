//! The JSON Schema of a level: the types' own, and those of the values that are read by hand.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::types::LevelJson;
use super::values::{CellJson, DirectionsJson, Label, TargetJson, Word};
use crate::model::level::MAX_EXIT_SIDE;
use crate::{Direction, OwnBody, Rule};

/// The JSON Schema of one level, for editors and for tools that write levels.
pub fn json_schema() -> String {
    format!("{:#}\n", schemars::schema_for!(LevelJson<'_>).as_value())
}

macro_rules! schema {
    ($type:ty, $name:literal, $generator:pat => $schema:tt) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

/// A pattern for one direction: a word or a letter, in any case.
const DIRECTION: &str =
    "([Uu][Pp]|[Dd][Oo][Ww][Nn]|[Ll][Ee][Ff][Tt]|[Rr][Ii][Gg][Hh][Tt]|[UDLRudlr])";

schema!(Label<'_>, "Label", _ => {"type": ["string", "number"]});
schema!(Word<Rule>, "Rule", _ => {"enum": [Rule::Exit, Rule::Slide]});
schema!(Word<OwnBody>, "OwnBody", _ => {"enum": [OwnBody::Passes, OwnBody::Blocks]});
schema!(Word<Direction>, "Direction", _ => {
    "description": "U, D, L or R, or the word. U is y - 1.",
    "type": "string",
    "pattern": format!("^{DIRECTION}$"),
});
schema!(DirectionsJson, "Directions", generator => {
    "description": "Directions in order of preference: \"LU\", \"left, up\" or [\"left\", \"up\"].",
    "anyOf": [
        {"type": "string", "pattern": format!("^({DIRECTION}[ ,|+/]*)+$")},
        {"type": "array", "minItems": 1, "items": generator.subschema_for::<Word<Direction>>()},
    ],
});
schema!(CellJson, "Cell", _ => {
    "description": "[x, y], from 0, with x to the right and y down.",
    "type": "array",
    "items": {"type": "integer", "minimum": 0, "maximum": MAX_EXIT_SIDE - 1},
    "minItems": 2,
    "maxItems": 2,
});
schema!(TargetJson, "Target", generator => {
    "anyOf": [generator.subschema_for::<CellJson>(), {"const": "out"}],
});
