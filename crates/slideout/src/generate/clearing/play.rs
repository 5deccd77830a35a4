//! A play of a layout whose pieces get their exits only as they leave.

use super::exits::ExitSet;
use super::grid::{CellSet, Mover};
use super::layout::Layout;
use crate::{Cell, Direction};

/// What a locked piece waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LockKind {
    /// A number of exits.
    Ice,
    /// The exit of one other piece.
    Key,
}

#[derive(Clone, Copy)]
pub(super) enum Lock {
    /// It opens at the first chance once there have been this many exits.
    Shut(LockKind, u32),
    /// It has opened: at this number of exits, or when this piece left.
    Ice(u32),
    Key(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub corner: Cell,
    /// The exits that it could use if it were alone, and those that its outer layer may yet get.
    pub possible: ExitSet,
    pub allowed: ExitSet,
    /// The layers that it still has. With none, it has left.
    pub layers: u32,
    pub has_moved: bool,
    pub lock: Option<Lock>,
}

impl Piece {
    pub fn may_move(&self) -> bool {
        self.layers > 0 && !matches!(self.lock, Some(Lock::Shut(..)))
    }
}

/// One move: the corner that a piece goes to, and perhaps the exit and direction that it then takes.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub piece: usize,
    pub corner: Cell,
    pub out: Option<(usize, Direction)>,
}

#[derive(Clone)]
pub(super) struct Play {
    pub empty: CellSet,
    pub pieces: Vec<Piece>,
    pub turns: Vec<Turn>,
    /// The pieces and layers that have left.
    pub exits: u32,
    /// The locks that have yet to be put on a piece.
    pub spare_locks: Vec<LockKind>,
}

impl Play {
    pub fn mover<'a>(&self, layout: &'a Layout, piece: usize) -> Mover<'a> {
        layout.mover(piece, self.pieces[piece].corner, self.empty)
    }

    pub fn moves_aside(&self) -> u32 {
        self.turns.len() as u32 - self.exits
    }

    /// The exits by which the layers of a piece have left, outermost first.
    pub fn exits_of(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.turns
            .iter()
            .filter(move |turn| turn.piece == piece)
            .filter_map(|turn| Some(turn.out?.0))
    }

    pub fn make(&mut self, layout: &Layout, turn: Turn) {
        let (piece, block) = (&mut self.pieces[turn.piece], &layout.blocks[turn.piece].0);
        self.empty.toggle(block.at(piece.corner));
        (piece.corner, piece.has_moved) = (turn.corner, true);
        if let Some((exit, _)) = turn.out {
            (piece.layers, piece.allowed) = (piece.layers - 1, piece.possible & !(1 << exit));
            self.exits += 1;
        }
        if piece.layers > 0 {
            self.empty.toggle(block.at(piece.corner));
        }
        self.turns.push(turn);
        if turn.out.is_some() {
            self.open_locks(turn.piece);
        }
    }

    /// Opens the locks that are due, now that `leaver` has left or shed a layer.
    fn open_locks(&mut self, leaver: usize) {
        // A piece gives its key at its first exit, and carries at most one.
        let mut has_key = self.exits_of(leaver).count() == 1;
        let is_last_chance = !self.pieces.iter().any(Piece::may_move);
        for piece in &mut self.pieces {
            let Some(Lock::Shut(kind, due)) = piece.lock else { continue };
            if self.exits < due && !is_last_chance {
                continue;
            }
            if kind == LockKind::Ice {
                piece.lock = Some(Lock::Ice(self.exits));
            } else if std::mem::take(&mut has_key) {
                piece.lock = Some(Lock::Key(leaver));
            }
        }
    }
}
