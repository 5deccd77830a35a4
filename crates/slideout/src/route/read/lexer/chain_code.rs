//! Freeman chain codes: digits, `#` comments, and an `x0 y0` in front that looks like more digits.

use super::{LOOKAHEAD, Lexer};
use crate::route::Notation;
use crate::route::kernel::{CHAIN_CODE, UNBROKEN_CODE};
use crate::route::read::cursor::{pass_character, syntax};
use crate::route::read::grammar::Gap;
use crate::route::read::reading::Token;
use crate::{Error, Location};

#[derive(Default)]
pub(super) struct ChainCode {
    in_comment: bool,
    front: Front,
    has_code: bool,
}

/// What the first line holds.
#[derive(Clone, Copy, Default)]
enum Front {
    /// Codes, after an `x0 y0` or not.
    #[default]
    Other,
    /// Two numbers that were taken for `x0 y0`, but that could start a code with eight directions.
    Digits,
    /// Two numbers that could be codes. They are `x0 y0` only if later lines hold a code without gaps.
    Alone(Location),
    /// `x0 y0 code`, as in a file of contours. A gap within a later line means another contour.
    Contour,
}

impl ChainCode {
    pub fn warning(&self) -> Option<String> {
        let why = "the first two numbers are taken for the start, x0 y0, since a code has only the \
                   four directions 0 to 3; --notation freeman-xy confirms this reading";
        matches!(self.front, Front::Digits).then(|| why.into())
    }

    pub fn finish(&self) -> Result<(), Error> {
        match self.front {
            Front::Alone(at) if !self.has_code => Err(doubt(at)),
            _ => Ok(()),
        }
    }
}

impl Lexer {
    /// Takes the first token of a chain code, and maybe more of those that start before `limit`.
    pub(super) fn chain_code(
        &mut self,
        bytes: &[u8],
        notation: Notation,
        limit: usize,
    ) -> Result<usize, Error> {
        let (at, state) = (self.cursor, &mut self.state);
        match bytes[0] {
            b'\r' | b'\n' => state.chain_code.in_comment = false,
            _ if state.chain_code.in_comment => {
                return Ok(pass_character(&mut self.cursor, bytes).1);
            }
            b'#' => {
                (state.chain_code.in_comment, state.has_remark) = (true, true);
                return Ok(0);
            }
            b'0'..=b'9' | b'-' if !state.has_content => return self.pass_front(bytes, notation),
            b'0'..=b'3' => return self.codes(&bytes[..limit]),
            // `2(01)` is no group here, and must not pass for one.
            byte @ (b'(' | b')') => return Err(self.stray(byte.into(), at)),
            b'[' if self.grammar.is_touching() => return Err(self.stray('[', at)),
            _ => {}
        }
        self.mark(bytes)
    }

    fn pass_front(&mut self, bytes: &[u8], notation: Notation) -> Result<usize, Error> {
        let (length, front) = front(&bytes[..bytes.len().min(LOOKAHEAD)], notation, self.cursor)?;
        self.state.has_content = true;
        self.state.chain_code.front = front;

        let mut passed = 0;
        while passed < length {
            passed += match bytes[passed] {
                b'0'..=b'9' | b'-' => pass_character(&mut self.cursor, &bytes[passed..]).1,
                _ => self.mark(&bytes[passed..])?,
            };
        }
        self.grammar.gap(Gap::Line);
        Ok(passed)
    }

    fn codes(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        let charset = match (self.state.chain_code.front, self.grammar.has_gap_in_line()) {
            (Front::Other | Front::Digits, _) => &CHAIN_CODE,
            (_, false) => &UNBROKEN_CODE,
            (Front::Alone(at), true) => return Err(doubt(at)),
            (Front::Contour, true) => {
                let message = "after `x0 y0 code`, a gap may begin another contour; \
                               write --each-line if each line is one, or else close the gap";
                return Err(syntax(self.cursor, message));
            }
        };
        let step = charset.step(bytes[0]).expect("a digit up to 3");
        self.state.chain_code.has_code = true;
        self.grammar.token(Token::Step(step), self.cursor)?;
        self.cursor.column += 1;
        Ok(1 + self.more_moves(&bytes[1..], charset)?)
    }
}

/// Looks at `bytes`, from the text's first number on, and gives the length of `x0 y0`, or 0.
fn front(bytes: &[u8], notation: Notation, at: Location) -> Result<(usize, Front), Error> {
    let none = (0, Front::Other);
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
    let mut lengths = numbers.map(|(number, _)| number.len());
    match (lengths.next(), lengths.next()) {
        (Some(2..), None) => Ok((length, Front::Contour)),
        _ if notation == Notation::FreemanXy => Ok((length, Front::Other)),
        (next, _) if !could_be_code => {
            let could_be_eight_way = x.iter().chain(y).all(|byte| (b'0'..=b'7').contains(byte))
                && (next.is_some() || x.len() + y.len() == 2);
            Ok((length, if could_be_eight_way { Front::Digits } else { Front::Other }))
        }
        (None, _) => Ok((length, Front::Alone(at))),
        (Some(1), Some(1)) if (x.len(), y.len()) == (1, 1) => Ok(none),
        _ => Err(doubt(at)),
    }
}

fn is_coordinate(number: &[u8]) -> bool {
    let digits = number.strip_prefix(b"-").unwrap_or(number);
    let is_padded = digits.len() > 1 && digits[0] == b'0';
    (1..=19).contains(&digits.len()) && !digits.contains(&b'-') && !is_padded
}

fn doubt(at: Location) -> Error {
    let message = "the first two numbers may be x0 y0 or part of the code; write \
                   --notation freeman-xy if they are x0 y0, or else --notation freeman-bare";
    syntax(at, message).settled_by("notation", &[Notation::FreemanXy, Notation::FreemanBare])
}
