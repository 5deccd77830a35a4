//! What a hint costs through the C library, beside Rust. `python.py` is this for Python.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use slideout::generate::{Generator, Kind, Request};
use slideout::{Game, Level, Options, format};
use slideout_bench::{Goal, report_ratio};

const ROUNDS: usize = 40;

fn output_of(command: &mut Command) -> String {
    let output = command.output().expect("the program starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("it prints text")
}

/// Builds `hint.c` against the C library.
fn c_program() -> PathBuf {
    output_of(Command::new(env!("CARGO")).args(["build", "--release", "--package", "slideout-c"]));
    let benchmark = std::env::current_exe().expect("the benchmark has a path");
    let release = benchmark.ancestors().nth(2).expect("a target folder");
    let (home, program) = (Path::new(env!("CARGO_MANIFEST_DIR")), release.join("hint"));
    output_of(
        Command::new("cc")
            .args(["-O2", "-I"])
            .args([home.join("../slideout-c/include"), home.join("benches/bindings/hint.c")])
            .arg(release.join("libslideout.a"))
            .args(["-lm", "-o"])
            .arg(&program),
    );
    program
}

fn main() {
    let program = c_program();
    let made = |request: Request| {
        let generator = Generator::new(&request.seed(1)).expect("the request is sound");
        generator.levels().next().expect("one level").expect("the request is met")
    };
    let read = |text: &str| text.parse::<Level>().expect("the level is sound");
    for (name, level, hints) in [
        ("three blocks", read("X12./..X2/.3.."), 500),
        ("12 x 12 blocks", made(Request::new(Kind::Blocks)), 100),
        ("20 x 20 arrows", made(Request::new(Kind::Arrows)), 50),
        ("Klotski", read(include_str!("../../../../examples/klotski.txt")), 2),
    ] {
        let (game, options) = (Game::new(&level), Options::default());
        let remaining = game.hint(&options).ok().and_then(|hint| hint.remaining).expect("a win");
        let request = format!(r#"{{"level": {}}}"#, format::to_json(&level));
        let (mut in_rust, mut in_c) = (Duration::MAX, Duration::MAX);
        for _ in 0..ROUNDS {
            // Both sides time two batches, since the first only warms the caches.
            for _ in 0..2 {
                let start = Instant::now();
                (0..hints).for_each(|_| drop(black_box(game.hint(black_box(&options)))));
                in_rust = in_rust.min(start.elapsed() / hints);
            }
            let printed = output_of(Command::new(&program).args([&request, &hints.to_string()]));
            let (nanoseconds, answer) = printed.split_once(' ').expect("a time and an answer");
            assert!(answer.contains(&format!(r#""remaining":{remaining}}}"#)), "{answer}");
            in_c = in_c.min(Duration::from_nanos(nanoseconds.parse().expect("a number")));
        }
        report_ratio(&format!("a hint in C / in Rust, {name}"), in_c, in_rust, Goal::AtMost(1.5));
    }
}
