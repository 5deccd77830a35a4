//! Finds the snakes that make the verdict depend on a rule which the level does not state.

use rustc_hash::FxHashSet;

use super::Warning;
use crate::model::leg::Leg;
use crate::model::sort::sort;
use crate::rules::Position;
use crate::solvers::can_win;
use crate::{Budget, Cell, Direction, Level, Move, OwnBody, Piece};

/// The snakes that `win` sends straight over their own bodies, if the level cannot be won where
/// bodies block. A head that a deflector turns back is taken to be meant, and so is a stated rule.
pub(super) fn warnings(level: &Level, win: &[Move], budget: &Budget) -> Vec<Warning> {
    if !level.has_snakes() || level.parts().own_body.is_some() {
        return Vec::new();
    }
    let deflectors: FxHashSet<Cell> = level.deflectors().iter().map(|it| it.cell).collect();
    let movers = win.iter().flat_map(|turn| {
        let named = move |piece: usize| turn.out.filter(|_| piece == turn.piece);
        level.group(turn.piece).map(move |piece| (level.piece(piece), named(piece)))
    });
    let crossings =
        movers.filter(|(piece, _)| piece.is_snake()).filter_map(|(snake, direction)| {
            let direction = direction.unwrap_or(snake.directions().first());
            Some((snake.index(), body_ahead(level, snake, direction, &deflectors)?))
        });
    let mut crossings: Vec<(usize, Cell)> = crossings.collect();
    if crossings.is_empty() || !is_lost_if_bodies_block(level, budget) {
        return Vec::new();
    }
    sort(&mut crossings);
    crossings.into_iter().map(|(piece, at)| Warning::CrossesOwnBody { piece, at }).collect()
}

/// The nearest cell of its body that a snake's head meets before any deflector.
fn body_ahead(
    level: &Level,
    snake: Piece<'_>,
    direction: Direction,
    deflectors: &FxHashSet<Cell>,
) -> Option<Cell> {
    let (from, width, height) = (snake.cells()[0], level.width(), level.height());
    let ahead = Leg { from, to: from.edge(direction, width, height), direction };
    let crossed = snake.cells().iter().copied().filter(|&cell| ahead.enters(cell));
    let at = crossed.min_by_key(|&cell| from.distance(cell))?;
    let step = |cell: &Cell| cell.step(direction, width, height).filter(|&next| next != at);
    let mut between = std::iter::successors(step(&from), step);
    (!between.any(|cell| deflectors.contains(&cell))).then_some(at)
}

fn is_lost_if_bodies_block(level: &Level, budget: &Budget) -> bool {
    let mut builder = level.to_builder();
    builder.own_body(OwnBody::Blocks);
    let strict = builder.build().expect("either rule suits any level");
    can_win(&Position::new(&strict), budget) == Ok(false)
}
