//! Solutions as text and JSON, against levels of both rules.
#![no_main]

use std::sync::LazyLock;

use slideout::format::{SolutionReader, read_levels, read_moves, write_moves};
use slideout::{Level, Rule, verify};
use slideout_fuzz::{Trickle, check_error};

const LEVELS: &str = r#"
{"grid":["X12.","..X2",".3.0"]}
{"width":4,"height":2,"pieces":[{"id":"UP","cells":[[0,0]],"directions":"UL"},{"id":"a b","path":[[1,0],[1,1]]},{"id":"R","cells":[[3,0]]}]}
{"width":4,"height":4,"rule":"slide","pieces":[{"id":"A","cells":[[0,0]],"directions":"LR","target":[3,0]},{"id":"D","cells":[[2,2]],"directions":"UD"},{"id":"0","cells":[[1,1]],"target":"out"}]}
"#;

static PARSED: LazyLock<Vec<Level>> = LazyLock::new(|| read_levels(LEVELS).unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut trickled = SolutionReader::new(Trickle(data), None);
    for text in SolutionReader::new(data, None) {
        let twin = trickled.next().unwrap();
        for level in PARSED.iter() {
            let moves = text.moves(level);
            assert_eq!(twin.moves(level), moves);
            let Ok(moves) = moves.inspect_err(check_error) else { continue };
            let replay = verify(level, &moves);
            // Text has no way to write steps under the exit rule, which allows none.
            if level.rule() == Rule::Slide || moves.iter().all(|turn| turn.path.is_empty()) {
                let again = read_moves(level, &write_moves(level, &moves)).unwrap();
                assert_eq!(verify(level, &again), replay);
            }
        }
    }
    assert!(trickled.next().is_none());
});
