//! Rows and columns at the side of a grid that may be no part of the board. Each doubt is what to
//! say, and the row to say it of.

use crate::Level;
use crate::format::grid::header::is_key;
use crate::text::{Separator, Table, has_word, is_number, quote, size_numbers};

/// A spreadsheet or a data frame may export the names of its columns and rows.
pub(super) fn headings(table: &Table<'_>, level: &Level) -> Option<(String, u32)> {
    if table.separator == Separator::None || table.rows.len() < 2 {
        return None;
    }
    let row: Vec<&str> = table.separator.cells(table.rows[0]).collect();
    let column: Vec<&str> =
        table.rows.iter().filter_map(|row| table.separator.cells(row).next()).collect();
    // In a generated grid, pieces may be numbered in reading order by chance.
    let is_alone = |names: &[&str]| names.len() > 2 && counts_up(names) && level.name().is_none();
    let counts_on = || counts_up(&[&row[..], &column[1..2]].concat());
    let is_wordy =
        row.iter().all(|name| has_word(name)) && !table.rows[1..].iter().any(|row| has_word(row));
    let last_words = || {
        table
            .cells()
            .filter(|(_, text)| has_word(text))
            .map(|(cell, _)| cell.x + 1 == level.width())
    };
    if has_word(row[row.len() - 1])
        && last_words().all(|is_last| is_last)
        && last_words().count() > 1
        && row.len() > 1
        && level.find(row[row.len() - 1]).is_some_and(|piece| piece.cells().len() == 1)
    {
        return Some((
            "the last column looks like notes, but is read as pieces; if it is notes, delete it"
                .into(),
            0,
        ));
    }
    let what = if row.len() + column.len() > 5 && counts_up(&row[1..]) && counts_up(&column[1..]) {
        "first row and the first column look"
    } else if is_alone(&row) && !counts_on() || is_wordy {
        "cells of the first row look"
    } else {
        is_alone(&column).then_some("cells of the first column look")?
    };
    Some((
        format!(
            "the {what} like headings, but are read as pieces; if they are headings, delete them"
        ),
        0,
    ))
}

/// A title, a key, a ruler or a total may be just as wide as the rows.
pub(super) fn notes(table: &Table<'_>, level: &Level) -> Option<(String, u32)> {
    let (rows, separator) = (&table.rows, table.separator);
    let last = rows.len().checked_sub(1).filter(|&last| last > 0)?;
    if let Some(key) = separator.cells(rows[0]).next().filter(|word| is_key(word)) {
        let why = format!(
            "{} is read as a piece; if it is a key, write \"{key}: value\" in one field",
            quote(key)
        );
        return Some((why, 0));
    }
    let is_word = |cell: &str| {
        has_word(cell) || cell.len() > 3 && cell.bytes().all(|byte| byte.is_ascii_uppercase())
    };
    let is_size = size_numbers(rows[0]).is_some_and(|sides| {
        rows[0].contains('x') && (sides == [table.width, last] || sides == [last, table.width])
    });
    let is_note = |y: usize| {
        let (mut cells, others) =
            (separator.cells(rows[y]), if y == 0 { &rows[1..] } else { &rows[..last] });
        let mut other_cells = others.iter().flat_map(|row| separator.cells(row));
        if separator != Separator::None {
            return cells.any(is_word) && !other_cells.any(is_word);
        }
        let labels: Vec<&str> = cells.collect();
        let is_alone =
            |label: &&str| level.find(label).is_some_and(|piece| piece.cells().len() == 1);
        // A generated grid has a name, and may run out of digits just where a row starts.
        let is_foreign = || {
            let mut other_labels = other_cells.filter(|cell| level.find(cell).is_some()).peekable();
            level.name().is_none()
                && labels.len() > 3
                && labels.iter().all(is_alone)
                && other_labels.peek().is_some()
                && other_labels
                    .all(|other| labels.iter().all(|own| is_number(own) != is_number(other)))
        };
        match rows[y].starts_with(char::is_uppercase) && has_word(rows[y]) {
            // The table itself warns of a word in the first row.
            true => y > 0 && !others.iter().any(|row| has_word(row)),
            false => is_foreign(),
        }
    };
    let y = [0, last].into_iter().find(|&y| y == 0 && is_size || is_note(y))?;
    let which = if y == 0 { "first" } else { "last" };
    let why = format!(
        "the {which} row looks like a note, but is read as pieces; if it is a note, delete it"
    );
    Some((why, y as u32))
}

/// Whether `names` are `A B C`, `1 2 3` or `col0 col1 col2`.
fn counts_up(names: &[&str]) -> bool {
    let number = |name: &str| match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter & 0x1f)),
        _ => name.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok(),
    };
    let starts_at = |first| (first..).zip(names).all(|(index, name)| number(name) == Some(index));
    !names.is_empty() && (starts_at(0) || starts_at(1))
}

/// Whether empty cells are written as `.`, so that empty fields are surely something else.
pub(super) fn has_dots(table: &Table<'_>) -> bool {
    table.rows.iter().any(|row| row.contains('.'))
}

/// Whether the first or last row or column is nothing but separators.
pub(super) fn has_blank_edge(table: &Table<'_>) -> bool {
    let (right, bottom) = (table.width as u32 - 1, table.rows.len() as u32 - 1);
    let mut filled = [false; 4];
    for (cell, _) in table.cells().filter(|(_, text)| !text.is_empty()) {
        let edges = [cell.x == 0, cell.x == right, cell.y == 0, cell.y == bottom];
        filled = std::array::from_fn(|side| filled[side] || edges[side]);
    }
    filled.contains(&false)
}

/// A spreadsheet exports a blank row or column as empty fields, and these are empty cells.
pub(super) fn padding(table: &Table<'_>, level: &Level) -> Option<(String, u32)> {
    let Separator::Mark(_) = table.separator else { return None };
    let cells = |row| table.separator.cells(row);
    let how = "counts as floor; delete it if it is no part of the board, or write . in its cells";
    if let Some(y) = table.rows.iter().rposition(|row| cells(row).all(str::is_empty)) {
        let which = if y + 1 == table.rows.len() { "the last" } else { "this" };
        return Some((format!("{which} row is only separators, and {how}"), y as u32));
    }
    // Pieces that leave in one go make no use of more floor around them.
    let is_blank = |x| {
        level.rule().lets_pieces_stop()
            && table.rows.iter().all(|row| cells(row).nth(x) == Some(""))
    };
    let (_, which) =
        [(table.width - 1, "last"), (0, "first")].into_iter().find(|&(x, _)| is_blank(x))?;
    Some((format!("the {which} column is only separators, and {how}"), 0))
}
