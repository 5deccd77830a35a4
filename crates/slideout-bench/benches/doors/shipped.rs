//! A pack of real door levels: how soon they are won, how well, and whether hints lead on.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use slideout::format::to_json;
use slideout::{Budget, Game, Level, Options, Replay, check, hint, solve, verify};
use slideout_bench::{Goal, report};

pub fn measure(levels: &[Level]) {
    println!("{} shipped levels", levels.len());
    let options = Options::default().budget(Budget::default().timeout(Duration::from_secs(2)));
    let length = |level: &Level| {
        let outcome = solve(level, &options);
        let found = outcome.solution().unwrap_or_else(|| panic!("{:?} is not won", level.name()));
        assert_eq!(verify(level, &found.moves), Replay::Won);
        found.moves.len() as f64
    };
    let mut times = Vec::new();
    let lengths: Vec<f64> = levels.iter().map(|it| timed(&mut times, || length(it))).collect();
    report_times("solve", &mut times, Goal::AtMost(0.2));
    report("  the moves of all wins", lengths.iter().sum(), Goal::None);

    let gaps = levels.iter().zip(&lengths).map(|(level, &own)| {
        let other = length(&mirror_image(level));
        100.0 * (own - other).abs() / own.min(other)
    });
    let mean = gaps.sum::<f64>() / levels.len() as f64;
    report("  a mirror image's length differs by, %", mean, Goal::AtMost(6.0));

    for level in levels {
        let checked = timed(&mut times, || check(level, &Options::default()));
        assert!(checked.outcome.solution().is_some());
    }
    report_times("check", &mut times, Goal::AtMost(0.2));

    // Following hints takes many searches, so a third of the levels must do.
    let sample = levels.iter().step_by(3);
    let moves: usize = sample.map(|level| follow_fresh_hints(level, &mut times)).sum();
    report_times("a fresh hint", &mut times, Goal::None);
    let direct: f64 = lengths.iter().step_by(3).sum();
    report("  wins by fresh hints / wins by solve", moves as f64 / direct, Goal::None);
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), work());
    times.push(start.elapsed());
    result
}

fn report_times(what: &str, times: &mut Vec<Duration>, goal: Goal) {
    times.sort_unstable();
    report(&format!("  {what}, median, s"), times[times.len() / 2].as_secs_f64(), goal);
    report(&format!("  {what}, slowest, s"), times[times.len() - 1].as_secs_f64(), Goal::None);
    times.clear();
}

/// The number of moves to the win. Each position is a level of its own, so nothing is remembered.
fn follow_fresh_hints(level: &Level, times: &mut Vec<Duration>) -> usize {
    let (mut game, mut seen) = (Game::new(level), HashSet::new());
    while !game.is_won() {
        let now = game.to_level();
        assert!(seen.insert(to_json(&now)), "the hints for {:?} run in a circle", level.name());
        let turn = timed(times, || hint(&now, &Options::default())).unwrap().next.unwrap();
        game = Game::new(&now);
        game.play(&turn).unwrap();
    }
    seen.len()
}

/// The level with left and right swapped, and its pieces in another order.
fn mirror_image(level: &Level) -> Level {
    fn flip(key: &str, value: &mut Value, last_column: u64) {
        let swap = |side| match side {
            'L' => 'R',
            'R' => 'L',
            other => other,
        };
        match value {
            Value::Object(keys) => keys.iter_mut().for_each(|(key, it)| flip(key, it, last_column)),
            Value::Array(items) => match items.first().and_then(Value::as_u64) {
                Some(x) => items[0] = json!(last_column - x),
                None => items.iter_mut().for_each(|item| flip(key, item, last_column)),
            },
            Value::String(sides) if ["side", "directions"].contains(&key) => {
                *sides = sides.chars().map(swap).collect();
            }
            _ => {}
        }
    }
    let mut json: Value = serde_json::from_str(&to_json(level)).unwrap();
    json["meta"] = Value::Null;
    flip("", &mut json, u64::from(level.width() - 1));
    json["pieces"].as_array_mut().unwrap().shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    json.to_string().parse().unwrap()
}
