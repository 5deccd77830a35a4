//! Random routes in every notation, cut at every byte, against a plain walk.

use std::collections::HashSet;
use std::io::Read;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use slideout::route::{Counts, Map, Notation, Options, follow, follow_lines, follow_reader};
use slideout::{Cell, Location};

use crate::common;

/// Up, down, left, right, wait.
const DELTAS: [(i64, i64); 5] = [(0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)];
const ALPHABETS: [(Notation, &[&str]); 7] = [
    (Notation::Letters, &["u", "d", "l", "r"]),
    (Notation::Letters, &["u", "d", "l", "r", "w"]),
    (Notation::Arrows, &["^", "v", "<", ">"]),
    (Notation::Arrows, &["↑", "↓", "←", "→"]),
    (Notation::Compass, &["n", "s", "w", "e"]),
    (Notation::Words, &["up", "down", "left", "right", "wait"]),
    (Notation::Words, &["north", "south", "west", "east"]),
];

/// Writes a route, and gives its steps one by one.
struct Writer<'a> {
    rng: &'a mut ChaCha8Rng,
    moves: &'a [&'a str],
    counts: Option<Counts>,
    longest_run: usize,
    separator: &'a str,
}

impl Writer<'_> {
    fn write(&mut self, text: &mut String, items: usize, depth: usize) -> Vec<usize> {
        let mut steps = Vec::new();
        for _ in 0..items {
            let is_group = depth > 0 && self.rng.random_ratio(1, 5);
            let side = self.counts.filter(|_| self.rng.random_ratio(2, 3));
            let most = if is_group { 3 } else { self.longest_run };
            let times = side.map_or(1, |_| self.rng.random_range(0..=most));
            if side == Some(Counts::Before) {
                *text += &times.to_string();
            }
            let body = if is_group {
                text.push('(');
                let items = self.rng.random_range(0..7);
                let body = self.write(text, items, depth - 1);
                text.push(')');
                body
            } else {
                let step = self.rng.random_range(0..self.moves.len());
                let spelling = self.moves[step];
                *text += &if self.rng.random() { spelling.to_uppercase() } else { spelling.into() };
                vec![step]
            };
            if side == Some(Counts::After) {
                *text += &times.to_string();
            }
            *text += self.separator;
            steps.extend(body.repeat(times));
        }
        steps
    }
}

/// A text, its steps, and the options that leave no doubt about it.
fn random_route(rng: &mut ChaCha8Rng, items: usize) -> (String, Vec<usize>, Options) {
    let separator = *["", "", "", " ", ",", ", ", "\n", "\r\n", "\u{a0}", ";"].choose(rng).unwrap();
    if rng.random_ratio(1, 8) {
        let steps: Vec<usize> = (0..items).map(|_| rng.random_range(0..4)).collect();
        let code: Vec<_> = steps.iter().map(|&step| ["1", "3", "2", "0"][step]).collect();
        let text = format!("# chaîne 0123\n-12 345 {}", code.join(separator));
        return (text, steps, Options::default().notation(Notation::Freeman));
    }
    let (notation, moves) = *ALPHABETS.choose(rng).unwrap();
    let counts = *[None, Some(Counts::Before), Some(Counts::After)].choose(rng).unwrap();
    let (longest_run, depth) = (*[2, 12, 120].choose(rng).unwrap(), rng.random_range(0..3));
    let mut text = String::new();
    let steps =
        Writer { rng, moves, counts, longest_run, separator }.write(&mut text, items, depth);
    (text, steps, Options::default().notation(notation).counts(counts))
}

fn plain_walk(steps: &[usize]) -> Value {
    let (mut x, mut y, mut bounds, mut area, mut moves) = (0, 0, [0; 4], 0, 0);
    let (mut seen, mut revisits) = (HashSet::from([(0, 0)]), Vec::new());
    for (&step, number) in steps.iter().zip(1..).filter(|&(&step, _)| step != 4) {
        let (dx, dy) = DELTAS[step];
        area += x * (y + dy) - y * (x + dx);
        (x, y, moves) = (x + dx, y + dy, moves + 1);
        bounds = [x.min(bounds[0]), y.min(bounds[1]), x.max(bounds[2]), y.max(bounds[3])];
        if !seen.insert((x, y)) {
            revisits.push(number);
        }
    }
    let closed = (x, y) == (0, 0);
    let is_polygon = closed && revisits.len() <= 1 && moves != 2;
    let legs = [("L", x), ("R", -x), ("U", y), ("D", -y)].into_iter().filter(|leg| leg.1 > 0);
    let way_home: Vec<_> = legs.map(|(letter, length)| format!("{letter}{length}")).collect();
    json!({
        "closed": closed, "end": [x, y], "steps": steps.len(), "bounds": bounds,
        "distinct_cells": seen.len(), "first_revisit": revisits.first(),
        "area": is_polygon.then_some(area.abs() / 2),
        "way_home": (!closed).then(|| way_home.join(" ")),
    })
}

