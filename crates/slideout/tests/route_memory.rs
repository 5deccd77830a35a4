//! What following a route allocates.

use std::io::{self, Read};

use allocation_counter::measure;
use slideout::Cell;
use slideout::route::{Options, follow_lines, follow_reader};

#[test]
fn lines_do_not_allocate_one_by_one() {
    let lines = "UDLRUDLR\nR8,U5\r\n2(3(dr)R)\nR2(UL)3\nup, left\nWN\n\n↑→\n";
    let on_map = Options::default().map("X..\n...".parse().unwrap(), Cell::new(1, 1)).unwrap();
    for (options, rounds) in [(Options::default(), 125_000), (on_map.trace(true), 10_000)] {
        let text = lines.repeat(rounds);
        let used = measure(|| {
            assert_eq!(follow_lines(text.as_bytes(), &options).flatten().count(), 8 * rounds);
        });
        assert!((1..40).contains(&used.count_total), "{used:?}");
    }
}

#[test]
fn a_stream_takes_constant_memory_and_counts_past_32_bits() {
    let length = (1 << 32) + 5;
    let used = measure(|| {
        let answer = follow_reader(io::repeat(b'L').take(length), &Options::default()).unwrap();
        assert_eq!((answer.steps, answer.end.x), (length, -length.cast_signed()));
    });
    assert!(used.bytes_max < 256 << 10, "{used:?}");
}

#[test]
fn a_trace_that_cannot_fit_is_refused_before_it_grows() {
    for text in ["1000000000000(RU)", "10000(10000(RU))"] {
        let options = Options::default().trace(true);
        let used = measure(|| assert!(follow_reader(text.as_bytes(), &options).is_err()));
        assert!(used.bytes_max < 1 << 20, "{used:?}");
    }
}

#[test]
fn a_route_in_doubt_takes_constant_memory() {
    let text = format!("({})", "R2(U)3".repeat(500_000));
    let used = measure(|| {
        assert_eq!(follow_reader(text.as_bytes(), &Options::default()).unwrap().steps, 2_500_000);
    });
    assert!(used.bytes_max < 256 << 10, "{used:?}");
}
