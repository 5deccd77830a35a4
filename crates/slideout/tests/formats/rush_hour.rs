//! Rush Hour lines and the CSV of cars.

use slideout::format::{Format, LevelReader, ReadOptions, read_levels};
use slideout::{Cell, Rule, Target};

use super::{ids, parse, parse_with, refused};

const BOARD: &str = "ooBoooooBoooAABooXoooooXxooooooooooo";
const CARS: &str = "car,orientation,col,row,length\nA,V,3,1,3\nB,H,5,6,2\nX,H,1,3,2\n";

#[test]
fn a_line_is_a_slide_level() {
    let level = parse(&format!("02 {BOARD} 14")).level;
    assert_eq!((level.width(), level.height(), level.rule()), (6, 6, Rule::Slide));
    assert_eq!((ids(&level), level.walls()), (vec!["A", "B", "X"], &[Cell::new(0, 4)][..]));
    assert!(level.pieces().map(|car| car.directions().to_string()).eq(["LR", "UD", "UD"]));
    assert!(level.pieces().map(|car| car.target()).eq([
        Some(Target::Cell(Cell::new(4, 2))),
        None,
        None
    ]));
    assert_eq!(level.meta(), Some(r#"{"moves":2,"cluster_size":14}"#));
    for text in [
        format!("2,{BOARD},14"),
        format!("  2\t\"{BOARD}\"\t14 \r\n"),
        format!("Hard boards\n2 {BOARD} 14"),
    ] {
        assert_eq!(parse(&text).level, level, "{text}");
    }
    assert_eq!(parse(&BOARD.replace('o', ".")).level, parse(BOARD).level);
    assert_eq!(parse("ooBAABooo").level.width(), 3);
    assert_eq!(
        parse(&format!("AAA{}", "o".repeat(141))).level.piece(0).target(),
        Some(Target::Cell(Cell::new(9, 0)))
    );
}

#[test]
fn a_wide_grid_is_told_from_several_lines() {
    let dotted = BOARD.replace('o', ".");
    let twice = format!("{dotted}\n{dotted}\n");
    refused(&twice, (1, 1), "--format grid or --format rush-hour");
    refused(&format!("Two boards\n{twice}"), (2, 1), "one wide grid or several");
    refused("AA..BB..........", (1, 1), "one row or a Rush Hour line");
    let count = |format| {
        LevelReader::new(twice.as_bytes(), ReadOptions::default().format(format))
            .filter(|text| text.parse_fully().is_ok())
            .count()
    };
    assert_eq!((count(Format::Grid), count(Format::RushHour)), (1, 2));
    assert_eq!(read_levels(&format!("{BOARD}\n\n# easy\n{BOARD}")).unwrap().len(), 2);
    let padded = format!("{dotted}\n{}", ".".repeat(36));
    refused(&padded, (1, 1), "looks like a Rush Hour board");
    assert_eq!(parse(&format!("format: grid\n{padded}")).level.height(), 2);
}

#[test]
fn a_broken_line_is_shown() {
    refused(&format!("{BOARD}\n{}", &BOARD[1..]), (2, 1), "35 cells");
    refused(&BOARD[1..], (1, 1), "35 cells");
    refused(&format!("2 {}", BOARD.replace('A', "C")), (1, 3), "no car A");
    refused(&format!("2 {}", BOARD.replace('x', "?")), (1, 27), "\"?\"");
    refused(&BOARD.replace('x', "B"), (1, 3), "car B is not a straight line");
    refused("oooooCCoooooAAoooooooooooooooooooooo", (1, 6), "car C is not a straight line");
    refused("AoooAooooooooooo", (1, 1), "must lie in a row");
    refused(&format!("{BOARD}\n2 {BOARD} 3 4"), (2, 42), "[moves] board [cluster size]");
}

#[test]
fn cars_are_read_from_csv() {
    let parsed = parse(CARS);
    let level = parsed.level;
    assert_eq!((level.width(), ids(&level), parsed.warnings.len()), (6, vec!["A", "B", "X"], 0));
    assert_eq!(level.piece(0).cells(), [Cell::new(2, 0), Cell::new(2, 1), Cell::new(2, 2)]);
    assert_eq!(level.piece(2).target(), Some(Target::Cell(Cell::new(4, 2))));
    for text in [
        CARS.replace(',', ";").replace('\n', "\r\n"),
        CARS.replace(',', "\t").replace("car", "Car").replace('H', "h"),
        CARS.replace(',', "\" , \"").lines().map(|line| format!("\"{line}\"\n,,,,\n")).collect(),
        "row,col,car,length,orientation\n1,3,A,3,V\n6,5,B,2,H\n3,1,X,2,H".into(),
    ] {
        assert_eq!(parse(&text).level, level, "{text}");
    }
    assert_eq!(parse(&format!("My cars,,,,\n,,,,\n{CARS}")).level.piece_count(), 3);
    refused(&format!("Details,,Values,,\n{CARS}"), (1, 1), "five fields");
    let (_, headless) = CARS.split_once('\n').unwrap();
    refused(headless, (1, 1), "--format rush-hour-csv");
    let options = ReadOptions::default().format(Format::RushHourCsv);
    assert_eq!(parse_with(headless.as_bytes(), options).unwrap().level, level);
}

#[test]
fn the_size_of_a_csv_board_is_never_guessed_silently() {
    let larger = CARS.replace("5,6", "7,6");
    let guessed = parse(&larger);
    assert_eq!(guessed.level.width(), 8);
    assert!(guessed.warnings[0].contains("size: 8"));
    let stated = parse(&format!("name: nine\nsize: 9\n{larger}"));
    assert_eq!(
        (stated.level.width(), stated.level.name(), stated.warnings.len()),
        (9, Some("nine"), 0)
    );
    refused(&format!("size: 6\n{larger}"), (4, 1), "off the 6 x 6 board");
}

#[test]
fn a_broken_car_is_shown() {
    refused(&CARS.replace("V", "Q"), (2, 3), "H or V");
    refused(&CARS.replace("3,1,3", "0,1,3"), (2, 5), "from 1");
    refused(&CARS.replace("3,1,3", "3,1"), (2, 1), "five fields");
    refused(&CARS.replace("X,H,1", "X,H,2"), (4, 1), "overlaps");
    refused(&CARS.replace('X', "Y"), (1, 1), "no red car X");
    refused(&CARS.replace("length", "lenght"), (1, 25), "did you mean \"length\"");
}

#[test]
fn columns_with_other_names_are_ignored() {
    let clean = parse("car,orientation,col,row,length\nB,V,6,5,2\nX,H,1,3,2").level;
    for text in [
        "car,orientation,col,row,length,Remarks\nB,V,6,5,2,checked\nX,H,1,3,2,",
        "car,orientation,col,row,length,Remarks\nB,V,6,5,2,\"long, and \"\"slow\"\"\"\nX,H,1,3,2",
        "car;colour;orientation;col;row;length\nB;;V;6e0;5.00;2\nX;red, bright;H;1;3;2",
        ",car,orientation,col,row,length\n0,B,V,6,5,2\n1,X,H,1,3,2",
    ] {
        let parsed = parse(text);
        assert_eq!((parsed.level, parsed.warnings), (clean.clone(), vec![]), "{text}");
    }
    refused("car,orientation,col,row,length,row\nX,H,1,3,2,4", (1, 32), "twice");
    refused("car,orientation,col,row,length,note\nX,H,1,,2,4", (2, 1), "five fields");
    refused("size = 9\ncar,orientation,col,row,length\nX,H,1,3,2", (1, 1), "looks like a key");
}
