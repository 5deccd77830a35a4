//! The JSON form of each answer. Each function returns a value to hand to a serialiser.

use std::collections::BTreeSet;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::{proof, words};
use crate::format::to_json;
use crate::{
    Attempt, Blocker, Cell, DeadEnds, Effect, Error, Exploration, Hint, Illegal, Level, Mend,
    Metric, Motion, Move, Need, Obstacle, Outcome, Proof, Replay, Report, Stranded, Trap,
    Undecided, UnmetNeed, Verdict, Warning,
};

/// What `solve --json` prints.
pub fn attempt<'a>(level: &'a Level, attempt: &'a Attempt) -> impl Serialize {
    Named(level, attempt)
}

/// The same as [`attempt`], without the key `best`.
pub fn outcome<'a>(level: &'a Level, outcome: &'a Outcome) -> impl Serialize {
    Named(level, outcome)
}

/// What `check --json` prints.
pub fn report<'a>(level: &'a Level, report: &'a Report) -> impl Serialize {
    Named(level, report)
}

/// What `explore --json` prints.
pub fn exploration<'a>(
    level: &'a Level,
    found: &'a Result<Exploration, Undecided>,
) -> impl Serialize {
    Named(level, found)
}

/// What `next --json` prints.
pub fn hint<'a>(level: &'a Level, hint: &'a Result<Hint, Undecided>) -> impl Serialize {
    Named(level, hint)
}

/// What `verify --json` prints. `best` is the solver's outcome, if it was asked for the shortest.
pub fn replay<'a>(
    level: &'a Level,
    moves: &'a [Move],
    metric: Metric,
    replay: &'a Replay,
    best: Option<&'a Outcome>,
) -> impl Serialize {
    Replayed { level, moves, metric, replay, best }
}

/// A move, such as `{"piece": "2", "out": "R"}`.
pub fn turn<'a>(level: &'a Level, turn: &'a Move) -> impl Serialize {
    Named(level, turn)
}

/// What a move did: the move in full, and the ids of the pieces that it moved, took off the board,
/// stripped of a layer and unlocked, with the cells of spent deflectors and the indices of opened doors.
pub fn effect<'a>(level: &'a Level, effect: &'a Effect) -> impl Serialize {
    Named(level, effect)
}

/// A blocker, such as `{"piece": "0", "direction": "R", "by": "1", "at": [2, 1]}`.
pub fn blocker<'a>(level: &'a Level, blocker: &'a Blocker) -> impl Serialize {
    Named(level, blocker)
}

/// The value of the key `warnings`.
pub fn warnings<'a>(level: &'a Level, warnings: &'a [Warning]) -> impl Serialize {
    Named(level, warnings)
}

/// What stands in a pack's answers for a level that could not be read.
pub fn invalid<'a>(name: Option<&'a str>, error: &'a Error) -> impl Serialize {
    Invalid { name, error }
}

/// A value whose piece indices refer to a level.
struct Named<'a, T: ?Sized>(&'a Level, &'a T);

/// Writes its keys into an object that may hold other keys too.
trait Entries {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error>;
}

impl<T: Entries> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.1.write(self.0, &mut map)?;
        map.end()
    }
}

impl<T: Entries> Serialize for Named<'_, [T]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|item| Named(self.0, item)))
    }
}

fn ids<'a>(level: &'a Level, pieces: &[usize]) -> Vec<&'a str> {
    pieces.iter().map(|&piece| level.piece(piece).id()).collect()
}

/// Four decimals are plenty for a share or a mean.
fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}

impl Entries for Move {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("piece", level.piece(self.piece).id())?;
        if !self.path.is_empty() {
            map.serialize_entry(
                "path",
                &self.path.iter().map(|step| step.letter()).collect::<String>(),
            )?;
        }
        self.out.map_or(Ok(()), |out| map.serialize_entry("out", &out))
    }
}

impl Entries for Effect {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        let those = |wanted: fn(&Motion) -> bool| -> Vec<&str> {
            self.motions
                .iter()
                .filter(|motion| wanted(motion))
                .map(|motion| level.piece(motion.piece).id())
                .collect()
        };
        let passed = self
            .motions
            .iter()
            .flat_map(|motion| &motion.deflectors)
            .map(|&index| level.deflectors()[index]);
        let spent: BTreeSet<Cell> =
            passed.filter(|deflector| deflector.once).map(|deflector| deflector.cell).collect();
        map.serialize_entry("move", &Named(level, &self.turn))?;
        map.serialize_entry("moved", &those(|_| true))?;
        map.serialize_entry("left", &those(|motion| motion.out.is_some() && !motion.sheds))?;
        map.serialize_entry("shed", &those(|motion| motion.sheds))?;
        map.serialize_entry("spent", &spent)?;
        map.serialize_entry("unlocked", &ids(level, &self.unlocked))?;
        map.serialize_entry("opened", &self.opened)
    }
}

