//! The `exit` rule: each piece leaves in one go.
//!
//! Unless two pieces want the same one-use deflector, no removal can hurt, so the [`Planner`]
//! takes the first free piece until none is left. Only when that fails on a level with such a
//! contest does the [`search`] try other orders.

mod bits;
mod course;
pub(crate) mod crossing;
mod difficulty;
mod jam;
mod one_way;
mod planner;
mod ring;
mod search;
mod sweep;
mod travellers;

use course::Course;
pub use difficulty::Difficulty;
use planner::Planner;

use crate::model::budget::Meter;
use crate::{Budget, Cell, DeadEnds, Level, Move, Outcome, Proof, Solution};

/// A level, ready for questions under the `exit` rule.
pub(crate) struct Solver<'a> {
    course: Course<'a>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(level: &'a Level) -> Self {
        Self { course: Course::new(level) }
    }

    pub(crate) fn solve(&self, budget: &Budget) -> Outcome {
        let solved = |moves: Vec<Move>| Outcome::Solved(Solution { moves, optimal: true });
        let level = self.course.level;
        let (cleared, won) = match one_way::take_all(level) {
            Some(cleared) => {
                let won = cleared.len() == level.piece_count();
                (cleared, won)
            }
            None => Planner::new(&self.course).take_all(),
        };
        if won {
            return solved(cleared);
        }
        let cleared = match jam::prove(&self.course, cleared) {
            Ok(jam) => return Outcome::Unsolvable(Proof::Jam(jam)),
            Err(cleared) => cleared,
        };
        let mut meter = Meter::start(budget);
        match search::find_win(&self.course, &cleared, &mut meter) {
            Ok(Some(moves)) => solved(moves),
            Ok(None) => Outcome::Unsolvable(Proof::Exhausted { states: meter.states() }),
            Err(reason) => Outcome::Unknown(meter.undecided(reason)),
        }
    }

    /// The first free piece, by its first free direction.
    pub(crate) fn first_free(&self) -> Option<Move> {
        Planner::new(&self.course).first_free()
    }

    /// How many pieces are free at the start.
    pub(crate) fn free_at_start(&self) -> usize {
        Planner::new(&self.course).free_pieces()
    }

    /// Whether legal moves can lose the level that `solution` wins.
    pub(crate) fn dead_ends(&self, solution: &[Move], budget: &Budget) -> DeadEnds {
        if !self.course.has_contest() {
            return DeadEnds::No;
        }
        match search::find_dead_end(&self.course, solution, &mut Meter::start(budget)) {
            Ok(None) => DeadEnds::No,
            Ok(Some(moves)) => DeadEnds::Yes(moves),
            Err(_) => DeadEnds::Undecided,
        }
    }

    pub(crate) fn difficulty(&self, solution: &[Move]) -> Difficulty {
        difficulty::measure(&self.course, solution)
    }

    /// The first cell of its own body that a snake's head would cross at the start.
    pub(crate) fn own_body_crossing(&self, piece: usize) -> Option<Cell> {
        let piece = self.course.level.piece(piece);
        piece.directions().iter().filter(|_| piece.is_snake()).find_map(|direction| {
            let route = self.course.route(piece, direction, |_| false);
            if let [leg] = route.legs[..] {
                // A snake's cells are usually far fewer than those in its lane.
                let crossed = piece.cells().iter().copied().filter(|&cell| leg.enters(cell));
                return crossed.min_by_key(|&cell| leg.from.distance(cell));
            }
            let mut met = route.legs.iter().flat_map(|&leg| self.course.occupants(leg));
            met.find(|&(_, mark)| mark as usize == piece.index()).map(|(cell, _)| cell)
        })
    }
}
