//! Recognises a format from the first lines of an input.

use std::io::Read;

use super::rush_hour::{self, Likeness};
use super::{Format, grid, json, rush_hour_csv};
use crate::Error;
use crate::text::{Source, decode, is_prose, trim};

/// How many lines of titles and keys may stand above the one that tells the format.
const MAX_PREAMBLE: usize = 8;

/// The format, and the length of the titles above levels whose format has no place for them.
pub(super) fn format<R: Read>(source: &mut Source<R>) -> Result<(Format, usize), Error> {
    let (mut from, mut titles, mut has_keys) = (0, 0, false);
    for _ in 0..MAX_PREAMBLE {
        let first = source.skip_filler(from)?;
        match source.byte(first)? {
            Some(b'{') if !has_keys && !opens_strings(source, first)? => {
                return Ok((Format::Json, titles));
            }
            Some(b'[') if json::opens_objects(source, first)? => return Ok((Format::Json, titles)),
            _ => {}
        }
        let Some((start, end)) = source.next_line(from)? else { break };
        let line = decode(&source.window()[start..end]);
        if grid::is_key_line(&line) || line.starts_with("sep=") {
            (from, has_keys) = (end, true);
            continue;
        }
        if rush_hour_csv::is_heading(&line) {
            return Ok((Format::RushHourCsv, 0));
        }
        // JSON lines of which the first has lost its start.
        if line.contains("\":") && trim(&line).ends_with('}') {
            return Ok((Format::Json, titles));
        }
        let likeness = rush_hour::resembles(&line);
        if likeness == Likeness::None && is_prose(&line) {
            (from, titles) = (end, if has_keys { titles } else { end });
            continue;
        }
        let is_car = rush_hour_csv::is_car(&line);
        let width = trim(&line).len();
        if !is_car && (likeness == Likeness::None || has_keys && likeness != Likeness::Clear) {
            break;
        }
        if likeness == Likeness::Clear {
            return Ok((Format::RushHour, titles));
        }
        let next = source.next_line(end)?.map(|(start, end)| decode(&source.window()[start..end]));
        let doubt = match next.as_deref().map(|next| (next, rush_hour::resembles(next))) {
            Some((next, _)) if is_car && rush_hour_csv::is_car(next) => {
                "a grid or Rush Hour cars without a heading; say which with --format grid or --format rush-hour-csv"
            }
            _ if is_car => break,
            Some((_, Likeness::None)) => break,
            Some((next, Likeness::Board | Likeness::Row)) if trim(next).len() == width => {
                "one wide grid or several Rush Hour lines; say which with --format grid or --format rush-hour"
            }
            None if likeness == Likeness::Row => {
                "a grid of one row or a Rush Hour line; say which with --format grid or --format rush-hour"
            }
            _ => return Ok((Format::RushHour, titles)),
        };
        source.advance(start);
        let line = source.take(end - start)?;
        return Err(line.read(|document| document.error(document.text, format!("this is {doubt}"))));
    }
    if !has_keys && let Some(format) = after_broken_line(source, from)? {
        return Ok((format, titles));
    }
    Ok((if has_car_heading(source, from)? { Format::RushHourCsv } else { Format::Grid }, 0))
}

/// The format of a pack whose first line is too broken to tell, if its second leaves no doubt.
fn after_broken_line<R: Read>(
    source: &mut Source<R>,
    from: usize,
) -> Result<Option<Format>, Error> {
    let Some((_, first_end)) = source.next_line(from)? else { return Ok(None) };
    let Some((start, end)) = source.next_line(first_end)? else { return Ok(None) };
    let line = decode(&source.window()[start..end]);
    if trim(&line).starts_with('{') && line.contains("\":") {
        return Ok(Some(Format::Json));
    }
    Ok((rush_hour::resembles(&line) == Likeness::Clear).then_some(Format::RushHour))
}

/// Whether the heading of Rush Hour cars follows a spreadsheet's padding, which looks like rows.
fn has_car_heading<R: Read>(source: &mut Source<R>, mut from: usize) -> Result<bool, Error> {
    for _ in 0..MAX_PREAMBLE {
        let Some((start, end)) = source.next_line(from)? else { break };
        let line = decode(&source.window()[start..end]);
        if rush_hour_csv::is_heading(&line) {
            return Ok(true);
        } else if grid::is_key_line(&line) {
            break;
        }
        from = end;
    }
    Ok(false)
}

/// Whether the brace at `brace` opens rows from source code, `{"X0.1", ...`, rather than JSON.
fn opens_strings<R: Read>(source: &mut Source<R>, brace: usize) -> Result<bool, Error> {
    let quote = source.skip_filler(brace + 1)?;
    if source.byte(quote)? != Some(b'"') {
        return Ok(false);
    }
    let mut end = quote + 1;
    while source.byte(end)?.is_some_and(|byte| !matches!(byte, b'"' | b'\n')) {
        end += 1;
    }
    if source.byte(end)? != Some(b'"') || source.byte(end + 1)? != Some(b',') {
        return Ok(false);
    }
    let line_end = source.line_end(end)?.unwrap_or(end);
    Ok(!source.window()[end..line_end].contains(&b':'))
}
