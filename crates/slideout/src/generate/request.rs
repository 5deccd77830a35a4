//! What to make.

use std::ops::{Not, RangeInclusive};

use serde::{Deserialize, Deserializer, Serialize};

use super::mask::Mask;
use super::values::{Seed, Share, parsed};
use crate::Directions;
use crate::model::keyword::keywords;

/// The newest version of the generator, which is used unless [`Request::generator`] names another.
pub const VERSION: u32 = 1;

/// A family of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Rigid wooden blocks, under the `exit` rule.
    Blocks,
    /// Snakes, under the `exit` rule.
    Arrows,
    /// Cars that move along their length, one of which must reach the right edge.
    RushHour,
    /// Tiles that move every way, the largest of which must reach the middle of the bottom edge.
    Klotski,
}

keywords!(
    Kind,
    "a kind of level",
    Blocks = "blocks",
    Arrows = "arrows",
    RushHour = "rush-hour",
    Klotski = "klotski"
);

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parsed(deserializer)?.ok_or_else(|| serde::de::Error::missing_field("kind"))
    }
}

/// Which levels to make. Every level meets all that is set, and the rest is chosen to suit it.
///
/// In JSON the keys are the names of the methods, and sizes and ranges are pairs:
/// `{"kind": "arrows", "size": [40, 40], "depth": [60, 70], "fill": 0.95, "seed": 1}`.
///
/// ```
/// use slideout::generate::{Kind, Request};
///
/// let request = Request::new(Kind::Arrows).size(40, 40).depth(60..=70);
/// let json = r#"{"kind": "arrows", "size": [40, 40], "depth": [60, 70]}"#;
/// assert_eq!(serde_json::from_str::<Request>(json)?, request);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct Request {
    pub(super) kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) size: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) depth: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_free: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fill: Option<Share>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) snake_length: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) bends: Option<Share>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) links: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) deflectors: Option<u32>,
    #[serde(default, deserialize_with = "parsed", skip_serializing_if = "Option::is_none")]
    pub(super) directions: Option<Directions>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) challenge: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) length: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) walls: Option<u32>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) ramp: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) generator: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mask: Option<Mask>,
}

fn pair(range: RangeInclusive<u32>) -> Option<[u32; 2]> {
    Some(range.into_inner().into())
}

impl Request {
    /// One level of this kind, from seed 0.
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            size: None,
            depth: None,
            max_free: None,
            fill: None,
            snake_length: None,
            bends: None,
            links: None,
            deflectors: None,
            directions: None,
            challenge: false,
            length: None,
            walls: None,
            ramp: false,
            count: None,
            seed: None,
            generator: None,
            mask: None,
        }
    }

    /// The size of the board.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some([width, height]), ..self }
    }

    /// How many levels to make. Without [`ramp`](Self::ramp), it changes none of them.
    pub fn count(self, count: u32) -> Self {
        Self { count: Some(count), ..self }
    }

    /// The seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(Seed(seed)), ..self }
    }

    /// The version of the generator. Name it to get the same levels from later releases.
    pub fn generator(self, version: u32) -> Self {
        Self { generator: Some(version), ..self }
    }

    /// Makes the depth or the length rise through its range over the pack.
    pub fn ramp(self, ramp: bool) -> Self {
        Self { ramp, ..self }
    }

    /// Blocks and arrows: the rounds needed if each round removes every free piece.
    pub fn depth(self, depth: RangeInclusive<u32>) -> Self {
        Self { depth: pair(depth), ..self }
    }

    /// Blocks and arrows: the most pieces that are free at the start.
    pub fn max_free(self, pieces: u32) -> Self {
        Self { max_free: Some(pieces), ..self }
    }

    /// Blocks and arrows: the least share of the board, or of the mask, that pieces cover.
    pub fn fill(self, share: f64) -> Self {
        Self { fill: Some(share.into()), ..self }
    }

    /// Blocks and arrows: the shape to fill. It is scaled to the size, if one is set.
    pub fn mask(self, mask: Mask) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Arrows: the number of cells of every snake.
    pub fn snake_length(self, cells: RangeInclusive<u32>) -> Self {
        Self { snake_length: pair(cells), ..self }
    }

    /// Arrows: the share of its steps at which a snake tries to turn. At 0, none ever does.
    pub fn bends(self, share: f64) -> Self {
        Self { bends: Some(share.into()), ..self }
    }

    /// Arrows: the number of linked pairs.
    pub fn links(self, pairs: u32) -> Self {
        Self { links: Some(pairs), ..self }
    }

    /// Arrows: the number of deflectors.
    pub fn deflectors(self, deflectors: u32) -> Self {
        Self { deflectors: Some(deflectors), ..self }
    }

    /// Blocks: gives each block one of these directions, in place of `R`.
    pub fn directions(self, directions: impl Into<Directions>) -> Self {
        Self { directions: Some(directions.into()), ..self }
    }

    /// Blocks: as in the coding challenge, at most ten, with walls on all sides but the right.
    pub fn challenge(self, challenge: bool) -> Self {
        Self { challenge, ..self }
    }

    /// Rush Hour and Klotski: the length of the shortest solution, in moves.
    pub fn length(self, moves: RangeInclusive<u32>) -> Self {
        Self { length: pair(moves), ..self }
    }

    /// Rush Hour and Klotski: the number of walls.
    pub fn walls(self, walls: u32) -> Self {
        Self { walls: Some(walls), ..self }
    }

    /// The depths or lengths that level `index` may have. A ramp gives each level its own slice.
    pub(super) fn range_of(&self, index: u32) -> Option<[u32; 2]> {
        let [least, most] = self.depth.or(self.length)?;
        if !self.ramp {
            return Some([least, most]);
        }
        let count = u64::from(self.count.unwrap_or(1));
        let place = u64::from(index).min(count - 1);
        let start = |place: u64| u64::from(least) + u64::from(most - least + 1) * place / count;
        Some([start(place) as u32, start(place).max(start(place + 1) - 1) as u32])
    }
}
