//! Random levels, small enough for the naive search.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use slideout::{Cell, Direction, Level, PieceSpec, Rule, Target};

pub type Shape = &'static [(u32, u32)];

pub const BLOCKS: &[Shape] =
    &[&[(0, 0)], &[(0, 0), (1, 0)], &[(0, 0), (0, 1)], &[(0, 0), (1, 0), (0, 1), (1, 1)]];
pub const ODD: &[Shape] = &[
    &[(0, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0), (0, 1)],
    &[(1, 0), (0, 1), (1, 1)],
    &[(0, 0), (2, 0)],
    &[(1, 0), (0, 1)],
    &[(0, 0), (2, 0), (0, 1), (1, 1), (2, 1)],
];
pub const CARS: &[Shape] =
    &[&[(0, 0), (1, 0)], &[(0, 0), (0, 1)], &[(0, 0), (1, 0), (2, 0)], &[(0, 0), (0, 1), (0, 2)]];

#[derive(Clone)]
pub struct Block {
    pub cells: Vec<Cell>,
    pub directions: String,
    pub target: Option<Target>,
}

impl Block {
    pub fn corner(&self) -> Cell {
        self.cells.iter().copied().reduce(|a, b| Cell::new(a.x.min(b.x), a.y.min(b.y))).unwrap()
    }
}

/// A level in the making.
#[derive(Clone)]
pub struct Draft {
    pub width: u32,
    pub height: u32,
    pub walls: Vec<Cell>,
    pub blocks: Vec<Block>,
}

