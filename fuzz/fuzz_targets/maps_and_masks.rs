//! The boards that routes are walked on, and the shapes that generated levels fill.
#![no_main]

use slideout::Cell;
use slideout::generate::Mask;
use slideout::route::{Map, Options, follow};
use slideout_fuzz::Trickle;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    assert_eq!(Mask::read(Trickle(data)), Mask::read(data));
    let Ok(map) = Map::read(data, None) else { return };
    for start in [Cell::new(0, 0), Cell::new(1, 1)] {
        let Ok(options) = Options::default().map(map.clone(), start) else { continue };
        for route in ["R5000", "D5000", "R1 D2 L1 U2"] {
            let walk = follow(route, &options).unwrap().walk.unwrap();
            // It ends on a cell where it could have begun.
            assert!(Options::default().map(map.clone(), walk.reached).is_ok());
        }
    }
});
