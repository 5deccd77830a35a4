//! A generated level's `meta`: all that is needed to make it again, and how hard it is.

use serde::{Deserialize, Serialize};

use super::values::{Seed, Share};
use super::{Generator, Request, VERSION};
use crate::{Error, Level};

/// What was measured on a level.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(super) enum Measures {
    Exit { depth: u32, free_at_start: u32, pieces: u32, fill: Share },
    Slide { length: u32, pieces: u32, positions: u32 },
}

#[derive(Serialize, Deserialize)]
struct Meta {
    generator: u32,
    seed: Seed,
    index: u32,
    /// How many earlier draws of this level repeated one of the levels before it.
    redraw: u32,
    #[serde(skip_deserializing)]
    difficulty: Option<Measures>,
    request: Request,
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

/// Makes a level again from its [`meta`](Level::meta) alone, without the rest of its pack.
pub fn regenerate(meta: &str) -> Result<Level, Error> {
    let meta: Meta = serde_json::from_str(meta)
        .map_err(|error| Error::invalid(format!("not the meta of a generated level: {error}")))?;
    let generator = Generator::new(&meta.request.seed(meta.seed.0).generator(meta.generator))?;
    let draft = generator.draw(meta.index, meta.redraw);
    draft.map(|draft| draft.level).map_err(|unmet| Error::invalid(unmet.to_string()))
}
