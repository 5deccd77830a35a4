//! Measures a level whose pieces can stop on the board, by playing it with the referee.

use crate::model::budget::Meter;
use crate::rules::Position;
use crate::{Budget, Cell, Metric, Move, Stop, Target};

/// How hard a solved `slide` or `glide` level looks. These figures are not calibrated on players.
///
/// The last three describe the solution that was found. Another may give other figures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveDifficulty {
    /// Of the pieces that must leave, the share that cannot until some piece has moved aside.
    /// `None` if no piece must leave.
    pub blocked_share: Option<f64>,
    /// How many pieces can move at the start.
    pub movable_at_start: usize,
    /// The mean number of pieces that can move before each move.
    pub mean_movable: f64,
    /// How many different pieces move.
    pub pieces_moved: usize,
    /// The moves that only make room: they take nothing off the board, and bring no piece to its
    /// target or onto a goal.
    pub moves_aside: usize,
}

pub(super) fn measure(
    start: &Position,
    win: &[Move],
    budget: &Budget,
) -> Result<MoveDifficulty, Stop> {
    let (level, mechanics, mut meter) = (start.level(), start.mechanics(), Meter::start(budget));
    let (mut position, mut moved) = (start.clone(), vec![false; level.piece_count()]);
    let (mut movable, mut moves_aside) = (0, 0);
    for turn in win {
        meter.poll()?;
        movable += position.free_pieces().len();
        let goals_before = mechanics.unmet_goals(position.state()).count();
        let effect = position.play(turn).expect("a win is legal");
        let is_home = |piece: usize| {
            let corner: Cell = position.corner(piece);
            mechanics.target(piece) == Some(Target::Cell(corner))
        };
        let gets_on = effect.turn.out.is_some()
            || effect.motions.iter().any(|motion| is_home(motion.piece))
            || mechanics.unmet_goals(position.state()).count() < goals_before;
        moves_aside += usize::from(!gets_on);
        effect.motions.iter().for_each(|motion| moved[motion.piece] = true);
    }
    let leavers = must_leave(start).count();
    let blocked = blocked_pieces(start, || meter.poll())?;
    Ok(MoveDifficulty {
        blocked_share: (leavers > 0).then(|| blocked as f64 / leavers as f64),
        movable_at_start: start.free_pieces().len(),
        mean_movable: movable as f64 / win.len().max(1) as f64,
        pieces_moved: moved.into_iter().filter(|&moved| moved).count(),
        moves_aside,
    })
}

fn must_leave(position: &Position) -> impl Iterator<Item = usize> {
    position.pieces().filter(|&piece| position.mechanics().target(piece) == Some(Target::Out))
}

/// Takes off every piece or layer that can leave in one move, again and again, and moves nothing.
/// Returns how many of the pieces that must leave are still there. An error from `poll` ends it.
pub(crate) fn blocked_pieces<E>(
    start: &Position,
    mut poll: impl FnMut() -> Result<(), E>,
) -> Result<usize, E> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    loop {
        let (leavers, mut any_left) = (must_leave(&position).collect::<Vec<usize>>(), false);
        for &piece in &leavers {
            poll()?;
            position.add_moves_of_group(piece, Metric::Moves, &mut moves);
            let leaves = |turn: &Move| turn.piece == piece && turn.out.is_some();
            if let Some(mut effect) = moves.drain(..).find(|effect| leaves(&effect.turn)) {
                // What stays of a layered piece, or of a linked group, stays where it was.
                effect.turn.path.clear();
                position.apply(&mut effect);
                any_left = true;
            }
        }
        if !any_left {
            return Ok(leavers.len());
        }
    }
}
