//! From a route's text to its answer: bytes, tokens, counts bound to moves, sums.

mod alphabet;
mod cursor;
mod doubts;
mod grammar;
mod lexer;
mod reading;
mod stream;

use super::{Answer, Options};
use crate::Error;
use lexer::Lexer;
pub use stream::{Lines, follow_lines, follow_reader};

/// Reads a route in any notation, and answers what `options` ask.
///
/// ```
/// use slideout::route::{Notation, Options, Point, follow};
///
/// assert_eq!(follow("2(RD)", &Options::default())?.end, Point::new(2, 2));
/// assert!(follow("GGLLGG", &Options::default().notation(Notation::Turns))?.closed);
/// # Ok::<(), slideout::Error>(())
/// ```
///
/// # Errors
/// If the text is no route, can be read in two ways, or is past a limit. The error has a line and
/// a column.
pub fn follow(text: &str, options: &Options) -> Result<Answer, Error> {
    let mut lexer = Lexer::new(options);
    let start = lexer.cursor;
    let answer = lexer.finish(text.as_bytes());
    answer.map_err(|error| cursor::with_excerpt(error, text.as_bytes(), start))
}
