//! Each answer in plain words, on one line that is safe to print on a terminal.

use std::borrow::Cow;

use crate::{
    Blocker, Direction, Illegal, Jam, Level, Mend, Metric, Move, Obstacle, Proof, Replay, Rule,
    Stop, Target, Undecided, Warning, printable,
};

pub use crate::text::count;

/// How many pieces a list names before it only counts the rest.
const MOST_LISTED: usize = 8;

fn id(level: &Level, piece: usize) -> Cow<'_, str> {
    printable(level.piece(piece).id())
}

fn way(direction: Direction) -> String {
    direction.word().to_ascii_lowercase()
}

/// `0`, `0 and 1`, `0, 1 and 2`, or the first few and how many more.
fn list(level: &Level, pieces: &[usize]) -> String {
    let mut names: Vec<Cow<'_, str>> =
        pieces.iter().take(MOST_LISTED).map(|&piece| id(level, piece)).collect();
    if pieces.len() > MOST_LISTED {
        names.push(format!("{} more", pieces.len() - MOST_LISTED).into());
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// A length in the unit that applies to a level.
pub fn length(level: &Level, length: usize, metric: Metric) -> String {
    let metric = if level.rule() == Rule::Slide { metric } else { Metric::Moves };
    count(length, &metric.to_string())
}

fn meets(level: &Level, blocker: &Blocker) -> String {
    match blocker.by {
        Obstacle::Piece(other) if other == blocker.piece => "meets its own body".into(),
        Obstacle::Piece(other) => format!("hits {}", id(level, other)),
        Obstacle::Wall => "meets a wall".into(),
        Obstacle::Loop => "runs into a loop".into(),
        Obstacle::Edge => "meets the edge of the board".into(),
    }
}

/// Such as `0 going right hits 1 at [2, 1]`.
pub fn blocker(level: &Level, blocker: &Blocker) -> String {
    format!(
        "{} going {} {} at {}",
        id(level, blocker.piece),
        way(blocker.direction),
        meets(level, blocker),
        blocker.at
    )
}

/// Why a level cannot be won, such as `0 and 1 block each other`.
pub fn proof(level: &Level, proof: &Proof) -> String {
    match proof {
        Proof::Jam(jam) => ring(level, &jam.ring),
        Proof::Exhausted { states } => {
            let searched = count(*states, "positions");
            match level.rule() {
                Rule::Exit => format!("every order ends in a jam ({searched} searched)"),
                Rule::Slide => format!("no play reaches the goal ({searched} searched)"),
            }
        }
        Proof::Unreachable { piece } => {
            let goal = match level.piece(*piece).target() {
                Some(Target::Cell(cell)) => format!("reach {cell}"),
                _ => "get out".into(),
            };
            format!("{} could not {goal} even if it were alone on the board", id(level, *piece))
        }
        Proof::Parity => {
            "the tiles have the wrong parity: two of them would have to be lifted and swapped"
                .into()
        }
    }
}

fn ring(level: &Level, ring: &[Blocker]) -> String {
    let pieces: Vec<usize> = ring.iter().map(|blocker| blocker.piece).collect();
    match ring {
        [] => "the pieces are jammed".into(),
        [only] => format!("{} {}", id(level, only.piece), meets(level, only)),
        [first, second, ..] if first.piece == second.piece => {
            format!("{} has no way out in any direction", id(level, first.piece))
        }
        [_, _] => format!("{} block each other", list(level, &pieces)),
        _ => format!("{} block each other in a ring", list(level, &pieces)),
    }
}

/// The lines that spell out a jam: each blocker of its ring, and who is stuck.
pub fn jam_details(level: &Level, jam: &Jam) -> Vec<String> {
    let mut lines = Vec::new();
    for link in jam.ring.iter().take(MOST_LISTED) {
        lines.push(blocker(level, link));
        if level.piece(link.piece).directions().has_choice() {
            let in_ring = |other: &Blocker| {
                jam.ring.iter().any(|b| (b.piece, b.direction) == (other.piece, other.direction))
            };
            let other_ways =
                jam.blockers.iter().filter(|other| other.piece == link.piece && !in_ring(other));
            lines.extend(other_ways.map(|other| blocker(level, other)));
        }
    }
    if jam.ring.len() > MOST_LISTED {
        lines.push(format!("and so on, round a ring of {}", jam.ring.len()));
    }
    let (stuck, all) = (jam.stuck.len(), level.piece_count());
    lines.push(format!("stuck: {} ({stuck} of {})", list(level, &jam.stuck), count(all, "pieces")));
    lines
}

/// Why a search stopped, and what it had proven by then.
pub fn undecided(undecided: &Undecided) -> String {
    let why = match undecided.reason {
        Stop::Time => "time ran out",
        Stop::Memory => "memory ran out",
        Stop::States => "the bound on positions was reached",
        Stop::Cancelled => "the search was cancelled",
    };
    let bound =
        bracket(undecided.lower_bound, undecided.upper_bound).map(|text| format!("; {text}"));
    format!("{why} after {}{}", count(undecided.states, "positions"), bound.unwrap_or_default())
}

/// What is known of the length of a shortest solution, if anything is.
pub fn bracket(lower_bound: Option<usize>, upper_bound: Option<usize>) -> Option<String> {
    match (lower_bound, upper_bound) {
        (Some(least), Some(most)) => {
            Some(format!("the shortest solution is between {least} and {most} long"))
        }
        (Some(least), None) => Some(format!("no solution is shorter than {least}")),
        (None, most) => most.map(|most| format!("the shortest solution is at most {most} long")),
    }
}

/// Why `turn` is not allowed.
pub fn illegal(level: &Level, turn: &Move, reason: &Illegal) -> String {
    if turn.piece >= level.piece_count() || *reason == Illegal::NoSuchPiece {
        return "the level has no such piece".into();
    }
    let piece = id(level, turn.piece);
    match reason {
        Illegal::NoSuchPiece | Illegal::Gone => format!("{piece} has left already"),
        Illegal::WrongDirection(direction) => {
            format!(
                "{piece} may not go {}, only {}",
                way(*direction),
                level.piece(turn.piece).directions()
            )
        }
        Illegal::Blocked(hit) if hit.piece == turn.piece => blocker(level, hit),
        Illegal::Blocked(hit) => {
            format!("{piece} is linked to {}, and {}", id(level, hit.piece), blocker(level, hit))
        }
        Illegal::CannotStop => format!("{piece} may not stop on the board under the exit rule"),
        Illegal::CannotLeave => {
            format!("{piece} may not leave the board, as its target is not \"out\"")
        }
    }
}

/// How a replay of `moves` ended.
pub fn replay(level: &Level, moves: &[Move], metric: Metric, replay: &Replay) -> String {
    let played = length(level, metric.length(moves), metric);
    match replay {
        Replay::Won => format!("valid: wins in {played}"),
        Replay::StopsShort { unfinished } => {
            let state =
                if level.rule() == Rule::Exit { "still on the board" } else { "not at the target" };
            format!(
                "incomplete: legal for {played}, but stops short; {state}: {}",
                list(level, unfinished)
            )
        }
        Replay::Illegal { index, reason } => {
            let why = moves.get(*index).map(|turn| illegal(level, turn, reason));
            format!("illegal: move {}: {}", index + 1, why.unwrap_or_default())
        }
    }
}

/// What is likely a mistake.
pub fn warning(level: &Level, warning: &Warning) -> String {
    match warning {
        Warning::CrossesOwnBody { piece, at } => {
            format!("the head of {} crosses its own body at {at}", id(level, *piece))
        }
        Warning::Duplicate { of } => format!("a duplicate of {}", printable(of)),
        Warning::Text(message) => printable(message).into_owned(),
    }
}

/// Such as `turn 0 up` or `remove 1`.
pub fn mend(level: &Level, mend: Mend) -> String {
    let piece = id(level, mend.piece());
    match mend {
        Mend::Turn(_, direction) => format!("turn {piece} {}", way(direction)),
        Mend::Reverse(_) => format!("reverse {piece}"),
        Mend::Remove(_) => format!("remove {piece}"),
    }
}
