//! The shape of a route, at a cost that follows the number of its straight runs.
//!
//! Bounds and area are sums over the runs. The cells are counted in one of two ways: short runs
//! are walked on a sparse bitmap, and long ones are swept as line segments.

mod runs;
mod sweep;
mod tiles;

use super::kernel::Stretch;
use super::tally::Step;
use super::{Point, Trace, WayHome};
use crate::Error;
use runs::Runs;
use tiles::Tiles;

/// The most straight runs in a traced route, which keeps a trace within 1 GiB.
pub(super) const MAX_RUNS: usize = 10_000_000;

/// What is known about the cells that a route visits.
#[derive(Debug, PartialEq, Eq)]
struct Visits {
    distinct: u64,
    /// How many moves, waits apart, lead up to and into the first revisit.
    first_revisit: Option<u64>,
}

pub(super) struct Tracer {
    runs: Runs,
    /// Whether rounds of a closed group were left out of `runs`.
    retraces: bool,
    lists_corners: bool,
    tiles: Tiles,
}

impl Tracer {
    pub fn new(lists_corners: bool) -> Self {
        Self { runs: Runs::default(), retraces: false, lists_corners, tiles: Tiles::default() }
    }

    pub fn reset(&mut self) {
        self.runs.clear();
        self.retraces = false;
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub fn copy_from(&mut self, other: &Self) {
        self.runs.copy_from(&other.runs);
        self.retraces = other.retraces;
    }

    pub fn run(&mut self, step: Step, length: u64) -> Result<(), Error> {
        self.runs.push(step, length);
        self.check_room(0)
    }

    pub fn stretch(&mut self, stretch: &Stretch) -> Result<(), Error> {
        self.runs.push_stretch(stretch);
        self.check_room(0)
    }

    pub fn note_retracing(&mut self) {
        self.retraces = true;
    }

    pub fn run_count(&self) -> u64 {
        self.runs.len() as u64
    }

    /// Fails unless `more` runs would still be within the limit.
    pub fn check_room(&self, more: u64) -> Result<(), Error> {
        if self.run_count().saturating_add(more) <= MAX_RUNS as u64 {
            return Ok(());
        }
        Err(Error::limit(format!(
            "a trace is limited to {MAX_RUNS} straight runs (1 GiB of memory); \
             without --trace a route may be of any length"
        )))
    }

    pub fn finish(&mut self) -> Trace {
        let (mut end, mut bounds, mut moves, mut signed_area) = (Point::default(), [0; 4], 0, 0);
        for (step, length) in self.runs.iter() {
            let next = advance(end, step, length);
            signed_area += i128::from(end.x) * i128::from(next.y - end.y);
            moves += if step == Step::Wait { 0 } else { length };
            end = next;
            let [left, top, right, bottom] = bounds;
            bounds = [end.x.min(left), end.y.min(top), end.x.max(right), end.y.max(bottom)];
        }
        let visits = if moves <= 8 * self.runs.len() as u64 + 256 {
            self.tiles.visits(&self.runs)
        } else {
            sweep::visits(&self.runs)
        };
        let closed = end == Point::default();
        // Two moves come home only by going back over their own track.
        let is_polygon = closed && !self.retraces && moves != 2 && visits.distinct >= moves;
        let revisit = visits.first_revisit.map(|moves| self.after_moves(moves));
        Trace {
            bounds,
            distinct_cells: visits.distinct,
            first_revisit: revisit.map(|(step, _)| step),
            revisited: revisit.map(|(_, cell)| cell),
            area: is_polygon.then_some(signed_area.unsigned_abs()),
            way_home: (!closed).then_some(WayHome { from: end }),
            corners: if self.lists_corners { self.corners() } else { Vec::new() },
        }
    }

    /// The number of the step that makes `moves` moves, and the cell that it enters.
    fn after_moves(&self, mut moves: u64) -> (u64, Point) {
        let (mut steps, mut cell) = (0, Point::default());
        for (step, mut length) in self.runs.iter() {
            if step != Step::Wait {
                length = length.min(moves);
                moves -= length;
            }
            (steps, cell) = (steps + length, advance(cell, step, length));
            if moves == 0 {
                break;
            }
        }
        (steps, cell)
    }

    fn corners(&self) -> Vec<Point> {
        let (mut corners, mut cell, mut heading) = (Vec::new(), Point::default(), Step::Wait);
        for (step, length) in self.runs.moves() {
            if step != heading {
                corners.push(cell);
            }
            (cell, heading) = (advance(cell, step, length), step);
        }
        corners.push(cell);
        corners
    }
}

#[inline]
fn advance(from: Point, step: Step, length: u64) -> Point {
    let (dx, dy) = step.delta();
    Point::new(from.x + dx * length.cast_signed(), from.y + dy * length.cast_signed())
}