/// Gives `first` bytes, and then `size` at a time.
struct Chunks<'a> {
    bytes: &'a [u8],
    first: usize,
    size: usize,
}

impl Read for Chunks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = std::mem::replace(&mut self.first, self.size).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

#[test]
fn every_notation_cut_at_every_byte() {
    let (mut rng, mut recognised) = (common::rng(1), 0);
    for _ in 0..400 {
        let items = rng.random_range(0..50);
        let (text, steps, options) = random_route(&mut rng, items);
        let traced = options.clone().trace(true);
        let answer = follow(&text, &traced).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(json!(answer), plain_walk(&steps), "{text}");

        // The padding makes the lexer stop at every byte too, not only the reader.
        let (padded, whole) = (format!("{text}{:80}", ""), follow(&text, &options));
        for (first, size) in (1..=text.len()).map(|cut| (cut, 999)).chain([(1, 1)]) {
            let chunks = Chunks { bytes: padded.as_bytes(), first, size };
            assert_eq!(follow_reader(chunks, &options), whole, "{text} cut at {first}");
        }

        match follow(&text, &Options::default().trace(true)) {
            Ok(mut found) => {
                found.warnings.clear();
                assert_eq!(found, answer, "{text}");
                recognised += 1;
            }
            Err(error) => assert!(error.message().contains("write --"), "{text}: {error}"),
        }
    }
    assert!(recognised > 300, "{recognised}");
}

#[test]
fn short_routes_are_recognised_and_traced() {
    let mut rng = common::rng(2);
    for _ in 0..20_000 {
        let items = rng.random_range(0..7);
        let (text, steps, options) = random_route(&mut rng, items);
        let answer = follow(&text, &Options::default().trace(true)).or_else(|error| {
            assert!(error.message().contains("write --"), "{text}: {error}");
            follow(&text, &options.trace(true))
        });
        // By chance a route may look like another notation.
        let mut answer = answer.unwrap();
        answer.warnings.clear();
        assert_eq!(json!(answer), plain_walk(&steps), "{text}");
    }
}

/// Long runs on a coarse lattice, which often touch at their ends or lie along each other.
#[test]
fn long_runs_that_seldom_cross() {
    let (mut rng, mut polygons) = (common::rng(3), 0);
    for _ in 0..1500 {
        let (mut text, mut steps) = (String::new(), Vec::new());
        for turn in 0..rng.random_range(4..14) {
            let step = turn % 2 * 2 + usize::from(rng.random_ratio(3, 4));
            let length = 60 * rng.random_range(1..4) + usize::from(rng.random_ratio(1, 9));
            text += &format!("{}{length} ", ["U", "D", "L", "R"][step]);
            steps.extend([step].repeat(length));
        }
        for (letter, step, opposite) in [("U", 0, 1), ("D", 1, 0), ("L", 2, 3), ("R", 3, 2)] {
            let count = |wanted| steps.iter().filter(|&&step| step == wanted).count();
            let length = count(opposite).saturating_sub(count(step));
            text += &format!("{letter}{length} ");
            steps.extend([step].repeat(length));
        }
        let answer = json!(follow(&text, &Options::default().trace(true)).unwrap());
        assert_eq!(answer, plain_walk(&steps), "{text}");
        polygons += usize::from(!answer["area"].is_null());
    }
    assert!(polygons > 50, "{polygons}");
}

