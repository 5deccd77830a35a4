//! How a route is written, and what is asked about it.

use super::map::{Map, Robot};
use crate::model::keyword::keywords;
use crate::text::Encoding;
use crate::{Cell, Error};

/// The alphabet of a route. Letters are read in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `UDLR` and white space, and nothing else. It is never recognised, only asked for.
    Plain,
    /// `UDLR`, with `W` for a wait.
    Letters,
    /// `^v<>` or `↑↓←→`.
    Arrows,
    /// `NSWE`, with north up.
    Compass,
    /// `up`, `down`, `left`, `right`, `wait`, `north`, `south`, `west` and `east`.
    Words,
    /// A Freeman chain code: 0 is right, 1 up, 2 left and 3 down. `x0 y0` may stand in front.
    /// It is never recognised, only asked for.
    Freeman,
    /// A Freeman chain code that is known to have `x0 y0` in front.
    FreemanXy,
    /// A Freeman chain code that is known to have nothing in front.
    FreemanBare,
    /// The robot starts facing up. `L` and `R` turn it, and then it walks the count if there is
    /// one; `G` and `F` walk. It is never recognised, only asked for.
    Turns,
}

keywords!(
    Notation,
    "a notation",
    Plain = "plain",
    Letters = "letters",
    Arrows = "arrows",
    Compass = "compass",
    Words = "words",
    Freeman = "freeman",
    FreemanXy = "freeman-xy",
    FreemanBare = "freeman-bare",
    Turns = "turns",
);

/// Which side of its move or group a count stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    /// `2R` is `RR`.
    Before,
    /// `R2` is `RR`.
    After,
}

keywords!(Counts, "a side for counts", Before = "before", After = "after");

/// How to read a route and what to ask. By default the notation is recognised from the text, and
/// the answer holds the end and the number of steps.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) notation: Option<Notation>,
    pub(super) counts: Option<Counts>,
    pub(super) encoding: Option<Encoding>,
    pub(super) y_up: bool,
    pub(super) trace: bool,
    pub(super) corners: bool,
    pub(super) robot: Option<Robot>,
}

impl Options {
    /// Settles the alphabet. With `None` it is recognised.
    #[must_use]
    pub fn notation(self, notation: impl Into<Option<Notation>>) -> Self {
        Self { notation: notation.into(), ..self }
    }

    /// Settles the side on which counts stand. With `None` it is recognised.
    #[must_use]
    pub fn counts(self, counts: impl Into<Option<Counts>>) -> Self {
        Self { counts: counts.into(), ..self }
    }

    /// Names the encoding of a stream that has no byte-order mark, in place of UTF-8.
    #[must_use]
    pub fn encoding(self, encoding: impl Into<Option<Encoding>>) -> Self {
        Self { encoding: encoding.into(), ..self }
    }

    /// Makes `U` add one to y, in the answer and on a map.
    #[must_use]
    pub fn y_up(self, y_up: bool) -> Self {
        Self { y_up, ..self }
    }

    /// Asks for a [`Trace`](super::Trace).
    #[must_use]
    pub fn trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }

    /// Asks that a trace list its [`corners`](super::Trace::corners), for drawing.
    #[must_use]
    #[doc(hidden)]
    pub fn corners(self, corners: bool) -> Self {
        Self { corners, ..self }
    }

    /// Asks for a [`Walk`](super::Walk) on `map` from `start`.
    ///
    /// # Errors
    /// If `start` is a wall or lies off the map.
    pub fn map(self, map: Map, start: Cell) -> Result<Self, Error> {
        Ok(Self { robot: Some(Robot::new(map, start)?), ..self })
    }
}
