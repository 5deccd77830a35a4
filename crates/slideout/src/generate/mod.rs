//! Generates levels that are solvable and as hard as asked. A seed always gives the same levels.
//!
//! ```
//! use slideout::generate::{Generator, Kind, Request};
//!
//! let request = Request::new(Kind::Arrows).size(20, 20).depth(15..=20).seed(7).count(3);
//! for level in Generator::new(&request)?.levels() {
//!     assert_eq!(level?.width(), 20);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every choice in this folder is part of generator version 1, down to the order in which random
//! numbers are drawn. It uses whole numbers only, bounds its work by counts, and asks the solvers
//! nothing that has two right answers. A change that alters any level must come as a new version.

mod clearing;
mod curve;
mod exit;
mod generator;
mod kind;
mod mask;
mod meta;
mod piece_size;
mod random;
mod request;
#[cfg(feature = "schema")]
mod schema;
mod shapes;
mod slide;
mod unmet;
mod validate;
mod values;

pub use generator::{Draft, Generator, Pack, regenerate};
pub use kind::{Kind, Style, Symmetry};
pub use mask::Mask;
pub use request::{Request, VERSION};
pub use shapes::Shapes;
pub use unmet::{Constraint, Miss, Unmet};
