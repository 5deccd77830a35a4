//! A lower bound for pieces that keep to lanes: the fewest moves that clear the way.
//!
//! To reach its target, a piece needs those in its way to move aside, each to one side or the
//! other. They need the same of those in their way, and so on. The bound is the cheapest such plan,
//! if a piece that has once made room is never in the way again (a *delete relaxation*):
//!
//! ```text
//!   . . b c c .     `A` needs `b` to go up or down. Up is closed by the edge. Down needs `d` to go
//!   A A b . . .     left or right. So `d`, `b` and `A` must move, and no win takes fewer than 3.
//!   . d d . . .
//! ```
//!
//! Each side to which a piece goes costs a move. So does having to stop on the way, to let another
//! piece do something that the rest of the way depends on.

use crate::Metric;
use crate::model::bits::ones;
use crate::solvers::slide::corner::low_bits;
use crate::solvers::slide::lanes::{Lanes, MAX_PIECES};

/// The choices after which one question is given up, and every move is said to be promising.
const MAX_CHOICES: usize = 200_000;

/// A position, and the search for its relaxed plans.
pub(in crate::solvers::slide) struct Blockers {
    pub(in crate::solvers::slide) lanes: Lanes,
    pub(in crate::solvers::slide) offsets: [u8; MAX_PIECES],
    /// For each placement, the pieces that now rule it out.
    blockers: Vec<u64>,
    counts_steps: bool,
    /// The offsets that each piece has reached in the plan so far.
    reached: [u64; MAX_PIECES],
    /// The offsets to which a first move of each piece may go, by the plans found so far.
    promising: [u64; MAX_PIECES],
    choices: usize,
}

/// What a plan has spent, and what it is in the middle of. Arrays have a set of pieces for each
/// side.
#[derive(Clone, Copy)]
struct Plan {
    /// The moves that it may still spend.
    spare: isize,
    /// The pieces whose first move is paid for, as they are known to be in the way.
    paid: u64,
    /// The pieces that wait for others before they can go further.
    waiting: [u64; 2],
    /// The pieces for which a stop on the way is paid.
    stopping: [u64; 2],
}

/// A piece on its way to `end`, which is about to enter `offset`.
#[derive(Clone, Copy)]
struct Run<'a> {
    piece: usize,
    offset: usize,
    end: usize,
    side: usize,
    /// The pieces that have yet to make room there.
    blockers: u64,
    then: Then<'a>,
}

/// What comes after a run.
#[derive(Clone, Copy)]
enum Then<'a> {
    /// The run that it made room for goes on.
    Resume(&'a Run<'a>),
    /// These pieces must still reach their targets.
    Targets(u64),
}

impl Blockers {
    /// The start of the puzzle.
    pub(in crate::solvers::slide) fn new(lanes: Lanes, metric: Metric) -> Self {
        let mut position = Self {
            offsets: [0; MAX_PIECES],
            blockers: vec![0; lanes.conflicts.len()],
            counts_steps: metric == Metric::Steps,
            reached: [0; MAX_PIECES],
            promising: [0; MAX_PIECES],
            choices: 0,
            lanes,
        };
        for piece in 0..position.lanes.lanes.len() {
            position.offsets[piece] = position.lanes.lanes[piece].start as u8;
            position.toggle(piece);
        }
        position
    }

    pub(in crate::solvers::slide) fn put(&mut self, piece: usize, offset: u8) {
        self.toggle(piece);
        self.offsets[piece] = offset;
        self.toggle(piece);
    }

    fn toggle(&mut self, piece: usize) {
        let offset = usize::from(self.offsets[piece]);
        self.reached[piece] = 1 << offset;
        for &other in &self.lanes.conflicts[self.lanes.lanes[piece].first + offset] {
            self.blockers[usize::from(other)] ^= 1 << piece;
        }
    }

    /// Whether no other piece rules out this offset of `piece`.
    pub(in crate::solvers::slide) fn is_free(&self, piece: usize, offset: usize) -> bool {
        self.blockers[self.lanes.lanes[piece].first + offset] == 0
    }

    /// The pieces that are not on their targets.
    pub(in crate::solvers::slide) fn off_target(&self) -> u64 {
        let lanes = self.lanes.lanes.iter().zip(self.offsets).enumerate();
        lanes
            .map(|(piece, (lane, at))| {
                u64::from(lane.target.is_some_and(|target| target != usize::from(at))) << piece
            })
            .sum()
    }

    /// For each piece, the offsets to which the first move of a win in `length` moves may take it,
    /// and the choices that it took to find out. If the bound is just `length`, no move may be
    /// wasted, so only those of the cheapest plans remain.
    pub(in crate::solvers::slide) fn promising(
        &mut self,
        length: usize,
    ) -> ([u64; MAX_PIECES], usize) {
        (self.promising, self.choices) = ([0; MAX_PIECES], 0);
        let paid = self.off_target();
        let plan = Plan {
            spare: length as isize - paid.count_ones() as isize,
            paid,
            waiting: [0; 2],
            stopping: [0; 2],
        };
        let has_spare = plan.spare >= 0 && self.finish(Then::Targets(paid), plan);
        (if has_spare { [u64::MAX; MAX_PIECES] } else { self.promising }, self.choices)
    }

