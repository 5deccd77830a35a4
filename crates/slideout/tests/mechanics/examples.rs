//! Each mechanic by itself, with the words and the JSON that users get.

use serde_json::{Value, json};
use slideout::Direction::{Down, Left, Right};
use slideout::format::{read_moves, write_moves};
use slideout::report::{json, words};
use slideout::{
    Budget, Cell, DeadEnds, Deflector, Fingerprint, Game, Illegal, Level, Metric, Move, Need,
    Options, Outcome, PieceSpec, Stop, Target, Verdict, check, solve, verify,
};

use super::random;
use crate::common;

fn level(json: Value) -> Level {
    json.to_string().parse().unwrap()
}

/// The answer of `solve --json`.
fn answer(level: &Level) -> Value {
    serde_json::to_value(json::attempt(level, &slideout::attempt(level, &Options::default())))
        .unwrap()
}

fn explanation(level: &Level) -> Vec<String> {
    let Outcome::Unsolvable(proof) = solve(level, &Options::default()) else {
        panic!("it can be won")
    };
    [vec![words::proof(level, &proof)], words::proof_details(level, &proof)].concat()
}

fn replay(level: &Level, text: &str) -> String {
    let moves = read_moves(level, text).unwrap();
    words::replay(level, &moves, Metric::Moves, &verify(level, &moves))
}

#[test]
fn a_glide_runs_until_something_stops_it_and_never_off_an_open_edge() {
    let level: Level = "rule: glide\ntargets: a 3,0\na...b".parse().unwrap();
    assert_eq!(answer(&level)["moves"], json!([{"piece": "a", "path": "RRR"}]));
    for text in ["a RIGHT", "a RRR", "a", r#"[{"piece": "a", "path": "R"}]"#] {
        assert_eq!(replay(&level, text), "valid: wins in 1 move", "{text}");
    }
    assert_eq!(
        replay(&level, "a RR"),
        "illegal: move 1: a going right glides 3 cells and stops there"
    );
    assert!(replay(&level, "b RIGHT").contains("would fall off the board"));
    assert_eq!(Game::new(&level).move_to(0, Cell::new(3, 0)), Some(Move::along(0, vec![Right; 3])));
}

#[test]
fn a_limit_that_is_one_short_has_its_proof_and_ends_a_play() {
    let taps = |limit: u32| {
        level(json!({"rule": "glide", "width": 3, "height": 1, "move_limit": limit, "pieces": [
            {"id": "a", "cells": [[0, 0]], "directions": "R"}, {"id": "b", "cells": [[2, 0]], "directions": "R"}]}))
    };
    assert_eq!(answer(&taps(1))["proof"], json!({"move_limit": 1, "lower_bound": 2}));
    assert_eq!(replay(&taps(2), "b\na"), "valid: wins in 2 moves");
    assert_eq!(replay(&taps(2), "a\nb\na"), "illegal: move 3: the limit of 2 moves is used up");
}

#[test]
fn a_piece_that_is_under_way_finishes_its_move_within_the_limit() {
    let level =
        level(json!({"rule": "slide", "width": 2, "height": 2, "move_limit": 1, "pieces": [
        {"id": "a", "cells": [[0, 0]], "target": [1, 1]}, {"id": "b", "cells": [[0, 1]]}]}));
    let mut game = Game::new(&level);
    game.play(&Move::along(0, vec![Right])).unwrap();
    assert_eq!((game.moves_left(), game.free_pieces()), (Some(0), vec![0]));
    assert_eq!(game.play(&Move::along(1, vec![Right])), Err(Illegal::OutOfMoves));
    assert_eq!(game.hint(&Options::default()).unwrap().next, Some(Move::along(0, vec![Down])));
}

