//! The walls and the blocks of a level, before any block has a color or a direction.

use super::grid::{Block, CellSet, Mover};
use crate::Cell;
use crate::generate::random::Random;
use crate::generate::shapes::Catalogue;
use crate::model::level::MAX_SLIDE_PIECES;
use crate::model::sort::sort_by_key;

/// How many blocks that fit are compared for each piece, and how many draws may go to find them.
const CANDIDATES: usize = 4;
const DRAWS: u32 = 80;

pub(super) struct Layout {
    pub size: [u32; 2],
    /// The cells that are no walls, and those of them that are empty at the start.
    pub floor: CellSet,
    pub empty: CellSet,
    /// Each block with its corner, in reading order.
    pub blocks: Vec<(Block, Cell)>,
}

impl Layout {
    /// A board without blocks. It must have room for the walls.
    pub fn new(size: [u32; 2], walls: u32, random: &mut Random) -> Self {
        let mut floor = CellSet::rectangle(size);
        for _ in 0..walls {
            floor.toggle(floor.pick(random));
        }
        Self { size, floor, empty: floor, blocks: Vec::new() }
    }

    pub fn covered(&self) -> u32 {
        self.floor.count() - self.empty.count()
    }

    /// Adds blocks until they cover `cells`, or until no more fit. If the number of `pieces` is
    /// given, it adds that many instead, and chooses their sizes so that they cover about as much.
    pub fn pack(
        &mut self,
        shapes: &Catalogue,
        cells: u32,
        pieces: Option<u32>,
        random: &mut Random,
    ) {
        while self.blocks.len() < MAX_SLIDE_PIECES {
            let to_cover = cells.saturating_sub(self.covered());
            let to_place = pieces.map(|pieces| pieces - self.blocks.len() as u32);
            if to_place.unwrap_or(to_cover) == 0 {
                break;
            }
            // Early blocks aim above the mean, since only small ones fit in the end.
            let wanted = match to_place {
                Some(blocks) => (to_cover + to_cover / 6 + random.below(blocks)) / blocks,
                None => shapes.draw(random).cells.len() as u32,
            };
            let Some(cells) = self.choose(shapes, wanted, random) else { break };
            self.empty.toggle(cells.iter().copied());
            self.blocks.push(Block::covering(&cells));
        }
        sort_by_key(&mut self.blocks, |(block, corner)| (corner.y, corner.x + block.cells[0].x));
    }

    /// The cells of a block that fits: near the `wanted` size, and snug against its neighbours.
    fn choose(&self, shapes: &Catalogue, wanted: u32, random: &mut Random) -> Option<Vec<Cell>> {
        let empty: Vec<Cell> = self.empty.cells().collect();
        let draw = |_| {
            let (at, shape) =
                (*empty.get(random.below(empty.len() as u32) as usize)?, shapes.draw(random));
            let cells = shape
                .cells
                .iter()
                .map(|&(x, y)| Cell::new(at.x.wrapping_add_signed(x), at.y.wrapping_add_signed(y)));
            cells
                .clone()
                .all(|cell| self.empty.contains(cell))
                .then(|| cells.collect::<Vec<Cell>>())
        };
        let cost = |cells: &Vec<Cell>| {
            let size = cells.len() as u32;
            // A single cell fits anywhere, so it may as well leave the gaps spread out.
            let open_sides = if size == 1 { 0 } else { self.open_sides(cells) };
            8 * open_sides / size + 12 * wanted.abs_diff(size)
        };
        (0..DRAWS).filter_map(draw).take(CANDIDATES).min_by_key(cost)
    }

    /// How many sides of these cells would face an empty cell.
    fn open_sides(&self, cells: &[Cell]) -> u32 {
        let beside = |cell: &Cell| {
            crate::Direction::ALL.map(|way| cell.step(way, self.size[0], self.size[1]))
        };
        let open = |next: &Cell| self.empty.contains(*next) && !cells.contains(next);
        cells.iter().flat_map(beside).flatten().filter(open).count() as u32
    }

    /// A piece at `corner`, on a board whose other free cells are `empty`.
    pub fn mover(&self, piece: usize, corner: Cell, mut empty: CellSet) -> Mover<'_> {
        let block = &self.blocks[piece].0;
        empty.toggle(block.at(corner));
        Mover { block, corner, room: empty, board: self.size }
    }

    /// A piece at its start, as if it were alone on the board.
    pub fn alone(&self, piece: usize) -> Mover<'_> {
        let (block, corner) = &self.blocks[piece];
        Mover { block, corner: *corner, room: self.floor, board: self.size }
    }
}
