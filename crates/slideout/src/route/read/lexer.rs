//! Turns a route's bytes into tokens, and hands long stretches of moves to the kernel.

use super::alphabet::{Alphabet, Spelling};
use super::cursor::{pass_ascii, pass_character, place, syntax};
use super::freeman;
use super::grammar::{Gap, Grammar};
use super::reading::Token;
use crate::route::kernel::{Charset, PLAIN, Stretch};
use crate::route::tally::{Step, Tally};
use crate::route::{Answer, Notation, Options};
use crate::{Error, ErrorKind, Location};

/// How far past its first byte a token may have to look. The `x0 y0` of a chain code look furthest.
pub(super) const LOOKAHEAD: usize = 64;
/// The most bytes given to the kernel at once, so that they are still cached when their line ends
/// are counted.
const STRETCH: usize = 1 << 20;
/// What may follow a Markdown fence. Anything else there is read as moves, so none can be lost.
const FENCE_TAGS: [&str; 6] = ["plaintext", "plain", "text", "txt", "json", "csv"];

pub(super) struct Lexer {
    given: Option<Notation>,
    y_up: bool,
    grammar: Grammar,
    pub cursor: Location,
    state: State,
}

/// What is forgotten between routes.
struct State {
    alphabet: Alphabet,
    open_quote: Option<(char, Location)>,
    in_comment: bool,
    /// Whether there was a comment or a fence, and whether there was anything that counts.
    has_remark: bool,
    has_content: bool,
    /// The place of an `x0 y0` that no code has followed yet.
    doubtful_front: Option<Location>,
}

impl State {
    fn new(notation: Option<Notation>) -> Self {
        Self {
            alphabet: Alphabet::new(notation),
            open_quote: None,
            in_comment: false,
            has_remark: false,
            has_content: false,
            doubtful_front: None,
        }
    }
}

impl Lexer {
    pub fn new(options: &Options) -> Self {
        Self {
            given: options.notation,
            y_up: options.y_up,
            grammar: Grammar::new(options),
            cursor: Location { line: 1, column: 1 },
            state: State::new(options.notation),
        }
    }

    /// Starts on another route, on the next line.
    pub fn next_line(&mut self) {
        self.cursor = Location { line: self.cursor.line + 1, column: 1 };
        self.state = State::new(self.given);
        self.grammar.reset();
    }

    /// Whether the text held a comment or a fence, and nothing else.
    pub fn is_only_a_remark(&self) -> bool {
        self.state.has_remark && !self.state.has_content
    }

    /// Reads all that does not depend on bytes yet to come, which leaves [`LOOKAHEAD`] bytes at most,
    /// and returns its length.
    pub fn scan_part(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        self.scan(bytes, bytes.len().saturating_sub(LOOKAHEAD))
    }

    /// Reads the tokens that start before `limit`, and returns where they end.
    fn scan(&mut self, bytes: &[u8], limit: usize) -> Result<usize, Error> {
        let mut at = 0;
        if let Some(notation @ (Notation::Freeman | Notation::FreemanXy | Notation::FreemanBare)) =
            self.given
        {
            while at < limit {
                at += self.chain_code(&bytes[at..], notation, limit - at)?;
            }
            return Ok(at);
        }
        let plain = self.given == Some(Notation::Plain);
        while at < limit {
            let rest = &bytes[at..];
            if rest[0].is_ascii_digit() && !plain {
                self.state.has_content = true;
                self.grammar.digit(rest[0], self.cursor).map_err(|error| self.hint(error))?;
                self.cursor.column += 1;
                at += 1;
            } else if let Some(spelling) = Spelling::at_start_of(rest, !plain) {
                self.step(spelling, rest)?;
                at += spelling.length;
                at += self.more_moves(&bytes[at.min(limit)..limit])?;
            } else {
                at += self.mark(rest)?;
            }
        }
        Ok(at)
    }

