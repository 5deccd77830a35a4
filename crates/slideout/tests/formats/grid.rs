//! Grids as people type, paste and export them.

use slideout::format::{Format, LevelReader, ReadOptions, read_level, to_grid};
use slideout::{Cell, Directions, ErrorKind, Rule, Target};

use super::{ids, parse, parse_with, refused};

const CLEAN: &str = "X12.\n..X2\n.3..\n";

#[test]
fn cells_become_walls_and_pieces() {
    let level = parse(CLEAN).level;
    assert_eq!((level.width(), level.height(), level.rule()), (4, 3, Rule::Exit));
    assert_eq!(level.walls(), [Cell::new(0, 0), Cell::new(2, 1)]);
    assert_eq!(ids(&level), ["1", "2", "3"]);
    assert_eq!(level.piece(1).cells(), [Cell::new(2, 0), Cell::new(3, 1)]);
    assert_eq!(level.piece(1).directions().to_string(), "R");
}

#[test]
fn every_spelling_gives_the_same_level() {
    let clean = parse(CLEAN).level;
    for text in [
        "X12.\r\n..X2\r\n.3..\r\n",
        "X12.\r..X2\r.3..",
        "\u{feff}X12.\n..X2\n.3..",
        "\n\n  x12.  \n\t..#2\t\n\u{a0}.3..\u{a0}\n\n \n",
        "\tX12.\n\t..X2\n\t.3..\n\t\n",
        "X12.\t\n..X2\t\n.3..\t\n",
        "X12.\n\n..X2\n\n.3..\n",
        "```text\nX12.\n..X2\n.3..\n```\n",
        "~~~\nX12.\n..X2\n.3..\n~~~\n",
        "X12./..X2/.3..",
        "`X12./..X2/.3..`\n",
        "X12. / ..X2 / .3..\n",
        "4 3 4\nX12.\n..X2\n.3..\n",
        "4 3 4\nX12./..X2/.3..",
        "4 3 4\nX 1 2 .\n. . X 2\n. 3 . .\n",
        "4 3 4,,,\nX,1,2,\n,,X,2\n,3,,\n",
        "\"X12.\",\n\"..X2\",\n\".3..\"\n",
        "  'X12.',\n  '..X2',\n  '.3..',\n",
        "\"X12.\\n\" +\n\"..X2\\n\" +\n\".3..\\n\";\n",
        "\"X12.\", \"..X2\", \".3..\"",
        "[\"X12.\", \"..X2\", \".3..\"]",
        "[\n  \"X12.\",\n  \"..X2\",\n  \".3..\"\n]\n",
        "let grid = vec![\n    \"X12.\", // the top\n    \"..X2\",\n    \".3..\",\n];\n",
        "String[] grid = {\"X12.\", \"..X2\", \".3..\"};",
        "{\"X12.\", \"..X2\", \".3..\"}",
        "[[\"X\",1,2,\".\"],[\".\",\".\",\"X\",2],[\"\",3,\"\",\"\"]]",
        "['X','1','2','.'],\n['.','.','X','2'],\n['.','3','.','.']\n",
        "X 1 2 .\n. . X 2\n.  3\u{a0}. .\n",
        "X,1,2,\n,,X,2\n,3,,\n",
        "X, 1, 2, .\n., ., X, 2\n., 3, ., .\n",
        "X;1;2;\n;;X;2\n;3;;\n",
        "sep=;\nX;1;2;\n;;X;2\n;3;;\n",
        "X\t1\t2\t\n\t\tX\t2\n\t3\t\t\n",
        "\"X\",\"1\",\"2\",\"\"\n\"\",\"\",\"X\",\"2\"\n\"\",\"3\",\"\",\"\"\n",
        "{\"grid\": [\"X12.\", \"..X2\", \".3..\"]}",
    ] {
        let parsed = parse(text);
        assert_eq!(parsed.level, clean, "{text:?}");
        assert_eq!(parsed.warnings, [""; 0], "{text:?}");
    }
}

