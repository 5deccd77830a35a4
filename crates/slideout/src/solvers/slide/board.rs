//! One position of any size, and the moves that its pieces can make.

use super::corner::{BitGrid, Corner};
use super::puzzle::{PieceMove, Puzzle};
use crate::model::budget::Meter;
use crate::{Direction, Metric, Move, Stop};

/// A corner that a piece reaches, and the last step there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) corner: Corner,
    /// The index of the arrival from which the step is taken.
    previous: u16,
    direction: Direction,
}

/// A position with its cells drawn. Pieces keep their slots as they move.
pub(super) struct Board<'a> {
    pub(super) puzzle: &'a Puzzle,
    corners: Vec<Corner>,
    /// The cells of walls and pieces.
    taken: BitGrid,
    /// The result of the last call of `reach`, after the piece's own corner.
    arrivals: Vec<Arrival>,
    /// Empty between calls of `reach`.
    visited: BitGrid,
}

impl<'a> Board<'a> {
    /// The start of the puzzle.
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let mut board = Self {
            puzzle,
            corners: vec![Corner::GONE; puzzle.start.len()],
            taken: puzzle.walls.clone(),
            arrivals: Vec::new(),
            visited: BitGrid::empty(puzzle.height),
        };
        board.set(&puzzle.start);
        board
    }

    pub(super) fn corners(&self) -> &[Corner] {
        &self.corners
    }

    pub(super) fn taken(&self) -> &BitGrid {
        &self.taken
    }

    pub(super) fn set(&mut self, position: &[Corner]) {
        for (slot, &corner) in position.iter().enumerate() {
            if corner != self.corners[slot] {
                self.put(slot, corner);
            }
        }
    }

    /// Puts a piece on a corner, without asking how it gets there.
    pub(super) fn put(&mut self, slot: usize, corner: Corner) {
        self.toggle(slot);
        self.corners[slot] = corner;
        self.toggle(slot);
    }

    fn toggle(&mut self, slot: usize) {
        if self.corners[slot] != Corner::GONE {
            self.puzzle.kind(slot).shape.toggle(self.corners[slot], &mut self.taken);
        }
    }

    /// Where one unit of the metric can take the piece in `slot`, nearest first. If the piece can
    /// leave, the list ends with [`Corner::GONE`] and may lack other corners.
    pub(super) fn reach(&mut self, slot: usize) -> &[Arrival] {
        self.reach_until(slot, Corner::GONE)
    }

    /// The same list, which ends early at `goal`.
    fn reach_until(&mut self, slot: usize, goal: Corner) -> &[Arrival] {
        let corner = self.corners[slot];
        self.arrivals.clear();
        self.arrivals.push(Arrival { corner, previous: 0, direction: Direction::Up });
        if corner != Corner::GONE {
            self.toggle(slot);
            self.spread(slot, goal);
            self.toggle(slot);
            for arrival in self.arrivals.iter().filter(|arrival| arrival.corner != Corner::GONE) {
                self.visited.0[arrival.corner.y()] = 0;
            }
        }
        &self.arrivals[1..]
    }

    /// Whether one unit of the metric can take the piece in `slot` to `to`.
    pub(super) fn can_reach(&mut self, slot: usize, to: Corner) -> bool {
        self.reach_until(slot, to).last().is_some_and(|arrival| arrival.corner == to)
    }

    /// The corners that the last question about a piece's reach had to look at.
    pub(super) fn effort(&self) -> usize {
        self.arrivals.len()
    }

    fn spread(&mut self, slot: usize, goal: Corner) {
        let (puzzle, kind) = (self.puzzle, self.puzzle.kind(slot));
        self.visited.insert(self.corners[slot]);
        let mut index = 0;
        while let Some(&from) = self.arrivals.get(index) {
            let may_turn = index == 0 || puzzle.metric == Metric::Moves;
            for direction in Direction::ALL {
                let arrival = |corner| Arrival { corner, previous: index as u16, direction };
                let next = kind.step(from.corner, direction);
                // Any other run out passes a corner from which the piece can step no further.
                if kind.leaves()
                    && goal == Corner::GONE
                    && may_turn
                    && (index == 0 || next.is_none())
                    && puzzle.way_out(kind, (from.corner, direction), &self.taken).is_some()
                {
                    return self.arrivals.push(arrival(Corner::GONE));
                }
                if (may_turn || puzzle.metric == Metric::Slides && direction == from.direction)
                    && let Some(next) = next
                    && !self.visited.contains(next)
                    && !kind.shape.meets(next, &self.taken)
                {
                    self.visited.insert(next);
                    self.arrivals.push(arrival(next));
                    if next == goal {
                        return;
                    }
                }
            }
            index += 1;
        }
    }

    /// The slot of a piece that can leave in one unit. No other move need then be tried: the piece
    /// must spend a unit on leaving some time, and until then it can only be in the way.
    pub(super) fn first_to_leave(&mut self, meter: &mut Meter<'_>) -> Result<Option<usize>, Stop> {
        for slot in 0..self.corners.len() {
            if self.puzzle.kind(slot).leaves() {
                if self.can_reach(slot, Corner::GONE) {
                    return Ok(Some(slot));
                }
                meter.work(self.effort())?;
            }
        }
        Ok(None)
    }

    /// Plays legal moves, and returns them as moves of the level's own pieces.
    pub(super) fn play(&mut self, moves: &[PieceMove]) -> Vec<Move> {
        let play = |&(slot, to): &PieceMove| {
            let played = self.route(slot, to);
            self.put(slot, to);
            played
        };
        moves.iter().map(play).collect()
    }

    /// The move that takes the piece in `slot` to `to`, which must be within its reach.
    pub(super) fn route(&mut self, slot: usize, to: Corner) -> Move {
        assert!(self.can_reach(slot, to), "a search makes only legal moves");
        let (mut path, mut index) = (Vec::new(), self.arrivals.len() - 1);
        while index != 0 {
            path.push(self.arrivals[index].direction);
            index = self.arrivals[index].previous.into();
        }
        path.reverse();
        let out = if to == Corner::GONE { path.pop() } else { None };
        while path.pop_if(|&mut last| Some(last) == out).is_some() {}
        Move { piece: self.puzzle.pieces[slot], path, out }
    }
}
