//! Routes with known answers, and the errors that bad ones get.

use slideout::route::{
    Answer, Barrier, Counts, Map, Notation, Options, Point, Trace, follow, follow_lines,
    follow_reader, returns_to_origin,
};
use slideout::{Cell, Error, ErrorKind};

use crate::common;

fn ends(text: &str, options: &Options) -> (i64, i64, u64) {
    let Answer { end, steps, .. } = follow(text, options).unwrap_or_else(|e| panic!("{text}: {e}"));
    (end.x, end.y, steps)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, at: (u64, u64), words: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.location().map(|at| (at.line, at.column)), Some(at), "{error}");
    assert!(error.message().contains(words), "{error}");
}

fn trace(text: &str) -> Trace {
    follow(text, &Options::default().trace(true).corners(true)).unwrap().trace.unwrap()
}

#[test]
fn the_plain_problem() {
    for (moves, closed) in [("UD", true), ("LL", false), ("", true), ("u\tr\r\nD\u{a0}l ", true)] {
        assert_eq!(returns_to_origin(moves), Ok(closed), "{moves}");
    }
    for length in 250..260 {
        assert_eq!(returns_to_origin(&format!("{}U", "R".repeat(length))), Ok(false));
        assert_eq!(returns_to_origin(&"RULD".repeat(length)), Ok(true));
    }
}

#[test]
fn the_plain_problem_refuses_every_other_character() {
    let strays = ('\0'..='\u{2200}').filter(|c| !c.is_whitespace() && !"UDLRudlr".contains(*c));
    for stray in strays {
        assert_refused(returns_to_origin(&format!("U{stray}D")), (1, 2), "is not a move");
        let long = format!("{}{stray}{}", "UDLR".repeat(200), "UD".repeat(200));
        assert_refused(returns_to_origin(&long), (1, 801), "is not a move");
    }
}

