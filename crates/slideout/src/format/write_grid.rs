//! Writes a level as a grid.

use super::grid::is_label;
use super::json;
use super::pack::read_level;
use crate::model::printable::is_unprintable;
use crate::text::{quote, trim};
use crate::{Direction, Error, Level, OwnBody, Rule, Target};

/// The level as a grid, below the lines of `key: value` that it needs.
///
/// A grid has no place for `meta`, which is left out, and it orders the pieces by their labels.
/// It is an error if the level has snakes, links or deflectors, or an id that cannot be a label.
///
/// ```
/// let level = r#"{"width": 3, "height": 1, "pieces": [{"id": "a", "cells": [[1, 0]]}]}"#.parse()?;
/// assert_eq!(slideout::format::to_grid(&level)?, ".a.\n");
/// # Ok::<(), slideout::Error>(())
/// ```
pub fn to_grid(level: &Level) -> Result<String, Error> {
    check(level).map_err(|what| Error::invalid(format!("a grid cannot hold {what}; use JSON")))?;
    let header = header(level);
    let is_narrow = level.pieces().all(|piece| piece.id().chars().count() == 1);
    let text = header.clone() + &rows(level, if is_narrow { "" } else { "," });
    // A few boards would be taken for something else: a Rush Hour line, or a title and rows.
    let is_faithful = |text: &str| {
        read_level(text).is_ok_and(|read| {
            (read.width(), read.height(), read.piece_count(), read.rule())
                == (level.width(), level.height(), level.piece_count(), level.rule())
                && level.pieces().all(|piece| read.find(piece.id()).is_some())
        })
    };
    if is_faithful(&text) {
        return Ok(text);
    }
    let text = header + &rows(level, ",");
    if is_faithful(&text) {
        return Ok(text);
    }
    Err(Error::invalid("as a grid, these labels would be misread; use JSON"))
}

fn check(level: &Level) -> Result<(), String> {
    let keys = [
        ("deflectors", !level.deflectors().is_empty()),
        ("edge", level.stated_edge().is_some()),
        ("move_limit", level.move_limit().is_some()),
        ("fences", !level.fences().is_empty()),
        ("doors", !level.doors().is_empty()),
        ("floors", !level.floors().is_empty()),
        ("goals", !level.goals().is_empty()),
        ("color, needs or gives", level.pieces_with_extras().next().is_some()),
    ];
    if let Some((key, _)) = keys.into_iter().find(|&(_, is_used)| is_used) {
        return Err(key.into());
    }
    for piece in level.pieces() {
        let id = || quote(piece.id());
        if piece.is_snake() {
            return Err(format!("the snake {}", id()));
        } else if piece.link().is_some() {
            return Err(format!("the link of piece {}", id()));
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
    if level.has_chosen_targets() {
        let targets = level.pieces().filter_map(|piece| match piece.target()? {
            Target::Cell(cell) => Some(format!("{} {},{}", piece.id(), cell.x, cell.y)),
            Target::Out => Some(format!("{} out", piece.id())),
        });
        lines.push(format!("targets: {}\n", targets.collect::<Vec<_>>().join("; ")));
    }
    lines.concat()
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
