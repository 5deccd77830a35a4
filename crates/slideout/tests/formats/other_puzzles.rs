//! Rows that show arrows, numbered tiles or Rush Hour cars.

use slideout::format::{CarLabel, Format, LevelReader, ReadOptions, read_levels};
use slideout::{Cell, Level, Options, Target};

use super::{assert_error, ids, parse, parse_as, parse_with, readings, refused};

/// The length of a shortest solution, if there is one.
fn length(level: &Level) -> Option<usize> {
    slideout::solve(level, &Options::default()).solution().map(|solution| solution.moves.len())
}

/// The level that `text` gives as `format`, having checked that reading it unaided offers that.
#[track_caller]
fn suggested(format: Format, text: &str) -> Level {
    assert_eq!(readings(text), [&format.to_string(), "grid"]);
    assert_eq!(parse_as(Format::Grid, text).unwrap().warnings, [""; 0]);
    let parsed = parse_as(format, text).unwrap();
    assert_eq!(parsed.warnings, [""; 0], "{text}");
    parsed.level
}

#[test]
fn arrows_are_pieces_of_one_cell() {
    let level = parse(">>v\nX.<").level;
    assert_eq!(
        (ids(&level), level.walls()),
        (vec!["x0y0", "x1y0", "x2y0", "x2y1"], &[Cell::new(0, 1)][..])
    );
    assert!(level.pieces().map(|piece| piece.directions().to_string()).eq(["R", "R", "D", "L"]));
    for text in [
        "→→↓\n#.←",
        ">,>,v\nX,,<",
        "> > V / x . <",
        r#"{"grid": [">>v", "X.<"]}"#,
        "➡️➡️⬇️\nX.⬅️",
        "➡➡⬇\nX.←\u{fe0e}",
        "➡️,➡️,⬇️\nX,,⬅️",
        r#"{"grid": ["➡️➡️⬇️", "X.⬅️"]}"#,
    ] {
        let parsed = parse(text);
        assert_eq!((parsed.level, parsed.warnings), (level.clone(), vec![]), "{text}");
    }
    for text in ["RRD\nX.L", "r,r,d\nX,,l", "right,right,down\nX,.,left"] {
        assert_eq!(suggested(Format::Arrows, text), level);
    }
    assert_eq!(suggested(Format::Arrows, "v.v").piece_count(), 2);
    for text in ["R0D\n000\nU0L", "E.S\nN.W"] {
        assert_eq!(readings(text), ["arrows", "grid"]);
        assert!(parse_as(Format::Arrows, text).unwrap_err().message().contains("write ^ v < >"));
    }
    assert_eq!((length(&parse(">.^").level), length(&parse(">.<").level)), (Some(2), None));
    assert_eq!(length(&parse("➡️.⬇️\n..⬆️").level), None);
    assert_eq!(length(&parse("➡️.⬇️\n...").level), Some(2));
    refused(">.a", (1, 3), "not a cell in a grid of arrows");
}

