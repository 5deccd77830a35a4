//! Every mechanic under every rule: against a plain twin, against known answers, and one by one.

mod crowded;
mod doors;
mod examples;
mod known;
mod properties;
pub(crate) mod random;
mod twin;
