//! Packs with a curve, `check` as their gate, and `explore`, through the real binary.
#![cfg(unix)]

use serde_json::json;

use crate::common::{shell, slideout};

#[test]
fn every_flag_of_a_curve_reaches_the_generator_and_check_passes_the_pack() {
    let flags = "--kind doors --size 5x6..7x8 --pieces 9..16 --colors 3..5 --ice 0..2 --locks 1 \
        --layers 1 --one-axis 1 --blocked 60% --move-slack 2 --block-size 1..4 --shapes rectangles \
        --ramp --easier-every 3 --count 4 --seed 1";
    let run =
        shell(&format!("slideout generate {flags} | slideout check --any --strict --json"), "");
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let request = json!({"kind": "doors", "size": [5, 6], "max_size": [7, 8], "pieces": [9, 16],
        "colors": [3, 5], "ice": [0, 2], "locks": [1, 1], "layers": [1, 1], "one_axis": [1, 1],
        "blocked": 0.6, "move_slack": 2, "block_size": [1, 4], "shapes": "rectangles", "ramp": true,
        "easier_every": 3, "count": 4});
    assert_eq!(run.json()[3]["meta"]["request"], request);
}

#[test]
fn a_wrong_stated_length_fails_a_strict_check() {
    let check = |moves| {
        slideout(&["check", "--strict"], format!("{moves} oBBDoooooDooAAoDoooooooooCCCoooooooo"))
    };
    assert_eq!((check(3).code, check(5).code), (Some(0), Some(1)));
    assert!(check(5).stdout.contains("stated to take 5 moves, but it takes 3"));
}

#[test]
fn explore_answers_each_level_and_its_exit_code_is_the_worst() {
    let pack = "02 ooBoooooBoooAABooooooooooooooooooooo 14\n";
    let run = slideout(&["explore", "--json"], pack);
    assert_eq!((run.code, &run.json()[0]["positions"]), (Some(0), &json!(14)));
    assert_eq!(run.json()[0]["hardest"]["meta"], json!({"moves": 2}));

    let stopped = slideout(&["explore", "--json", "--max-states", "5"], pack);
    assert_eq!((stopped.code, &stopped.json()[0]["verdict"]), (Some(3), &json!("unknown")));
    assert_eq!(slideout(&["explore"], "0.X").code, Some(1));
    assert_eq!(shell("slideout explore --hardest | slideout check --strict", pack).code, Some(0));
}
