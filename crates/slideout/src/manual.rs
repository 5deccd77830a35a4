//! Runs the Rust examples of the manual as doctests.

#[doc = include_str!("../../../docs/formats.md")]
mod formats {}

#[doc = include_str!("../../../docs/generate.md")]
mod generate {}

#[doc = include_str!("../../../docs/library.md")]
mod library {}

#[doc = include_str!("../../../docs/pictures.md")]
mod pictures {}

#[doc = include_str!("../../../docs/routes.md")]
mod routes {}
