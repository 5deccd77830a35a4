//! The lower bound of the general search.

use crate::Target;
use crate::rules::{Mechanics, State};

/// A number of moves that every win from a state takes, in any metric. It is 0 only for a win.
///
/// Each piece that is not where it must end needs a move, and each goal needs a piece to move.
pub(super) fn unfinished_pieces(mechanics: &Mechanics, state: &State) -> usize {
    let level = &mechanics.level;
    let for_piece = |piece: usize| {
        let is_linked = level.piece(piece).link_index().is_some();
        match mechanics.target(piece) {
            // A group that leaves as one is counted at its first piece that must.
            _ if !mechanics.rule.lets_pieces_stop() => usize::from(
                level.group(piece).find(|&member| mechanics.target(member).is_some())
                    == Some(piece),
            ),
            // Leaving ends a move, and takes one layer.
            Some(Target::Out) => {
                level.piece(piece).colors().len().max(1) - usize::from(state.pieces[piece].shed)
            }
            // A partner's move may bring it home.
            _ => usize::from(!is_linked),
        }
    };
    let for_targets: usize = mechanics.unfinished(state).map(for_piece).sum();
    let for_goals = if mechanics.links { 0 } else { mechanics.unmet_goals(state).count() };
    match for_targets.max(for_goals) {
        0 => usize::from(!mechanics.is_won(state)),
        bound => bound,
    }
}
