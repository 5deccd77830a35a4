//! Cells and directions: x grows to the right and y grows downward.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::Error;

/// A cell of a board, written `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column, from 0 at the left.
    pub x: u32,
    /// The row, from 0 at the top.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The neighbour in `direction`, if it lies on a board of this size.
    pub(crate) fn step(self, direction: Direction, width: u32, height: u32) -> Option<Self> {
        let (dx, dy) = direction.delta();
        let next = Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy));
        (next.x < width && next.y < height).then_some(next)
    }

    /// The last cell of a board of this size on the way from here in `direction`.
    pub(crate) fn edge(self, direction: Direction, width: u32, height: u32) -> Self {
        match direction {
            Direction::Up => Self::new(self.x, 0),
            Direction::Down => Self::new(self.x, height - 1),
            Direction::Left => Self::new(0, self.y),
            Direction::Right => Self::new(width - 1, self.y),
        }
    }

    /// The number of single steps between two cells.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The direction of `other`, if it is a neighbour.
    pub(crate) fn direction_to(self, other: Self) -> Option<Direction> {
        let leads_there =
            |&direction: &Direction| self.step(direction, u32::MAX, u32::MAX) == Some(other);
        Direction::ALL.into_iter().find(leads_there)
    }

    /// The top-left corner of the bounding box of `cells`, which must not be empty.
    pub(crate) fn corner(cells: &[Self]) -> Self {
        let least = |a: Self, b: &Self| Self::new(a.x.min(b.x), a.y.min(b.y));
        cells.iter().fold(cells[0], least)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

/// One of the four ways to move. It is displayed and serialised as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// `U`: y − 1.
    Up,
    /// `D`: y + 1.
    Down,
    /// `L`: x − 1.
    Left,
    /// `R`: x + 1.
    Right,
}

impl Direction {
    /// The four directions, in the order `UDLR`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// `UP`, `DOWN`, `LEFT` or `RIGHT`.
    pub const fn word(self) -> &'static str {
        ["UP", "DOWN", "LEFT", "RIGHT"][self as usize]
    }

    /// The change in x and y of one step.
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    /// The direction that undoes this one.
    pub const fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }

    pub(crate) const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// Whether a step makes its coordinate grow.
    pub(crate) const fn is_forward(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }

    /// Reads a letter in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let upper = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|direction| direction.letter() == upper)
    }

    /// Reads a whole word in any case.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.word().eq_ignore_ascii_case(word))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl Serialize for Direction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.letter())
    }
}

/// Reads a letter or a word, in any case.
impl FromStr for Direction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letter = text.trim().parse().ok().and_then(Self::from_letter);
        letter.or_else(|| Self::from_word(text.trim())).ok_or_else(|| not_a_direction(text))
    }
}

fn not_a_direction(text: &str) -> Error {
    Error::syntax(format!(
        "{text:?} is not a direction; write U, D, L or R, or up, down, left or right"
    ))
}

/// The directions that a piece may take: at least one, in order of preference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Directions {
    /// Unused places repeat the first direction, so that equal lists compare equal.
    order: [Direction; 4],
    count: u8,
}

impl Directions {
    /// `UDLR`.
    pub const ALL: Self = Self { order: Direction::ALL, count: 4 };

    /// These directions, followed by `direction` unless it is among them.
    #[must_use]
    pub fn and(mut self, direction: Direction) -> Self {
        if !self.contains(direction) {
            self.order[usize::from(self.count)] = direction;
            self.count += 1;
        }
        self
    }

    /// Whether `direction` is one of them.
    pub fn contains(self, direction: Direction) -> bool {
        self.order.contains(&direction)
    }

    /// The directions in order of preference.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Direction> + Clone {
        self.order.into_iter().take(usize::from(self.count))
    }

    /// The preferred direction.
    pub fn first(self) -> Direction {
        self.order[0]
    }

    /// Whether there is more than one.
    pub(crate) fn has_choice(self) -> bool {
        self.count > 1
    }
}

impl From<Direction> for Directions {
    fn from(direction: Direction) -> Self {
        Self { order: [direction; 4], count: 1 }
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|direction| write!(f, "{direction}"))
    }
}

impl fmt::Debug for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Directions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads letters (`LU`) or words (`left, up`), in any case.
impl FromStr for Directions {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut found: Option<Self> = None;
        let mut add = |direction: Direction| {
            found = Some(found.map_or(direction.into(), |found| found.and(direction)));
        };
        for word in text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '|' | '+' | '/')) {
            if let Some(direction) = Direction::from_word(word) {
                add(direction);
                continue;
            }
            for letter in word.chars() {
                add(Direction::from_letter(letter).ok_or_else(|| not_a_direction(word))?);
            }
        }
        found.ok_or_else(|| not_a_direction(text))
    }
}
