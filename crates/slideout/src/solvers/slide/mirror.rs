//! Finds a mirror in which the steps and the goal look the same.

use super::corner::{BitGrid, Corner};
use super::kind::Kind;
use super::puzzle::Puzzle;
use crate::Direction;
use crate::model::sort::sort;

/// A reflection or a half turn of the board that maps every kind to a kind just like it.
pub(super) struct Mirror {
    across: bool,
    down: bool,
    /// The image of each kind.
    pub(super) kinds: Vec<usize>,
}

impl Mirror {
    pub(super) fn find(puzzle: &Puzzle) -> Option<Self> {
        [(true, false), (false, true), (true, true)].into_iter().find_map(|(across, down)| {
            let (mirror, kinds) = (Self { across, down, kinds: Vec::new() }, 0..puzzle.kinds.len());
            let image = |kind: usize| {
                let image = mirror.kind(puzzle, &puzzle.kinds[kind]);
                let count = |kind: usize| puzzle.slots[kind].len();
                puzzle
                    .kinds
                    .iter()
                    .position(|it| *it == image)
                    .filter(|&it| count(it) == count(kind))
            };
            Some(Self { kinds: kinds.map(image).collect::<Option<_>>()?, ..mirror })
        })
    }

    /// The image of a piece's corner.
    pub(super) fn corner(&self, puzzle: &Puzzle, kind: &Kind, corner: Corner) -> Corner {
        let (width, height) = (kind.shape.width, kind.shape.height());
        self.flip(corner, puzzle.width + 1 - width, puzzle.height + 1 - height)
    }

    pub(super) fn cell(&self, puzzle: &Puzzle, cell: Corner) -> Corner {
        self.flip(cell, puzzle.width, puzzle.height)
    }

    pub(super) fn direction(&self, direction: Direction) -> Direction {
        let flips = if direction.is_horizontal() { self.across } else { self.down };
        if flips { direction.opposite() } else { direction }
    }

    fn flip(&self, corner: Corner, width: usize, height: usize) -> Corner {
        // That leaves `GONE` as it is, and a target on which the piece would not be on the board.
        if corner.x() >= width || corner.y() >= height {
            return corner;
        }
        let x = if self.across { width - 1 - corner.x() } else { corner.x() };
        Corner::new(x, if self.down { height - 1 - corner.y() } else { corner.y() })
    }

    fn kind(&self, puzzle: &Puzzle, kind: &Kind) -> Kind {
        let Kind { shape, directions, target, goals, region, steps, exits } = kind;
        let corner = |corner: Corner| self.corner(puzzle, kind, corner);
        let corners = |set: &BitGrid| BitGrid::of(puzzle.height, set.iter().map(corner));
        let ways = Direction::ALL.map(|way| self.direction(way) as usize);
        let mut image = Kind {
            shape: shape.clone(),
            directions: ways.map(|way| directions[way]),
            target: target.map(corner),
            goals: goals.iter().copied().map(corner).collect(),
            region: corners(region),
            steps: ways.map(|way| corners(&steps[way])),
            exits: exits.iter().map(|&(at, way)| (corner(at), self.direction(way))).collect(),
        };
        let cells = shape.cells.iter().map(|cell| self.flip(cell, shape.width, shape.height()));
        image.shape.cells = BitGrid::of(shape.height(), cells);
        sort(&mut image.goals);
        sort(&mut image.exits);
        image
    }
}
