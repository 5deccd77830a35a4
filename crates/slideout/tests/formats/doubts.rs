//! Text that could pass for another puzzle is refused or warned of.

use slideout::format::{Format, LevelReader, ReadOptions};

use super::{ids, parse, parse_as, refused, warned};
use crate::common;

#[test]
fn what_is_no_cell_does_not_become_one() {
    refused("[[1, null], [2, 3]]", (1, 6), "null is not a cell");
    refused(r#"{"grid": [" 1X", "2. "]}"#, (1, 12), "indentation or cells");
    refused("AA B\n C B", (1, 1), "spaces as empty cells");
    refused("```\nX0.1\n```\nDone\n", (4, 1), "code fence");
    refused("IBBx..I..LDDJAAL..J.KEEMFFK..MGGHHMH", (1, 1), "--format rush-hour");
}

#[test]
fn a_doubtful_title_or_label_gets_a_warning() {
    for (text, warning) in [
        ("Target practice\nA..", "\"targets:\""),
        ("X00X,\nX11X,", "label of one piece"),
        ("# Level 1\n1 . 2\n. 3 .", "if it is a title"),
    ] {
        assert!(parse(text).warnings.concat().contains(warning), "{text}");
    }
}

#[test]
fn the_name_of_a_file_does_not_pass_for_its_level() {
    for name in ["pack.jsonl", "MAP.JSON\n", "levels/01.txt"] {
        assert!(parse(name).warnings[0].contains("the name of a file"), "{name}");
    }
    for name in ["examples/klotski.txt", "C:\\levels\\1.txt", "my level.csv"] {
        assert!(name.parse::<slideout::Level>().unwrap_err().message().contains("name of a file"));
    }
    assert_eq!(parse_as(Format::Grid, "ab.csv").unwrap().warnings, [""; 0]);
    assert!(!parse("X..ab.\nX..csv").warnings.concat().contains("name of a file"));
}

#[test]
fn a_word_above_a_key_is_a_title_and_comments_may_follow_rows() {
    assert_eq!(parse("Klotski\ntargets: A 1,0\nA.").level.name(), Some("Klotski"));
    assert_eq!(ids(&parse("grid = [\n \"X0.1\",  # top\n \"X0..\",\n]").level), ["0", "1"]);
}

#[test]
fn a_spreadsheet_doubles_the_quotes_in_a_name() {
    assert_eq!(parse("\"name: The \"\"S\"\" bend\",,\nX,1,").level.name(), Some("The \"S\" bend"));
    for below in ["X,0,\nX,,1", "rule: exit,,\nX,0,", "car,orientation,col,row,length\nX,H,1,3,2"] {
        let level = parse(&format!("\"The \"\"Big\"\" one\",,\n{below}")).level;
        assert_eq!(level.name(), Some("The \"Big\" one"), "{below}");
    }
    assert_eq!(parse("Say \"\" twice\nX0.1").level.name(), Some("Say \"\" twice"));
}

#[test]
fn a_broken_first_line_does_not_stop_a_pack() {
    for good in ["IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", r#"{"grid": ["0."]}"#] {
        for broken in ["oops", "IBB?ooIooLDDJAALooJoKEEMFFKooMGGHHHM"] {
            let pack = format!("{broken}\n{good}\n{good}\n");
            let read = LevelReader::new(pack.as_bytes(), ReadOptions::default())
                .map(|text| text.parse_fully().is_ok());
            assert_eq!(read.collect::<Vec<_>>(), [false, true, true], "{pack}");
        }
    }
}

#[test]
fn a_doubtful_grid_is_warned_of_until_the_format_is_named() {
    for (text, words) in [
        (
            "X0100\nX0110\nX0002\nX2222",
            "0 lies in several parts (2), but is read as one piece; an empty cell is \".\"",
        ),
        ("a.a.\n.a..", "a lies in several parts (3)"),
        ("targets: A 1,1\nAs.\ns..", "s lies in several parts (2)"),
        ("{\"grid\": [\"7..7\"]}", "7 lies in several parts"),
        ("targets: A 1,1\nABB\nC00", "no cell is empty, and 0 is read as a piece"),
        (";a;b;c\n1;X;7;\n2;X;;8", "first row and the first column look like headings"),
        (",0,1,2\n0,X,a,.\n1,X,b,b", "first row and the first column look like headings"),
        ("col1\tcol2\tcol3\nX\t7\t.", "first row look like headings"),
        ("1,X,a,.\n2,X,b,.\n3,X,.,c", "first column look like headings"),
        ("A;B\nC;\n;\n", "line 3: the last row is only separators, and counts as floor"),
        ("7,.,note\n8,X,checked\n.,.,checked", "last column looks like notes"),
        ("0120\n0000\n0330", "no cell is empty, and 0 is read as a piece"),
        ("1,1,o\no,o,o\n2,o,o", "no cell is empty, and o is read as a piece"),
        ("targets: A 0,1\nA,C,C\n.,D,E\nTotal,,", "line 4: the last row looks like a note"),
        ("A,B,B\nA,.,C\n,EXIT,EXIT", "the last row looks like a note"),
        ("Level,4,\nX,1,2\nX,.,2", "the first row looks like a note"),
        ("rule,7,\nX,1,2\nX,.,2", "write \"rule: value\" in one field"),
        ("HARD\nX12.\n..X2", "the first row looks like a note"),
        ("0123\nHAAI\nH..I", "the first row looks like a note"),
        ("3x2\n11.\n.45", "the first row looks like a note"),
        ("HAAI\nH..I\nGoal", "the last row looks like a note"),
        ("X,7,\n,,\nX,8,", "line 2: this row is only separators"),
        ("targets: A 1,0\nA,\n,\n,B", "line 3: this row is only separators"),
    ] {
        warned(text, words);
        let format = if text.starts_with('{') { Format::Json } else { Format::Grid };
        let named = parse_as(format, text).unwrap();
        assert_eq!((named.level, named.warnings), (parse(text).level, vec![]), "{text}");
    }
}

#[test]
fn padding_on_which_pieces_could_stop_is_refused() {
    for (rows, line, words) in [
        ("A;B\nC;\n;", 4, "the last row is only separators"),
        (",\nA,B\nC,", 2, "this row is only separators"),
        ("A,B,\nC,,", 2, "the last column is only separators"),
    ] {
        let text = format!("targets: A 1,0\n{rows}");
        refused(&text, (line, 1), words);
        assert_eq!(parse_as(Format::Grid, &text).unwrap().warnings, [""; 0]);
    }
    for rows in ["A,.\n,\nB,C", "A,.,\nB,C,"] {
        let error = parse_as(Format::Grid, &format!("targets: A 1,0\n{rows}")).unwrap_err();
        assert!(error.message().contains("only separators"), "{error}");
    }
}

#[test]
fn among_dots_a_row_of_separators_is_warned_of_in_any_format() {
    for format in [Format::Grid, Format::Arrows] {
        let warnings = parse_as(format, ",,\nR,.,D").unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].contains("only separators"), "{warnings:?}");
    }
    let arrows = |text| parse_as(Format::Arrows, text).unwrap().warnings.len();
    assert_eq!(
        [",,\nR,,D", "R,,D\n,,\nU,,L", "R,,D\n,,", "rule: glide\nR,,D\n,,"].map(arrows),
        [1, 0, 0, 1]
    );
    let tiles = |text| parse_as(Format::Tiles, text).unwrap().level;
    assert_eq!(tiles(",\n1,2\n,3\n,\n"), tiles("1 2\n0 3"));
}

