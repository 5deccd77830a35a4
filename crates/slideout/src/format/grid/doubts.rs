//! Warnings for a grid that was read as blocks, but may have been meant as another puzzle.

use super::arrows;
use crate::format::options::Format;
use crate::format::parsed::Parsed;
use crate::format::rush_hour::board::axis;
use crate::model::level::MAX_SLIDE_PIECES;
use crate::text::{Document, Separator, Table, has_word, is_number, quote};
use crate::{Cell, Level, Piece, Target};

/// The labels that other formats give an empty cell.
const GAPS: [&str; 3] = ["0", "o", "O"];

/// What to say, and the row to say it of.
type Doubt = (String, u32);

/// Adds the warnings that naming a format silences.
pub(in crate::format) fn warn_of_doubts(
    document: Document<'_>,
    table: &Table<'_>,
    read_as: Format,
    parsed: &mut Parsed,
) {
    let level = parsed.level.clone();
    let warning = |(why, y): Doubt| {
        let why = format!("{why}; --format {read_as} confirms this reading");
        document.warning(table.rows[y as usize], &why)
    };
    if let Some((format, what)) = other_format(&level) {
        let why =
            format!("read as blocks, but it looks like {what}; for that, write --format {format}");
        match read_as {
            Format::Grid => parsed.suggest(warning((why, 0)), "format", format.to_string()),
            _ => parsed.warnings.push(warning((why + " and give the rows alone", 0))),
        }
    } else {
        let doubt = headings(table, &level).or_else(|| scattered_piece(&level));
        parsed.warnings.extend(doubt.or_else(|| gap_as_piece(&level)).map(warning));
    }
    parsed.warnings.extend(padding(table, &level).filter(|_| !has_dots(table)).map(warning));
}

/// Whether the level asks for more than that pieces leave over its edge.
fn has_targets(level: &Level) -> bool {
    !(level.goals().is_empty() && level.doors().is_empty())
        || level.pieces().any(|piece| piece.target().is_some_and(|target| target != Target::Out))
}

/// The format that the labels and shapes suggest. Those formats need no targets or directions.
fn other_format(level: &Level) -> Option<(Format, &'static str)> {
    let (width, height, count) =
        (level.width() as usize, level.height() as usize, level.piece_count());
    let (area, directions) = (width * height, level.pieces().next()?.directions());
    let all = |test: &dyn Fn(Piece<'_>) -> bool| {
        level.pieces().all(|piece| test(piece) && piece.directions() == directions)
            && !has_targets(level)
    };
    if all(&|piece| arrows::direction(piece.id()).is_some()) {
        return Some((Format::Arrows, "a grid of one-cell arrows"));
    }
    let is_square_in_a_row = height == 1 && width >= 9 && width.isqrt().pow(2) == width;
    // One mistyped tile or car should not hide the likeness.
    if (width.min(height) > 1 || is_square_in_a_row)
        && count <= MAX_SLIDE_PIECES
        && count + 1 + usize::from(area >= 8) >= area
        && all(&|piece| piece.id().parse().is_ok_and(|number: usize| number <= area))
    {
        return Some((Format::Tiles, "numbered tiles"));
    }
    let is_lettered = || all(&|piece| piece.id().chars().all(char::is_alphabetic));
    let others =
        || level.pieces().filter(|piece| piece.id() != "o" && axis(piece.cells()).is_none());
    let is_in_rows = || {
        width == height
            && (4..=64).contains(&width)
            && count > usize::from(width < 6)
            && others().count() <= usize::from(count > 3)
    };
    let is_in_lines = is_square_in_a_row && width >= 25
        || width == 36 && height < 36 && count > 1 && scattered_piece(level).is_some();
    (is_lettered() && (is_in_lines || is_in_rows()))
        .then_some((Format::RushHour, "a Rush Hour board"))
}

