//! Hostile and awkward input, under a cap on memory and on processor time.
//!
//! The caps are far above what the work needs. They catch work that follows the size of the board,
//! or the square of the input, where it should follow the input.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::{BINARY, Run, shell};

fn capped(mebibytes: u32, script: &str, input: impl Into<Vec<u8>>) -> Run {
    // Each further malloc arena would reserve address space that it never uses.
    shell(
        &format!(
            "export MALLOC_ARENA_MAX=1; ulimit -v {}; ulimit -t 30; {script}",
            mebibytes * 1024
        ),
        input,
    )
}

/// Solves, replays, checks and draws a level that can be solved.
fn assert_handled(mebibytes: u32, level: &Value) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.json"), level.to_string()).unwrap();
    let script = format!(
        "cd {} && slideout solve level.json > moves && slideout verify level.json moves \
         && slideout check level.json && slideout render level.json -o level.svg",
        folder.path().display()
    );
    let run = capped(mebibytes, &script, "");
    assert_eq!(run.code, Some(0), "{}", run.stderr);
}

#[test]
fn past_a_limit_comes_a_refusal_that_names_it() {
    let refused = |input: String, limit: &str| {
        capped(100, "slideout solve --threads 1", input).assert_refused(limit)
    };
    refused(r#"{"width": 40000, "height": 25000, "pieces": []}"#.into(), "4096");
    refused("40000 25000 1\n0.".into(), "4096");
    refused(".".repeat(4097), "4096");
    refused(r#"{"width": 65, "height": 2, "rule": "slide", "pieces": []}"#.into(), "64 x 64");
    let crowd: Vec<Value> =
        (0..256).map(|i| json!({"id": i, "cells": [[i % 16, i / 16]]})).collect();
    refused(
        json!({"width": 17, "height": 16, "rule": "slide", "pieces": crowd}).to_string(),
        "255",
    );
    refused("[".repeat(1_000_000), "line 1");
    refused(format!("{{\"grid\": [\"0\"], \"meta\": {}", "[".repeat(1_000_000)), "line 1");
    capped(100, "slideout bot", "40000 25000 1\n").assert_refused("4096");
    capped(100, "slideout route", "(".repeat(65)).assert_refused("64");
    capped(100, "slideout route R9223372036854775808", "").assert_refused("63 bits");
}

#[test]
fn an_endless_line_is_refused() {
    for command in ["solve", "bot", "verify examples/blocks.txt"] {
        capped(900, &format!("tr '\\0' . < /dev/zero | slideout {command}"), "")
            .assert_refused("limit");
    }
}

/// One line of JSON for a level that no search gets to the end of.
fn endless_level() -> String {
    let tile = |i: u32| json!({"id": i, "cells": [[(i + 1) % 5, (i + 1) / 5]], "target": [4 - i % 5, 4 - i / 5]});
    let pieces: Vec<Value> = (0..15).map(tile).collect();
    format!("{}\n", json!({"width": 5, "height": 5, "rule": "slide", "pieces": pieces}))
}

#[test]
fn threads_together_stay_near_the_bound_on_memory() {
    let mut command = Command::new(BINARY);
    command.args("solve --json --max-memory 100M --threads 4".split(' '));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // Its input stays open, so that it is still there to be measured after the last answer.
    child.stdin.as_ref().unwrap().write_all(endless_level().repeat(5).as_bytes()).unwrap();
    let answers = BufReader::new(child.stdout.as_mut().unwrap()).lines().take(4);
    assert_eq!(answers.filter(|line| line.as_ref().unwrap().contains("max-memory")).count(), 4);
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
    assert!(peak.parse::<u32>().unwrap() < 130 * 1024, "{peak} KiB");
}

#[test]
fn a_search_ends_as_unknown_before_it_outgrows_its_memory() {
    let level = endless_level();
    let run = capped(120, "slideout solve --json --max-memory 40M --threads 2", level.repeat(2));
    assert_eq!((run.code, run.json().len()), (Some(3), 2), "{}", run.stderr);
    assert!(
        run.json()
            .iter()
            .all(|answer| answer["limit"] == "max-memory"
                && answer["lower_bound"].as_u64() > Some(0))
    );
}

#[test]
fn a_thousand_huge_and_nearly_empty_boards_cost_little() {
    let level = |i: u32| {
        json!({"width": 4096, "height": 4096, "deflectors": [{"cell": [4000, 4095], "direction": "U", "once": true}],
               "pieces": [{"id": "a", "cells": [[0, i], [9, 4000]]}, {"id": "b", "path": [[1, 4095], [0, 4095]]}]})
    };
    assert_handled(100, &level(0));
    let pack: String = (0..1000).map(|i| format!("{}\n", level(i))).collect();
    let run = capped(100, "slideout check --json --threads 2", pack);
    assert_eq!((run.code, run.json().len()), (Some(0), 1000), "{}", run.stderr);
}

#[test]
fn long_interleaved_combs_cost_what_their_cells_do() {
    // Two combs whose teeth alternate in every row, so each blocks the other thousands of times.
    let comb = |id: &str, first: u32, spine: u32, directions: &str| {
        let teeth = (0..2048).flat_map(|tooth| (1..40).map(move |y| [2 * tooth + first, y]));
        json!({"id": id, "directions": directions, "cells": teeth.chain((0..4096).map(|x| [x, spine])).collect::<Vec<_>>()})
    };
    assert_handled(
        200,
        &json!({"width": 4096, "height": 41, "pieces": [comb("a", 0, 0, "RLU"), comb("b", 1, 40, "R")]}),
    );
}

#[test]
fn thousands_of_deflectors_on_one_route_cost_little() {
    // The route snakes through every cell of 4000 rows.
    let turns = (0..4000).flat_map(|y| {
        let (x, back) = if y % 2 == 0 { (4095, "L") } else { (50, "R") };
        [json!({"cell": [x, y], "direction": "D"}), json!({"cell": [x, y + 1], "direction": back})]
    });
    let snakes = (0..20).map(|x| json!({"id": x, "path": [[x, 0]], "directions": "R"}));
    let (turns, snakes): (Vec<_>, Vec<_>) = (turns.collect(), snakes.collect());
    assert_handled(
        200,
        &json!({"width": 4096, "height": 4096, "deflectors": turns, "pieces": snakes}),
    );
}

#[test]
fn every_command_obeys_the_timeout() {
    // Each snake turns into one shared column and spends a way out of it. There is one too few.
    let snakes = (0..=1200).map(|y| json!({"id": y, "path": [[0, y]], "directions": "R"}));
    let turns = (0..=2400).map(|y| {
        let once = y > 1200;
        json!({"cell": [1, y], "direction": if once { "R" } else { "D" }, "once": once})
    });
    let (snakes, turns): (Vec<_>, Vec<_>) = (snakes.collect(), turns.collect());
    let queue = json!({"width": 2, "height": 2402, "pieces": snakes, "deflectors": turns, "walls": [[1, 2401]]});
    let endless = include_str!("../../slideout-api/tests/endless.json");
    for command in ["solve", "next", "check", "render", "render --solution", "render --steps"] {
        for level in [&queue.to_string(), endless] {
            let run = shell(&format!("ulimit -t 10; slideout {command} --timeout 0.2"), level);
            assert!(
                matches!(run.code, Some(0 | 1 | 3)),
                "{command}: {:?} {}",
                run.code,
                run.stderr
            );
        }
    }
}

#[test]
fn thousands_of_independent_contests_add_up_rather_than_multiply() {
    let (mut pieces, mut deflectors, mut walls) = (Vec::new(), Vec::new(), Vec::new());
    for contest in 0..1300 {
        // The first free piece would spend the deflector that the second needs.
        let (x, y) = (3 * contest, 2 * contest);
        pieces.push(json!({"id": 2 * contest, "path": [[x + 1, y + 1]], "directions": "U"}));
        pieces.push(json!({"id": 2 * contest + 1, "path": [[x, y]], "directions": "R"}));
        deflectors.push(json!({"cell": [x + 1, y], "direction": "U", "once": true}));
        walls.push([x + 2, y]);
    }
    assert_handled(
        200,
        &json!({"width": 4096, "height": 4096, "pieces": pieces, "deflectors": deflectors, "walls": walls}),
    );
}
