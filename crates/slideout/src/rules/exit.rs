//! The `exit` rule: a piece leaves the board in one go, or does not move.
//!
//! Linked pieces leave together, each in its own direction, and all see the board as it is before
//! the move.

use super::effect::{Effect, Illegal, Motion};
use super::position::{Position, obstacle};
use crate::{Blocker, Cell, Direction, Move, Obstacle};

pub(super) fn judge(position: &Position, turn: &Move) -> Result<Effect, Illegal> {
    if !turn.path.is_empty() {
        return Err(Illegal::CannotStop);
    }
    let directions = turn.out.map_or(position.level().piece(turn.piece).directions(), Into::into);
    position.first_that_works(turn.piece, directions, |direction| {
        leave(position, turn.piece, direction)
    })
}

pub(super) fn leave(
    position: &Position,
    piece: usize,
    direction: Direction,
) -> Result<Effect, Illegal> {
    let motions = position.movers(piece).map(|mover| {
        let own = position.level().piece(mover);
        let direction = if mover == piece { direction } else { own.directions().first() };
        position.check_may_go(mover, direction)?;
        let (deflectors, obstacle) = if own.is_snake() {
            let route = position.head_route(mover, direction);
            (route.deflectors, route.obstacle)
        } else {
            (Vec::new(), rigid_obstacle(position, mover, direction))
        };
        match obstacle {
            Some((by, at)) => Err(Blocker { piece: mover, direction, by, at }.into()),
            None => Ok(Motion { deflectors, ..Motion::leaving(mover, direction) }),
        }
    });
    Ok(Effect::new(Move::out(piece, direction), motions.collect::<Result<_, Illegal>>()?))
}

/// The first thing that any cell of a rigid piece would hit on its way to the edge.
fn rigid_obstacle(
    position: &Position,
    piece: usize,
    direction: Direction,
) -> Option<(Obstacle, Cell)> {
    let hits = position.cells(piece).filter_map(|cell| {
        let mut at = cell;
        loop {
            let (next, mark) = position.board().occupants.next(at, direction)?;
            if mark as usize == piece {
                // That cell of the piece gets further sooner, and looks ahead for itself.
                return None;
            }
            if !position.moves_with(piece, mark) {
                return Some((cell.distance(next), next, mark));
            }
            at = next;
        }
    });
    hits.min().map(|(_, at, mark)| (obstacle(mark), at))
}
