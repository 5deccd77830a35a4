//! Routes: the kernel, files, the other notations and tracing, each beside its baseline.

use std::collections::HashSet;
use std::fs::File;
use std::hint::black_box;
use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use slideout::route::{Options, Point, follow, follow_lines, returns_to_origin};
use slideout_bench::{Goal, binary, race, report, report_ratio};

const MILLION: usize = 1_000_000;

fn main() {
    let parts: [(&str, fn()); 7] = [
        ("kernel", kernel),
        ("short", short),
        ("lines", lines),
        ("spacing", spacing),
        ("notations", notations),
        ("trace", trace),
        ("file", file),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part();
        }
    }
}

fn random_route(alphabet: &[u8], length: usize) -> String {
    let mut bytes = vec![0; length];
    ChaCha8Rng::seed_from_u64(1).fill(&mut bytes[..]);
    bytes.iter_mut().for_each(|byte| *byte = alphabet[usize::from(*byte) % alphabet.len()]);
    String::from_utf8(bytes).unwrap()
}

fn by_bytecount(route: &str) -> Point {
    let [up, down, left, right] =
        b"UDLR".map(|letter| bytecount::count(route.as_bytes(), letter) as i64);
    Point::new(right - left, down - up)
}

fn step((x, y): (i64, i64), letter: u8) -> (i64, i64) {
    match letter {
        b'U' => (x, y - 1),
        b'D' => (x, y + 1),
        b'L' => (x - 1, y),
        b'R' => (x + 1, y),
        _ => panic!("not a move"),
    }
}

fn plain_loop(route: &str) -> bool {
    route.bytes().fold((0, 0), step) == (0, 0)
}

fn assert_ends(route: &str, end: Point) {
    assert_eq!(follow(black_box(route), &Options::default()).unwrap().end, end);
}

fn report_speed(what: &str, bytes: usize, time: Duration) {
    report(&format!("{what}, GB/s"), bytes as f64 / time.as_secs_f64() / 1e9, Goal::None);
}

fn kernel() {
    // Each turn makes several calls, so that none pays for waking up the widest vector units.
    for (megabytes, calls, rounds) in [(1, 20, 300), (256, 1, 15)] {
        let route = random_route(b"UDLR", megabytes * MILLION);
        let (end, routes) = (by_bytecount(&route), || (0..calls).map(|_| black_box(&route)));
        let mut passes = || routes().for_each(|route| assert_eq!(by_bytecount(route), end));
        let mut kernel = || routes().for_each(|route| assert!(!returns_to_origin(route).unwrap()));
        let mut reader = || routes().for_each(|route| assert_ends(route, end));
        let [passes, kernel, reader] =
            race(rounds, [&mut passes, &mut kernel, &mut reader]).map(|time| time / calls);
        let size = format!("{megabytes} MB");
        report_speed(&format!("kernel, {size}"), route.len(), kernel);
        report_ratio(&format!("bytecount / kernel, {size}"), passes, kernel, Goal::AtLeast(3.0));
        report_ratio(&format!("bytecount / follow, {size}"), passes, reader, Goal::AtLeast(3.0));
        report_ratio(&format!("follow / kernel, {size}"), reader, kernel, Goal::AtMost(1.1));
    }
}

fn short() {
    // One fixed string is the plain loop's best case, as its branches are all predicted.
    let mut plain = || assert!((0..MILLION).all(|_| plain_loop(black_box("UDLR"))));
    let mut ours = || assert!((0..MILLION).all(|_| returns_to_origin(black_box("UDLR")).unwrap()));
    let [plain, ours] = race(50, [&mut plain, &mut ours]);
    report_ratio("4 moves, a million calls: ours / plain loop", ours, plain, Goal::AtMost(1.0));
}

fn lines() {
    let letters = random_route(b"UDLR", 12 * MILLION);
    let routes: Vec<_> = (0..MILLION).map(|line| &letters[12 * line..][..12]).collect();
    let (text, closed) = (routes.join("\n"), routes.iter().filter(|line| plain_loop(line)).count());
    let mut ours = || {
        let answers = follow_lines(text.as_bytes(), &Options::default());
        assert_eq!(answers.filter(|answer| answer.as_ref().unwrap().closed).count(), closed);
    };
    let [time] = race(5, [&mut ours]);
    report("a million lines of 12 moves, ms", time.as_secs_f64() * 1e3, Goal::None);
}

