//! Draws a whole board, layer by layer, with its top-left corner at the origin.

use rustc_hash::FxHashMap;

use super::blockers::{Blockers, Role};
use super::outline::outline;
use super::palette::{ALARM, BOARD, GRID, WALL};
use super::path::{CELL, Point};
use super::piece::Figure;
use super::scene::Scene;
use super::shape::Shape;
use super::svg::{Escaped, put};
use super::timeline::Timeline;
use super::{block, marks, snake};

/// On a board with a longer side than this, grid lines would merge into a haze.
const LONGEST_RULED_SIDE: u32 = 256;
/// An id of more bytes than this may be cut short, so its piece also has it as a tooltip.
const SHORT_ID: usize = 3;

/// A plate of this size, ruled if a `grid` gives the first crossing of its lines and their pitch.
pub(super) fn ground(out: &mut String, size: Point, grid: Option<(Point, i32)>) {
    let Point { x: width, y: height } = size;
    put!(
        out,
        r#"<rect class="board" x="-4" y="-4" width="{}" height="{}" "#,
        width + 8,
        height + 8
    );
    put!(out, r#"rx="12" fill="{BOARD}"/>"#);
    if let Some((first, pitch)) = grid {
        out.push_str(r#"<path class="grid" d="M0 0"#);
        (first.x..width).step_by(pitch as usize).for_each(|x| put!(out, "M{x} 0v{height}"));
        (first.y..height).step_by(pitch as usize).for_each(|y| put!(out, "M0 {y}h{width}"));
        put!(out, r#"" stroke="{GRID}"/>"#);
    }
}

pub(super) fn draw(
    out: &mut String,
    scene: Scene<'_>,
    blockers: &Blockers<'_>,
    timeline: &Timeline,
    labelled: bool,
) {
    let level = scene.level;
    let is_ruled = scene.side() <= LONGEST_RULED_SIDE;
    ground(out, scene.size(), is_ruled.then_some((Point::new(CELL, CELL), CELL)));
    if !level.walls().is_empty() {
        let walls: Vec<Point> = level.walls().iter().map(|&cell| cell.into()).collect();
        put!(out, r#"<path class="walls" d="{}" fill="{WALL}"/>"#, outline(&walls, 1, 4));
    }
    out.push_str("<g>");
    timeline.hide_restart(out);
    let mut over = String::new();
    if level.rule().lets_pieces_stop() {
        marks::targets(out, &mut over, scene);
    }
    marks::deflectors(out, &mut over, scene, timeline);

    let labels = pieces(out, scene, scene.pieces(), blockers, timeline, labelled);
    put!(out, r#"<g pointer-events="none">{over}"#);
    marks::links(out, scene, &labels, timeline);
    blockers.draw(out, scene);
    out.push_str("</g></g>");
}

/// Draws some pieces, and returns where each one's label is.
pub(super) fn pieces(
    out: &mut String,
    scene: Scene<'_>,
    which: impl Iterator<Item = usize>,
    blockers: &Blockers<'_>,
    timeline: &Timeline,
    labelled: bool,
) -> FxHashMap<usize, Point> {
    let level = scene.level;
    // Pieces whose ties or badges reach over others are drawn last.
    let (mut last, mut labels) = (String::new(), FxHashMap::default());
    for index in which {
        let (piece, role) = (level.piece(index), blockers.role(index));
        let cells: Vec<Point> = scene.cells(index).collect();
        let shape = (!piece.is_snake()).then(|| Shape::new(&cells));
        let is_tied = shape.as_ref().is_some_and(|shape| !shape.ties.is_empty());
        let reaches_over = is_tied || piece.link().is_some() || piece.target().is_some();
        let out = if reaches_over { &mut last } else { &mut *out };
        let mut figure = Figure {
            piece,
            rule: level.rule(),
            colour: scene.colour(index),
            edge_width: 2,
            labelled,
            track: timeline.track(index).map(|track| (timeline, track)),
        };
        if role == Role::Ring {
            (figure.colour.edge, figure.edge_width) = (ALARM, 4);
        }
        let class = match role {
            Role::Plain => r#"class="piece""#,
            Role::Ring => r#"class="piece ring""#,
            Role::Stuck => r#"class="piece stuck" opacity=".6""#,
            Role::Clearable => r#"class="piece clearable" opacity=".2""#,
        };
        put!(out, r#"<g {class} data-piece="{index}">"#);
        if labelled && piece.id().len() > SHORT_ID {
            put!(out, "<title>{}</title>", Escaped(piece.id()));
        }
        let label = match shape {
            Some(shape) => block::draw(out, &figure, &cells, &shape),
            None => snake::draw(out, &figure, &cells),
        };
        labels.insert(index, label);
        if let Some((timeline, track)) = figure.track {
            timeline.fade_on_exit(out, track);
        }
        out.push_str("</g>\n");
    }
    out.push_str(&last);
    labels
}
