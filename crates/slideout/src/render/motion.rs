//! How pieces travel during a move, as the referee plays it.

use super::path::{Point, corners};
use crate::rules::Position;
use crate::{Cell, Direction, Illegal, Move};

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

/// Plays a move, and tells how each piece that takes part in it travels.
pub(super) fn play(position: &mut Position, turn: &Move) -> Result<Vec<Motion>, Illegal> {
    // Only the referee knows which way a bare move goes, and routes are read before the move.
    position.play(turn)?;
    let motions = match position.undo().and_then(|played| played.out) {
        Some(out) => position
            .movers(turn.piece, out)
            .map(|(piece, direction)| leave(position, piece, &turn.path, direction))
            .collect(),
        None => {
            let way = corners(walk(&turn.path));
            vec![Motion { piece: turn.piece, way, leaves: false, deflectors: Vec::new() }]
        }
    };
    position.play(turn).map(|()| motions)
}

fn walk(path: &[Direction]) -> Vec<Point> {
    let mut way = vec![Point::default()];
    for (index, &direction) in path.iter().enumerate() {
        way.push(way[index] + direction.into());
    }
    way
}

fn leave(position: &Position, piece: usize, path: &[Direction], direction: Direction) -> Motion {
    let (level, legs) = (position.level(), position.head_route(piece, direction));
    let mut way = walk(path);
    let mut deflectors = Vec::new();
    let run = if let Some((last, earlier)) = legs.split_last() {
        way.extend(legs.iter().map(|leg| Point::from(leg.to) - legs[0].from.into()));
        deflectors.extend(earlier.iter().map(|leg| leg.to));
        Point::from(last.direction) * (level.piece(piece).cells().len() as i32 + 1)
    } else {
        let to_edge = |cell: Cell| {
            let now = Point::from(cell) + way[path.len()];
            let now = Cell::new(now.x as u32, now.y as u32);
            now.distance(now.edge(direction, level.width(), level.height()))
        };
        Point::from(direction) * (position.cells(piece).map(to_edge).max().unwrap_or(0) as i32 + 2)
    };
    way.push(way[way.len() - 1] + run);
    Motion { piece, way: corners(way), leaves: true, deflectors }
}
