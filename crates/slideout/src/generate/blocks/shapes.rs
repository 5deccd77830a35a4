//! The shapes of blocks.

use crate::generate::dice::Dice;

/// How often a family of shapes is tried, and its rows.
const FAMILIES: [(u32, &str); 27] = [
    (5, "##"),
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

/// A shape in one of its eight orientations.
pub(super) struct Shape {
    pub family: usize,
    pub cells: Vec<(i32, i32)>,
}

/// Every orientation of every shape of at most `max_cells` cells, as often as it should be tried.
pub(super) struct Catalogue {
    shapes: Vec<Shape>,
    /// Indices of `shapes`, repeated by their weights.
    deck: Vec<usize>,
}

impl Catalogue {
    pub fn new(max_cells: u32) -> Self {
        let (mut shapes, mut deck) = (Vec::new(), Vec::new());
        for (family, (weight, rows)) in FAMILIES.into_iter().enumerate() {
            let mut cells: Vec<(i32, i32)> = (0..)
                .zip(rows.split('/'))
                .flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x as i32, y)))
                .collect();
            if cells.len() as u32 > max_cells {
                continue;
            }
            // Two mirrors in turn go through all eight orientations.
            for turn in 0..8 {
                cells.iter_mut().for_each(|(x, y)| {
                    (*x, *y) = if turn % 2 == 0 { (*y, *x) } else { (-*x, *y) };
                });
                deck.extend((0..weight).map(|_| shapes.len()));
                shapes.push(Shape { family, cells: cells.clone() });
            }
        }
        Self { shapes, deck }
    }

    pub fn draw(&self, dice: &mut Dice) -> &Shape {
        &self.shapes[*dice.pick(&self.deck)]
    }
}