fn write_need<M: SerializeMap>(
    needs: &[Need],
    unmet: UnmetNeed,
    map: &mut M,
) -> Result<(), M::Error> {
    map.serialize_entry("counter", &needs[unmet.need].counter)?;
    map.serialize_entry("needs", &needs[unmet.need].count)?;
    map.serialize_entry("reached", &unmet.reached)
}

impl Entries for Blocker {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        let (by, obstacle) = match self.by {
            Obstacle::Piece(other) => (Some(level.piece(other).id()), None),
            Obstacle::Wall | Obstacle::Loop | Obstacle::Edge => (None, None),
            Obstacle::OpenEdge => (None, Some("open_edge")),
            Obstacle::Fence => (None, Some("fence")),
            Obstacle::Floor => (None, Some("floor")),
            Obstacle::Door(_) => (None, Some("door")),
            Obstacle::ShutDoor(..) => (None, Some("shut_door")),
            Obstacle::Lock(_) => (None, Some("lock")),
        };
        map.serialize_entry("piece", level.piece(self.piece).id())?;
        map.serialize_entry("direction", &self.direction)?;
        map.serialize_entry("by", &by)?;
        map.serialize_entry("at", &self.at)?;
        obstacle.map_or(Ok(()), |obstacle| map.serialize_entry("obstacle", obstacle))?;
        match self.by {
            Obstacle::ShutDoor(door, unmet) => write_need(&level.doors()[door].needs, unmet, map),
            Obstacle::Lock(unmet) => write_need(level.piece(self.piece).needs(), unmet, map),
            _ => Ok(()),
        }
    }
}

impl Entries for (usize, Trap) {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        let (piece, trap) = *self;
        map.serialize_entry("piece", level.piece(piece).id())?;
        match trap {
            Trap::NoExit => map.serialize_entry("why", "no_exit")?,
            Trap::BoxedIn => map.serialize_entry("why", "boxed_in")?,
            Trap::Lock(unmet) => {
                map.serialize_entry("why", "lock")?;
                write_need(level.piece(piece).needs(), unmet, map)?;
            }
            Trap::ShutDoor(door, unmet) => {
                map.serialize_entry("why", "shut_door")?;
                write_need(&level.doors()[door].needs, unmet, map)?;
            }
        }
        map.serialize_entry("message", &proof::trap(level, piece, trap))
    }
}

impl Entries for Proof {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        match self {
            Self::Jam(jam) => {
                map.serialize_entry("stuck", &ids(level, &jam.stuck))?;
                map.serialize_entry("blockers", &Named(level, &jam.blockers[..]))?;
                map.serialize_entry("ring", &Named(level, &jam.ring[..]))
            }
            Self::Exhausted { states } => map.serialize_entry("states", states),
            Self::Unreachable { piece } => {
                map.serialize_entry("unreachable", level.piece(*piece).id())
            }
            Self::Parity => map.serialize_entry("parity", &true),
            Self::Stranded(Stranded { pieces, states, .. }) => {
                let stuck: Vec<usize> = pieces.iter().map(|&(piece, _)| piece).collect();
                map.serialize_entry("stuck", &ids(level, &stuck))?;
                map.serialize_entry("reasons", &Named(level, &pieces[..]))?;
                map.serialize_entry("states", states)
            }
            Self::MoveLimit { move_limit, lower_bound } => {
                map.serialize_entry("move_limit", move_limit)?;
                map.serialize_entry("lower_bound", lower_bound)
            }
        }
    }
}

impl Entries for Undecided {
    fn write<M: SerializeMap>(&self, _: &Level, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("limit", &self.reason)?;
        map.serialize_entry("states", &self.states)?;
        self.lower_bound.map_or(Ok(()), |bound| map.serialize_entry("lower_bound", &bound))?;
        self.upper_bound.map_or(Ok(()), |bound| map.serialize_entry("upper_bound", &bound))
    }
}

