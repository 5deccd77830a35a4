//! A fast path for the bulk of a level: pieces written with plain strings and plain numbers.
//!
//! It gives up on anything else, and on any fault. serde then reads the whole level, so this file
//! decides nothing about what is valid and words no error. It is kept for its speed: the
//! `formats` benchmark takes 1.7 times as long with serde alone.

use super::brackets::value_of;
use crate::{Cell, Direction, Directions, Level, LevelBuilder, PieceSpec, Target};

/// The pieces of a level, and its text with an empty array in their place.
pub(super) fn split_off_pieces(json: &str) -> Option<(LevelBuilder, String)> {
    let value = value_of(json, "\"pieces\"")?;
    let mut cursor = Cursor { text: value, at: 0 };
    let (mut builder, mut cells) = (Level::builder(0, 0), Vec::new());
    cursor.list(b'[', b']', |cursor| cursor.piece(&mut builder, &mut cells))?;
    Some((builder, [&json[..json.len() - value.len()], "[]", &value[cursor.at..]].concat()))
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// The next byte that is not white space.
    #[inline]
    fn next(&mut self) -> Option<u8> {
        loop {
            let byte = *self.text.as_bytes().get(self.at)?;
            self.at += 1;
            if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\t') {
                return Some(byte);
            }
        }
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Option<()> {
        (self.next()? == byte).then_some(())
    }

    /// One or more items between brackets.
    #[inline]
    fn list(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.expect(open)?;
        loop {
            item(self)?;
            match self.next()? {
                b',' => {}
                byte => return (byte == close).then_some(()),
            }
        }
    }

    #[inline]
    fn string(&mut self) -> Option<&'a str> {
        self.expect(b'"')?;
        let rest = &self.text[self.at..];
        let length = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
        self.at += length + 1;
        (rest.as_bytes()[length] == b'"').then(|| &rest[..length])
    }

    #[inline]
    fn number(&mut self) -> Option<u32> {
        let first = self.next().filter(u8::is_ascii_digit)?;
        let mut value = u32::from(first - b'0');
        // A digit that is left over, after a zero or in a huge number, fails the next step.
        while let Some(&digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at)
            && (1..100_000).contains(&value)
        {
            value = 10 * value + u32::from(digit - b'0');
            self.at += 1;
        }
        Some(value)
    }

    #[inline]
    fn cell(&mut self) -> Option<Cell> {
        self.expect(b'[')?;
        let x = self.number()?;
        self.expect(b',')?;
        let y = self.number()?;
        self.expect(b']').map(|()| Cell::new(x, y))
    }

    fn piece(&mut self, builder: &mut LevelBuilder, cells: &mut Vec<Cell>) -> Option<()> {
        let (mut id, mut is_snake, mut directions, mut link, mut target) =
            (None, None, None, None, None);
        cells.clear();
        self.list(b'{', b'}', |cursor| {
            let key = cursor.string()?;
            cursor.expect(b':')?;
            let is_new = match key {
                "id" => id.replace(cursor.string()?).is_none(),
                "cells" | "path" => {
                    cursor.list(b'[', b']', |cursor| cursor.cell().map(|cell| cells.push(cell)))?;
                    is_snake.replace(key == "path").is_none()
                }
                "directions" => directions.replace(cursor.directions()?).is_none(),
                "link" => link.replace(cursor.string()?).is_none(),
                "target" => target.replace(Target::Cell(cursor.cell()?)).is_none(),
                _ => false,
            };
            is_new.then_some(())
        })?;
        let spec = if is_snake? { PieceSpec::snake } else { PieceSpec::rigid }(id?, cells);
        let spec = directions.map_or(spec, |directions| spec.directions(directions));
        let spec = link.map_or(spec, |link| spec.link(link));
        builder.piece(target.map_or(spec, |target| spec.target(target)));
        Some(())
    }

    #[inline]
    fn directions(&mut self) -> Option<Directions> {
        let text = self.string()?;
        match *text.as_bytes() {
            [letter] => Direction::from_letter(letter.into()).map(Directions::from),
            _ => text.parse().ok(),
        }
    }
}
