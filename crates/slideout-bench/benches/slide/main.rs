//! Shortest `slide` solutions, beside the breadth-first search of the `pathfinding` crate, and
//! the hard levels. Name rows to run only those: `--bench slide -- small cars`.

mod hard;

use hard::{Row, levels_of};
use slideout::format::read_levels;
use slideout::{Cell, Direction, Fence, Level, Options, Piece, Replay, Target};
use slideout_bench::{Goal, corpus, race, report, report_ratio};

const CLASSIC_KLOTSKI: &str = r#"{"rule": "slide", "width": 4, "height": 5, "pieces": [
    {"id": "A", "cells": [[1, 0], [2, 0], [1, 1], [2, 1]], "target": [1, 3]},
    {"id": "B", "cells": [[1, 2], [2, 2]]},
    {"id": "H", "cells": [[0, 0], [0, 1]]}, {"id": "I", "cells": [[3, 0], [3, 1]]},
    {"id": "J", "cells": [[0, 2], [0, 3]]}, {"id": "K", "cells": [[3, 2], [3, 3]]},
    {"id": "N", "cells": [[1, 3]]}, {"id": "O", "cells": [[2, 3]]},
    {"id": "P", "cells": [[0, 4]]}, {"id": "Q", "cells": [[3, 4]]}], "meta": {"moves": 81}}"#;

fn main() {
    let rows: Vec<Row> =
        [("small", small as fn()), ("fence", fence)].into_iter().chain(hard::ROWS).collect();
    let names: Vec<&str> = rows.iter().map(|row| row.0).collect();
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    assert!(asked.iter().all(|word| names.contains(&word.as_str())), "the rows are {names:?}");
    for (name, measure) in rows {
        let is_asked = asked.is_empty() || asked.iter().any(|word| word == name);
        if is_asked && (name == "small" || corpus("hard.jsonl").is_some()) {
            measure();
        }
    }
}

fn small() {
    compare("classic Klotski", &read_levels(CLASSIC_KLOTSKI).unwrap(), 10);
    for file in ["rush-hour-hard.txt", "klotski.jsonl"] {
        let levels: Vec<Level> = levels_of(file).into_iter().step_by(10).collect();
        compare(&format!("every tenth level of {file}"), &levels, 3);
    }
    let large = ["Impassable Gate", "From Right to Left", "The Time Machine"];
    for level in levels_of("irregular.jsonl") {
        if let Some(name) = level.name().filter(|name| large.contains(name)) {
            let [time] = race(3, [&mut || solve(&level)]);
            report(&format!("{name}, seconds"), time.as_secs_f64(), Goal::None);
        }
    }
}

/// A fence along the edge blocks nothing, so it should cost nothing.
fn fence() {
    let plain = levels_of("klotski.jsonl");
    let with_fence = |level: &Level| {
        level
            .to_builder()
            .fence(Fence::new(Cell::new(0, 0), Direction::Up))
            .clone()
            .build()
            .unwrap()
    };
    let fenced: Vec<Level> = plain.iter().map(with_fence).collect();
    let [without, with] =
        race(7, [&mut || plain.iter().for_each(solve), &mut || fenced.iter().for_each(solve)]);
    report_ratio("klotski.jsonl: with an idle fence / plain", with, without, Goal::AtMost(1.2));
}

fn compare(what: &str, levels: &[Level], rounds: usize) {
    if levels.is_empty() {
        return;
    }
    let mut baseline = || {
        levels
            .iter()
            .for_each(|level| assert_eq!(Baseline::new(level).solve(), known_length(level)))
    };
    let [baseline, ours] = race(rounds, [&mut baseline, &mut || levels.iter().for_each(solve)]);
    report_ratio(&format!("{what}: pathfinding / slideout"), baseline, ours, Goal::AtLeast(10.0));
}

fn known_length(level: &Level) -> usize {
    let meta: serde_json::Value = serde_json::from_str(level.meta().unwrap()).unwrap();
    meta["moves"].as_u64().unwrap() as usize
}

fn solve(level: &Level) {
    let outcome = slideout::solve(level, &Options::default());
    let moves = &outcome.solution().expect("the level is solved").moves;
    assert_eq!((moves.len(), slideout::verify(level, moves)), (known_length(level), Replay::Won));
}

/// A plain search on bitboards that merges identical pieces. Each row has one more cell, a wall.
struct Baseline<'a> {
    level: &'a Level,
    free: u64,
}

/// For each piece, the first piece that is just like it, and its cells. Sorted.
type Position = Vec<(u8, u64)>;

impl<'a> Baseline<'a> {
    fn new(level: &'a Level) -> Self {
        assert!((level.width() + 1) * level.height() <= 64);
        let cells =
            (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Cell::new(x, y)));
        let board = Self { level, free: 0 };
        Self { free: board.mask(&cells.collect::<Vec<_>>()) & !board.mask(level.walls()), level }
    }

    fn offset(&self, x: i32, y: i32) -> i32 {
        y * (self.level.width() as i32 + 1) + x
    }

    fn mask(&self, cells: &[Cell]) -> u64 {
        cells.iter().map(|cell| 1u64 << self.offset(cell.x as i32, cell.y as i32)).sum()
    }

    fn shape(&self, piece: Piece<'_>) -> u64 {
        let cells = piece.cells().iter().copied();
        let corner = cells.reduce(|a, b| Cell::new(a.x.min(b.x), a.y.min(b.y))).unwrap();
        self.mask(piece.cells()) >> self.offset(corner.x as i32, corner.y as i32)
    }

    fn solve(&self) -> usize {
        let pieces = self.level.pieces();
        let traits = |piece: Piece<'_>| (self.shape(piece), piece.directions(), piece.target());
        let kind =
            |piece| pieces.clone().position(|other| traits(other) == traits(piece)).unwrap() as u8;
        let mut start: Position =
            pieces.clone().map(|piece| (kind(piece), self.mask(piece.cells()))).collect();
        start.sort_unstable();
        let goal = pieces.clone().filter_map(|piece| match piece.target()? {
            Target::Cell(cell) => {
                Some((kind(piece), self.shape(piece) << self.offset(cell.x as i32, cell.y as i32)))
            }
            _ => panic!("the baseline's pieces stay on the board"),
        });
        let goal: Position = goal.collect();
        let is_won = |position: &Position| goal.iter().all(|piece| position.contains(piece));
        let path = pathfinding::prelude::bfs(&start, |position| self.children(position), is_won);
        path.expect("the level is solved").len() - 1
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        let empty = position.iter().fold(self.free, |empty, piece| empty ^ piece.1);
        let (mut children, mut reached) = (Vec::new(), Vec::new());
        for (index, &(kind, own)) in position.iter().enumerate() {
            reached.clear();
            reached.push(own);
            let mut next = 0;
            while let Some(&cells) = reached.get(next) {
                for (dx, dy) in
                    self.level.piece(kind.into()).directions().iter().map(|way| way.delta())
                {
                    let offset = self.offset(dx, dy);
                    let moved: u64 = if offset > 0 { cells << offset } else { cells >> -offset };
                    let fits = (moved & (empty | own)).count_ones() == own.count_ones();
                    if fits && !reached.contains(&moved) {
                        reached.push(moved);
                        let mut child = position.clone();
                        child[index].1 = moved;
                        child.sort_unstable();
                        children.push(child);
                    }
                }
                next += 1;
            }
        }
        children
    }
}
