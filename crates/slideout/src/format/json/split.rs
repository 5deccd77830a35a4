//! Finds where each JSON value of a stream ends, without parsing it.
//!
//! Counting brackets is enough for valid JSON. A broken level must neither swallow the next nor
//! fall into several, so for it the layout decides: it ends before a line that starts a level.

use std::io::Read;

use memchr::memmem;
use serde::de::IgnoredAny;

use super::brackets::{BracketCounter, Stop};
use crate::Error;
use crate::text::{Passage, Source};

/// The bytes that may stand between two values on a line.
const BETWEEN: &[u8] = b" \t,\xc2\xa0\x1a";

/// Splits JSON lines, arrays, or objects that follow each other into single values.
#[derive(Default)]
pub(in crate::format) struct Splitter {
    in_array: bool,
    /// Whether a value was broken, so that an array's end may have been lost with it.
    lost_track: bool,
    /// The indentation of the current line.
    margin: usize,
    /// The text above this line has been found invalid, and is not checked over and over.
    fault_line: u64,
}

impl Splitter {
    pub(in crate::format) fn next_value<R: Read>(
        &mut self,
        source: &mut Source<R>,
    ) -> Result<Option<Passage>, Error> {
        loop {
            let before = source.place();
            let filler = source.skip_filler(0)?;
            source.advance(filler);
            let place = source.place();
            if before.column == 1 || before.line < place.line {
                self.margin = place.column as usize - 1;
            }
            match source.byte(0)? {
                None if std::mem::take(&mut self.in_array) && !self.lost_track => {
                    let why = "the input ends before the \"]\" of the array of levels";
                    return Err(Error::syntax(why).at(place.line, place.column));
                }
                None => return Ok(None),
                Some(b',') => {}
                Some(b'[') if !self.in_array && opens_objects(source, 0)? => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                Some(_) => {
                    let (mut end, mut is_whole) = self.value_end(source)?;
                    if is_whole && !self.in_array && has_closed_early(source, end)? {
                        (end, is_whole) = broken_end(source, end, self.margin)?;
                    }
                    self.lost_track |= !is_whole;
                    return source.take(end).map(Some);
                }
            }
            source.advance(1);
        }
    }

    /// The end of the value that starts the window, and whether its brackets match.
    pub(in crate::format) fn value_end<R: Read>(
        &mut self,
        source: &mut Source<R>,
    ) -> Result<(usize, bool), Error> {
        let brackets = match source.byte(0)? {
            Some(b'{') => *b"{}",
            Some(b'[') => *b"[]",
            _ => return broken_end(source, 0, self.margin),
        };
        let mut counter = BracketCounter::new(brackets);
        let mut is_indented = false;
        loop {
            match counter.run(source.window()) {
                Stop::Closed => {
                    let next = skip(source, counter.at, BETWEEN)?;
                    return match source.byte(next)? {
                        None | Some(b'\n' | b'{' | b'[' | b']' | 0xef) => Ok((counter.at, true)),
                        Some(_) => broken_end(source, next, self.margin),
                    };
                }
                Stop::LineEnd if counter.in_string => {
                    return broken_end(source, counter.at - 1, self.margin);
                }
                Stop::LineEnd => {
                    let first = skip(source, counter.at, b" \t")?;
                    if first - counter.at > self.margin {
                        is_indented = true;
                    } else if source.byte(first)? == Some(b'{')
                        && starts_level(source, first, is_indented)?
                    {
                        let end = self.valid_end(source)?;
                        return Ok((end.unwrap_or(counter.at), end.is_some()));
                    }
                }
                Stop::NeedsInput if source.extend()? => {}
                Stop::NeedsInput => return Ok((source.window().len(), false)),
            }
        }
    }

