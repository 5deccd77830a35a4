//! A board that is filled with pieces in the order in which they will leave.
//!
//! Every cell starts *undecided* (`#` below). A *ray* comes in from the edge along a way out, passes
//! over the pieces placed so far, and rests on the first undecided cell. A piece that sets out from
//! there meets only earlier pieces, so the level is solvable. Its depth is one more than that of
//! the deepest piece that the ray has passed.
//!
//! ```text
//! # # # # 2 2 1 1   <- rests on the fourth cell, having passed depth 2
//! # # # # # 2 # 1   <- rests on the seventh, having passed depth 1
//! # # # # # # # #   <- a piece placed here would be free at the start
//! ```
//!
//! On a symmetric board, whatever happens to a cell also happens to its *image*. So the image of a
//! piece has a clear way out too, and the same depth.
//!
//! Rays only move inward, so all of them together cross each cell four times.

use crate::generate::kind::Symmetry;
use crate::generate::mask::Mask;
use crate::{Cell, Direction, Directions};

/// A cell, as an index into the board with a margin all round.
pub(super) type CellIndex = u32;

/// What a cell holds: the index of a piece, or one of the constants below.
type Content = u32;
const UNDECIDED: Content = u32::MAX;
/// An undecided cell that a piece being shaped has claimed.
const HELD: Content = u32::MAX - 1;
const EMPTY: Content = u32::MAX - 2;
const DEFLECTOR: Content = u32::MAX - 3;
const MARGIN: Content = u32::MAX - 4;

const NO_RAY: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Ray {
    /// Where it rests. Once the ray has ended, that is no undecided cell.
    pub at: CellIndex,
    /// The way out, which is opposite to the way it looks.
    pub direction: Direction,
    /// The deepest piece on the way out, or 0.
    pub depth: u32,
    /// The deflectors that turn the way out.
    pub turns: u8,
    /// The next ray that rests on the same cell.
    next: u32,
}

impl Ray {
    /// The two directions across it.
    pub fn sides(self) -> [Direction; 2] {
        let side = if self.direction.is_horizontal() { Direction::Up } else { Direction::Left };
        [side, side.opposite()]
    }
}

/// A piece that has been placed.
pub(super) struct Placement {
    pub cells: Vec<CellIndex>,
    pub direction: Direction,
    pub depth: u32,
    pub link: Option<u32>,
}

pub(super) struct PartialBoard {
    stride: u32,
    symmetry: Option<Symmetry>,
    contents: Vec<Content>,
    /// The first ray that rests on each cell.
    resting: Vec<u32>,
    /// For each direction, the ray of its first lane.
    first_ray: [u32; 4],
    pub rays: Vec<Ray>,
    /// Rays that have passed a piece of the greatest depth, though some may have ended.
    pub deepest_rays: Vec<u32>,
    /// Other rays that have grown deeper since just before the latest piece.
    pub deepened_rays: Vec<u32>,
    pub pieces: Vec<Placement>,
    pub deflectors: Vec<(CellIndex, Direction)>,
    /// The cells of the shape, and those that are still undecided or that were left empty.
    pub area: u32,
    pub undecided: u32,
    pub gaps: u32,
    pub depth: u32,
    pub free: u32,
    /// The cells visited so far, as a measure of time.
    pub work: u64,
    /// The cells of the largest piece that was tried.
    pub largest_tried: u32,
}

impl PartialBoard {
    pub fn new(shape: &Mask, directions: Directions, symmetry: Option<Symmetry>) -> Self {
        let (width, height) = (shape.width(), shape.height());
        let size = ((width + 2) * (height + 2)) as usize;
        let mut board = Self {
            stride: width + 2,
            symmetry,
            contents: vec![MARGIN; size],
            resting: vec![NO_RAY; size],
            first_ray: [NO_RAY; 4],
            rays: Vec::new(),
            deepest_rays: Vec::new(),
            deepened_rays: Vec::new(),
            pieces: Vec::new(),
            deflectors: Vec::new(),
            area: shape.area(),
            undecided: shape.area(),
            gaps: 0,
            depth: 0,
            free: 0,
            work: 2 * size as u64,
            largest_tried: 0,
        };
        for (y, row) in (0..).zip(shape.rows()) {
            let start = board.index(Cell::new(0, y)) as usize;
            for (content, &inside) in board.contents[start..].iter_mut().zip(row) {
                *content = if inside { UNDECIDED } else { EMPTY };
            }
        }
        for index in symmetry.iter().flat_map(|_| 0..size as CellIndex) {
            if board.is_undecided(index) && !board.is_undecided(board.image(index)) {
                board.gaps += 1;
                board.clear(index, EMPTY);
            }
        }
        for direction in Direction::ALL.into_iter().filter(|&way| directions.contains(way)) {
            board.first_ray[direction as usize] = board.rays.len() as u32;
            for lane in 0..if direction.is_horizontal() { height } else { width } {
                let at = board.index(Cell::new(lane, lane).edge(direction, width, height));
                board.add_ray(Ray { at, direction, depth: 0, turns: 0, next: NO_RAY });
            }
        }
        board
    }

