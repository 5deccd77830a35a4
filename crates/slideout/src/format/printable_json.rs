//! JSON that is also safe on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::model::printable::is_unprintable;

pub(super) fn printable_json(value: &impl Serialize) -> String {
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
