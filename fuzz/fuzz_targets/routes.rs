//! Routes in every notation, whole and line by line.
#![no_main]

use slideout::route::{Counts, Notation, Options, follow_lines, follow_reader};
use slideout_fuzz::{Trickle, check_error, pick};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let forced = [
        Notation::Plain,
        Notation::Letters,
        Notation::Arrows,
        Notation::Compass,
        Notation::Words,
        Notation::Freeman,
        Notation::FreemanXy,
        Notation::Turns,
    ];
    let counts = pick(data, &[None, Some(Counts::Before), Some(Counts::After)]);
    for notation in [None, Some(pick(data, &forced))] {
        let options = Options::default().notation(notation).counts(counts);
        let answer = follow_reader(data, &options);
        let trickled = follow_reader(Trickle(data), &options);
        // How much of a line an excerpt shows depends on what had arrived.
        let place = |error: &slideout::Error| error.location();
        assert_eq!(trickled.as_ref().map_err(place), answer.as_ref().map_err(place));
        follow_lines(data, &options).for_each(drop);
        let Ok(answer) = answer.inspect_err(check_error) else { continue };
        assert_eq!(answer.closed, (answer.end.x, answer.end.y) == (0, 0));
        // A group that is repeated no times may hide any number of steps.
        if answer.steps <= 10_000
            && let Ok(traced) = follow_reader(data, &options.trace(true))
        {
            assert_eq!((traced.end, traced.steps), (answer.end, answer.steps));
            assert!(traced.trace.unwrap().distinct_cells <= answer.steps + 1);
        }
    }
});
