//! A level being played, for use inside a game.

use std::collections::{HashMap, VecDeque};

use crate::rules::Position;
use crate::{
    Attempt, Blocker, Cell, Deflector, Direction, Hint, Illegal, Level, Move, Obstacle, Options,
    Outcome, Proof, Rule, Target, Undecided,
};

/// A level part-way through a play, under either rule. Pieces keep their indices throughout.
///
/// ```
/// use slideout::{Game, Move, Options};
///
/// let mut game = Game::new(&"X0.1".parse()?);
/// assert_eq!(game.free_pieces(), [1]);
/// assert!(game.play(&Move::tap(0)).is_err());
/// assert!(game.play(&Move::tap(1)).is_ok());
/// assert_eq!(game.can_win(&Options::default()), Ok(true));
/// # Ok::<(), slideout::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
}

impl Game {
    /// Starts a level.
    pub fn new(level: &Level) -> Self {
        Self { position: Position::new(level) }
    }

    /// The level as it was at the start.
    pub fn level(&self) -> &Level {
        self.position.level()
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// Plays a move, or leaves the game as it is and says why it cannot.
    pub fn play(&mut self, turn: &Move) -> Result<(), Illegal> {
        self.position.play(turn)
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.position.undo()
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        self.position.moves()
    }

    /// Whether the goal is reached.
    pub fn is_won(&self) -> bool {
        self.position.is_won()
    }

    /// Where a piece is now; nothing if it has left.
    pub fn cells(&self, piece: usize) -> Vec<Cell> {
        self.position.cells(piece).collect()
    }

    /// The index of the piece on a cell.
    pub fn piece_at(&self, cell: Cell) -> Option<usize> {
        self.position.piece_at(cell)
    }

    /// The deflectors that have not vanished.
    pub fn deflectors(&self) -> Vec<Deflector> {
        self.position.deflectors().collect()
    }

    /// The indices of the pieces that have a legal move.
    pub fn free_pieces(&self) -> Vec<usize> {
        let level = self.level();
        let mut free = vec![false; level.piece_count()];
        for piece in (0..free.len()).filter(|&piece| self.position.is_on_board(piece)) {
            // A linked set is asked once, by its leader.
            let leader = level.leader(piece);
            free[piece] = if leader == piece {
                !self.free_directions(piece).is_empty()
            } else {
                free[leader]
            };
        }
        (0..free.len()).filter(|&piece| free[piece]).collect()
    }

    /// Those of a piece's directions in which it has a legal move.
    pub fn free_directions(&self, piece: usize) -> Vec<Direction> {
        self.directions(piece)
            .filter(|&direction| self.blocker(piece, direction).is_none())
            .collect()
    }

    /// What blocks a piece, and where, in each of its directions that is not free.
    pub fn blockers(&self, piece: usize) -> Vec<Blocker> {
        self.directions(piece).filter_map(|direction| self.blocker(piece, direction)).collect()
    }

    fn directions(&self, piece: usize) -> impl Iterator<Item = Direction> {
        let on_board = self.position.is_on_board(piece);
        on_board.then(|| self.level().piece(piece).directions().iter()).into_iter().flatten()
    }

    fn blocker(&self, piece: usize, direction: Direction) -> Option<Blocker> {
        if self.level().rule() == Rule::Exit {
            return self.position.exit_blocker(piece, direction);
        }
        let blocker = self.position.step_blocker(piece, direction)?;
        let may_leave =
            blocker.by == Obstacle::Edge && self.level().piece(piece).target() == Some(Target::Out);
        if may_leave { self.position.exit_blocker(piece, direction) } else { Some(blocker) }
    }

    /// Under `slide`, the shortest move that brings the top-left corner of a piece's bounding box
    /// to another cell, as when a player drags it there.
    pub fn move_to(&self, piece: usize, corner: Cell) -> Option<Move> {
        let cells = self.cells(piece);
        if self.level().rule() != Rule::Slide || cells.is_empty() {
            return None;
        }
        let start = Cell::corner(&cells);
        let mut paths = HashMap::from([(start, Vec::new())]);
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front().filter(|_| !paths.contains_key(&corner)) {
            for direction in self.directions(piece) {
                let next = at.step(direction, self.level().width(), self.level().height());
                let Some(next) = next.filter(|next| !paths.contains_key(next)) else { continue };
                let moved = cells
                    .iter()
                    .map(|cell| Cell::new(cell.x - start.x + next.x, cell.y - start.y + next.y));
                if self.position.has_room(piece, moved) {
                    paths.insert(next, [&paths[&at][..], &[direction]].concat());
                    queue.push_back(next);
                }
            }
        }
        paths.remove(&corner).filter(|path| !path.is_empty()).map(|path| Move::along(piece, path))
    }

    /// The position as a level of its own, without the pieces that have left.
    pub fn to_level(&self) -> Level {
        self.position.to_level()
    }

    /// Solves from here.
    pub fn solve(&self, options: &Options) -> Outcome {
        self.attempt(options).outcome
    }

    /// Solves from here, and gives the shortest solution found if the budget runs out.
    pub fn attempt(&self, options: &Options) -> Attempt {
        let Attempt { mut outcome, mut best } = crate::attempt(&self.to_level(), options);
        let indices = self.indices_on_board();
        let restore = |piece: &mut usize| *piece = indices[*piece];
        match &mut outcome {
            Outcome::Solved(solution) => {
                solution.moves.iter_mut().for_each(|turn| restore(&mut turn.piece))
            }
            Outcome::Unsolvable(Proof::Unreachable { piece }) => restore(piece),
            Outcome::Unsolvable(Proof::Jam(jam)) => {
                jam.cleared.iter_mut().for_each(|turn| restore(&mut turn.piece));
                jam.stuck.iter_mut().for_each(restore);
                for blocker in jam.blockers.iter_mut().chain(&mut jam.ring) {
                    restore(&mut blocker.piece);
                    if let Obstacle::Piece(other) = &mut blocker.by {
                        restore(other);
                    }
                }
            }
            Outcome::Unsolvable(Proof::Exhausted { .. } | Proof::Parity) | Outcome::Unknown(_) => {}
        }
        best.iter_mut().flatten().for_each(|turn| restore(&mut turn.piece));
        Attempt { outcome, best }
    }

    /// A safe hint: if the game can be won, it still can after this move.
    pub fn hint(&self, options: &Options) -> Result<Hint, Undecided> {
        let mut hint = crate::hint(&self.to_level(), options)?;
        if let Some(turn) = &mut hint.next {
            turn.piece = self.indices_on_board()[turn.piece];
        }
        Ok(hint)
    }

    /// Whether the game can still be won.
    pub fn can_win(&self, options: &Options) -> Result<bool, Undecided> {
        self.hint(options).map(|hint| hint.remaining.is_some())
    }

    fn indices_on_board(&self) -> Vec<usize> {
        (0..self.level().piece_count()).filter(|&piece| self.position.is_on_board(piece)).collect()
    }
}
