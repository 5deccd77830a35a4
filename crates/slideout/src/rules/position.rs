//! A level part-way through a play: which moves are legal, and what they change.

use super::cell_map::CellMap;
use crate::model::level::WALL;
use crate::{Blocker, Cell, Deflector, Direction, Level, Move, Obstacle, Rule, Target};

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// The level has no piece with that index.
    NoSuchPiece,
    /// The piece has left already.
    Gone,
    /// The piece may not move in this direction.
    WrongDirection(Direction),
    /// The piece, or one linked to it, hits something.
    Blocked(Blocker),
    /// Under the `exit` rule a piece cannot stop on the board.
    CannotStop,
    /// Under the `slide` rule only a piece bound for `out` may leave.
    CannotLeave,
}

/// How far a piece has moved from where the level puts it.
type Shift = (i32, i32);

#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(super) level: Level,
    /// `None` for a piece that has left.
    shifts: Vec<Option<Shift>>,
    /// Piece indices, and [`WALL`].
    pub(super) occupants: CellMap<u32>,
    pub(super) deflectors: CellMap<Deflector>,
    moves: Vec<Move>,
    /// For each move, the piece's shift before it and the length of `spent` before it.
    history: Vec<(Shift, usize)>,
    spent: Vec<Deflector>,
}

impl Position {
    pub(crate) fn new(level: &Level) -> Self {
        let walls = level.walls().iter().map(|&cell| (cell, WALL));
        let pieces = level
            .pieces()
            .flat_map(|piece| piece.cells().iter().map(move |&cell| (cell, piece.index() as u32)));
        Self {
            level: level.clone(),
            shifts: vec![Some((0, 0)); level.piece_count()],
            occupants: CellMap::new(walls.chain(pieces)),
            deflectors: CellMap::new(
                level.deflectors().iter().map(|&deflector| (deflector.cell, deflector)),
            ),
            moves: Vec::new(),
            history: Vec::new(),
            spent: Vec::new(),
        }
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    /// The moves played so far; each one that leaves says in which direction.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(crate) fn is_on_board(&self, piece: usize) -> bool {
        self.shifts.get(piece).is_some_and(Option::is_some)
    }

    /// Where a piece is now; nothing if it has left.
    pub(crate) fn cells(&self, piece: usize) -> impl Iterator<Item = Cell> + Clone {
        self.shifts
            .get(piece)
            .copied()
            .flatten()
            .into_iter()
            .flat_map(move |shift| shifted(&self.level, piece, shift))
    }

    pub(crate) fn piece_at(&self, cell: Cell) -> Option<usize> {
        self.occupants.get(cell).filter(|&mark| mark != WALL).map(|mark| mark as usize)
    }

    /// The deflectors that have not vanished.
    pub(crate) fn deflectors(&self) -> impl Iterator<Item = Deflector> {
        self.level.deflectors().iter().filter_map(|deflector| self.deflectors.get(deflector.cell))
    }

    /// The pieces that are not yet where the goal wants them.
    pub(crate) fn unfinished(&self) -> impl Iterator<Item = usize> {
        self.level.pieces().filter_map(|piece| {
            let shift = self.shifts[piece.index()]?;
            let finished = match (self.level.rule(), piece.target()) {
                (Rule::Exit, _) | (_, Some(Target::Out)) => false,
                (_, Some(Target::Cell(target))) => {
                    moved(Cell::corner(piece.cells()), shift) == target
                }
                (_, None) => true,
            };
            (!finished).then_some(piece.index())
        })
    }

    pub(crate) fn is_won(&self) -> bool {
        self.unfinished().next().is_none()
    }