#[test]
fn a_move_says_what_it_shed_unlocked_and_opened() {
    let level = level(json!({"rule": "slide", "width": 3, "height": 1,
        "doors": [{"cells": [[0, 0]], "side": "L", "colors": ["red"]},
                  {"cells": [[2, 0]], "side": "R", "needs": {"key": 1}}],
        "pieces": [{"id": "a", "cells": [[1, 0]], "color": ["red", "blue"], "gives": ["key"]},
                   {"id": "b", "cells": [[2, 0]], "needs": {"exits": 1}}]}));
    let mut game = Game::new(&level);
    assert_eq!(game.play(&Move::out(0, Left)), Err(Illegal::NotAtExit));
    assert_eq!(game.missing(&level.piece(1).needs()[0]), 1);
    let effect = game.play_with_effect(&Move::along(0, vec![Left]).then_out(Left)).unwrap();
    assert_eq!(
        serde_json::to_value(json::effect(&level, &effect)).unwrap(),
        json!({"move": {"piece": "a", "path": "L", "out": "L"}, "moved": ["a"], "left": [], "shed": ["a"],
               "spent": [], "unlocked": ["b"], "opened": [1]})
    );
    assert_eq!((game.colors(0), game.cells(0)), (&["blue".to_owned()][..], vec![Cell::new(0, 0)]));
    assert_eq!(answer(&level)["length"], 3);
}

#[test]
fn a_door_level_that_cannot_be_won_says_who_remains_and_why() {
    let level = level(json!({"rule": "slide", "width": 4, "height": 2,
        "doors": [{"cells": [[0, 0]], "side": "L", "colors": ["red", "green"]},
                  {"cells": [[3, 0]], "side": "R", "colors": ["blue"], "needs": {"exits": 9}}],
        "pieces": [{"id": "tall", "cells": [[1, 0], [1, 1]], "color": "red", "directions": "UD"},
                   {"id": "free", "cells": [[0, 1]], "color": "red"},
                   {"id": "ice", "cells": [[2, 1]], "color": "red", "needs": {"exits": 5}},
                   {"id": "blue", "cells": [[3, 0]], "color": "blue"},
                   {"id": "behind", "cells": [[2, 0]], "color": "green"}]}));
    assert_eq!(
        explanation(&level),
        [
            "tall can reach no door that has its color and is wide enough",
            "ice is locked until the counter exits reaches 5 (it can never pass 1)",
            "blue needs the door at [3, 0], which is shut until the counter exits reaches 9 (it can never pass 1)",
            "behind is boxed in, however the others move",
            "stuck: tall, ice, blue and behind (4 of 5 pieces)",
        ]
    );
    let reasons = &answer(&level)["proof"]["reasons"];
    assert_eq!(
        [&reasons[1]["why"], &reasons[1]["counter"], &reasons[1]["reached"]],
        [&json!("lock"), &json!("exits"), &json!(1)]
    );
}

#[test]
fn a_proof_names_the_color_or_the_lock_that_is_at_fault() {
    let layered = level(json!({"rule": "slide", "width": 2, "height": 1,
        "doors": [{"cells": [[1, 0]], "side": "R", "colors": ["red", "Blue"]}],
        "pieces": [{"id": "a", "cells": [[0, 0]], "color": ["red", "blue"]}]}));
    assert_eq!(explanation(&layered)[0], "a has the color \"blue\", which no door admits");
    let keys = |rule: &str| {
        explanation(&level(json!({"rule": rule, "width": 1, "height": 3, "pieces": [
            {"id": "a", "cells": [[0, 0]], "directions": "R", "needs": {"k": 1}},
            {"id": "b", "cells": [[0, 1]], "directions": "R", "needs": {"j": 1}, "gives": ["k"]},
            {"id": "c", "cells": [[0, 2]], "directions": "R", "needs": {"k": 1}, "gives": ["j"]}]})))
    };
    let locked =
        |id, key| format!("{id} is locked until the counter {key} reaches 1 (it can never pass 0)");
    let stuck = "stuck: a, b and c (3 of 3 pieces)".to_owned();
    assert_eq!(
        keys("glide"),
        [locked("a", "k"), locked("b", "j"), locked("c", "k"), stuck.clone()]
    );
    assert_eq!(
        keys("exit"),
        [
            locked("a", "k"),
            format!("b gives k, but {}", locked("b", "j")),
            format!("c gives j, but {}", locked("c", "k")),
            stuck
        ]
    );
}

