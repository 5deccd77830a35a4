//! Writes a level as a grid.

use super::grid::{self, is_label, needs_quotes};
use super::json;
use super::options::{Format, ReadOptions};
use super::pack::read_level;
use crate::model::printable::is_unprintable;
use crate::text::{Document, is_key_line, is_number, quote, trim};
use crate::{Cell, Direction, Edge, Error, Level, OwnBody, Rule, Target};

/// The level as a grid, below the lines of `key: value` that it needs.
///
/// A grid has no place for `meta`, which is left out, and it orders the pieces by their labels.
/// It is an error if the level has snakes, links, deflectors or locks, or an id that cannot be a
/// label.
///
/// ```
/// let level = r#"{"width": 3, "height": 1, "pieces": [{"id": "a", "cells": [[1, 0]]}]}"#.parse()?;
/// assert_eq!(slideout::format::to_grid(&level)?, ".a.\n");
/// # Ok::<(), slideout::Error>(())
/// ```
pub fn to_grid(level: &Level) -> Result<String, Error> {
    check(level).map_err(|what| Error::invalid(format!("a grid cannot hold {what}; use JSON")))?;
    let is_faithful = |text: &str| {
        read_level(text).is_ok_and(|read| {
            (read.width(), read.height(), read.piece_count(), read.rule())
                == (level.width(), level.height(), level.piece_count(), level.rule())
                && (read.doors(), read.floors(), read.goals())
                    == (level.doors(), level.floors(), level.goals())
                && level.pieces().all(|piece| {
                    read.find(piece.id()).is_some_and(|found| found.colors() == piece.colors())
                })
        })
    };
    // A few boards would be taken for something else, such as tiles or a Rush Hour line.
    let mut texts = ["", "format: grid\n"].into_iter().flat_map(|format| spellings(level, format));
    let misread = || Error::invalid("as a grid, these labels or colors would be misread; use JSON");
    texts.find(|text| is_faithful(text)).ok_or_else(misread)
}

/// The grid without separators, where its labels allow that, and with commas.
fn spellings(level: &Level, format: &str) -> impl Iterator<Item = String> {
    let is_narrow = level.pieces().all(|piece| piece.id().chars().count() == 1);
    let header = header(level) + format;
    let separators = ["", ","].into_iter().skip(usize::from(!is_narrow));
    separators.map(move |separator| header.clone() + &rows(level, separator))
}

/// Whether a grid is just what [`to_grid`] writes, with a header that shows it: a generated name,
/// or a key that tiles and Rush Hour do not have. Stored grids must open, whatever they look like.
pub(super) fn is_own_output(document: Document<'_>) -> bool {
    let is_telling = |line: &str| match line.strip_prefix("name: ") {
        Some(name) => name.strip_prefix("blocks-").is_some_and(|end| end.split('-').all(is_number)),
        None => is_key_line(line),
    };
    document.text.lines().any(is_telling)
        && grid::parse(document, ReadOptions::default().format(Format::Grid)).is_ok_and(|parsed| {
            spellings(&parsed.level, "").any(|text| trim(&text) == trim(document.text))
        })
}

fn check(level: &Level) -> Result<(), String> {
    if !level.deflectors().is_empty() {
        return Err("deflectors".into());
    } else if level.doors().iter().any(|door| !door.needs.is_empty()) {
        return Err("a door with \"needs\"".into());
    }
    for piece in level.pieces() {
        let id = || quote(piece.id());
        if piece.is_snake() {
            return Err(format!("the snake {}", id()));
        } else if piece.link().is_some() {
            return Err(format!("the link of piece {}", id()));
        } else if piece.needs().len() + piece.gives().len() > 0 {
            return Err(format!("the \"needs\" or \"gives\" of piece {}", id()));
        } else if !is_label(piece.id()) {
            return Err(format!("the id {} as a label", id()));
        }
    }
    if level.own_body() != OwnBody::default() {
        return Err("own_body".into());
    }
    Ok(())
}

