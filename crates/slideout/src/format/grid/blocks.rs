//! The plain grid: `.` is empty, `X` is a wall, and cells with the same label are one piece.

use super::header::Header;
use super::labels::Labels;
use crate::text::{Document, Table, has_word, quote};
use crate::{Cell, Error, LevelBuilder};

/// What a cell of a grid holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    Wall,
    Piece,
}

#[inline]
pub(super) fn content(cell: &str) -> Option<Content> {
    let is_label = || {
        // A full-width X looks like a wall, and must not pass for a piece.
        !cell.contains(|c| matches!(c, '０'..='ｚ'))
            && cell.starts_with(char::is_alphanumeric)
            && cell.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
    };
    match cell.as_bytes() {
        [] | [b'.'] => Some(Content::Empty),
        [b'X' | b'x' | b'#'] => Some(Content::Wall),
        bytes => {
            (bytes.iter().all(u8::is_ascii_alphanumeric) || is_label()).then_some(Content::Piece)
        }
    }
}

/// Whether `text` can be the label of a piece.
pub(in crate::format) fn is_label(text: &str) -> bool {
    content(text) == Some(Content::Piece)
}

pub(super) fn add(
    document: Document<'_>,
    table: &Table<'_>,
    header: &mut Header<'_>,
    builder: &mut LevelBuilder,
) -> Result<(), Error> {
    let mut labels = Labels::default();
    for (y, row) in (0..).zip(&table.rows) {
        for (x, text) in (0..).zip(table.separator.cells(row)) {
            match content(text) {
                Some(Content::Empty) => {}
                Some(Content::Wall) => _ = builder.wall(Cell::new(x, y)),
                Some(Content::Piece) => labels.add(text, Cell::new(x, y)),
                None => {
                    let mut why = format!(
                        "{} is not a cell; write . for an empty one, X for a wall, and letters or digits for a piece",
                        quote(text)
                    );
                    if has_word(row) && text.contains(' ') {
                        why += "; if this line is a title, write \"name:\" before it";
                    }
                    return Err(document.error(text, why));
                }
            }
        }
    }
    labels
        .for_each_piece(|index, label, cells| _ = builder.piece(header.piece(index, label, cells)));
    Ok(())
}
