//! A board as rows of character cells, and what each kind of thing looks like in them.

use unicode_width::UnicodeWidthStr;

use super::blockers::Role;
use super::marks::target_cells;
use super::palette::{Colour, INK};
use super::path::{CELL, Point};
use super::piece::shown_directions;
use super::scene::Scene;
use super::shape::Shape;
use super::svg::put;
use crate::{Direction, Piece, Rule, printable};

// Places among a terminal's 256 colours.
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const GREY: u8 = 244;
const PALE: u8 = 250;

// Each in the order of `Direction::ALL`.
const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];
const HEADS: [char; 4] = ['▲', '▼', '◄', '►'];
const DEFLECTORS: [char; 4] = ['⇑', '⇓', '⇐', '⇒'];
const ONCE_DEFLECTORS: [char; 4] = ['⇡', '⇣', '⇠', '⇢'];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Style {
    ink: Option<u8>,
    ground: Option<u8>,
    underlined: bool,
}

impl Style {
    fn ink(colour: u8) -> Self {
        Self { ink: Some(colour), ..Self::default() }
    }
}

/// A board on which each cell is `width` characters wide.
pub(super) struct Glyphs<'a> {
    scene: Scene<'a>,
    width: usize,
    coloured: bool,
    cells: Vec<(String, Style)>,
}

impl<'a> Glyphs<'a> {
    /// The board without its pieces.
    pub(super) fn new(scene: Scene<'a>, width: usize, coloured: bool) -> Self {
        let level = scene.level;
        let count = level.width() as usize * level.height() as usize;
        let cells = vec![(centred("·", width), Style::ink(GREY)); count];
        let mut glyphs = Self { scene, width, coloured, cells };
        for piece in level.pieces() {
            for cell in target_cells(piece).unwrap_or_default() {
                glyphs.set(
                    cell,
                    "░".repeat(width),
                    Style::ink(scene.colour(piece.index()).terminal),
                );
            }
        }
        for &wall in level.walls() {
            glyphs.set(wall.into(), "▓".repeat(width), Style::ink(GREY));
        }
        for deflector in scene.deflectors() {
            let signs = if deflector.once { ONCE_DEFLECTORS } else { DEFLECTORS };
            let sign = signs[deflector.direction as usize].to_string();
            glyphs.set(deflector.cell.into(), centred(&sign, width), Style::default());
        }
        glyphs
    }

    fn set(&mut self, cell: Point, text: String, style: Style) {
        let (columns, rows) = (self.scene.level.width() as i32, self.scene.level.height() as i32);
        if (0..columns).contains(&cell.x) && (0..rows).contains(&cell.y) {
            self.cells[(cell.y * columns + cell.x) as usize] = (text, style);
        }
    }

    /// Draws a piece on `cells`, which may be partly off the board. A snake faces `heading`.
    pub(super) fn piece(&mut self, piece: Piece<'_>, cells: &[Point], heading: Point, role: Role) {
        let Colour { terminal, ink, .. } = self.scene.colour(piece.index());
        let (ground, ink) = match role {
            Role::Stuck => (GREY, BLACK),
            Role::Clearable => (PALE, GREY),
            Role::Plain | Role::Ring => (terminal, if ink == INK { BLACK } else { WHITE }),
        };
        let filled =
            Style { ink: Some(ink), ground: Some(ground), underlined: piece.link().is_some() };
        if piece.is_snake() {
            self.snake(piece, cells, heading, Style::ink(ground), filled);
        } else {
            self.block(piece, cells, self.scene.level.rule(), filled);
        }
    }