#[test]
fn encodings_give_the_same_level() {
    let text = "name: Café €5 𝄞\r\nX12.\r\n..X2\r\n.3..";
    let clean = parse(text).level;
    assert_eq!(clean.name(), Some("Café €5 𝄞"));
    let named = |label: Option<&str>| {
        ReadOptions::default().encoding(label.map(|label| label.parse().unwrap()))
    };
    for (unit, label) in
        [u16::to_le_bytes, u16::to_be_bytes].into_iter().zip(["utf-16le", "utf-16be"])
    {
        for (mark, label) in [("", Some(label)), ("\u{feff}", None)] {
            let bytes: Vec<u8> = format!("{mark}{text}").encode_utf16().flat_map(unit).collect();
            assert_eq!(parse_with(&bytes, named(label)).unwrap().level, clean);
        }
    }
    let windows =
        parse_with(b"name: Caf\xe9 \x805\n\xa0X12.\n..X2\n.3..", named(Some("windows-1252")));
    assert_eq!(windows.unwrap().level, parse(&format!("name: Café €5\n{CLEAN}")).level);
}

#[test]
fn a_row_of_empty_cells_is_a_row() {
    for separator in [",", ";", "\t"] {
        let level = parse(&",,\n,7,\n,,\n,,\n".replace(',', separator)).level;
        assert_eq!(level, parse("...\n.7.\n...\n...").level, "{separator:?}");
        let level = parse(&"10,,\n,,\n,,11\n".replace(',', separator)).level;
        assert_eq!(level, parse("10 . .\n. . .\n. . 11").level, "{separator:?}");
    }
}

#[test]
fn pieces_are_ordered_by_value_then_code_point() {
    let level = parse("b,10,é,9,B,piece_long_2,007,piece_long_10,99999999999999999999,7,piece_l,100000000000000000000,b,7").level;
    let order = "007 7 9 10 99999999999999999999 100000000000000000000 B b piece_l piece_long_10 piece_long_2 é";
    assert_eq!(ids(&level).join(" "), order);
    assert_eq!(level.find("7").unwrap().cells(), [Cell::new(9, 0), Cell::new(13, 0)]);
}

#[test]
fn a_title_becomes_the_name() {
    let named = parse(&format!("name: My first level\n{CLEAN}")).level;
    for text in [
        "My first level\nX12.\n..X2\n.3..",
        "# My first level\n\n```\nX12.\n..X2\n.3..\n```",
        "My first level\n4 3 4\nX12.\n..X2\n.3..",
        "My first level\nrule: exit\nX12.\n..X2\n.3..",
        "My first level\nX12./..X2/.3..",
        "My first level\n[\"X12.\", \"..X2\", \".3..\"]",
        "My first level\nX 1 2 .\n. . X 2\n. 3 . .",
        "My first level\nX,1,2,\n,,X,2\n,3,,",
        "My first level,,,\nX,1,2,\n,,X,2\n,3,,",
        "\"My first level\";;;\nX;1;2;\n;;X;2\n;3;;",
        "My first level\nX\t1\t2\t\n\t\tX\t2\n\t3\t\t",
        "name: My first level,,,\nX,1,2,\n,,X,2\n,3,,",
    ] {
        let parsed = parse(text);
        assert_eq!((parsed.level, parsed.warnings), (named.clone(), vec![]), "{text:?}");
    }
    assert_eq!(parse("Level 1\nX12....").level.name(), Some("Level 1"));
    assert_eq!(parse(&format!("LEVEL 12\n{CLEAN}")).level.name(), Some("LEVEL 12"));
    assert_eq!(
        parse(&format!("Level 1: the start\n{CLEAN}")).level.name(),
        Some("Level 1: the start")
    );
}

