//! What a caller asks of a solver.

use crate::{Budget, Metric};

/// What to ask of a solver. The default is a shortest solution in moves, on the default budget.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The unit in which a `slide` solution is shortest.
    pub metric: Metric,
    /// Whether any `slide` solution will do, which reaches much larger levels.
    pub any: bool,
    /// What a search may spend.
    pub budget: Budget,
}

impl Options {
    /// Sets [`metric`](field@Self::metric).
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets [`any`](field@Self::any).
    #[must_use]
    pub fn any(self, any: bool) -> Self {
        Self { any, ..self }
    }

    /// Sets [`budget`](field@Self::budget).
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}
