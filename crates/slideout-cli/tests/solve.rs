//! `solve`, `next` and `bot`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::{BINARY, corpus, slideout};

#[test]
fn the_wooden_block_grids_get_their_next_block_and_their_order() {
    for (grid, next, order) in [
        ("4 3 3\nX12.\n..X2\n.3..", "2", "2 1 3"),
        ("X000X\nX..0X\nXXXXX\n.....\n.....", "-1", "none: 0 meets a wall"),
        ("X0.1", "1", "1 0"),
        ("X000.\nX01..\nX000.", "1", "1 0"),
        ("X00000.\nX0.1.0.\nX00000.", "-1", "none: 0 and 1 block each other"),
    ] {
        let code = i32::from(next == "-1");
        assert_eq!(slideout(&["next"], grid).answer(), (code, &*format!("{next}\n")));
        let run = slideout(&["solve"], grid);
        assert_eq!((run.code, run.stdout.lines().next()), (Some(code), Some(order)));
        assert_eq!(run.stderr.contains("nb_blocks"), grid.starts_with('4'));
    }
}

#[test]
fn advice_names_only_a_flag_that_solves_the_level() {
    for (grid, flag) in [
        ("0X\n.X", Some("--directions UDLR")),
        ("XXX\nX0X\nX..\nXXX", Some("--rule slide")),
        ("X00000.\nX0.1.0.\nX00000.", None),
        ("directions: 0=R\nXXX\n.0X\nXXX", None),
    ] {
        let run = slideout(&["solve"], grid);
        let note = flag.map(|flag| format!("note: it can be solved with {flag}"));
        assert_eq!(
            (run.code, run.stderr.split(',').next().filter(|line| !line.is_empty())),
            (Some(1), note.as_deref()),
            "{grid}"
        );
        if let Some(flag) = flag {
            let args: Vec<&str> = ["solve"].into_iter().chain(flag.split(' ')).collect();
            assert_eq!(slideout(&args, grid).code, Some(0), "{grid}");
        }
    }
    let pack = slideout(&["solve"], "name: a\n0.\nname: b\n0X\n");
    assert!(
        pack.stderr.contains("level 2 can be solved with --directions UDLR"),
        "{}",
        pack.stderr
    );
    // What the user chose is not questioned.
    assert_eq!(slideout(&["solve", "--rule", "exit", "--directions", "R"], "0X").stderr, "");
}

#[test]
fn an_unknown_answer_shows_the_best_solution_that_was_found() {
    let tiles = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 3 10".replace('/', "\n");
    let solve = |flags: &[&str]| {
        slideout(
            &[&["solve", "--format", "tiles", "--max-states", "2000000", "--timeout", "1h"], flags]
                .concat(),
            &*tiles,
        )
    };
    let (answer, text) = (solve(&["--json"]).json().remove(0), solve(&[]));
    assert_eq!((&answer["verdict"], text.code), (&json!("unknown"), Some(3)));
    let moves =
        text.stdout.split_once(&format!("# here is one of {} moves\n", answer["upper_bound"]));
    for moves in [moves.unwrap().1, &answer["best"].to_string()] {
        assert_eq!(slideout(&["verify", "--format", "tiles", "-", moves], &*tiles).code, Some(0));
    }
}

#[test]
fn doubts_about_the_text_are_in_every_json_answer() {
    let doubtful = "Rules of play\nX0..";
    let of_check = slideout(&["check", "--json"], doubtful).json()[0]["warnings"].clone();
    assert_eq!(of_check[0]["kind"], "text");
    for args in [&["solve", "--json"][..], &["next", "--json"], &["verify", "--json", "-", "0"]] {
        assert_eq!(slideout(args, doubtful).json()[0]["warnings"], of_check, "{args:?}");
        assert_eq!(slideout(args, "X0..").json()[0].get("warnings"), None, "{args:?}");
    }
}

#[test]
fn a_piece_with_a_choice_is_answered_with_its_direction() {
    assert_eq!(
        slideout(&["next", "--directions", "UDLR"], "XXX\nX01\nXXX").answer(),
        (0, "1 RIGHT\n")
    );
}

#[test]
fn the_one_cell_reading_heeds_nb_blocks_and_looks_no_further() {
    assert_eq!(slideout(&["next", "--one-cell"], "X0.1").answer(), (0, "0\n"));
    assert_eq!(slideout(&["next", "--one-cell"], "3 1 1\nX01").answer(), (1, "-1\n"));
}

