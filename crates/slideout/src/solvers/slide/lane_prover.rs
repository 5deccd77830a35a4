//! Solves a puzzle whose pieces keep to lanes, by IDA* with the bound of [`Blockers`].

use super::bounds::Blockers;
use super::lanes::Lanes;
use super::prover::Prover;
use super::puzzle::{KindMove, Puzzle};
use crate::model::budget::{Memory, Meter};
use crate::search::ida_star::{IdaStar, Position};
use crate::search::node_graph::NodeSet;
use crate::{Metric, Stop};

/// What one choice in the bound's search costs, and what all else about a position does.
const WORK_PER_CHOICE: usize = 8;
const WORK_PER_POSITION: usize = 40;

/// The offsets of all pieces. Six bits are enough for each, but short lanes take fewer.
type Key = [u64; 3];

#[derive(Clone, Copy)]
struct Slide {
    piece: u8,
    from: u8,
    to: u8,
}

struct LanePosition {
    blockers: Blockers,
    /// How far a piece may go in one unit of the metric.
    range: usize,
    key: Key,
    /// The word and the bit at which each piece's offset lies in the key.
    fields: Vec<(usize, u32)>,
    /// A transposition table: the positions searched, and the most moves that each had left.
    searched: NodeSet<Key>,
    most_left: Vec<u32>,
    memory: Memory,
}

impl LanePosition {
    /// Whether it has been searched with as many moves left. If memory is short, it may seem not.
    fn was_searched(&mut self, left: u32) -> bool {
        let added = self
            .memory
            .reserve(&mut self.most_left, 1)
            .and_then(|()| self.searched.insert(self.key));
        let Some(number) =
            added.map_or_else(|_| self.searched.find(self.key), |added| Some(added.0))
        else {
            return false;
        };
        self.most_left.resize(self.searched.nodes().len(), 0);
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
        let (word, shift) = self.fields[usize::from(slide.piece)];
        self.key[word] ^= u64::from(slide.from ^ slide.to) << shift;
        self.blockers.put(slide.piece.into(), slide.to);
    }

    fn undo(&mut self, slide: Slide) {
        self.play(Slide { from: slide.to, to: slide.from, ..slide });
    }
}

pub(super) struct LaneProver<'a> {
    puzzle: &'a Puzzle,
    fields: Vec<(usize, u32)>,
    search: Option<IdaStar<LanePosition>>,
}

impl<'a> LaneProver<'a> {
    /// `None` unless the pieces keep to lanes, and their offsets fit a key.
    pub(super) fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let mut used = Key::default().map(|_| 0);
        let field = |slot: usize| {
            let bits = puzzle.kind(slot).region.len().next_power_of_two().ilog2();
            let word = used.iter().position(|&used| used + bits.max(1) <= 64)?;
            used[word] += bits;
            Some((word, used[word] - bits))
        };
        let fields = Lanes::suit(puzzle)
            .then(|| (0..puzzle.start.len()).map(field).collect::<Option<_>>())??;
        Some(Self { puzzle, fields, search: None })
    }

    fn kind_move(&self, slide: Slide) -> KindMove {
        let kind = self.puzzle.kind_of[usize::from(slide.piece)];
        let corners: Vec<_> = self.puzzle.kinds[kind].region.iter().collect();
        KindMove {
            kind,
            from: corners[usize::from(slide.from)],
            to: corners[usize::from(slide.to)],
        }
    }
}

impl Prover for LaneProver<'_> {
    fn lower_bound(&self) -> usize {
        self.search.as_ref().map_or(0, IdaStar::lower_bound)
    }

    fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<KindMove>>, Stop> {
        let Some(search) = &mut self.search else {
            let start = LanePosition {
                blockers: Blockers::new(Lanes::new(self.puzzle, meter)?, self.puzzle.metric),
                range: if self.puzzle.metric == Metric::Steps { 1 } else { 64 },
                key: Key::default(),
                fields: self.fields.clone(),
                searched: NodeSet::new(meter),
                most_left: Vec::new(),
                memory: meter.memory(),
            };
            self.search = Some(IdaStar::new([start].into_iter(), 1, 1));
            return Ok(None);
        };
        let slides = search.advance(meter)?;
        Ok(slides.map(|slides| slides.into_iter().map(|slide| self.kind_move(slide)).collect()))
    }
}