#[test]
fn a_piece_that_is_boxed_in_is_proven_so_however_much_room_the_others_have() {
    let mut pieces = vec![
        json!({"id": "in", "cells": [[0, 0]], "target": "out"}),
        json!({"id": "plug", "cells": [[1, 0]], "directions": "UD"}),
    ];
    pieces
        .extend((2..10).map(
            |x| json!({"id": x, "cells": (2..2 + x / 2).map(|y| [x, y]).collect::<Vec<_>>()}),
        ));
    let level =
        level(json!({"rule": "slide", "width": 12, "height": 12, "walls": [[0, 1], [1, 1]],
        "doors": [{"cells": [[11, 11]], "side": "R"}], "pieces": pieces}));
    assert_eq!(explanation(&level)[0], "in is boxed in, however the others move");
}

#[test]
fn a_jam_names_the_counter_that_is_never_reached_and_the_link_that_closes_a_ring() {
    let locked = level(json!({"width": 2, "height": 2, "pieces": [
        {"id": "key", "cells": [[0, 0]], "gives": ["key"]},
        {"id": "lock", "cells": [[1, 0]], "needs": {"key": 1}}, {"id": "free", "cells": [[0, 1]]}]}));
    assert_eq!(
        explanation(&locked)[0],
        "lock is locked until the counter key reaches 1 (it can never pass 0)"
    );
    assert_eq!(answer(&locked)["proof"]["ring"][0]["counter"], "key");
    let linked = level(json!({"width": 2, "height": 2, "pieces": [
        {"id": "a", "cells": [[0, 0]], "link": "pair"},
        {"id": "b", "cells": [[1, 1]], "link": "pair"}, {"id": "c", "cells": [[1, 0]], "directions": "D"}]}));
    assert_eq!(explanation(&linked)[0], "a and c block each other, since b is linked to a");
}

#[test]
fn an_empty_link_is_none_and_a_link_of_one_gets_a_warning() {
    let pair = |first: &str, second: &str| {
        level(json!({"width": 2, "height": 1, "pieces": [
            {"id": "a", "path": [[0, 0]], "directions": "R", "link": first},
            {"id": "b", "path": [[1, 0]], "directions": "L", "link": second}]}))
    };
    let summary = |level: Level| {
        let report = check(&level, &Options::default());
        (report.outcome.verdict(), report.warnings.len())
    };
    assert_eq!(summary(pair("", "")), (Verdict::Unsolvable, 0));
    assert_eq!(summary(pair("pair", "Pair")), (Verdict::Unsolvable, 2));
    assert_eq!(summary(pair("pair", "pair")), (Verdict::Solved, 0));
}

#[test]
fn a_rescue_has_no_move_that_could_be_spared() {
    let (mut rng, mut shortened) = (common::rng(1), 0);
    for _ in 0..1500 {
        let level = random::level(&mut rng, slideout::Rule::Exit, 0.4);
        let outcome = solve(&level, &Options::default().any(true));
        let Some(found) = outcome.solution().filter(|_| level.has_wins_of_different_lengths())
        else {
            continue;
        };
        for index in 0..found.moves.len() {
            let fewer = [&found.moves[..index], &found.moves[index + 1..]].concat();
            assert_ne!(
                verify(&level, &fewer),
                slideout::Replay::Won,
                "{}",
                slideout::format::to_json(&level)
            );
        }
        shortened += usize::from(found.moves.len() > 1 && found.moves.len() < level.piece_count());
    }
    assert!(shortened > 30, "{shortened}");
}

#[test]
fn counters_and_a_rescue_need_no_search_on_a_large_level() {
    let mut builder = Level::builder(200, 200);
    for index in 0..40_000 {
        let (id, cells) = (index.to_string(), [Cell::new(199 - index % 200, index / 200)]);
        let needs = [Need::new("exits", if index == 39_999 { 30_000 } else { index / 2 })];
        let spec = PieceSpec::rigid(&id, &cells).needs(&needs);
        builder.piece(if index == 39_999 { spec.target(Target::Out) } else { spec });
    }
    let options = Options::default().budget(Budget::default().max_states(0));
    let outcome = solve(&builder.build().unwrap(), &options);
    assert_eq!(
        outcome.solution().map(|found| (found.moves.len(), found.optimal)),
        Some((30_001, true))
    );
}

