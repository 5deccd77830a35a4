//! Tells a title above a grid from the grid's first row.
//!
//! To take a mistyped row for a title would change the puzzle unseen, so a line is a title only
//! if no slip of the finger explains it.

use super::separator::unquote;
use super::table::width;
use super::words::{has_word, is_space};
use super::{Document, Separator, trim};
use crate::Error;

/// How many lines of prose may stand above a grid.
pub(crate) const MAX_TITLES: usize = 8;

/// A title without a spreadsheet's padding or Markdown's heading marks.
pub(crate) fn title(line: &str) -> &str {
    let line = unquote(trim(line.trim_end_matches(|c| matches!(c, ',' | ';') || is_space(c))));
    line.trim_start_matches('#').strip_prefix(' ').map_or(line, trim)
}

/// Whether the first of `rows` cannot be a row.
pub(super) fn is_title(rows: &[&str], separator: Separator, is_cell: fn(&str) -> bool) -> bool {
    let [line, .., last] = *rows else {
        return false;
    };
    let expected = width(separator, last);
    let is_as_wide = width(separator, line) == expected;
    let mut cells = separator.cells(line);
    let all_cells = cells.clone().all(is_cell);
    if separator == Separator::None {
        let fits = is_as_wide || cells.filter(|cell| !trim(cell).is_empty()).count() == expected;
        let has_dot = line.contains('.');
        if has_word(line) {
            return !(all_cells || fits && has_dot);
        }
        // `LEVEL 12` has no word in lower case, but neither does it repeat the cells below it.
        let is_foreign =
            |c: char| c.is_alphabetic() && !rows[1..].iter().any(|row| row.contains(c));
        return !(all_cells || fits || has_dot)
            && line.chars().take(80).filter(|&c| is_foreign(c)).count() > 2;
    }
    let is_padded = cells.clone().skip(1).all(str::is_empty);
    let is_wordy = match separator {
        Separator::Mark(_) => cells.all(|cell| cell.is_empty() || has_word(cell)),
        _ => has_word(line) && !cells.any(|cell| matches!(cell, "." | "X" | "x")),
    };
    is_wordy
        && has_word(line)
        && (is_padded && !all_cells || !(has_word(last) || is_as_wide && all_cells))
}

/// Speaks up if the first row is sound as a row, but alone in reading like a word.
pub(super) fn doubt_first_row(
    document: Document<'_>,
    rows: &[&str],
    separator: Separator,
) -> Result<Option<String>, Error> {
    let [first, rest @ ..] = rows else {
        return Ok(None);
    };
    if rest.is_empty() || !has_word(first) || rest.iter().any(|row| has_word(row)) {
        return Ok(None);
    }
    let mut cells = separator.cells(first);
    let word = cells.next().unwrap_or_default();
    if matches!(separator, Separator::Mark(_)) {
        if cells.all(str::is_empty) && !rest.iter().any(|row| row.contains(word)) {
            let why = "this line is a title or a row with one piece; write \"name:\" before a \
                       title, or \".\" in the empty cells of a row";
            return Err(document.error(word, why));
        }
        return Ok(None);
    }
    let why = "read as a row; if it is a title, write \"name:\" before it";
    Ok((word.starts_with(char::is_uppercase) || word == "#").then(|| document.warning(first, why)))
}
