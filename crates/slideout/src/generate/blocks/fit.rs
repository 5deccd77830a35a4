//! How well a block sits among its neighbours.
//!
//! Blocks that all leave one way tend to fall into bands, each a small puzzle of its own. So a block
//! gains by lying across a long seam between two lanes, and loses by boring ahead of the lanes
//! beside it.

use crate::Direction;
use crate::generate::exit::{Cut, Quarry, Spot};

/// How far a seam or a tunnel's wall is followed.
const REACH: usize = 8;

/// The length of a tunnel's wall that does no harm, as a block can still reach round it.
const HARMLESS_WALL: u32 = 3;

#[derive(Default)]
pub(super) struct Fit {
    /// The sides that touch rock with no other rock beside it, and with just one cell of it.
    pub stranded: u32,
    pub thin: u32,
    /// The sides that touch other blocks.
    pub contact: u32,
    /// Whether it touches a block of its own family.
    pub has_twin: bool,
    /// By how much the longest wall of rock that it leaves beside its way is too long.
    pub tunnel: u32,
    /// Its cells that follow another of its own.
    pub following: u32,
    /// The length of the seams that it ends.
    pub stitched: u32,
}

impl Fit {
    /// Measures a block that the quarry holds.
    pub fn of(quarry: &Quarry, cut: &Cut, is_twin: impl Fn(usize) -> bool) -> Self {
        let mut fit = Self::default();
        for &spot in &cut.spots {
            fit.following += u32::from(cut.spots.contains(&quarry.step(spot, cut.direction)));
            for side in Direction::ALL {
                let next = quarry.step(spot, side);
                let is_across = side.is_horizontal() != cut.direction.is_horizontal();
                let way = |from: Spot| quarry.way_out(from, cut.direction).take(REACH);
                if quarry.is_rock(next) {
                    let room = quarry.rock_around(next);
                    fit.stranded += u32::from(room == 0);
                    fit.thin += u32::from(room == 1);
                    if is_across {
                        let wall =
                            1 + way(next).take_while(|&at| quarry.is_rock(at)).count() as u32;
                        fit.tunnel = fit.tunnel.max(wall.saturating_sub(HARMLESS_WALL));
                    }
                } else if let Some(piece) = quarry.piece_at(next) {
                    fit.contact += 1;
                    fit.has_twin |= is_twin(piece);
                } else if is_across && side.is_forward() && cut.spots.contains(&next) {
                    let is_seam = |&(a, b): &(Spot, Spot)| {
                        let is_joined =
                            quarry.piece_at(a).is_some_and(|a| Some(a) == quarry.piece_at(b));
                        !(is_joined || quarry.is_held(a) && quarry.is_held(b))
                    };
                    fit.stitched += way(spot).zip(way(next)).take_while(is_seam).count() as u32;
                }
            }
        }
        fit
    }
}
