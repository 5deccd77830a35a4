//! The text of a level that a grid can hold.

use super::values::needs_quotes;
use crate::format::printable_json::printable_json;
use crate::model::printable::is_unprintable;
use crate::text::{is_number, trim};
use crate::{Cell, Direction, Edge, Level, Rule, Target};

/// The grid without separators, where its labels allow that, and with commas.
pub(in crate::format) fn spellings(level: &Level, format: &str) -> impl Iterator<Item = String> {
    let is_narrow = level.pieces().all(|piece| piece.id().chars().count() == 1);
    let header = header(level) + format;
    let separators = ["", ","].into_iter().skip(usize::from(!is_narrow));
    separators.map(move |separator| header.clone() + &rows(level, separator))
}

fn header(level: &Level) -> String {
    let mut lines = Vec::new();
    if let Some(name) = level.name() {
        let is_plain = !name.is_empty()
            && name == trim(name)
            && !name.contains(is_unprintable)
            && !name.starts_with('"')
            && !name.ends_with([',', ';']);
        let name = if is_plain { name.to_owned() } else { printable_json(&name) };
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
            if is_quoted { printable_json(color) } else { color.clone() }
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
