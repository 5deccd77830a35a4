//! A grid that may be another game is refused, unless the challenge or slideout wrote it.

use rand::prelude::*;
use slideout::format::{ChallengeReader, Format, ReadOptions, read_level, to_grid};
use slideout::generate::{Generator, Kind, Request};
use slideout::{Level, Verdict};

use super::{parse, parse_as, readings, refused, warned};
use crate::common::rng;

const CARS: &str = "..B...\n..B...\nXXB...\n..C...\n..C...\n..C...\n";

#[test]
fn the_refusal_offers_each_reading() {
    for (text, other) in [
        ("1 2 3\n4 5 6\n8 7 0\n", "tiles"),
        ("name: a\n123\n456\n870\n", "tiles"),
        ("rule: slide\n1 2 3\n4 5 6\n8 7 0\n", "tiles"),
        (CARS, "rush-hour"),
        (&format!("name: Card 1\n{CARS}"), "rush-hour"),
        ("R.L", "arrows"),
        ("...BAA.B........\n..B.AAB.........", "rush-hour"),
        ("A,V,3,1,3\nX,H,1,3,2", "rush-hour-csv"),
    ] {
        assert_eq!(readings(text), [other, "grid"]);
    }
    assert_eq!(readings(r#"{"grid": ["123", "456", "870"]}"#), ["json"]);
    assert!(parse_as(Format::Json, r#"{"grid": ["123", "456", "870"]}"#).is_ok());
}

#[test]
fn a_key_settles_it_as_the_flag_does() {
    let verdict = |text| slideout::solve(&parse(text).level, &Default::default()).verdict();
    assert_eq!(verdict("format: tiles\n1 2 3\n4 5 6\n8 7 0"), Verdict::Unsolvable);
    assert_eq!(verdict("format: grid\n1 2 3\n4 5 6\n8 7 0"), Verdict::Solved);
    assert_eq!(verdict("format: arrows\nR.L"), Verdict::Unsolvable);
    assert_eq!(parse_as(Format::Grid, "format: arrows\nRR").unwrap().level.piece_count(), 1);
    refused("format: json\nA.", (1, 9), "rows are");
}

#[test]
fn a_marked_map_is_shown_its_keys() {
    let map = "#...\n.#S.\n.G..";
    for text in
        [map.to_owned(), format!("rule: glide\n{map}"), map.replace('#', "0").replace('G', "F")]
    {
        assert_eq!(readings(&text), ["grid"]);
        let error = read_level(&text).unwrap_err();
        assert!(error.message().contains(r#""rule: glide", "edge: closed" and "targets: S 1,2""#));
    }
    parse(&format!("rule: glide\nedge: closed\ntargets: S 1,2\n{}", map.replace('G', ".")));
    parse("rule: glide\nS.G\nA..");
}

#[test]
fn grids_that_a_release_wrote_without_a_format_open() {
    warned("name: blocks-7-1\n012\n345\n678\n", "--format tiles");
    warned("rule: slide\n..B.\nAAB.\n....\n....\n", "--format rush-hour");
    warned("name: a\ndirections: U\nRR.\n..D\n", "--format arrows");
    warned("rule: glide\nS.X\n..G\n", "targets: S 2,1");
}

#[test]
fn whatever_a_level_looks_like_its_grid_reads_back() {
    let mut marked = 0;
    for seed in 0..1200 {
        let rng = &mut rng(seed);
        let mut cells: Vec<char> = ["012345678", "UDLR.....", "SGX......", "AA.BB....CC....."]
            .choose(rng)
            .unwrap()
            .chars()
            .collect();
        if cells.len() == 9 || rng.random_bool(0.5) {
            cells.shuffle(rng);
        }
        let side = *[cells.len().isqrt(), cells.len()].choose(rng).unwrap();
        let rows: Vec<String> = cells.chunks(side).map(String::from_iter).collect();
        let keys = ["", "name: a\n", "rule: glide\n", "directions: UD\n"].choose(rng).unwrap();
        let level = parse_as(Format::Grid, &format!("{keys}{}", rows.join("\n"))).unwrap().level;
        let grid = to_grid(&level).unwrap();
        assert_eq!(read_level(&grid), Ok(level), "{grid}");
        marked += usize::from(grid.contains("format: grid"));
    }
    assert!(marked > 200, "{marked}");
}

fn generated(request: Request) -> Vec<Level> {
    Generator::new(&request.seed(1).count(20))
        .map_or(Vec::new(), |generator| generator.levels().map_while(Result::ok).collect())
}

#[test]
fn generated_grids_are_never_refused() {
    let mut levels = Vec::new();
    for (side, fill) in [(2, 0.75), (3, 0.8), (3, 1.0), (4, 0.9), (6, 0.3), (6, 0.6)] {
        levels.extend(generated(Request::new(Kind::Blocks).size(side, side).fill(fill)));
    }
    assert!(levels.len() > 60, "{}", levels.len());
    for level in levels {
        // Release 0.1.0 wrote the same, and had no key `format`.
        let grid = to_grid(&level).unwrap();
        assert!(!grid.contains("format:"), "{grid}");
        assert_eq!(to_grid(&parse(&grid).level).unwrap(), grid);
    }
}

#[test]
fn the_challenges_grids_are_never_refused() {
    for seed in 0..1000 {
        let rng = &mut rng(seed);
        let (width, height) = (rng.random_range(2..9), rng.random_range(3..9));
        let cells = *[&b"0123456789"[..], b"....0011", b"..012345"].choose(rng).unwrap();
        let mut cell = |x, y| match x == 0 || y == 0 || y + 1 == height {
            true => 'X',
            false => char::from(*cells.choose(rng).unwrap()),
        };
        let rows: String = (0..height)
            .map(|y| (0..width).map(|x| cell(x, y)).collect::<String>() + "\n")
            .collect();
        let (level, sized) = (parse(&rows).level, format!("{width} {height} 10\n{rows}"));
        assert_eq!(parse(&sized).level, level);
    }
    // With its first line, a position needs no frame.
    let position = "3 3 9\n123\n456\n870\n";
    let turn = ChallengeReader::new(position.as_bytes(), ReadOptions::default()).next().unwrap();
    assert_eq!(turn.unwrap().level, parse(position).level);
}
