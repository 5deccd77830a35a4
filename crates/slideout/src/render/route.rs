//! Draws a robot's route, with its start, its end and its first revisit.

use rustc_hash::FxHashSet;

use super::board::plate;
use super::colour::{ALARM, COLOURS, INK, PAPER};
use super::page::{Heading, Page, Setting};
use super::path::Point;
use super::svg::{Fitted, put};
use crate::Error;
use crate::report::words::count;
use crate::route::{self, Answer};

/// The longer side of the drawing, in pixels.
const SIDE: f64 = 800.0;
const LARGEST_CELL: f64 = 56.0;
/// The room around the route, which holds a marker at its rim.
const PADDING: i32 = 28;
/// A route with more corners than this is drawn thinner, and without arrows.
const MOST_ARROWS: usize = 1000;
const LEGEND_WIDTH: i32 = 340;
const LEGEND_LINE: i32 = 28;

/// A route as an SVG document. `y_up` is as in the options that it was followed with; either way,
/// `U` points up.
///
/// ```
/// use slideout::route::{Options, follow};
///
/// let answer = follow("R3 D2 L1 U4", &Options::default().trace(true).corners(true))?;
/// assert!(slideout::render::route(&answer, false)?.contains("first revisit [2, 0], step 8"));
/// # Ok::<(), slideout::Error>(())
/// ```
///
/// # Errors
/// If the answer has no trace with [`corners`](route::Options::corners).
pub fn route(answer: &Answer, y_up: bool) -> Result<String, Error> {
    let trace = answer.trace.as_ref().filter(|trace| !trace.corners.is_empty());
    let trace =
        trace.ok_or_else(|| Error::invalid("a route's picture needs a trace with corners"))?;
    let view = View::new(trace.bounds, y_up);
    let mut drawing = String::new();
    view.plate(&mut drawing);
    view.line(&mut drawing, &trace.corners);

    // Each is smaller than the one before, so that all show when they share a cell.
    let revisit = trace.revisited.zip(trace.first_revisit).map(|(cell, step)| {
        let shape =
            format!(r#"<path d="M0-19 19 0 0 19-19 0z" stroke="{ALARM}" stroke-width="3"/>"#);
        ("revisit", cell, format!("first revisit {cell}, step {step}"), shape)
    });
    let solid = |fill: &dyn std::fmt::Display| {
        format!(r#"fill="{fill}" stroke="{PAPER}" stroke-width="2"/>"#)
    };
    let start = format!(r#"<circle r="11" {}"#, solid(&COLOURS[2].fill));
    let end = format!(r#"<path d="M-6-6h12v12h-12z" {}"#, solid(&INK));
    let (origin, last) = (route::Point::default(), answer.end);
    let ends = [
        ("start", origin, format!("start {origin}"), start),
        ("end", last, format!("end {last}"), end),
    ];

    let mut bottom = view.size.y + 10;
    let left = (view.size.x - LEGEND_WIDTH) / 2;
    for (class, cell, words, shape) in ends.into_iter().chain(revisit) {
        let (place, middle) = (view.place(cell), bottom + LEGEND_LINE / 2);
        put!(drawing, r#"<g class="{class}" transform="translate({place})">{shape}</g>"#);
        put!(drawing, r#"<g transform="translate({} {middle}) scale(.7)">{shape}</g>"#, left + 50);
        let room = f64::from(view.size.x - left - 72);
        let paint =
            format_args!(r#"class="caption" fill="{INK}" font-weight="400" text-anchor="start""#);
        Fitted::new(&words, room, 7.0, 15.0).write(
            &mut drawing,
            (left + 72).into(),
            middle.into(),
            paint,
        );
        bottom += LEGEND_LINE;
    }
    let title = if answer.closed { "Closed route" } else { "Open route" };
    let heading = Heading { title: title.into(), note: count(answer.steps, "steps") };
    let page = Page::new(&heading, Point::new(view.size.x, bottom), 24, 20);
    Ok(page.document(&drawing, 1.0, "", Setting::Alone))
}

/// Maps the endless grid to pixels.
struct View {
    /// The cell at the top left of the route's bounds.
    first: route::Point,
    /// Where that cell is drawn.
    offset: Point,
    /// Pixels from one cell to the next.
    pitch: f64,
    size: Point,
}

impl View {
    fn new([left, low, right, high]: [i64; 4], y_up: bool) -> Self {
        let (across, down) = (right.abs_diff(left) as f64, high.abs_diff(low) as f64);
        let pitch = (SIDE / across.max(down)).min(LARGEST_CELL);
        let pitch = if pitch >= 2.0 { pitch.floor() } else { pitch };
        let extent = Point::new((across * pitch) as i32, (down * pitch) as i32);
        let size = Point::new((extent.x + 2 * PADDING).max(LEGEND_WIDTH), extent.y + 2 * PADDING);
        let first = route::Point::new(left, if y_up { high } else { low });
        Self { first, offset: Point::new((size.x - extent.x) / 2, PADDING), pitch, size }
    }

    fn place(&self, cell: route::Point) -> Point {
        let pixels = |a: i64, b: i64| (a.abs_diff(b) as f64 * self.pitch).round() as i32;
        self.offset + Point::new(pixels(cell.x, self.first.x), pixels(cell.y, self.first.y))
    }

    fn plate(&self, out: &mut String) {
        let pitch = self.pitch as i32;
        let corner = self.offset + Point::new(pitch / 2, pitch / 2);
        plate(
            out,
            self.size,
            (pitch >= 8).then(|| (Point::new(corner.x % pitch, corner.y % pitch), pitch)),
        );
    }

    /// The route's line. A stretch is drawn once however often it is walked, so the size of the
    /// picture follows its pixels and not the route's length.
    fn line(&self, out: &mut String, corners: &[route::Point]) {
        let is_simple = corners.len() <= MOST_ARROWS;
        let width = (self.pitch as i32 / 8).clamp(1, 5) + i32::from(is_simple);
        let barb = width + 2;
        let (mut line, mut arrows) = (String::new(), String::new());
        let (mut drawn, mut pen) = (FxHashSet::default(), None);
        for pair in corners.windows(2) {
            let (from, to) = (self.place(pair[0]), self.place(pair[1]));
            if from == to || !drawn.insert((from, to)) {
                continue;
            }
            if pen.replace(to) != Some(from) {
                put!(line, "M{from}");
            }
            let (by, ahead) = (to - from, (to - from).unit());
            put!(line, "l{by}");
            if is_simple && by.length() >= 6 * barb {
                // Past the middle, so that the arrows of a way there and back do not meet.
                let (tip, side) = (from + ahead * (by.length() / 2 + 2 * barb + 3), ahead.right());
                put!(arrows, "M{tip}l{} {}z", (side - ahead * 2) * barb, side * (-2 * barb));
            }
        }
        let colour = COLOURS[5].fill;
        put!(out, r#"<g class="route" stroke="{colour}" color="{colour}">"#);
        put!(out, r#"<path d="{line}" stroke-width="{width}"/>"#);
        put!(out, r#"<path d="{arrows}" fill="currentColor"/></g>"#);
    }
}
