//! Draws the dotted line that joins linked pieces.

use rustc_hash::FxHashMap;

use super::colour::INK;
use super::path::Point;
use super::piece_style::BADGE_OFFSET;
use super::pieces::easing;
use super::scene::Scene;
use super::svg::put;
use super::timeline::Timeline;

/// Joins the pieces of each link that are on the board, given where each one's label is.
pub(super) fn draw(
    out: &mut String,
    scene: Scene<'_>,
    labels: &FxHashMap<usize, Point>,
    timeline: &Timeline,
) {
    let departure = |piece: usize| timeline.departure(piece).unwrap_or(f64::INFINITY);
    for link in scene.level.links() {
        let mut members: Vec<usize> =
            link.iter().copied().filter(|piece| labels.contains_key(piece)).collect();
        // Each time that a member leaves, a line through the others takes over.
        let mut from = None;
        while members.len() > usize::from(from.is_some()) {
            let until = members.iter().map(|&piece| departure(piece)).fold(f64::INFINITY, f64::min);
            timeline.during(out, (from, None), |out| {
                line(out, scene, &members, labels, timeline, until)
            });
            members.retain(|&piece| departure(piece) > until);
            from = Some(until);
        }
    }
}

/// A line through the badges of `members`, which moves with them and fades at the time `until`.
fn line(
    out: &mut String,
    scene: Scene<'_>,
    members: &[usize],
    labels: &FxHashMap<usize, Point>,
    timeline: &Timeline,
    until: f64,
) {
    put!(out, r#"<path class="link" data-with-piece="{}" d=""#, members[0]);
    for pair in members.windows(2) {
        let (start, end) = (labels[&pair[0]] + BADGE_OFFSET, labels[&pair[1]] + BADGE_OFFSET);
        // The line stops short of the badges, so as not to cross their letters.
        let gap = end - start;
        let length = f64::from(gap.x).hypot(gap.y.into());
        let along = |part: i32| (f64::from(part) * 9.0 / length).round() as i32;
        let clearance = Point::new(along(gap.x), along(gap.y));
        put!(out, "M{}L{}", start + clearance, end - clearance);
    }
    put!(out, r#"" stroke="{INK}" stroke-opacity=".6" stroke-width="2" stroke-dasharray="1 5">"#);
    let stops = timeline.track(members[0]).map_or(&[][..], |track| &track.stops);
    let stops = &stops[..stops.partition_point(|&(time, _)| time <= until)];
    if stops.len() > 1 {
        timeline.translate(out, stops, easing(scene.level));
    }
    if until.is_finite() {
        timeline.fade(out, until);
    }
    out.push_str("</path>");
}
