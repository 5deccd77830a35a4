//! An encoding is marked, named, or guessed aloud.

use slideout::format::{Encoding, ReadOptions, SolutionReader};

use super::{ids, parse, parse_with};

fn named(label: &str) -> ReadOptions {
    ReadOptions::default().encoding(label.parse::<Encoding>().unwrap())
}

#[test]
fn a_named_encoding_is_read_quietly() {
    for (label, bytes, expected) in [
        ("gbk", &b"\xb9\xd8\xd3\xf0."[..], ["关", "羽"]),
        ("Shift_JIS", b"\x96\xba\x95\x83.", ["娘", "父"]),
        ("cp1251", b"\xc0\xc1.", ["А", "Б"]),
        ("latin1", b"\xe0\xe9.", ["à", "é"]),
        ("utf-16le", b"a\0b\0", ["a", "b"]),
        // A byte-order mark knows better than the flag.
        ("gbk", "\u{feff}éü".as_bytes(), ["é", "ü"]),
        ("gbk", b"\xfe\xff\0a\0b", ["a", "b"]),
    ] {
        let parsed = parse_with(bytes, named(label)).unwrap();
        assert_eq!((ids(&parsed.level), parsed.warnings), (expected.to_vec(), vec![]), "{label}");
    }
    assert!("klingon".parse::<Encoding>().unwrap_err().message().contains("not an encoding"));
    let mut solutions = SolutionReader::with_encoding(&b"\xd3\xf0"[..], named("gbk").encoding);
    assert_eq!(solutions.next().unwrap().moves(&parse("关羽").level).unwrap()[0].piece, 1);
}

#[test]
fn a_guess_names_the_flag() {
    for (bytes, words) in [
        (&b"a.\n\xd3\xf0"[..], "line 2: this is not UTF-8"),
        (b"a\0b\0", "--encoding utf-16le"),
        (b"\0a\0b", "--encoding utf-16be"),
    ] {
        let warnings = parse_with(bytes, ReadOptions::default()).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
        assert!(warnings[0].contains("--encoding"));
    }
    let solution = SolutionReader::new(&b"a\0"[..]).next().unwrap();
    assert!(solution.warning().unwrap().contains("--encoding utf-16le"));
    let misnamed = parse_with(b"name: caf\xe9\n0.", named("utf-8")).unwrap();
    assert!(misnamed.warnings[0].contains("do not fit --encoding"));
    let error = parse_with(b"\xb1\xf8.", ReadOptions::default()).unwrap_err();
    assert!(error.message().contains("not a cell") && error.message().contains("--encoding"));
}
