//! A level, compiled to the mechanics that it uses.

use super::doors::Doors;
use super::fences::Fences;
use super::floors::Floors;
use super::goals::Goals;
use super::locks::Locks;
use crate::{Edge, Level, Rule};

/// What a level asks of whoever plays it. A mechanic that it does not use is `None` or `false`.
///
/// A fast path takes a level by destructuring this in full, without `..`. So a new field does not
/// compile until someone has decided, for each fast path, whether it can handle that mechanic.
#[derive(Debug)]
pub(crate) struct Mechanics {
    /// What every level has: a board, walls, and pieces with their shapes and directions.
    pub(crate) level: Level,
    pub(crate) rule: Rule,
    pub(crate) snakes: bool,
    pub(crate) deflectors: bool,
    pub(crate) links: bool,
    pub(crate) layers: bool,
    pub(crate) edge: Edge,
    pub(crate) fences: Option<Fences>,
    pub(crate) doors: Option<Doors>,
    pub(crate) floors: Option<Floors>,
    pub(crate) locks: Option<Locks>,
    pub(crate) targets: Targets,
    pub(crate) goals: Option<Goals>,
    pub(crate) move_limit: Option<usize>,
}

/// Which pieces have somewhere to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Targets {
    /// Every piece must leave.
    AllOut,
    /// Only those that have a [`Target`](crate::Target), which may be a cell.
    Chosen,
}

impl Mechanics {
    pub(super) fn of(level: &Level) -> Self {
        Self {
            level: level.clone(),
            rule: level.rule(),
            snakes: level.has_snakes(),
            deflectors: !level.deflectors().is_empty(),
            links: level.links().iter().any(|members| members.len() > 1),
            layers: level.pieces_with_extras().any(|piece| piece.colors().len() > 1),
            edge: level.edge(),
            fences: Fences::of(level),
            doors: Doors::of(level),
            floors: Floors::of(level),
            locks: Locks::of(level),
            targets: if level.has_chosen_targets() { Targets::Chosen } else { Targets::AllOut },
            goals: Goals::of(level),
            move_limit: level.move_limit(),
        }
    }
}
