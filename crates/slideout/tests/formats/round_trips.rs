//! What is written reads back, on seeded random levels.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use slideout::format::{
    Format, read_level, read_levels, read_moves, to_grid, to_json, write_moves,
};
use slideout::{
    Cell, Deflector, Direction, Directions, Level, Move, OwnBody, PieceSpec, Rule, Target,
};

use crate::common::rng;

const AWKWARD: [&str; 24] = [
    "UP",
    "out",
    "U",
    "RD",
    "a b",
    "a,b",
    "\"",
    "\\",
    "#",
    "# level 1",
    "\n",
    "\u{1b}[2J",
    "ü",
    "𝄞",
    "-1",
    "none:",
    "[",
    "{",
    "```",
    "A+1",
    " ",
    "\u{a0}",
    "\u{feff}",
    "a;",
];

fn directions(rng: &mut ChaCha8Rng) -> Directions {
    let pick = |rng: &mut ChaCha8Rng| *Direction::ALL.choose(rng).unwrap();
    (0..rng.random_range(0..4)).fold(Directions::from(pick(rng)), |all, _| all.and(pick(rng)))
}

/// Rows of labels that share prefixes, leading zeros and lengths.
fn labelled_rows(rng: &mut ChaCha8Rng) -> Vec<Vec<String>> {
    let narrow = rng.random_bool(0.5);
    let label = |rng: &mut ChaCha8Rng| match (rng.random_range(0..8), narrow) {
        (0..=1, _) => ".".to_owned(),
        (2, _) => "X".to_owned(),
        (_, true) => ["0", "1", "9", "A", "L", "R", "o", "é"].choose(rng).unwrap().to_string(),
        (_, false) => {
            let parts = ["0", "1", "9", "9999999999", "A", "abcdef", "up", "é"];
            (0..rng.random_range(1..4)).map(|_| *parts.choose(rng).unwrap()).collect()
        }
    };
    let (width, height) = (rng.random_range(2..7), rng.random_range(1..7));
    (0..height).map(|_| (0..width).map(|_| label(rng)).collect()).collect()
}

/// The level of these rows by the plainest means. `extras` adds what a grid's header holds,
/// and `any` what no grid holds.
fn level_of(rows: &[Vec<String>], rng: &mut ChaCha8Rng, extras: bool, any: bool) -> Level {
    let mut builder = Level::builder(rows[0].len() as u32, rows.len() as u32);
    let mut pieces: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    let slide = extras && rng.random_bool(0.5);
    for (y, row) in (0..).zip(rows) {
        for (x, label) in (0..).zip(row) {
            let value = label.parse::<u128>().ok();
            match label.as_str() {
                "." if any && !slide && rng.random_bool(0.3) => {
                    let kind = [Deflector::once, Deflector::permanent].choose(rng).unwrap();
                    builder.deflector(kind(Cell::new(x, y), directions(rng).first()));
                }
                "." => {}
                "X" => _ = builder.wall(Cell::new(x, y)),
                _ => {
                    pieces.entry((value.is_none(), value, label)).or_default().push(Cell::new(x, y))
                }
            }
        }
    }
    let mut awkward = AWKWARD.to_vec();
    awkward.shuffle(rng);
    for ((.., label), cells) in &pieces {
        let id = awkward.pop().filter(|_| any).unwrap_or(label);
        let mut spec = PieceSpec::rigid(id, cells);
        if any && !slide && rng.random_bool(0.5) {
            spec = PieceSpec::snake(id, &cells[..1])
                .directions(directions(rng).first())
                .link(AWKWARD[rng.random_range(5..8)]);
        } else if extras && rng.random_bool(0.5) {
            spec = spec.directions(directions(rng));
        }
        if slide && rng.random_bool(0.2) {
            spec = spec.target(*[Target::Out, Target::Cell(Cell::new(0, 0))].choose(rng).unwrap());
        }
        builder.piece(spec);
    }
    if slide {
        builder.rule(Rule::Slide);
    }
    if extras {
        builder.name(AWKWARD.choose_multiple(rng, 2).copied().collect::<String>());
    }
    if any {
        builder
            .meta(r#"{"a": [1.0, "\n"]}"#)
            .own_body(*[OwnBody::Passes, OwnBody::Blocks].choose(rng).unwrap());
    }
    builder.build().unwrap()
}

#[test]
fn a_grid_gives_the_level_that_a_sorted_map_gives() {
    for seed in 0..2000 {
        let rng = &mut rng(seed);
        let rows = labelled_rows(rng);
        let separator = *[",", ";", "\t", " , "].choose(rng).unwrap();
        let text: Vec<String> = rows.iter().map(|row| row.join(separator)).collect();
        assert_eq!(
            super::parse_as(Format::Grid, &text.join("\n")).map(|parsed| parsed.level),
            Ok(level_of(&rows, rng, false, false)),
            "{text:?}"
        );
    }
}

#[test]
fn grids_read_back_alone_and_as_a_pack() {
    let levels: Vec<Level> = (0..2000)
        .map(|seed| {
            let rng = &mut rng(seed);
            level_of(&labelled_rows(rng), rng, true, false)
        })
        .collect();
    let grids: Vec<String> = levels.iter().map(|level| to_grid(level).unwrap()).collect();
    for (grid, level) in grids.iter().zip(&levels) {
        assert_eq!(read_level(grid).as_ref(), Ok(level), "{grid}");
    }
    assert_eq!(read_levels(&grids.concat()), Ok(levels));
}

#[test]
fn json_and_moves_read_back() {
    for seed in 0..2000 {
        let rng = &mut rng(seed);
        let level = level_of(&labelled_rows(rng), rng, true, true);
        let json = to_json(&level);
        assert_eq!(read_level(&json).as_ref(), Ok(&level), "{json}");
        assert!(
            !json.contains(char::is_control)
                && serde_json::from_str::<serde_json::Value>(&json).is_ok()
        );

        let mut moves: Vec<Move> = level
            .pieces()
            .map(|piece| match level.rule() {
                Rule::Slide => {
                    let steps =
                        Move::along(piece.index(), directions(rng).iter().skip(1).collect());
                    if rng.random_bool(0.5) {
                        steps.then_out(directions(rng).first())
                    } else {
                        steps
                    }
                }
                _ if piece.directions().iter().count() > 1 => {
                    Move::out(piece.index(), directions(rng).first())
                }
                _ => Move::tap(piece.index()),
            })
            .collect();
        moves.shuffle(rng);
        let text = write_moves(&level, &moves);
        assert_eq!(read_moves(&level, &text), Ok(moves), "{text}");
    }
}
