//! Answers as JSON and in words, with pieces named by their ids.
//!
//! The command line and the bindings all report through this module.

pub mod json;
mod names;
mod proof;
pub mod words;
