//! The board as rock, from which pieces are cut in the order in which they will leave.
//!
//! A *sight* looks in from the edge along a way out, over all that has been cut, and rests on the
//! first cell of rock. A piece that sets out from there meets only pieces cut before it, so the
//! level is solvable, and its depth is one more than the deepest piece that the sight has passed.
//!
//! ```text
//! # # # # 2 2 1 1   <- rests on the fourth cell, having passed depth 2
//! # # # # # 2 # 1   <- rests on the seventh, having passed depth 1
//! # # # # # # # #   <- a piece cut here would be free at the start
//! ```
//!
//! Sights only move inward, so all of them together cross each cell four times.

use crate::generate::Mask;
use crate::{Cell, Direction, Directions};

/// A cell, as an index into the board with a margin all round.
pub(in crate::generate) type Spot = u32;

/// What a cell holds: the index of a piece, or one of the constants below.
type Ground = u32;
const ROCK: Ground = u32::MAX;
/// Rock that a piece being shaped has claimed.
const HELD: Ground = u32::MAX - 1;
const EMPTY: Ground = u32::MAX - 2;
const DEFLECTOR: Ground = u32::MAX - 3;
const MARGIN: Ground = u32::MAX - 4;

const NO_SIGHT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(in crate::generate) struct Sight {
    /// Where it rests. That is not rock once the sight has ended.
    pub at: Spot,
    /// The way out, which is opposite to the way it looks.
    pub direction: Direction,
    /// The deepest piece on the way out, or 0.
    pub depth: u32,
    /// The deflectors that turn the way out.
    pub turns: u8,
    /// The next sight that rests on the same cell.
    next: u32,
}

impl Sight {
    /// The two directions across it.
    pub fn sides(self) -> [Direction; 2] {
        let side = if self.direction.is_horizontal() { Direction::Up } else { Direction::Left };
        [side, side.opposite()]
    }
}

/// A piece that has been cut.
pub(in crate::generate) struct Cut {
    pub spots: Vec<Spot>,
    pub direction: Direction,
    pub depth: u32,
    pub link: Option<u32>,
}

pub(in crate::generate) struct Quarry {
    stride: u32,
    ground: Vec<Ground>,
    /// The first sight that rests on each cell.
    resting: Vec<u32>,
    /// For each direction, the sight of its first lane.
    first_sight: [u32; 4],
    pub sights: Vec<Sight>,
    /// Sights that have passed a piece of the greatest depth, though some may have ended.
    pub deep_sights: Vec<u32>,
    /// Other sights that have grown deeper since just before the latest cut.
    pub fresh_sights: Vec<u32>,
    pub cuts: Vec<Cut>,
    pub deflectors: Vec<(Spot, Direction)>,
    /// The cells of the shape, and those that are still rock or that were left empty.
    pub area: u32,
    pub rock: u32,
    pub gaps: u32,
    pub depth: u32,
    pub free: u32,
    /// The cells visited so far, as a measure of time.
    pub work: u64,
    /// The cells of the largest piece that was tried.
    pub largest_tried: u32,
}

impl Quarry {
    pub fn new(shape: &Mask, directions: Directions) -> Self {
        let (width, height) = (shape.width(), shape.height());
        let spots = ((width + 2) * (height + 2)) as usize;
        let mut quarry = Self {
            stride: width + 2,
            ground: vec![MARGIN; spots],
            resting: vec![NO_SIGHT; spots],
            first_sight: [NO_SIGHT; 4],
            sights: Vec::new(),
            deep_sights: Vec::new(),
            fresh_sights: Vec::new(),
            cuts: Vec::new(),
            deflectors: Vec::new(),
            area: shape.area(),
            rock: shape.area(),
            gaps: 0,
            depth: 0,
            free: 0,
            work: 2 * spots as u64,
            largest_tried: 0,
        };
        for (y, row) in (0..).zip(shape.rows()) {
            let start = quarry.spot(Cell::new(0, y)) as usize;
            for (ground, &inside) in quarry.ground[start..].iter_mut().zip(row) {
                *ground = if inside { ROCK } else { EMPTY };
            }
        }
        for direction in Direction::ALL.into_iter().filter(|&way| directions.contains(way)) {
            quarry.first_sight[direction as usize] = quarry.sights.len() as u32;
            for lane in 0..if direction.is_horizontal() { height } else { width } {
                let at = quarry.spot(Cell::new(lane, lane).edge(direction, width, height));
                quarry.add_sight(Sight { at, direction, depth: 0, turns: 0, next: NO_SIGHT });
            }
        }
        quarry
    }

    /// The part of `total` that matches the part of the rock that has gone.
    pub fn share_so_far(&self, total: u32) -> u32 {
        (u64::from(total) * u64::from(self.area - self.rock) / u64::from(self.area)) as u32
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(spot % self.stride - 1, spot / self.stride - 1)
    }

    /// The cell `dx` to the right of `spot` and `dy` below it, if that is rock.
    pub fn rock_at(&self, spot: Spot, dx: i32, dy: i32) -> Option<Spot> {
        let x = (spot % self.stride).checked_add_signed(dx).filter(|&x| x < self.stride)?;
        let spot = (spot / self.stride).checked_add_signed(dy)? * self.stride + x;
        (self.ground.get(spot as usize) == Some(&ROCK)).then_some(spot)
    }

