//! What blocks and snakes have in common: labels, badges and arrows.

use super::palette::{Colour, INK, PAPER};
use super::path::Point;
use super::svg::{Fitted, number, put};
use super::timeline::{Timeline, Track};
use crate::{Direction, Piece, Rule, Target};

const SMALLEST_LABEL: f64 = 7.0;
/// Where a badge stands, from its piece's label.
pub(super) const BADGE_OFFSET: Point = Point::new(12, -14);

/// A piece, and how it is to look.
pub(super) struct Figure<'a> {
    pub(super) piece: Piece<'a>,
    pub(super) rule: Rule,
    pub(super) colour: Colour,
    pub(super) edge_width: i32,
    pub(super) labelled: bool,
    pub(super) track: Option<(&'a Timeline, &'a Track)>,
}

impl Figure<'_> {
    /// Writes the id around `middle`, no wider than `room`.
    pub(super) fn label(&self, out: &mut String, middle: Point, room: i32, size: f64) {
        if self.labelled {
            let text = Fitted::new(self.piece.id(), room.into(), SMALLEST_LABEL, size);
            let paint = format_args!(r#"fill="{}""#, self.colour.ink);
            text.write(out, middle.x.into(), middle.y.into(), paint);
        }
    }

    /// Says beside the label at `middle` that the piece has a link, or is bound for out.
    pub(super) fn badge(&self, out: &mut String, middle: Point) {
        let place = middle + BADGE_OFFSET;
        if let Some(link) = self.piece.link_index() {
            badge(out, place, &link_letters(link), INK, PAPER);
        } else if self.piece.target() == Some(Target::Out) {
            badge(out, place - Point::new(5, 0), "out", INK, PAPER);
        }
    }
}

/// The directions worth an arrow: where pieces may stop, one that may go anywhere is the plain case.
pub(super) fn shown_directions(
    piece: Piece<'_>,
    rule: Rule,
) -> impl Iterator<Item = Direction> + Clone + use<> {
    let directions = piece.directions().iter();
    let is_plain = rule.lets_pieces_stop() && directions.len() == Direction::ALL.len();
    directions.filter(move |_| !is_plain)
}

/// `a` to `z`, then `aa` and so on.
fn link_letters(link: usize) -> String {
    let mut letters = if link < 26 { String::new() } else { link_letters(link / 26 - 1) };
    letters.push(char::from(b'a' + (link % 26) as u8));
    letters
}

/// A few characters on a small plate.
pub(super) fn badge(out: &mut String, middle: Point, text: &str, fill: &str, ink: &str) {
    let text = Fitted::new(text, 30.0, SMALLEST_LABEL, 10.0);
    let (width, x) = ((text.width + 5.0).max(14.0), f64::from(middle.x));
    let (left, top, width) = (number(x - width / 2.0), middle.y - 7, number(width));
    put!(out, r#"<g class="badge"><rect x="{left}" y="{top}" width="{width}" height="14" "#);
    put!(out, r#"rx="7" fill="{fill}" stroke="{PAPER}"/>"#);
    text.write(out, x, f64::from(middle.y) - 0.5, format_args!(r#"fill="{ink}""#));
    out.push_str("</g>");
}

/// Small arrowheads, each at a place and with a direction.
pub(super) fn arrows(
    out: &mut String,
    arrows: impl Iterator<Item = (Point, Direction)>,
    ink: &str,
) {
    let mut data = String::new();
    for (place, direction) in arrows {
        let (ahead, side) = (Point::from(direction), Point::from(direction).right());
        put!(data, "M{}l{} {}z", place + ahead * 3, (side - ahead) * 4, side * -8);
    }
    if !data.is_empty() {
        put!(out, r#"<path class="arrows" d="{data}" fill="{ink}" stroke="{ink}"/>"#);
    }
}
