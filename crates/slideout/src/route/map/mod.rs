//! A map of walls, and a robot that walks on it.

mod file;

use std::ops::Range;
use std::sync::Arc;

use super::tally::Step;
use super::{Barrier, Collision, Point, Walk};
use crate::{Cell, Error, Level};

/// The walls among which a route is walked. Clones share their cells.
///
/// ```
/// use slideout::Cell;
/// use slideout::route::{Map, Options, follow};
///
/// let map: Map = "..X\n...".parse()?;
/// let walk = follow("RR", &Options::default().map(map, Cell::new(0, 0))?)?.walk.unwrap();
/// assert_eq!(walk.to_string(), "step 2 (R from [1, 0]) hits a wall at [2, 0]");
/// # Ok::<(), slideout::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map(Arc<Terrain>);

#[derive(Debug)]
struct Terrain {
    /// What stops a robot on the ground: walls, and water.
    walls: CellSet,
    /// All but the water, if there is any.
    dry: Option<CellSet>,
    pieces: usize,
    warnings: Vec<String>,
}

/// One bit a cell, laid out twice, so that a run in any direction is checked 64 cells at a time.
#[derive(Debug)]
struct CellSet {
    width: u32,
    height: u32,
    by_row: Vec<u64>,
    by_column: Vec<u64>,
}

impl CellSet {
    fn new(width: u32, height: u32) -> Self {
        let words = vec![0; (width * height).div_ceil(64) as usize];
        Self { width, height, by_row: words.clone(), by_column: words }
    }

    fn contains(&self, Cell { x, y }: Cell) -> bool {
        let bit = y * self.width + x;
        self.by_row[bit as usize / 64] >> (bit % 64) & 1 == 1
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
            set_words(words, here + 1..here + reach + 1)
                .next()
                .map(|(at, w)| at + w.trailing_zeros())
        } else {
            set_words(words, here - reach..here).next_back().map(|(at, w)| at + w.ilog2())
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

impl Terrain {
    fn is_water(&self, cell: Cell) -> bool {
        self.dry.as_ref().is_some_and(|dry| !dry.contains(cell))
    }

    /// As [`CellSet::room`]. Water can be entered only from water.
    fn room(&self, from: Cell, delta: (i64, i64), length: u64) -> (u32, Barrier) {
        let dry = self.dry.as_ref().filter(|_| self.is_water(from));
        let afloat = dry.map_or(0, |dry| dry.room(from, delta, length).0);
        let (ashore, barrier) =
            self.walls.room(moved(from, delta, afloat), delta, length - u64::from(afloat));
        (afloat + ashore, barrier)
    }
}

fn moved(from: Cell, (dx, dy): (i64, i64), steps: u32) -> Cell {
    let along = |start: u32, delta: i64| (i64::from(start) + delta * i64::from(steps)) as u32;
    Cell::new(along(from.x, dx), along(from.y, dy))
}

impl Map {
    /// How many pieces stood on the level that this map was made from. They are no obstacle.
    #[doc(hidden)]
    pub fn ignored_pieces(&self) -> usize {
        self.0.pieces
    }

    /// What a user should be told of the text that this map was read from, each starting with
    /// its line.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }
}

/// Takes a level's board and walls. Its pieces are no obstacle.
impl From<&Level> for Map {
    fn from(level: &Level) -> Self {
        Self(Arc::new(level.into()))
    }
}

impl From<&Level> for Terrain {
    fn from(level: &Level) -> Self {
        let mut walls = CellSet::new(level.width(), level.height());
        level.walls().iter().for_each(|&wall| walls.add(wall));
        Self { walls, dry: None, pieces: level.piece_count(), warnings: Vec::new() }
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
        let CellSet { width, height, .. } = map.0.walls;
        if start.x >= width || start.y >= height {
            return Err(Error::invalid(format!(
                "the start {start} lies off the map, which is {width} wide and {height} high; \
                 the top-left cell is 0,0"
            )));
        }
        if map.0.walls.contains(start) && !map.0.is_water(start) {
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
            self.walk.reached = moved(from, (dx, dy), room);
            let (x, y) = (i64::from(self.walk.reached.x), i64::from(self.walk.reached.y));
            if u64::from(room) < length {
                let (step, at) = (self.steps + u64::from(room) + 1, Point::new(x + dx, y + dy));
                self.walk.collision = Some(Collision { step, direction, hits, at });
            }
        }
        self.steps += length;
    }
}
