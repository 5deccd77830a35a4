//! Follows the strings and brackets of JSON text that need not be valid.
//!
//! serde's `StreamDeserializer` cannot go on past a broken level, and to find the ends of valid
//! levels with it makes the `formats` benchmark take 1.3 times as long. So would, nearly, counting
//! one byte at a time rather than eight.

/// Each character, and whether it stands outside all strings.
pub(super) fn outside_strings(json: &str) -> impl Iterator<Item = (char, bool)> {
    let (mut inside, mut escaped) = (false, false);
    json.chars().map(move |character| {
        inside ^= character == '"' && !escaped;
        escaped = inside && character == '\\' && !escaped;
        (character, !inside)
    })
}

/// The text from the value of an outermost key on. `key` is given in its quotes.
pub(super) fn value_of<'a>(json: &'a str, key: &str) -> Option<&'a str> {
    let (mut depth, mut offset, mut was_outside) = (0_usize, 0, true);
    for (character, outside) in outside_strings(json) {
        match character {
            '{' if outside => depth += 1,
            '}' if outside => depth = depth.saturating_sub(1),
            '"' if was_outside && depth == 1 => {
                let after = json[offset..].strip_prefix(key);
                if let Some(value) = after.and_then(|after| after.trim_start().strip_prefix(':')) {
                    return Some(value);
                }
            }
            _ => {}
        }
        (offset, was_outside) = (offset + character.len_utf8(), outside);
    }
    None
}

/// Counts one kind of bracket, outside strings, in a text that arrives bit by bit.
pub(super) struct BracketCounter {
    brackets: [u8; 2],
    pub(super) at: usize,
    depth: usize,
    pub(super) in_string: bool,
}

pub(super) enum Stop {
    Closed,
    LineEnd,
    NeedsInput,
}

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// 1 in each byte of `word` that is `byte`, and 0 in the others.
fn equal(word: u64, byte: u8) -> u64 {
    let (difference, low_bits) = (word ^ (ONES * u64::from(byte)), ONES * 0x7f);
    !(((difference & low_bits) + low_bits) | difference) >> 7 & ONES
}

/// In each byte, the sum of the bytes up to it.
fn running_sums(flags: u64) -> u64 {
    flags.wrapping_mul(ONES)
}

impl BracketCounter {
    /// For a text that starts with the first of `brackets`.
    pub(super) fn new(brackets: [u8; 2]) -> Self {
        Self { brackets, at: 0, depth: 0, in_string: false }
    }

    /// Goes on to just past the next byte that matters to the caller.
    pub(super) fn run(&mut self, bytes: &[u8]) -> Stop {
        loop {
            self.skip_words(bytes);
            for _ in 0..8 {
                if let Some(stop) = self.step(bytes) {
                    return stop;
                }
            }
        }
    }

    /// Takes eight bytes at a time, as long as no stop and no escape can be among them.
    fn skip_words(&mut self, bytes: &[u8]) {
        let [open, close] = self.brackets;
        let total = |flags: u64| (running_sums(flags) >> 56) as usize;
        for &word in bytes[self.at..].as_chunks().0 {
            let word = u64::from_le_bytes(word);
            let inside =
                (running_sums(equal(word, b'"')) ^ (ONES * u64::from(self.in_string))) & ONES;
            let closes = total(equal(word, close) & !inside);
            if closes >= self.depth || equal(word, b'\n') | equal(word, b'\\') != 0 {
                return;
            }
            self.depth = self.depth + total(equal(word, open) & !inside) - closes;
            (self.at, self.in_string) = (self.at + 8, inside >> 56 == 1);
        }
    }

    fn step(&mut self, bytes: &[u8]) -> Option<Stop> {
        let [open, close] = self.brackets;
        let byte = match bytes[self.at..] {
            [] => return Some(Stop::NeedsInput),
            [b'\\'] if self.in_string => return Some(Stop::NeedsInput),
            [b'\\', escaped, ..] if self.in_string && escaped != b'\n' => {
                self.at += 2;
                return None;
            }
            [byte, ..] => byte,
        };
        self.at += 1;
        match byte {
            b'\n' => return Some(Stop::LineEnd),
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => {}
            _ if byte == open => self.depth += 1,
            _ if byte == close => self.depth -= 1,
            _ => {}
        }
        (self.depth == 0).then_some(Stop::Closed)
    }
}
