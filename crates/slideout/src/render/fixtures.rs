//! Draws colored floors, the closed edge, fences and doors.

use super::colour::{Colour, PAPER, WALL};
use super::outline::outline;
use super::path::{CELL, Point, facing, rectangle};
use super::scene::{DOOR_DEPTH, Scene};
use super::svg::put;
use super::timeline::Timeline;
use super::{locks, symbols};
use crate::model::sort::sort_by_key;
use crate::{Door, Edge, Fence, Floor};

const EDGE_WIDTH: i32 = 8;
const HALF_FENCE: i32 = 3;

/// Draws each floor as a tint with a solid rim, which shows in the gaps between pieces.
pub(super) fn floors(out: &mut String, scene: Scene<'_>, floors: &[Floor]) {
    for (index, Floor { cells, colors }) in floors.iter().enumerate() {
        let cells: Vec<Point> = cells.iter().map(|&cell| cell.into()).collect();
        let (fill, data) = (scene.palette.of_colors(colors).fill, outline(&cells, 1, 1));
        put!(out, r#"<g class="floor" data-floor="{index}"><path d="{data}" fill="{fill}" "#);
        put!(out, r#"fill-opacity=".3" stroke="{fill}" stroke-width="2"/>"#);
        for cell in cells {
            discs(out, scene, colors, (cell.centre(), Point::new(1, 0)));
        }
        out.push_str("</g>");
    }
}

/// Draws what lies along the sides of cells: the closed edge, fences and doors.
pub(super) fn barriers(
    out: &mut String,
    scene: Scene<'_>,
    timeline: &Timeline,
    fences: &[Fence],
    doors: &[Door],
) {
    let (level, size) = (scene.level, scene.size());
    if level.edge() == Edge::Closed {
        let width = Point::new(EDGE_WIDTH, EDGE_WIDTH);
        let data = rectangle(width * -1, size + width) + &rectangle(Point::default(), size);
        put!(out, r#"<path class="walls edge" d="{data}" fill="{WALL}" fill-rule="evenodd"/>"#);
    }
    if !fences.is_empty() {
        out.push_str(r#"<path class="walls fences" d=""#);
        for &Fence { cell, side } in fences {
            let outward = Point::from(side);
            let middle = Point::from(cell).centre() + outward * (CELL / 2);
            let half = outward.right() * (CELL / 2 + HALF_FENCE) + outward * HALF_FENCE;
            out.push_str(&rectangle(middle - half, middle + half));
        }
        put!(out, r#"" fill="{WALL}"/>"#);
    }
    for (index, door) in doors.iter().enumerate() {
        put!(out, r#"<g class="door" data-door="{index}">"#);
        openings(door).iter().for_each(|cells| opening(out, scene, timeline, door, cells));
        out.push_str("</g>");
    }
}

/// A door's cells, in unbroken rows along its side.
fn openings(door: &Door) -> Vec<Vec<Point>> {
    let (outward, sideways) = (Point::from(door.side), Point::from(door.side).right());
    let mut cells: Vec<Point> = door.cells.iter().map(|&cell| cell.into()).collect();
    sort_by_key(&mut cells, |cell| (cell.along(outward), cell.along(sideways)));
    cells.chunk_by(|&a, &b| a + sideways == b).map(<[Point]>::to_vec).collect()
}

/// A bar beyond a row of cells. It shows the colors that it admits, or arrows if it admits all.
fn opening(out: &mut String, scene: Scene<'_>, timeline: &Timeline, door: &Door, cells: &[Point]) {
    let Door { cells: _, side, colors, needs } = door;
    let (outward, sideways) = (Point::from(*side), Point::from(*side).right());
    let beyond = |cell: Point| cell.centre() + outward * (CELL / 2 + DOOR_DEPTH / 2);
    let (first, last) = (beyond(cells[0]), beyond(cells[cells.len() - 1]));
    let half = sideways * (CELL / 2 - 2) + outward * (DOOR_DEPTH / 2 - 1);
    let data = rectangle(first - half, last + half);
    let Colour { fill, edge, ink, .. } = scene.palette.of_colors(colors);
    let fill = if colors.len() == 1 { fill.to_string() } else { PAPER.into() };
    put!(out, r#"<path d="{data}" fill="{fill}" stroke="{edge}" stroke-width="2"/>"#);
    locks::frost(out, scene, timeline, needs, &data);
    for middle in cells.iter().map(|&cell| beyond(cell)) {
        match &colors[..] {
            [] => {
                put!(out, r#"<path d="M-2-5 3 0-2 5" transform="{}" "#, facing(middle, *side));
                put!(out, r#"stroke="{ink}" stroke-width="2"/>"#);
            }
            [only] => symbols::draw(out, scene.palette.symbol(only), middle, ink),
            several => discs(out, scene, several, (middle, sideways)),
        }
    }
    // Between two cells a lock hides no symbol.
    let place =
        beyond(cells[(cells.len() - 1) / 2]) + sideways * if cells.len() > 1 { 20 } else { 15 };
    locks::draw(out, scene, timeline, needs, (place, sideways * -2));
}

/// A disc for each color, in a row that fits one cell, and runs through `middle` along `step`.
fn discs(out: &mut String, scene: Scene<'_>, colors: &[String], (middle, step): (Point, Point)) {
    let gaps = colors.len() as i32 - 1;
    let length = (gaps * 15).min(CELL - 15);
    for (name, index) in colors.iter().zip(0..) {
        let place = middle + step * (length * index / gaps.max(1) - length / 2);
        symbols::disc(out, scene.palette.colour(name), scene.palette.symbol(name), place);
    }
}
