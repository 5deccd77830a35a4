//! The shape of a rigid piece: its connected parts, what ties them, and where a label fits.

use rustc_hash::FxHashMap;

use super::path::{CELL, Point};
use crate::Direction;
use crate::model::sort::{sort, sort_by_key};

pub(super) struct Shape {
    /// The place of each cell in the piece's list.
    places: FxHashMap<Point, usize>,
    /// The sets of cells that are joined edge to edge.
    pub(super) parts: Vec<Vec<Point>>,
    /// Pairs of cells, close to each other, that join all the parts into one tree.
    pub(super) ties: Vec<(Point, Point)>,
}

impl Shape {
    pub(super) fn new(cells: &[Point]) -> Self {
        let places: FxHashMap<Point, usize> = cells.iter().copied().zip(0..).collect();
        let mut sets = DisjointSets((0..cells.len()).collect());
        let neighbours = |steps: [Point; 2]| {
            let places = &places;
            cells.iter().enumerate().flat_map(move |(index, &cell)| {
                steps
                    .into_iter()
                    .filter_map(move |step| Some((index, *places.get(&(cell + step))?)))
            })
        };
        for (a, b) in neighbours([Point::new(1, 0), Point::new(0, 1)]) {
            sets.join(a, b);
        }
        let mut parts = vec![Vec::new(); cells.len()];
        for (index, &cell) in cells.iter().enumerate() {
            parts[sets.root(index)].push(cell);
        }
        parts.retain(|part| !part.is_empty());

        let mut ties = Vec::new();
        if parts.len() > 1 {
            // Kruskal's method, on diagonal neighbours and on successors by row and by column.
            let mut pairs: Vec<_> = neighbours([Point::new(1, 1), Point::new(-1, 1)]).collect();
            for key in [|cell: Point| (cell.y, cell.x), |cell: Point| (cell.x, cell.y)] {
                let mut order: Vec<_> = cells.iter().map(|&cell| key(cell)).zip(0..).collect();
                sort(&mut order);
                pairs.extend(order.windows(2).map(|pair| (pair[0].1, pair[1].1)));
            }
            sort_by_key(&mut pairs, |&(a, b)| (squared(cells[a] - cells[b]), a, b));
            pairs.retain(|&(a, b)| sets.join(a, b));
            ties.extend(pairs.into_iter().map(|(a, b)| (cells[a], cells[b])));
        }
        Self { places, parts, ties }
    }

    pub(super) fn contains(&self, cell: Point) -> bool {
        self.places.contains_key(&cell)
    }

    /// Whether the cells that a point touches are all the piece's.
    fn covers(&self, point: Point) -> bool {
        [(0, 0), (-1, 0), (0, -1), (-1, -1)].into_iter().all(|(dx, dy)| {
            let (x, y) = (point.x + dx, point.y + dy);
            self.contains(Point::new(x.div_euclid(CELL), y.div_euclid(CELL)))
        })
    }

    /// The point of a part, in the picture's units, that is best for a label.
    pub(super) fn middle(&self, part: &[Point]) -> Point {
        let mean = |coordinate: fn(&Point) -> i32| {
            let sum: f64 = part.iter().map(|cell| f64::from(coordinate(cell))).sum();
            ((2.0 * sum / part.len() as f64).round() as i32 + 1) * CELL / 2
        };
        let mean = Point::new(mean(|cell| cell.x), mean(|cell| cell.y));
        let nearest = part.iter().map(|cell| cell.centre()).min_by_key(|&at| squared(at - mean));
        let nearest = nearest.unwrap_or(mean);
        if (nearest - mean).length() <= CELL && self.covers(mean) { mean } else { nearest }
    }

    /// How far it is from a point inside the piece to its edge.
    pub(super) fn reach(&self, from: Point, direction: Direction) -> i32 {
        let mut reach = CELL / 2;
        while self.covers(from + Point::from(direction) * reach) {
            reach += CELL / 2;
        }
        reach
    }
}

fn squared(gap: Point) -> i64 {
    i64::from(gap.x).pow(2) + i64::from(gap.y).pow(2)
}

/// For each item, an item of its set that is nearer to the set's root.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    /// Merges two sets, and says whether they were apart.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
