use serde_json::{Value, json};
use slideout::report::json::report;
use slideout::{Level, Metric, Options, check};

const THREE_MOVES: &str = "oBBDoooooDooAAoDoooooooooCCCoooooooo";

fn checked(text: &str, options: &Options) -> Value {
    let level: Level = text.parse().unwrap();
    let line = serde_json::to_string(&report(&level, &check(&level, options))).unwrap();
    assert!(!line.contains('\n'));
    serde_json::from_str(&line).unwrap()
}

#[test]
fn a_wrong_stated_length_is_a_warning() {
    let warnings =
        |moves, options| checked(&format!("{moves} {THREE_MOVES}"), &options)["warnings"].take();
    for stated in [2, 5] {
        let warning = &warnings(stated, Options::default())[0];
        assert_eq!(
            [&warning["kind"], &warning["stated"], &warning["shortest"]],
            [&json!("wrong_length"), &json!(stated), &json!(3)]
        );
    }
    assert_eq!(warnings(3, Options::default()), json!([]));
    assert_eq!(warnings(3, Options::default().any(true)), json!([]));
    assert_eq!(warnings(3, Options::default().metric(Metric::Steps)), json!([]));
}

/// Four tiles block each other in a ring until `d` glides up, and `e` can leave at once.
fn ring(meta: &str) -> String {
    let tile = |id: &str, x: u32, y: u32, way: &str| json!({"id": id, "cells": [[x, y]], "directions": way});
    let pieces = json!([
        tile("a", 0, 0, "R"),
        tile("b", 1, 0, "D"),
        tile("c", 1, 2, "L"),
        tile("d", 0, 2, "U"),
        tile("e", 2, 1, "R")
    ]);
    format!(r#"{{"rule": "glide", "width": 3, "height": 3, "pieces": {pieces}, "meta": {meta}}}"#)
}

#[test]
fn a_glide_level_has_figures_and_keeps_its_meta() {
    let found = checked(&ring("{\"world\":\n 2}"), &Options::default());
    for (key, value) in [
        ("length", json!(6)),
        ("blocked_share", json!(0.8)),
        ("movable_at_start", json!(3)),
        ("pieces_moved", json!(5)),
        ("moves_aside", json!(1)),
        ("meta", json!({"world": 2})),
    ] {
        assert_eq!(found[key], value, "{key}");
    }
}

#[test]
fn a_rush_hour_level_has_figures() {
    let found = checked(THREE_MOVES, &Options::default());
    assert_eq!(
        [&found["pieces_moved"], &found["moves_aside"], &found["movable_at_start"]],
        [3, 2, 4]
    );
    assert!(found["blocked_share"].is_null() && found.get("meta").is_none());
}

#[test]
fn a_stated_solution_counts_only_if_it_wins() {
    let level = ring(r#"{"solution": [{"piece": "e", "out": "R"}]}"#);
    assert!(checked(&level, &Options::default().any(true))["length"].as_u64().unwrap() >= 6);
}
