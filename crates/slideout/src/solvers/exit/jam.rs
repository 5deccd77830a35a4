//! Turns a play that got stuck into a proof that every play does.

use super::ring;
use super::route_map::RouteMap;
use crate::{Illegal, Jam, Move};

/// The jam that `cleared` leads to, unless another order might avoid it: then the moves come back.
pub(super) fn prove(map: &RouteMap<'_>, cleared: Vec<Move>) -> Result<Jam, Vec<Move>> {
    let level = map.level;
    let mut on_board: Vec<bool> =
        (0..level.piece_count()).map(|piece| map.position.is_on_board(piece)).collect();
    for member in cleared.iter().flat_map(|turn| level.group(turn.piece)) {
        on_board[member] = false;
    }
    // Where routes can change, a ring is found without the costly replay, and often there is none.
    let early_ring = map.has_shared_deflector().then(|| ring::shortest(map, &on_board, None));
    if early_ring.as_ref().is_some_and(Vec::is_empty) {
        return Err(cleared);
    }
    let mut end = map.position.clone();
    for turn in cleared.iter().take_while(|_| !map.is_stopped()) {
        let mut effect = end.judge_without_limit(turn).expect("the planner plays legal moves");
        map.charge(effect.motions.iter().map(|motion| motion.deflectors.len() as u32).sum());
        end.apply(&mut effect);
    }
    let ring = early_ring.unwrap_or_else(|| ring::shortest(map, &on_board, Some(&end)));
    let groups = map.groups().filter(|&group| on_board[group]).take_while(|_| !map.is_stopped());
    let moves = groups.flat_map(|group| {
        level.piece(group).directions().iter().map(move |way| Move::out(group, way))
    });
    let blockers = moves.filter_map(|turn| {
        // The referee does not say how far it followed a route, so this charges for the worst.
        map.charge(level.deflectors().len() as u32);
        match end.judge_without_limit(&turn) {
            Err(Illegal::Blocked(blocker)) => Some(blocker),
            _ => None,
        }
    });
    Ok(Jam { cleared, stuck: end.pieces().collect(), blockers: blockers.collect(), ring })
}
