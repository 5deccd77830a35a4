//! A generated level's `meta`: all that is needed to make it again, and how hard it is.

use serde::{Deserialize, Serialize};

use super::request::{Request, VERSION};
use super::values::{Seed, Share};

/// What was measured on a level.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(super) enum Measures {
    Exit { depth: u32, free_at_start: u32, pieces: u32, fill: Share },
    Slide { length: u32, pieces: u32, positions: u32 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Meta {
    pub generator: u32,
    pub seed: Seed,
    pub index: u32,
    /// How many earlier draws of this level repeated one of the levels before it.
    pub redraw: u32,
    #[serde(skip_deserializing)]
    difficulty: Option<Measures>,
    pub request: Request,
}

pub(super) fn write(request: &Request, index: u32, redraw: u32, measures: &Measures) -> String {
    let count = request.count.filter(|_| request.ramp);
    let meta = Meta {
        generator: request.generator.unwrap_or(VERSION),
        seed: request.seed.unwrap_or_default(),
        index,
        redraw,
        difficulty: Some(*measures),
        request: Request { count, seed: None, generator: None, ..request.clone() },
    };
    serde_json::to_string(&meta).expect("meta has only plain values")
}