#[test]
fn two_readings_are_never_settled_silently() {
    refused("Level1\nX12.\n..X2", (1, 1), "if it is a title, write \"name:\"");
    refused("X12\n..X2\n.3..", (1, 1), "if it is a row, even it out");
    refused("X1 .\n..X2\n.3..", (1, 3), "\" \" is not a cell");
    refused("X1?\n..X2\n.3..", (1, 1), "3 cells");
    refused("X1 2X\n..X2\n.3..", (1, 1), "5 cells");
    refused("Puzzle,,,\nX,1,2,\n,,X,2", (1, 1), "a title or a row");
    refused("X,about 10,2,\n,,X,2", (1, 3), "not a cell");
    refused("red . X\n. . X 2\n. 3 . .", (1, 1), "3 cells");
    refused("red,1\n,,X,2\n,3,,", (1, 1), "2 cells");
    refused("Ｘ0.1", (1, 1), "not a cell");
    refused("3 2 1\n1 1 .\n. 2 2", (1, 1), "or the first row");
    refused("4 3 3\n", (1, 1), "no rows follow");
    assert_eq!(ids(&parse("1 2 3\n4 5 6\n7 . .\n. . .").level).len(), 7);
    assert_eq!(ids(&parse("3,2,1\n1,1,.\n.,2,2").level).len(), 3);
    for (text, warning) in [
        ("Easy\nX12.\n..X2", "line 1: read as a row"),
        ("3 3 2\n0 0 .\n. 1 .", "line 1: read as a row"),
        ("X12.\n..X2\n\nX45.\n..X6", "line 4: this row and those above"),
        ("My pack\nby someone\nX12.\n..X2", "line 2: skipped"),
        ("My pack\nname: a\nX12.\n..X2", "line 1: skipped"),
        ("4 3 3\nX12.\n..X2\n.3..", "line 4: block 3 is not below nb_blocks (3)"),
    ] {
        let warnings = parse(text).warnings;
        assert!(warnings.len() == 1 && warnings[0].starts_with(warning), "{text:?}: {warnings:?}");
    }
    assert_eq!(parse("4 1 7\nX0.1").nb_blocks, Some(7));
}

#[test]
fn faults_are_shown_where_they_are() {
    refused("", (1, 1), "no level");
    refused(" \n```\n```\n", (1, 1), "no level");
    refused("name: a\n", (1, 8), "no rows");
    refused("X12.\n..X\n.3..", (2, 4), "has 3 cells, but the first row has 4");
    refused("X12.\n..X2\n  .3...", (3, 7), "has 5 cells");
    refused("X12.\n.é?2", (2, 3), "\"?\" is not a cell");
    refused("X12./..?2", (1, 8), "\"?\" is not a cell");
    refused("X,1.5\n.,.", (1, 3), "\"1.5\" is not a cell");
    refused("5 1 2\nX0.1", (2, 5), "the stated width is 5");
    refused("4 2 2\nX0.1", (2, 5), "the stated height is 2");
    refused("4 1 2\nX0.1\nX0..", (3, 1), "bot");
    refused("[\"X0.1\",\n \"X0..", (2, 2), "never closed");
    refused("[\"X0.1\",\n \"X0..\"", (1, 1), "never closed");
    refused("[\"X0.1\"]\n[\"X0..\"]", (2, 1), "has ended");
    refused("rul: slide\nA.", (1, 1), "did you mean \"rule\"");
    refused("goal: A 1,0\nA.", (1, 1), "unknown key \"goal\"");
    refused("rule: slid\nA.", (1, 7), "exit, slide");
    refused("rule: exit\nrule: slide\nA.", (2, 1), "twice");
    refused("A.\nrule: slide", (2, 1), "above the rows");
    refused("targets: B 1,0\nA.", (1, 10), "no piece \"B\"");
    refused("targets: A 1\nA.", (1, 10), "write a target as");
    refused("targets: A 1,0; A out\nA.", (1, 17), "already");
    refused("targets: A 2,0\nA.", (1, 10), "stick out");
    refused("rule: exit\ntargets: A 1,0\nA.", (2, 10), "needs the slide rule");
    refused("directions: A sideways\nA.", (1, 15), "not a direction");
    refused("directions: L R\nL.", (1, 13), "a piece and a direction");

    let error = read_level("X12.\n.é?2").unwrap_err();
    let excerpt = error.excerpt().unwrap();
    assert_eq!((excerpt.before.as_str(), excerpt.from.as_str()), (".é", "?2"));
    assert_eq!(error.kind(), ErrorKind::Syntax);
}

