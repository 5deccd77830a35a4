//! `slideout route`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::common::{BINARY, shell, slideout};

#[test]
fn the_answer_is_the_exit_code() {
    assert_eq!(slideout(&["route", "UD"], "").answer(), (0, "true\n"));
    assert_eq!(slideout(&["route", "LL"], "").answer(), (1, "false\n"));
    assert_eq!(slideout(&["route", ""], "LL").answer(), (0, "true\n"));
    assert_eq!(slideout(&["route", "U", "2", "D", "2"], "").answer(), (0, "true\n"));
    for args in [&["route"][..], &["route", "-"], &["route", "--file", "-"]] {
        assert_eq!(slideout(args, "").answer(), (0, "true\n"));
        assert_eq!(slideout(args, "\u{feff}u\r\nr\r\n").answer(), (1, "false\n"));
    }
}

#[test]
fn json_has_the_keys_that_were_asked_for() {
    let run = slideout(&["route", "--json", "--y-up", "R8,U5,L5,D3"], "");
    assert_eq!(run.answer(), (1, "{\"closed\":false,\"end\":[3,2],\"steps\":21}\n"));
    let expected = json!({
        "closed": true, "end": [0, 0], "steps": 10, "bounds": [0, 0, 3, 2],
        "distinct_cells": 10, "first_revisit": 10, "area": 6, "way_home": null,
    });
    assert_eq!(slideout(&["route", "--json", "--trace", "R3D2L3U2"], "").json(), [expected]);
    let square = "R10000000000 D10000000000 L10000000000 U10000000000";
    let run = slideout(&["route", "--json", "--trace", square], "");
    assert!(run.stdout.contains("\"area\":100000000000000000000,"), "{run:?}");
}

#[test]
fn each_flag_that_a_refusal_names_settles_it() {
    let doubts = [
        ("R2U", "--counts after", [2, -1]),
        ("R2U", "--counts before", [1, -2]),
        ("W", "--notation compass", [-1, 0]),
        ("W", "--notation letters", [0, 0]),
        ("001", "--notation freeman", [2, -1]),
    ];
    for (route, flag, end) in doubts {
        slideout(&["route", route], "").assert_refused(flag);
        let run = shell(&format!("slideout route {route} {flag} --json"), "");
        assert_eq!(run.json()[0]["end"], json!(end), "{route} {flag}");
    }
}

#[test]
fn errors_show_their_place() {
    let run = slideout(&["route"], "UD\nLR\x1b[2J\n");
    run.assert_refused("standard input: line 2, column 3: '\\u{1b}' is not a move");
    run.assert_refused("| LR\\u{1b}[2J\n  |   ^");
    assert_eq!(run.stdout, "");
    slideout(&["route", "U,D", "--notation", "plain"], "").assert_refused("column 2");
    slideout(&["route", "Cargo.toml"], "").assert_refused("--file Cargo.toml");
    slideout(&["route", "--file", "no-such-file"], "").assert_refused("no-such-file");
    slideout(&["route"], "[".repeat(1_000_000)).assert_refused("limit of 64");
}

#[test]
fn a_bad_line_keeps_its_place_among_the_answers() {
    let run = slideout(&["route", "--each-line"], "UD\nR?\n\nNE\n");
    assert_eq!(run.answer(), (2, "true\ninvalid\ntrue\nfalse\n"));
    run.assert_refused("line 2, column 2");
    let answers = slideout(&["route", "--each-line", "--json"], "R?\nUD").json();
    assert!(answers[0]["error"].as_str().unwrap().starts_with("line 1, column 2"));
    assert_eq!(answers[1]["closed"], true);
    assert_eq!(slideout(&["route", "--each-line"], "UD\nL\n").answer(), (1, "true\nfalse\n"));
    let contours = "# two contours\n0 0 0123\n5 5 00\n";
    let run = slideout(&["route", "--each-line", "--notation", "freeman"], contours);
    assert_eq!(run.answer(), (1, "true\nfalse\n"));
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let mut command = Command::new(BINARY);
    command.args(["route", "--each-line"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (route, answer) in [("UD\r\n", "true"), ("R\n", "false")] {
        child.stdin.as_ref().unwrap().write_all(route.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_an_endless_input_quietly() {
    let run = shell("yes UD | slideout route --each-line | head -n 1", "");
    assert_eq!((run.answer(), run.stderr.as_str()), ((0, "true\n"), ""));
}

#[test]
fn on_a_map_the_exit_code_tells_whether_the_way_is_clear() {
    let walk = |more: &str| shell(&format!("slideout route --map examples/arena.map {more}"), "");
    assert_eq!(walk("--start 0,0 R6D3").answer(), (0, "false\nmap: the way is clear to [6, 3]\n"));
    let blocked = "true\nmap: step 2 (R from [1, 1]) hits a wall at [2, 1]\n";
    assert_eq!(walk("--start 0,1 RRLL").answer(), (1, blocked));
    let run = walk("--start 0,0 --y-up --json D");
    let collision = json!({"step": 1, "direction": "D", "hits": "edge", "at": [0, -1]});
    assert_eq!(run.json()[0]["map"], json!({"reached": [0, 0], "collision": collision}));
    walk("--start 2,1 R").assert_refused("is a wall");
    walk("--start -1,0 R").assert_refused("each from 0");
    walk("R").assert_refused("--start");

    let run = slideout(&["route", "RR", "--map", "-", "--start", "0,0"], ".1X\n");
    assert!(run.stdout.contains("step 2") && run.stderr.contains("only walls"), "{run:?}");
    slideout(&["route", "--map", "-", "--start", "0,0"], "..").assert_refused("both");
}

#[test]
fn a_doubt_about_the_map_is_a_warning() {
    let walk = |map: &str| slideout(&["route", "RR", "--map", "-", "--start", "0,0"], map);
    let (clean, titled) = (walk("..X.\n....\n"), walk("Easy\n..X.\n....\n"));
    assert_eq!(clean.stderr, "");
    assert!(titled.stderr.contains("line 1") && titled.stderr.contains("title"), "{titled:?}");

    let run = shell(r"printf 'name: caf\351\n..X\n' | slideout route RR --map - --start 0,0", "");
    assert!(run.stderr.contains("line 1") && run.stderr.contains("UTF-8"), "{run:?}");
}

#[test]
fn what_may_be_turns_needs_its_notation() {
    slideout(&["route", "R2, L3"], "").assert_refused("--notation turns");
    let run = slideout(&["route", "--each-line", "--json"], "NE\nSW\n");
    assert_eq!(run.stderr.matches("--notation compass").count(), 1);
    assert!(run.json().iter().all(|answer| answer["warnings"].is_array()));
    let run = slideout(&["route", "--notation", "turns", "L3 L3 L3 L3"], "");
    assert_eq!((run.answer(), run.stderr.as_str()), ((0, "true\n"), ""));
}
