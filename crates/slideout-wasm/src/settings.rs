//! The options object of a call. One type serves all calls, which keeps the module small.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use slideout::format::ReadOptions;
use slideout::{Budget, Error, Options, route};

use crate::Answer;
use crate::failure::Failure;
use crate::listeners;

/// WebAssembly has 4 GiB in all, and cannot always reuse what a growing table leaves behind.
const MOST_MEMORY: u64 = 1 << 30;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    format: Option<String>,
    rule: Option<String>,
    directions: Option<String>,
    metric: Option<String>,
    any: bool,
    timeout_ms: Option<f64>,
    max_memory: Option<u64>,
    max_states: Option<u64>,
    pub(crate) shortest: bool,
    pub(crate) title: String,
    pub(crate) solution: bool,
    pub(crate) steps: bool,
    notation: Option<String>,
    counts: Option<String>,
    pub(crate) y_up: bool,
    trace: bool,
}

/// Reads what was a JavaScript object, in whose text a position would mean nothing to the caller.
pub(crate) fn from_json<T: DeserializeOwned>(json: &str, what: &str) -> Answer<T> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
        Failure::invalid(format!("in {what}: {why}"))
    })
}

fn word<T: FromStr<Err = Error>>(text: &Option<String>) -> Result<Option<T>, Error> {
    text.as_deref().map(str::parse).transpose()
}

impl Settings {
    pub(crate) fn parse(json: &str) -> Answer<Self> {
        from_json(json, "the options")
    }

    pub(crate) fn reading(&self) -> Answer<ReadOptions> {
        let options = ReadOptions::default().format(word(&self.format)?).rule(word(&self.rule)?);
        Ok(options.directions(word(&self.directions)?))
    }

    pub(crate) fn routing(&self) -> Answer<route::Options> {
        let options = route::Options::default().y_up(self.y_up).trace(self.trace);
        Ok(options.notation(word(&self.notation)?).counts(word(&self.counts)?))
    }

    pub(crate) fn solving(&self) -> Answer<Options> {
        let cancelled = Arc::new(AtomicBool::new(false));
        let mut budget = Budget::default()
            .max_memory(self.max_memory.unwrap_or(MOST_MEMORY).min(MOST_MEMORY))
            .max_states(self.max_states.unwrap_or(u64::MAX))
            .cancel_on(Arc::clone(&cancelled))
            .on_progress(move |progress| {
                let stop = listeners::report(progress.states as f64, progress.lower_bound);
                cancelled.fetch_or(stop, Ordering::Relaxed);
            });
        if let Some(milliseconds) = self.timeout_ms {
            if milliseconds < 0.0 {
                return Err(Failure::invalid("in the options: timeout_ms is negative"));
            }
            budget = budget.timeout(Duration::from_micros((milliseconds * 1e3) as u64));
        }
        let metric = word(&self.metric)?.unwrap_or_default();
        Ok(Options::default().metric(metric).any(self.any).budget(budget))
    }
}
