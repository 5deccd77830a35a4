//! Points, and paths along the grid with rounded corners.

use std::f64::consts::FRAC_PI_2;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use super::svg::put;
use crate::{Cell, Direction};

/// The side of a cell, in the picture's units.
pub(super) const CELL: i32 = 40;

/// A place or a displacement, in cells or in the picture's units. It may lie off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Point {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Point {
    pub(super) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of this cell, in the picture's units.
    pub(super) fn centre(self) -> Self {
        self * CELL + Self::new(CELL / 2, CELL / 2)
    }

    /// The number of single steps in this displacement.
    pub(super) fn length(self) -> i32 {
        self.x.abs() + self.y.abs()
    }

    /// How far this displacement reaches in the direction of a single step.
    pub(super) fn along(self, step: Self) -> i32 {
        self.x * step.x + self.y * step.y
    }

    /// One step along this displacement.
    pub(super) fn unit(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// This displacement after a quarter turn clockwise.
    pub(super) fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x as i32, cell.y as i32)
    }
}

impl From<Direction> for Point {
    fn from(direction: Direction) -> Self {
        let (x, y) = direction.delta();
        Self::new(x, y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// The `transform` that puts a shape, drawn at the origin and facing right, in its place.
pub(super) fn facing(place: Point, direction: Direction) -> String {
    let turn = [" rotate(-90)", " rotate(90)", " rotate(180)", ""][direction as usize];
    format!("translate({place}){turn}")
}

/// Path data for the rectangle with these opposite corners. It always runs clockwise, so that
/// rectangles that overlap in one path leave no hole.
pub(super) fn rectangle(a: Point, b: Point) -> String {
    let (corner, size) = bounds([a, b]);
    format!("M{corner}h{}v{}h{}z", size.x, size.y, -size.x)
}

/// The top-left corner and the size of the smallest rectangle that holds some points.
pub(super) fn bounds(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let widen = |(low, high): (Point, Point), (at, _): (Point, Point)| {
        (
            Point::new(low.x.min(at.x), low.y.min(at.y)),
            Point::new(high.x.max(at.x), high.y.max(at.y)),
        )
    };
    let (low, high) = points.into_iter().map(|at| (at, at)).reduce(widen).unwrap_or_default();
    (low, high - low)
}

/// Drops the points at which a path goes straight on or does not move.
pub(super) fn corners(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for point in points {
        match kept[..] {
            [.., last] if last == point => continue,
            [.., before, last] if (last - before).unit() == (point - last).unit() => {
                kept.pop();
            }
            _ => {}
        }
        kept.push(point);
    }
    kept
}

/// Path data that goes on from wherever the pen is.
pub(super) struct Stroke {
    pub(super) data: String,
    pub(super) length: f64,
}

impl Stroke {
    /// Runs through `corners`, which must lie at least two radii apart, and rounds each turn.
    pub(super) fn rounded(corners: &[Point], radius: i32) -> Self {
        let mut stroke = Self { data: String::new(), length: 0.0 };
        let mut pen = corners[0];
        for triple in corners.windows(3) {
            let (before, after) = ((triple[1] - triple[0]).unit(), (triple[2] - triple[1]).unit());
            let radius = if before == after * -1 { 0 } else { radius };
            stroke.line(triple[1] - before * radius - pen);
            if radius > 0 {
                let (sweep, end) = (u8::from(before.right() == after), (before + after) * radius);
                put!(stroke.data, "a{radius} {radius} 0 0 {sweep} {end}");
                stroke.length += f64::from(radius) * FRAC_PI_2;
            }
            pen = triple[1] + after * radius;
        }
        stroke.line(corners[corners.len() - 1] - pen);
        stroke
    }

    fn line(&mut self, by: Point) {
        match by {
            Point { x, y: 0 } => put!(self.data, "h{x}"),
            Point { y, .. } => put!(self.data, "v{y}"),
        }
        self.length += f64::from(by.length());
    }
}