/// A spreadsheet or a data frame may export the names of its columns and rows.
fn headings(table: &Table<'_>, level: &Level) -> Option<Doubt> {
    if table.separator == Separator::None || table.rows.len() < 2 {
        return None;
    }
    let row: Vec<&str> = table.separator.cells(table.rows[0]).collect();
    let column: Vec<&str> =
        table.rows.iter().filter_map(|row| table.separator.cells(row).next()).collect();
    // In a generated grid, pieces may be numbered in reading order by chance.
    let is_alone = |names: &[&str]| names.len() > 2 && counts_up(names) && level.name().is_none();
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
    } else if is_alone(&row) || is_wordy {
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
fn has_dots(table: &Table<'_>) -> bool {
    table.rows.iter().any(|row| row.contains('.'))
}

/// A spreadsheet exports a blank row or column as empty fields, and these are empty cells.
fn padding(table: &Table<'_>, level: &Level) -> Option<Doubt> {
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

/// Another format may give equal pieces one label, or write `0` for an empty cell.
fn scattered_piece(level: &Level) -> Option<Doubt> {
    // The challenge's wooden blocks may lie in parts, and any block may touch itself at a corner.
    let (gap, is_challenge, is_sliding_puzzle) =
        (likely_gap(level), has_challenge_frame(level), has_targets(level));
    let (piece, parts) =
        level.pieces().filter(|piece| piece.cells().len() > 1).find_map(|piece| {
            let parts = count_parts(piece.cells(), false);
            let may_be_meant = || {
                !is_sliding_puzzle
                    && gap.is_none_or(|gap| gap.index() != piece.index())
                    && (is_challenge || parts == 2 && count_parts(piece.cells(), true) == 1)
            };
            (parts > 1 && !may_be_meant()).then_some((piece, parts))
        })?;
    let id = piece.id();
    let how = if GAPS.contains(&id) {
        "an empty cell is \".\""
    } else {
        "give each piece a label of its own"
    };
    Some((
        format!("{id} lies in several parts ({parts}), but is read as one piece; {how}"),
        piece.cells()[0].y,
    ))
}

/// Whether the first and last rows and the first column are walls, as in the coding challenge.
fn has_challenge_frame(level: &Level) -> bool {
    let (width, height) = (level.width(), level.height());
    let frame =
        level.walls().iter().filter(|wall| wall.x == 0 || wall.y == 0 || wall.y == height - 1);
    frame.count() as u32 + 2 == 2 * width + height
}

/// The piece that is labelled like an empty cell, if no cell is empty.
fn likely_gap(level: &Level) -> Option<Piece<'_>> {
    let gap = GAPS.into_iter().find_map(|id| level.find(id))?;
    let filled =
        level.walls().len() + level.pieces().map(|piece| piece.cells().len()).sum::<usize>();
    (filled == (level.width() * level.height()) as usize).then_some(gap)
}

/// A sliding puzzle in which nothing can move has probably spelt its gap as a piece.
fn gap_as_piece(level: &Level) -> Option<Doubt> {
    let gap = likely_gap(level).filter(|_| has_targets(level))?;
    let why =
        format!("no cell is empty, and {} is read as a piece; an empty cell is \".\"", gap.id());
    Some((why, gap.cells()[0].y))
}

/// The number of connected components of `cells`, which are in reading order, by union-find.
fn count_parts(cells: &[Cell], corners_join: bool) -> usize {
    // Most pieces are one unbroken chain, which needs no tables.
    if cells.windows(2).all(|pair| pair[0].distance(pair[1]) == 1) {
        return 1;
    }
    let runs: Vec<&[Cell]> = cells.chunk_by(|a, b| (a.x + 1, a.y) == (b.x, b.y)).collect();
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    let (mut parts, mut above, reach) = (runs.len(), 0, u32::from(corners_join));
    for (index, run) in runs.iter().enumerate() {
        let end = |run: &[Cell]| run[run.len() - 1].x + reach;
        while (runs[above][0].y + 1, end(runs[above])) < (run[0].y, run[0].x) {
            above += 1;
        }
        let touches = |&other: &usize| runs[other][0].y < run[0].y && runs[other][0].x <= end(run);
        for mut other in (above..index).take_while(touches) {
            while parents[other] != other {
                parents[other] = parents[parents[other]];
                other = parents[other];
            }
            parts -= usize::from(other != index);
            parents[other] = index;
        }
    }
    parts
}

/// Adds the warnings that hold whether or not the format was named.
pub(super) fn warn_in_any_case(document: Document<'_>, table: &Table<'_>, parsed: &mut Parsed) {
    if let Some((why, y)) = padding(table, &parsed.level).filter(|_| has_dots(table)) {
        parsed.warnings.push(document.warning(table.rows[y as usize], &why));
    }
    let mut warn = |piece: Piece<'_>, why: String| {
        parsed.warnings.push(document.warning(table.rows[piece.cells()[0].y as usize], &why));
    };
    let is_row_like =
        |id: &str| id.contains('X') && id.bytes().all(|byte| byte == b'X' || byte.is_ascii_digit());
    // Numbers come first, and a huge grid has little else.
    let mut lettered = parsed.level.pieces().rev().take_while(|piece| !is_number(piece.id()));
    if let Some(piece) = lettered.find(|piece| is_row_like(piece.id())) {
        let how = "if it is several cells, put each row on a line of its own, without separators";
        warn(piece, format!("{} is read as the label of one piece; {how}", quote(piece.id())));
    }
    let Some(limit) = parsed.nb_blocks else { return };
    let mut numbered = parsed.level.pieces().take_while(|piece| is_number(piece.id()));
    if let Some(piece) =
        numbered.find(|piece| !piece.id().parse().is_ok_and(|id: usize| id < limit))
    {
        let id = piece.id();
        warn(
            piece,
            format!(
                "block {id} is not below nb_blocks ({limit}); it counts as a block all the same"
            ),
        );
    }
}
