//! A route whose notation was recognised, but which may have been meant in another.
//!
//! Only the start of the text is looked at, so a long route costs no more than a short one.

use crate::Error;
use crate::route::Notation;

/// How many bytes of a route are looked at.
pub(super) const HEAD: usize = 4096;

/// Refuses a route in `notation` that starts with `head`, if it may turn and then walk.
pub(super) fn refuse_turns(head: &[u8], notation: Notation) -> Result<(), Error> {
    // Every other word has a letter that is not among these.
    const ENDS_OF_LEFT_AND_RIGHT: &[u8] = b"eftighEFTIGH";
    let (how, readings): (&str, &[Notation]) = match notation {
        Notation::Letters if may_be_turns(head, b"") => ("write", &[Notation::Turns, notation]),
        Notation::Letters if turns_after_counts(head) => {
            ("write the walks as in F5 R F5 with", &[notation])
        }
        Notation::Words if may_be_turns(head, ENDS_OF_LEFT_AND_RIGHT) => {
            ("write them as L and R with", &[notation])
        }
        _ => return Ok(()),
    };
    let why = format!(
        "left and right may be turns or steps; if they turn the robot, {how} --notation turns; \
         if they are steps, write --notation {notation}"
    );
    Err(Error::syntax(why).settled_by("notation", readings))
}

/// The warning for a route in `notation` that starts with `head`, if it may have diagonal steps.
pub(super) fn diagonals(head: &[u8], notation: Notation) -> Option<String> {
    match notation {
        Notation::Compass => diagonal(head),
        Notation::Words => diagonal_in_words(head),
        _ => None,
    }
}

fn is_turn(byte: &u8) -> bool {
    b"LRlr".contains(byte)
}

/// Whether `head` is L and R, each before its count, once the letters in `skipped` are left out.
/// A single move ends on the same cell whether it turns or steps.
fn may_be_turns(head: &[u8], skipped: &[u8]) -> bool {
    let mut moves =
        head.iter().filter(|byte| byte.is_ascii_alphanumeric() && !skipped.contains(byte));
    moves.next().is_some_and(is_turn)
        && moves.clone().all(|byte| is_turn(byte) || byte.is_ascii_digit())
        && moves.clone().any(is_turn)
        && moves.next().is_some_and(u8::is_ascii_digit)
        // Such long walks are tests of the arithmetic.
        && !head.windows(10).any(|digits| digits.iter().all(u8::is_ascii_digit))
        && !head.windows(2).any(|pair| pair[0] == b')' && pair[1].is_ascii_digit())
}

/// `5R, 5R` may walk and turn, since steps that go the same way would have been added up.
fn turns_after_counts(head: &[u8]) -> bool {
    let (mut last_turn, mut has_count, mut repeats) = (0_u8, false, false);
    for byte in head.iter().filter(|byte| byte.is_ascii_alphanumeric()) {
        if byte.is_ascii_digit() {
            has_count = true;
        } else if is_turn(byte) && has_count {
            repeats |= last_turn.eq_ignore_ascii_case(byte);
            (last_turn, has_count) = (*byte, false);
        } else {
            return false;
        }
    }
    repeats
}

/// Among words that are all single compass points, one such as `NE` may be one diagonal step.
fn diagonal(head: &[u8]) -> Option<String> {
    let is_diagonal =
        |word: &&[u8]| matches!(word, [b'N' | b'S' | b'n' | b's', b'E' | b'W' | b'e' | b'w']);
    if head.windows(3).any(|bytes| bytes.iter().all(u8::is_ascii_alphabetic)) {
        return None;
    }
    let mut words = head.split(|byte| !byte.is_ascii_alphabetic());
    let are_points = words.clone().all(|word| word.len() < 2 || is_diagonal(&word));
    words.find(is_diagonal).filter(|_| are_points).map(|word| two_steps(word, Notation::Compass))
}

fn diagonal_in_words(head: &[u8]) -> Option<String> {
    let is_any =
        |text: &[u8], words: [&[u8]; 2]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    let is_diagonal = |word: &&[u8]| {
        (9..=10).contains(&word.len())
            && is_any(&word[..5], [b"north", b"south"])
            && is_any(&word[word.len() - 4..], [b"east", b"west"])
    };
    let mut words = head.split(|&byte| !byte.is_ascii_alphabetic() && byte != b'-');
    words.find(is_diagonal).map(|word| two_steps(word, Notation::Words))
}

fn two_steps(word: &[u8], notation: Notation) -> String {
    let word = String::from_utf8_lossy(word);
    format!(
        "{word} is two steps, as there are no diagonal moves; --notation {notation} confirms this reading"
    )
}