#[test]
fn tiles_must_be_put_in_order() {
    let level = suggested(Format::Tiles, "1 2 3\n0 4 5\n7 8 6");
    assert_eq!((level.piece_count(), length(&level)), (8, Some(3)));
    assert_eq!(level.piece(5).target(), Some(Target::Cell(Cell::new(2, 1))));
    for text in [
        "123/.45/786",
        "1,2,3\n,4,5\n7,8,6",
        "[[1,2,3],[0,4,5],[7,8,6]]",
        "1 2 3 0 4 5 7 8 6",
        "1 2 3\nx 4 5\n7 8 6",
        "1;2;3;\n0;4;5;\n7;8;6;",
        "1,2,3\n0,4,5\n7,8,6\n,,",
    ] {
        assert_eq!(suggested(Format::Tiles, text), level, "{text}");
    }
    for text in [
        "1 2 3\n_ 4 5\n7 8 6",
        "3\n1 2 3\n0 4 5\n7 8 6",
        "3 3\n1 2 3\n0 4 5\n7 8 6",
        "3x3\n123045786",
        "1.0,2.0,3.0\n0.0,4.0,5.0\n7.0,8.0,6.0",
        "1.0e+00 2.00 3.\n0.0e+00 4 5\n7 8 6",
        "3 # the size\n1 2 3 # top\n# then\n0 4 5\n7 8 6",
    ] {
        refused(text, (1, 1), "--format tiles");
        assert_eq!(parse_as(Format::Tiles, text).unwrap().level, level, "{text}");
    }
    let tiles = |text: &str| parse_as(Format::Tiles, text).map(|parsed| parsed.level);
    assert_eq!(tiles("1\n2\n3\n0\n4\n5\n7\n8\n6"), Ok(level.clone()));
    for title in ["# made by my shuffler", "#1\n# solvable", "Made by me"] {
        for size in ["", "3\n", "3 3\n"] {
            let titled = tiles(&format!("{title}\n{size}1 2 3\n0 4 5\n7 8 6")).unwrap();
            assert_eq!((length(&titled), titled.name().is_some()), (Some(3), true));
        }
    }
    assert_error(&tiles("1 2.5\n3 0").unwrap_err(), (1, 3), "not a tile");
    assert_eq!(tiles("[1, 2, 3, 0, 4, 5, 7, 8, 6]"), Ok(level));
    for (text, words) in [
        ("1 2 0 4 5 3", "write each row on a line"),
        ("1 2 3\n4 B 5\n7 8 6", "\"B\" is not a tile"),
        ("1234\n5678\n9ABC\nDE0F", "\"A\" is not a tile"),
    ] {
        assert_eq!(readings(text), ["tiles", "grid"]);
        assert!(tiles(text).unwrap_err().message().contains(words), "{text}");
    }
    assert!(!parse("125\n143").warnings.concat().contains("tiles"));
    assert_eq!(length(&tiles("2 1\n3 0").unwrap()), None);
    assert_eq!(tiles("2 3\n1 4\n5 6\n7 0").unwrap().height(), 4);
    assert_eq!(tiles("2 2\n1 2\n3 0").unwrap().height(), 2);
    assert_error(&tiles("1 2 3\n4 4 0").unwrap_err(), (2, 3), "tile 4 is on the board twice");
    assert_error(&tiles("1 2 3\n4 0 .").unwrap_err(), (2, 5), "second gap");
    assert_error(&tiles("1 2 3\n4 5 6").unwrap_err(), (2, 5), "from 1 to 5 once");
    assert_error(&tiles("4\n1 2 3\n4 5 0").unwrap_err(), (1, 1), "does not fit");
    assert_error(&tiles("targets: 1 0,0\n1 2\n3 0").unwrap_err(), (1, 1), "the only key");
    assert_error(&tiles("name: a\nmove_limit: 3\n1 2\n3 0").unwrap_err(), (2, 1), "the only key");
}

const ROWS: [&str; 6] = ["..BB.C", ".....C", "AA.D.C", "...D..", ".EEE..", "......"];

#[test]
fn rush_hour_may_be_typed_in_rows() {
    let level = parse(&ROWS.concat()).level;
    let spaced = ROWS.map(|row| row.chars().map(|cell| format!("{cell} ")).collect::<String>());
    let csv = spaced.clone().map(|row| row.trim().replace(' ', ","));
    for text in [
        ROWS.join("\n"),
        ROWS.join("/"),
        ROWS.join("\r\n").replace('.', "o"),
        ROWS.join("\n").replace('.', "0"),
        spaced.join("\n"),
        csv.join("\n"),
        format!("{ROWS:?}"),
    ] {
        assert_eq!(suggested(Format::RushHour, &text), level, "{text}");
    }
    let numbered = "..22.3\n.....3\n11.4.3\n...4..\n.555..\n......";
    assert_eq!(readings(numbered), ["rush-hour", "grid"]);
    for text in ["#####\nAAB..\n#.B.#\n#...#\n#####", "...B\nAA.B\n#...\n...."] {
        assert_eq!(length(&parse_as(Format::RushHour, text).unwrap().level), Some(2), "{text}");
    }
    // Each row of these boards could itself be a board.
    for side in [4, 9, 16] {
        let row = |y| {
            format!("{}{}\n", if y == (side - 1) / 2 { "AA" } else { ".." }, ".".repeat(side - 2))
        };
        let text: String = (0..side).map(row).collect();
        assert_eq!(parse_as(Format::RushHour, &text).unwrap().level.height(), side as u32);
    }
    let options = ReadOptions::default().format(Format::RushHour);
    assert_eq!(LevelReader::new("ooBAABooo\n".repeat(9).as_bytes(), options).count(), 9);
    let short = parse_as(Format::RushHour, &ROWS[..5].join("\n"));
    assert_error(&short.unwrap_err(), (5, 1), "6 wide and 5 high");
}

