//! One rounded outline around any set of cells.
//!
//! A walk along the boundary keeps the cells on its right, so it goes clockwise around a part and
//! anticlockwise around a hole, and the hole stays unfilled. Where two cells touch only at a
//! corner it stays with the cell that it is on, so no ring crosses itself.

use rustc_hash::FxHashSet;

use super::path::{CELL, Point, Stroke};
use super::svg::put;

const EAST: Point = Point::new(1, 0);

/// Path data for `cells`, drawn `inset` inside their edges.
pub(super) fn outline(cells: &[Point], inset: i32, radius: i32) -> String {
    let filled: FxHashSet<Point> = cells.iter().copied().collect();
    let mut walked = FxHashSet::default();
    let mut data = String::new();
    // Every ring runs along the top of some cell.
    for &start in cells {
        if filled.contains(&(start - EAST.right())) || !walked.insert(start) {
            continue;
        }
        let pen = start.centre() - EAST.right() * (CELL / 2 - inset);
        let mut ring = vec![pen];
        let (mut cell, mut heading) = (start, EAST);
        loop {
            let outward = heading.right() * -1;
            let (ahead, around) = (cell + heading, cell + heading + outward);
            let edge = cell.centre() + outward * (CELL / 2 - inset);
            if !filled.contains(&ahead) {
                ring.push(edge + heading * (CELL / 2 - inset));
                heading = heading.right();
            } else if filled.contains(&around) {
                ring.push(edge + heading * (CELL / 2 + inset));
                (cell, heading) = (around, outward);
            } else {
                cell = ahead;
            }
            if heading == EAST && !walked.insert(cell) {
                break;
            }
        }
        ring.push(pen);
        put!(data, "M{pen}{}z", Stroke::rounded(&ring, radius).data);
    }
    data
}
