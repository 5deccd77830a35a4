//! Rectangles and walls on a board of at most 8 by 8.

use crate::generate::random::Random;
use crate::model::bits::ones;
use crate::model::sort::sort_by_key;
use crate::{Cell, Directions, Level, LevelBuilder, PieceSpec, Rule, Target};

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub corner: Cell,
    pub size: [u32; 2],
    pub directions: Directions,
}

impl Tile {
    /// One bit for each cell, eight to a row.
    pub fn bits(self) -> u64 {
        let row = ((1 << self.size[0]) - 1) << self.corner.x;
        (0..self.size[1]).fold(0, |bits, y| bits | row << (8 * (self.corner.y + y)))
    }
}

/// The cells of a set of bits, in reading order.
fn cells(bits: u64) -> impl Iterator<Item = Cell> {
    ones(bits).map(|bit| Cell::new(bit as u32 % 8, bit as u32 / 8))
}

#[derive(Clone)]
pub(super) struct Layout {
    pub size: [u32; 2],
    /// The first is the goal tile.
    pub tiles: Vec<Tile>,
    pub walls: u64,
    /// Where the goal tile's corner must end.
    pub goal: Cell,
}

impl Layout {
    /// A board with only the goal tile, on its goal.
    pub fn new(size: [u32; 2], goal_tile: Tile) -> Self {
        Self { size, tiles: vec![goal_tile], walls: 0, goal: goal_tile.corner }
    }

    pub fn empty(&self) -> u64 {
        let board = Tile { corner: Cell::new(0, 0), size: self.size, ..self.tiles[0] }.bits();
        self.tiles.iter().fold(board & !self.walls, |empty, tile| empty & !tile.bits())
    }

    /// Equal for layouts that differ only in the order of their tiles.
    pub fn key(&self) -> Vec<u64> {
        let mut key: Vec<u64> = self.tiles.iter().map(|tile| tile.bits()).collect();
        key[1..].sort_unstable();
        key.push(self.walls);
        key
    }

    /// Every place where a tile like `model` fits.
    pub fn places(&self, model: Tile) -> impl Iterator<Item = Tile> {
        let (empty, [width, height]) = (self.empty(), self.size);
        cells(empty).map(move |corner| Tile { corner, ..model }).filter(move |tile| {
            tile.corner.x + tile.size[0] <= width
                && tile.corner.y + tile.size[1] <= height
                && tile.bits() & !empty == 0
        })
    }

    /// Removes any tile but the goal tile.
    pub fn remove_tile(&mut self, random: &mut Random) {
        if self.tiles.len() > 1 {
            self.tiles.remove(random.between(1, self.tiles.len() as u32 - 1) as usize);
        }
    }

    pub fn remove_wall(&mut self, random: &mut Random) {
        self.walls &= !any_bit(self.walls, random);
    }

    /// Adds walls on empty cells among `allowed`, until there are `count` or no room.
    pub fn add_walls(&mut self, count: u32, allowed: u64, random: &mut Random) {
        for _ in self.walls.count_ones()..count.min(u64::BITS) {
            self.walls |= any_bit(self.empty() & allowed, random);
        }
    }

    /// Puts the tiles on other corners, and all but the goal tile in reading order.
    pub fn move_to(&mut self, corners: &[Cell]) {
        self.tiles.iter_mut().zip(corners).for_each(|(tile, &corner)| tile.corner = corner);
        sort_by_key(&mut self.tiles[1..], |tile| (tile.corner.y, tile.corner.x));
    }

    /// The goal tile is `A`, and the others follow it in the alphabet.
    pub fn describe(&self) -> LevelBuilder {
        const IDS: &str = "ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqr";
        let mut builder = Level::builder(self.size[0], self.size[1]);
        builder.rule(Rule::Slide);
        for wall in cells(self.walls) {
            builder.wall(wall);
        }
        let mut covered = Vec::new();
        for (index, tile) in self.tiles.iter().enumerate() {
            covered.clear();
            covered.extend(cells(tile.bits()));
            let spec = PieceSpec::rigid(&IDS[index..=index], &covered).directions(tile.directions);
            builder.piece(if index == 0 { spec.target(Target::Cell(self.goal)) } else { spec });
        }
        builder
    }
}

/// One of the bits that are set, or 0.
fn any_bit(bits: u64, random: &mut Random) -> u64 {
    let cell = cells(bits).nth(random.below(bits.count_ones()) as usize);
    cell.map_or(0, |cell| 1 << (8 * cell.y + cell.x))
}