impl Draft {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, walls: Vec::new(), blocks: Vec::new() }
    }

    /// Reads rows between slashes, with `X` for a wall. Pieces come in reading order.
    pub fn drawn(rows: &str, directions: &str) -> Self {
        let rows: Vec<&str> = rows.split('/').collect();
        let mut draft = Self::new(rows[0].len() as u32, rows.len() as u32);
        let mut letters = String::new();
        for cell in draft.free_cells() {
            match char::from(rows[cell.y as usize].as_bytes()[cell.x as usize]) {
                '.' => {}
                'X' => draft.walls.push(cell),
                letter => match letters.find(letter) {
                    Some(index) => draft.blocks[index].cells.push(cell),
                    None => {
                        letters.push(letter);
                        draft.blocks.push(Block {
                            cells: vec![cell],
                            directions: directions.into(),
                            target: None,
                        });
                    }
                },
            }
        }
        draft
    }

    /// A square of tiles in reading order and then the gaps. `home` numbers each tile's target.
    pub fn tiles(side: u32, gaps: u32, home: impl Fn(u32) -> u32) -> Self {
        let mut draft = Self::new(side, side);
        for tile in 0..side * side - gaps {
            draft.add(&[(0, 0)], (tile % side, tile / side), "UDLR");
            let target = Cell::new(home(tile) % side, home(tile) / side);
            draft.blocks[tile as usize].target = Some(Target::Cell(target));
        }
        draft
    }

    fn is_free(&self, cell: Cell) -> bool {
        cell.x < self.width
            && cell.y < self.height
            && !self.walls.contains(&cell)
            && !self.blocks.iter().any(|block| block.cells.contains(&cell))
    }

    pub fn free_cells(&self) -> Vec<Cell> {
        let cells = (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)));
        cells.filter(|&cell| self.is_free(cell)).collect()
    }

    pub fn add_walls(&mut self, count: usize, rng: &mut ChaCha8Rng) {
        self.walls.extend(self.free_cells().choose_multiple(rng, count));
    }

    /// Adds a piece if it fits.
    pub fn add(&mut self, shape: Shape, (x, y): (u32, u32), directions: &str) -> bool {
        let cells: Vec<Cell> = shape.iter().map(|cell| Cell::new(x + cell.0, y + cell.1)).collect();
        let fits = cells.iter().all(|&cell| self.is_free(cell));
        if fits {
            self.blocks.push(Block { cells, directions: directions.into(), target: None });
        }
        fits
    }

    /// Adds pieces until about `spare` cells are left. With no `directions` they move like cars.
    pub fn fill(
        &mut self,
        shapes: &[Shape],
        directions: &[&str],
        spare: usize,
        rng: &mut ChaCha8Rng,
    ) {
        let mut free = self.free_cells().len();
        for _ in 0..20 * free {
            let shape = *shapes.choose(rng).unwrap();
            let along = if shape.contains(&(1, 0)) { "LR" } else { "UD" };
            let corner = (rng.random_range(0..self.width), rng.random_range(0..self.height));
            if free >= spare + shape.len()
                && self.add(shape, corner, directions.choose(rng).unwrap_or(&along))
            {
                free -= shape.len();
            }
        }
    }

    /// Tries this many random steps.
    pub fn scramble(&mut self, tries: usize, rng: &mut ChaCha8Rng) {
        for _ in 0..tries {
            let index = rng.random_range(0..self.blocks.len());
            let letter = *self.blocks[index].directions.as_bytes().choose(rng).unwrap();
            let (dx, dy) = char::from(letter).to_string().parse::<Direction>().unwrap().delta();
            let before = std::mem::take(&mut self.blocks[index].cells);
            let step = |cell: &Cell| {
                Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
            };
            let after: Vec<Cell> = before.iter().map(step).collect();
            self.blocks[index].cells =
                if after.iter().all(|&cell| self.is_free(cell)) { after } else { before };
        }
    }

    /// Gives `count` pieces the targets on which a random play leaves them.
    pub fn aim_by_play(&mut self, count: usize, rng: &mut ChaCha8Rng) {
        let mut end = self.clone();
        end.scramble(rng.random_range(10..2000), rng);
        let mut order: Vec<usize> = (0..self.blocks.len()).collect();
        order.shuffle(rng);
        order.sort_by_key(|&index| end.blocks[index].cells == self.blocks[index].cells);
        for index in order.into_iter().take(count) {
            self.blocks[index].target = Some(Target::Cell(end.blocks[index].corner()));
        }
    }

    /// Gives a piece any target that lies on the board and suits its axis.
    pub fn aim_anywhere(&mut self, index: usize, rng: &mut ChaCha8Rng) {
        let block = &mut self.blocks[index];
        let corner = block.corner();
        let far = |side: fn(&Cell) -> u32| block.cells.iter().map(side).max().unwrap();
        let x = rng.random_range(0..self.width + corner.x - far(|cell| cell.x));
        let y = rng.random_range(0..self.height + corner.y - far(|cell| cell.y));
        let x = if block.directions.contains(['L', 'R']) { x } else { corner.x };
        let y = if block.directions.contains(['U', 'D']) { y } else { corner.y };
        block.target = Some(Target::Cell(Cell::new(x, y)));
    }

    /// The same level in the far corner of a larger board, fenced off from the rest of it.
    pub fn in_corner_of(mut self, width: u32, height: u32) -> Self {
        let (dx, dy) = (width - self.width, height - self.height);
        let targets = self.blocks.iter_mut().flat_map(|block| {
            let target = match &mut block.target {
                Some(Target::Cell(cell)) => Some(cell),
                _ => None,
            };
            block.cells.iter_mut().chain(target)
        });
        for cell in targets.chain(&mut self.walls) {
            *cell = Cell::new(cell.x + dx, cell.y + dy);
        }
        self.walls.extend((dx - 1..width).map(|x| Cell::new(x, dy - 1)));
        self.walls.extend((dy..height).map(|y| Cell::new(dx - 1, y)));
        Self { width, height, ..self }
    }

    pub fn build(&self) -> Level {
        let mut builder = Level::builder(self.width, self.height);
        builder.rule(Rule::Slide);
        for &wall in &self.walls {
            builder.wall(wall);
        }
        for (index, block) in self.blocks.iter().enumerate() {
            let id = index.to_string();
            let directions: slideout::Directions = block.directions.parse().unwrap();
            let spec = PieceSpec::rigid(&id, &block.cells).directions(directions);
            builder.piece(block.target.map_or(spec, |target| spec.target(target)));
        }
        builder.build().unwrap()
    }
}
