//! Bitboards for boards of at most 16 by 16, and where a block can go on one.

use crate::generate::random::Random;
use crate::model::bits::ones;
use crate::model::sort::sort_by_key;
use crate::{Cell, Direction, Directions};

const SIDE: usize = 16;

/// A set of cells, with one word for each row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellSet([u16; SIDE]);

impl CellSet {
    pub fn rectangle([width, height]: [u32; 2]) -> Self {
        let row = ((1_u32 << width) - 1) as u16;
        Self(std::array::from_fn(|y| if y < height as usize { row } else { 0 }))
    }

    pub fn contains(&self, Cell { x, y }: Cell) -> bool {
        x < SIDE as u32 && self.0.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
    }

    /// Adds those of `cells` that the set lacks, and removes those that it has.
    pub fn toggle(&mut self, cells: impl IntoIterator<Item = Cell>) {
        cells.into_iter().for_each(|Cell { x, y }| self.0[y as usize] ^= 1 << x);
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let in_row = |(y, &row): (u32, &u16)| ones(row.into()).map(move |x| Cell::new(x as u32, y));
        (0..).zip(&self.0).flat_map(in_row)
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn pick(&self, random: &mut Random) -> Option<Cell> {
        self.cells().nth(random.below(self.count()) as usize)
    }
}

/// A piece's shape, and the ways that it moves. Its place is the corner of its bounding box.
pub(super) struct Block {
    /// From the corner, in reading order.
    pub cells: Vec<Cell>,
    pub size: [u32; 2],
    /// Both ways along one axis, or along both.
    pub directions: Directions,
}

impl Block {
    /// The block that covers these cells, and its corner.
    pub fn covering(cells: &[Cell]) -> (Self, Cell) {
        let corner = Cell::corner(cells);
        let mut cells: Vec<Cell> =
            cells.iter().map(|cell| Cell::new(cell.x - corner.x, cell.y - corner.y)).collect();
        sort_by_key(&mut cells, |cell| (cell.y, cell.x));
        let size = cells.iter().fold([0, 0], |[x, y], cell| [x.max(cell.x + 1), y.max(cell.y + 1)]);
        (Self { cells, size, directions: Directions::ALL }, corner)
    }

    pub fn at(&self, corner: Cell) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(move |cell| Cell::new(corner.x + cell.x, corner.y + cell.y))
    }
}

/// A block on a board on which nothing else moves.
pub(super) struct Mover<'a> {
    pub block: &'a Block,
    pub corner: Cell,
    /// The empty cells, and the block's own.
    pub room: CellSet,
    pub board: [u32; 2],
}

impl Mover<'_> {
    /// The corners at which it would fit.
    pub fn places(&self) -> CellSet {
        let mut places = [u16::MAX; SIDE];
        for cell in &self.block.cells {
            for (y, row) in places.iter_mut().enumerate() {
                *row &= self.room.0.get(y + cell.y as usize).map_or(0, |room| room >> cell.x);
            }
        }
        CellSet(places)
    }

    /// The corners that at most 0, 1, 2 … steps reach, until no more are found.
    fn flood_fill(&self) -> impl Iterator<Item = CellSet> {
        let (places, mut start) = (self.places(), CellSet::default());
        start.toggle([self.corner]);
        let mask = |way: Direction| if self.block.directions.contains(way) { u16::MAX } else { 0 };
        let (across, down) = (mask(Direction::Left), mask(Direction::Up));
        std::iter::successors(Some(start), move |&CellSet(rows)| {
            let row = |y: usize| rows.get(y).copied().unwrap_or(0);
            let next = std::array::from_fn(|y| {
                let sideways = (rows[y] << 1 | rows[y] >> 1) & across;
                let upright = (row(y.wrapping_sub(1)) | row(y + 1)) & down;
                (rows[y] | sideways | upright) & places.0[y]
            });
            (next != rows).then_some(CellSet(next))
        })
    }

    /// The corners that its steps can reach.
    pub fn reach(&self) -> CellSet {
        self.flood_fill().last().unwrap_or_default()
    }

    /// The fewest steps to a corner within its reach.
    pub fn path_to(&self, mut corner: Cell) -> Vec<Direction> {
        let nearer: Vec<CellSet> =
            self.flood_fill().take_while(|set| !set.contains(corner)).collect();
        let mut path: Vec<Direction> = Vec::new();
        for set in nearer.iter().rev() {
            // Keeping the direction gives the path few turns.
            let mut steps = path.last().copied().into_iter().chain(self.block.directions.iter());
            let step = steps.find_map(|step| {
                let before = self.step(corner, step.opposite())?;
                set.contains(before).then_some((step, before))
            });
            let (step, before) = step.expect("each corner was reached from a nearer one");
            path.push(step);
            corner = before;
        }
        path.reverse();
        path
    }

    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        cell.step(direction, self.board[0], self.board[1])
    }

    /// Whether nothing stands between the block, if it were at `corner`, and the edge.
    pub fn has_clear_run(&self, corner: Cell, direction: Direction) -> bool {
        self.block.at(corner).all(|cell| {
            std::iter::successors(Some(cell), |&cell| self.step(cell, direction))
                .all(|cell| self.room.contains(cell))
        })
    }
}