    /// The end of the value that starts the window, if it is valid JSON in spite of its layout.
    fn valid_end<R: Read>(&mut self, source: &mut Source<R>) -> Result<Option<usize>, Error> {
        let line = source.place().line;
        while line >= self.fault_line {
            let read = source.window().len();
            let mut values = serde_json::Deserializer::from_slice(source.window()).into_iter();
            let Some(Err::<IgnoredAny, _>(error)) = values.next() else {
                return Ok(Some(values.byte_offset()));
            };
            if error.is_eof() {
                source.byte(2 * read)?;
            }
            if source.window().len() == read {
                self.fault_line = line + (error.line() as u64).max(2) - 1;
            }
        }
        Ok(None)
    }
}

/// Whether a stray brace has closed the value at `end`, with more of it to come on its line.
fn has_closed_early<R: Read>(source: &mut Source<R>, end: usize) -> Result<bool, Error> {
    let next = skip(source, end, BETWEEN)?;
    Ok(source.byte(next)?.is_some_and(|byte| byte != b'\n')
        && serde_json::from_str::<IgnoredAny>(&String::from_utf8_lossy(&source.window()[..end]))
            .is_err())
}

/// Whether the array that opens at `bracket` holds objects or nothing.
pub(in crate::format) fn opens_objects<R: Read>(
    source: &mut Source<R>,
    bracket: usize,
) -> Result<bool, Error> {
    let first = source.skip_filler(bracket + 1)?;
    Ok(matches!(source.byte(first)?, Some(b'{' | b']')))
}

fn skip<R: Read>(source: &mut Source<R>, mut at: usize, bytes: &[u8]) -> Result<usize, Error> {
    while source.byte(at)?.is_some_and(|byte| bytes.contains(&byte)) {
        at += 1;
    }
    Ok(at)
}

/// A value that is broken at `fault` keeps that line, the deeper ones below, and its last brace.
fn broken_end<R: Read>(
    source: &mut Source<R>,
    fault: usize,
    margin: usize,
) -> Result<(usize, bool), Error> {
    let mut end = fault;
    while let Some(line_end) = source.line_end(end)? {
        end = line_end;
        let first = skip(source, end, b" \t")?;
        match source.byte(first)? {
            Some(b'}') => {}
            // A line that holds a whole level is one, however it is indented.
            Some(b'{') if holds_level(source, first)? => break,
            _ if first - end > margin => {}
            _ => break,
        }
    }
    Ok((end, false))
}

/// Whether the `{` at `first`, which starts a line no deeper than the open value, starts a level.
fn starts_level<R: Read>(
    source: &mut Source<R>,
    first: usize,
    is_indented: bool,
) -> Result<bool, Error> {
    let before = source.window()[..first].trim_ascii_end().last().copied();
    // Valid JSON has no object after anything else. A byte past ASCII ends a non-breaking space.
    if !matches!(before, Some(b'[' | b',' | b':' | 0xa0)) || holds_level(source, first)? {
        return Ok(true);
    }
    let key = skip(source, first + 1, b" \t\n")?;
    let end = source.line_end(key)?.unwrap_or(key);
    let is_first_key = |name: &str| source.window()[key..end].starts_with(name.as_bytes());
    let first_keys = ["\"name\"", "\"version\"", "\"width\"", "\"rule\"", "\"grid\""];
    Ok(is_indented
        && before != Some(b':')
        && source.window()[first..key].contains(&b'\n')
        && first_keys.into_iter().any(is_first_key))
}

/// Whether the line from `first` on has a key that only a level or an answer has.
fn holds_level<R: Read>(source: &mut Source<R>, first: usize) -> Result<bool, Error> {
    let end = source.line_end(first)?.unwrap_or(first);
    let line = &source.window()[first..end];
    let is_key = |end: usize| line[end..].trim_ascii_start().starts_with(b":");
    let has = |key: &str| memmem::find_iter(line, key).any(|at| is_key(at + key.len()));
    Ok(["\"pieces\"", "\"grid\"", "\"verdict\""].into_iter().any(has))
}
