//! What a stretch of a route adds up to.

use crate::{Direction, Error};

/// The most steps in a route. No position can be further out, so positions never overflow.
pub(super) const MAX_STEPS: u64 = i64::MAX as u64;

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Up,
    Down,
    Left,
    Right,
    Wait,
}

impl Step {
    pub const ALL: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Wait];

    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.get(self as usize).copied()
    }

    /// The change in x and y.
    #[inline]
    pub fn delta(self) -> (i64, i64) {
        // As a constant, the table would be built on the stack at every call.
        static DELTAS: [(i64, i64); 5] = [(0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)];
        DELTAS[self as usize]
    }
}

/// A displacement, and the steps that it took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub x: i64,
    pub y: i64,
    pub steps: u64,
}

impl Tally {
    #[inline]
    pub fn of(step: Step) -> Self {
        let (x, y) = step.delta();
        Self { x, y, steps: 1 }
    }

    pub fn is_closed(self) -> bool {
        (self.x, self.y) == (0, 0)
    }

    /// Adds `part`, `times` over.
    #[inline]
    pub fn add(&mut self, part: Self, times: u64) -> Result<(), Error> {
        let steps = part.steps.checked_mul(times).and_then(|more| more.checked_add(self.steps));
        self.steps = steps.filter(|&steps| steps <= MAX_STEPS).ok_or_else(too_many_steps)?;
        self.x += part.x * times.cast_signed();
        self.y += part.y * times.cast_signed();
        Ok(())
    }
}

#[cold]
fn too_many_steps() -> Error {
    Error::limit(format!("the steps overflow 63 bits: the limit is {MAX_STEPS}"))
}
