//! The hard `slide` levels of the corpus.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use slideout::format::read_levels;
use slideout::{Attempt, Budget, Level, Options, Outcome, Replay};
use slideout_bench::{Goal, corpus, race, report, report_ratio};

/// A name, and what it measures.
pub type Row = (&'static str, fn());

pub const ROWS: [Row; 10] = [
    ("cars", cars),
    ("bracket", bracket),
    ("tiles", tiles),
    ("pandemonium", || packed("pandemonium", 80)),
    ("c71", || packed("c71", 79)),
    ("winter", || packed("Climb 15 Winter", 101)),
    ("summer", || packed("Climb 15 Summer", 132)),
    ("threads", threads),
    ("any-tiles", any_tiles),
    ("any-hard", any_hard),
];

pub fn levels_of(file: &str) -> Vec<Level> {
    let read = |path| read_levels(&std::fs::read_to_string(path).unwrap()).unwrap();
    corpus(file).map(read).unwrap_or_default()
}

fn named(name: &str) -> Level {
    levels_of("hard.jsonl").into_iter().find(|level| level.name() == Some(name)).unwrap()
}

fn meta(level: &Level, key: &str) -> Option<usize> {
    let meta: serde_json::Value = serde_json::from_str(level.meta()?).unwrap();
    meta[key].as_u64().map(|number| number as usize)
}

/// An attempt, the length of its win, which is replayed, and its seconds.
fn timed(level: &Level, options: &Options) -> (Attempt, Option<usize>, f64) {
    let start = Instant::now();
    let attempt = slideout::attempt(level, options);
    let seconds = start.elapsed().as_secs_f64();
    let win = attempt.outcome.solution().map(|found| &found.moves).or(attempt.best.as_ref());
    assert!(win.is_none_or(|moves| slideout::verify(level, moves) == Replay::Won));
    let length = win.map(Vec::len);
    (attempt, length, seconds)
}

/// Reports the time that it takes to prove a length, or how far the search came.
fn prove(name: &str, known: usize, budget: Budget, goal: Goal) {
    match timed(&named(name), &Options::default().budget(budget)) {
        (Attempt { outcome: Outcome::Solved(_), .. }, length, seconds) => {
            report(&format!("{name}, {known} moves proven, seconds"), seconds, goal);
            assert_eq!(length, Some(known));
        }
        (attempt, ..) => println!("{name}: MISSED, {:?}", attempt.outcome),
    }
}

fn cars() {
    prove("uva-9x9_5", 22, Budget::default(), Goal::AtMost(5.0));
    prove("uva-9x9_6", 18, Budget::default(), Goal::AtMost(5.0));
}

fn bracket() {
    let options = Options::default().budget(Budget::default().timeout(Duration::from_secs(10)));
    let (attempt, length, _) = timed(&named("uva-12x12_7"), &options);
    let bound =
        if let Outcome::Unknown(stop) = attempt.outcome { stop.lower_bound } else { length };
    let figure = |length: Option<usize>| length.map_or(f64::NAN, |length| length as f64);
    report("uva-12x12_7 in 10 s, the bound", figure(bound), Goal::AtLeast(20.0));
    report("uva-12x12_7 in 10 s, the win", figure(length), Goal::AtMost(25.0));
}

fn tiles() {
    let (options, mut total) = (Options::default(), 0.0);
    for level in levels_of("korf100.jsonl") {
        let (attempt, length, seconds) = timed(&level, &options);
        assert!(attempt.outcome.solution().is_some() && length == meta(&level, "moves"));
        total += seconds;
    }
    report("korf100.jsonl proven, tables included, seconds", total, Goal::None);
}

fn packed(name: &str, known: usize) {
    let positions = Arc::new(AtomicU64::new(0));
    let noted = positions.clone();
    let budget = Budget::default()
        .threads(2)
        .on_progress(move |progress| noted.store(progress.states, Ordering::Relaxed));
    // Linux starts a new peak of the memory in use.
    _ = std::fs::write("/proc/self/clear_refs", "5");
    prove(name, known, budget, Goal::AtMost(60.0));
    let (positions, status) = (
        positions.load(Ordering::Relaxed) as f64,
        std::fs::read_to_string("/proc/self/status").unwrap_or_default(),
    );
    if let Some(peak) = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1) {
        let what = format!("{name}, bytes for each of {:.0} million positions", positions / 1e6);
        report(&what, peak.parse::<f64>().unwrap() * 1024.0 / positions, Goal::AtMost(16.0));
    }
}

fn threads() {
    let level = named("pandemonium");
    let solve = |threads| {
        slideout::solve(&level, &Options::default().budget(Budget::default().threads(threads)))
    };
    let (mut first, mut second) = (None, None);
    let [one, two] = race(2, [&mut || first = Some(solve(1)), &mut || second = Some(solve(2))]);
    assert_eq!(first, second);
    report_ratio("pandemonium, one thread / two", one, two, Goal::AtLeast(1.7));
}

/// Each level has a budget of its own, so none finds the tables of another.
fn any_tiles() {
    let (mut found, mut shortest) = (0, 0);
    for level in levels_of("korf100.jsonl") {
        let budget = Budget::default().timeout(Duration::from_millis(500));
        found += timed(&level, &Options::default().any(true).budget(budget)).1.expect("a win");
        shortest += meta(&level, "moves").unwrap();
    }
    report(
        "korf100.jsonl, any in 0.5 s each / shortest",
        found as f64 / shortest as f64,
        Goal::AtMost(1.2),
    );
}

fn any_hard() {
    let (mut ratios, mut without_win) = (Vec::new(), 0);
    for level in levels_of("hard.jsonl") {
        let ((_, length, seconds), best) =
            (timed(&level, &Options::default().any(true)), meta(&level, "best"));
        println!(
            "  {}: {length:?} in {seconds:.1} s; the best known is {best:?}",
            level.name().unwrap()
        );
        ratios.extend(length.zip(best).map(|(length, best)| length as f64 / best as f64));
        without_win += u32::from(length.is_none());
    }
    report("hard.jsonl, any: levels without a win", without_win.into(), Goal::AtMost(0.0));
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    report("hard.jsonl, any / the best known, mean", mean, Goal::AtMost(1.5));
}
