//! Writes SVG: numbers, and text that stays text.

use std::fmt;

use crate::printable;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        let _ = write!($out, $($format)*);
    }};
}
pub(super) use put;

/// A number rounded to so many decimals, without trailing zeros.
///
/// It is written by way of integers, which keeps float formatting out of a wasm build.
pub(super) struct Decimal(pub(super) f64, pub(super) u32);

/// A length, as exact as a picture needs it.
pub(super) fn number(value: f64) -> Decimal {
    Decimal(value, 2)
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = 10_u64.pow(self.1);
        let scaled = (self.0.abs() * unit as f64).round() as u64;
        let sign = if self.0 < 0.0 && scaled > 0 { "-" } else { "" };
        write!(f, "{sign}{}", scaled / unit)?;
        let (mut fraction, mut digits) = (scaled % unit, self.1 as usize);
        if fraction == 0 {
            return Ok(());
        }
        while fraction % 10 == 0 {
            (fraction, digits) = (fraction / 10, digits - 1);
        }
        write!(f, ".{fraction:0digits$}")
    }
}

/// A number as letters: `a` to `z`, then `aa` and so on.
pub(super) fn letters(number: usize) -> String {
    let mut text = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    text.push(char::from(b'a' + (number % 26) as u8));
    text
}

/// Users' text, safe as the content of an element or an attribute.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            // XML forbids these two, even as references.
            '\u{fffe}' | '\u{ffff}' => character.escape_unicode().fmt(f),
            _ => character.fmt(f),
        })
    }
}

/// A generous guess at a character's width in ems, since the reader's font is unknown.
fn advance(character: char) -> f64 {
    match character {
        'W' | 'M' | 'm' | 'w' | '@' | '%' | '…' | '\u{1100}'.. => 1.05,
        'A'..='Z' | '#' | '&' | '<' | '>' | '=' | '+' => 0.8,
        ' ' | ',' | '.' | ':' | '\'' | 'i' | 'j' | 'l' => 0.37,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.49,
        _ => 0.7,
    }
}

/// One line of text, made to fit a width.
pub(super) struct Fitted {
    text: String,
    pub(super) size: f64,
    pub(super) width: f64,
}

impl Fitted {
    /// Shrinks `text` from the `largest` font size to the `smallest`, then cuts it short.
    pub(super) fn new(text: &str, room: f64, smallest: f64, largest: f64) -> Self {
        let ems_of = |text: &str| text.chars().map(advance).sum::<f64>();
        let most = room / smallest;
        let head: String = text.chars().take((most / advance(' ')) as usize + 2).collect();
        let mut text = printable(&head).into_owned();
        let mut ems = ems_of(&text);
        if ems > most {
            ems += advance('…');
            while ems > most && text.chars().nth(1).is_some() {
                ems -= text.pop().map_or(0.0, advance);
            }
            text.push('…');
        }
        let size = (room / ems).clamp(smallest, largest).floor();
        Self { text, size, width: ems * size }
    }

    /// Writes it with its middle at height `y`, anchored at `x`.
    pub(super) fn write(&self, out: &mut String, x: f64, y: f64, attributes: impl fmt::Display) {
        let (x, y, size) = (number(x), number(y + self.size * 0.36), number(self.size));
        let text = Escaped(&self.text);
        put!(out, r#"<text x="{x}" y="{y}" font-size="{size}" {attributes}>{text}</text>"#);
    }
}