    /// The part of `total` that matches the part of the board that is decided.
    pub fn share_so_far(&self, total: u32) -> u32 {
        (u64::from(total) * u64::from(self.area - self.undecided) / u64::from(self.area)) as u32
    }

    pub fn index(&self, cell: Cell) -> CellIndex {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    pub fn cell(&self, index: CellIndex) -> Cell {
        Cell::new(index % self.stride - 1, index / self.stride - 1)
    }

    /// The cell `dx` to the right of `index` and `dy` below it, if that is undecided.
    pub fn undecided_at(&self, index: CellIndex, dx: i32, dy: i32) -> Option<CellIndex> {
        let x = (index % self.stride).checked_add_signed(dx).filter(|&x| x < self.stride)?;
        let index = (index / self.stride).checked_add_signed(dy)? * self.stride + x;
        (self.contents.get(index as usize) == Some(&UNDECIDED)).then_some(index)
    }

    /// The cell that the symmetry pairs with `index`. It is `index` itself if there is none.
    pub fn image(&self, index: CellIndex) -> CellIndex {
        match self.symmetry {
            None => index,
            Some(Symmetry::Mirror) => index + self.stride - 1 - 2 * (index % self.stride),
            Some(Symmetry::Rotational) => self.contents.len() as u32 - 1 - index,
        }
    }

    /// Whether a cell of a symmetric board is its own image.
    pub fn is_on_axis(&self, index: CellIndex) -> bool {
        self.symmetry.is_some() && self.image(index) == index
    }

    /// Whether a snake may grow from one cell to the next. It lies all on the axis or all off it,
    /// or else it would cross its image.
    pub fn can_extend(&self, from: CellIndex, to: CellIndex) -> bool {
        self.is_undecided(to) && self.is_on_axis(from) == self.is_on_axis(to)
    }

    pub fn step(&self, index: CellIndex, direction: Direction) -> CellIndex {
        self.around(index)[direction as usize]
    }

    /// The four neighbours, in the order `UDLR`.
    pub fn around(&self, index: CellIndex) -> [CellIndex; 4] {
        [index - self.stride, index + self.stride, index - 1, index + 1]
    }

    pub fn is_undecided(&self, index: CellIndex) -> bool {
        self.contents[index as usize] == UNDECIDED
    }

    pub fn is_held(&self, index: CellIndex) -> bool {
        self.contents[index as usize] == HELD
    }

    pub fn undecided_around(&self, index: CellIndex) -> u32 {
        self.around(index).into_iter().map(|next| u32::from(self.is_undecided(next))).sum()
    }

    /// The index of the piece on a cell.
    pub fn piece_at(&self, index: CellIndex) -> Option<usize> {
        let content = self.contents[index as usize];
        (content < MARGIN).then_some(content as usize)
    }

    /// The cells beyond `index`, up to the edge or a deflector.
    pub fn way_out(
        &self,
        index: CellIndex,
        direction: Direction,
    ) -> impl Iterator<Item = CellIndex> {
        let next = move |&index: &CellIndex| {
            let next = self.step(index, direction);
            (!matches!(self.contents[next as usize], MARGIN | DEFLECTOR)).then_some(next)
        };
        std::iter::successors(next(&index), next)
    }

    /// The ray that comes straight from the edge along the lane of `index`.
    pub fn lane_ray(&self, index: CellIndex, direction: Direction) -> Ray {
        let Cell { x, y } = self.cell(index);
        let lane = if direction.is_horizontal() { y } else { x };
        self.rays[(self.first_ray[direction as usize] + lane) as usize]
    }

    /// Claims undecided cells for a piece that is being shaped.
    pub fn hold(&mut self, cells: &[CellIndex]) {
        self.mark(cells, HELD);
    }

    pub fn release(&mut self, cells: &[CellIndex]) {
        self.work += cells.len() as u64;
        self.largest_tried = self.largest_tried.max(cells.len() as u32);
        self.mark(cells, UNDECIDED);
    }

    fn mark(&mut self, cells: &[CellIndex], content: Content) {
        for &index in cells {
            let image = self.image(index);
            (self.contents[index as usize], self.contents[image as usize]) = (content, content);
        }
    }

    /// Places a piece and, unless that is its own image, the image too.
    pub fn place(&mut self, placement: Placement) {
        let Placement { ref cells, direction, .. } = placement;
        if !cells.contains(&self.image(cells[0])) {
            let turns = direction.is_horizontal() || self.symmetry == Some(Symmetry::Rotational);
            self.place_one(Placement {
                cells: cells.iter().map(|&index| self.image(index)).collect(),
                direction: if turns { direction.opposite() } else { direction },
                ..placement
            });
        }
        self.place_one(placement);
    }

    fn place_one(&mut self, placement: Placement) {
        if placement.depth > self.depth {
            self.depth = placement.depth;
            self.deepest_rays.clear();
        }
        self.deepened_rays.clear();
        self.free += u32::from(placement.depth == 1);
        let piece = self.pieces.len();
        placement.cells.iter().for_each(|&index| self.contents[index as usize] = piece as Content);
        self.undecided -= placement.cells.len() as u32;
        self.pieces.push(placement);
        for place in 0..self.pieces[piece].cells.len() {
            self.advance_rays_on(self.pieces[piece].cells[place]);
        }
    }

    /// Adds a cell to the tail of a snake. No way out crosses an undecided cell, so this blocks
    /// nobody.
    pub fn lengthen(&mut self, snake: usize, index: CellIndex) {
        let tail = self.pieces[snake].cells.last().copied().unwrap_or(index);
        let image = self.piece_at(self.image(tail)).filter(|&image| image != snake);
        for (snake, index) in [(snake, index)].into_iter().chain(image.zip(Some(self.image(index))))
        {
            self.pieces[snake].cells.push(index);
            self.clear(index, snake as Content);
        }
    }

    pub fn leave_empty(&mut self, index: CellIndex) {
        let image = Some(self.image(index)).filter(|&image| image != index);
        for index in [index].into_iter().chain(image) {
            self.gaps += 1;
            self.clear(index, EMPTY);
        }
    }

    /// Puts a deflector where `ray` rests. Other rays end there; this one goes on, and also
    /// looks to both sides.
    pub fn deflect(&mut self, ray: Ray) {
        self.gaps += 1;
        self.deflectors.push((ray.at, ray.direction));
        self.clear(ray.at, DEFLECTOR);
        for direction in Direction::ALL {
            if direction != ray.direction.opposite() {
                let at = self.step(ray.at, direction.opposite());
                let turns = ray.turns + u8::from(direction != ray.direction);
                self.add_ray(Ray { at, direction, turns, ..ray });
            }
        }
    }

    fn clear(&mut self, index: CellIndex, content: Content) {
        self.contents[index as usize] = content;
        self.undecided -= 1;
        self.advance_rays_on(index);
    }

    fn add_ray(&mut self, ray: Ray) {
        self.rays.push(ray);
        self.advance(self.rays.len() as u32 - 1);
    }

    fn advance_rays_on(&mut self, index: CellIndex) {
        let mut id = std::mem::replace(&mut self.resting[index as usize], NO_RAY);
        while id != NO_RAY {
            let next = self.rays[id as usize].next;
            self.advance(id);
            id = next;
        }
    }

    fn advance(&mut self, id: u32) {
        let mut ray = self.rays[id as usize];
        let depth_before = ray.depth;
        loop {
            match self.contents[ray.at as usize] {
                UNDECIDED | HELD => {
                    ray.next = std::mem::replace(&mut self.resting[ray.at as usize], id);
                    break;
                }
                MARGIN | DEFLECTOR => break,
                EMPTY => {}
                piece => ray.depth = ray.depth.max(self.pieces[piece as usize].depth),
            }
            ray.at = self.step(ray.at, ray.direction.opposite());
        }
        if ray.depth > depth_before {
            let list = if ray.depth == self.depth {
                &mut self.deepest_rays
            } else {
                &mut self.deepened_rays
            };
            list.push(id);
        }
        self.rays[id as usize] = ray;
    }
}
