//! The keys above a grid that state the edge, the move limit and what lies on the board.
//!
//! A list has items with `;` between them. An item is cells, then a side if it needs one, then
//! colors:
//!
//! ```text
//! fences: 2,1 R; 0,3 U
//! doors: 0,0 1,0 U red blue
//! ```

use crate::text::{Document, is_number, trim};
use crate::{Cell, Door, Error, Fence, Floor, Goal, LevelBuilder};

/// Each key, with an example of its value.
pub(super) const KEYS: [(&str, &str); 6] = [
    ("edge", "closed"),
    ("move_limit", "12"),
    ("fences", "2,1 R; 0,3 U"),
    ("doors", "0,0 1,0 U red; 3,2 R"),
    ("floors", "2,2 2,3 red"),
    ("goals", "1,3 2,3 red; 0,0"),
];

/// The items of a list.
pub(super) fn items(value: &str) -> impl Iterator<Item = &str> {
    value.split(';').map(trim).filter(|item| !item.is_empty())
}

/// Gives `builder` one item of one of the [`KEYS`].
pub(super) fn add(
    document: Document<'_>,
    (key, example): (&str, &str),
    item: &str,
    builder: &mut LevelBuilder,
) -> Result<(), Error> {
    let malformed = || document.error(item, format!("write this key like \"{key}: {example}\""));
    let blame = |error| document.blame(item, error);
    let is_mark = |c: char| c.is_whitespace() || ",[]()".contains(c);
    let words: Vec<&str> = item.split(is_mark).filter(|word| !word.is_empty()).collect();
    let (numbers, words) = words.split_at(words.iter().take_while(|word| is_number(word)).count());
    let numbers: Vec<u32> = numbers
        .iter()
        .map(|number| number.parse().map_err(|_| malformed()))
        .collect::<Result<_, _>>()?;
    let cells: Vec<Cell> =
        numbers.chunks_exact(2).map(|pair| Cell::new(pair[0], pair[1])).collect();
    // A number among the colors is the start of another item that lacks its `;`.
    let has_cells = !cells.is_empty()
        && numbers.len().is_multiple_of(2)
        && !words.iter().any(|word| is_number(word));
    let colors = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    match (key, &numbers[..], words) {
        ("edge", [], [edge]) => builder.edge(edge.parse().map_err(blame)?),
        ("move_limit", &[moves], []) => builder.move_limit(moves as usize),
        _ if !has_cells => return Err(malformed()),
        ("fences", [_, _], [side]) => {
            builder.fence(Fence::new(cells[0], side.parse().map_err(blame)?))
        }
        ("doors", _, [side, admitted @ ..]) => {
            builder.door(Door::new(cells, side.parse().map_err(blame)?).colors(colors(admitted)))
        }
        ("floors", _, [_, ..]) => builder.floor(Floor::new(cells, colors(words))),
        ("goals", _, [] | [_]) => builder.goal(Goal::new(cells, colors(words).pop())),
        _ => return Err(malformed()),
    };
    Ok(())
}
