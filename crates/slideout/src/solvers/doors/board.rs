//! The board's floor cells, numbered, and what lies beyond each side of each.

use super::cell_set::{CellSet, MOST_CELLS};
use crate::{Cell, Direction, Edge, Level};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Beyond {
    Floor(u8),
    /// A wall, a fence or the closed edge.
    Barrier,
    OpenEdge,
    Door(usize),
}

pub(super) struct Board<'a> {
    pub(super) level: &'a Level,
    /// For each cell of the level, row by row, its number unless it is a wall.
    numbers: Vec<Option<u8>>,
    beyond: Vec<[Beyond; 4]>,
    /// The pairs of floor cells with a fence between them.
    fenced: Vec<[u8; 2]>,
}

impl<'a> Board<'a> {
    /// `None` if the board is too large.
    pub(super) fn new(level: &'a Level) -> Option<Self> {
        let (width, height) = (level.width(), level.height());
        if (width * height) as usize - level.walls().len() > MOST_CELLS {
            return None;
        }
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
        let floor: Vec<Cell> = cells.filter(|cell| !level.walls().contains(cell)).collect();
        let mut numbers = vec![None; (width * height) as usize];
        floor
            .iter()
            .zip(0..=u8::MAX)
            .for_each(|(cell, number)| numbers[(cell.y * width + cell.x) as usize] = Some(number));
        let mut board = Self { level, numbers, beyond: Vec::new(), fenced: Vec::new() };
        let edge = if level.edge() == Edge::Open { Beyond::OpenEdge } else { Beyond::Barrier };
        let beyond = |cell: Cell, side: Direction| {
            cell.step(side, width, height)
                .map_or(edge, |next| board.number(next).map_or(Beyond::Barrier, Beyond::Floor))
        };
        board.beyond =
            floor.iter().map(|&cell| Direction::ALL.map(|side| beyond(cell, side))).collect();
        for fence in level.fences() {
            let Some(cell) = board.number(fence.cell) else { continue };
            if let Beyond::Floor(other) = board.set(cell, fence.side, Beyond::Barrier) {
                board.set(other, fence.side.opposite(), Beyond::Barrier);
                board.fenced.push([cell, other]);
            }
        }
        for (index, door) in level.doors().iter().enumerate() {
            board
                .cells(door.cells.iter().copied())
                .iter()
                .for_each(|cell| _ = board.set(cell, door.side, Beyond::Door(index)));
        }
        Some(board)
    }

    fn number(&self, cell: Cell) -> Option<u8> {
        self.numbers[(cell.y * self.level.width() + cell.x) as usize]
    }

    fn set(&mut self, cell: u8, side: Direction, beyond: Beyond) -> Beyond {
        std::mem::replace(&mut self.beyond[usize::from(cell)][side as usize], beyond)
    }

    pub(super) fn cells(&self, cells: impl Iterator<Item = Cell>) -> CellSet {
        cells.filter_map(|cell| self.number(cell)).collect()
    }

    /// The colored floors that are closed to this color.
    pub(super) fn floors_closed_to(&self, color: Option<&String>) -> CellSet {
        let floors = self.level.floors().iter();
        let closed = floors.filter(|floor| color.is_none_or(|color| !floor.colors.contains(color)));
        self.cells(closed.flat_map(|floor| floor.cells.iter().copied()))
    }

    /// The cells of one piece after a step, less those that go out through a side that `lets_out`.
    /// `None` if a cell meets any other side, or a fence would cut the piece.
    #[inline]
    pub(super) fn advance(
        &self,
        cells: CellSet,
        way: Direction,
        lets_out: impl Fn(Beyond) -> bool,
    ) -> Option<CellSet> {
        let mut landed = CellSet::default();
        for cell in cells.iter() {
            match self.beyond[usize::from(cell)][way as usize] {
                Beyond::Floor(next) => landed.insert(next),
                side if lets_out(side) => {}
                _ => return None,
            }
        }
        let is_cut = self.fenced.iter().any(|pair| pair.iter().all(|&cell| landed.contains(cell)));
        (!is_cut).then_some(landed)
    }
}
