//! Recognises a format from the first lines of an input.

use std::io::Read;

use super::{Format, grid, rush_hour, rush_hour_csv};
use crate::Error;
use crate::text::{Document, Source, decode, is_prose, trim};

/// How many lines of titles and keys may stand above the one that tells the format.
const MAX_PREAMBLE: usize = 8;

pub(super) fn format<R: Read>(source: &mut Source<R>) -> Result<Format, Error> {
    let mut from = 0;
    for _ in 0..MAX_PREAMBLE {
        if is_json(source, from)? {
            return Ok(Format::Json);
        }
        let Some((start, end)) = source.next_line(from)? else { break };
        let line = decode(&source.window()[start..end]);
        if rush_hour_csv::is_heading(&line) {
            return Ok(Format::RushHourCsv);
        }
        match rush_hour::resembles(&line) {
            rush_hour::Likeness::Clear => return Ok(Format::RushHour),
            rush_hour::Likeness::Possible if from == 0 => return row_or_board(source, start, end),
            _ if is_prose(&line) || grid::is_key_line(&line) || line.starts_with("sep=") => {
                from = end
            }
            _ => break,
        }
    }
    Ok(Format::Grid)
}

/// An array is JSON levels unless it holds rows.
fn is_json<R: Read>(source: &mut Source<R>, from: usize) -> Result<bool, Error> {
    let first = source.skip_filler(from)?;
    let opening = source.byte(first)?;
    if !matches!(opening, Some(b'{' | b'[')) {
        return Ok(false);
    }
    let second = source.skip_filler(first + 1)?;
    Ok(opening == Some(b'{') || matches!(source.byte(second)?, Some(b'{' | b']')))
}

/// Decides for a first line that is a sound Rush Hour board and also a sound row.
fn row_or_board<R: Read>(
    source: &mut Source<R>,
    start: usize,
    end: usize,
) -> Result<Format, Error> {
    let Some((next, next_end)) = source.next_line(end)? else {
        return Ok(Format::RushHour);
    };
    let text = decode(&source.window()[..end]);
    let first = decode(&source.window()[start..end]);
    let second = decode(&source.window()[next..next_end]);
    let same_width = trim(&first).len() == trim(&second).len();
    match rush_hour::resembles(&second) {
        rush_hour::Likeness::None => Ok(Format::Grid),
        rush_hour::Likeness::Possible if same_width => {
            let why = "this is one wide grid or several Rush Hour lines; \
                       say which with --format grid or --format rush-hour";
            let document = Document { text: &text, start: source.place() };
            Err(document.error(&text[text.len() - first.len()..], why))
        }
        _ => Ok(Format::RushHour),
    }
}
