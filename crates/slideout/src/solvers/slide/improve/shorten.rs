//! Makes a solution shorter by changing a little of it at a time.
//!
//! First, moves are dropped wherever the rest still wins. Then ever longer stretches of the play
//! are solved anew as small puzzles of their own, in which pieces keep to the corners that they
//! pass in that stretch, and all others are walls.

use crate::Stop;
use crate::model::budget::Meter;
use crate::solvers::slide::board::Board;
use crate::solvers::slide::bounds::LoneDistances;
use crate::solvers::slide::corner::{BitGrid, Corner};
use crate::solvers::slide::exhaustive::shortest;
use crate::solvers::slide::puzzle::{PieceMove, Puzzle};
use crate::solvers::slide::search_result::SearchResult;

/// The moves in the shortest stretches.
const FIRST_STRETCH: usize = 16;
/// The positions after which one stretch is left as it is.
const MAX_POSITIONS: usize = 200_000;
/// The most moves that are replayed to see whether an earlier one is needed.
const HORIZON: usize = 500;

/// Shortens `moves` in place. They still win if it ends with an error.
pub(super) fn shorten(
    puzzle: &Puzzle,
    moves: &mut Vec<PieceMove>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let mut play = Play { puzzle, moves: std::mem::take(moves), board: Board::new(puzzle) };
    let result = play.improve(meter);
    *moves = merged(puzzle, &play.moves);
    result
}

struct Play<'a> {
    puzzle: &'a Puzzle,
    /// They always win.
    moves: Vec<PieceMove>,
    board: Board<'a>,
}

impl Play<'_> {
    fn improve(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let mut stretch = FIRST_STRETCH;
        loop {
            self.drop_needless_moves(meter)?;
            let (before, mut start) = (self.moves.len(), 0);
            while start == 0 || start + stretch / 2 < self.moves.len() {
                self.solve_stretch(start, self.moves.len().min(start + stretch), meter)?;
                start += stretch / 2;
            }
            if stretch >= before && self.moves.len() == before {
                return Ok(());
            }
            stretch = self.moves.len().min(2 * stretch).max(FIRST_STRETCH);
        }
    }

    /// The position after this many moves.
    fn position(&self, moves: usize) -> Vec<Corner> {
        let mut corners = self.puzzle.start.clone();
        self.moves[..moves].iter().for_each(|&(slot, to)| corners[slot] = to);
        corners
    }

    /// Drops moves, last first, until none can go.
    fn drop_needless_moves(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        loop {
            let before = self.moves.len();
            let mut corners = self.puzzle.start.clone();
            let undo = |&(slot, to): &PieceMove| (slot, std::mem::replace(&mut corners[slot], to));
            let undoing: Vec<PieceMove> = self.moves.iter().map(undo).collect();
            for (index, (slot, from)) in undoing.into_iter().enumerate().rev() {
                corners[slot] = from;
                self.try_without(index, corners.clone(), meter)?;
            }
            if self.moves.len() == before {
                return Ok(());
            }
        }
    }

    /// Drops one move, and the later ones that then cannot be followed, if that still wins.
    /// `planned` is the position before it.
    fn try_without(
        &mut self,
        index: usize,
        mut planned: Vec<Corner>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        self.board.set(&planned);
        let (mut kept, mut end) = (Vec::new(), index);
        while end == index || self.board.corners() != planned {
            let Some(&(slot, to)) = self.moves.get(end) else {
                if self.puzzle.is_won(self.board.corners()) {
                    break;
                }
                return Ok(());
            };
            if end - index > HORIZON {
                return Ok(());
            }
            planned[slot] = to;
            if end != index {
                kept.extend(follow(&mut self.board, (slot, to)));
            }
            meter.work(planned.len() + self.board.effort())?;
            end += 1;
        }
        self.moves.splice(index..end, kept);
        Ok(())
    }

    fn solve_stretch(
        &mut self,
        start: usize,
        end: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let part = self.part(start, end);
        meter.work(end + (end - start) * self.puzzle.height)?;
        let lone = LoneDistances::new(&part, part.metric, meter)?;
        let result = shortest(&part, &lone, MAX_POSITIONS, &mut |_, _| Ok(()), meter)?;
        if let Some(SearchResult::Path(moves)) = result {
            self.moves.splice(start..end, moves.iter().map(|&(slot, to)| (part.pieces[slot], to)));
        }
        Ok(())
    }

    /// The puzzle that the moves from `start` to `end` solve, whose pieces are numbered by their slots.
    fn part(&mut self, start: usize, end: usize) -> Puzzle {
        let (puzzle, first, last) = (self.puzzle, self.position(start), self.position(end));
        let mut passed: Vec<Option<BitGrid>> = vec![None; first.len()];
        self.board.set(&first);
        for &(slot, to) in &self.moves[start..end] {
            let passed =
                passed[slot].get_or_insert_with(|| BitGrid::of(puzzle.height, [first[slot]]));
            let mut corner = self.board.corners()[slot];
            let turn = self.board.route(slot, to);
            let run = turn.out.into_iter().cycle();
            for direction in turn.path.into_iter().chain(run) {
                let Some(next) = puzzle.kind(slot).step(corner, direction) else { break };
                passed.insert(next);
                corner = next;
            }
            self.board.put(slot, to);
        }
        let (mut walls, mut pieces) = (puzzle.walls.clone(), Vec::new());
        for (slot, passed) in passed.into_iter().enumerate() {
            if let Some(region) = passed {
                let mut kind = puzzle.kind(slot).clone();
                kind.confine(region);
                kind.target = if end == self.moves.len() { kind.target } else { Some(last[slot]) };
                pieces.push((kind, first[slot], slot));
            } else if first[slot] != Corner::GONE {
                puzzle.kind(slot).shape.toggle(first[slot], &mut walls);
            }
        }
        for (kind, ..) in &mut pieces {
            let is_open = |&exit: &_| kind.leaves() && puzzle.way_out(kind, exit, &walls).is_some();
            kind.exits = kind.exits.iter().copied().filter(is_open).collect();
        }
        Puzzle::of((puzzle.width, puzzle.height), puzzle.metric, walls, pieces)
    }
}

/// The same play, in which no two moves in a row make one unit.
pub(super) fn merged(puzzle: &Puzzle, moves: &[PieceMove]) -> Vec<PieceMove> {
    let (mut board, mut done) = (Board::new(puzzle), Vec::<(usize, Corner, Corner)>::new());
    for &(slot, to) in moves {
        while let Some(&(_, from, between)) = done.last().filter(|last| last.0 == slot) {
            board.put(slot, from);
            if from != to && !board.can_reach(slot, to) {
                board.put(slot, between);
                break;
            }
            done.pop();
        }
        done.extend(Some((slot, board.corners()[slot], to)).filter(|turn| turn.1 != to));
        board.put(slot, to);
    }
    done.into_iter().map(|(slot, _, to)| (slot, to)).collect()
}

/// Plays a move if it is legal.
fn follow(board: &mut Board<'_>, (slot, to): PieceMove) -> Option<PieceMove> {
    board.can_reach(slot, to).then(|| {
        board.put(slot, to);
        (slot, to)
    })
}
