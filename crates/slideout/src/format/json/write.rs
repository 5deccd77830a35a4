//! Writes a level as one line of JSON.

use std::fmt::{self, Display, Write};

use crate::model::printable::is_unprintable;
use crate::{Cell, Directions, Level, OwnBody, Piece, Rule, Target};

/// The level as one line of JSON, without a line end. Reading it gives an equal level.
pub fn to_json(level: &Level) -> String {
    fmt::from_fn(|f| write_level(f, level)).to_string()
}

fn write_level(f: &mut fmt::Formatter<'_>, level: &Level) -> fmt::Result {
    f.write_char('{')?;
    if let Some(name) = level.name() {
        write!(f, "\"name\":{},", Quoted(name))?;
    }
    write!(f, "\"width\":{},\"height\":{}", level.width(), level.height())?;
    if level.rule() != Rule::default() {
        write!(f, ",\"rule\":\"{}\"", level.rule())?;
    }
    if level.own_body() != OwnBody::default() {
        write!(f, ",\"own_body\":\"{}\"", level.own_body())?;
    }
    if !level.walls().is_empty() {
        write_array(f, ",\"walls\":", level.walls().iter().copied(), write_cell)?;
    }
    let with_targets = states_targets(level);
    write_array(f, ",\"pieces\":", level.pieces(), |f, piece| {
        write_piece(f, level.rule(), piece, with_targets)
    })?;
    if !level.deflectors().is_empty() {
        write_array(f, ",\"deflectors\":", level.deflectors().iter(), |f, deflector| {
            f.write_str("{\"cell\":")?;
            write_cell(f, deflector.cell)?;
            let once = if deflector.once { ",\"once\":true" } else { "" };
            write!(f, ",\"direction\":\"{}\"{once}}}", deflector.direction)
        })?;
    }
    if let Some(meta) = level.meta() {
        write!(f, ",\"meta\":{}", one_line(meta))?;
    }
    f.write_char('}')
}

fn write_piece(
    f: &mut fmt::Formatter<'_>,
    rule: Rule,
    piece: Piece<'_>,
    with_target: bool,
) -> fmt::Result {
    write!(f, "{{\"id\":{}", Quoted(piece.id()))?;
    let key = if piece.is_snake() { ",\"path\":" } else { ",\"cells\":" };
    write_array(f, key, piece.cells().iter().copied(), write_cell)?;
    // Under `exit` a game reads each piece's direction, so even the default is written.
    if rule == Rule::Exit || piece.directions() != Directions::ALL {
        write!(f, ",\"directions\":\"{}\"", piece.directions())?;
    }
    if let Some(link) = piece.link() {
        write!(f, ",\"link\":{}", Quoted(link))?;
    }
    match piece.target().filter(|_| with_target) {
        Some(Target::Cell(cell)) => {
            f.write_str(",\"target\":").and_then(|()| write_cell(f, cell))?
        }
        Some(Target::Out) => f.write_str(",\"target\":\"out\"")?,
        None => {}
    }
    f.write_char('}')
}

fn write_cell(f: &mut fmt::Formatter<'_>, cell: Cell) -> fmt::Result {
    write!(f, "[{},{}]", cell.x, cell.y)
}

fn write_array<T>(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut fmt::Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    f.write_str(key)?;
    f.write_char('[')?;
    for (index, item) in items.enumerate() {
        if index > 0 {
            f.write_char(',')?;
        }
        write_item(f, item)?;
    }
    f.write_char(']')
}

/// Whether the targets need writing: that all pieces go out is the default.
pub(in crate::format) fn states_targets(level: &Level) -> bool {
    level.rule() == Rule::Slide && level.pieces().any(|piece| piece.target() != Some(Target::Out))
}

/// Joins the lines of JSON text. No string spans lines, so no value changes.
pub(super) fn one_line(json: &str) -> String {
    json.split(['\n', '\r']).map(str::trim_ascii).collect()
}

/// A JSON string that is also safe on a terminal.
pub(in crate::format) fn string(text: &str) -> String {
    Quoted(text).to_string()
}

struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                '\n' => f.write_str("\\n")?,
                _ if is_unprintable(character) => write!(f, "\\u{:04x}", u32::from(character))?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}
