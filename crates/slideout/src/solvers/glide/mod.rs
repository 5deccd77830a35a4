//! The fast paths for the `glide` rule.

mod robots;
pub(super) mod taps;
mod terrain;
#[cfg(test)]
mod tests;

use super::task::Task;
use crate::Attempt;

pub(super) fn solve(task: &Task<'_>) -> Option<Attempt> {
    robots::solve(task).or_else(|| taps::solve(task))
}