#[test]
fn every_notation_is_recognised() {
    let routes = [
        ("U,R,R,D", (2, 0, 4)),
        ("U; R|R / D", (2, 0, 4)),
        ("U-R-R-D", (2, 0, 4)),
        (r#"["U", "R", 'R', "D"]"#, (2, 0, 4)),
        ("```text\nURRD\n```", (2, 0, 4)),
        ("```python\nURRD\n```", (2, 0, 4)),
        ("```URRD```", (2, 0, 4)),
        ("R8,U5,L5,D3", (3, -2, 21)),
        ("R 4\r\nU 2\r\n", (4, -2, 6)),
        ("R,4\nU,2", (4, -2, 6)),
        ("[('R', 4), ('U', 2)]", (4, -2, 6)),
        ("R2,U", (2, -1, 3)),
        ("R2U3", (2, -3, 5)),
        ("R 2U", (1, -2, 3)),
        ("R2U3L,4D", (-2, 2, 10)),
        ("2R", (2, 0, 2)),
        ("2R3\nU", (2, -3, 5)),
        ("2(3(dr)R)", (8, 6, 14)),
        ("((dr)3R)2", (8, 6, 14)),
        ("R0 U007", (0, -7, 7)),
        ("drruwl", (1, 0, 6)),
        ("WWR", (1, 0, 3)),
        ("^>v<", (0, 0, 4)),
        ("↑→↓←2", (-1, 0, 5)),
        ("NESWW", (-1, 0, 5)),
        ("2(3W)wN", (-7, -1, 8)),
        ("WES", (0, 1, 3)),
        ("WEST", (-1, 0, 1)),
        ("up, Right, DOWN, left", (0, 0, 4)),
        ("DOWNDOWN wait", (0, 2, 3)),
        ("3 north, 2 east", (2, -3, 5)),
        ("R1000000000000 L1000000000000", (0, 0, 2_000_000_000_000)),
        ("1000000000000(RU)", (1_000_000_000_000, -1_000_000_000_000, 2_000_000_000_000)),
        ("L9223372036854775807", (-i64::MAX, 0, i64::MAX as u64)),
    ];
    for (text, end) in routes {
        assert_eq!(ends(text, &Options::default()), end, "{text}");
    }
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    let auto = Options::default;
    for text in ["R2U", "R2U3L", "R2(UL)"] {
        assert_refused(follow(text, &auto()), (1, 2), "--counts after");
    }
    assert_refused(follow("R 2 U", &auto()), (1, 3), "--counts before");
    assert_eq!(ends("R2U", &auto().counts(Counts::After)), (2, -1, 3));
    assert_eq!(ends("R2U", &auto().counts(Counts::Before)), (1, -2, 3));

    assert_refused(follow("W", &auto()), (1, 1), "--notation compass");
    assert_refused(follow("3w,W", &auto()), (1, 2), "--notation letters");
    assert_eq!(ends("W", &auto().notation(Notation::Compass)), (-1, 0, 1));
    assert_eq!(ends("W", &auto().notation(Notation::Letters)), (0, 0, 1));

    for text in ["0123", "0 1 2 3", "5 7 0123", "-5 7 0123", "# a\n0123", &"123".repeat(99)] {
        let error = follow(text, &auto()).unwrap_err();
        assert!(error.message().contains("--notation freeman"), "{text}: {error}");
    }
}

#[test]
fn bad_routes_are_refused_where_they_go_wrong() {
    let routes = [
        ("UDX", (1, 3), "'X' is not a move"),
        ("UD\r\nLR\rU?", (3, 2), "'?' is not a move"),
        ("↑↑é", (1, 3), "'é' is not a move"),
        ("UDN", (1, 3), "mixed alphabets"),
        ("DE", (1, 2), "mixed alphabets"),
        ("^W", (1, 2), "mixed alphabets"),
        ("W^", (1, 2), "mixed alphabets"),
        ("up R", (1, 4), "mixed alphabets"),
        ("RRRRRRRR down", (1, 10), "'down' belongs to words"),
        ("DOW", (1, 2), "'O' is not a move"),
        ("R-2", (1, 2), "'-' is not a move"),
        ("R1.5", (1, 3), "'.' is not a move"),
        ("R1,000", (1, 4), "two counts"),
        ("R' U'", (1, 2), "is not a move"),
        ("\"UD", (1, 1), "never closed"),
        ("2R U3", (1, 5), "an earlier one stands before"),
        ("R2,3U", (1, 4), "two counts"),
        ("2R3", (1, 3), "no move to repeat"),
        ("U(R", (1, 2), "never closed"),
        ("(U]", (1, 3), "has no '['"),
        ("UD # home", (1, 4), "'#' is not a move"),
    ];
    for (text, at, words) in routes {
        assert_refused(follow(text, &Options::default()), at, words);
    }
    assert_refused(follow("2R", &Options::default().counts(Counts::After)), (1, 1), "--counts");
}

#[test]
fn chain_codes() {
    let freeman = Options::default().notation(Notation::Freeman);
    for text in ["001", "0 0 1 1 3", "5 7 001", "-1 0 001", "0 0 001", "# a 9\n10 20\n00 # é\n1"] {
        assert_eq!(follow(text, &freeman).unwrap().end, Point::new(2, -1), "{text}");
    }
    assert_eq!(ends("[0, 1, 2, 3]", &freeman), (0, 0, 4));
    for text in ["0 0 1", "1 1", "10 23 01 23", "0 1\n2 3"] {
        assert_refused(follow(text, &freeman), (1, 1), "--notation freeman-xy");
    }
    assert_eq!(ends("0 0 1", &Options::default().notation(Notation::FreemanXy)), (0, -1, 1));
    assert_eq!(ends("0 0 1", &Options::default().notation(Notation::FreemanBare)), (2, -1, 3));
    assert_refused(follow("0 0 0123\n1 1 0123", &freeman), (2, 3), "--each-line");
    assert_refused(follow("0145", &freeman), (1, 3), "four directions");
    assert_refused(follow("01R", &freeman), (1, 3), "four directions");
    assert_refused(follow("2(01)", &freeman), (1, 2), "four directions");
}

#[test]
fn limits() {
    let nested = |depth| format!("{}R{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(ends(&nested(64), &Options::default()), (1, 0, 1));
    let doubled = format!("{}R{}", "2(".repeat(63), ")".repeat(63));
    let routes = [
        (nested(65).leak() as &str, 65, "limit of 64"),
        ("R9223372036854775808", 2, "63 bits"),
        ("R18446744073709551617", 2, "63 bits"),
        ("R9223372036854775807 L1", 22, "63 bits"),
        ("R9223372036854775807 UDUDUDUD", 22, "63 bits"),
        ("4294967296(4294967296(RL))", 11, "63 bits"),
        (&doubled, 2, "63 bits"),
    ];
    for (text, column, words) in routes {
        let result = follow(text, &Options::default());
        assert_eq!(result.as_ref().map_err(Error::kind), Err(ErrorKind::Limit), "{text}");
        assert_refused(result, (1, column), words);
    }
    // Only the reading that is not meant overflows.
    assert_eq!(ends("R5000000000000000000(UD)1", &Options::default()).0, 5_000_000_000_000_000_000);
    let traced = follow("1000000000000(RU)", &Options::default().trace(true));
    assert_refused(traced, (1, 14), "limited to 10000000 straight runs");
}

#[test]
fn traces() {
    let lagoon = trace("R6 D5 L2 D2 R2 D2 L5 U2 L1 U2 R2 U3 L2 U2");
    assert_eq!((lagoon.area, lagoon.bounds), (Some(42), [0, 0, 6, 9]));
    assert_eq!((lagoon.distinct_cells, lagoon.first_revisit), (38, Some(38)));

    let hook = trace("R1000000000000 U5 L3 D10");
    assert_eq!(hook.distinct_cells, 1_000_000_000_018);
    assert_eq!(hook.first_revisit, Some(1_000_000_000_013));
    assert_eq!(hook.revisited, Some(Point::new(999_999_999_997, 0)));
    assert_eq!(hook.way_home.unwrap().to_string(), "L999999999997 U5");

    let side = (1 << 61) - 1;
    assert_eq!(trace(&format!("R{side} D{side} L{side} U{side}")).area, Some(side * side));
    assert_eq!(trace("L9223372036854775807").distinct_cells, 1 << 63);
    assert_eq!(trace("1000000(1000000(R))").distinct_cells, 1_000_000_000_001);
    assert_eq!(trace("1000000000000(R0(2(UL))R)").distinct_cells, 2_000_000_000_001);
    let laps = trace("1000000000000(RDLU)");
    assert_eq!((laps.distinct_cells, laps.first_revisit, laps.area), (4, Some(4), None));

    assert_eq!([trace("").area, trace("UD").area, trace("RwDLUw").area], [Some(0), None, Some(1)]);
    assert_eq!(trace("RwwL").first_revisit, Some(4));
    assert_eq!(trace("RwRD").corners, [Point::new(0, 0), Point::new(2, 0), Point::new(2, 1)]);
}

#[test]
fn y_up_turns_the_answer_over_but_not_the_way_home() {
    let answer = follow("U3 R1", &Options::default().trace(true).y_up(true)).unwrap();
    let expected = r#"{"closed":false,"end":[1,3],"steps":4,"bounds":[0,0,1,3],"distinct_cells":5,"first_revisit":null,"area":null,"way_home":"L1 D3"}"#;
    assert_eq!(serde_json::to_string(&answer).unwrap(), expected);
}

const ARENA: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@.\n.S..\nTOW.\n";

#[test]
fn maps() {
    for text in [ARENA, "..X.\n....\n##x.\n", &format!("```\n{}```", ARENA.replace('\n', " \r\n"))]
    {
        let map: Map = text.parse().unwrap();
        let options = Options::default().map(map.clone(), Cell::new(0, 1)).unwrap();
        let stop = |route: &str, options: &Options| {
            let collision = follow(route, options).unwrap().walk.unwrap().collision;
            collision.map(|hit| (hit.step, hit.hits, hit.at.x, hit.at.y))
        };
        assert_eq!(stop("RRRD", &options), None);
        assert_eq!(stop("URR", &options), Some((3, Barrier::Wall, 2, 0)));
        assert_eq!(stop("URR", &options.clone().y_up(true)), Some((1, Barrier::Wall, 0, 2)));
        assert_eq!(stop("R1000000000000", &options), Some((4, Barrier::Edge, 4, 1)));
        assert_eq!(stop("1000000000000(UR)", &options), Some((3, Barrier::Edge, 1, -1)));
        let pacing = stop("1000000000000(RL)L", &options);
        assert_eq!(pacing, Some((2_000_000_000_001, Barrier::Edge, -1, 1)));
        for start in [Cell::new(2, 0), Cell::new(4, 0), Cell::new(0, 3)] {
            assert!(Options::default().map(map.clone(), start).is_err());
        }
    }
}

#[test]
fn bad_maps() {
    let edits = [
        ("width 4", "width 99999999999", (3, 7), "4096"),
        ("width 4", "width -4", (3, 7), "whole number"),
        ("width 4\n", "", (3, 1), "width N"),
        (".S..", ".S.", (6, 4), "after 3 of"),
        (".S..", ".S...", (6, 5), "longer"),
        (".S..", ".?..", (6, 2), "no terrain"),
        ("height 3", "height 4", (7, 5), "after 3 of"),
        ("height 3", "height 2", (7, 1), "more than"),
    ];
    for (old, new, at, words) in edits {
        assert_refused(ARENA.replace(old, new).parse::<Map>(), at, words);
    }
}

#[test]
fn files_as_people_save_them() {
    let text = "↑3\u{a0}→2\r\n↓1";
    let marked = format!("\u{feff}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &little, &big, "⬆️3 ➡2\r⬇️1".as_bytes()] {
        assert_eq!(follow_reader(bytes, &Options::default()), follow(text, &Options::default()));
    }
    let gbk = Options::default().encoding("gbk".parse::<slideout::format::Encoding>().unwrap());
    assert_eq!(follow_reader(&b"\xa1\xfc\xa1\xfa"[..], &gbk).unwrap().end, Point::new(1, -1));
    assert_refused(follow_reader(&b"U\0D\0"[..], &Options::default()), (1, 2), "--encoding");
    assert_refused(follow_reader(&b"UD\xa0"[..], &Options::default()), (1, 3), "--encoding");
}

#[test]
#[ignore = "needs the corpus"]
fn sokoban_corpus() {
    let solutions = common::corpus("sokoban.lurd");
    let table = common::corpus("sokoban-answers.tsv");
    let numbers = |row: &str| row.split('\t').map(|field| field.parse().unwrap()).collect();
    let expected: Vec<Vec<i64>> = table.lines().skip(1).map(numbers).collect();
    let answers: Vec<_> =
        follow_lines(solutions.as_bytes(), &Options::default().y_up(true)).collect();
    assert_eq!((answers.len(), expected.len()), (283, 283));
    for (answer, row) in answers.into_iter().zip(expected) {
        let Answer { end, steps, .. } = answer.unwrap();
        assert_eq!([steps as i64, end.x, end.y], [row[1], row[3], row[4]], "line {}", row[0]);
    }
}

#[test]
fn a_fence_whose_language_could_be_moves_is_refused() {
    for text in ["```r\nUD\n```", "```lurd\nUD\n```", "```up\ndown\n```"] {
        let error = slideout::route::follow(text, &Default::default()).unwrap_err();
        assert!(error.message().contains("moves or a language"), "{error}");
    }
}
