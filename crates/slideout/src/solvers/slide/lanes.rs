//! A puzzle in which every piece keeps to one row or column, like the cars of Rush Hour.
//!
//! A piece's *offset* counts along its lane, from the left or the top. A set of offsets, or of
//! pieces, is one word.

use super::corner::{BitGrid, Corner, low_bits};
use super::kind::Kind;
use super::puzzle::Puzzle;
use crate::model::bits::ones;
use crate::model::budget::{Memory, Meter};
use crate::{Direction, Stop};

pub(super) const MAX_PIECES: usize = 64;

pub(super) struct Lane {
    pub(super) corners: Vec<Corner>,
    /// Whether the piece may go toward lower offsets, and toward higher ones.
    pub(super) sides: [bool; 2],
    pub(super) start: usize,
    pub(super) target: Option<usize>,
    /// The number of its placement at offset 0, among those of all pieces.
    pub(super) first: usize,
}

pub(super) struct Lanes {
    /// One for each slot.
    pub(super) lanes: Vec<Lane>,
    /// For each placement and each piece, the offsets at which that piece leaves room for it.
    room: Vec<u64>,
    /// For each placement, those of other pieces that it rules out.
    pub(super) conflicts: Vec<Vec<u16>>,
    _memory: Memory,
}

impl Lanes {
    /// Whether there are few enough pieces and no goals, and all keep to a lane and stay on it. A
    /// piece that can go one way somewhere in its lane must be able to everywhere.
    pub(super) fn suit(puzzle: &Puzzle) -> bool {
        let keeps_to_lane = |kind: &Kind| {
            let is_even = |steps: &BitGrid| [0, kind.region.len() - 1].contains(&steps.len());
            kind.axes() != [true; 2] && kind.steps.iter().all(is_even) && !kind.leaves()
        };
        puzzle.start.len() <= MAX_PIECES
            && puzzle.goals == 0
            && puzzle.kinds.iter().all(keeps_to_lane)
    }

    /// The puzzle must [`suit`](Self::suit), and each target must lie in its piece's lane.
    pub(super) fn new(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let (mut lanes, mut placements) = (Vec::new(), 0);
        for (slot, &start) in puzzle.start.iter().enumerate() {
            let kind = puzzle.kind(slot);
            let corners: Vec<Corner> = kind.region.iter().collect();
            let offset = |corner: Corner| corners.partition_point(|&other| other < corner);
            let sides = [[Direction::Left, Direction::Up], [Direction::Right, Direction::Down]]
                .map(|ways| ways.iter().any(|&way| kind.steps[way as usize].len() > 0));
            let (start, target, first) = (offset(start), kind.target.map(offset), placements);
            placements += corners.len();
            lanes.push(Lane { corners, sides, start, target, first });
        }
        let mut memory = meter.memory();
        memory.hold((placements * lanes.len() * size_of::<u64>()) as u64)?;
        let (mut room, mut conflicts) =
            (vec![0; placements * lanes.len()], vec![Vec::new(); placements]);
        for (piece, lane) in lanes.iter().enumerate() {
            for (other, other_lane) in lanes.iter().enumerate().filter(|other| other.0 != piece) {
                meter.work(2 * lane.corners.len() * other_lane.corners.len())?;
                for (ruled_out, placement) in
                    ruled_out(puzzle, &lanes, piece, other).into_iter().zip(lane.first..)
                {
                    room[placement * lanes.len() + other] =
                        low_bits(other_lane.corners.len()) & !ruled_out;
                    memory.add(u64::from(ruled_out.count_ones()) * 2 * size_of::<u16>() as u64)?;
                    conflicts[placement]
                        .extend(ones(ruled_out).map(|offset| (other_lane.first + offset) as u16));
                }
            }
        }
        Ok(Self { lanes, room, conflicts, _memory: memory })
    }

    /// The offsets at which `other` leaves room for a placement.
    #[inline]
    pub(super) fn room(&self, placement: usize, other: usize) -> u64 {
        self.room[placement * self.lanes.len() + other]
    }
}

/// For each offset of `piece`, the offsets that `other` cannot have then: those at which they
/// overlap, and, if their lanes are parallel, those at which one would have passed the other.
fn ruled_out(puzzle: &Puzzle, lanes: &[Lane], piece: usize, other: usize) -> Vec<u64> {
    let (lane, other_lane) = (&lanes[piece], &lanes[other]);
    let overlaps = lane.corners.iter().map(|&corner| {
        let cells = BitGrid::of(puzzle.height, puzzle.kind(piece).shape.on(corner));
        let meets =
            other_lane.corners.iter().map(|&corner| puzzle.kind(other).shape.meets(corner, &cells));
        meets.rev().fold(0, |offsets, meets| offsets << 1 | u64::from(meets))
    });
    let overlaps: Vec<u64> = overlaps.collect();
    if puzzle.kind(piece).axes() != puzzle.kind(other).axes() {
        return overlaps;
    }
    let lead = |own: usize, others: usize| others as isize - own as isize;
    let leads = overlaps
        .iter()
        .enumerate()
        .flat_map(|(own, &others)| ones(others).map(move |other| lead(own, other)));
    let (behind, ahead): (Vec<isize>, Vec<isize>) =
        leads.partition(|&other| other < lead(lane.start, other_lane.start));
    let possible = behind.into_iter().max().map_or(isize::MIN, |lead| lead + 1)
        ..ahead.into_iter().min().unwrap_or(isize::MAX);
    let passed = |own| {
        (0..other_lane.corners.len())
            .filter(|&other| !possible.contains(&lead(own, other)))
            .map(|other| 1 << other)
            .sum()
    };
    (0..lane.corners.len()).map(passed).collect()
}