#[test]
fn a_jam_has_its_proof_in_json() {
    let run = slideout(&["solve", "--json"], "X0X\n.1.");
    let answer = &run.json()[0];
    assert_eq!(answer["verdict"], "unsolvable");
    assert_eq!(answer["moves"], json!([{"piece": "1", "out": "R"}]));
    assert_eq!(answer["proof"]["stuck"], json!(["0"]));
    assert_eq!(
        answer["proof"]["blockers"],
        json!([{"piece": "0", "direction": "R", "by": null, "at": [2, 0]}])
    );
}

#[test]
fn bad_input_is_refused_with_its_place() {
    slideout(&["solve"], "X0.\nX1..").assert_refused("line 2, column 4");
    slideout(&["next"], "X0.\nX?.").assert_refused("line 2, column 2");
    slideout(&["solve"], "").assert_refused("line 1, column 1");
    slideout(&["bot"], "4 2 1\nX0..\n").assert_refused("line 2, column 5");
    slideout(&["solve", "no-such-file"], "").assert_refused("no-such-file");
    slideout(&["solve", "--timeout", "soon"], "0").assert_refused("seconds");
}

#[test]
fn a_pack_exits_with_the_first_of_2_1_3_0_that_applies() {
    let (solved, jammed, broken) =
        ("{\"grid\": [\"0.\"]}\n", "{\"grid\": [\"0X\"]}\n", "{\"grid\": 1}\n");
    let klotski =
        slideout::format::to_json(&include_str!("../../../examples/klotski.txt").parse().unwrap())
            + "\n";
    let verdicts = ["solved", "unknown", "unsolvable", "invalid"];
    let levels = [solved, &klotski, jammed, broken];
    for (count, code) in [(1, 0), (2, 3), (3, 1), (4, 2)] {
        let run =
            slideout(&["solve", "--json", "--max-states", "50"], levels[..count].concat() + solved);
        let found: Vec<Value> = run.json().iter().map(|answer| answer["verdict"].clone()).collect();
        assert_eq!(
            (run.code, found),
            (
                Some(code),
                [&verdicts[..count], &["solved"]].concat().into_iter().map(Value::from).collect()
            )
        );
    }
}

#[test]
fn next_tells_how_many_moves_remain_under_slide() {
    let run = slideout(&["next", "--json", "--metric", "slides", "examples/klotski.txt"], "");
    assert_eq!((run.code, &run.json()[0]["remaining"]), (Some(0), &json!(90)));
    assert_eq!(slideout(&["next"], "targets: A 1,0\nAB").answer(), (1, "-1\n"));
}

#[test]
fn names_and_ids_cannot_act_on_a_terminal() {
    let level = r#"{"name": "\u001b[2J", "width": 2, "height": 1, "walls": [[1, 0]], "pieces": [{"id": "\u001b]0;x\u0007", "cells": [[0, 0]]}]}"#;
    for command in ["solve", "check"] {
        let run = slideout(&[command], format!("{level}\n{level}"));
        assert!(
            run.stdout.contains("\\u{1b}[2J") && !run.stdout.contains(['\x1b', '\x07']),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn bot_answers_each_grid_before_the_next_arrives() {
    let mut bot = Command::new(BINARY)
        .arg("bot")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (bot.stdin.take().unwrap(), BufReader::new(bot.stdout.take().unwrap()).lines());
    for (sent, answer) in [("4 1 2\nX0.1\n", "1"), ("X0..\n", "0"), ("X...\n", "-1")] {
        input.write_all(sent.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(bot.wait().unwrap().success());
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let pack =
        slideout(&["generate", "--kind", "blocks", "--seed", "1", "--count", "600"], "").stdout;
    let twice = pack.repeat(2);
    for command in ["solve", "check"] {
        let alone = slideout(&[command, "--json", "--threads", "1"], twice.clone());
        assert_eq!(alone.json().len(), 1200);
        assert_eq!(alone, slideout(&[command, "--json", "--threads", "5"], twice.clone()));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_grids_get_their_known_order() {
    let path = corpus("blocks.jsonl");
    let answers = slideout(&["solve", "--json", &path], "").json();
    assert_eq!(answers.len(), 300);
    for (line, answer) in std::fs::read_to_string(path).unwrap().lines().zip(answers) {
        let known = &serde_json::from_str::<Value>(line).unwrap()["meta"];
        let order: Vec<&Value> =
            answer["moves"].as_array().unwrap().iter().map(|turn| &turn["piece"]).collect();
        assert_eq!(json!(order), known["order"], "{line}");
        assert_eq!(answer["proof"].get("stuck").unwrap_or(&json!([])), &known["stuck"], "{line}");
    }
}
