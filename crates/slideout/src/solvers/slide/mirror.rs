//! Finds a mirror in which the rules and the goal look the same.

use super::corner::{BitGrid, Corner};
use super::puzzle::{Kind, Puzzle};
use crate::Direction;

/// A reflection or a half turn of the board that maps every kind to a kind just like it.
pub(super) struct Mirror {
    flip: Flip,
    /// The image of each kind.
    pub(super) kinds: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Flip {
    across: bool,
    down: bool,
}

impl Mirror {
    pub(super) fn find(puzzle: &Puzzle) -> Option<Self> {
        [(true, false), (false, true), (true, true)].into_iter().find_map(|(across, down)| {
            let flip = Flip { across, down };
            if !flip.maps(&puzzle.walls, &puzzle.walls, puzzle.width, puzzle.height) {
                return None;
            }
            let image =
                |kind| puzzle.kinds.iter().position(|image| flip.pairs(puzzle, kind, image));
            Some(Self { flip, kinds: puzzle.kinds.iter().map(image).collect::<Option<_>>()? })
        })
    }

    pub(super) fn corner(&self, puzzle: &Puzzle, kind: &Kind, corner: Corner) -> Corner {
        let (width, height) = corners_of(puzzle, kind);
        self.flip.corner(corner, width, height)
    }

    /// The image of a cell.
    pub(super) fn cell(&self, puzzle: &Puzzle, cell: Corner) -> Corner {
        self.flip.corner(cell, puzzle.width, puzzle.height)
    }

    pub(super) fn direction(&self, direction: Direction) -> Direction {
        self.flip.direction(direction)
    }
}

/// The width and height of the rectangle of corners on which a piece is on the board.
fn corners_of(puzzle: &Puzzle, kind: &Kind) -> (usize, usize) {
    (puzzle.width + 1 - kind.shape.width, puzzle.height + 1 - kind.shape.height())
}

impl Flip {
    fn corner(self, corner: Corner, width: usize, height: usize) -> Corner {
        if corner == Corner::GONE {
            return corner;
        }
        let x = if self.across { width - 1 - corner.x() } else { corner.x() };
        Corner::new(x, if self.down { height - 1 - corner.y() } else { corner.y() })
    }

    fn direction(self, direction: Direction) -> Direction {
        let flips = if direction.is_horizontal() { self.across } else { self.down };
        if flips { direction.opposite() } else { direction }
    }

    fn maps(self, set: &BitGrid, image: &BitGrid, width: usize, height: usize) -> bool {
        set.iter().all(|corner| image.contains(self.corner(corner, width, height)))
            && set.len() == image.len()
    }

    fn pairs(self, puzzle: &Puzzle, kind: &Kind, image: &Kind) -> bool {
        let (width, height) = corners_of(puzzle, kind);
        let shape = &kind.shape;
        let same_way =
            |way| kind.directions.contains(way) == image.directions.contains(self.direction(way));
        kind.slots.len() == image.slots.len()
            && (width, height) == corners_of(puzzle, image)
            && kind.target.map(|target| self.corner(target, width, height)) == image.target
            && Direction::ALL.into_iter().all(same_way)
            && self.maps(&shape.cells, &image.shape.cells, shape.width, shape.height())
            && self.maps(&kind.region, &image.region, width, height)
    }
}
