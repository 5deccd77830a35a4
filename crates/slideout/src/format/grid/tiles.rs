//! Numbered tiles, as in the 15-puzzle. The goal is 1, 2, 3 … row by row, with the gap last.

use crate::text::{Document, Separator, Table, is_filler, is_number, quote, size_numbers, trim};
use crate::{Cell, Error, LevelBuilder, PieceSpec, Rule, Target};

fn is_gap(cell: &str) -> bool {
    matches!(cell, "." | "_" | "__" | "x" | "X") || cell.bytes().all(|byte| byte == b'0')
}

fn is_cell(cell: &str) -> bool {
    is_gap(cell) || is_number(cell)
}

/// Reads `body`, which may start with a line `4` or `4 4`, into `builder`.
pub(super) fn read<'a>(
    document: Document<'a>,
    body: &'a str,
    builder: &mut LevelBuilder,
) -> Result<Table<'a>, Error> {
    let read = |text: &'a str| {
        // A flat array is one row.
        let flat =
            trim(text).strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
        let text = flat.filter(|row| !row.contains(['[', '(', '"', '\''])).unwrap_or(text);
        let mut table = Table::read(document, text, is_cell)?;
        // With one gap, a row of nothing but separators can only be a spreadsheet's padding.
        if table.width > 1 && table.cells().any(|(_, text)| !text.is_empty()) {
            table.rows.retain(|row| !table.separator.cells(row).all(str::is_empty));
        }
        // So can an empty field at the end of every row.
        while table.rows.len() > 1
            && let Separator::Mark(mark) = table.separator
            && let Some(rows) = table
                .rows
                .iter()
                .map(|row| row.trim_end_matches(' ').strip_suffix(char::from(mark)))
                .collect()
        {
            (table.rows, table.width) = (rows, table.width - 1);
        }
        let tiles = tiles(document, &table)?;
        Ok::<_, Error>((table, tiles))
    };
    let line = body.split('\n').find(|line| !is_filler(line)).unwrap_or(body);
    let below = &document.from(line)[line.len()..];
    let stated = size_numbers(line).filter(|sides| sides.len() < 3 && !is_filler(below));
    // Two numbers may also be the first row of a board that is two wide.
    let ((table, tiles), sides) = match (read(body), stated) {
        (Err(_), Some(sides)) => (read(below)?, Some((sides[0], sides[sides.len() - 1]))),
        (found, _) => (found?, None),
    };
    let (count, side) = (tiles.len() + 1, (tiles.len() + 1).isqrt());
    // Collections of puzzles write a whole square on one line.
    let is_listed = table.rows.len() == 1 || table.width == 1;
    let is_square = is_listed && side * side == count && sides.is_none_or(|(a, b)| a == b);
    if is_listed && !is_square && count > 3 {
        let why = format!(
            "these {count} cells do not show the board's shape; write each row on a line of its own"
        );
        return Err(document.error(table.rows[0], why));
    }
    let (width, height) = if is_square { (side, side) } else { (table.width, table.rows.len()) };
    if sides.is_some_and(|sides| sides != (width, height) && sides != (height, width)) {
        let why =
            format!("this size does not fit the tiles, which are {width} wide and {height} high");
        return Err(document.error(line, why));
    }
    builder.size(width as u32, height as u32).rule(Rule::Slide);
    let cell = |place: usize| Cell::new((place % width) as u32, (place / width) as u32);
    for (goal, &place) in tiles.iter().enumerate() {
        let (id, cells) = ((goal + 1).to_string(), [cell(place)]);
        builder.piece(PieceSpec::rigid(&id, &cells).target(Target::Cell(cell(goal))));
    }
    Ok(table)
}

/// For the tiles 1, 2, 3 …, the place of each in reading order.
fn tiles(document: Document<'_>, table: &Table<'_>) -> Result<Vec<usize>, Error> {
    let last = table.width * table.rows.len() - 1;
    let mut places = vec![None; last + 1];
    for (place, (_, text)) in table.cells().enumerate() {
        let number = if is_gap(text) { Some(0) } else { text.parse::<usize>().ok() };
        let why = match number.and_then(|number| places.get_mut(number)) {
            Some(slot @ None) => {
                *slot = Some(place);
                continue;
            }
            Some(_) if is_gap(text) => "this is a second gap".into(),
            Some(_) => format!("tile {text} is on the board twice"),
            None => format!("{} is not a tile", quote(text)),
        };
        let how = format!("write each number from 1 to {last} once, and 0, . or _ for the gap");
        return Err(document.error(text, format!("{why}; {how}")));
    }
    Ok(places.into_iter().skip(1).flatten().collect())
}
