//! Writes a level as one line of JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::level::LevelJson;
use super::piece::PieceJson;
use super::values::one_line;
use crate::Level;
use crate::model::printable::is_unprintable;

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

/// A JSON string that is also safe on a terminal.
pub(in crate::format) fn string(text: &str) -> String {
    printable_json(&text)
}

fn printable_json(value: &impl Serialize) -> String {
    let mut output = serde_json::Serializer::with_formatter(Vec::new(), EscapeUnprintable);
    value.serialize(&mut output).expect("writing to memory cannot fail");
    String::from_utf8(output.into_inner()).expect("JSON is UTF-8")
}

/// Also escapes the characters that JSON allows but a terminal would obey.
struct EscapeUnprintable;

impl Formatter for EscapeUnprintable {
    fn write_string_fragment<W>(&mut self, output: &mut W, text: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        let mut written = 0;
        for (at, character) in text.char_indices().filter(|&(_, c)| is_unprintable(c)) {
            write!(output, "{}\\u{:04x}", &text[written..at], u32::from(character))?;
            written = at + character.len_utf8();
        }
        output.write_all(&text.as_bytes()[written..])
    }
}
