//! A header is either read in full or refused.

use rand::prelude::*;
use slideout::format::{LevelReader, ReadOptions, read_level, read_levels, to_grid};
use slideout::{Cell, Direction, Door, Floor, Goal, Level, PieceSpec, Rule, Verdict};

use super::{parse, refused};
use crate::common::rng;

fn verdict(text: &str) -> Verdict {
    slideout::solve(&parse(text).level, &Default::default()).verdict()
}

#[test]
fn a_key_in_another_spelling_never_passes_for_a_title() {
    for line in [
        "move limit: 1",
        "Move Limit : 1",
        "MOVE LIMIT: 1",
        "move-limit: 1",
        "move limt: 1",
        "max moves: 1",
        "move_limit = 1",
        "move_limit 1",
        "move limit 1",
        "move_limit,1",
        "- move_limit: 1",
        "**move_limit**: 1",
        "# move_limit: 1",
        "rule slide",
        "Rules = slide",
        "edge closed",
        "target A: 1,1",
        "targets A out",
        "directions A: UD",
        "doors 0,0 U red",
        "time limit: 60",
        "must turn: true",
        "difficulty=3",
    ] {
        for above in ["", "name: a\n", "My level\n", "rule: slide\n"] {
            for rows in ["A.1\n...", "A,1\n.,.", "A 1\n. .", "edge: open\nA.1", "3 1 2\n0.1"] {
                let text = format!("{above}{line}\n{rows}");
                assert!(read_levels(&text).is_err(), "{text}");
            }
        }
        let above_json = format!("{line}\n{{\"grid\": [\"A.1\"]}}");
        assert!(read_levels(&above_json).is_err(), "{above_json}");
    }
    refused("move limit: 1\n0.1", (1, 1), "start it with \"move_limit:\"");
    for title in ["Level 1: 3 cars", "Edge case: a trap", "Doors 2", "=== Two ===", "Made at noon"]
    {
        assert_eq!(parse(&format!("{title}\n0.1")).level.name(), Some(title));
    }
}

#[test]
fn a_list_does_not_go_on_without_its_key() {
    refused("rule: slide\ndoors: 0,0 U red;\n  1,0 U blue\nA.", (3, 3), "repeat the key");
    refused("rule: slide\ncolors: A=red\n  B: blue\nAB", (3, 3), "repeat the key");
}

#[test]
fn comments_and_quotes_change_nothing() {
    let keys = [
        "rule: slide",
        "edge: closed",
        "move_limit: 9",
        "directions: UD; A=LR",
        "targets: A out",
        "colors: A=#f00",
        "fences: 1,0 D",
        "doors: 0,0 L #f00",
        "floors: 1,1 blue",
        "goals: 2,1",
    ];
    let text = |between: &str| {
        format!("name: a{}\nA.B\n...", keys.map(|key| format!("\n{key}{between}")).concat())
    };
    let clean = parse(&text("")).level;
    assert_eq!(clean.doors()[0].colors, ["#f00"]);
    for comment in
        ["  # blue door; it's gone", " // was 3,1", " #", "\n# best known: 81", "\n// TODO"]
    {
        let parsed = parse(&text(comment));
        assert_eq!((parsed.level, parsed.warnings), (clean.clone(), vec![]), "{comment}");
    }
    for line in keys {
        for remark in
            [" #blue removed", " (blue removed)", " -- old", " <- new", " /* old */", "#old"]
        {
            let text = text("").replace(line, &format!("{line}{remark}"));
            assert!(read_level(&text).is_err(), "{text}");
        }
    }
    let quoted = text("").replace("slide", "\"slide\"").replace("9", "'9.0'").replace("LR", "“LR”");
    assert_eq!(parse(&quoted).level, clean);
    let door = "rule: slide\ncolors: A=blue\ndoors: 0,0 U red  # blue door removed\nA.";
    assert_eq!(verdict(door), Verdict::Unsolvable);
}

#[test]
fn a_comma_does_not_hand_a_direction_to_other_pieces() {
    refused("directions: A=L,D\nA..\n.BX", (1, 17), "like \"A=LD\"");
    for list in ["A=U, D", "A LR, UD", "A=[U, D]", "A left; up", "A=LR D UD", "A=L D=U", "D,A=LR"] {
        assert!(read_level(&format!("directions: {list}\nABD")).is_err(), "{list}");
    }
    assert_eq!(verdict("directions: A=LD\nA..\n.BX"), Verdict::Unsolvable);
    refused("targets: A 1,1 1,1 2\nA1.\n...\n...", (1, 16), "write a target as");
}