/// The keys that `solve` and `check` share, after `name` and `verdict`.
fn write_evidence<M: SerializeMap>(
    level: &Level,
    outcome: &Outcome,
    map: &mut M,
) -> Result<(), M::Error> {
    map.serialize_entry("length", &outcome.solution().map(|solution| solution.moves.len()))?;
    if level.has_wins_of_different_lengths() {
        map.serialize_entry(
            "optimal",
            &outcome.solution().is_some_and(|solution| solution.optimal),
        )?;
    }
    match outcome {
        Outcome::Solved(_) => Ok(()),
        Outcome::Unsolvable(proof) => {
            map.serialize_entry("proof", &Named(level, proof))?;
            map.serialize_entry("reason", &words::proof(level, proof))
        }
        Outcome::Unknown(undecided) => {
            undecided.write(level, map)?;
            map.serialize_entry("reason", &words::undecided(undecided))
        }
    }
}

impl Entries for Outcome {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        let moves: &[Move] = match self {
            Self::Solved(solution) => &solution.moves,
            Self::Unsolvable(Proof::Jam(jam)) => &jam.cleared,
            Self::Unsolvable(Proof::Stranded(stranded)) => &stranded.cleared,
            Self::Unsolvable(_) | Self::Unknown(_) => &[],
        };
        map.serialize_entry("name", &level.name())?;
        map.serialize_entry("verdict", &self.verdict())?;
        map.serialize_entry("moves", &Named(level, moves))?;
        write_evidence(level, self, map)
    }
}

impl Entries for Attempt {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        self.outcome.write(level, map)?;
        self.best.as_deref().map_or(Ok(()), |best| map.serialize_entry("best", &Named(level, best)))
    }
}

impl Entries for Result<Hint, Undecided> {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        let verdict = match self {
            Ok(Hint { remaining: Some(_), .. }) => Verdict::Solved,
            Ok(_) => Verdict::Unsolvable,
            Err(_) => Verdict::Unknown,
        };
        let hint = self.as_ref().ok();
        map.serialize_entry("name", &level.name())?;
        map.serialize_entry("verdict", &verdict)?;
        map.serialize_entry(
            "move",
            &hint.and_then(|hint| hint.next.as_ref()).map(|turn| Named(level, turn)),
        )?;
        map.serialize_entry("remaining", &hint.and_then(|hint| hint.remaining))?;
        self.as_ref().err().map_or(Ok(()), |undecided| undecided.write(level, map))
    }
}

impl Entries for Warning {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        match self {
            Self::CrossesOwnBody { piece, at } => {
                map.serialize_entry("kind", "own_body")?;
                map.serialize_entry("piece", level.piece(*piece).id())?;
                map.serialize_entry("at", at)?;
            }
            Self::LoneLink { piece } => {
                map.serialize_entry("kind", "lone_link")?;
                map.serialize_entry("piece", level.piece(*piece).id())?;
            }
            Self::Duplicate { of } => {
                map.serialize_entry("kind", "duplicate")?;
                map.serialize_entry("of", of)?;
            }
            Self::WrongLength { stated, shortest } => {
                map.serialize_entry("kind", "wrong_length")?;
                map.serialize_entry("stated", stated)?;
                map.serialize_entry("shortest", shortest)?;
            }
            Self::Text(_) => map.serialize_entry("kind", "text")?,
        }
        map.serialize_entry("message", &words::warning(level, self))
    }
}

impl Entries for Mend {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        let edit = match self {
            Self::Turn(..) => "turn",
            Self::Reverse(_) => "reverse",
            Self::Remove(_) => "remove",
        };
        map.serialize_entry("edit", edit)?;
        map.serialize_entry("piece", level.piece(self.piece()).id())?;
        if let Self::Turn(_, direction) = self {
            map.serialize_entry("direction", direction)?;
        }
        map.serialize_entry("message", &words::mend(level, *self))
    }
}

