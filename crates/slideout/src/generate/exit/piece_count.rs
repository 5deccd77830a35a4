//! Steers the attempts at a level toward the number of pieces asked for.
//!
//! A board is filled to the end, so the number of pieces follows from their size and from the area.
//! Where the size is open, each attempt corrects it. Otherwise it corrects the area: few pieces on
//! a large board keep to its middle.

use super::board::PartialBoard;
use crate::generate::mask::Mask;
use crate::generate::piece_size::{CELL, has_chosen_sizes, usual_room};
use crate::generate::random::Random;
use crate::generate::request::Request;

#[derive(Clone, Copy)]
pub(super) struct PiecePlan {
    /// The number of pieces to aim for.
    pub target: u32,
    /// Their mean size, in units of which [`CELL`] make a cell.
    pub size: u32,
}

pub(super) struct PieceCount {
    plan: PiecePlan,
    shape: Mask,
    /// The cells of the shape to use, in the same units.
    room: u64,
    corrects_room: bool,
}

impl PieceCount {
    /// `None` if the request leaves the number of pieces open.
    pub fn new(request: &Request, shape: &Mask, random: &mut Random) -> Option<Self> {
        let [least, most] = request.pieces?.map(|pieces| pieces.min(shape.area()));
        let target = random.between(least, most);
        // A fill is a share of the whole board, so then all of it is used.
        let may_shrink = request.fill.is_none();
        let room = if may_shrink { usual_room(request, target) } else { u32::MAX };
        let mut count = Self {
            plan: PiecePlan { target, size: 0 },
            shape: shape.clone(),
            room: u64::from(room) * u64::from(target),
            corrects_room: may_shrink && has_chosen_sizes(request),
        };
        count.plan.size = CELL * count.region().area() / target;
        Some(count)
    }

    pub fn plan(&self) -> PiecePlan {
        self.plan
    }

    /// The part of the shape to fill.
    pub fn region(&self) -> Mask {
        self.shape.shrunk(u32::try_from(self.room / u64::from(CELL)).unwrap_or(u32::MAX))
    }

    /// Learns from an attempt, by going halfway to what would have been right.
    pub fn correct(&mut self, board: &PartialBoard) {
        let (area, target) = (u64::from(board.area), u64::from(self.plan.target));
        // An attempt stops at the most pieces allowed, so it counts for what it would have come to.
        let decided = (area - u64::from(board.undecided)).max(1);
        let found = (board.pieces.len() as u64 * area).div_ceil(decided);
        let whole = u64::from(CELL * self.shape.area());
        if self.corrects_room {
            self.room = (self.room.min(whole) * 2 * target / (found + target)).max(CELL.into());
        } else {
            let size = u64::from(self.plan.size) * (found + target) / (2 * target);
            self.plan.size = size.clamp(CELL.into(), whole) as u32;
        }
    }
}
