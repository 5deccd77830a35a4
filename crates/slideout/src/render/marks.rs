//! Draws what lies on the board besides pieces and walls: deflectors, targets and links.

use rustc_hash::FxHashMap;

use super::block::CORNER_RADIUS;
use super::outline::outline;
use super::palette::{Colour, INK, PAPER, WALL};
use super::path::{Point, facing};
use super::piece::{BADGE_OFFSET, badge};
use super::scene::Scene;
use super::svg::put;
use super::timeline::Timeline;
use crate::{Cell, Deflector, Piece, Target};

/// Draws deflectors `under` the pieces, and a small copy `over` any piece that hides one.
pub(super) fn deflectors(
    under: &mut String,
    over: &mut String,
    scene: Scene<'_>,
    timeline: &Timeline,
) {
    let deflectors = scene.deflectors();
    if deflectors.is_empty() {
        return;
    }
    let covers: FxHashMap<Point, usize> =
        scene.pieces().flat_map(|piece| scene.cells(piece).map(move |at| (at, piece))).collect();
    for deflector in deflectors {
        let (Cell { x, y }, cell) = (deflector.cell, Point::from(deflector.cell));
        let transform = facing(cell.centre(), deflector.direction);
        let once = if deflector.once { " once" } else { "" };
        put!(under, r#"<g class="deflector{once}" data-cell="{x},{y}" transform="{transform}">"#);
        let spent = timeline.passed(deflector.cell).filter(|_| deflector.once);
        finish_sign(under, deflector, timeline, spent);
        if let Some(&piece) = covers.get(&cell) {
            let transform = facing(cell.centre() + Point::new(-12, 12), deflector.direction);
            put!(over, r#"<g class="covered-deflector" data-with-piece="{piece}" "#);
            put!(over, r#"transform="{transform} scale(.55)">"#);
            finish_sign(over, deflector, timeline, timeline.departure(piece));
        }
    }
}

/// A solid sign stays; a hollow one with a broken rim works once.
fn finish_sign(out: &mut String, deflector: Deflector, timeline: &Timeline, gone: Option<f64>) {
    let (fill, ink, rim) = match deflector.once {
        true => (PAPER, WALL, r#" stroke-dasharray="3 4.33""#),
        false => (WALL, PAPER, ""),
    };
    put!(out, r#"<circle r="14" fill="{fill}" stroke="{ink}" stroke-width="2"{rim}/>"#);
    put!(out, r#"<path d="M-7 0H7M1-6l6 6-6 6" stroke="{ink}" stroke-width="3"/>"#);
    if let Some(time) = gone {
        timeline.fade(out, time);
    }
    out.push_str("</g>");
}

/// The cells on which a piece must end, if it must end on the board.
pub(super) fn target_cells(piece: Piece<'_>) -> Option<Vec<Point>> {
    let Target::Cell(target) = piece.target()? else {
        return None;
    };
    let shift = Point::from(target) - Cell::corner(piece.cells()).into();
    Some(piece.cells().iter().map(|&cell| Point::from(cell) + shift).collect())
}

/// Draws each target `under` the pieces, where its rim shows in their gaps, and names it `over` them.
pub(super) fn targets(under: &mut String, over: &mut String, scene: Scene<'_>) {
    for piece in scene.level.pieces() {
        let Some(cells) = target_cells(piece) else { continue };
        let (index, Colour { fill, ink, .. }) = (piece.index(), scene.colour(piece.index()));
        let data = outline(&cells, 0, CORNER_RADIUS + 2);
        put!(under, r#"<path class="target" data-target="{index}" d="{data}" fill="{fill}" "#);
        put!(
            under,
            r#"fill-opacity=".3" stroke="{fill}" stroke-width="3" stroke-dasharray="4 6"/>"#
        );
        let corner = cells.iter().min_by_key(|cell| (cell.y, cell.x)).unwrap_or(&cells[0]);
        badge(over, corner.centre() - Point::new(16, 16), piece.id(), fill, ink);
    }
}

/// Threads each linked set together, given where each piece's label is.
pub(super) fn links(
    out: &mut String,
    scene: Scene<'_>,
    labels: &FxHashMap<usize, Point>,
    timeline: &Timeline,
) {
    let level = scene.level;
    let leads =
        |&piece: &usize| level.piece(piece).link().is_some() && level.group_of(piece) == piece;
    for leader in scene.pieces().filter(leads) {
        let badges: Vec<Point> = level.group(leader).map(|at| labels[&at] + BADGE_OFFSET).collect();
        put!(out, r#"<path class="link" data-with-piece="{leader}" d=""#);
        for pair in badges.windows(2) {
            let gap = pair[1] - pair[0];
            // The thread stops short of the badges, so as not to cross their letters.
            let length = f64::from(gap.x).hypot(gap.y.into());
            let along = |part: i32| (f64::from(part) * 9.0 / length).round() as i32;
            let clearance = Point::new(along(gap.x), along(gap.y));
            put!(out, "M{}L{}", pair[0] + clearance, pair[1] - clearance);
        }
        put!(
            out,
            r#"" stroke="{INK}" stroke-opacity=".6" stroke-width="2" stroke-dasharray="1 5">"#
        );
        if let Some(time) = timeline.departure(leader) {
            timeline.fade(out, time);
        }
        out.push_str("</path>");
    }
}
