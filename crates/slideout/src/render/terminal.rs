//! Boards and plays as text for a terminal.

use std::collections::VecDeque;

use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::glyphs::Glyphs;
use super::motion::{self, Motion};
use super::path::Point;
use super::piece::shown_directions;
use super::scene::Scene;
use crate::{Move, Piece, printable};

/// The fewest and the most characters across a cell.
const NARROWEST: usize = 2;
const WIDEST: usize = 7;

/// The room that a terminal has for a board, and whether it shows colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    columns: usize,
    rows: usize,
    colour: bool,
}

impl Terminal {
    /// A terminal with room for so many characters, and 256 colours.
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows, colour: true }
    }

    /// Sets whether to use colour. Without it, the text holds no escape sequence.
    #[must_use]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }
}

/// One moment of a play on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The board. Every frame of a play has the same size.
    pub text: String,
    /// The index of the move that is under way.
    pub turn: usize,
    /// The number of frames that this move takes.
    pub frames_in_turn: usize,
}

/// A piece on its way, one cell at a time.
struct Traveller<'a> {
    piece: Piece<'a>,
    cells: Vec<Point>,
    steps: VecDeque<Point>,
    heading: Point,
}

impl<'a> Traveller<'a> {
    fn at_rest(scene: Scene<'a>, piece: usize) -> Self {
        let (cells, piece) = (scene.cells(piece).collect(), scene.level.piece(piece));
        let heading = match piece.directions() {
            directions if directions.has_choice() => Point::default(),
            directions => directions.first().into(),
        };
        Self { piece, cells, steps: VecDeque::new(), heading }
    }

    fn set_out(&mut self, motion: &Motion) {
        for leg in motion.way.windows(2).map(|leg| leg[1] - leg[0]) {
            self.steps.extend(std::iter::repeat_n(leg.unit(), leg.length() as usize));
        }
    }

    fn advance(&mut self) {
        let Some(step) = self.steps.pop_front() else { return };
        self.heading = step;
        if self.piece.is_snake() {
            let head = self.cells[0] + step;
            self.cells.rotate_right(1);
            self.cells[0] = head;
        } else {
            self.cells.iter_mut().for_each(|cell| *cell = *cell + step);
        }
    }
}

impl Picture<'_> {
    /// The board as lines of text, without the heading; `None` if it does not fit.
    pub fn to_terminal(&self, terminal: Terminal) -> Option<String> {
        let width = self.cell_width(terminal)?;
        Some(self.text(self.scene(), &self.travellers(), width, terminal))
    }

    /// The frames of a play, one for each step of a piece; `None` if the board does not fit.
    /// They end before the first illegal move.
    pub fn terminal_frames(
        &self,
        terminal: Terminal,
        moves: &[Move],
    ) -> Option<impl Iterator<Item = Frame>> {
        let width = self.cell_width(terminal)?;
        let (mut position, mut travellers) = (self.scene().to_position(), self.travellers());
        let (mut turn, mut frames_in_turn, mut remaining) = (0, 0, 0);
        Some(std::iter::from_fn(move || {
            if remaining == 0 {
                // The move counts as played only at its end, when used deflectors vanish.
                let motions = motion::of(&position, &position.judge(moves.get(turn)?).ok()?);
                for traveller in &mut travellers {
                    let own = motions.iter().find(|motion| motion.piece == traveller.piece.index());
                    own.inspect(|motion| traveller.set_out(motion));
                    remaining = remaining.max(traveller.steps.len());
                }
                remaining = remaining.max(1);
                frames_in_turn = remaining;
            }
            travellers.iter_mut().for_each(Traveller::advance);
            remaining -= 1;
            let under_way = turn;
            if remaining == 0 {
                position.play(&moves[turn]).ok()?;
                travellers.retain(|traveller| position.is_on_board(traveller.piece.index()));
                turn += 1;
            }
            let scene = Scene { position: Some(&position), ..self.scene() };
            let text = self.text(scene, &travellers, width, terminal);
            Some(Frame { text, turn: under_way, frames_in_turn })
        }))
    }

    fn travellers(&self) -> Vec<Traveller<'_>> {
        self.scene().pieces().map(|piece| Traveller::at_rest(self.scene(), piece)).collect()
    }

    /// Wide enough for every label if there is room, and else as wide as there is room for.
    fn cell_width(&self, terminal: Terminal) -> Option<usize> {
        const FRAME: usize = 2;
        let room = terminal.columns.saturating_sub(FRAME) / self.level.width() as usize;
        if room < NARROWEST || self.level.height() as usize + FRAME > terminal.rows {
            return None;
        }
        let wanted = self.level.pieces().map(|piece| {
            let arrows = match shown_directions(piece, self.level.rule()).count() {
                _ if piece.is_snake() => usize::from(piece.cells().len() == 1),
                4 => 1,
                count => count,
            };
            printable(piece.id()).width() + arrows + usize::from(!terminal.colour)
        });
        Some(wanted.max().unwrap_or(0).clamp(NARROWEST + 1, WIDEST).min(room))
    }

    fn text(
        &self,
        scene: Scene<'_>,
        pieces: &[Traveller<'_>],
        width: usize,
        terminal: Terminal,
    ) -> String {
        let mut glyphs = Glyphs::new(scene, width, terminal.colour);
        for Traveller { piece, cells, heading, .. } in pieces {
            glyphs.piece(*piece, cells, *heading, self.blockers.role(piece.index()));
        }
        glyphs.to_text()
    }
}
