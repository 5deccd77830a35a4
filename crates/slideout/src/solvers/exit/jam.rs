//! Turns a play that got stuck into a proof that every play does.

use super::course::Course;
use super::ring;
use crate::rules::Position;
use crate::{Blocker, Jam, Move};

/// The jam that `cleared` leads to, unless another order might avoid it: then the moves come back.
pub(super) fn prove(course: &Course<'_>, cleared: Vec<Move>) -> Result<Jam, Vec<Move>> {
    let level = course.level;
    let mut on_board = vec![true; level.piece_count()];
    for member in cleared.iter().flat_map(|turn| level.linked_set(turn.piece)) {
        on_board[member] = false;
    }
    let stuck: Vec<usize> = (0..level.piece_count()).filter(|&piece| on_board[piece]).collect();
    let leaders: Vec<usize> =
        stuck.iter().copied().filter(|&piece| level.leader(piece) == piece).collect();
    let ring = ring::shortest(course, &leaders, &on_board);
    if ring.is_empty() {
        return Err(cleared);
    }
    let mut position = Position::new(level);
    for turn in &cleared {
        position.play(turn).expect("the planner plays legal moves");
    }
    let blockers: Vec<Blocker> = leaders
        .iter()
        .flat_map(|&leader| {
            level.piece(leader).directions().iter().map(move |direction| (leader, direction))
        })
        .filter_map(|(leader, direction)| position.exit_blocker(leader, direction))
        .collect();
    Ok(Jam { cleared, stuck, blockers, ring })
}
