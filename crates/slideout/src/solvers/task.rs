//! What a solver is asked.

use crate::rules::Position;
use crate::{Budget, Metric, Options};

/// A position to be solved. Solvers leave its move limit aside, and heed `longest` instead.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) position: &'a Position,
    pub(crate) metric: Metric,
    /// Whether a solution need not be the shortest.
    pub(crate) any: bool,
    /// No longer solution is of use. A solver that has proven all to be longer may stop, and answer
    /// "unknown" with that lower bound. It may also ignore this.
    pub(crate) longest: usize,
    pub(crate) budget: &'a Budget,
}

impl<'a> Task<'a> {
    pub(super) fn new(position: &'a Position, options: &'a Options) -> Self {
        let metric = options.metric.on(&position.mechanics().level);
        Self { position, metric, any: options.any, longest: usize::MAX, budget: &options.budget }
    }
}
