//! Writes a level as one line of JSON.

use serde::{Serialize, Serializer};

use super::level::LevelJson;
use super::piece::PieceJson;
use super::values::one_line;
use crate::Level;
use crate::format::printable_json::printable_json;

/// The level as one line of JSON, without a line end. Reading it gives an equal level.
///
/// ```
/// let json = slideout::format::to_json(&"a.".parse()?);
/// assert_eq!(json, r#"{"width":2,"height":1,"pieces":[{"id":"a","cells":[[0,0]],"directions":"R"}]}"#);
/// # Ok::<(), slideout::Error>(())
/// ```
pub fn to_json(level: &Level) -> String {
    let meta = level.meta().map(one_line);
    let meta = meta.as_deref().map(|meta| serde_json::from_str(meta).expect("meta is checked"));
    printable_json(&LevelJson::of(level, PiecesOf(level), meta))
}

struct PiecesOf<'a>(&'a Level);

impl Serialize for PiecesOf<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let (rule, with_targets) = (self.0.rule(), self.0.has_chosen_targets());
        output.collect_seq(self.0.pieces().map(|piece| PieceJson::of(piece, rule, with_targets)))
    }
}