fn spacing() {
    let route = random_route(b"UDLRudlr", MILLION);
    let end = by_bytecount(&route.to_uppercase());
    let forms = [
        ("mixed case", MILLION, ""),
        ("LF every 80", 80, "\n"),
        ("CRLF every 4", 4, "\r\n"),
        ("comma and space after each", 1, ", "),
    ];
    for (name, width, separator) in forms {
        let parts: Vec<_> = (0..MILLION).step_by(width).map(|at| &route[at..at + width]).collect();
        let text = parts.join(separator);
        let [time] = race(300, [&mut || assert_ends(&text, end)]);
        report_speed(name, text.len(), time);
    }
}

fn notations() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let runs: Vec<(usize, i64)> =
        (0..MILLION).map(|_| (rng.random_range(0..4), rng.random_range(1..1000))).collect();
    let measure = |name: &str, counted: bool, write: &dyn Fn(usize, i64) -> String| {
        let (mut text, mut totals) = (String::new(), [0; 4]);
        for &(way, length) in &runs {
            text += &write(way, length);
            totals[way] += if counted { length } else { 1 };
        }
        let end = Point::new(totals[3] - totals[2], totals[1] - totals[0]);
        let [time] = race(10, [&mut || assert_ends(&text, end)]);
        report_speed(name, text.len(), time);
    };
    let letters = ["U", "D", "L", "R"];
    measure("counts after", true, &|way, length| format!("{}{length},", letters[way]));
    measure("counts before", true, &|way, length| format!("{length}{}", letters[way]));
    measure("groups", true, &|way, length| format!("{length}({}ud)", letters[way]));
    measure("arrows", false, &|way, _| ["^", "v", "<", ">"][way].into());
    measure("compass", false, &|way, _| ["N", "S", "W", "E"][way].into());
    measure("words", false, &|way, _| ["up ", "down ", "left ", "right "][way].into());
}

/// The number of distinct cells and the first revisit.
fn by_hash_set(route: &str) -> (u64, Option<u64>) {
    let (mut cell, mut seen, mut first_revisit) = ((0, 0), HashSet::from([(0, 0)]), None);
    for (letter, number) in black_box(route).bytes().zip(1..) {
        cell = step(cell, letter);
        if !seen.insert(cell) && first_revisit.is_none() {
            first_revisit = Some(number);
        }
    }
    (seen.len() as u64, first_revisit)
}

fn by_trace(route: &str) -> (u64, Option<u64>) {
    let trace = follow(black_box(route), &Options::default().trace(true)).unwrap().trace.unwrap();
    (trace.distinct_cells, trace.first_revisit)
}

fn trace() {
    for (name, alphabet) in [("random", &b"UDLR"[..]), ("drifting", b"UDDLRRRR")] {
        let route = random_route(alphabet, MILLION);
        let expected = by_hash_set(&route);
        let mut set = || assert_eq!(by_hash_set(&route), expected);
        let mut ours = || assert_eq!(by_trace(&route), expected);
        let [set, ours] = race(25, [&mut set, &mut ours]);
        let what = format!("HashSet / trace, a million {name} steps");
        report_ratio(&what, set, ours, Goal::AtLeast(3.0));
    }

    // A comb that touches itself only with its very last step.
    let (teeth, length) = (MILLION / 4, 1_000_000_000);
    let comb = format!("D{length} R1 U{length} R1 ").repeat(teeth) + "U1 L1 D1";
    let steps = teeth as u64 * (2 * length + 2) + 3;
    let [time] = race(3, [&mut || assert_eq!(by_trace(&comb), (steps, Some(steps)))]);
    report("trace of a million long runs, ms", time.as_secs_f64() * 1e3, Goal::None);
}

fn file() {
    let program = binary();
    let mebibyte = random_route(b"UDLR", 1 << 20);
    let Point { x, y } = by_bytecount(&mebibyte);
    let mut file = tempfile::NamedTempFile::new().unwrap();
    (0..512).for_each(|_| file.write_all(mebibyte.as_bytes()).unwrap());
    file.as_file().sync_all().unwrap();
    let (path, size) = (file.path(), 512 << 20);
    let expected = serde_json::json!({"closed": false, "end": [x * 512, y * 512], "steps": size});
    let mut just_read = || {
        let (mut file, mut buffer) = (File::open(path).unwrap(), vec![0; 128 << 10]);
        let lengths = std::iter::repeat_with(|| file.read(&mut buffer).unwrap());
        assert_eq!(lengths.take_while(|&length| length > 0).sum::<usize>(), size);
    };
    let mut command = || {
        let output = Command::new(&program).args(["route", "--json", "--file"]).arg(path).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), format!("{expected}\n"));
    };
    let [reading, ours] = race(15, [&mut just_read, &mut command]);
    report_ratio("512 MiB file: slideout route / just reading", ours, reading, Goal::AtMost(1.5));
}
