//! Reads a map: a MovingAI `.map`, or any level.
//!
//! ```text
//! type octile
//! height 2
//! width 3
//! map
//! .@T
//! ...
//! ```

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use super::{CellSet, Map, Terrain};
use crate::format::{ReadOptions, read_only_level};
use crate::model::level::MAX_EXIT_SIDE as MAX_SIDE;
use crate::text::{Document, Encoding, Source, is_filler, trim, without_flags};
use crate::{Cell, Error};

impl Map {
    /// Reads a MovingAI `.map`, or a level in any format, of which it takes the walls.
    /// `encoding` takes the place of UTF-8.
    ///
    /// # Errors
    /// If `reader` fails, the text is neither, or the map is larger than 4096 x 4096.
    pub fn read(reader: impl Read, encoding: Option<Encoding>) -> Result<Self, Error> {
        let terrain = Source::new(reader, encoding).take_rest()?.read(|document| {
            if lines(document).next().and_then(header_line).is_some() {
                return moving_ai(document);
            }
            // A map has none of a level's options, so no advice may name them.
            let options = ReadOptions { walls_only: true, ..ReadOptions::default() };
            let parsed = read_only_level(document.text, options)
                .map_err(|error| error.reworded(without_flags).settled_by("", &[""; 0]))?;
            let warnings = parsed.warnings.iter().map(|warning| without_flags(warning)).collect();
            Ok(Terrain { warnings, ..Terrain::from(&parsed.level) })
        })?;
        Ok(Self(Arc::new(terrain)))
    }
}

/// As [`Map::read`].
impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), None)
    }
}

fn lines(document: Document<'_>) -> impl Iterator<Item = &str> {
    document.text.lines().filter(|line| !is_filler(line)).map(trim)
}

/// The key, in lower case, and the value.
fn header_line(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = line.split_once(char::is_whitespace)?;
    let key =
        ["type", "height", "width"].into_iter().find(|known| key.eq_ignore_ascii_case(known))?;
    Some((key, trim(value)))
}

fn moving_ai(document: Document) -> Result<Terrain, Error> {
    let end = &document.text[document.text.trim_end().len()..];
    let (mut lines, mut width, mut height) = (lines(document), None, None);
    let (width, height) = loop {
        let line = lines.next().unwrap_or(end);
        match header_line(line) {
            Some(("width", value)) if width.is_none() => width = Some(side(document, value)?),
            Some(("height", value)) if height.is_none() => height = Some(side(document, value)?),
            Some(("type", _)) => {}
            _ => match width.zip(height) {
                Some(size) if line.eq_ignore_ascii_case("map") => break size,
                _ => {
                    let why = "a MovingAI map begins with the lines `type octile`, `height N`, \
                               `width N` and `map`";
                    return Err(document.error(line, why));
                }
            },
        }
    };
    let (mut walls, mut dry) = (CellSet::new(width, height), CellSet::new(width, height));
    let mut has_water = false;
    for y in 0..height {
        let missing =
            || document.error(end, format!("the map ends after {y} of its {height} rows"));
        let row = lines.next().ok_or_else(missing)?;
        let mut x = 0;
        for (at, terrain) in row.char_indices() {
            match terrain.to_ascii_uppercase() {
                _ if x == width => {
                    let why = format!("this row is longer than the map's width of {width}");
                    return Err(document.error(&row[at..], why));
                }
                '.' | 'G' | 'S' => {}
                '@' | 'O' | 'T' | 'W' => walls.add(Cell::new(x, y)),
                _ => {
                    let why = format!(
                        "{terrain:?} is no terrain; . G S are ground, @ O T walls, W water"
                    );
                    return Err(document.error(&row[at..], why));
                }
            }
            match terrain {
                'W' | 'w' => has_water = true,
                _ => dry.add(Cell::new(x, y)),
            }
            x += 1;
        }
        if x < width {
            let why = format!("this row ends after {x} of the map's {width} columns");
            return Err(document.error(&row[row.len()..], why));
        }
    }
    let extra = |row| Err(document.error(row, format!("the map has more than its {height} rows")));
    let terrain = Terrain { walls, dry: has_water.then_some(dry), pieces: 0, warnings: Vec::new() };
    lines.next().map_or(Ok(terrain), extra)
}

fn side(document: Document, value: &str) -> Result<u32, Error> {
    if !value.bytes().all(|byte| byte.is_ascii_digit()) || value.bytes().all(|byte| byte == b'0') {
        return Err(document.error(value, "expected a whole number, 1 or more"));
    }
    value.parse().ok().filter(|&side| side <= MAX_SIDE).ok_or_else(|| {
        let why = format!("a map is limited to {MAX_SIDE} x {MAX_SIDE} cells");
        document.blame(value, Error::limit(why))
    })
}
