//! The keys above a grid that state the edge, the move limit and what lies on the board.
//!
//! A list has items with `;` between them. An item is cells, then a side if it needs one, then
//! colors:
//!
//! ```text
//! fences: 2,1 R; 0,3 U
//! doors: 0,0 1,0 U red blue
//! ```

use super::values::{Word, colors};
use crate::text::Document;
use crate::{Cell, Direction, Door, Error, Fence, Floor, Goal, LevelBuilder};

/// Each key, with an example of its value.
pub(super) const KEYS: [(&str, &str); 6] = [
    ("edge", "closed"),
    ("move_limit", "12"),
    ("fences", "2,1 R; 0,3 U"),
    ("doors", "0,0 1,0 U red; 3,2 R"),
    ("floors", "2,2 2,3 red"),
    ("goals", "1,3 2,3 red; 0,0"),
];

/// Gives `builder` one item of one of the [`KEYS`]. `is_color` tells whether some piece has a color.
pub(super) fn add(
    document: Document<'_>,
    (key, example): (&str, &str),
    item: &[Word<'_>],
    is_color: impl Fn(&str) -> bool,
    builder: &mut LevelBuilder,
) -> Result<(), Error> {
    let malformed = |more: &str| {
        document.error(item[0].text, format!("write this key like \"{key}: {example}\"{more}"))
    };
    let blame = |error| document.blame(item[0].text, error);
    // A quoted number is a color, and so is one that stands alone among cells with commas.
    let has_commas = item.get(1).is_some_and(|word| word.gap.contains(','));
    let numeral = |word: &Word<'_>| word.number().filter(|_| !word.is_quoted());
    let cell = |pair: &[Word<'_>]| {
        let cell = Cell::new(numeral(&pair[0])?, numeral(&pair[1])?);
        (pair[1].gap.contains(',') || !has_commas).then_some(cell)
    };
    let cells: Vec<Cell> = item.chunks_exact(2).map_while(cell).collect();
    let rest = &item[2 * cells.len()..];
    // Numbers among the colors may be half a cell, or another item that lacks its `;`.
    let colors = |words: &[Word<'_>]| {
        let is_side = |word: &Word<'_>| word.text.parse::<Direction>().is_ok();
        let is_stray = |(index, word): (usize, &Word<'_>)| {
            let next = words.get(index + 1).filter(|next| numeral(next).is_some());
            let starts_item = next.is_some_and(|next| {
                next.gap.contains(',') || words.get(index + 2).is_some_and(is_side)
            });
            numeral(word).is_some() && (starts_item || key != "doors" && !is_color(word.text))
        };
        if words.iter().enumerate().any(is_stray) {
            return Err(malformed(", and put a color that is a number in quotes"));
        }
        colors(document, words)
    };
    match (key, &cells[..], rest) {
        ("edge", [], [edge]) => builder.edge(edge.text.parse().map_err(blame)?),
        ("move_limit", [], [moves]) => {
            builder.move_limit(moves.number().ok_or_else(|| malformed(""))? as usize)
        }
        ("fences", &[cell], [side]) => {
            builder.fence(Fence::new(cell, side.text.parse().map_err(blame)?))
        }
        ("doors", [_, ..], [side, admitted @ ..]) => {
            let side = side.text.parse().map_err(blame)?;
            builder.door(Door::new(cells, side).colors(colors(admitted)?))
        }
        ("floors", [_, ..], [_, ..]) => builder.floor(Floor::new(cells, colors(rest)?)),
        ("goals", [_, ..], _) => match colors(rest)? {
            mut color if color.len() < 2 => builder.goal(Goal::new(cells, color.pop())),
            _ => return Err(malformed("")),
        },
        _ => return Err(malformed("")),
    };
    Ok(())
}
