//! How pieces travel during a move, drawn from what the referee says that the move does.

use rustc_hash::FxHashSet;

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
    /// The run that follows the way, if the piece does not simply fly off the board.
    pub(super) passage: Option<Passage>,
}

/// A run on which each cell vanishes as it crosses a door or the edge.
pub(super) struct Passage {
    pub(super) direction: Direction,
    /// Where each cell sets out, and the steps that it takes until it has vanished.
    pub(super) cells: Vec<(Point, i32)>,
    /// Whether only the outer layer runs.
    pub(super) sheds: bool,
}

impl Passage {
    /// The steps until all cells have vanished.
    pub(super) fn length(&self) -> i32 {
        self.cells.iter().map(|&(_, steps)| steps).max().unwrap_or(0)
    }
}

/// How each piece travels in a move that is about to be played in `position`.
pub(super) fn of(position: &Position, effect: &Effect) -> Vec<Motion> {
    let level = position.level();
    let something_stays = effect.motions.iter().any(|motion| motion.sheds || motion.out.is_none());
    let travel = |motion: &crate::Motion| {
        let (piece, mut way) = (level.piece(motion.piece), walk(&effect.turn.path));
        let deflectors = motion.deflectors.iter().map(|&index| level.deflectors()[index]);
        let passage = passage(position, motion, way[way.len() - 1], something_stays);
        let out = motion.out.filter(|_| passage.is_none());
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
        Motion {
            piece: motion.piece,
            way: corners(way),
            leaves: out.is_some(),
            deflectors,
            passage,
        }
    };
    effect.motions.iter().map(travel).collect()
}

/// The passage of a piece that runs out after its steps have moved it by `shift`. There is none if
/// it leaves nothing behind and meets no door.
fn passage(
    position: &Position,
    motion: &crate::Motion,
    shift: Point,
    something_stays: bool,
) -> Option<Passage> {
    let (level, direction) = (position.level(), motion.out?);
    let doors = level.doors().iter().filter(|door| door.side == direction);
    let door_cells: FxHashSet<Cell> = doors.flat_map(|door| &door.cells).copied().collect();
    if door_cells.is_empty() && !something_stays {
        return None;
    }
    let mut meets_door = false;
    let run = |cell: Cell| {
        let start = Point::from(cell) + shift;
        let first = Cell::new(start.x as u32, start.y as u32);
        let next = |cell: &Cell| cell.step(direction, level.width(), level.height());
        let door = std::iter::successors(Some(first), next).find(|cell| door_cells.contains(cell));
        meets_door |= door.is_some();
        let last = door.unwrap_or(first.edge(direction, level.width(), level.height()));
        (start, first.distance(last) as i32 + 1)
    };
    let cells = position.cells(motion.piece).map(run).collect();
    (meets_door || something_stays).then_some(Passage { direction, cells, sheds: motion.sheds })
}

fn walk(path: &[Direction]) -> Vec<Point> {
    let mut way = vec![Point::default()];
    for (index, &direction) in path.iter().enumerate() {
        way.push(way[index] + direction.into());
    }
    way
}