#[test]
fn the_red_car_can_be_named() {
    let rows = ROWS.map(|row| row.replace('A', "X").replace('B', "A"));
    let cars = "car,orientation,col,row,length\nX,H,1,1,2\nred,H,1,3,2\nB,V,6,6,1";
    for (text, format, label) in [
        (rows.concat(), Format::RushHour, "X"),
        (rows.join("\n"), Format::RushHour, "X"),
        (rows.concat().replace('X', "R"), Format::RushHour, "R"),
        (cars.to_owned(), Format::RushHourCsv, "red"),
    ] {
        if label == "X" {
            let error = parse_as(format, &text).unwrap_err();
            let json = serde_json::to_string(error.readings()).unwrap();
            assert_eq!(json, r#"[{"red_car":"X"},{"red_car":"A"}]"#);
            assert!(error.message().contains("--red-car X or --red-car A"));
        } else if format == Format::RushHour {
            let parsed = parse_as(format, &text).unwrap();
            let suggestion = &parsed.suggestions[0];
            assert_eq!((suggestion.option, suggestion.value.as_str()), ("red_car", label));
            assert!(parsed.warnings[suggestion.warning].contains(&format!("--red-car {label}")));
        }
        let options = ReadOptions::default().red_car(label.parse::<CarLabel>().unwrap());
        let parsed = parse_with(text.as_bytes(), options).unwrap();
        let red = parsed.level.pieces().find(|car| car.target().is_some()).unwrap();
        assert_eq!((red.id(), red.target()), (label, Some(Target::Cell(Cell::new(4, 2)))));
        assert_eq!(parsed.warnings, [""; 0]);
    }
    let without_a = ROWS.concat().replace('A', "X");
    assert_eq!(readings(&without_a), ["rush-hour", "grid"]);
    assert_error(&parse_as(Format::RushHour, &without_a).unwrap_err(), (1, 1), "--red-car");
    assert!("".parse::<CarLabel>().is_err() && "a".repeat(17).parse::<CarLabel>().is_err());
}

#[test]
fn a_car_with_the_letter_of_a_gap_or_a_wall_is_warned_of() {
    let warnings = |text: &str| parse_as(Format::RushHour, text).unwrap().warnings.concat();
    assert!(warnings(&ROWS.join("\n").replace('C', "o")).contains("o is read as empty"));
    assert!(warnings(&ROWS.join("\n").replace('D', "0")).contains("0 is read as empty"));
    assert!(warnings(&ROWS.concat().replace('A', "x").replace('B', "A")).contains("--red-car x"));
    assert_eq!(warnings(&ROWS.concat().replace('B', "x")), "");
}

#[test]
fn comments_may_stand_anywhere_among_rush_hour_lines() {
    let board = ROWS.concat();
    for comment in ["# easy", "#", "#1", "#\n# set 2\n#", "# 1"] {
        let pack = format!("{comment}\n{board}\n{comment}\n{board}\n");
        assert_eq!(read_levels(&pack), Ok(vec![parse(&board).level; 2]), "{pack}");
        for format in [None, Some(Format::RushHour)] {
            let texts = LevelReader::new(pack.as_bytes(), ReadOptions::default().format(format));
            let warnings: Vec<_> =
                texts.map(|text| text.parse_fully().unwrap().warnings.len()).collect();
            assert_eq!(warnings, [0, 0], "{pack}");
        }
    }
    assert_eq!(parse(&format!("{board} # easy")).level, parse(&board).level);
}
