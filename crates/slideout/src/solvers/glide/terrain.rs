//! What lies along and beyond each side of each cell, pieces aside.

use crate::{Cell, Direction, Edge, Fence, Level};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// The next cell is floor.
    Open,
    /// A wall, or the closed edge.
    Solid,
    Fence,
    OpenEdge,
    /// The door with this index.
    Door(u32),
}

pub(super) struct Terrain {
    width: u32,
    sides: Vec<[Side; 4]>,
}

impl Terrain {
    pub(super) fn of(level: &Level) -> Self {
        let (width, height) = (level.width(), level.height());
        let edge = if level.edge() == Edge::Open { Side::OpenEdge } else { Side::Solid };
        let sides =
            (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y))).map(|cell| {
                Direction::ALL.map(|way| cell.step(way, width, height).map_or(edge, |_| Side::Open))
            });
        let mut terrain = Self { width, sides: sides.collect() };
        let mut set_both = |cell: Cell, way: Direction, side: Side| {
            terrain.set(cell, way, side);
            if let Some(beyond) = cell.step(way, width, height) {
                terrain.set(beyond, way.opposite(), side);
            }
        };
        for &wall in level.walls() {
            Direction::ALL.into_iter().for_each(|way| set_both(wall, way, Side::Solid));
        }
        level.fences().iter().for_each(|&Fence { cell, side }| set_both(cell, side, Side::Fence));
        for (index, door) in (0..).zip(level.doors()) {
            for &cell in &door.cells {
                if terrain.side(cell, door.side) != Side::Fence {
                    terrain.set(cell, door.side, Side::Door(index));
                }
            }
        }
        terrain
    }

    /// The number of a cell, in reading order.
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    pub(super) fn side(&self, cell: Cell, way: Direction) -> Side {
        self.sides[self.index(cell)][way as usize]
    }

    fn set(&mut self, cell: Cell, way: Direction, side: Side) {
        let index = self.index(cell);
        self.sides[index][way as usize] = side;
    }
}