    /// Plays a move, or leaves the position as it is and says why it cannot.
    pub(crate) fn play(&mut self, turn: &Move) -> Result<(), Illegal> {
        let piece = turn.piece;
        let start = self.shifts.get(piece).ok_or(Illegal::NoSuchPiece)?.ok_or(Illegal::Gone)?;
        let spent_before = self.spent.len();
        let out = self.walk(turn).and_then(|()| self.choose_way_out(turn));
        let out = out.inspect_err(|_| self.place(piece, Some(start)))?;
        if let Some(direction) = out {
            self.leave(piece, direction);
        }
        self.moves.push(Move { out, ..turn.clone() });
        self.history.push((start, spent_before));
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub(crate) fn undo(&mut self) -> Option<Move> {
        let (turn, (shift, spent_before)) = (self.moves.pop()?, self.history.pop()?);
        for member in self.level.clone().linked_set(turn.piece) {
            self.place(member, Some(shift));
        }
        for deflector in self.spent.drain(spent_before..) {
            self.deflectors.insert(deflector.cell, deflector);
        }
        Some(turn)
    }

    /// What stops a piece from moving one cell while staying on the board.
    pub(crate) fn step_blocker(&self, piece: usize, direction: Direction) -> Option<Blocker> {
        self.cells(piece).find_map(|cell| {
            let (by, at) = match cell.step(direction, self.level.width(), self.level.height()) {
                None => (Obstacle::Edge, cell),
                Some(next) => {
                    (obstacle(self.occupants.get(next).filter(|&mark| mark != piece as u32)?), next)
                }
            };
            Some(Blocker { piece, direction, by, at })
        })
    }

    /// Whether `piece` could stand on these cells: all on the board, and holding nothing else.
    pub(crate) fn has_room(&self, piece: usize, mut cells: impl Iterator<Item = Cell>) -> bool {
        cells.all(|cell| {
            let on_board = cell.x < self.level.width() && cell.y < self.level.height();
            on_board && self.occupants.get(cell).is_none_or(|mark| mark == piece as u32)
        })
    }

    /// The position as a level of its own. Pieces keep their order, less those that have left.
    pub(crate) fn to_level(&self) -> Level {
        let mut builder = self.level.board_builder();
        for deflector in self.deflectors() {
            builder.deflector(deflector);
        }
        for piece in self.level.pieces().filter(|piece| self.is_on_board(piece.index())) {
            let cells: Vec<Cell> = self.cells(piece.index()).collect();
            let mut spec = piece.spec().on(&cells);
            // With its last target gone, a won level would read as "all must go out".
            if self.level.rule() == Rule::Slide && piece.target().is_none() && self.is_won() {
                spec = spec.target(Target::Cell(Cell::corner(&cells)));
            }
            builder.piece(spec);
        }
        builder.build().expect("legal moves keep a level well formed")
    }

    fn check_direction(&self, piece: usize, direction: Direction) -> Result<(), Illegal> {
        let allowed = self.level.piece(piece).directions().contains(direction);
        if allowed { Ok(()) } else { Err(Illegal::WrongDirection(direction)) }
    }

    fn walk(&mut self, turn: &Move) -> Result<(), Illegal> {
        if self.level.rule() == Rule::Exit && !turn.path.is_empty() {
            return Err(Illegal::CannotStop);
        }
        for &direction in &turn.path {
            self.check_direction(turn.piece, direction)?;
            if let Some(blocker) = self.step_blocker(turn.piece, direction) {
                return Err(Illegal::Blocked(blocker));
            }
            let (dx, dy) = direction.delta();
            self.place(turn.piece, self.shifts[turn.piece].map(|(x, y)| (x + dx, y + dy)));
        }
        Ok(())
    }

    /// The direction in which a move leaves, if it leaves and may.
    fn choose_way_out(&self, turn: &Move) -> Result<Option<Direction>, Illegal> {
        if turn.out.is_none() && !turn.path.is_empty() {
            return Ok(None);
        }
        let piece = self.level.piece(turn.piece);
        if self.level.rule() == Rule::Slide && piece.target() != Some(Target::Out) {
            return Err(Illegal::CannotLeave);
        }
        let candidates = turn.out.map_or(piece.directions(), Into::into);
        self.check_direction(turn.piece, candidates.first())?;
        let Some(blocker) = self.exit_blocker(turn.piece, candidates.first()) else {
            return Ok(Some(candidates.first()));
        };
        let free = candidates
            .iter()
            .skip(1)
            .find(|&direction| self.exit_blocker(turn.piece, direction).is_none());
        free.map(Some).ok_or(Illegal::Blocked(blocker))
    }

    fn leave(&mut self, piece: usize, direction: Direction) {
        let movers: Vec<(usize, Direction)> = self.movers(piece, direction).collect();
        // Linked snakes all follow the deflectors as they lie before the move.
        let used: Vec<Deflector> = movers
            .iter()
            .flat_map(|&(mover, direction)| self.head_route(mover, direction))
            .filter_map(|leg| {
                self.deflectors.get(leg.to).filter(|deflector| deflector.once && leg.from != leg.to)
            })
            .collect();
        for deflector in used {
            self.deflectors.remove(deflector.cell);
            self.spent.push(deflector);
        }
        for (mover, _) in movers {
            self.place(mover, None);
        }
    }

    fn place(&mut self, piece: usize, shift: Option<Shift>) {
        let before = std::mem::replace(&mut self.shifts[piece], shift);
        for cell in before.into_iter().flat_map(|shift| shifted(&self.level, piece, shift)) {
            self.occupants.remove(cell);
        }
        for cell in shift.into_iter().flat_map(|shift| shifted(&self.level, piece, shift)) {
            self.occupants.insert(cell, piece as u32);
        }
    }
}

pub(super) fn obstacle(mark: u32) -> Obstacle {
    if mark == WALL { Obstacle::Wall } else { Obstacle::Piece(mark as usize) }
}

fn moved(cell: Cell, (dx, dy): Shift) -> Cell {
    Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
}

fn shifted(level: &Level, piece: usize, shift: Shift) -> impl Iterator<Item = Cell> + Clone {
    level.piece(piece).cells().iter().map(move |&cell| moved(cell, shift))
}