    fn block(&mut self, piece: Piece<'_>, cells: &[Point], rule: Rule, style: Style) {
        // Without colour, only its label tells a cell from its neighbours.
        let plain = if self.coloured { "" } else { piece.id() };
        for &cell in cells {
            self.set(cell, self.caption(plain, ""), Style { underlined: false, ..style });
        }
        let directions: Vec<Direction> = shown_directions(piece, rule).collect();
        let arrows = match directions[..] {
            [one, other] if one == other.opposite() => {
                if one.is_horizontal() { "↔" } else { "↕" }.into()
            }
            [_, _, _, _] => "+".into(),
            _ => directions.iter().map(|&way| ARROWS[way as usize]).collect::<String>(),
        };
        let shape = Shape::new(cells);
        for part in &shape.parts {
            let middle = shape.middle(part) - Point::new(1, 1);
            let cell = Point::new(middle.x.div_euclid(CELL), middle.y.div_euclid(CELL));
            self.set(cell, self.caption(piece.id(), &arrows), style);
        }
    }

    fn snake(
        &mut self,
        piece: Piece<'_>,
        cells: &[Point],
        heading: Point,
        line: Style,
        label: Style,
    ) {
        let facing = Direction::ALL.into_iter().position(|way| Point::from(way) == heading);
        let head = facing.map_or('+', |way| HEADS[way]);
        for (index, &cell) in cells.iter().enumerate().rev() {
            let joins = |way: Direction| {
                let neighbours = [index.checked_sub(1), Some(index + 1)].into_iter().flatten();
                neighbours.filter_map(|at| cells.get(at)).any(|&other| other == cell + way.into())
            };
            let [up, down, left, right] = Direction::ALL.map(joins);
            let joint = match (up, down, left, right) {
                _ if index == 0 => head,
                (true, _, true, _) => '┛',
                (true, _, _, true) => '┗',
                (_, true, true, _) => '┓',
                (_, true, _, true) => '┏',
                (false, false, ..) => '━',
                _ => '┃',
            };
            let arm = |present: bool, length: usize| if present { "━" } else { " " }.repeat(length);
            let text =
                format!("{}{joint}{}", arm(left, (self.width - 1) / 2), arm(right, self.width / 2));
            self.set(cell, text, line);
        }
        let suffix = if cells.len() == 1 { head.to_string() } else { String::new() };
        self.set(cells[cells.len() - 1], self.caption(piece.id(), &suffix), label);
    }

    /// A label and its arrows, as far as they fit in one cell. A part of a label would mislead.
    fn caption(&self, id: &str, arrows: &str) -> String {
        let id = printable(id);
        let start: String =
            id.chars().take(self.width.saturating_sub(1 + arrows.width())).collect();
        let choices = [format!("{id}{arrows}"), id.to_string(), format!("{start}…{arrows}")];
        let fitting = choices.into_iter().find(|text| text.width() <= self.width);
        centred(fitting.as_deref().unwrap_or("…"), self.width)
    }

    /// The board in a frame, each line ended.
    pub(super) fn to_text(&self) -> String {
        let columns = self.scene.level.width() as usize;
        let (rule, frame) = ("─".repeat(columns * self.width), Style::ink(GREY));
        let mut out = String::new();
        self.line(&mut out, [(format!("╭{rule}╮"), frame)].iter());
        let side = [("│".to_owned(), frame)];
        for row in self.cells.chunks(columns) {
            self.line(&mut out, side.iter().chain(row).chain(&side));
        }
        self.line(&mut out, [(format!("╰{rule}╯"), frame)].iter());
        out
    }

    fn line<'t>(&self, out: &mut String, spans: impl Iterator<Item = &'t (String, Style)>) {
        let mut current = Style::default();
        for &(ref text, style) in spans {
            if self.coloured && style != std::mem::replace(&mut current, style) {
                out.push_str(if style.underlined { "\x1b[0;4" } else { "\x1b[0" });
                style.ink.inspect(|colour| put!(out, ";38;5;{colour}"));
                style.ground.inspect(|colour| put!(out, ";1;48;5;{colour}"));
                out.push('m');
            }
            out.push_str(text);
        }
        out.push_str(if self.coloured { "\x1b[0m\n" } else { "\n" });
    }
}

fn centred(text: &str, width: usize) -> String {
    let spare = width - text.width();
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}
