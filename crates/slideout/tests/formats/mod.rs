//! Reading and writing levels and moves.

mod corpus;
mod doubts;
mod encodings;
mod grid;
mod headers;
mod json;
mod mechanics;
mod memory;
mod moves;
mod other_puzzles;
mod round_trips;
mod rush_hour;
mod streams;
mod titles;
mod two_readings;

use slideout::format::{Format, LevelReader, Parsed, ReadOptions, read_levels};
use slideout::{Error, Level};

fn parse_with(bytes: &[u8], options: ReadOptions) -> Result<Parsed, Error> {
    let mut texts: Vec<_> = LevelReader::new(bytes, options).collect();
    assert_eq!(texts.len(), 1, "{:?}", String::from_utf8_lossy(bytes));
    texts.remove(0).parse_fully()
}

fn parse(text: &str) -> Parsed {
    parse_with(text.as_bytes(), ReadOptions::default())
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// Asserts that the one warning for `text` has these words.
#[track_caller]
fn warned(text: &str, words: &str) {
    let warnings = parse(text).warnings;
    assert!(warnings.len() == 1 && warnings[0].contains(words), "{text:?}: {warnings:?}");
}

/// The readings among which the refusal of `text` lets one choose. Its message names each flag.
#[track_caller]
fn readings(text: &str) -> Vec<String> {
    let error = read_levels(text).expect_err(text);
    for reading in error.readings() {
        let flag = format!("--{} {}", reading.option.replace('_', "-"), reading.value);
        assert!(error.message().contains(&flag), "{error}");
    }
    error.readings().iter().map(|reading| reading.value.clone()).collect()
}

fn parse_as(format: Format, text: &str) -> Result<Parsed, Error> {
    parse_with(text.as_bytes(), ReadOptions::default().format(format))
}

fn ids(level: &Level) -> Vec<&str> {
    level.pieces().map(|piece| piece.id()).collect()
}

/// Asserts that reading fails at this line and column, with these words in the message.
#[track_caller]
fn refused(text: &str, place: (u64, u64), words: &str) {
    assert_error(&read_levels(text).expect_err(text), place, words);
}

#[track_caller]
fn assert_error(error: &Error, place: (u64, u64), words: &str) {
    let found = error.location().map(|place| (place.line, place.column));
    assert!(error.message().contains(words) && found == Some(place), "{error}");
}