    #[inline(always)]
    fn step(&mut self, spelling: Spelling, bytes: &[u8]) -> Result<(), Error> {
        let step = self.state.alphabet.read(spelling, bytes, self.cursor, &mut self.grammar)?;
        self.state.has_content = true;
        self.grammar.token(Token::Step(step), self.cursor)?;
        self.cursor.column += spelling.columns;
        Ok(())
    }

    /// Lets the kernel take what follows a move, if that looks like a stretch without counts.
    #[inline(always)]
    fn more_moves(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        match (self.state.alphabet.notation.and_then(Charset::of), bytes.first_chunk::<6>()) {
            (Some(charset), Some(next))
                if next.iter().fold(true, |all, &byte| all & charset.contains(byte)) =>
            {
                self.stretch(&bytes[..bytes.len().min(STRETCH)], charset)
            }
            _ => Ok(0),
        }
    }

    /// Takes moves and separators, all but the last move, which may have a count or begin a word.
    fn stretch(&mut self, bytes: &[u8], charset: &Charset) -> Result<usize, Error> {
        let (length, all) = charset.prefix(bytes);
        let mut steps = bytes[..length].iter().map(|&byte| charset.step(byte)).enumerate();
        let Some((length, Some(last))) = steps.rfind(|(_, step)| step.is_some()) else {
            return Ok(0);
        };
        let (bytes, last) = (&bytes[..length], Tally::of(last));
        let tally = Tally { x: all.x - last.x, y: all.y - last.y, steps: all.steps - 1 };
        self.grammar.token(Token::Stretch(&Stretch { bytes, charset, tally }), self.cursor)?;
        if tally.steps == length as u64 {
            self.cursor.column += tally.steps;
        } else {
            pass_ascii(&mut self.cursor, bytes);
        }
        Ok(length)
    }

    /// Takes what is neither a move nor a digit.
    #[inline(always)]
    fn mark(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        let at = self.cursor;
        let (character, length) = pass_character(&mut self.cursor, bytes);
        match character {
            '\n' => self.grammar.gap(Gap::Line),
            ' ' | '\t' => self.grammar.gap(Gap::Space),
            ',' | ';' if self.given != Some(Notation::Plain) => self.grammar.gap(Gap::Mark),
            _ => return Ok(length + self.rare_mark(character, &bytes[length..], at)?),
        }
        Ok(length)
    }

    /// Returns how much of what `follows` it takes too.
    fn rare_mark(&mut self, character: char, follows: &[u8], at: Location) -> Result<usize, Error> {
        match character {
            _ if character.is_whitespace() => self.grammar.gap(Gap::Space),
            _ if self.given == Some(Notation::Plain) => return Err(self.stray(character, at)),
            // Files that were joined keep their byte-order marks.
            '\u{feff}' => self.grammar.gap(Gap::Space),
            '|' | '/' => self.grammar.gap(Gap::Mark),
            // Anywhere else it could be a minus sign.
            '-' if self.grammar.is_touching()
                && follows.first().is_some_and(u8::is_ascii_alphabetic) =>
            {
                self.grammar.gap(Gap::Mark);
            }
            '(' | '[' => self.grammar.token(Token::Open(character), at)?,
            ')' | ']' => {
                self.grammar
                    .token(Token::Close(character), at)
                    .map_err(|error| self.hint(error))?;
            }
            '`' if follows.starts_with(b"``") => return Ok(self.fence(follows)),
            '"' | '\'' | '`' => self.quote(character, at)?,
            _ => return Err(self.stray(character, at)),
        }
        Ok(0)
    }

    fn fence(&mut self, follows: &[u8]) -> usize {
        let tag = FENCE_TAGS.iter().find(|tag| follows[2..].starts_with(tag.as_bytes()));
        let length = 2 + tag.map_or(0, |tag| tag.len());
        self.cursor.column += length as u64;
        self.state.has_remark = true;
        self.grammar.gap(Gap::Mark);
        length
    }

    /// Quotes must pair up, and none opens right after a move: `R'` means something else.
    fn quote(&mut self, quote: char, at: Location) -> Result<(), Error> {
        self.state.open_quote = match self.state.open_quote {
            Some((open, _)) if open == quote => None,
            None if !self.grammar.is_touching() => Some((quote, at)),
            _ => return Err(self.stray(quote, at)),
        };
        self.grammar.gap(Gap::Mark);
        Ok(())
    }

