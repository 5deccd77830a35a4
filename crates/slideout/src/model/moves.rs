//! Moves, and the ways to count them.

use crate::model::keyword::keywords;
use crate::{Direction, Level};

/// One piece's turn: steps on the board, then perhaps a run off it.
///
/// A move with neither, as in a bare order, leaves by the piece's first free direction. Under
/// `glide` it runs in the first direction that is legal, and a path of one step means the whole run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The index of the piece in its level.
    pub piece: usize,
    /// Its steps on the board, one cell each. Under `exit` there are none.
    pub path: Vec<Direction>,
    /// The direction in which it then leaves.
    pub out: Option<Direction>,
}

impl Move {
    /// The piece leaves by its first free direction.
    pub fn tap(piece: usize) -> Self {
        Self::along(piece, Vec::new())
    }

    /// The piece leaves in `direction`.
    pub fn out(piece: usize, direction: Direction) -> Self {
        Self::tap(piece).then_out(direction)
    }

    /// The piece follows `path` and stops.
    pub fn along(piece: usize, path: Vec<Direction>) -> Self {
        Self { piece, path, out: None }
    }

    /// The same steps, followed by a run off the board.
    #[must_use]
    pub fn then_out(self, direction: Direction) -> Self {
        Self { out: Some(direction), ..self }
    }
}

/// The unit in which the length of a `slide` solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One piece along any path.
    #[default]
    Moves,
    /// One piece in a straight line.
    Slides,
    /// One piece by one cell; the run off the board counts as one.
    Steps,
}

keywords!(Metric, "a metric", Moves = "moves", Slides = "slides", Steps = "steps");

impl Metric {
    /// The length of a play on a level. How its steps are split into [`Move`]s makes no difference.
    /// Where the player does not steer, each move counts one.
    ///
    /// ```
    /// use slideout::Direction::{Down, Right};
    /// use slideout::{Level, Metric, Move};
    ///
    /// let level: Level = "targets: A 2,1\nA../...".parse()?;
    /// let play = [Move::along(0, vec![Right, Right, Down])];
    /// assert_eq!(Metric::Slides.length(&level, &play), 2);
    /// # Ok::<(), slideout::Error>(())
    /// ```
    pub fn length(self, level: &Level, moves: &[Move]) -> usize {
        if !level.rule().lets_players_steer() {
            return moves.len();
        }
        let group = |piece| if piece < level.piece_count() { level.group_of(piece) } else { piece };
        self.units(moves, group).filter(|step| step.begins_unit).count()
    }

    /// The metric that counts on a level: moves, wherever the player does not steer.
    pub(crate) fn on(self, level: &Level) -> Self {
        if level.rule().lets_players_steer() { self } else { Self::Moves }
    }

    /// The same legal play under `slide`, cut so that each move is one unit.
    pub(crate) fn split(self, level: &Level, moves: &[Move]) -> Vec<Move> {
        let mut units: Vec<Move> = Vec::new();
        for step in self.units(moves, |piece| level.group_of(piece)) {
            units.extend(step.begins_unit.then(|| Move::tap(step.piece)));
            let Some(unit) = units.last_mut() else { continue };
            if step.leaves {
                (unit.piece, unit.out) = (step.piece, step.direction);
            } else {
                unit.path.extend(step.direction);
            }
        }
        units
    }

    /// Whether a piece that has just stepped in the `last` direction can go on within one unit.
    pub(crate) fn continues(self, last: Direction, next: Direction) -> bool {
        match self {
            Self::Moves => true,
            Self::Slides => last == next,
            Self::Steps => false,
        }
    }

    fn units(self, moves: &[Move], group: impl Fn(usize) -> usize) -> impl Iterator<Item = Step> {
        let steps = moves.iter().flat_map(|turn| {
            let leaves = turn.out.is_some() || turn.path.is_empty();
            let steps = turn.path.iter().map(|&direction| (Some(direction), false));
            let steps = steps.chain(leaves.then_some((turn.out, true)));
            steps.map(|(direction, leaves)| (turn.piece, direction, leaves))
        });
        let mut last: Option<(usize, Direction)> = None;
        steps.map(move |(piece, direction, leaves)| {
            let goes_on = last.is_some_and(|(last_group, last_step)| {
                last_group == group(piece)
                    && direction.map_or(self == Self::Moves, |next| self.continues(last_step, next))
            });
            // Leaving, or shedding a layer, ends a unit.
            last = direction.filter(|_| !leaves).map(|direction| (group(piece), direction));
            Step { piece, direction, leaves, begins_unit: !goes_on }
        })
    }
}

/// One step of a play, or one run off the board.
struct Step {
    piece: usize,
    /// `None` for a run in the first free direction.
    direction: Option<Direction>,
    leaves: bool,
    begins_unit: bool,
}
