//! Robot routes: does one end where it began, what is its shape, and does it fit a map?
//!
//! ```
//! use slideout::route::{Options, Point, follow, returns_to_origin};
//!
//! assert!(returns_to_origin("UDLR")?);
//!
//! let answer = follow("R8,U5,L5,D3", &Options::default().trace(true))?;
//! assert_eq!(answer.end, Point::new(3, -2));
//! assert_eq!(answer.trace.unwrap().way_home.unwrap().to_string(), "L3 D2");
//! # Ok::<(), slideout::Error>(())
//! ```
//!
//! [`returns_to_origin`] reads the four letters only. [`follow`], [`follow_reader`] and
//! [`follow_lines`] recognise every [`Notation`], with counts and groups, and read plain letters
//! just as fast.

mod answer;
mod kernel;
mod map;
mod options;
mod read;
mod tally;
mod trace;
mod unroll;

pub use answer::{Answer, Barrier, Collision, Point, Trace, Walk, WayHome};
pub use map::Map;
pub use options::{Counts, Notation, Options};
pub use read::{Lines, follow, follow_lines, follow_reader};

use crate::Error;

/// Whether `moves` end where they began. They are `U`, `D`, `L` and `R` in either case, and white
/// space is skipped.
///
/// ```
/// use slideout::route::returns_to_origin;
///
/// assert_eq!(returns_to_origin("UD"), Ok(true));
/// assert_eq!(returns_to_origin("l l"), Ok(false));
/// assert_eq!(returns_to_origin("UX").unwrap_err().location().unwrap().column, 2);
/// ```
///
/// # Errors
/// At any other character, with its line and column. For commas, counts and other alphabets, see
/// [`follow`].
#[inline]
pub fn returns_to_origin(moves: &str) -> Result<bool, Error> {
    kernel::is_closed_if_short(moves.as_bytes()).map_or_else(|| long_route_returns(moves), Ok)
}

fn long_route_returns(moves: &str) -> Result<bool, Error> {
    let (length, tally) = kernel::PLAIN.prefix(moves.as_bytes());
    if length == moves.len() {
        return Ok(tally.is_closed());
    }
    // An error, or white space beyond ASCII.
    Ok(follow(moves, &Options::default().notation(Notation::Plain))?.closed)
}