#[test]
fn following_shared_deflectors_obeys_the_budget() {
    let mut builder = Level::builder(600, 2);
    for x in 0..300 {
        builder.piece(PieceSpec::snake(&x.to_string(), &[Cell::new(x, 0)]).directions(Down));
        builder.deflector(Deflector::permanent(Cell::new(x, 1), Right));
        builder.deflector(Deflector::once(Cell::new(300 + x, 1), Down));
    }
    let level = builder.build().unwrap();
    assert_eq!(solve(&level, &Options::default()).verdict(), Verdict::Solved);
    let hurried = Options::default().budget(Budget::default().timeout(std::time::Duration::ZERO));
    assert!(matches!(solve(&level, &hurried), Outcome::Unknown(stop) if stop.reason == Stop::Time));
}

#[test]
fn one_way_pieces_can_spoil_a_slide_level() {
    let level: Level = "rule: slide\ndirections: a=R, b=D, c=L, d=U\nab\n.c\nd.".parse().unwrap();
    let Some(DeadEnds::Yes(moves)) = check(&level, &Options::default()).dead_ends else { panic!() };
    assert_eq!(write_moves(&level, &moves), "d UP");
}

#[test]
fn a_mechanic_that_is_misplaced_or_under_the_wrong_rule_is_refused() {
    let cell = json!([[1, 1]]);
    for (rule, key, value, why) in [
        ("exit", "edge", json!("open"), "\"edge\" needs the slide rule or the glide rule"),
        ("exit", "fences", json!([{"cell": [0, 0], "side": "R"}]), "a fence needs the slide rule"),
        ("exit", "target", json!([1, 1]), "a target other than \"out\" needs"),
        ("glide", "link", json!("pair"), "a link needs the exit rule or the slide rule"),
        ("glide", "color", json!(["red", "blue"]), "a list of colors needs the slide rule"),
        ("slide", "needs", json!({"moves": 1}), "the counter \"moves\" needs the glide rule"),
        ("slide", "needs", json!({"key": 1}), "\"key\", which no piece gives"),
        ("slide", "needs", json!({"exits": -1}), "a whole number from 0"),
        ("slide", "gives", json!(["exits"]), "counts by itself"),
        ("slide", "fences", json!([{"cell": [0, 0], "side": "R"}]), "cuts through piece \"a\""),
        ("slide", "fences", json!([{"cell": [3, 0], "side": "R"}]), "is off the 3 x 3 board"),
        (
            "slide",
            "doors",
            json!([{"cells": cell, "side": "U"}]),
            "needs the edge or a wall beyond",
        ),
        ("slide", "doors", json!([{"cells": [[2, 2]], "side": "R"}]), "lies on a wall"),
        ("slide", "doors", json!([{"cells": [], "side": "R"}]), "a door has no cells"),
        (
            "glide",
            "floors",
            json!([{"cells": cell, "colors": "a"}, {"cells": cell, "colors": "b"}]),
            "two floors",
        ),
        ("glide", "goals", json!([{"cells": [[1, 1], [1, 1]]}]), "lists its cell [1, 1] twice"),
    ] {
        let mut text = json!({"rule": rule, "width": 3, "height": 3, "walls": [[2, 2]],
            "pieces": [{"id": "a", "cells": [[0, 0], [1, 0]], "directions": "R"}]});
        let is_of_piece = ["target", "link", "color", "needs", "gives"].contains(&key);
        (if is_of_piece { &mut text["pieces"][0] } else { &mut text })[key] = value;
        let error = text.to_string().parse::<Level>().unwrap_err();
        assert!(error.message().contains(why) && error.location().is_some(), "{text}: {error}");
    }
}

#[test]
fn a_fingerprint_tells_mechanics_apart_but_not_their_mirror_images() {
    let print = |x: u32, side: &str, color: &str, limit: u32| {
        Fingerprint::of(&level(
            json!({"rule": "slide", "width": 3, "height": 1, "move_limit": limit,
            "doors": [{"cells": [[x, 0]], "side": side, "colors": ["red"]}],
            "pieces": [{"id": "a", "cells": [[1, 0]], "color": color}]}),
        ))
    };
    assert_eq!(print(0, "L", "red", 2), print(2, "R", "red", 2));
    for other in [print(0, "U", "red", 2), print(0, "L", "blue", 2), print(0, "L", "red", 3)] {
        assert_ne!(print(0, "L", "red", 2), other);
    }
}
