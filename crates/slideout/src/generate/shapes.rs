//! The shapes of blocks.

use std::iter::repeat_n;
use std::sync::LazyLock;

use super::random::Random;

/// How often a family of shapes is tried, and its rows.
const FAMILIES: [(usize, &str); 27] = [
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

/// A shape in one of its orientations, with one of its cells at `(0, 0)`.
pub(super) struct Shape {
    pub family: usize,
    pub cells: Vec<(i32, i32)>,
}

/// Every way to lay every shape over a cell, family by family.
static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let mut shapes = Vec::new();
    for (family, (_, rows)) in FAMILIES.into_iter().enumerate() {
        let mut cells: Vec<(i32, i32)> = (0..)
            .zip(rows.split('/'))
            .flat_map(|(y, row)| {
                (0..).zip(row.bytes()).filter(|it| it.1 == b'#').map(move |it| (it.0, y))
            })
            .collect();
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
    }
    shapes
});

/// The shapes that suit one board.
pub(super) struct Catalogue {
    /// The shapes of each family, repeated by its weight.
    weighted_families: Vec<&'static [Shape]>,
}

impl Catalogue {
    pub fn new(max_cells: u32) -> Self {
        let families = SHAPES.chunk_by(|a, b| a.family == b.family);
        let suitable = families.filter(|family| family[0].cells.len() as u32 <= max_cells);
        let weighted = suitable.flat_map(|family| repeat_n(family, FAMILIES[family[0].family].0));
        Self { weighted_families: weighted.collect() }
    }

    pub fn draw(&self, random: &mut Random) -> &'static Shape {
        let family = *random.pick(&self.weighted_families);
        random.pick(family)
    }

    /// What fits where nothing else does.
    pub fn dominoes(&self) -> &'static [Shape] {
        self.weighted_families[0]
    }
}
