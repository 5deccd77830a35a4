//! Makes a level of a header and the rows below it.

use std::io::Read;

use super::blocks::{self, content};
use super::doubts::{warn_in_any_case, warn_of_doubts};
use super::header::Header;
use super::{arrows, size, tiles};
use crate::format::options::{Format, ReadOptions};
use crate::format::parsed::Parsed;
use crate::format::rush_hour;
use crate::text::{
    Document, Passage, Source, Table, decode, is_filler, is_key_line, is_prose, name_value,
    read_name, trim,
};
use crate::{Error, Level, LevelBuilder};

/// Takes the lines up to the `name:` that starts the next level.
pub(in crate::format) fn take_level<R: Read>(
    source: &mut Source<R>,
) -> Result<Option<Passage>, Error> {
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

pub(in crate::format) fn name(text: &str) -> Option<String> {
    text.split('\n').find_map(name_value).map(read_name)
}

/// Reads the rows as `options.format` says. If it says nothing, they are blocks or arrows.
pub(in crate::format) fn parse(
    document: Document<'_>,
    options: ReadOptions,
) -> Result<Parsed, Error> {
    let (mut header, body) = Header::read(document)?;
    if let Some(line) = body.split('\n').find(|line| is_key_line(line)) {
        let why = "lines of \"key: value\" go above the rows, and \"name:\" starts a level";
        return Err(document.error(trim(line), why));
    }
    if let Some(format @ (Format::Tiles | Format::RushHour)) = options.format {
        return read_fixed_game(document, body, header, format, options);
    }
    let is_cell: fn(&str) -> bool = match options.format {
        Some(Format::Arrows) => arrows::is_cell,
        _ => |cell| content(cell).is_some(),
    };
    let parsed = size::read_body(document, body, is_cell).and_then(|(size, table)| {
        header.size = size;
        read_table(document, table, header, options)
    });
    parsed.map_err(|error| match tiles::read(document, body, &mut Level::builder(0, 0)) {
        Ok(table) if options.format.is_none() && table.width > 1 => {
            let why = "this is not a grid of blocks, but it looks like numbered tiles; \
                       to read it so, write --format tiles";
            document.error(trim(body), why)
        }
        _ => error,
    })
}

/// Tiles and Rush Hour bring their own rule, directions and targets.
fn read_fixed_game<'a>(
    document: Document<'a>,
    body: &'a str,
    mut header: Header<'a>,
    format: Format,
    options: ReadOptions,
) -> Result<Parsed, Error> {
    if header.states_game {
        let why = format!("with --format {format}, the only key above the rows is \"name:\"");
        return Err(document.error(trim(document.text), why));
    }
    let mut builder = Level::builder(0, 0);
    let mut table = match format {
        Format::Tiles => tiles::read(document, body, &mut builder)?,
        _ => Table::read(document, body, |cell| content(cell).is_some())?,
    };
    header.add_title_of(document, &mut table);
    if let Some(name) = header.name {
        builder.name(name);
    }
    let (width, height) = (table.width, table.rows.len());
    let mut parsed = if format == Format::Tiles {
        Parsed::new(options.build(builder).map_err(|error| document.blame(table.rows[0], error))?)
    } else if width == height {
        let cells = table.cells().map(|(_, text)| text);
        rush_hour::board::read(document, cells, width as u32, builder, options)?
    } else {
        let why = format!(
            "a Rush Hour board is a square, but this one is {width} wide and {height} high; \
             a \"name:\" line starts another board"
        );
        return Err(document.error(table.rows[width.min(height - 1)], why));
    };
    parsed.prepend(&header.warnings);
    Ok(parsed)
}

pub(in crate::format) fn read_table<'a>(
    document: Document<'a>,
    mut table: Table<'a>,
    mut header: Header<'a>,
    options: ReadOptions,
) -> Result<Parsed, Error> {
    let mut builder = Level::builder(0, 0);
    header.add_title_of(document, &mut table);
    header.describe(document, &mut builder)?;
    header.has_arrows = options.format == Some(Format::Arrows);
    add_cells(document, &table, &mut header, &mut builder)?;
    let level = options.build(builder).map_err(|error| {
        let place = error.subject().and_then(|subject| header.place_of(subject));
        document.blame(place.unwrap_or(table.rows[0]), error)
    })?;
    let mut parsed =
        Parsed { nb_blocks: header.size.map(|size| size.nb_blocks), ..Parsed::new(level) };
    warn_in_any_case(document, &table, options.format, &mut parsed);
    // The challenge's first line confirms the grid as well as naming the format does.
    if options.format.is_none() && header.size.is_none() {
        warn_of_doubts(document, &table, Format::Grid, &mut parsed);
    }
    parsed.prepend(&header.warnings);
    Ok(parsed)
}

/// Gives `builder` the size, the walls and the pieces that `table` shows.
pub(in crate::format) fn add_cells(
    document: Document<'_>,
    table: &Table<'_>,
    header: &mut Header<'_>,
    builder: &mut LevelBuilder,
) -> Result<(), Error> {
    builder.size(table.width as u32, table.rows.len() as u32);
    let has_arrows = header.has_arrows || arrows::has_symbol(table);
    (if has_arrows { arrows::add } else { blocks::add })(document, table, header, builder)?;
    header.check_labels(document)
}
