//! Lower bounds on the length of a solution.

mod lone_distance;

pub(super) use lone_distance::LoneDistances;
