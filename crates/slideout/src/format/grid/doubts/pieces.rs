//! Pieces that may be several pieces, or none. Each doubt is what to say, and the row to say it of.

use crate::{Cell, Level, Piece, Target};

/// The labels that other formats give an empty cell.
pub(super) const GAPS: [&str; 3] = ["0", "o", "O"];

/// Whether the level asks for more than that pieces leave over its edge.
pub(super) fn has_targets(level: &Level) -> bool {
    !(level.goals().is_empty() && level.doors().is_empty())
        || level.pieces().any(|piece| piece.target().is_some_and(|target| target != Target::Out))
}

/// Another format may give equal pieces one label, or write `0` for an empty cell.
pub(super) fn scattered_piece(level: &Level) -> Option<(String, u32)> {
    // The challenge's wooden blocks may lie in parts, and any block may touch itself at a corner.
    let (gap, is_challenge, is_sliding_puzzle) =
        (likely_gap(level), has_challenge_frame(level), has_targets(level));
    let (piece, parts) =
        level.pieces().filter(|piece| piece.cells().len() > 1).find_map(|piece| {
            let parts = count_parts(piece.cells(), false);
            let may_be_meant = || {
                !is_sliding_puzzle
                    && gap.is_none_or(|gap| gap.index() != piece.index())
                    && (is_challenge || parts == 2 && count_parts(piece.cells(), true) == 1)
            };
            (parts > 1 && !may_be_meant()).then_some((piece, parts))
        })?;
    let id = piece.id();
    let how = if GAPS.contains(&id) {
        "an empty cell is \".\""
    } else {
        "give each piece a label of its own"
    };
    Some((
        format!("{id} lies in several parts ({parts}), but is read as one piece; {how}"),
        piece.cells()[0].y,
    ))
}

/// Whether the first and last rows and the first column are walls, as in the coding challenge.
fn has_challenge_frame(level: &Level) -> bool {
    let (width, height) = (level.width(), level.height());
    let frame =
        level.walls().iter().filter(|wall| wall.x == 0 || wall.y == 0 || wall.y == height - 1);
    frame.count() as u32 + 2 == 2 * width + height
}

/// The piece that is labelled like an empty cell, if no cell is empty.
pub(super) fn likely_gap(level: &Level) -> Option<Piece<'_>> {
    let gap = GAPS.into_iter().find_map(|id| level.find(id))?;
    let filled =
        level.walls().len() + level.pieces().map(|piece| piece.cells().len()).sum::<usize>();
    (filled == (level.width() * level.height()) as usize).then_some(gap)
}

/// A sliding puzzle in which nothing can move has probably spelt its gap as a piece. So has any
/// grid in which that piece is the background of the others.
pub(super) fn gap_as_piece(level: &Level) -> Option<(String, u32)> {
    let gap = likely_gap(level)?;
    let (size, area) = (gap.cells().len(), (level.width() * level.height()) as usize);
    let is_background = size >= 4
        && 3 * size >= area
        && level.piece_count() > 1
        && level.pieces().all(|piece| piece.index() == gap.index() || piece.cells().len() < size)
        && !has_challenge_frame(level);
    if !is_background && !has_targets(level) {
        return None;
    }
    let why =
        format!("no cell is empty, and {} is read as a piece; an empty cell is \".\"", gap.id());
    Some((why, gap.cells()[0].y))
}

/// The number of connected components of `cells`, which are in reading order, by union-find.
fn count_parts(cells: &[Cell], corners_join: bool) -> usize {
    // Most pieces are one unbroken chain, which needs no tables.
    if cells.windows(2).all(|pair| pair[0].distance(pair[1]) == 1) {
        return 1;
    }
    let runs: Vec<&[Cell]> = cells.chunk_by(|a, b| (a.x + 1, a.y) == (b.x, b.y)).collect();
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    let (mut parts, mut above, reach) = (runs.len(), 0, u32::from(corners_join));
    for (index, run) in runs.iter().enumerate() {
        let end = |run: &[Cell]| run[run.len() - 1].x + reach;
        while (runs[above][0].y + 1, end(runs[above])) < (run[0].y, run[0].x) {
            above += 1;
        }
        let touches = |&other: &usize| runs[other][0].y < run[0].y && runs[other][0].x <= end(run);
        for mut other in (above..index).take_while(touches) {
            while parents[other] != other {
                parents[other] = parents[parents[other]];
                other = parents[other];
            }
            parts -= usize::from(other != index);
            parents[other] = index;
        }
    }
    parts
}
