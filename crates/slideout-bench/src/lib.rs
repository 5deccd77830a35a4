//! The harness that the benchmarks share.
//!
//! Machines are noisy, so contenders take turns within one run, each keeps its best time, and
//! goals are stated as ratios.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

/// Runs the contenders in turn, `rounds` times over, and returns the best time of each.
pub fn race<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    for _ in 0..rounds {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let start = Instant::now();
            contender();
            *best = (*best).min(start.elapsed());
        }
    }
    best
}

/// The range in which a figure should lie.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// The figure should be this or more.
    AtLeast(f64),
    /// The figure should be this or less.
    AtMost(f64),
    /// The figure is only reported.
    None,
}

/// Prints a figure, and whether it meets its goal.
pub fn report(what: &str, figure: f64, goal: Goal) {
    let verdict = |met: bool| if met { "met" } else { "MISSED" };
    let goal = match goal {
        Goal::AtLeast(least) => format!("  (goal >= {least}: {})", verdict(figure >= least)),
        Goal::AtMost(most) => format!("  (goal <= {most}: {})", verdict(figure <= most)),
        Goal::None => String::new(),
    };
    println!("{what}: {figure:.2}{goal}");
}

/// Prints `numerator / denominator` beside both times, and whether it meets its goal.
pub fn report_ratio(what: &str, numerator: Duration, denominator: Duration, goal: Goal) {
    let what = format!("{what} [{numerator:.2?} / {denominator:.2?}]");
    report(&what, numerator.div_duration_f64(denominator), goal);
}

/// The path of a corpus file, or `None` (with a note) when `SLIDEOUT_CORPUS` is not set.
pub fn corpus(file: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("SLIDEOUT_CORPUS");
    if folder.is_none() {
        println!("{file}: skipped, as SLIDEOUT_CORPUS is not set");
    }
    Some(PathBuf::from(folder?).join(file))
}

/// Builds the `slideout` binary for release and returns its path.
pub fn binary() -> PathBuf {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--package", "slideout-cli"])
        .status()
        .expect("cargo starts");
    assert!(status.success(), "the binary builds");
    // A benchmark runs from `release/deps`, and the binary lands in `release`.
    let benchmark = std::env::current_exe().expect("the benchmark has a path");
    let release = benchmark.ancestors().nth(2).expect("a target folder");
    release.join(format!("slideout{}", std::env::consts::EXE_SUFFIX))
}
