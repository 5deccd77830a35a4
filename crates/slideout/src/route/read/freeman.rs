//! Tells the `x0 y0` in front of a Freeman chain code from the code itself.

use super::cursor::syntax;
use crate::route::Notation;
use crate::{Error, Location};

/// What stands at the start of a chain code.
pub(super) struct Front {
    /// The bytes that `x0 y0` take up, or 0.
    pub length: usize,
    /// Whether they are only `x0 y0` if a code follows on a later line.
    pub needs_code: bool,
}

/// Looks at `bytes`, from the first digit or minus sign of the text on.
pub(super) fn front(bytes: &[u8], notation: Notation, at: Location) -> Result<Front, Error> {
    let none = Front { length: 0, needs_code: false };
    let line = bytes.split(|byte| b"\r\n#".contains(byte)).next().unwrap_or_default();
    let is_number = |byte: &u8| byte.is_ascii_digit() || *byte == b'-';
    let mut rest = line;
    // Each number, with the length of the line up to its end.
    let mut numbers = std::iter::from_fn(|| {
        let start = rest.iter().position(|byte| !b" \t,;\xc2\xa0".contains(byte))?;
        let length = rest[start..].iter().take_while(|byte| is_number(byte)).count();
        let number;
        (number, rest) = rest[start..].split_at(length);
        (length > 0).then_some((number, line.len() - rest.len()))
    });
    let (x, y, length) = match (notation, numbers.next(), numbers.next()) {
        (Notation::FreemanBare, ..) => return Ok(none),
        (_, Some((x, _)), Some((y, length))) if is_coordinate(x) && is_coordinate(y) => {
            (x, y, length)
        }
        (Notation::FreemanXy, ..) => return Err(syntax(at, "expected x0 y0 in front of the code")),
        _ => return Ok(none),
    };
    let could_be_code = x.iter().chain(y).all(|byte| (b'0'..=b'3').contains(byte));
    if notation == Notation::FreemanXy || !could_be_code {
        return Ok(Front { length, needs_code: false });
    }
    let mut lengths = numbers.map(|(number, _)| number.len());
    match (lengths.next(), lengths.next()) {
        (None, _) => Ok(Front { length, needs_code: true }),
        (Some(2..), None) => Ok(Front { length, needs_code: false }),
        (Some(1), Some(1)) if (x.len(), y.len()) == (1, 1) => Ok(none),
        _ => Err(doubt(at)),
    }
}

fn is_coordinate(number: &[u8]) -> bool {
    let digits = number.strip_prefix(b"-").unwrap_or(number);
    let is_padded = digits.len() > 1 && digits[0] == b'0';
    (1..=19).contains(&digits.len()) && !digits.contains(&b'-') && !is_padded
}

pub(super) fn doubt(at: Location) -> Error {
    let message = "the first two numbers may be x0 y0 or part of the code; write \
                   --notation freeman-xy if they are x0 y0, or else --notation freeman-bare";
    syntax(at, message)
}
