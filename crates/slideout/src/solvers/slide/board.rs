//! One position of any size, and the hops that its pieces can make.

use super::puzzle::{Hop, Puzzle};
use super::spot::{Rows, Spot};
use crate::{Direction, Metric, Move};

/// A spot that a piece reaches, and the last step there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) spot: Spot,
    /// The index of the arrival from which the step is taken.
    previous: u16,
    direction: Direction,
}

/// A position with its cells drawn. Pieces keep their slots as they move.
pub(super) struct Board<'a> {
    pub(super) puzzle: &'a Puzzle,
    spots: Vec<Spot>,
    /// The cells of walls and pieces.
    taken: Rows,
    /// The result of the last call of `reach`, after the piece's own spot.
    arrivals: Vec<Arrival>,
    /// Empty between calls of `reach`.
    visited: Rows,
}

impl<'a> Board<'a> {
    /// The start of the puzzle.
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let mut board = Self {
            puzzle,
            spots: vec![Spot::GONE; puzzle.start.len()],
            taken: puzzle.walls.clone(),
            arrivals: Vec::new(),
            visited: Rows::empty(puzzle.height),
        };
        board.set(&puzzle.start);
        board
    }

    pub(super) fn spots(&self) -> &[Spot] {
        &self.spots
    }

    pub(super) fn taken(&self) -> &Rows {
        &self.taken
    }

    pub(super) fn set(&mut self, position: &[Spot]) {
        for (slot, &spot) in position.iter().enumerate() {
            if spot != self.spots[slot] {
                self.put(slot, spot);
            }
        }
    }

    /// Puts a piece on a spot, without asking how it gets there.
    pub(super) fn put(&mut self, slot: usize, spot: Spot) {
        self.toggle(slot);
        self.spots[slot] = spot;
        self.toggle(slot);
    }

    fn toggle(&mut self, slot: usize) {
        if self.spots[slot] != Spot::GONE {
            self.puzzle.kind(slot).shape.toggle(self.spots[slot], &mut self.taken);
        }
    }

    /// Where one unit of the metric can take the piece in `slot`, nearest first. If the piece can
    /// leave, the list ends with [`Spot::GONE`] and may lack other spots.
    pub(super) fn reach(&mut self, slot: usize) -> &[Arrival] {
        self.reach_until(slot, Spot::GONE)
    }

    /// The same list, which ends early at `goal`.
    fn reach_until(&mut self, slot: usize, goal: Spot) -> &[Arrival] {
        let spot = self.spots[slot];
        self.arrivals.clear();
        self.arrivals.push(Arrival { spot, previous: 0, direction: Direction::Up });
        if spot != Spot::GONE {
            self.toggle(slot);
            self.spread(slot, goal);
            self.toggle(slot);
            for arrival in self.arrivals.iter().filter(|arrival| arrival.spot != Spot::GONE) {
                self.visited.0[arrival.spot.y()] = 0;
            }
        }
        &self.arrivals[1..]
    }

    /// Whether one unit of the metric can take the piece in `slot` to `to`.
    pub(super) fn can_reach(&mut self, slot: usize, to: Spot) -> bool {
        self.reach_until(slot, to).last().is_some_and(|arrival| arrival.spot == to)
    }

    /// The spots that the last question about a piece's reach had to look at.
    pub(super) fn effort(&self) -> usize {
        self.arrivals.len()
    }

    fn spread(&mut self, slot: usize, goal: Spot) {
        let (puzzle, kind) = (self.puzzle, self.puzzle.kind(slot));
        self.visited.insert(self.spots[slot]);
        let mut index = 0;
        while let Some(&from) = self.arrivals.get(index) {
            let may_turn = index == 0 || puzzle.metric == Metric::Moves;
            for direction in kind.directions.iter() {
                let arrival = |spot| Arrival { spot, previous: index as u16, direction };
                let next = kind.step(from.spot, direction);
                // Any other run out passes a spot from which the piece can step no further.
                if kind.leaves()
                    && goal == Spot::GONE
                    && may_turn
                    && (index == 0 || next.is_none())
                    && puzzle.way_out(kind, from.spot, direction, &self.taken).is_some()
                {
                    return self.arrivals.push(arrival(Spot::GONE));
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

    /// Plays a legal hop, and returns it as a move of the level's own piece.
    pub(super) fn play(&mut self, hop: Hop) -> Move {
        let slot = self.puzzle.slot_of(&self.spots, hop);
        let turn = self.route(slot, hop.to);
        self.put(slot, hop.to);
        turn
    }

    /// The move that takes the piece in `slot` to `to`, which must be within its reach.
    pub(super) fn route(&mut self, slot: usize, to: Spot) -> Move {
        assert!(self.can_reach(slot, to), "a search makes only legal hops");
        let (mut path, mut index) = (Vec::new(), self.arrivals.len() - 1);
        while index != 0 {
            path.push(self.arrivals[index].direction);
            index = self.arrivals[index].previous.into();
        }
        path.reverse();
        let out = if to == Spot::GONE { path.pop() } else { None };
        while path.pop_if(|&mut last| Some(last) == out).is_some() {}
        Move { piece: self.puzzle.pieces[slot], path, out }
    }
}
