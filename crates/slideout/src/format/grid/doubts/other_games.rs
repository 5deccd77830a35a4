//! Recognises the other games that rows can show, by the labels and shapes of their pieces.

use super::pieces::{GAPS, has_targets, likely_gap, scattered_piece};
use crate::format::grid::arrows;
use crate::format::grid::cars::axis;
use crate::format::options::Format;
use crate::model::level::MAX_SLIDE_PIECES;
use crate::text::{Separator, Table};
use crate::{Direction, Level, Piece, Rule};

/// The format of the game that the level looks like, if it has one, and the doubt in words.
pub(super) fn other_game(table: &Table<'_>, level: &Level) -> Option<(Option<Format>, String)> {
    let looks_like = |format, what: &str| (Some(format), format!("this looks like {what}"));
    let found = if let Some(doubt) = marked_map(level) {
        (None, doubt)
    } else if has_spaces_for_cells(table, level) {
        (
            None,
            "this looks like a picture with spaces as empty cells; for that, write . for each"
                .into(),
        )
    } else if looks_like_arrows(level) {
        looks_like(Format::Arrows, "a grid of one-cell arrows")
    } else if looks_like_tiles(table, level) {
        looks_like(Format::Tiles, "numbered tiles")
    } else if looks_like_rush_hour(level) {
        looks_like(Format::RushHour, "a Rush Hour board")
    } else {
        return None;
    };
    // Those games need no targets or directions.
    let directions = level.pieces().next()?.directions();
    let is_plain = level.pieces().all(|piece| piece.directions() == directions);
    (is_plain && !has_targets(level)).then_some(found)
}

/// In `AA B`, the label `AA` may be two cells of `A`.
fn has_spaces_for_cells(table: &Table<'_>, level: &Level) -> bool {
    let mut long = level.pieces().map(|piece| piece.id().as_bytes()).filter(|id| id.len() > 1);
    let is_run = |id: &[u8]| id[0].is_ascii_alphabetic() && id.iter().all(|&byte| byte == id[0]);
    table.separator == Separator::Spaces && long.next().is_some_and(is_run) && long.all(is_run)
}

/// A maze or an ice map marks the start and the finish of its one piece with a letter each.
fn marked_map(level: &Level) -> Option<String> {
    let marker = |labels: &[&str]| {
        labels.iter().find_map(|label| level.find(label)).filter(|piece| piece.cells().len() == 1)
    };
    let start = marker(&["S", "s", "P", "p"])?;
    let finish = marker(&["G", "g", "E", "e", "F", "f", "T", "t"])?;
    let has_rocks = GAPS.iter().any(|label| level.find(label).is_some());
    let is_map = level.rule().lets_pieces_stop() || has_rocks || !level.walls().is_empty();
    if !is_map || level.piece_count() > 2 + usize::from(has_rocks) {
        return None;
    }
    let (start, cell, finish) = (start.id(), finish.cells()[0], finish.id());
    let rule = if level.rule() == Rule::Exit { Rule::Glide } else { level.rule() };
    Some(format!(
        "this looks like a map with the start {start} and the finish {finish}; for that, write . \
         in place of {finish} and X for each wall, below the lines \"rule: {rule}\", \
         \"edge: closed\" and \"targets: {start} {},{}\"",
        cell.x, cell.y
    ))
}

/// The pieces, less one that may stand for the empty cells.
fn sure_pieces(level: &Level) -> impl Iterator<Item = Piece<'_>> {
    let is_gap = |piece: &Piece<'_>| {
        GAPS.contains(&piece.id())
            && likely_gap(level).is_some_and(|gap| gap.index() == piece.index())
    };
    level.pieces().filter(move |piece| !is_gap(piece))
}

fn looks_like_arrows(level: &Level) -> bool {
    // All arrows that point one way have one label, or a few.
    if level.piece_count() > 16 {
        return false;
    }
    let pieces: Vec<Piece<'_>> = sure_pieces(level).collect();
    let is_arrow = |piece: &Piece<'_>| arrows::direction(piece.id()).is_some();
    let is_compass_point = |piece: &Piece<'_>| matches!(piece.id(), "N" | "E" | "S" | "W");
    match &pieces[..] {
        [] => false,
        [only] if level.piece_count() > 1 && only.cells().len() == 1 => false,
        _ => pieces.iter().all(is_arrow) || pieces.len() > 2 && pieces.iter().all(is_compass_point),
    }
}

fn looks_like_tiles(table: &Table<'_>, level: &Level) -> bool {
    let count = level.piece_count();
    if count > MAX_SLIDE_PIECES {
        return false;
    }
    let (mut width, mut height) = (level.width() as usize, level.height() as usize);
    let cells = || level.pieces().flat_map(|piece| piece.cells());
    // A spreadsheet may add empty columns and rows.
    if matches!(table.separator, Separator::Mark(_)) && width.min(height) > 1 && count > 4 {
        width = cells().map(|cell| cell.x as usize + 1).max().unwrap_or(width);
        height = cells().map(|cell| cell.y as usize + 1).max().unwrap_or(height);
    }
    let area = width * height;
    let is_listed = area >= 6 && table.separator != Separator::None;
    // One mistyped tile should not hide the likeness.
    let slips = usize::from(area >= 8);
    let is_tile = |piece: &Piece<'_>| {
        let radix = if area == 16 && piece.id().len() == 1 { 16 } else { 10 };
        usize::from_str_radix(piece.id(), radix).is_ok_and(|number| number <= area)
    };
    let tiles = level.pieces().filter(is_tile).count();
    let has_gap = || count == area || cells().count() < area || level.find("0").is_some();
    (width.min(height) > 1 || is_listed || is_square_in_a_row(level))
        && tiles + slips >= count
        && tiles + 1 + slips >= area
        && has_gap()
}

fn is_square_in_a_row(level: &Level) -> bool {
    level.height() == 1 && level.width() >= 9 && level.width().isqrt().pow(2) == level.width()
}

fn looks_like_rush_hour(level: &Level) -> bool {
    let (width, height) = (level.width(), level.height());
    if level.piece_count() > MAX_SLIDE_PIECES {
        return false;
    }
    let cars: Vec<Piece<'_>> = sure_pieces(level).filter(|piece| piece.id() != "o").collect();
    let is_square = width == height && (4..=64).contains(&width);
    let crooked = cars.iter().filter(|car| axis(car.cells()).is_none()).count();
    if !cars.iter().all(|car| car.id().chars().all(char::is_alphabetic)) {
        // Wooden blocks are numbered too, so here all must fit the custom.
        let is_red = |car: &Piece<'_>| {
            axis(car.cells()) == Some(Direction::Right) && car.cells()[0].y == (height - 1) / 2
        };
        return is_square
            && width >= 6
            && cars.len() > 3
            && crooked == 0
            && level.walls().is_empty()
            && cars.iter().all(|car| car.cells().len() <= 3)
            && cars.iter().any(is_red);
    }
    // One mistyped car should not hide the likeness.
    is_square && cars.len() > usize::from(width < 6) && crooked <= usize::from(cars.len() > 3)
        || is_square_in_a_row(level) && width >= 25 && !cars.is_empty()
        || width == 36 && height < 36 && cars.len() > 1 && scattered_piece(level).is_some()
}
