//! Levels and moves as text: grids, JSON and Rush Hour's notations.
//!
//! ```
//! use slideout::format::{read_level, read_moves, to_grid, to_json};
//!
//! let level = read_level("X12./..X2/.3..")?;
//! assert_eq!(to_grid(&level)?, "X12.\n..X2\n.3..\n");
//! assert_eq!(read_level(&to_json(&level))?, level);
//!
//! let moves = read_moves(&level, "2 1 3")?;
//! assert_eq!(slideout::verify(&level, &moves), slideout::Replay::Won);
//! # Ok::<(), slideout::Error>(())
//! ```

mod challenge;
mod grid;
mod json;
mod moves;
mod pack;
mod rush_hour;
mod rush_hour_csv;
mod sniff;

use std::str::FromStr;

pub use challenge::ChallengeReader;
pub(crate) use challenge::grid_from_rows;
pub use grid::to_grid;
#[cfg(feature = "schema")]
pub use json::json_schema;
pub use json::to_json;
pub use moves::{SolutionReader, SolutionText, read_moves, write_move, write_moves};
pub use pack::{LevelReader, LevelText};

use crate::model::keyword::keywords;
use crate::{Directions, Error, Level, LevelBuilder, Rule};

/// A way to write levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of cells, below optional lines of `key: value`.
    Grid,
    /// One object, an array of them, or one a line.
    Json,
    /// `[moves] board [cluster size]`, one level a line.
    RushHour,
    /// `car,orientation,col,row,length`, one car a line.
    RushHourCsv,
}

keywords!(
    Format,
    "a format",
    Grid = "grid",
    Json = "json",
    RushHour = "rush-hour",
    RushHourCsv = "rush-hour-csv",
);

/// How to read levels. By default the text alone decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, in place of the one recognised from the content.
    pub format: Option<Format>,
    /// The rule, in place of the level's own.
    pub rule: Option<Rule>,
    /// The directions of rigid pieces that state none for themselves.
    pub directions: Option<Directions>,
}

impl ReadOptions {
    /// Sets [`format`](field@Self::format).
    #[must_use]
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Sets [`rule`](field@Self::rule).
    #[must_use]
    pub fn rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Sets [`directions`](field@Self::directions).
    #[must_use]
    pub fn directions(self, directions: impl Into<Option<Directions>>) -> Self {
        Self { directions: directions.into(), ..self }
    }

    /// Overrides what the text said, and checks the level.
    fn build(self, mut builder: LevelBuilder) -> Result<Level, Error> {
        if let Some(rule) = self.rule {
            builder.rule(rule);
        }
        if let Some(directions) = self.directions {
            builder.default_directions(directions);
        }
        builder.build()
    }
}

/// A level, with what else its text had to say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The level.
    pub level: Level,
    /// What a user should be told, each starting with its line: `line 3: ...`.
    pub warnings: Vec<String>,
    /// The last number of a first line `width height nb_blocks`.
    pub nb_blocks: Option<usize>,
}

impl Parsed {
    fn new(level: Level) -> Self {
        Self { level, warnings: Vec::new(), nb_blocks: None }
    }
}

/// Reads a text that holds exactly one level, in any format.
pub fn read_level(text: &str) -> Result<Level, Error> {
    let mut reader = LevelReader::new(text.as_bytes(), ReadOptions::default());
    let level = reader.next().ok_or_else(pack::no_level)?.parse()?;
    let Some(second) = reader.next() else {
        return Ok(level);
    };
    second.parse()?;
    Err(Error::invalid("a second level starts here, but one was expected").at(second.line(), 1))
}

/// Reads all levels of a pack, or gives the first error. [`LevelReader`] goes on past one.
pub fn read_levels(text: &str) -> Result<Vec<Level>, Error> {
    LevelReader::new(text.as_bytes(), ReadOptions::default()).map(|text| text.parse()).collect()
}

/// As [`read_level`].
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read_level(text)
    }
}
