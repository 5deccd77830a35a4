//! Rows pasted from source code or written as a JSON array.

use super::document::Document;
use super::separator::Separator;
use super::words::{is_filler, is_space, trim};
use crate::Error;
use crate::model::level::MAX_EXIT_SIDE;

/// More lines than this are too many rows, whichever of them turn out to be blank or a title.
pub(super) const MAX_LINES: usize = 4 * MAX_EXIT_SIDE as usize;

/// The rows of `text`, if it is a list of string literals or a list of lists of cells.
pub(super) fn rows<'a>(
    document: Document<'a>,
    text: &'a str,
) -> Option<Result<Vec<&'a str>, Error>> {
    let lines = text.split('\n').map(trim).filter(|line| !is_filler(line));
    let first = lines.clone().next()?;
    let start = list_start(first).or_else(|| are_strings(lines.clone()).then_some(0))?;
    let lines = std::iter::once(&first[start..]).chain(lines.skip(1));
    Some(read_list(document, lines))
}

/// Where the list opens in `[`, `let grid = vec![` or `String[] grid = {`.
fn list_start(line: &str) -> Option<usize> {
    let code = line.split(['"', '\'']).next()?;
    let value = code.rfind('=').map_or(0, |at| at + 1);
    let lead = code[value..].trim_start_matches(is_space);
    let is_list = ["[", "&[", "vec![", "{"].iter().any(|opening| lead.starts_with(opening));
    let bracket = code[value..].find(['[', '{', '('])?;
    // `[easy] First steps` is a title.
    let rest = trim(&line[value + bracket + 1..]);
    let goes_on = rest.is_empty() || rest.starts_with(['"', '\'', '[', ']']) || rest.contains(',');
    ((is_list || value > 0) && goes_on).then_some(value + bracket)
}

/// The inside of a line such as `"X0.1",`.
fn one_string(line: &str) -> Option<&str> {
    let line = trim(line.strip_suffix([',', '+', ';']).unwrap_or(line));
    let inside = |mark: char| line.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).filter(|inside| !inside.contains(['"', '\'']))
}

/// A row by itself, without the quotes that it may have had in source code.
pub(crate) fn unwrap_row(line: &str) -> &str {
    one_string(trim(line)).unwrap_or(line)
}

/// Whether lines without brackets are quoted rows rather than a spreadsheet's quoted fields.
fn are_strings<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    // No label holds a dot, so `"X0.", ".1."` is two rows.
    let holds_rows = |line: &str| {
        line.starts_with(['"', '\''])
            && Separator::Mark(b',').cells(line).any(|cell| {
                cell.len() > 1 && cell.contains('.') && !cell.contains(['"', '\'', ' '])
            })
    };
    lines.clone().all(|line| one_string(line).is_some()) || lines.next().is_some_and(holds_rows)
}

fn read_list<'a>(
    document: Document<'a>,
    lines: impl Iterator<Item = &'a str>,
) -> Result<Vec<&'a str>, Error> {
    let mut rows = Vec::new();
    let mut opened: Option<&str> = None;
    let mut closed = false;
    for mut rest in lines {
        while let Some(character) = rest.chars().next() {
            let mut length = character.len_utf8();
            match character {
                ',' | ';' | '+' => {}
                _ if is_space(character) => {}
                '/' if rest.starts_with("//") => break,
                '#' if rest.starts_with("# ") => break,
                _ if closed => {
                    return Err(document.error(rest, "the list of rows has ended before this"));
                }
                '"' | '\'' => {
                    let Some((row, _)) = rest[1..].split_once(character) else {
                        return Err(document.error(rest, "this row's quote is never closed"));
                    };
                    rows.push(row.strip_suffix("\\n").unwrap_or(row));
                    length = row.len() + 2;
                }
                '[' | '{' | '(' => match cell_list(rest, opened.is_some() || !rows.is_empty()) {
                    Some(row) => {
                        check_constants(document, row)?;
                        rows.push(row);
                        length = row.len() + 2;
                    }
                    None if opened.is_none() => opened = Some(rest),
                    None => {
                        let why = "a row is a string, or a list of cells on one line";
                        return Err(document.error(rest, why));
                    }
                },
                ']' | '}' | ')' => (opened, closed) = (None, true),
                _ => return Err(document.error(rest, "expected a row in quotes")),
            }
            if rows.len() > MAX_LINES {
                return Ok(rows);
            }
            rest = &rest[length..];
        }
    }
    match opened {
        Some(bracket) => Err(document.error(bracket, "this list of rows is never closed")),
        None => Ok(rows),
    }
}

/// A language's constants would pass for the labels of pieces.
fn check_constants(document: Document<'_>, row: &str) -> Result<(), Error> {
    let is_constant = |field: &&str| {
        ["null", "none", "nil", "true", "false"].iter().any(|word| field.eq_ignore_ascii_case(word))
    };
    row.split(',').map(trim).find(is_constant).map_or(Ok(()), |field| {
        Err(document.error(field, format!("{field} is not a cell; write \".\" for an empty one")))
    })
}

/// The inside of the row `["X", "0"]` that `text` starts with.
fn cell_list(text: &str, nested: bool) -> Option<&str> {
    let end = 1 + text[1..].find(['[', ']', '{', '}', '(', ')'])?;
    let is_closed = text[end..].starts_with([']', '}', ')']);
    (is_closed && (nested || text[end + 1..].starts_with(','))).then(|| &text[1..end])
}
