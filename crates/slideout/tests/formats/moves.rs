//! Moves as text and as JSON.

use slideout::Direction::{Down, Left, Right, Up};
use slideout::format::{SolutionReader, read_moves, write_move, write_moves};
use slideout::{Level, Move};

use super::parse;

fn level(text: &str) -> Level {
    parse(text).level
}

#[track_caller]
fn refused(level: &Level, text: &str, place: (u64, u64), words: &str) {
    super::assert_error(&read_moves(level, text).expect_err(text), place, words);
}

#[test]
fn the_text_form_depends_on_the_level() {
    let outs = [Move::out(1, Right), Move::out(0, Up), Move::out(2, Right)];
    assert_eq!(write_moves(&level("directions: 0 U\n012"), &outs), "1 0 2");
    assert_eq!(write_moves(&level("directions: 0 UD, 1 LR\n012"), &outs), "1 RIGHT, 0 UP, 2");
    let slides =
        [Move::along(1, vec![Right, Right, Down]), Move::along(0, vec![Down]).then_out(Right)];
    assert_eq!(
        write_moves(&level("rule: slide\n0A"), &slides),
        "A RIGHT RIGHT DOWN\n0 DOWN OUT RIGHT"
    );
    assert_eq!(write_move(&level("format: grid\nup,down"), &Move::tap(0)), "\"down\"");
}

#[test]
fn an_order_is_read_in_any_notation() {
    let level = level("012");
    let taps = [Move::tap(2), Move::tap(1), Move::tap(0)];
    for text in [
        "2 1 0",
        "2,1,0\n",
        "\u{feff}# a name\r\n2\r\n\r\n1; \"0\"",
        "```\n2 1 0\n```",
        "[2, \"1\", {\"piece\": 0}]",
    ] {
        assert_eq!(read_moves(&level, text).unwrap(), taps, "{text}");
    }
    let outs = [Move::out(1, Left), Move::out(0, Up)];
    let answer = r#"{"name":null,"verdict":"solved","moves":[{"piece":"1","out":"L"},{"piece":"0","out":"up"}],"length":2}"#;
    for text in ["1 LEFT, 0 UP", "1 left 0 u", "1 OUT LEFT\n0 UP", answer] {
        assert_eq!(read_moves(&level, text).unwrap(), outs, "{text}");
    }
    assert_eq!(read_moves(&level, "").unwrap(), []);
}

#[test]
fn slides_are_read_in_any_notation() {
    let cars = level("directions: A LR, R UD\ntargets: A 2,0\nAA.R");
    let moves = [Move::along(0, vec![Right, Right]), Move::along(1, vec![Up])];
    for text in [
        "A RIGHT RIGHT\nR UP",
        "A+2 R-1",
        "[A+2 R-1]",
        "[A+2, R-1]\n",
        "['A+2', 'R-1']",
        r#"["A+2", "R-1"]"#,
        "car,move\nA,2\nR,-1",
        "sep=;\nmove;car\n2;A\n-1;R",
        "\"Car\";\"Move\"\r\n\"A\";\"+2\"\r\n\"R\";\"-1.0\"",
        "A,2\nR,-1",
        "A RR, R U",
        "A R R\nR U",
        r#"[{"piece":"A","path":"RR"},{"piece":"R","path":"u"}]"#,
    ] {
        assert_eq!(read_moves(&cars, text).unwrap(), moves, "{text}");
    }
    let free = level("rule: slide\n0.");
    assert_eq!(
        read_moves(&free, "0 RIGHT OUT").unwrap(),
        [Move::along(0, vec![Right]), Move::tap(0)]
    );
    refused(&free, "0+1", (1, 1), "moves both ways");
    refused(&cars, "car,move\nA,0", (2, 3), "1 to 64");
    refused(&cars, "[A+1 Q-1]", (1, 6), "no piece \"Q\"");
    refused(&cars, "A+99999999999999999999", (1, 3), "1 to 64");
}

#[test]
fn faults_are_shown_where_they_are() {
    let level = level("012");
    refused(&level, "2 1\n 7 0", (2, 2), "no piece \"7\"");
    refused(&level, "2 UP LEFT", (1, 6), "one direction");
    refused(&level, "2 \"1", (1, 3), "JSON string");
    refused(&level, "[2,\n 7]", (2, 2), "no piece \"7\"");
    refused(&level, r#"[{"piece":2,"ot":"R"}]"#, (1, 13), "did you mean \"out\"");
    refused(&level, r#"[{"piece":2,"path":"RQ"}]"#, (1, 2), "not a path");
    refused(&level, "# name\nnone: 0 meets a wall", (2, 1), "says \"none\"");
    refused(&level, "unknown: out of time", (1, 1), "says \"unknown\"");
    refused(&level, r#"{"verdict":"unsolvable","moves":[]}"#, (1, 13), "says \"unsolvable\"");
    refused(&level, r#"{"name":"a"}"#, (1, 1), "missing key \"moves\"");
    refused(&level, "[2]\n[1]", (2, 1), "second solution");
}

#[test]
fn an_unknown_answer_gives_its_best_win() {
    let level = "X0.1".parse().unwrap();
    for text in [
        "unknown: time ran out\n# here is one of 2 moves\n1 0",
        r#"{"verdict": "unknown", "moves": [], "best": [{"piece": "1"}, {"piece": "0"}]}"#,
    ] {
        assert_eq!(read_moves(&level, text).unwrap(), [Move::tap(1), Move::tap(0)]);
    }
}

#[test]
fn a_pack_has_one_solution_for_each_level() {
    let level = level("012");
    let lengths = |text: &str| -> Vec<_> {
        SolutionReader::new(text.as_bytes(), None)
            .map(|text| (text.line(), text.moves(&level).ok().map(|moves| moves.len())))
            .collect()
    };
    let text = "# level 1: a\n2 1\n0\n# level 2\n# level 3: c\nnone: why\n  more\n# level 4\n# 1 move\n1\n";
    assert_eq!(lengths(text), [(1, Some(3)), (4, Some(0)), (5, None), (8, Some(1))]);
    let json = "{\"verdict\":\"solved\",\"moves\":[1]}\n{\"verdict\":\"solved\",\"moves\":[\n{\"verdict\":\"invalid\"}\n[1,2]\n";
    assert_eq!(lengths(json), [(1, Some(1)), (2, None), (3, None), (4, Some(2))]);
}
