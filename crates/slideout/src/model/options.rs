//! What a caller asks of a solver.

use crate::{Budget, Level, Metric};

/// What to ask of a solver. The default is a shortest solution in moves, on the default budget.
///
/// On a level with doors a shortest solution is usually out of reach, so the default there is what
/// [`any`](field@Self::any) asks for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The unit in which a `slide` solution is shortest.
    pub metric: Metric,
    /// Whether to stop at the first win, and spend a fixed amount of work on shortening it. This
    /// reaches much larger levels.
    pub any: bool,
    /// Whether to search on for a shortest solution until the budget ends, even on a level with
    /// doors. It overrides `any`.
    pub shortest: bool,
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

    /// Sets [`shortest`](field@Self::shortest).
    #[must_use]
    pub fn shortest(self, shortest: bool) -> Self {
        Self { shortest, ..self }
    }

    /// Sets [`budget`](field@Self::budget).
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Whether a search of `level` with these options goes on until it has a shortest solution.
    #[doc(hidden)]
    pub fn seeks_shortest(&self, level: &Level) -> bool {
        self.shortest || (!self.any && level.doors().is_empty())
    }
}
