//! Solves a puzzle whose pieces keep to lanes, by IDA* with the bound of [`Blockers`].

use super::bounds::Blockers;
use super::lanes::Lanes;
use super::puzzle::{PieceMove, Puzzle};
use super::search_result::Prover;
use crate::model::budget::{Memory, Meter};
use crate::search::ida_star::{IdaStar, Position};
use crate::search::table::KeyTable;
use crate::{Metric, Stop};

/// What one choice in the bound's search costs, and what all else about a position does.
const WORK_PER_CHOICE: usize = 8;
const WORK_PER_POSITION: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Slide {
    piece: u8,
    from: u8,
    to: u8,
}

pub(super) struct LanePosition {
    pub(super) blockers: Blockers,
    /// How far a piece may go in one unit of the metric.
    range: usize,
    /// A transposition table: the positions searched, and the most moves that each had left.
    searched: KeyTable<u8>,
    most_left: Vec<u32>,
    memory: Memory,
}

impl LanePosition {
    pub(super) fn new(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        Ok(Self {
            blockers: Blockers::new(Lanes::new(puzzle, meter)?, puzzle.metric),
            range: if puzzle.metric == Metric::Steps { 1 } else { 64 },
            searched: KeyTable::new(puzzle.start.len(), meter),
            most_left: Vec::new(),
            memory: meter.memory(),
        })
    }

    /// Whether it has been searched with as many moves left. If memory is short, it may seem not.
    fn was_searched(&mut self, left: u32) -> bool {
        let key = &self.blockers.offsets[..self.blockers.lanes.lanes.len()];
        let room = self.memory.pad(&mut self.most_left, self.searched.len() + 1, 0);
        let added = room.and_then(|()| self.searched.insert(key)).map(|added| added.0);
        let Some(number) = added.ok().or_else(|| self.searched.find(key)) else { return false };
        let most = &mut self.most_left[number as usize];
        std::mem::replace(most, left.max(*most)) >= left
    }
}

impl Position for LanePosition {
    type Move = Slide;

    fn is_won(&self) -> bool {
        self.blockers.off_target() == 0
    }

    fn promising_moves(
        &mut self,
        left: usize,
        last: Option<Slide>,
        mut list: impl FnMut(Slide),
    ) -> usize {
        if self.was_searched(left as u32) {
            return WORK_PER_POSITION;
        }
        let (mut promising, choices) = self.blockers.promising(left);
        // Two slides of one piece in a row would be one.
        if let Some(last) = last.filter(|_| self.range > 1) {
            promising[usize::from(last.piece)] = 0;
        }
        for (piece, lane) in
            self.blockers.lanes.lanes.iter().enumerate().filter(|lane| promising[lane.0] != 0)
        {
            let from = self.blockers.offsets[piece];
            for (step, _) in [-1, 1].into_iter().zip(lane.sides).filter(|side| side.1) {
                let way = (1..=self.range)
                    .map(|far| usize::from(from).wrapping_add_signed(step * far as isize));
                let free = way
                    .take_while(|&to| to < lane.corners.len() && self.blockers.is_free(piece, to));
                for to in free.filter(|to| promising[piece] >> to & 1 == 1) {
                    list(Slide { piece: piece as u8, from, to: to as u8 });
                }
            }
        }
        2 * WORK_PER_POSITION + choices * WORK_PER_CHOICE
    }

    fn play(&mut self, slide: Slide) {
        self.blockers.put(slide.piece.into(), slide.to);
    }

    fn undo(&mut self, slide: Slide) {
        self.blockers.put(slide.piece.into(), slide.from);
    }
}

pub(super) struct LaneProver<'a> {
    puzzle: &'a Puzzle,
    search: Option<IdaStar<LanePosition>>,
}

impl<'a> LaneProver<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Option<Self> {
        Lanes::suit(puzzle).then_some(Self { puzzle, search: None })
    }
}

impl Prover for LaneProver<'_> {
    fn lower_bound(&self) -> usize {
        self.search.as_ref().map_or(0, IdaStar::lower_bound)
    }

    fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<PieceMove>>, Stop> {
        let Some(search) = &mut self.search else {
            let start = LanePosition::new(self.puzzle, meter)?;
            self.search = Some(IdaStar::new([start].into_iter(), 1, 1));
            return Ok(None);
        };
        let by_piece = |Slide { piece, to, .. }| {
            let corner = self.puzzle.kind(piece.into()).region.iter().nth(to.into());
            (piece.into(), corner.expect("an offset lies in its lane"))
        };
        Ok(search.advance(meter)?.map(|slides| slides.into_iter().map(by_piece).collect()))
    }
}
