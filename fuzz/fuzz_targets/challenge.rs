//! The challenge's stream of grids.
#![no_main]

use std::io::Read;

use slideout::format::{ChallengeReader, ReadOptions};
use slideout::{Error, Level};
use slideout_fuzz::{Trickle, check_error, check_round_trips};

fn read(input: impl Read) -> Vec<Result<Level, Error>> {
    let turns = ChallengeReader::new(input, ReadOptions::default());
    turns.map(|turn| turn.map(|turn| turn.level)).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let turns = read(data);
    assert_eq!(read(Trickle(data)), turns);
    for turn in &turns {
        match turn {
            Ok(level) => check_round_trips(level),
            Err(error) => check_error(error),
        }
    }
});
