//! Writes a level as a grid.

use super::grid::{is_label, spellings};
use super::pack::read_level;
use crate::text::quote;
use crate::{Error, Level, OwnBody};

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
