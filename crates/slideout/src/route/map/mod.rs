//! A map of walls, and a robot that walks on it.

mod file;

use std::ops::Range;
use std::sync::Arc;

use super::tally::Step;
use super::{Barrier, Collision, Point, Walk};
use crate::{Cell, Error, Level};

/// The walls among which a route is walked. Clones share their cells.
#[derive(Clone, Debug)]
pub struct Map(Arc<Walls>);

/// One bit a cell, laid out twice, so that a run in any direction is checked 64 cells at a time.
#[derive(Debug)]
struct Walls {
    width: u32,
    height: u32,
    by_row: Vec<u64>,
    by_column: Vec<u64>,
    pieces: usize,
}

impl Walls {
    fn new(width: u32, height: u32) -> Self {
        let words = vec![0; (width * height).div_ceil(64) as usize];
        Self { width, height, by_row: words.clone(), by_column: words, pieces: 0 }
    }

    fn add(&mut self, Cell { x, y }: Cell) {
        let set = |words: &mut [u64], bit: u32| words[bit as usize / 64] |= 1 << (bit % 64);
        set(&mut self.by_row, y * self.width + x);
        set(&mut self.by_column, x * self.height + y);
    }

    /// How many of `length` steps can be taken from `from`, and what would stop the next.
    fn room(&self, from: Cell, (dx, dy): (i64, i64), length: u64) -> (u32, Barrier) {
        let (words, line, along, size) = match dx {
            0 => (&self.by_column, from.x, from.y, self.height),
            _ => (&self.by_row, from.y, from.x, self.width),
        };
        let (forward, here) = (dx + dy > 0, line * size + along);
        let reach = length.min(if forward { size - 1 - along } else { along }.into()) as u32;
        let wall = if forward {
            set_words(words, here..here + reach + 1).next().map(|(at, w)| at + w.trailing_zeros())
        } else {
            set_words(words, here - reach..here + 1).next_back().map(|(at, w)| at + w.ilog2())
        };
        wall.map_or((reach, Barrier::Edge), |wall| (wall.abs_diff(here) - 1, Barrier::Wall))
    }
}

/// The words with a bit set within `bits`, cut to that range, each with the place of its bit 0.
fn set_words(words: &[u64], bits: Range<u32>) -> impl DoubleEndedIterator<Item = (u32, u64)> {
    (bits.start / 64..bits.end.div_ceil(64)).filter_map(move |index| {
        let at = index * 64;
        let from_start = u64::MAX << bits.start.saturating_sub(at);
        let before_end = u64::MAX >> (at + 64).saturating_sub(bits.end);
        let word = words[index as usize] & from_start & before_end;
        (word != 0).then_some((at, word))
    })
}

impl Map {
    /// How many pieces stood on the level that this map was made from. They are no obstacle.
    pub fn ignored_pieces(&self) -> usize {
        self.0.pieces
    }
}

/// Takes a level's board and walls. Its pieces are no obstacle.
impl From<&Level> for Map {
    fn from(level: &Level) -> Self {
        let mut walls = Walls::new(level.width(), level.height());
        walls.pieces = level.piece_count();
        level.walls().iter().for_each(|&wall| walls.add(wall));
        Self(Arc::new(walls))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Robot {
    map: Map,
    start: Cell,
    y_up: bool,
    steps: u64,
    walk: Walk,
}

impl Robot {
    pub fn new(map: Map, start: Cell) -> Result<Self, Error> {
        let Walls { width, height, ref by_row, .. } = *map.0;
        if start.x >= width || start.y >= height {
            return Err(Error::invalid(format!(
                "the start {start} lies off the map, which is {width} wide and {height} high; \
                 the top-left cell is 0,0"
            )));
        }
        let bit = start.y * width + start.x;
        if set_words(by_row, bit..bit + 1).next().is_some() {
            return Err(Error::invalid(format!("the start {start} is a wall")));
        }
        Ok(Self {
            map,
            start,
            y_up: false,
            steps: 0,
            walk: Walk { reached: start, collision: None },
        })
    }

    pub fn y_up(self, y_up: bool) -> Self {
        Self { y_up, ..self }
    }

    pub fn reset(&mut self) {
        (self.steps, self.walk) = (0, Walk { reached: self.start, collision: None });
    }

    pub fn walk(&self) -> Walk {
        self.walk
    }

    pub fn has_stopped(&self) -> bool {
        self.walk.collision.is_some()
    }

    pub fn run(&mut self, step: Step, length: u64) {
        if self.has_stopped() {
            return;
        }
        if let Some(direction) = step.direction() {
            let (dx, dy) = step.delta();
            let (from, dy) = (self.walk.reached, if self.y_up { -dy } else { dy });
            let (room, hits) = self.map.0.room(from, (dx, dy), length);
            let (x, y) = (i64::from(from.x), i64::from(from.y));
            let (x, y) = (x + dx * i64::from(room), y + dy * i64::from(room));
            self.walk.reached = Cell::new(x as u32, y as u32);
            if u64::from(room) < length {
                let (step, at) = (self.steps + u64::from(room) + 1, Point::new(x + dx, y + dy));
                self.walk.collision = Some(Collision { step, direction, hits, at });
            }
        }
        self.steps += length;
    }
}
