//! Finds where each JSON value of a stream ends, without parsing it.
//!
//! Counting brackets is enough for sound JSON. A broken line must not swallow the lines after it,
//! so a value also ends at a line end within a string, and before a line that starts a new level.

use std::io::Read;

use memchr::memmem;

use crate::Error;
use crate::text::{Passage, Source};

/// Cuts the levels out of JSON lines, arrays, or objects that follow each other.
#[derive(Default)]
pub(in crate::format) struct Cutter {
    in_array: bool,
    /// Whether the last value was broken, so that an array's end may have been lost with it.
    lost_track: bool,
}

impl Cutter {
    pub(in crate::format) fn cut<R: Read>(
        &mut self,
        source: &mut Source<R>,
    ) -> Result<Option<Passage>, Error> {
        loop {
            let filler = source.skip_filler(0)?;
            source.advance(filler);
            match source.byte(0)? {
                None if std::mem::take(&mut self.in_array) && !self.lost_track => {
                    let place = source.place();
                    let why = "the input ends before the \"]\" of the array of levels";
                    return Err(Error::syntax(why).at(place.line, place.column));
                }
                None => return Ok(None),
                Some(b',') => {}
                Some(b'[') if !self.in_array => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                Some(_) => {
                    let (end, is_whole) = value_end(source)?;
                    self.lost_track = !is_whole;
                    return source.take(end).map(Some);
                }
            }
            source.advance(1);
        }
    }
}

/// The end of the value that starts the window, and whether its brackets close. What is neither
/// an object nor an array goes on to the end of its line.
pub(in crate::format) fn value_end<R: Read>(
    source: &mut Source<R>,
) -> Result<(usize, bool), Error> {
    let brackets = match source.byte(0)? {
        Some(b'{') => *b"{}",
        Some(b'[') => *b"[]",
        _ => return Ok((source.line_end(0)?.unwrap_or(0), false)),
    };
    let mut scan = Scan { brackets, at: 0, depth: 0, in_string: false };
    let margin = source.place().column as usize - 1;
    let mut is_indented = false;
    loop {
        match scan.run(source.window()) {
            Stop::Closed => return Ok((scan.at, true)),
            Stop::LineEnd if scan.in_string => return Ok((scan.at, false)),
            Stop::LineEnd => {
                let mut first = scan.at;
                while matches!(source.byte(first)?, Some(b' ' | b'\t')) {
                    first += 1;
                }
                if first - scan.at > margin {
                    is_indented = true;
                } else if source.byte(first)? == Some(b'{')
                    && starts_level(source, first, is_indented)?
                {
                    return Ok((scan.at, false));
                }
            }
            Stop::Starved if source.extend()? => {}
            Stop::Starved => return Ok((source.window().len(), false)),
        }
    }
}

/// Whether the `{` at `first`, which starts a line no deeper than the open value, starts a level.
fn starts_level<R: Read>(
    source: &mut Source<R>,
    first: usize,
    is_indented: bool,
) -> Result<bool, Error> {
    let before = source.window()[..first].trim_ascii_end();
    if !matches!(before.last(), Some(b'[' | b',' | b':')) {
        return Ok(true);
    }
    let end = source.line_end(first)?.unwrap_or(first);
    let line = source.window()[first..end].trim_ascii_end();
    let has = |key: &str| {
        memmem::find_iter(line, key)
            .any(|at| line[at + key.len()..].trim_ascii_start().starts_with(b":"))
    };
    Ok(if line == b"{" {
        is_indented
    } else {
        has("\"pieces\"") || has("\"grid\"") || has("\"verdict\"")
    })
}

struct Scan {
    brackets: [u8; 2],
    at: usize,
    depth: usize,
    in_string: bool,
}

enum Stop {
    Closed,
    LineEnd,
    Starved,
}

impl Scan {
    /// Goes on to just past the next byte that matters to the caller.
    fn run(&mut self, bytes: &[u8]) -> Stop {
        let [open, close] = self.brackets;
        while let Some(&byte) = bytes.get(self.at) {
            self.at += 1;
            match byte {
                b'\n' => return Stop::LineEnd,
                b'"' => self.in_string = !self.in_string,
                b'\\' if self.in_string => match bytes.get(self.at) {
                    Some(b'\n') => {}
                    Some(_) => self.at += 1,
                    None => {
                        self.at -= 1;
                        break;
                    }
                },
                _ if self.in_string => {}
                _ if byte == open => self.depth += 1,
                _ if byte == close => {
                    self.depth -= 1;
                    if self.depth == 0 {
                        return Stop::Closed;
                    }
                }
                _ => {}
            }
        }
        Stop::Starved
    }
}
