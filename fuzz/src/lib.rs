//! What the fuzz targets share.

use std::io::{self, Read};

use slideout::format::{read_level, to_grid, to_json};
use slideout::{Cell, Error, Level};

/// Gives its bytes a few at a time, as a slow pipe does. No answer may depend on that.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 + self.0.len() % 3);
        self.0.read(&mut buffer[..most])
    }
}

/// One of `choices`, picked by the input's length, so that any file can serve as a seed.
pub fn pick<T: Clone>(data: &[u8], choices: &[T]) -> T {
    choices[data.len() % choices.len()].clone()
}

/// An error about text says where, and is safe to print.
pub fn check_error(error: &Error) {
    let place = error.location().unwrap_or_else(|| panic!("no place: {error}"));
    assert!(place.line >= 1 && place.column >= 1);
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}

/// Writing a level and reading it gives it back.
pub fn check_round_trips(level: &Level) {
    let json = to_json(level);
    assert_eq!(read_level(&json).as_ref(), Ok(level), "{json}");
    if level.width() * level.height() > 10_000 {
        return;
    }
    let Ok(grid) = to_grid(level) else { return };
    let read = read_level(&grid).unwrap();
    let outline =
        |level: &Level| (level.width(), level.height(), level.rule(), level.piece_count());
    assert_eq!((outline(&read), read.name()), (outline(level), level.name()), "{grid}");
    assert_eq!(sorted(read.walls()), sorted(level.walls()), "{grid}");
    for piece in level.pieces() {
        let twin = read.find(piece.id()).unwrap();
        assert_eq!(sorted(twin.cells()), sorted(piece.cells()), "{grid}");
        assert_eq!(
            (twin.directions(), twin.target()),
            (piece.directions(), piece.target()),
            "{grid}"
        );
    }
}

fn sorted(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.sort();
    cells
}
