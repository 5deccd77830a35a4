//! Reads moves from text: each is a piece, then the words that say where it goes.

use serde::Deserialize;

use super::{find_piece, is_comment, no_solution};
use crate::model::level::MAX_SLIDE_SIDE;
use crate::text::{Document, is_number, quote, trim};
use crate::{Direction, Error, Level, Move, Piece, Rule, Target};

/// How `solve` starts an answer without moves.
pub(super) const NO_SOLUTION: [&str; 3] = ["none:", "unknown:", "invalid:"];

/// Whether a character ends a word.
pub(super) fn is_break(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '\u{feff}')
}

pub(super) fn read(document: Document<'_>, level: &Level) -> Result<Vec<Move>, Error> {
    let mut reader =
        Reader { document, level, moves: Vec::new(), state: State::Closed, in_letters: false };
    for line in document.text.split('\n').filter(|line| !is_comment(line)).map(trim) {
        if let Some(word) = NO_SOLUTION.iter().find(|&&word| line.starts_with(word)) {
            return Err(no_solution(document, line, word.trim_end_matches(':')));
        }
        reader.read_line(line)?;
    }
    Ok(reader.moves)
}

/// What the last move may still take.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Closed,
    /// Directions, which under `slide` are steps.
    Open,
    /// The direction after `OUT`.
    Leaving,
}

struct Reader<'a> {
    document: Document<'a>,
    level: &'a Level,
    moves: Vec<Move>,
    state: State,
    /// Whether the last word was directions as letters, with no comma since.
    in_letters: bool,
}

impl Reader<'_> {
    fn read_line(&mut self, mut rest: &str) -> Result<(), Error> {
        loop {
            self.in_letters &= !rest.trim_start().starts_with([',', ';']);
            rest = rest.trim_start_matches(is_break);
            if rest.is_empty() {
                self.close();
                return Ok(());
            }
            let length = if rest.starts_with('"') {
                let (id, length) = self.read_string(rest)?;
                self.start(find_piece(self.document, self.level, &id, rest)?);
                length
            } else {
                let word = &rest[..rest.find(is_break).unwrap_or(rest.len())];
                self.read_word(word)?;
                word.len()
            };
            rest = &rest[length..];
        }
    }

    fn read_string(&self, text: &str) -> Result<(String, usize), Error> {
        let mut input = serde_json::Deserializer::from_str(text);
        let raw = <&serde_json::value::RawValue>::deserialize(&mut input);
        let read = raw.and_then(|raw| Ok((serde_json::from_str(raw.get())?, raw.get().len())));
        read.map_err(|_| self.document.error(text, "an id in quotes must be a whole JSON string"))
    }

    fn read_word(&mut self, word: &str) -> Result<(), Error> {
        let in_letters = std::mem::take(&mut self.in_letters);
        if self.state != State::Closed {
            if let Some(direction) = Direction::from_word(word) {
                return self.go(direction, word);
            }
            if word.eq_ignore_ascii_case("out") && self.state == State::Open {
                self.state = State::Leaving;
                return Ok(());
            }
        }
        let piece = self.level.find(word);
        let letters = word.chars().map(Direction::from_letter);
        if self.state != State::Closed
            && (piece.is_none() || in_letters || self.needs_steps())
            && letters.clone().all(|letter| letter.is_some())
        {
            self.in_letters = self.level.rule() == Rule::Slide;
            return letters.flatten().try_for_each(|direction| self.go(direction, word));
        }
        match piece {
            Some(piece) => self.start(piece.index()),
            None => self.read_shift(word)?,
        }
        Ok(())
    }

    /// Whether the last move would be senseless as it stands, so that `A R` cannot mean piece `R`.
    fn needs_steps(&self) -> bool {
        self.level.rule() == Rule::Slide
            && self.moves.last().is_some_and(|turn| {
                turn.path.is_empty() && self.level.piece(turn.piece).target() != Some(Target::Out)
            })
    }

    /// Reads Rush Hour's `A+2`.
    fn read_shift(&mut self, word: &str) -> Result<(), Error> {
        let sign = word.rfind(['+', '-']).filter(|&at| at > 0 && is_number(&word[at + 1..]));
        let id = &word[..sign.unwrap_or(word.len())];
        let piece = find_piece(self.document, self.level, id, word)?;
        let Some(forward) = axis(self.level.piece(piece)) else {
            let why = format!(
                "piece {} moves both ways, so + and - do not tell where; write RIGHT or DOWN",
                quote(id)
            );
            return Err(self.document.error(word, why));
        };
        let (sign, digits) = word[id.len()..].split_at(1);
        let Some(steps) =
            digits.parse().ok().filter(|steps| (1..=MAX_SLIDE_SIDE as usize).contains(steps))
        else {
            return Err(self
                .document
                .error(digits, format!("a car moves 1 to {MAX_SLIDE_SIDE} cells")));
        };
        self.close();
        let direction = if sign == "+" { forward } else { forward.opposite() };
        self.moves.push(Move::along(piece, vec![direction; steps]));
        Ok(())
    }

    fn start(&mut self, piece: usize) {
        self.close();
        self.moves.push(Move::tap(piece));
        (self.state, self.in_letters) = (State::Open, false);
    }

    fn go(&mut self, direction: Direction, word: &str) -> Result<(), Error> {
        match (self.moves.last_mut(), self.state, self.level.rule()) {
            (Some(turn), State::Open, Rule::Slide) => turn.path.push(direction),
            (Some(turn), State::Open | State::Leaving, _) if turn.out.is_none() => {
                turn.out = Some(direction)
            }
            _ => return Err(self.document.error(word, "a piece leaves in one direction only")),
        }
        Ok(())
    }

    /// Ends the last move. After steps, a bare `OUT` leaves by the first free direction.
    fn close(&mut self) {
        if std::mem::replace(&mut self.state, State::Closed) == State::Leaving
            && let Some(turn) =
                self.moves.last().filter(|turn| turn.out.is_none() && !turn.path.is_empty())
        {
            self.moves.push(Move::tap(turn.piece));
        }
    }
}

/// What `+` means for a piece that keeps to a row or to a column.
fn axis(piece: Piece<'_>) -> Option<Direction> {
    let horizontal = piece.directions().first().is_horizontal();
    let keeps_to_it =
        piece.directions().iter().all(|direction| direction.is_horizontal() == horizontal);
    keeps_to_it.then_some(if horizontal { Direction::Right } else { Direction::Down })
}
