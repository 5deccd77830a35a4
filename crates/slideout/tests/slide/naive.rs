//! The `slide` rule searched cell by cell, with no merging and no pruning.

use std::collections::{HashSet, VecDeque};

use slideout::{Direction, Level, Metric, Target};

type Corner = (i32, i32);
/// The corner of each piece, or `None` once it has left.
type Position = Vec<Option<Corner>>;

pub enum Answer {
    Length(usize),
    /// There is no solution among this many positions, with identical pieces merged.
    Unsolvable(usize),
}

pub struct Naive<'a> {
    level: &'a Level,
    metric: Metric,
    shapes: Vec<Vec<Corner>>,
    start: Position,
}

impl<'a> Naive<'a> {
    pub fn new(level: &'a Level, metric: Metric) -> Self {
        let mut naive = Self { level, metric, shapes: Vec::new(), start: Vec::new() };
        for piece in level.pieces() {
            let cells = piece.cells().iter().map(|cell| (cell.x as i32, cell.y as i32));
            let (x, y) = cells.clone().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
            let mut shape: Vec<Corner> = cells.map(|cell| (cell.0 - x, cell.1 - y)).collect();
            shape.sort_unstable();
            naive.shapes.push(shape);
            naive.start.push(Some((x, y)));
        }
        naive
    }

    /// `None` if it takes more than `most` positions.
    pub fn solve(&self, most: usize) -> Option<Answer> {
        let mut seen = HashSet::from([self.start.clone()]);
        let mut queue = VecDeque::from([(self.start.clone(), 0)]);
        while let Some((position, length)) = queue.pop_front() {
            if self.is_won(&position) {
                return Some(Answer::Length(length));
            }
            for piece in 0..position.len() {
                for corner in self.ends(&position, piece) {
                    let mut next = position.clone();
                    next[piece] = corner;
                    if seen.insert(next.clone()) {
                        queue.push_back((next, length + 1));
                    }
                }
            }
            if seen.len() > most {
                return None;
            }
        }
        let merged: HashSet<_> = seen.iter().map(|position| self.unlabelled(position)).collect();
        Some(Answer::Unsolvable(merged.len()))
    }

    fn unlabelled(&self, position: &Position) -> Vec<(usize, Option<Corner>)> {
        let traits = |index: usize| {
            let piece = self.level.piece(index);
            let directions = Direction::ALL.map(|way| piece.directions().contains(way));
            (&self.shapes[index], directions, piece.target())
        };
        let first_alike = |index| (0..).find(|&other| traits(other) == traits(index)).unwrap();
        let mut pieces: Vec<_> =
            (0..).map(first_alike).take(position.len()).zip(position.clone()).collect();
        pieces.sort_unstable();
        pieces
    }

    fn is_won(&self, position: &Position) -> bool {
        self.level.pieces().zip(position).all(|(piece, &corner)| match piece.target() {
            None => true,
            Some(Target::Cell(cell)) => corner == Some((cell.x as i32, cell.y as i32)),
            Some(_) => corner.is_none(),
        })
    }

    fn cells(&self, piece: usize, (x, y): Corner) -> impl Iterator<Item = Corner> {
        self.shapes[piece].iter().map(move |cell| (cell.0 + x, cell.1 + y))
    }

    /// Where one unit of the metric can take a piece.
    fn ends(&self, position: &Position, piece: usize) -> Vec<Option<Corner>> {
        let Some(start) = position[piece] else { return Vec::new() };
        let others = (0..position.len()).filter(|&other| other != piece);
        let taken: Vec<Corner> = others
            .filter_map(|other| Some(self.cells(other, position[other]?)))
            .flatten()
            .chain(self.level.walls().iter().map(|wall| (wall.x as i32, wall.y as i32)))
            .collect();
        let (width, height) = (self.level.width() as i32, self.level.height() as i32);
        let inside = |(x, y): Corner| (0..width).contains(&x) && (0..height).contains(&y);
        let leaves = self.level.piece(piece).target() == Some(Target::Out);
        let (mut ends, mut turns) = (vec![Some(start)], vec![start]);
        while let Some((x, y)) = turns.pop() {
            for (dx, dy) in self.level.piece(piece).directions().iter().map(Direction::delta) {
                let clear =
                    |&corner: &Corner| !self.cells(piece, corner).any(|cell| taken.contains(&cell));
                let run = (1..=width.max(height)).map(|far| (x + far * dx, y + far * dy));
                let run: Vec<Corner> = run.take_while(clear).collect();
                if leaves && run.len() as i32 == width.max(height) {
                    ends.push(None);
                }
                let far = if self.metric == Metric::Slides { run.len() } else { 1 };
                for corner in run.into_iter().take(far) {
                    if self.cells(piece, corner).all(inside) && !ends.contains(&Some(corner)) {
                        ends.push(Some(corner));
                        turns.extend((self.metric == Metric::Moves).then_some(corner));
                    }
                }
            }
        }
        ends
    }
}