impl Entries for Report {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("name", &level.name())?;
        map.serialize_entry("verdict", &self.outcome.verdict())?;
        map.serialize_entry("pieces", &level.piece_count())?;
        write_evidence(level, &self.outcome, map)?;
        map.serialize_entry("fill", &rounded(self.fill))?;
        if !level.rule().lets_pieces_stop() {
            let difficulty = self.difficulty.as_ref();
            map.serialize_entry("free_at_start", &self.free_at_start)?;
            map.serialize_entry("depth", &difficulty.map(|measured| measured.depth))?;
            map.serialize_entry(
                "mean_free",
                &difficulty.map(|measured| rounded(measured.mean_free)),
            )?;
            map.serialize_entry(
                "forced_share",
                &difficulty.map(|measured| rounded(measured.forced_share)),
            )?;
        } else {
            let figures = self.move_difficulty;
            map.serialize_entry(
                "blocked_share",
                &figures.and_then(|it| it.blocked_share).map(rounded),
            )?;
            map.serialize_entry("movable_at_start", &figures.map(|it| it.movable_at_start))?;
            map.serialize_entry("mean_movable", &figures.map(|it| rounded(it.mean_movable)))?;
            map.serialize_entry("pieces_moved", &figures.map(|it| it.pieces_moved))?;
            map.serialize_entry("moves_aside", &figures.map(|it| it.moves_aside))?;
        }
        let dead_ends = match (&self.dead_ends, &self.outcome) {
            (Some(DeadEnds::Yes(_)), _) => Some(true),
            // What cannot be won cannot be lost by a wrong move either.
            (Some(DeadEnds::No), _) | (None, Outcome::Unsolvable(_)) => Some(false),
            _ => None,
        };
        map.serialize_entry("dead_ends", &dead_ends)?;
        if let Some(DeadEnds::Yes(moves)) = &self.dead_ends {
            map.serialize_entry("dead_end", &Named(level, &moves[..]))?;
        }
        map.serialize_entry("warnings", &Named(level, &self.warnings[..]))?;
        if self.outcome.verdict() == Verdict::Unsolvable {
            map.serialize_entry("mends", &Named(level, &self.mends[..]))?;
        }
        level.meta().map_or(Ok(()), |meta| map.serialize_entry("meta", &one_line(meta)))
    }
}

/// JSON text as a value. A line end in it can only stand between two tokens.
fn one_line(json: &str) -> Option<Box<RawValue>> {
    RawValue::from_string(json.trim().replace(['\n', '\r'], " ")).ok()
}

impl Entries for Result<Exploration, Undecided> {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("name", &level.name())?;
        let found = match self {
            Ok(found) => found,
            Err(undecided) => {
                map.serialize_entry("verdict", &Verdict::Unknown)?;
                undecided.write(level, map)?;
                return map.serialize_entry("reason", &words::undecided(undecided));
            }
        };
        let hardest = found.hardest.as_ref().and_then(|level| one_line(&to_json(level)));
        let verdict = if hardest.is_some() { Verdict::Solved } else { Verdict::Unsolvable };
        map.serialize_entry("verdict", &verdict)?;
        map.serialize_entry("positions", &found.positions)?;
        map.serialize_entry("by_distance", &found.by_distance)?;
        map.serialize_entry("shortest_solutions", &found.shortest_solutions)?;
        map.serialize_entry("hardest", &hardest)
    }
}

struct Replayed<'a> {
    level: &'a Level,
    moves: &'a [Move],
    metric: Metric,
    replay: &'a Replay,
    best: Option<&'a Outcome>,
}

impl Serialize for Replayed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { level, moves, metric, replay, best } = *self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &level.name())?;
        map.serialize_entry("valid", &(*replay == Replay::Won))?;
        match replay {
            Replay::Won => {
                map.serialize_entry("result", "won")?;
                map.serialize_entry("length", &metric.length_on(level, moves))?;
            }
            Replay::StopsShort { unfinished, unmet_goals } => {
                map.serialize_entry("result", "incomplete")?;
                map.serialize_entry("unfinished", &ids(level, unfinished))?;
                if !unmet_goals.is_empty() {
                    map.serialize_entry("unmet_goals", unmet_goals)?;
                }
            }
            Replay::Illegal { index, reason } => {
                map.serialize_entry("result", "illegal")?;
                map.serialize_entry("move_number", &(index + 1))?;
                if let Illegal::Blocked(blocker) = reason {
                    map.serialize_entry("blocker", &Named(level, blocker))?;
                }
            }
        }
        if let Some(best) = best {
            let shortest = best.solution().filter(|best| best.optimal).map(|best| best.moves.len());
            map.serialize_entry(
                "shortest",
                &shortest.map(|shortest| metric.length_on(level, moves) == shortest),
            )?;
            map.serialize_entry("shortest_length", &shortest)?;
        }
        map.serialize_entry("message", &words::replay(level, moves, metric, replay))?;
        map.end()
    }
}

struct Invalid<'a> {
    name: Option<&'a str>,
    error: &'a Error,
}

impl Serialize for Invalid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("verdict", "invalid")?;
        map.serialize_entry("error", &self.error.to_string())?;
        if let Some(location) = self.error.location() {
            map.serialize_entry("line", &location.line)?;
            map.serialize_entry("column", &location.column)?;
        }
        map.end()
    }
}