    /// Goes through all ways to finish `plan`, until one has a move to spare. So do the next two.
    fn finish(&mut self, then: Then<'_>, plan: Plan) -> bool {
        match then {
            Then::Resume(run) => self.go_on(*run, plan),
            Then::Targets(0) => plan.spare > 0 || self.note_first_moves(plan),
            Then::Targets(pieces) => {
                let piece = pieces.trailing_zeros() as usize;
                let target = self.lanes.lanes[piece].target.map_or(0, |target| 1 << target);
                self.bring(piece, target, Then::Targets(pieces & (pieces - 1)), plan)
            }
        }
    }

    fn go_on(&mut self, mut run: Run<'_>, mut plan: Plan) -> bool {
        let (piece, before) = (run.piece, self.reached[run.piece]);
        let first = self.lanes.lanes[piece].first;
        let has_spare = loop {
            if run.blockers != 0 {
                let blocker = run.blockers.trailing_zeros() as usize;
                run.blockers &= run.blockers - 1;
                let room = self.lanes.room(first + run.offset, blocker);
                break self.bring(blocker, room, Then::Resume(&run), plan);
            }
            self.reached[piece] |= 1 << run.offset;
            if run.offset == run.end {
                plan.waiting[run.side] &= !(1 << piece);
                break self.finish(run.then, plan);
            }
            run.offset = run.offset + 2 * run.side - 1;
            run.blockers = self.blockers[first + run.offset];
        };
        self.reached[piece] = before;
        has_spare
    }

    /// Has `piece` reach one of the offsets in `wanted`, on either side.
    fn bring(&mut self, piece: usize, wanted: u64, then: Then<'_>, plan: Plan) -> bool {
        let (at, reached, bit) = (self.offsets[piece], self.reached[piece], 1 << piece);
        let sides = [(1 << at) - 1, !1 << at];
        let must_stop = |side: usize| {
            !self.counts_steps && plan.waiting[side] & !plan.stopping[side] & bit != 0
        };
        let must_stop = [0, 1].map(must_stop);
        if (0..2).any(|side| reached & wanted & sides[side] != 0 && !must_stop[side]) {
            return self.finish(then, plan);
        }
        self.choices += 1;
        if self.choices > MAX_CHOICES {
            return true;
        }
        (0..2).any(|side| {
            let (wanted, mut plan) = (wanted & sides[side], plan);
            let lane = &self.lanes.lanes[piece];
            if reached & wanted != 0 {
                plan.stopping[side] |= bit;
                plan.spare -= 1;
                return plan.spare >= 0 && self.finish(then, plan);
            }
            if wanted == 0 || !lane.sides[side] || plan.waiting[side] & bit != 0 {
                return false;
            }
            let (offset, end) = match side {
                0 => (reached.trailing_zeros() as usize - 1, wanted.ilog2() as usize),
                _ => (reached.ilog2() as usize + 1, wanted.trailing_zeros() as usize),
            };
            let way = &self.blockers[lane.first + offset.min(end)..=lane.first + offset.max(end)];
            let in_the_way = way.iter().fold(0, |all, blockers| all | blockers) & !plan.paid;
            let cost =
                if self.counts_steps { way.len() } else { usize::from(reached & sides[side] == 0) };
            let is_paid = reached == 1 << at && (plan.waiting[0] | plan.waiting[1]) & bit == 0;
            plan.spare -= cost as isize - isize::from(is_paid) + in_the_way.count_ones() as isize;
            plan.paid |= in_the_way;
            plan.waiting[side] |= bit;
            let blockers = self.blockers[lane.first + offset];
            plan.spare >= 0 && self.go_on(Run { piece, offset, end, side, blockers, then }, plan)
        })
    }

    /// Notes the moves of a plan that has none to spare. A run without a stop is a single move.
    fn note_first_moves(&mut self, plan: Plan) -> bool {
        for piece in ones(plan.paid) {
            let (at, reached) = (self.offsets[piece], self.reached[piece]);
            let in_parts = |side: usize| self.counts_steps || plan.stopping[side] >> piece & 1 == 1;
            if reached & ((1 << at) - 1) != 0 {
                let nearest =
                    if in_parts(0) { at.into() } else { reached.trailing_zeros() as usize + 1 };
                self.promising[piece] |= low_bits(nearest);
            }
            if reached & !1 << at != 0 {
                self.promising[piece] |=
                    u64::MAX << if in_parts(1) { u32::from(at) + 1 } else { reached.ilog2() };
            }
        }
        false
    }
}
