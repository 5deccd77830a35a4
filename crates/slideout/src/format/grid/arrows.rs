//! A grid in which each arrow is a piece of one cell that goes that way.

use super::blocks::{Content, content};
use super::header::Header;
use crate::text::{Document, Table, quote};
use crate::{Direction, Error, LevelBuilder};

/// The direction that a cell shows.
pub(super) fn direction(cell: &str) -> Option<Direction> {
    match cell.trim_end_matches(['\u{fe0e}', '\u{fe0f}']) {
        "^" | "↑" | "⬆" | "U" | "u" => Some(Direction::Up),
        "v" | "V" | "↓" | "⬇" | "D" | "d" => Some(Direction::Down),
        "<" | "←" | "⬅" | "L" | "l" => Some(Direction::Left),
        ">" | "→" | "➡" | "⮕" | "R" | "r" => Some(Direction::Right),
        _ if cell.len() > 1 => Direction::from_word(cell),
        _ => None,
    }
}

pub(super) fn is_cell(cell: &str) -> bool {
    direction(cell).is_some() || content(cell).is_some_and(|content| content != Content::Piece)
}

/// Whether `table` holds an arrow that cannot be the label of a block.
pub(super) fn has_symbol(table: &Table<'_>) -> bool {
    // This spares a huge grid of blocks a look at each cell. In UTF-8, `↑` starts with 0xe2.
    let may_have = |row: &&str| {
        row.bytes().fold(false, |found, byte| found | matches!(byte, b'^' | b'<' | b'>' | 0xe2))
    };
    let is_symbol = |text| direction(text).is_some() && content(text).is_none();
    table.rows.iter().any(may_have) && table.cells().any(|(_, text)| is_symbol(text))
}

/// Adds the arrows in reading order. Each is named after its cell: `x2y0`.
pub(super) fn add(
    document: Document<'_>,
    table: &Table<'_>,
    header: &mut Header<'_>,
    builder: &mut LevelBuilder,
) -> Result<(), Error> {
    let mut count = 0;
    for (cell, text) in table.cells() {
        match (direction(text), content(text)) {
            (Some(direction), _) => {
                let id = format!("x{}y{}", cell.x, cell.y);
                builder.piece(header.piece(count, &id, &[cell]).directions(direction));
                count += 1;
            }
            (_, Some(Content::Empty)) => {}
            (_, Some(Content::Wall)) => _ = builder.wall(cell),
            _ => {
                let how =
                    "write ^ v < > or U D L R for an arrow, . for an empty cell and X for a wall";
                let why = format!("{} is not a cell in a grid of arrows; {how}", quote(text));
                return Err(document.error(text, why));
            }
        }
    }
    Ok(())
}
