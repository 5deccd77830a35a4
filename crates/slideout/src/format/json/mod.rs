//! Levels as JSON.

mod cut;
mod fault;
mod quick;
mod read;
mod scan;
#[cfg(feature = "schema")]
mod schema;
mod types;
mod values;
mod write;

pub(super) use cut::{Cutter, opens_objects, value_end};
pub(super) use fault::{from_document, from_part};
pub(super) use read::{name, parse};
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub(super) use values::{Label, Word};
pub use write::to_json;
pub(super) use write::{states_targets, string};
