//! The line and column that reading has reached.

use crate::route::kernel;
use crate::{Error, Location};

/// Moves `cursor` over the character at the start of `bytes`, and returns it with its length.
/// CRLF is one `'\n'`.
#[inline]
pub(super) fn pass_character(cursor: &mut Location, bytes: &[u8]) -> (char, usize) {
    let (character, length) = match *bytes {
        [b'\r', b'\n', ..] => ('\n', 2),
        [b'\r', ..] => ('\n', 1),
        [byte @ ..0x80, ..] => (char::from(byte), 1),
        _ => beyond_ascii(bytes),
    };
    if character == '\n' {
        *cursor = Location { line: cursor.line + 1, column: 1 };
    } else {
        cursor.column += 1;
    }
    (character, length)
}

fn beyond_ascii(bytes: &[u8]) -> (char, usize) {
    let encoded = bytes.get(..bytes[0].leading_ones() as usize).unwrap_or_default();
    let encoded =
        if !encoded.is_empty() && str::from_utf8(encoded).is_ok() { encoded } else { &bytes[..1] };
    (String::from_utf8_lossy(encoded).chars().next().unwrap_or_default(), encoded.len())
}

/// Moves `cursor` over ASCII text that does not split a CRLF.
pub(super) fn pass_ascii(cursor: &mut Location, bytes: &[u8]) {
    if let Some(last_end) = memchr::memrchr2(b'\n', b'\r', bytes) {
        cursor.line += kernel::line_ends(bytes);
        cursor.column = (bytes.len() - last_end) as u64;
    } else {
        cursor.column += bytes.len() as u64;
    }
}

/// Shows the text around `error`, if it lies in `text`, which starts at `cursor`.
#[cold]
pub(super) fn with_excerpt(error: Error, text: &[u8], mut cursor: Location) -> Error {
    /// More than an excerpt shows on either side.
    const REACH: usize = 256;
    let Some(fault) = error.location() else { return error };
    let (mut line_start, mut at) = (0, 0);
    while at < text.len() && cursor != fault {
        at += pass_character(&mut cursor, &text[at..]).1;
        if cursor.column == 1 {
            line_start = at;
        }
    }
    if cursor != fault {
        return error;
    }
    let before = &text[line_start.max(at.saturating_sub(REACH))..at];
    let from = text[at..].iter().take(REACH).take_while(|byte| !b"\r\n".contains(byte)).count();
    error.showing(&String::from_utf8_lossy(before), &String::from_utf8_lossy(&text[at..at + from]))
}

pub(super) fn place(error: Error, at: Location) -> Error {
    error.at(at.line, at.column)
}

#[cold]
pub(super) fn syntax(at: Location, message: impl Into<String>) -> Error {
    place(Error::syntax(message), at)
}
