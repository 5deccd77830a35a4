//! What to make.

use std::ops::{Not, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::kind::{Kind, Style, Symmetry};
use super::mask::Mask;
use super::shapes::Shapes;
use super::values::{Seed, Share, parsed};
use crate::Directions;

/// The newest version of the generator, which is used unless [`Request::generator`] names another.
pub const VERSION: u32 = 1;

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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GenerateRequest"))]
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
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub(super) directions: Option<Directions>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) challenge: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) length: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) walls: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_size: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pieces: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) easier_every: Option<u32>,
    #[serde(default, deserialize_with = "parsed", skip_serializing_if = "Option::is_none")]
    pub(super) style: Option<Style>,
    #[serde(default, deserialize_with = "parsed", skip_serializing_if = "Option::is_none")]
    pub(super) symmetry: Option<Symmetry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) block_size: Option<[u32; 2]>,
    #[serde(default, deserialize_with = "parsed", skip_serializing_if = "Option::is_none")]
    pub(super) shapes: Option<Shapes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) blocked: Option<Share>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) colors: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ice: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) locks: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) layers: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) one_axis: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) move_slack: Option<u32>,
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
            max_size: None,
            pieces: None,
            easier_every: None,
            style: None,
            symmetry: None,
            block_size: None,
            shapes: None,
            blocked: None,
            colors: None,
            ice: None,
            locks: None,
            layers: None,
            one_axis: None,
            move_slack: None,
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

    /// Lets boards be anything from [`size`](Self::size) up to this size.
    pub fn max_size(self, width: u32, height: u32) -> Self {
        Self { max_size: Some([width, height]), ..self }
    }

    /// The number of pieces. If no size is set, each board gets one that suits its pieces.
    pub fn pieces(self, pieces: RangeInclusive<u32>) -> Self {
        Self { pieces: pair(pieces), ..self }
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

    /// Makes the size, the pieces, the depth or length, and the number of each mechanic of doors
    /// and glide rise through their ranges over the pack.
    ///
    /// ```
    /// use slideout::generate::{Generator, Kind, Request};
    ///
    /// let request = Request::new(Kind::Arrows).pieces(3..=6).ramp(true).count(4);
    /// let levels: Vec<_> = Generator::new(&request)?.levels().collect::<Result<_, _>>()?;
    /// assert!(levels.iter().map(|level| level.piece_count()).eq(3..=6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ramp(self, ramp: bool) -> Self {
        Self { ramp, ..self }
    }

    /// With a ramp: makes one level in this many an easier one. The last level stays hard.
    pub fn easier_every(self, levels: u32) -> Self {
        Self { easier_every: Some(levels), ..self }
    }

    /// Blocks and arrows: the rounds needed if each round removes every free piece.
    pub fn depth(self, depth: RangeInclusive<u32>) -> Self {
        Self { depth: pair(depth), ..self }
    }

    /// Blocks and arrows: the most pieces that are free at the start.
    pub fn max_free(self, pieces: u32) -> Self {
        Self { max_free: Some(pieces), ..self }
    }

    /// Blocks, arrows, doors and glide: the least share of the board, or mask, that pieces cover.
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

    /// Arrows: how snakes look. The default is [`Style::Winding`].
    pub fn style(self, style: Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Arrows: makes the shapes of the snakes symmetric.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Blocks, doors and glide: the number of cells of every piece.
    pub fn block_size(self, cells: RangeInclusive<u32>) -> Self {
        Self { block_size: pair(cells), ..self }
    }

    /// Blocks, doors and glide: the shapes that pieces may have.
    pub fn shapes(self, shapes: Shapes) -> Self {
        Self { shapes: Some(shapes), ..self }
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

    /// Rush Hour, Klotski, doors and glide: the number of walls.
    pub fn walls(self, walls: u32) -> Self {
        Self { walls: Some(walls), ..self }
    }

    /// Doors and glide: the least share of the pieces that cannot leave until others have moved
    /// aside. The default is a half.
    pub fn blocked(self, share: f64) -> Self {
        Self { blocked: Some(share.into()), ..self }
    }

    /// Doors and glide: the pieces that cannot move until a number of others have left.
    pub fn ice(self, pieces: RangeInclusive<u32>) -> Self {
        Self { ice: pair(pieces), ..self }
    }

    /// Doors and glide: the pieces that cannot move until the piece with their key has left.
    pub fn locks(self, pieces: RangeInclusive<u32>) -> Self {
        Self { locks: pair(pieces), ..self }
    }

    /// Doors and glide: sets a move limit, this many moves above the win that the generator built.
    pub fn move_slack(self, moves: u32) -> Self {
        Self { move_slack: Some(moves), ..self }
    }

    /// Doors: the number of colors, from 1 to 10. Each has one door.
    pub fn colors(self, colors: RangeInclusive<u32>) -> Self {
        Self { colors: pair(colors), ..self }
    }

    /// Doors: the pieces that have a second color inside the first.
    pub fn layers(self, pieces: RangeInclusive<u32>) -> Self {
        Self { layers: pair(pieces), ..self }
    }

    /// Doors: the pieces that move only left and right, or only up and down.
    pub fn one_axis(self, pieces: RangeInclusive<u32>) -> Self {
        Self { one_axis: pair(pieces), ..self }
    }
}