#[test]
fn ordinary_grids_are_quiet() {
    for text in [
        "X1.\nX.1",
        "X000\nX0.0\nX000",
        "4 1 1\nX0.0",
        "XXXX\nX0.0\nXXXX",
        "X,1,\nX,2,",
        "012",
        "0000\n0000",
        "XXXXX\nX0000\nX0001\nXXXXX",
        "0,1,2,3\n4,5,6,7\n8,.,.,.",
        "red,red,a\nb,blue,blue\n.,c,.",
        "directions: L\n0.1",
        "targets: A 1,3\nHAAI/HAAI/JBBK/JNOK/P..Q",
        "targets: 1 1,1\n1 2\n3 .",
        "directions: A LR, B UD\n..B.\nAAB.\n....\n....",
    ] {
        assert_eq!(parse(text).warnings, [""; 0], "{text}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_is_quiet() {
    for file in ["blocks.jsonl", "klotski.jsonl", "irregular.jsonl", "rush-hour.txt"] {
        for text in LevelReader::new(common::corpus(file).as_bytes(), ReadOptions::default()) {
            assert_eq!(text.parse_fully().unwrap().warnings, [""; 0], "{file}");
        }
    }
}

#[test]
fn parts_are_counted_as_a_flood_fill_counts_them() {
    for bits in 1..1_u32 << 16 {
        let (mut left, mut parts) = (bits, 0);
        while left != 0 {
            let mut part = left & left.wrapping_neg();
            for _ in 0..16 {
                part |=
                    ((part & 0x7777) << 1 | (part & 0xeeee) >> 1 | part << 4 | part >> 4) & left;
            }
            (left, parts) = (left & !part, parts + 1);
        }
        let row = |y: u32| (0..4).map(|x| ['.', '7'][(bits >> (4 * y + x) & 1) as usize]).collect();
        let rows: Vec<String> = (0..4).map(row).collect();
        let warnings = parse(&format!("targets: 7 0,0\n{}", rows.join("\n"))).warnings;
        let expected = format!("several parts ({parts})");
        assert_eq!(warnings.concat().contains(&expected), parts > 1, "{rows:?}: {warnings:?}");
    }
}

#[test]
fn another_format_is_refused_without_advice_that_would_misread_it() {
    for text in ["5 4\n0 0 1 1\n2 0 3 0\n0 3 0 3", "4x3\nAAB.\n..B.", "7\nAAB\n..B", "3,2\n1,1,0"] {
        let error = parse_as(Format::Grid, text).unwrap_err().to_string();
        assert!(error.contains("size line") && !error.contains("name:"), "{error}");
    }
    refused("1 2 3\n4   5\n7 8 6", (2, 6), "this row has 2 cells");
    refused("Stage one\nX0.\nX.1\n\nStage two\nX1.\nX.0", (5, 4), "write \"name:\" before each");
    refused("X0.....\nLevel 2\nX1.....", (2, 6), "write \"name:\" before it");
}
