//! Writes moves as text.

use super::words::{NO_SOLUTION, is_break};
use crate::format::json::string;
use crate::printable::is_unprintable;
use crate::{Direction, Level, Move, Rule};

/// The moves as `solve` prints them, without a last line end.
///
/// Under `exit` they share a line: `2 1 3`, or `1 RIGHT, 0 UP, 2` where any piece has a choice of
/// directions. Under `slide` each has its own: `A RIGHT DOWN`, `0 DOWN OUT RIGHT`.
///
/// # Panics
/// If a move names a piece that the level does not have.
pub fn write_moves(level: &Level, moves: &[Move]) -> String {
    let separator = match level.rule() {
        Rule::Slide => "\n",
        Rule::Exit if level.pieces().any(|piece| piece.directions().has_choice()) => ", ",
        Rule::Exit => " ",
    };
    let mut text = String::new();
    for (index, turn) in moves.iter().enumerate() {
        if index > 0 {
            text += separator;
        }
        push_move(&mut text, level, turn);
    }
    text
}

/// One move as `next` prints it.
///
/// # Panics
/// If it names a piece that the level does not have.
pub fn write_move(level: &Level, turn: &Move) -> String {
    let mut text = String::new();
    push_move(&mut text, level, turn);
    text
}

fn push_move(text: &mut String, level: &Level, turn: &Move) {
    let piece = level.piece(turn.piece);
    if is_plain(piece.id()) {
        text.push_str(piece.id());
    } else {
        text.push_str(&string(piece.id()));
    }
    text.extend(turn.path.iter().flat_map(|direction| [" ", direction.word()]));
    match (level.rule(), turn.out) {
        (Rule::Exit, Some(out)) if piece.directions() != out.into() => {
            text.extend([" ", out.word()])
        }
        (Rule::Slide, Some(out)) => text.extend([" OUT ", out.word()]),
        (Rule::Slide, None) if turn.path.is_empty() => text.push_str(" OUT"),
        _ => {}
    }
}

/// Whether an id reads back without quotes, and cannot be taken for `next`'s `-1`.
fn is_plain(id: &str) -> bool {
    let is_odd = |c: char| is_break(c) || is_unprintable(c) || matches!(c, '"' | '\'');
    id.bytes().all(|byte| byte.is_ascii_digit())
        || !(id.contains(is_odd)
            || id.starts_with(['#', '[', '{', '`', '~'])
            || Direction::from_word(id).is_some()
            || id.eq_ignore_ascii_case("out")
            || id == "-1"
            || NO_SOLUTION.iter().any(|word| id.starts_with(word)))
}
