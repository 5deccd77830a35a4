//! Rush Hour and Klotski, which share one hill climb.

pub(super) mod hill_climb;
pub(super) mod klotski;
mod layout;
pub(super) mod rush_hour;