fn header(level: &Level) -> String {
    let mut lines = Vec::new();
    if let Some(name) = level.name() {
        let is_plain = !name.is_empty()
            && name == trim(name)
            && !name.contains(is_unprintable)
            && !name.starts_with('"')
            && !name.ends_with([',', ';']);
        let name = if is_plain { name.to_owned() } else { json::string(name) };
        lines.push(format!("name: {name}\n"));
    }
    let default = level.rule().default_directions();
    if level.rule() != Rule::default() || level.has_chosen_targets() {
        lines.push(format!("rule: {}\n", level.rule()));
    }
    let first = level.pieces().next().map_or(default, |piece| piece.directions());
    let mut directions = Vec::new();
    if first != default && level.pieces().all(|piece| piece.directions() == first) {
        directions.push(first.to_string());
    } else {
        for piece in level.pieces().filter(|piece| piece.directions() != default) {
            directions.push(format!("{}={}", piece.id(), piece.directions()));
        }
    }
    if !directions.is_empty() {
        lines.push(format!("directions: {}\n", directions.join(", ")));
    }
    if level.has_chosen_targets() && level.pieces().any(|piece| piece.target().is_some()) {
        let targets = level.pieces().filter_map(|piece| match piece.target()? {
            Target::Cell(cell) => Some(format!("{} {},{}", piece.id(), cell.x, cell.y)),
            Target::Out => Some(format!("{} out", piece.id())),
        });
        lines.push(format!("targets: {}\n", targets.collect::<Vec<_>>().join("; ")));
    }
    lines.concat() + &mechanics(level)
}

/// The lines for the edge, the move limit, the colors and what lies on the board.
fn mechanics(level: &Level) -> String {
    let item = |cells: &[Cell], side: Option<Direction>, colors: &[String]| {
        let has_cells = !cells.is_empty();
        let cells = cells.iter().map(|cell| format!("{},{}", cell.x, cell.y));
        let colors = colors.iter().enumerate().map(|(index, color)| {
            let is_quoted = needs_quotes(color, colors.get(index + 1))
                || has_cells && is_number(color.trim_end_matches(".0"));
            if is_quoted { json::string(color) } else { color.clone() }
        });
        cells.chain(side.map(|side| side.to_string())).chain(colors).collect::<Vec<_>>().join(" ")
    };
    let colored = level.pieces().filter(|piece| !piece.colors().is_empty());
    let keys: [(&str, Vec<String>); 7] = [
        ("edge", level.stated_edge().iter().map(Edge::to_string).collect()),
        ("move_limit", level.move_limit().iter().map(usize::to_string).collect()),
        (
            "colors",
            colored
                .map(|piece| format!("{}={}", piece.id(), item(&[], None, piece.colors())))
                .collect(),
        ),
        (
            "fences",
            level.fences().iter().map(|fence| item(&[fence.cell], Some(fence.side), &[])).collect(),
        ),
        (
            "doors",
            level
                .doors()
                .iter()
                .map(|door| item(&door.cells, Some(door.side), &door.colors))
                .collect(),
        ),
        (
            "floors",
            level.floors().iter().map(|floor| item(&floor.cells, None, &floor.colors)).collect(),
        ),
        (
            "goals",
            level
                .goals()
                .iter()
                .map(|goal| item(&goal.cells, None, goal.color.as_slice()))
                .collect(),
        ),
    ];
    let stated = keys.iter().filter(|(_, items)| !items.is_empty());
    stated.map(|(key, items)| format!("{key}: {}\n", items.join("; "))).collect()
}

fn rows(level: &Level, separator: &str) -> String {
    let lanes = level.lanes(Direction::Right);
    let mut text = String::new();
    let mut row = Vec::new();
    for y in 0..level.height() {
        row.clear();
        row.resize(level.width() as usize, ".");
        for slot in lanes.slots(y) {
            row[usize::from(lanes.places[slot])] = match lanes.marks[slot] {
                crate::model::level::WALL => "X",
                piece => level.piece(piece as usize).id(),
            };
        }
        text += &row.join(separator);
        text.push('\n');
    }
    text
}