#[test]
fn a_stray_character_is_placed_in_a_long_stream() {
    let mut rng = common::rng(4);
    for _ in 0..60 {
        let items = rng.random_range(0..30_000);
        let (mut text, _, options) = random_route(&mut rng, items);
        if rng.random() {
            let pieces = ["U", "d", "LRLR", " ", "\n", "\r", "\r\n", ","];
            text = (0..10 * items).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
            text.insert(0, 'U');
        }
        let options = if text.starts_with('#') { options } else { Options::default() };
        let size = *[100, 4097, 5000, 1 << 20].choose(&mut rng).unwrap();
        let chunks = |bytes| Chunks { bytes, first: size, size };
        let (whole, faulty) = (follow(&text, &options).ok(), format!("{text}?{text}"));
        assert_eq!(follow_reader(chunks(text.as_bytes()), &options).ok(), whole);

        let lines = text.replace("\r\n", "\n").replace('\r', "\n");
        let line = lines.matches('\n').count() as u64 + 1;
        let column = lines.rsplit('\n').next().unwrap().chars().count() as u64 + 1;
        let error = follow_reader(chunks(faulty.as_bytes()), &options).unwrap_err();
        assert_eq!(error.location(), Some(Location { line, column }), "{error}");
        assert!(error.excerpt().unwrap().from.starts_with('?'));
    }
}

#[test]
fn each_line_is_answered_as_if_it_stood_alone() {
    let mut rng = common::rng(5);
    let options = Options::default().trace(true);
    for _ in 0..60 {
        let mut lines = Vec::new();
        for _ in 0..30 {
            let items = rng.random_range(0..40);
            let route = random_route(&mut rng, items).0.replace(['\r', '\n'], " ");
            lines.push(format!("{}{route}", ["", "", "", "(", "?"].choose(&mut rng).unwrap()));
        }
        lines.push("UD".into());
        let ending = *["\n", "\r\n", "\r"].choose(&mut rng).unwrap();
        let text = lines.join(ending) + [ending, ""].choose(&mut rng).unwrap();
        let size = *[1, 7, 100, 1 << 20].choose(&mut rng).unwrap();
        let chunks = Chunks { bytes: text.as_bytes(), first: size, size };
        let answers: Vec<_> = follow_lines(chunks, &options).collect();
        assert_eq!(answers.len(), lines.len());
        for ((answer, text), line) in answers.into_iter().zip(&lines).zip(1..) {
            let alone = follow(text, &options);
            let alone = alone.map_err(|error| error.location().map(|at| Location { line, ..at }));
            assert_eq!(answer.map_err(|error| error.location()), alone, "{text}");
        }
    }
}

#[test]
fn walks_on_maps() {
    let (mut rng, mut clear) = (common::rng(6), 0);
    for _ in 0..40 {
        let (width, height) = (rng.random_range(1..150), rng.random_range(1..150));
        let (start_x, start_y) = (rng.random_range(0..width), rng.random_range(0..height));
        let mut wall = |x, y| (x, y) != (start_x, start_y) && rng.random_ratio(1, 60);
        let row = |y| (0..width).map(|x| if wall(x, y) { '@' } else { '.' }).collect();
        let rows: Vec<String> = (0..height).map(row).collect();
        let file = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", rows.join("\n"));
        let map: Map = file.parse().unwrap();
        for _ in 0..100 {
            let (items, y_up) = (rng.random_range(0..30), rng.random());
            let (text, steps, options) = random_route(&mut rng, items);
            let (mut reached, mut collision) = ([start_x, start_y].map(i64::from), Value::Null);
            for (&step, number) in steps.iter().zip(1..) {
                let (dx, dy) = DELTAS[step];
                let at = [reached[0] + dx, reached[1] + if y_up { -dy } else { dy }];
                let cell =
                    rows.get(at[1] as usize).and_then(|row| row.as_bytes().get(at[0] as usize));
                if cell != Some(&b'.') {
                    let (direction, hits) = (&"UDLR"[step..=step], cell.map_or("edge", |_| "wall"));
                    collision =
                        json!({"step": number, "direction": direction, "hits": hits, "at": at});
                    break;
                }
                reached = at;
            }
            clear += usize::from(collision.is_null());
            let on_map = |options: Options| {
                follow(&text, &options.y_up(y_up).map(map.clone(), Cell::new(start_x, start_y))?)
            };
            let walk = on_map(Options::default()).or_else(|_| on_map(options)).unwrap().walk;
            assert_eq!(json!(walk), json!({"reached": reached, "collision": collision}), "{text}");
        }
    }
    assert!((400..3600).contains(&clear), "{clear}");
}
