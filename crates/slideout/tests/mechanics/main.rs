//! Every mechanic under every rule: against a plain twin, against known answers, and one by one.

#[path = "../common/mod.rs"]
mod common;
mod crowded;
mod doors;
mod examples;
mod known;
mod properties;
mod random;
mod twin;
