//! What the text and JSON forms of a solution share.

use crate::model::level::MAX_SLIDE_SIDE;
use crate::text::{Document, is_number, quote};
use crate::{Direction, Error, Level, Move};

/// The index of the piece `id`, which stands at `place`.
pub(super) fn find_piece(
    document: Document<'_>,
    level: &Level,
    id: &str,
    place: &str,
) -> Result<usize, Error> {
    level.find(id).map(|piece| piece.index()).ok_or_else(|| {
        document.blame(place, Error::invalid(format!("the level has no piece {}", quote(id))))
    })
}

pub(super) fn no_solution(document: Document<'_>, place: &str, verdict: &str) -> Error {
    let why = format!("there are no moves to replay: this answer says {}", quote(verdict));
    document.blame(place, Error::invalid(why))
}

/// The car and the signed distance of Rush Hour's `A+2`.
pub(super) fn split_shift(word: &str) -> Option<(&str, &str)> {
    let sign = word.rfind(['+', '-']).filter(|&at| at > 0 && is_number(&word[at + 1..]))?;
    Some(word.split_at(sign))
}

/// The move of the car `id` by `distance`, which is positive to the right or down.
pub(super) fn shift(
    document: Document<'_>,
    level: &Level,
    (id, distance): (&str, &str),
) -> Result<Move, Error> {
    let piece = find_piece(document, level, id, id)?;
    let directions = level.piece(piece).directions();
    let is_horizontal = directions.first().is_horizontal();
    if directions.iter().any(|direction| direction.is_horizontal() != is_horizontal) {
        let how = "so + and - do not tell where; write RIGHT or DOWN";
        return Err(document.error(id, format!("piece {} moves both ways, {how}", quote(id))));
    }
    let digits = distance.strip_prefix(['+', '-']).unwrap_or(distance);
    // A data frame that has been through a float column writes `2.0`.
    let steps = digits.strip_suffix(".0").unwrap_or(digits).parse().ok();
    let Some(steps) = steps.filter(|steps| (1..=MAX_SLIDE_SIDE as usize).contains(steps)) else {
        return Err(document.error(digits, format!("a car moves 1 to {MAX_SLIDE_SIDE} cells")));
    };
    let forward = if is_horizontal { Direction::Right } else { Direction::Down };
    let direction = if distance.starts_with('-') { forward.opposite() } else { forward };
    Ok(Move::along(piece, vec![direction; steps]))
}
