//! The shapes of blocks.

use std::iter::repeat_n;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::random::Random;
use crate::Error;
use crate::text::quote;

/// The usual shapes of wooden blocks: how often each is tried, and its rows.
pub(super) const FAMILIES: [(usize, &str); 27] = [
    (2, "##"),
    (3, "###"),
    (6, "##/#."),
    (2, "####"),
    (3, "##/##"),
    (6, "###/#.."),
    (4, "###/.#."),
    (4, "##./.##"),
    (3, "####/#..."),
    (3, "###/##."),
    (8, "###/#.#"),
    (3, "###/.#./.#."),
    (3, "###/#../#.."),
    (3, "##./.#./.##"),
    (2, "###./..##"),
    (2, "####/.#.."),
    (2, "##./.##/..#"),
    (2, ".##/##./.#."),
    (1, ".#./###/.#."),
    (1, "###/###"),
    (5, "####/#..#"),
    (5, "###/#.#/#.."),
    (3, "####/#.#."),
    (2, "###./#.##"),
    (5, "###/#.#/#.#"),
    (2, "####/#..#/#..."),
    (2, "#####/#.#.#"),
];

/// The sets of shapes that have a name.
const NAMED_SETS: [(&str, &str); 4] = [
    ("bars", "##,###,####"),
    ("rectangles", "#,##,###,##/##,###/###"),
    ("tetrominoes", "####,##/##,###/#..,###/.#.,##./.##"),
    (
        "pentominoes",
        "#####,####/#...,###/##.,###/#.#,###/.#./.#.,###/#../#..,##./.#./.##,###./..##,\
         ####/.#..,##./.##/..#,.##/##./.#.,.#./###/.#.",
    ),
];

/// The longest side of a shape, and the most shapes in a set.
const MAX_SHAPE_SIDE: usize = 8;
const MAX_SHAPES: usize = 64;

/// A set of shapes for pieces. Each may appear turned and mirrored.
///
/// As text it is a list with commas. An entry is `bars`, `rectangles`, `tetrominoes`, `pentominoes`,
/// or a drawing with `#` for a cell, `.` for none and `/` between rows.
///
/// ```
/// use slideout::generate::{Generator, Kind, Request};
///
/// let request = Request::new(Kind::Blocks).shapes("tetrominoes,##/#.".parse()?);
/// let level = Generator::new(&request)?.levels().next().unwrap()?;
/// assert!(level.pieces().all(|piece| (3..=4).contains(&piece.cells().len())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shapes {
    /// The entries as they were written, and the drawings that they stand for.
    text: String,
    drawings: Vec<String>,
}

impl FromStr for Shapes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let entries: Vec<&str> = text.split(',').map(str::trim).collect();
        let mut drawings = Vec::new();
        for &entry in &entries {
            let named = NAMED_SETS.iter().find(|set| set.0.eq_ignore_ascii_case(entry));
            if named.is_none() {
                check_drawing(entry).map_err(|why| {
                    Error::syntax(format!("{} is not a shape; {why}", quote(entry)))
                })?;
            }
            drawings.extend(named.map_or(entry, |set| set.1).split(',').map(String::from));
            if drawings.len() > MAX_SHAPES {
                return Err(Error::limit(format!("a set may have at most {MAX_SHAPES} shapes")));
            }
        }
        Ok(Self { text: entries.join(","), drawings })
    }
}

impl Serialize for Shapes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

fn check_drawing(rows: &str) -> Result<(), &'static str> {
    if !rows.contains('#') || rows.contains(|symbol| !matches!(symbol, '#' | '.' | '/')) {
        return Err("write bars, rectangles, tetrominoes, pentominoes, or draw one, such as ##/#.");
    }
    if rows.split('/').enumerate().any(|(y, row)| y >= MAX_SHAPE_SIDE || row.len() > MAX_SHAPE_SIDE)
    {
        return Err("it may have at most 8 cells a side");
    }
    let mut apart = cells_of(rows);
    let mut joined: Vec<(i32, i32)> = apart.pop().into_iter().collect();
    while let Some((x, y)) = joined.pop() {
        joined.extend(apart.extract_if(.., |cell| cell.0.abs_diff(x) + cell.1.abs_diff(y) == 1));
    }
    if apart.is_empty() { Ok(()) } else { Err("its cells must be joined by their sides") }
}

fn cells_of(rows: &str) -> Vec<(i32, i32)> {
    let in_row = |(y, row): (i32, &str)| -> Vec<(i32, i32)> {
        (0..).zip(row.bytes()).filter(|it| it.1 == b'#').map(|it| (it.0, y)).collect()
    };
    (0..).zip(rows.split('/')).flat_map(in_row).collect()
}

/// A shape in one of its orientations, with one of its cells at `(0, 0)`.
pub(super) struct Shape {
    pub family: usize,
    pub cells: Vec<(i32, i32)>,
}

/// The shapes that a level's pieces are drawn from.
pub(super) struct Catalogue {
    /// For each family, every way to lay it over a cell.
    families: Vec<Vec<Shape>>,
    /// The index of each family, repeated by its weight.
    weighted: Vec<usize>,
}

impl Catalogue {
    /// The families of a table of weights and drawings whose number of cells lies in a range.
    pub fn new<'a>(
        table: impl IntoIterator<Item = (usize, &'a str)>,
        [least, most]: [u32; 2],
    ) -> Self {
        let mut catalogue = Self { families: Vec::new(), weighted: Vec::new() };
        for (weight, rows) in table {
            let (family, mut cells) = (catalogue.families.len(), cells_of(rows));
            if !(least..=most).contains(&(cells.len() as u32)) {
                continue;
            }
            let mut shapes = Vec::new();
            // Two mirrors in turn go through all eight orientations.
            for turn in 0..8 {
                for (x, y) in &mut cells {
                    (*x, *y) = if turn % 2 == 0 { (*y, *x) } else { (-*x, *y) };
                }
                shapes.extend(cells.iter().map(|&(x0, y0)| Shape {
                    family,
                    cells: cells.iter().map(|&(x, y)| (x - x0, y - y0)).collect(),
                }));
            }
            catalogue.families.push(shapes);
            catalogue.weighted.extend(repeat_n(family, weight));
        }
        catalogue
    }

    /// The shapes that a request chooses, or `None` if it leaves the choice open.
    pub fn chosen(shapes: Option<&Shapes>, cells: Option<[u32; 2]>) -> Option<Self> {
        let Some(shapes) = shapes else {
            return Some(Self::new([(1, "#")].into_iter().chain(FAMILIES), cells?));
        };
        let table = shapes.drawings.iter().map(|rows| (1, rows.as_str()));
        Some(Self::new(table, cells.unwrap_or([1, u32::MAX])))
    }

    pub fn is_empty(&self) -> bool {
        self.families.is_empty()
    }

    /// The mean number of cells of a shape that is drawn, times `scale`.
    pub fn mean_cells(&self, scale: u32) -> u32 {
        let cells = self.weighted.iter().map(|&family| self.families[family][0].cells.len() as u32);
        scale * cells.sum::<u32>() / self.weighted.len() as u32
    }

    pub fn draw(&self, random: &mut Random) -> &Shape {
        let family = *random.pick(&self.weighted);
        random.pick(&self.families[family])
    }

    /// The first of the smallest families, which may fit where nothing else does.
    pub fn smallest(&self) -> &[Shape] {
        self.families.iter().min_by_key(|family| family[0].cells.len()).map_or(&[], Vec::as_slice)
    }
}
