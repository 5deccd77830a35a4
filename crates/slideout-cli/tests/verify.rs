//! `verify`.

use serde_json::json;

use crate::common::{corpus, slideout};

fn assert_solutions_replay(file: &str) {
    for flags in [&[][..], &["--json"]] {
        let solved = slideout(&[&["solve", file], flags].concat(), "");
        let run = slideout(&["verify", "--json", file], solved.stdout);
        assert_eq!(run.code, Some(0), "{file}: {}", run.stderr);
        assert!(run.json().iter().all(|answer| answer["valid"] == true) && !run.stdout.is_empty());
    }
}

#[test]
fn it_reads_what_solve_prints() {
    for file in ["examples/blocks.txt", "examples/demo.json", "examples/klotski.txt"] {
        assert_solutions_replay(file);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn it_reads_what_solve_prints_for_whole_packs() {
    for file in ["arrows.jsonl", "klotski.jsonl"] {
        assert_solutions_replay(&corpus(file));
    }
}

#[test]
fn an_illegal_move_is_told_apart_from_stopping_short() {
    let verify = |moves: &str| slideout(&["verify", "examples/blocks.txt", "-"], moves);
    assert_eq!(verify("2 1 3").answer(), (0, "valid: wins in 3 moves\n"));
    assert_eq!(verify("3 1 2").answer(), (1, "illegal: move 2: 1 going right hits 2 at [2, 0]\n"));
    assert_eq!(verify("2 2").answer(), (1, "illegal: move 2: 2 has left already\n"));
    assert_eq!(
        verify("2").answer(),
        (1, "incomplete: legal for 1 move, but stops short; still on the board: 1 and 3\n")
    );
    verify("2 7").assert_refused("line 1, column 3");
    let answer = &slideout(&["verify", "--json", "examples/demo.json", "b", "a"], "").json()[0];
    assert_eq!((&answer["result"], &answer["move_number"]), (&json!("illegal"), &json!(2)));
    assert_eq!(
        answer["blocker"],
        json!({"piece": "a", "direction": "R", "by": null, "at": [3, 1]})
    );
}

#[test]
fn it_says_whether_a_solution_is_shortest() {
    let board = "ooBoooooBoooAABooooooooooooooooooooo";
    let verify = |moves: &str| slideout(&["verify", "--shortest", "-", moves], board);
    assert_eq!(verify("B+3 A+4").answer(), (0, "valid: wins in 2 moves, the shortest\n"));
    assert_eq!(
        verify("B+3 A+1 A-1 B-1 B+1 A+4").answer(),
        (1, "valid: wins in 4 moves, but the shortest takes 2 moves\n")
    );
}

#[test]
fn solutions_and_levels_must_pair_up() {
    slideout(&["verify", "examples/game/levels.jsonl"], "# level 2\n0\n")
        .assert_refused("for level 2, but level 1");
    assert_eq!(slideout(&["verify", "examples/blocks.txt", ""], "").code, Some(1));
    slideout(&["verify", "-", "-"], "").assert_refused("both");
    slideout(&["verify", "examples/blocks.txt", "missing.txt"], "")
        .assert_refused("cannot read missing.txt");
    slideout(&["verify", "examples/blocks.txt"], "[2, 1, 3]\n[2]")
        .assert_refused("no level for this solution");
    slideout(&["verify", "examples/game/levels.jsonl"], "[1, 0, 2]")
        .assert_refused("no solution for level 2");
}
