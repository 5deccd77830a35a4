//! Input that trickles, fails, never ends, or asks for too much.

use std::io::{self, Read};

use slideout::format::{ChallengeReader, LevelReader, ReadOptions, read_level, read_levels};
use slideout::{Error, ErrorKind, Level};

use super::{assert_error, parse, refused};

/// Gives one byte at a time, and fails if it is asked for more than it has.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_empty() {
            return Err(io::Error::other("it would block"));
        }
        self.0.read(&mut buffer[..1])
    }
}

fn levels(input: impl Read) -> Vec<Result<Level, Error>> {
    LevelReader::new(input, ReadOptions::default())
        .map(|text| Ok(text.parse_fully()?.level))
        .collect()
}

fn turns(input: impl Read) -> Vec<Result<Level, Error>> {
    ChallengeReader::new(input, ReadOptions::default())
        .map(|turn| turn.map(|turn| turn.level))
        .collect()
}

/// `text` in every encoding and with every line end.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        let units = [u16::to_le_bytes, u16::to_be_bytes];
        all.extend(units.map(|unit| marked.encode_utf16().flat_map(unit).collect()));
        all.extend([text.into_bytes(), marked.into_bytes()]);
    }
    all
}

#[test]
fn each_level_comes_before_more_is_read() {
    for (pack, complete) in [
        ("{\"name\":\"𝄞\\\\\",\"grid\":[\"0.\"]}\n{\n \"grid\": [\"1\"]\n}\n", 2),
        ("ooBAABooo\n1 ooBAABooo\n", 2),
        ("name: a\n0.\nname: b\n", 1),
    ] {
        let expected = levels(pack.as_bytes());
        for bytes in encodings(pack) {
            let mut found = levels(Trickle(&bytes));
            assert_eq!(found.pop().unwrap().unwrap_err().kind(), ErrorKind::Io);
            assert_eq!(found, expected[..complete], "{bytes:?}");
            assert!(found.iter().all(Result::is_ok));
        }
    }
}

#[test]
fn each_turn_comes_before_more_is_read() {
    for bytes in encodings("4 2 2\nX0.1\n....\n\n\"x0..\",\n\"....\"\n") {
        let mut found = turns(Trickle(&bytes));
        assert_eq!(found.pop().unwrap().unwrap_err().kind(), ErrorKind::Io);
        assert_eq!(found, [Ok(parse("X0.1/....").level), Ok(parse("X0../....").level)]);
    }
}

#[test]
fn a_bad_turn_is_shown() {
    let last = |text: &str| turns(text.as_bytes()).pop().unwrap().unwrap_err();
    assert_error(&last(""), (1, 1), "width height nb_blocks");
    assert_error(&last("\nX0.1\n"), (2, 1), "width height nb_blocks");
    assert_error(&last("4 2 2\nX0.1\n....\nX0.1\n"), (4, 5), "1 row, but the height is 2");
    assert_error(&last("4 2 2\nX0.1\n..?.\n"), (3, 3), "not a cell");
    assert_error(&last("0 2 2\n"), (1, 1), "no cells");
    assert_error(&last("99999 99999 2\n"), (1, 1), "limit of 4096 x 4096");
    assert_error(
        &turns(Trickle(b"4 2 2\nX0.1.\n")).remove(0).unwrap_err(),
        (2, 5),
        "the width is 4",
    );
    assert_eq!(turns(&b"4 2 2\n"[..]), []);
}

#[test]
fn a_board_past_its_limit_is_refused() {
    refused(r#"{"width":100000,"height":10000,"pieces":[]}"#, (1, 10), "limit of 4096 x 4096");
    refused(r#"{"width":99999999999,"height":1,"pieces":[]}"#, (1, 10), "limit of 4096");
    refused(r#"{"width":65,"height":1,"rule":"slide","pieces":[]}"#, (1, 10), "limit of 64 x 64");
    refused("100000 10000 3\nX0.1", (1, 1), "limit of 4096 x 4096");
    refused(&".".repeat(4097), (1, 1), "limit of 4096 cells");
    refused(&".\n".repeat(4097), (4097, 1), "limit of 4096 rows");
    refused(&".\n".repeat(100_000), (4097, 1), "limit of 4096 rows");
    refused(&format!("1 AA{}", "o".repeat(65 * 65 - 2)), (1, 3), "limit of 64 x 64");
    assert_eq!(read_level(&".\n".repeat(4096)).unwrap().height(), 4096);
    assert_eq!(read_level(&".".repeat(4096)).unwrap().width(), 4096);
}

#[test]
fn a_million_brackets_are_refused() {
    let (open, close) = ("[".repeat(1_000_000), "]".repeat(1_000_000));
    refused(&format!(r#"{{"grid":["0"],"meta":{open}{close}}}"#), (1, 22), "limit of 100 deep");
    for text in [
        open.clone(),
        format!("{open}{close}"),
        format!(r#"{{"grid":["0"],"meta":{open}"#),
        format!(r#"{{"pieces":{open}{close}}}"#),
        format!(r#"{{"walls":[[1,2,{open}{close}]]}}"#),
        "{".repeat(1_000_000),
    ] {
        assert!(read_levels(&text).unwrap_err().to_string().len() < 200);
    }
}

#[test]
fn an_endless_line_is_refused() {
    let mut found = levels(b"ooBAABooo\n".chain(io::repeat(b'o')));
    let error = found.pop().unwrap().unwrap_err();
    assert_error(&error, (2, 1), "limit of 256 MiB");
    assert_eq!((error.kind(), found.len()), (ErrorKind::Limit, 1));
}

#[test]
fn an_endless_array_is_streamed() {
    struct Levels(usize);
    impl Read for Levels {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let level = br#"{"grid":["0"]},"#;
            let count = (&level[self.0 % level.len()..]).read(buffer)?;
            self.0 += count;
            Ok(count)
        }
    }
    let reader = LevelReader::new(b"[".chain(Levels(0)), ReadOptions::default());
    assert_eq!(reader.take(10_000).filter(|text| text.len() == 14).count(), 10_000);
}
