//! The one reading layer: text as people save it.
//!
//! ```text
//! bytes -> Decoder -> Source -> Passage -> Document -> Table
//!          BOM,       CR, CRLF,  a part    UTF-8 or    rows of
//!          UTF-16     size limit of a file Windows-1252  cells
//! ```

mod decoder;
mod document;
mod literals;
mod separator;
mod source;
mod table;
mod title;
mod words;

pub(crate) use decoder::{Decoder, decode};
pub(crate) use document::Document;
pub(crate) use literals::unwrap_row;
pub(crate) use separator::Separator;
pub(crate) use source::{Passage, Source};
pub(crate) use table::Table;
pub(crate) use title::{MAX_TITLES, title};
pub use words::count;
pub(crate) use words::{has_word, is_filler, is_number, is_prose, quote, trim, unknown_key};
