//! Lower bounds on the length of a solution.

mod blockers;
mod lone_distance;
mod pattern_database;

pub(super) use blockers::Blockers;
pub(super) use lone_distance::LoneDistances;
pub(super) use pattern_database::{PatternDatabases, TileGoal};
