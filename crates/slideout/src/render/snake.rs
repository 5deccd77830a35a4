//! Draws a snake.
//!
//! To leave, its body becomes one dash on a path that runs from the tail through the head and
//! along the head's route. Sliding the dash makes every part of the body follow the head.

use super::colour::Colour;
use super::path::{Point, Stroke, corners, facing};
use super::piece_style::{PieceStyle, arrows};
use super::svg::{Decimal, number, put};
use super::timeline::{EASE_IN, Timeline};

const BODY_WIDTH: i32 = 22;
pub(super) const BEND_RADIUS: i32 = 16;
/// The head, facing right.
const HEAD: &str = "M-11-11q0-9 8-6q12 5 19 13q3 4 0 8q-7 8-19 13q-8 3-8-6z";
const EYES: &str = "M2-6h0M2 6h0";

/// A snake's way off the board.
struct Exit<'a> {
    timeline: &'a Timeline,
    start: f64,
    end: f64,
    route: Stroke,
}

impl Exit<'_> {
    /// Moves the enclosing element along the first `share` of a path.
    fn follow(&self, out: &mut String, path: &str, share: f64, turning: bool) {
        let rotate = if turning { r#" rotate="auto""# } else { "" };
        let keys = [(self.start, Decimal(0.0, 0)), (self.end, Decimal(share, 6))];
        let opening = format_args!(r#"animateMotion path="{path}"{rotate} keyPoints"#);
        self.timeline.animate(out, opening, &keys, EASE_IN);
    }
}

/// Draws the snake, and returns the place of its label.
pub(super) fn draw(
    out: &mut String,
    style: &PieceStyle<'_>,
    cells: &[Point],
    timeline: &Timeline,
) -> Point {
    let (head, tail) = (cells[0].centre(), cells[cells.len() - 1].centre());
    let body = Stroke::rounded(&corners(cells.iter().rev().map(|cell| cell.centre())), BEND_RADIUS);
    let exit = timeline.track(style.piece.index()).and_then(|track| {
        let (start, end) = track.exit?;
        let way: Vec<Point> = track.stops.iter().map(|&(_, place)| place.centre()).collect();
        Some(Exit { timeline, start, end, route: Stroke::rounded(&way, BEND_RADIUS) })
    });
    draw_body(out, style, tail, &body, exit.as_ref());
    draw_head(out, style, head, cells.len() > 1, exit.as_ref());

    if exit.is_some() {
        out.push_str("<g>");
    }
    style.label(out, tail, BODY_WIDTH + 1, 14.0);
    style.badges(out, tail);
    if let Some(exit) = exit {
        let path = format!("M0 0{}{}", body.data, exit.route.data);
        exit.follow(out, &path, exit.route.length / (body.length + exit.route.length), false);
        out.push_str("</g>");
    }
    tail
}

fn draw_body(
    out: &mut String,
    style: &PieceStyle<'_>,
    tail: Point,
    body: &Stroke,
    exit: Option<&Exit<'_>>,
) {
    let mut data = format!("M{tail}{}", body.data);
    if let Some(exit) = exit {
        data.push_str(&exit.route.data);
        let (dash, gap) = (number(body.length.max(0.1)), number(2.0 * exit.route.length));
        put!(out, r#"<g stroke-dasharray="{dash} {gap}">"#);
        let keys = [(exit.start, number(0.0)), (exit.end, number(-exit.route.length))];
        let opening = r#"animate attributeName="stroke-dashoffset" values"#;
        exit.timeline.animate(out, opening, &keys, EASE_IN);
    }
    let (Colour { fill, edge, .. }, outer) = (style.colour, BODY_WIDTH + 2 * style.edge_width);
    put!(out, r#"<path class="body" d="{data}" stroke="{edge}" stroke-width="{outer}"/>"#);
    put!(out, r#"<path d="{data}" stroke="{fill}" stroke-width="{BODY_WIDTH}"/>"#);
    if exit.is_some() {
        out.push_str("</g>");
    }
}

/// A head points where it may go. One that has a choice is round, with an arrow for each way.
fn draw_head(
    out: &mut String,
    style: &PieceStyle<'_>,
    place: Point,
    has_eyes: bool,
    exit: Option<&Exit<'_>>,
) {
    let (Colour { fill, edge, ink, .. }, width) = (style.colour, style.edge_width);
    let paint = format_args!(r#"fill="{fill}" stroke="{edge}" stroke-width="{width}""#);
    let directions = style.piece.directions();
    if directions.has_choice() {
        put!(out, r#"<g class="head" transform="translate({place})"><circle r="17" {paint}/>"#);
        arrows(out, directions.iter().map(|way| (Point::from(way) * 11, way)), ink);
    } else {
        let transform = facing(place, directions.first());
        put!(out, r#"<g class="head" transform="{transform}"><path d="{HEAD}" {paint}/>"#);
        if has_eyes {
            put!(out, r#"<path d="{EYES}" stroke="{ink}" stroke-width="5"/>"#);
        }
    }
    if let Some(exit) = exit {
        // The `transform` above serves viewers that do not animate; the others drop it here.
        out.push_str(r#"<animateTransform attributeName="transform" type="scale" values="1;1" "#);
        out.push_str(r#"dur="1ms" fill="freeze"/>"#);
        exit.follow(out, &format!("M{place}{}", exit.route.data), 1.0, !directions.has_choice());
    }
    out.push_str("</g>");
}
