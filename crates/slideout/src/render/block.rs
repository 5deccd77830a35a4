//! Draws a rigid piece.

use super::outline::outline;
use super::palette::Colour;
use super::path::{CELL, Point};
use super::piece::{Figure, arrows, shown_directions};
use super::shape::Shape;
use super::svg::put;
use super::timeline::{DASH, GLIDE};
use crate::Direction;

/// The gap between a block's outline and the edges of its cells.
const INSET: i32 = 3;
pub(super) const CORNER_RADIUS: i32 = 8;
/// How far inside the edge of its cell an arrow stands.
const ARROW_INSET: i32 = 10;

/// Draws the piece, and returns the place of its first label.
pub(super) fn draw(out: &mut String, figure: &Figure<'_>, cells: &[Point], shape: &Shape) -> Point {
    let Colour { fill, edge, ink, .. } = figure.colour;
    let (mut necks, mut threads) = (String::new(), String::new());
    for &(a, b) in &shape.ties {
        let (from, to) = (a.centre(), b.centre());
        if b - a == (b - a).unit() {
            put!(necks, "M{from}L{to}");
        } else {
            // Off the middle of the cells, a thread misses the labels of pieces that it crosses.
            let aside = if a.y == b.y { Point::new(0, 12) } else { Point::new(12, 0) };
            put!(threads, "M{}L{}", from + aside, to + aside);
        }
    }
    let mut stroke = |data: &str, colour: &str, width: i32, more: &str| {
        if !data.is_empty() {
            put!(out, r#"<path class="tie" d="{data}" stroke="{colour}" "#);
            put!(out, r#"stroke-width="{width}"{more}/>"#);
        }
    };
    stroke(&threads, edge, 6, r#" stroke-dasharray="0 8""#);
    stroke(&threads, fill, 3, r#" stroke-dasharray="0 8""#);
    stroke(&necks, edge, 8 + 2 * figure.edge_width, "");
    let (body, width) = (outline(cells, INSET, CORNER_RADIUS), figure.edge_width);
    put!(out, r#"<path class="body" d="{body}" fill="{fill}" stroke="{edge}" "#);
    put!(out, r#"stroke-width="{width}"/>"#);
    if !necks.is_empty() {
        put!(out, r#"<path class="tie" d="{necks}" stroke="{fill}" stroke-width="8"/>"#);
    }

    let directions = shown_directions(figure.piece, figure.rule);
    for part in &shape.parts {
        let middle = shape.middle(part);
        let reach = |direction: Direction| shape.reach(middle, direction) - ARROW_INSET;
        arrows(
            out,
            directions.clone().map(|way| (middle + Point::from(way) * reach(way), way)),
            ink,
        );
        let room = |side: Direction| {
            reach(side) + if directions.clone().any(|way| way == side) { -2 } else { 5 }
        };
        let (left, right) = (room(Direction::Left), room(Direction::Right));
        // Only in a narrow part is it worth moving the label away from an arrow.
        let (shift, room) = match left + right {
            room if room < CELL => ((right - left) / 2, room),
            _ => (0, 2 * left.min(right)),
        };
        figure.label(out, middle + Point::new(shift, 0), room, 16.0);
    }
    let middle = shape.middle(&shape.parts[0]);
    figure.badge(out, middle);

    if let Some((timeline, track)) = figure.track {
        let keys: Vec<_> = track.stops.iter().map(|&(time, place)| (time, place * CELL)).collect();
        let easing = if figure.rule.lets_pieces_stop() { GLIDE } else { DASH };
        let opening = r#"animateTransform attributeName="transform" type="translate" values"#;
        timeline.animate(out, opening, &keys, easing);
    }
    middle
}
