//! Grids: rows of cells, below optional lines of `key: value`.

mod header;
mod labels;
mod size;
mod write;

use std::io::Read;

pub(super) use header::{Header, key_line, read_name};
pub(super) use size::Size;
pub use write::to_grid;

use super::{Parsed, ReadOptions};
use crate::model::error::Subject;
use crate::text::{
    Document, Passage, Source, Table, decode, is_filler, is_number, is_prose, quote, trim,
};
use crate::{Cell, Error, Level, LevelBuilder};
use labels::Labels;

/// What a cell of a grid holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Empty,
    Wall,
    Piece,
}

#[inline]
fn content(cell: &str) -> Option<Content> {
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

pub(super) fn is_key_line(line: &str) -> bool {
    key_line(line).is_some()
}

fn name_value(line: &str) -> Option<&str> {
    key_line(line).filter(|(key, _)| key.eq_ignore_ascii_case("name")).map(|(_, value)| value)
}

/// Cuts off the lines up to the `name:` that starts the next level.
pub(super) fn cut<R: Read>(source: &mut Source<R>) -> Result<Option<Passage>, Error> {
    let (mut end, mut has_text, mut has_level) = (0, false, false);
    while let Some(line_end) = source.line_end(end)? {
        let bytes = &source.window()[end..line_end];
        if !has_level || memchr::memchr(b':', bytes).is_some() {
            let line = decode(bytes);
            let is_name = name_value(&line).is_some();
            if is_name && has_level {
                break;
            }
            // Titles and keys above the first name belong to its level.
            has_level |= is_name || !(is_filler(&line) || is_key_line(&line) || is_prose(&line));
            has_text |= !is_filler(&line) || line.contains('\t');
        }
        end = line_end;
    }
    has_text.then(|| source.take(end)).transpose()
}

pub(super) fn name(text: &str) -> Option<String> {
    text.split('\n').find_map(name_value).map(read_name)
}

pub(super) fn parse(document: Document<'_>, options: ReadOptions) -> Result<Parsed, Error> {
    let (mut header, body) = Header::read(document)?;
    if let Some(line) =
        body.split('\n').filter(|line| line.contains(':')).find(|line| is_key_line(line))
    {
        let why = "lines of \"key: value\" go above the rows, and \"name:\" starts a level";
        return Err(document.error(trim(line), why));
    }
    let table;
    (header.size, table) = size::read_body(document, body, |cell| content(cell).is_some())?;
    read_table(document, table, header, options)
}

pub(super) fn read_table<'a>(
    document: Document<'a>,
    mut table: Table<'a>,
    mut header: Header<'a>,
    options: ReadOptions,
) -> Result<Parsed, Error> {
    let mut builder = Level::builder(0, 0);
    if let Some(title) = table.title {
        header.add_title(document, title);
    }
    header.describe(&mut builder);
    add_cells(document, &table, &mut header, &mut builder)?;
    let level = options.build(builder).map_err(|error| {
        let place = match error.subject() {
            Some(Subject::Piece(index)) => header.place_of(index),
            _ => None,
        };
        document.blame(place.unwrap_or(table.rows[0]), error)
    })?;
    let mut warnings = header.warnings;
    warnings.append(&mut table.warnings);
    warnings.extend(doubtful_label(document, &table, &level));
    let nb_blocks = header.size.map(|size| size.nb_blocks);
    warnings.extend(
        nb_blocks.and_then(|nb_blocks| uncounted_block(document, &table, &level, nb_blocks)),
    );
    Ok(Parsed { level, warnings, nb_blocks })
}

/// Gives `builder` the size, the walls and the pieces that `table` shows.
pub(super) fn add_cells(
    document: Document<'_>,
    table: &Table<'_>,
    header: &mut Header<'_>,
    builder: &mut LevelBuilder,
) -> Result<(), Error> {
    builder.size(table.width as u32, table.rows.len() as u32);
    let mut labels = Labels::default();
    for y in 0..table.rows.len() {
        for (x, text) in (0..).zip(table.cells(y)) {
            let cell = Cell::new(x, y as u32);
            match content(text) {
                Some(Content::Empty) => {}
                Some(Content::Wall) => _ = builder.wall(cell),
                Some(Content::Piece) => labels.add(text, cell),
                None => {
                    let why = format!(
                        "{} is not a cell; write . for an empty one, X for a wall, and letters or digits for a piece",
                        quote(text)
                    );
                    return Err(document.error(text, why));
                }
            }
        }
    }
    labels
        .for_each_piece(|index, label, cells| _ = builder.piece(header.piece(index, label, cells)));
    header.check_labels(document)
}

/// The warning for the first label that reads like walls and blocks side by side, such as `X00X`.
fn doubtful_label(document: Document<'_>, table: &Table<'_>, level: &Level) -> Option<String> {
    let is_row_like =
        |id: &str| id.contains('X') && id.bytes().all(|byte| byte == b'X' || byte.is_ascii_digit());
    // Numbers come first, and a huge grid has little else.
    let piece = level
        .pieces()
        .rev()
        .take_while(|piece| !is_number(piece.id()))
        .find(|piece| is_row_like(piece.id()))?;
    let why = format!(
        "{} is read as the label of one piece; if it is several cells, put each row on a line of its own, without separators",
        quote(piece.id())
    );
    Some(document.warning(table.rows[piece.cells()[0].y as usize], &why))
}

/// The warning for the first block whose number is not below `nb_blocks`.
fn uncounted_block(
    document: Document<'_>,
    table: &Table<'_>,
    level: &Level,
    nb_blocks: usize,
) -> Option<String> {
    let mut numbered = level.pieces().take_while(|piece| is_number(piece.id()));
    let piece =
        numbered.find(|piece| !piece.id().parse().is_ok_and(|number: usize| number < nb_blocks))?;
    let why = format!(
        "block {} is not below nb_blocks ({nb_blocks}); it counts as a block all the same",
        piece.id()
    );
    Some(document.warning(table.rows[piece.cells()[0].y as usize], &why))
}
