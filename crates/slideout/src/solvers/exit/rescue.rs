//! Cuts a rescue down, so that it takes no piece off the board needlessly.
//!
//! The groups on the only route of a target must go, as must those on theirs, and so on. Where
//! that is not enough, because of locks or a choice of directions, the rest of a known win is
//! dropped in halves (delta debugging) until no move can be spared.

use super::bits::Bits;
use super::planner::Planner;
use super::route_map::RouteMap;
use crate::model::level::WALL;
use crate::{Move, Need, Solution};

/// `win` is any play that wins. If the budget runs out, the result still wins.
pub(super) fn without_needless_moves(map: &RouteMap<'_>, win: Vec<Move>) -> Solution {
    let (required, is_complete) = required_groups(map);
    let mut moves = win;
    if !map.has_shared_deflector()
        && let Some(shorter) = take(map, &required, &moves)
    {
        moves = shorter;
    }
    let optional = |moves: &[Move]| -> Vec<usize> {
        moves.iter().map(|turn| turn.piece).filter(|&group| !required.contains(group)).collect()
    };
    let mut doubtful = vec![optional(&moves)];
    // Without links each move adds one to `exits`, so one that was made for a lock was needed.
    if doubtful[0].is_empty()
        || (is_complete && !map.position.mechanics().links && !map.is_stopped())
    {
        return Solution::shortest(moves);
    }
    while let Some(mut dropped) = doubtful.pop().filter(|_| !map.is_stopped()) {
        let mut kept = Bits::new(map.level.piece_count());
        dropped.sort_unstable();
        for turn in moves.iter().filter(|turn| dropped.binary_search(&turn.piece).is_err()) {
            kept.insert(turn.piece);
        }
        map.charge(map.level.piece_count() as u32);
        match take(map, &kept, &[]) {
            Some(shorter) => moves = shorter,
            None if dropped.len() > 1 => {
                doubtful.extend([dropped.split_off(dropped.len() / 2), dropped])
            }
            None => {}
        }
    }
    Solution::at_least(moves, 0)
}

/// The groups that leave in every win, and whether nothing but each other and the counter `exits`
/// can hold them back.
fn required_groups(map: &RouteMap<'_>) -> (Bits, bool) {
    let (level, position) = (map.level, map.position);
    let (mut required, mut is_complete) = (Bits::new(level.piece_count()), true);
    let mut pending: Vec<usize> = position.mechanics().unfinished(position.state()).collect();
    pending.retain_mut(|piece| {
        *piece = level.group_of(*piece);
        required.insert(*piece)
    });
    while let Some(group) = pending.pop().filter(|_| !map.is_stopped()) {
        let directions = level.piece(group).directions();
        if directions.has_choice() || map.has_shared_deflector() {
            is_complete = false;
            continue;
        }
        for (piece, direction) in map.movers(group, directions.first()) {
            is_complete &= piece.needs().iter().all(|need| need.counter == Need::EXITS);
            let legs = map.route(piece, direction, |_| false).legs;
            let marks = legs.into_iter().flat_map(|leg| map.occupants(leg)).map(|(_, mark)| mark);
            let groups =
                marks.filter(|&mark| mark != WALL).map(|mark| level.group_of(mark as usize));
            pending
                .extend(groups.inspect(|_| map.charge(1)).filter(|&group| required.insert(group)));
        }
    }
    (required, is_complete)
}

/// Takes the first free group that is `wanted`, and where none is free, the next of `fallback`,
/// until the level is won. `fallback` is a legal play, on a level where no removal hurts.
fn take(map: &RouteMap<'_>, wanted: &Bits, fallback: &[Move]) -> Option<Vec<Move>> {
    let mut planner = Planner::new(map);
    map.groups()
        .filter(|&group| !wanted.contains(group))
        .for_each(|group| planner.hold_back(group));
    let (mut moves, mut fallback) = (Vec::new(), fallback.iter());
    while !planner.is_won() {
        let spare = || fallback.find(|turn| !planner.is_gone(turn.piece)).cloned();
        let turn = planner.first_free().or_else(spare)?;
        planner.play(&turn);
        moves.push(turn);
    }
    Some(moves)
}