#[test]
fn klotski_can_be_typed_with_its_goal() {
    for targets in [
        "targets: A 1,3",
        "target: A [1, 3]",
        "Target : A = (1, 3)",
        "targets: A -> 1 3",
        "\"targets: A 1,3\",,,",
    ] {
        let level = parse(&format!("{targets}\nHAAI/HAAI/JBBK/JNOK/P..Q")).level;
        assert_eq!(level.rule(), Rule::Slide);
        let found: Vec<_> =
            level.pieces().filter_map(|piece| Some((piece.id(), piece.target()?))).collect();
        assert_eq!(found, [("A", Target::Cell(Cell::new(1, 3)))], "{targets}");
        assert_eq!(level.piece(0).directions(), Directions::ALL);
    }
    let level = parse("targets: 1 2,0, 2 out\n12.3").level;
    let targets: Vec<_> = level.pieces().map(|piece| piece.target()).collect();
    assert_eq!(targets, [Some(Target::Cell(Cell::new(2, 0))), Some(Target::Out), None]);
}

#[test]
fn directions_are_stated_for_all_or_for_one() {
    let directions = |header: &str, options| {
        let level = parse_with(format!("{header}\nABD").as_bytes(), options).unwrap().level;
        level.pieces().map(|piece| piece.directions().to_string()).collect::<Vec<_>>().join(" ")
    };
    let plain = ReadOptions::default();
    assert_eq!(directions("directions: lu", plain), "LU LU LU");
    assert_eq!(directions("directions: L U", plain), "LU LU LU");
    assert_eq!(directions("directions: left, up", plain), "LU LU LU");
    assert_eq!(directions("directions: A left, up; D=U", plain), "LU R U");
    assert_eq!(directions("directions: A LR, D UD; U", plain), "LR U UD");
    let down = plain.directions("D".parse::<Directions>().unwrap());
    assert_eq!(directions("directions: U, B LR", down), "D LR D");
    assert_eq!(directions("rule: exit", plain.rule(Rule::Slide)), "UDLR UDLR UDLR");
}

#[test]
fn a_name_starts_the_next_level() {
    let pack = "name: one\nrule: slide\n0.\n\nname: two\n?\nNAME: \"a\\nb\"\n.1\n";
    let texts: Vec<_> = LevelReader::new(pack.as_bytes(), ReadOptions::default()).collect();
    let found: Vec<_> = texts
        .iter()
        .map(|text| (text.line(), text.name().unwrap(), text.parse_fully().is_ok()))
        .collect();
    assert_eq!(
        found,
        [(1, "one".into(), true), (5, "two".into(), false), (7, "a\nb".into(), true)]
    );
    assert_eq!(texts[0].parse_fully().unwrap().level.rule(), Rule::Slide);
    assert_eq!(texts[2].parse_fully().unwrap().level.rule(), Rule::Exit);
    assert!(read_level("name: a\n0\nname: b\n1").unwrap_err().message().contains("second level"));
}

#[test]
fn a_grid_says_what_it_cannot_hold() {
    for (json, what) in [
        (r#""pieces":[{"id":"a","path":[[0,0],[1,0]]}]"#, "snake"),
        (r#""pieces":[{"id":"a","cells":[[0,0]],"link":"k"}]"#, "link"),
        (r#""pieces":[{"id":"X","cells":[[0,0]]}]"#, "id \"X\""),
        (r#""pieces":[{"id":"a b","cells":[[0,0]]}]"#, "id \"a b\""),
        (r#""pieces":[],"deflectors":[{"cell":[0,0],"direction":"U"}]"#, "deflectors"),
    ] {
        let level = read_level(&format!(r#"{{"width":2,"height":1,{json}}}"#)).unwrap();
        assert!(to_grid(&level).unwrap_err().message().contains(what), "{json}");
    }
    let row =
        parse_with(b"AAoooooooooooooo", ReadOptions::default().format(Format::Grid)).unwrap().level;
    assert_eq!(read_level(&to_grid(&row).unwrap()).unwrap(), row);
}