    /// Takes the tokens of a chain code that start before `limit`, or the first of them.
    fn chain_code(
        &mut self,
        bytes: &[u8],
        notation: Notation,
        limit: usize,
    ) -> Result<usize, Error> {
        let (at, state) = (self.cursor, &mut self.state);
        match bytes[0] {
            b'\r' | b'\n' => state.in_comment = false,
            _ if state.in_comment => return Ok(pass_character(&mut self.cursor, bytes).1),
            b'0'..=b'9' | b'-' if !state.has_content => {
                let front = freeman::front(&bytes[..bytes.len().min(LOOKAHEAD)], notation, at)?;
                (state.has_content, state.doubtful_front) = (true, front.needs_code.then_some(at));
                let mut passed = 0;
                while passed < front.length {
                    passed += pass_character(&mut self.cursor, &bytes[passed..]).1;
                }
                return Ok(passed);
            }
            code @ b'0'..=b'3' => {
                let step = [Step::Right, Step::Up, Step::Left, Step::Down][usize::from(code & 3)];
                state.doubtful_front = None;
                self.cursor.column += 1;
                self.grammar.token(Token::Step(step), at)?;
                return Ok(1 + self.more_moves(&bytes[1..limit])?);
            }
            b'#' => {
                (state.in_comment, state.has_remark) = (true, true);
                return Ok(0);
            }
            // `2(01)` is no group here, and must not pass for one.
            byte @ (b'(' | b')') => return Err(self.stray(byte.into(), at)),
            b'[' if self.grammar.is_touching() => return Err(self.stray('[', at)),
            _ => {}
        }
        self.mark(bytes)
    }

    #[cold]
    fn stray(&self, character: char, at: Location) -> Error {
        let error = self.state.alphabet.stray(character, at);
        if "#-".contains(character) || self.grammar.has_count() { self.hint(error) } else { error }
    }

    /// Adds to an error in a text without moves that it may be a chain code.
    #[cold]
    fn hint(&self, error: Error) -> Error {
        let Some(at) = error.location().filter(|_| self.state.alphabet.is_unknown()) else {
            return error;
        };
        let message = format!("{}; for a chain code, write --notation freeman", error.message());
        let is_limit = error.kind() == ErrorKind::Limit;
        place(if is_limit { Error::limit(message) } else { Error::syntax(message) }, at)
    }

    /// A short cut for the commonest line, a whole short route in bare letters.
    fn take_plain_route(&mut self, bytes: &[u8]) -> Result<bool, Error> {
        let is_fresh = self.given.is_none() && self.state.alphabet.is_unknown();
        if !is_fresh || self.state.has_content || bytes.len() > 256 {
            return Ok(false);
        }
        let (length, tally) = PLAIN.prefix(bytes);
        if length < bytes.len() || tally.steps == 0 {
            return Ok(false);
        }
        self.state.has_content = true;
        let stretch = Stretch { bytes, charset: &PLAIN, tally };
        self.grammar.token(Token::Stretch(&stretch), self.cursor).map(|()| true)
    }

    /// Reads the `rest` of the route.
    pub fn finish(&mut self, rest: &[u8]) -> Result<Answer, Error> {
        if !self.take_plain_route(rest)? {
            self.scan(rest, rest.len())?;
        }
        if let Some((quote, at)) = self.state.open_quote {
            return Err(syntax(at, format!("this {quote} is never closed")));
        }
        if let Some(at) = self.state.doubtful_front {
            return Err(freeman::doubt(at));
        }
        self.state.alphabet.finish()?;
        let counted = self.grammar.has_count();
        let answer = self.grammar.finish(self.cursor);
        let mut answer = answer.map_err(|error| if counted { self.hint(error) } else { error })?;
        if self.y_up {
            answer.flip_y();
        }
        Ok(answer)
    }
}
