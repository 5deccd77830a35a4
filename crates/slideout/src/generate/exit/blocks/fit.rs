//! How well a block sits among its neighbours.
//!
//! Blocks that all leave one way tend to fall into bands, each a small puzzle of its own. So a
//! block gains by lying across a long seam between two lanes, and loses by running ahead of the
//! lanes beside it.

use crate::Direction;
use crate::generate::exit::board::{CellIndex, PartialBoard, Placement};

/// How far a seam or a tunnel's wall is followed.
const REACH: usize = 8;

/// The length of a tunnel's wall that does no harm, as a block can still reach round it.
const HARMLESS_WALL: u32 = 3;

#[derive(Default)]
pub(super) struct Fit {
    /// The sides that touch an undecided cell with no undecided neighbour, and with just one.
    pub stranded: u32,
    pub thin: u32,
    /// The sides that touch other blocks.
    pub contact: u32,
    /// Whether it touches a block of its own family.
    pub has_twin: bool,
    /// By how much the longest row of undecided cells that it leaves beside its way is too long.
    pub tunnel: u32,
    /// Its cells that follow another of its own.
    pub following: u32,
    /// The length of the seams that it ends.
    pub seam_ended: u32,
}

impl Fit {
    /// Measures a block that the board holds.
    pub fn of(
        board: &PartialBoard,
        placement: &Placement,
        is_twin: impl Fn(usize) -> bool,
    ) -> Self {
        let mut fit = Self::default();
        for &index in &placement.cells {
            fit.following +=
                u32::from(placement.cells.contains(&board.step(index, placement.direction)));
            for side in Direction::ALL {
                let next = board.step(index, side);
                let is_across = side.is_horizontal() != placement.direction.is_horizontal();
                let way = |from: CellIndex| board.way_out(from, placement.direction).take(REACH);
                if board.is_undecided(next) {
                    let room = board.undecided_around(next);
                    fit.stranded += u32::from(room == 0);
                    fit.thin += u32::from(room == 1);
                    if is_across {
                        let wall =
                            1 + way(next).take_while(|&at| board.is_undecided(at)).count() as u32;
                        fit.tunnel = fit.tunnel.max(wall.saturating_sub(HARMLESS_WALL));
                    }
                } else if let Some(piece) = board.piece_at(next) {
                    fit.contact += 1;
                    fit.has_twin |= is_twin(piece);
                } else if is_across && side.is_forward() && placement.cells.contains(&next) {
                    let is_seam = |&(a, b): &(CellIndex, CellIndex)| {
                        let is_joined =
                            board.piece_at(a).is_some_and(|a| Some(a) == board.piece_at(b));
                        !(is_joined || board.is_held(a) && board.is_held(b))
                    };
                    fit.seam_ended += way(index).zip(way(next)).take_while(is_seam).count() as u32;
                }
            }
        }
        fit
    }
}