    pub fn step(&self, spot: Spot, direction: Direction) -> Spot {
        self.around(spot)[direction as usize]
    }

    /// The four neighbours, in the order `UDLR`.
    pub fn around(&self, spot: Spot) -> [Spot; 4] {
        [spot - self.stride, spot + self.stride, spot - 1, spot + 1]
    }

    pub fn is_rock(&self, spot: Spot) -> bool {
        self.ground[spot as usize] == ROCK
    }

    pub fn is_held(&self, spot: Spot) -> bool {
        self.ground[spot as usize] == HELD
    }

    pub fn rock_around(&self, spot: Spot) -> u32 {
        self.around(spot).into_iter().map(|next| u32::from(self.is_rock(next))).sum()
    }

    /// The index of the piece on a cell.
    pub fn piece_at(&self, spot: Spot) -> Option<usize> {
        let ground = self.ground[spot as usize];
        (ground < MARGIN).then_some(ground as usize)
    }

    /// The cells beyond `spot`, up to the edge or a deflector.
    pub fn way_out(&self, spot: Spot, direction: Direction) -> impl Iterator<Item = Spot> {
        let next = move |&spot: &Spot| {
            let next = self.step(spot, direction);
            (!matches!(self.ground[next as usize], MARGIN | DEFLECTOR)).then_some(next)
        };
        std::iter::successors(next(&spot), next)
    }

    /// The sight that comes straight from the edge along the lane of `spot`.
    pub fn lane_sight(&self, spot: Spot, direction: Direction) -> Sight {
        let Cell { x, y } = self.cell(spot);
        let lane = if direction.is_horizontal() { y } else { x };
        self.sights[(self.first_sight[direction as usize] + lane) as usize]
    }

    /// Claims rock for a piece that is being shaped.
    pub fn hold(&mut self, spots: &[Spot]) {
        spots.iter().for_each(|&spot| self.ground[spot as usize] = HELD);
    }

    pub fn release(&mut self, spots: &[Spot]) {
        self.work += spots.len() as u64;
        self.largest_tried = self.largest_tried.max(spots.len() as u32);
        spots.iter().for_each(|&spot| self.ground[spot as usize] = ROCK);
    }

    pub fn cut(&mut self, cut: Cut) {
        if cut.depth > self.depth {
            self.depth = cut.depth;
            self.deep_sights.clear();
        }
        self.fresh_sights.clear();
        self.free += u32::from(cut.depth == 1);
        let piece = self.cuts.len();
        cut.spots.iter().for_each(|&spot| self.ground[spot as usize] = piece as Ground);
        self.rock -= cut.spots.len() as u32;
        self.cuts.push(cut);
        for place in 0..self.cuts[piece].spots.len() {
            self.move_sights_on(self.cuts[piece].spots[place]);
        }
    }

    /// Adds a cell to the tail of a snake. No way out crosses rock, so this blocks nobody.
    pub fn lengthen(&mut self, snake: usize, spot: Spot) {
        self.cuts[snake].spots.push(spot);
        self.clear(spot, snake as Ground);
    }

    pub fn leave_empty(&mut self, spot: Spot) {
        self.gaps += 1;
        self.clear(spot, EMPTY);
    }

    /// Puts a deflector where `sight` rests. Other sights end there; this one goes on, and also
    /// looks to both sides.
    pub fn deflect(&mut self, sight: Sight) {
        self.gaps += 1;
        self.deflectors.push((sight.at, sight.direction));
        self.clear(sight.at, DEFLECTOR);
        for direction in Direction::ALL {
            if direction != sight.direction.opposite() {
                let at = self.step(sight.at, direction.opposite());
                let turns = sight.turns + u8::from(direction != sight.direction);
                self.add_sight(Sight { at, direction, turns, ..sight });
            }
        }
    }

    fn clear(&mut self, spot: Spot, ground: Ground) {
        self.ground[spot as usize] = ground;
        self.rock -= 1;
        self.move_sights_on(spot);
    }

    fn add_sight(&mut self, sight: Sight) {
        self.sights.push(sight);
        self.advance(self.sights.len() as u32 - 1);
    }

    fn move_sights_on(&mut self, spot: Spot) {
        let mut id = std::mem::replace(&mut self.resting[spot as usize], NO_SIGHT);
        while id != NO_SIGHT {
            let next = self.sights[id as usize].next;
            self.advance(id);
            id = next;
        }
    }

    fn advance(&mut self, id: u32) {
        let mut sight = self.sights[id as usize];
        let depth_before = sight.depth;
        loop {
            match self.ground[sight.at as usize] {
                ROCK | HELD => {
                    sight.next = std::mem::replace(&mut self.resting[sight.at as usize], id);
                    break;
                }
                MARGIN | DEFLECTOR => break,
                EMPTY => {}
                piece => sight.depth = sight.depth.max(self.cuts[piece as usize].depth),
            }
            sight.at = self.step(sight.at, sight.direction.opposite());
        }
        if sight.depth > depth_before {
            let list = if sight.depth == self.depth {
                &mut self.deep_sights
            } else {
                &mut self.fresh_sights
            };
            list.push(id);
        }
        self.sights[id as usize] = sight;
    }
}
