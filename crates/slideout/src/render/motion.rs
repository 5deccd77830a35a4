//! How pieces travel during a move, drawn from what the referee says that the move does.

use super::path::{Point, corners};
use crate::rules::Position;
use crate::{Cell, Direction, Effect};

/// One piece's part in a move.
pub(super) struct Motion {
    pub(super) piece: usize,
    /// The corners of its way, or of its head's, in cells from where it sets out.
    pub(super) way: Vec<Point>,
    /// Whether the way ends with the whole piece clear of the board.
    pub(super) leaves: bool,
    /// The deflectors that it passes.
    pub(super) deflectors: Vec<Cell>,
}

/// How each piece travels in a move that is about to be played in `position`.
pub(super) fn of(position: &Position, effect: &Effect) -> Vec<Motion> {
    let level = position.level();
    let travel = |motion: &crate::Motion| {
        let (piece, mut way) = (level.piece(motion.piece), walk(&effect.turn.path));
        let deflectors = motion.deflectors.iter().map(|&index| level.deflectors()[index]);
        let out = motion.out.filter(|_| !motion.sheds);
        let to_edge = |cell: Cell, heading: Direction| {
            cell.distance(cell.edge(heading, level.width(), level.height()))
        };
        if let Some(direction) = out {
            let (heading, cells) = if piece.is_snake() {
                let head = piece.cells()[0];
                way.extend(deflectors.clone().map(|turn| Point::from(turn.cell) - head.into()));
                let (from, heading) = deflectors
                    .clone()
                    .next_back()
                    .map_or((head, direction), |last| (last.cell, last.direction));
                (heading, to_edge(from, heading) + piece.cells().len() as u32 + 1)
            } else {
                let stepped =
                    position.cells(motion.piece).map(|cell| Point::from(cell) + way[way.len() - 1]);
                let runs =
                    stepped.map(|at| to_edge(Cell::new(at.x as u32, at.y as u32), direction));
                (direction, runs.max().unwrap_or(0) + 2)
            };
            way.push(way[way.len() - 1] + Point::from(heading) * cells as i32);
        }
        let deflectors = deflectors.map(|deflector| deflector.cell).collect();
        Motion { piece: motion.piece, way: corners(way), leaves: out.is_some(), deflectors }
    };
    effect.motions.iter().map(travel).collect()
}

fn walk(path: &[Direction]) -> Vec<Point> {
    let mut way = vec![Point::default()];
    for (index, &direction) in path.iter().enumerate() {
        way.push(way[index] + direction.into());
    }
    way
}
