//! A symbol for each color, so that a reader need not tell hues apart.

use super::colour::Colour;
use super::path::Point;
use super::svg::{Fitted, put};

/// A symbol as a character, and as path data about ten units across. None is a triangle, which
/// would pass for an arrow.
const SHAPES: [(char, &str); 15] = [
    ('●', "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"),
    ('■', "M-4-4h8v8h-8z"),
    ('★', "M0-5.6 1.5-1.8 5.5-1.5 2.4 1.1 3.4 5 0 2.8-3.4 5-2.4 1.1-5.5-1.5-1.5-1.8z"),
    ('♣', "M-2 5-1 1.5A2.4 2.4 0 1 1-2-1.5 2.4 2.4 0 1 1 2-1.5 2.4 2.4 0 1 1 1 1.5L2 5z"),
    ('◆', "M0-5.5 4.5 0 0 5.5-4.5 0z"),
    ('✚', "M-1.5-5h3v3.5H5v3H1.5V5h-3V1.5H-5v-3h3.5z"),
    ('○', "M-5 0A5 5 0 1 0 5 0A5 5 0 1 0-5 0M-3 0A3 3 0 1 0 3 0A3 3 0 1 0-3 0"),
    ('♥', "M0 5C-9-1-3-8 0-2.5 3-8 9-1 0 5z"),
    ('□', "M-4.5-4.5h9v9h-9zM-2.5-2.5h5v5h-5z"),
    ('♠', "M0-5.5C8 1 4 4 1 2L2 5h-4L-1 2C-4 4-8 1 0-5.5z"),
    ('✕', "M-3-5 0-2 3-5 5-3 2 0 5 3 3 5 0 2-3 5-5 3-2 0-5-3z"),
    ('☾', "M3-4A5 5 0 1 0 3 4 4 4 0 0 1 3-4z"),
    ('≡', "M-5-4.5H5v2H-5zM-5-1H5v2H-5zM-5 2.5H5v2H-5z"),
    ('⋈', "M-5-4.5 5 4.5v-9L-5 4.5z"),
    ('⚑', "M-4-5H-2.5L5-2-2.5 1V5H-4z"),
];

/// Past the shapes come these letters, and past them the symbols repeat.
const LETTERS: [char; 12] = ['α', 'β', 'γ', 'δ', 'ζ', 'θ', 'λ', 'ξ', 'π', 'σ', 'φ', 'ω'];

/// The symbol of a color.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symbol(char, Option<&'static str>);

impl Symbol {
    /// The number of shapes that stand for colors.
    pub(super) const SHAPES: usize = SHAPES.len() - 1;
    /// For a goal that any color may fill.
    pub(super) const FLAG: Self = Self(SHAPES[Self::SHAPES].0, Some(SHAPES[Self::SHAPES].1));

    pub(super) fn numbered(number: usize) -> Self {
        match number % (Self::SHAPES + LETTERS.len()) {
            shape if shape < Self::SHAPES => Self(SHAPES[shape].0, Some(SHAPES[shape].1)),
            letter => Self(LETTERS[letter - Self::SHAPES], None),
        }
    }

    pub(super) fn character(self) -> char {
        self.0
    }
}

/// Draws a symbol, if there is one.
pub(super) fn draw(out: &mut String, symbol: Option<Symbol>, middle: Point, ink: &str) {
    let Some(Symbol(character, shape)) = symbol else { return };
    let paint = format!(r#"class="symbol" data-symbol="{character}" fill="{ink}""#);
    match shape {
        Some(data) => put!(
            out,
            r#"<path {paint} fill-rule="evenodd" transform="translate({middle})" d="{data}"/>"#
        ),
        None => {
            let letter = Fitted::new(&character.to_string(), 12.0, 12.0, 12.0);
            letter.write(out, middle.x.into(), f64::from(middle.y - 1), paint);
        }
    }
}

/// Draws a symbol on a disc of its color, for where the ground has another.
pub(super) fn disc(out: &mut String, colour: Colour, symbol: Option<Symbol>, middle: Point) {
    let (Point { x, y }, Colour { fill, edge, ink, .. }) = (middle, colour);
    put!(out, r#"<circle cx="{x}" cy="{y}" r="7" fill="{fill}" stroke="{edge}"/>"#);
    draw(out, symbol, middle, ink);
}
