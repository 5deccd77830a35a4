//! Requests for new levels.

use std::hash::{BuildHasher, RandomState};

use slideout::generate::{Generator, Request, Unmet};

use crate::answer::{Entry, to_json};
use crate::failure::{Failure, FailureKind};
use crate::levels;
use crate::request::Entries;

/// A seed for a request that names none. Nine digits are easy to copy, and exact in any language.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Checks a request with the keys of `generate`, without `command`, to make its levels one by one.
///
/// ```
/// let generator = slideout_api::generator(r#"{"kind": "arrows", "count": 1000000}"#)?;
/// assert_eq!(generator.levels().next().unwrap()?.width(), 20);
/// # Ok::<(), slideout_api::Failure>(())
/// ```
pub fn generator(request: &str) -> Result<Generator, Failure> {
    let entries = Entries::parse(request)?;
    open(entries.untagged()?, &entries)
}

fn open(order: Request, entries: &Entries<'_>) -> Result<Generator, Failure> {
    Ok(Generator::new(&if entries.has("seed") { order } else { order.seed(random_seed()) })?)
}

pub(crate) fn answer(order: Request, entries: &Entries<'_>) -> Result<String, Failure> {
    let generator = open(order, entries)?;
    let levels = generator.levels().map(|level| level.map(|level| levels::object(&level)));
    Ok(to_json(&Entry("levels", levels.collect::<Result<Vec<_>, _>>()?)))
}

impl From<Unmet> for Failure {
    fn from(unmet: Unmet) -> Self {
        Self::new(FailureKind::Unmet, unmet.to_string())
    }
}
