//! A line on a terminal that shows how long work is getting on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use slideout::Progress;
use slideout::report::words;

/// Work that ends sooner shows nothing.
const QUIET_START: Duration = Duration::from_millis(300);

/// It draws on standard error, and only if that is a terminal. Clones share one line.
#[derive(Clone)]
pub struct ProgressLine(Arc<Shared>);

struct Shared {
    bar: ProgressBar,
    start: Instant,
    is_showing: AtomicBool,
    levels: AtomicU64,
}

impl ProgressLine {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed}  {prefix}{wide_msg}");
        let bar =
            ProgressBar::new_spinner().with_style(style.expect("the template is well formed"));
        Self(Arc::new(Shared {
            bar,
            start: Instant::now(),
            is_showing: false.into(),
            levels: 0.into(),
        }))
    }

    pub fn show_search(&self, Progress { states, lower_bound, upper_bound, .. }: Progress) {
        self.show(|bar| {
            let bracket = words::bracket(lower_bound, upper_bound).map(|text| format!("; {text}"));
            bar.set_message(format!(
                "{} positions{}",
                HumanCount(states),
                bracket.unwrap_or_default()
            ))
        });
    }

    pub fn count_level(&self) {
        let levels = self.0.levels.fetch_add(1, Ordering::Relaxed) + 1;
        self.show(|bar| {
            bar.set_message("");
            bar.set_prefix(format!("levels done: {}  ", HumanCount(levels)));
        });
    }

    /// Takes the line away while something else is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.0.is_showing.load(Ordering::Relaxed) { self.0.bar.suspend(print) } else { print() }
    }

    pub fn finish(&self) {
        if self.0.is_showing.swap(false, Ordering::Relaxed) {
            self.0.bar.finish_and_clear();
        }
    }

    fn show(&self, update: impl FnOnce(&ProgressBar)) {
        if !self.0.bar.is_hidden() && self.0.start.elapsed() >= QUIET_START {
            self.0.is_showing.store(true, Ordering::Relaxed);
            update(&self.0.bar);
            self.0.bar.tick();
        }
    }
}
