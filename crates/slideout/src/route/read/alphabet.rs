//! Recognises the alphabet of a route from its moves.
//!
//! No two alphabets share a move but for `W`, so the first other move settles it. A word is told
//! from letters by looking ahead: none of them is also a valid run of letters.

use super::cursor::syntax;
use super::grammar::Grammar;
use crate::route::Notation;
use crate::route::tally::Step;
use crate::{Error, Location};

/// A move, as it is written.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    /// `None` for `W`, which is a wait among letters and west among compass points.
    notation: Option<Notation>,
    step: Step,
    pub length: usize,
    pub columns: u64,
}

impl Spelling {
    /// The move at the start of `bytes`, which must not be empty.
    #[inline(always)]
    pub fn at_start_of(bytes: &[u8], words: bool) -> Option<Self> {
        let first = SINGLE_BYTES[usize::from(bytes[0])];
        let Some((notation, step)) = first else { return Self::arrow(bytes) };
        let single = Self { notation, step, length: 1, columns: 1 };
        let may_be_word = words && bytes.get(1).is_some_and(|&byte| continues_a_word(byte));
        if may_be_word { Self::word(bytes).or(Some(single)) } else { Some(single) }
    }

    #[inline]
    fn arrow(bytes: &[u8]) -> Option<Self> {
        // The UTF-8 of `← ↑ → ↓`, and of the emoji `⬅ ⬆ ➡ ⬇`.
        let step = match *bytes {
            [0xe2, 0x86, 0x90, ..] | [0xe2, 0xac, 0x85, ..] => Step::Left,
            [0xe2, 0x86, 0x91, ..] | [0xe2, 0xac, 0x86, ..] => Step::Up,
            [0xe2, 0x86, 0x92, ..] | [0xe2, 0x9e, 0xa1, ..] | [0xe2, 0xae, 0x95, ..] => Step::Right,
            [0xe2, 0x86, 0x93, ..] | [0xe2, 0xac, 0x87, ..] => Step::Down,
            _ => return None,
        };
        // A variation selector only says whether to draw the arrow as an emoji.
        let columns = if matches!(bytes[3..], [0xef, 0xb8, 0x8e | 0x8f, ..]) { 2 } else { 1 };
        Some(Self { notation: Some(Notation::Arrows), step, length: 3 * columns as usize, columns })
    }

    fn word(bytes: &[u8]) -> Option<Self> {
        let (word, step) = match [bytes[0], bytes[1]].map(|byte| byte.to_ascii_lowercase()) {
            [b'u', _] => ("up", Step::Up),
            [b'd', _] => ("down", Step::Down),
            [b'l', _] => ("left", Step::Left),
            [b'r', _] => ("right", Step::Right),
            [b'n', _] => ("north", Step::Up),
            [b's', _] => ("south", Step::Down),
            [b'e', _] => ("east", Step::Right),
            [b'w', b'e'] => ("west", Step::Left),
            _ => ("wait", Step::Wait),
        };
        let (notation, length) = (Some(Notation::Words), word.len());
        let found = bytes.get(..length)?.eq_ignore_ascii_case(word.as_bytes());
        found.then_some(Self { notation, step, length, columns: length as u64 })
    }
}

/// Whether `byte` is the second letter of some word.
fn continues_a_word(byte: u8) -> bool {
    matches!(byte.to_ascii_lowercase(), b'p' | b'o' | b'e' | b'i' | b'a')
}

const SINGLE_BYTES: [Option<(Option<Notation>, Step)>; 256] = {
    let alphabets =
        [(Notation::Letters, b"udlr"), (Notation::Arrows, b"^v<>"), (Notation::Compass, b"nswe")];
    let mut table = [None; 256];
    let mut index = 0;
    while index < 12 {
        let (notation, moves) = alphabets[index / 4];
        let byte = moves[index % 4];
        let entry = match byte {
            b'w' => Some((None, Step::Wait)),
            _ => Some((Some(notation), Step::ALL[index % 4])),
        };
        table[byte as usize] = entry;
        table[byte.to_ascii_uppercase() as usize] = entry;
        index += 1;
    }
    table
};

/// What is known about a route's alphabet.
#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    pub notation: Option<Notation>,
    given: bool,
    /// The first `W` of a route that has had no other move.
    lone_w: Option<Location>,
}

impl Alphabet {
    pub fn new(notation: Option<Notation>) -> Self {
        Self { notation, given: notation.is_some(), lone_w: None }
    }

    /// Whether the route has had no move yet, and nothing was said about it.
    pub fn is_unknown(&self) -> bool {
        self.notation.is_none() && self.lone_w.is_none()
    }

    /// The step that `spelling` means, at the start of `bytes`.
    #[inline(always)]
    pub fn read(
        &mut self,
        spelling: Spelling,
        bytes: &[u8],
        at: Location,
        grammar: &mut Grammar,
    ) -> Result<Step, Error> {
        use Notation::{Compass, Letters, Plain};
        match (self.notation, spelling.notation) {
            (Some(known), Some(found)) if known == found => {}
            (Some(Letters), None) | (Some(Plain), Some(Letters)) => {}
            (Some(Compass), None) => return Ok(Step::Left),
            (None, None) => self.lone_w = self.lone_w.or(Some(at)),
            (None, found @ Some(Compass)) if self.lone_w.take().is_some() => {
                grammar.waits_were_west();
                self.notation = found;
            }
            (None, found) if self.lone_w.is_none() || found == Some(Letters) => {
                (self.notation, self.lone_w) = (found, None);
            }
            _ => return Err(self.foreign(spelling, bytes, at)),
        }
        Ok(spelling.step)
    }

    #[cold]
    fn foreign(&self, spelling: Spelling, bytes: &[u8], at: Location) -> Error {
        let text = String::from_utf8_lossy(&bytes[..spelling.length]);
        let name = |notation: Option<Notation>| match notation {
            Some(Notation::Compass) => "compass points".into(),
            Some(notation) => notation.to_string(),
            None => "letters or compass points".into(),
        };
        let (found, known) = (name(spelling.notation), name(self.notation));
        let message = if self.given {
            format!("'{text}' is not a move; {}", self.advice())
        } else {
            format!("mixed alphabets: '{text}' belongs to {found}, but the route began in {known}")
        };
        syntax(at, message)
    }

    #[cold]
    pub fn stray(&self, character: char, at: Location) -> Error {
        let may_turn = !self.given && "GFgf".contains(character);
        let other = if may_turn {
            "; for a robot that turns and walks, write --notation turns"
        } else {
            ""
        };
        syntax(at, format!("{character:?} is not a move; {}{other}", self.advice()))
    }

    fn advice(&self) -> &'static str {
        match self.notation {
            None => "write U, D, L and R, arrows, compass points or words",
            Some(Notation::Plain) => "write U, D, L or R",
            Some(Notation::Letters) => "write U, D, L or R, or W to wait",
            Some(Notation::Arrows) => "write ^, v, < or >",
            Some(Notation::Compass) => "write N, S, W or E",
            Some(Notation::Words) => "write up, down, left, right or wait",
            Some(Notation::Turns) => "write L or R to turn, and G or F to walk",
            Some(_) => "a Freeman code has four directions: 0 right, 1 up, 2 left and 3 down",
        }
    }

    pub fn finish(&self) -> Result<(), Error> {
        let message = "W may be west or a wait; \
                       write --notation compass for west, or --notation letters for a wait";
        self.lone_w.map_or(Ok(()), |at| {
            Err(syntax(at, message).settled_by("notation", &[Notation::Compass, Notation::Letters]))
        })
    }
}
