//! An encoding is marked or named, and never guessed.

use slideout::format::{Encoding, LevelReader, ReadOptions, SolutionReader};

use super::{assert_error, ids, parse, parse_with};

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
    let mut solutions = SolutionReader::new(&b"\xd3\xf0"[..], named("gbk").encoding);
    assert_eq!(solutions.next().unwrap().moves(&parse("关羽").level).unwrap()[0].piece, 1);
}

#[test]
fn other_bytes_are_refused_with_the_flag() {
    for (bytes, place) in [
        (&b"a.\n\xd3\xf0"[..], (2, 1)),
        (b"name: caf\xe9\n0.", (1, 10)),
        (b"\xa0{\"grid\": [\"0.\"]}", (1, 1)),
        (b"{\"name\": \"\xe9\", \"grid\": [\"0.\"]}", (1, 11)),
        (b"My caf\xe9\n{\"grid\": [\"0.\"]}", (1, 7)),
        (b"a\0b\0", (1, 2)),
        (b"\0a\0b", (1, 1)),
        (b"\xff\xfe\0\0a\0\0\0", (1, 1)),
    ] {
        assert_error(&parse_with(bytes, ReadOptions::default()).unwrap_err(), place, "--encoding");
    }
    let solution = SolutionReader::new(&b"a\0"[..], None).next().unwrap();
    assert_error(&solution.moves(&parse("a").level).unwrap_err(), (1, 2), "--encoding");
    let misnamed = parse_with(b"name: caf\xe9\n0.", named("utf-8"));
    assert_error(&misnamed.unwrap_err(), (1, 10), "another --encoding");
}

#[test]
fn such_bytes_spoil_only_their_own_level() {
    let pack = &b"name: a\n0.\nname: \xe9\n0.\nname: c\n0."[..];
    let texts = LevelReader::new(pack, ReadOptions::default());
    assert!(texts.map(|text| text.parse_fully().is_ok()).eq([true, false, true]));
}