#[test]
fn a_color_of_two_words_is_quoted() {
    for (open, close) in [("\"", "\""), ("'", "'"), ("“", "”")] {
        let text =
            "rule: slide\ncolors: A=<dark blue>\ndoors: 0,0 U <dark red>; 1,0 U <light blue>\nA.";
        let text = text.replace('<', open).replace('>', close);
        assert_eq!(parse(&text).level.piece(0).colors(), ["dark blue"]);
        assert_eq!(verdict(&text), Verdict::Unsolvable);
        assert_eq!(verdict(&text.replace("light", "dark")), Verdict::Solved);
    }
    let exported = parse("rule: slide,\n\"colors: A=\"\"dark blue\"\" red\",\nA,.").level;
    assert_eq!(exported.piece(0).colors(), ["dark blue", "red"]);
    refused("rule: slide\ncolors: A=dark blue\nA.", (2, 11), "in quotes");
    for key in ["doors: 0,0 U", "floors: 0,0", "goals: 0,0"] {
        refused(
            &format!("rule: slide\n{key} Light blue\nA."),
            (2, key.len() as u64 + 2),
            "in quotes",
        );
    }
    refused("rule: slide\ncolors: A=\"dark blue\nA.", (2, 11), "never closed");
    for list in ["A red B blue", "A B=red", "A=red, blue"] {
        assert!(read_level(&format!("rule: slide\ncolors: {list}\nAB")).is_err(), "{list}");
    }
}

#[test]
fn a_color_may_be_a_number() {
    let text = |keys: &str| format!("rule: slide\ncolors: A=1\n{keys}\nA.\n..");
    assert_eq!(verdict(&text("doors: 0,0 U 1")), Verdict::Solved);
    assert_eq!(verdict(&text("doors: 0,0 U 2 3")), Verdict::Unsolvable);
    let level = parse(&text("floors: 0,1 1,1 1 \"2\"\ngoals: 1,1 1")).level;
    assert_eq!(
        level.floors(),
        [Floor::new(vec![Cell::new(0, 1), Cell::new(1, 1)], vec!["1".into(), "2".into()])]
    );
    assert_eq!(level.goals()[0].color.as_deref(), Some("1"));
    for keys in ["doors: 0,0 U 1 1,0 U", "doors: 0 0 U 1 0 U", "floors: 0,1 0", "goals: 0,1 0"] {
        refused(&text(keys), (3, keys.find('0').unwrap() as u64 + 1), "write this key like");
    }
}

#[test]
fn any_color_comes_back_from_a_grid() {
    let parts = ["dark", "blue", "1", ".0", "U", "#", "f00", "//", "\n", "é"];
    let marks = [" ", ",", ";", "=", ":", "\"", "'", "“", "\\", "(", "]", "-"];
    for seed in 0..600 {
        let rng = &mut rng(seed);
        let mut color = || -> String {
            let pools = [&parts[..], &parts, &marks];
            (0..rng.random_range(1..4))
                .map(|_| *pools.choose(rng).unwrap().choose(rng).unwrap())
                .collect()
        };
        let (layers, cell) = ([color(), color()], Cell::new(1, 0));
        let mut builder = Level::builder(2, 1);
        builder.rule(Rule::Slide).piece(PieceSpec::rigid("A", &[Cell::new(0, 0)]).colors(&layers));
        builder.door(Door::new(vec![cell], Direction::Up).colors(vec![color(), color()]));
        builder
            .floor(Floor::new(vec![cell], vec![color()]))
            .goal(Goal::new(vec![cell], Some(color())));
        let level = builder.build().unwrap();
        let grid = to_grid(&level).unwrap_or_else(|error| panic!("{level:?}: {error}"));
        assert_eq!(read_level(&grid), Ok(level), "{grid}");
    }
}

#[test]
fn a_key_above_a_pack_stops_all_of_it() {
    let pack = "My pack\nmove_limit: 1\n\nname: a\n0..\n\nname: b\n0.1\n";
    refused(pack, (2, 1), "above a pack");
    assert_eq!(LevelReader::new(pack.as_bytes(), ReadOptions::default()).count(), 1);
    assert_eq!(parse("move_limit: 1\nname: a\n0..").level.move_limit(), Some(1));
    assert_eq!(read_levels("move_limit: 1\n0..\nname: b\n0.1").unwrap()[1].move_limit(), None);
}
