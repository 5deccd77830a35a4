//! Keeps users' text from acting on a terminal.

use std::borrow::Cow;

/// Escapes the characters that a terminal would obey rather than show.
///
/// ```
/// assert_eq!(slideout::printable("a\x1b[2Jb"), "a\\u{1b}[2Jb");
/// ```
#[doc(hidden)]
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if is_unprintable(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

/// Control characters, line separators, and the marks that reorder the text around them.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
