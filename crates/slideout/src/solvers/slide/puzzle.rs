//! A level as the searches see it: pieces that can stand in for each other form one kind.

use std::ops::Range;

use super::corner::{BitGrid, Corner};
use super::shape::Shape;
use crate::rules::Position;
use crate::{Direction, Directions, Metric, Target};

/// Pieces of one shape, with the same directions and target, in one region of the board.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub(super) shape: Shape,
    /// Always in the order `UDLR`, so that equal sets compare equal.
    pub(super) directions: Directions,
    /// The corner on which the pieces must end, which may be [`Corner::GONE`].
    pub(super) target: Option<Corner>,
    /// Every corner on which they can ever stand. All are clear of walls, and of floors that bar
    /// them.
    pub(super) region: BitGrid,
    /// Their places in a position.
    pub(super) slots: Range<usize>,
}

impl Kind {
    pub(super) fn leaves(&self) -> bool {
        self.target == Some(Corner::GONE)
    }

    /// Where one step leads, if no other piece is in the way.
    #[inline]
    pub(super) fn step(&self, corner: Corner, direction: Direction) -> Option<Corner> {
        corner.step(direction).filter(|&next| self.region.contains(next))
    }
}

/// One unit of the metric, by whichever piece of its kind stands on `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KindMove {
    pub(super) kind: usize,
    pub(super) from: Corner,
    pub(super) to: Corner,
}

/// A run off the board from a corner at its edge.
pub(super) struct Exit {
    pub(super) corner: Corner,
    pub(super) direction: Direction,
    pub(super) swept: BitGrid,
}

/// A level and a metric.
///
/// A position is a slice with one corner for each slot. The corners of a kind are kept sorted, so
/// that positions that differ only by swapping its pieces are equal.
#[derive(Clone, Debug)]
pub(super) struct Puzzle {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) metric: Metric,
    pub(super) walls: BitGrid,
    pub(super) kinds: Vec<Kind>,
    pub(super) start: Vec<Corner>,
    /// For each slot, its kind.
    pub(super) kind_of: Vec<usize>,
    /// For each slot, the index in the level of the piece that starts in it.
    pub(super) pieces: Vec<usize>,
}

impl Puzzle {
    /// `None` if a piece stands on a colored floor that bars it, or might have to leave over one.
    pub(super) fn new(position: &Position, metric: Metric) -> Option<Self> {
        let level = position.level();
        let (width, height) = (level.width() as usize, level.height() as usize);
        let walls = BitGrid::of(height, level.walls().iter().map(|&wall| wall.into()));
        let mut kinds: Vec<Kind> = Vec::with_capacity(level.piece_count());
        let mut slots = Vec::with_capacity(level.piece_count());
        for piece in position.pieces().map(|piece| level.piece(piece)) {
            let shape = Shape::of(piece.cells());
            let corner = Corner::from(position.corner(piece.index()));
            let directions = in_order(|direction| piece.directions().contains(direction));
            let target = piece.target().map(|target| match target {
                Target::Cell(cell) => cell.into(),
                Target::Out => Corner::GONE,
            });
            let mut region = None;
            if !level.floors().is_empty() {
                let color = piece.colors().first();
                let barred = level
                    .floors()
                    .iter()
                    .filter(|floor| color.is_none_or(|color| !floor.colors.contains(color)));
                let mut closed = walls.clone();
                barred.flat_map(|floor| &floor.cells).for_each(|&cell| closed.insert(cell.into()));
                if shape.meets(corner, &closed) || target == Some(Corner::GONE) && closed != walls {
                    return None;
                }
                region = Some(shape.region(corner, directions, &closed, width));
            }
            let alike = |kind: &Kind| {
                region
                    .as_ref()
                    .map_or(kind.region.contains(corner), |region| *region == kind.region)
                    && (kind.directions, kind.target, &kind.shape) == (directions, target, &shape)
            };
            let kind = kinds.iter().position(alike).unwrap_or_else(|| {
                let region =
                    region.unwrap_or_else(|| shape.region(corner, directions, &walls, width));
                kinds.push(Kind { shape, directions, target, region, slots: 0..0 });
                kinds.len() - 1
            });
            slots.push((kind, corner, piece.index()));
        }
        slots.sort_unstable();
        for (slot, &(kind, ..)) in slots.iter().enumerate() {
            let range = &mut kinds[kind].slots;
            *range = slot - range.len()..slot + 1;
        }
        Some(Self {
            width,
            height,
            metric,
            walls,
            kinds,
            kind_of: slots.iter().map(|slot| slot.0).collect(),
            start: slots.iter().map(|slot| slot.1).collect(),
            pieces: slots.iter().map(|slot| slot.2).collect(),
        })
    }

    /// The kind of the piece in `slot`.
    #[inline]
    pub(super) fn kind(&self, slot: usize) -> &Kind {
        &self.kinds[self.kind_of[slot]]
    }

    /// The number of pieces that have a target.
    pub(super) fn target_count(&self) -> usize {
        self.kinds.iter().filter(|kind| kind.target.is_some()).map(|kind| kind.slots.len()).sum()
    }

    pub(super) fn is_won(&self, position: &[Corner]) -> bool {
        let home = |(slot, &corner)| self.kind(slot).target.is_none_or(|target| target == corner);
        position.iter().enumerate().all(home)
    }

    /// Whether every step on the board can be taken back.
    pub(super) fn is_two_way(&self) -> bool {
        let two_way = |ways: Directions| ways.iter().all(|way| ways.contains(way.opposite()));
        self.kinds.iter().all(|kind| two_way(kind.directions))
    }

    /// Whether every move can be taken back, which one that leaves the board cannot.
    pub(super) fn is_reversible(&self) -> bool {
        self.is_two_way() && !self.kinds.iter().any(Kind::leaves)
    }

    /// In how many ways the gaps could lie on a floor of this many cells.
    pub(super) fn gap_sets(&self, floor: usize) -> f64 {
        let covered: usize =
            self.kinds.iter().map(|kind| kind.slots.len() * kind.shape.cells.len()).sum();
        let gaps = 0..floor.saturating_sub(covered);
        gaps.map(|gap| (floor - gap) as f64 / (gap + 1) as f64).product()
    }

    /// The cells that more than one piece can cover.
    pub(super) fn shared_floor(&self) -> BitGrid {
        let [mut once, mut twice, mut own] = [(); 3].map(|()| BitGrid::empty(self.height));
        for kind in &self.kinds {
            for cell in kind.shape.cells.iter() {
                let rows = own.0[cell.y()..].iter_mut().zip(&kind.region.0);
                rows.for_each(|(own, corners)| *own |= corners << cell.x());
            }
            for ((once, twice), own) in once.0.iter_mut().zip(&mut twice.0).zip(&mut own.0) {
                *twice |= if kind.slots.len() > 1 { *own } else { *own & *once };
                *once |= std::mem::take(own);
            }
        }
        twice
    }

    /// For a tile puzzle, the cells on which its tiles move, and the gap. All its pieces have one
    /// cell and can stand on the same cells, none leaves, and just one of those cells is empty.
    pub(super) fn tile_floor_and_gap(&self) -> Option<(&BitGrid, Corner)> {
        let floor = &self.kinds.first()?.region;
        let is_tile =
            |kind: &Kind| kind.shape.cells.0 == [1] && !kind.leaves() && kind.region == *floor;
        if floor.len() != self.start.len() + 1 || !self.kinds.iter().all(is_tile) {
            return None;
        }
        Some((floor, floor.iter().find(|cell| !self.start.contains(cell))?))
    }

    /// The cells that a piece passes over on a run from `corner` off the board, unless one of them
    /// is `taken`.
    pub(super) fn way_out(
        &self,
        kind: &Kind,
        corner: Corner,
        direction: Direction,
        taken: &BitGrid,
    ) -> Option<BitGrid> {
        let swept = kind.shape.sweep(corner, direction, (self.width, self.height));
        swept.0.iter().zip(&taken.0).all(|(swept, taken)| swept & taken == 0).then_some(swept)
    }

    /// The ways off the board that no wall closes to a piece of this kind.
    pub(super) fn exits(&self, kind: &Kind) -> impl Iterator<Item = Exit> {
        let ways = kind
            .region
            .iter()
            .flat_map(|corner| kind.directions.iter().map(move |way| (corner, way)));
        ways.filter(|&(corner, direction)| kind.step(corner, direction).is_none()).filter_map(
            |(corner, direction)| {
                let swept = self.way_out(kind, corner, direction, &self.walls)?;
                Some(Exit { corner, direction, swept })
            },
        )
    }

    /// Puts the piece in `slot` on `to`, and sorts the corners of its kind again.
    #[inline]
    pub(super) fn shift(&self, position: &mut [Corner], mut slot: usize, to: Corner) {
        let slots = &self.kind(slot).slots;
        while slot > slots.start && position[slot - 1] > to {
            position[slot] = position[slot - 1];
            slot -= 1;
        }
        while slot + 1 < slots.end && position[slot + 1] < to {
            position[slot] = position[slot + 1];
            slot += 1;
        }
        position[slot] = to;
    }

    /// The move that turns one position into the other.
    pub(super) fn move_between(&self, before: &[Corner], after: &[Corner]) -> KindMove {
        let slot = before.iter().zip(after).position(|(before, after)| before != after);
        let kind = self.kind_of[slot.expect("a move changes the position")];
        let slots = &self.kinds[kind].slots;
        let only_in = |these: &[Corner], those: &[Corner]| {
            let those = &those[slots.clone()];
            these[slots.clone()].iter().copied().find(|corner| !those.contains(corner))
        };
        // Only `GONE` can be there twice.
        let [from, to] = [only_in(before, after), only_in(after, before)];
        KindMove { kind, from: from.unwrap_or(Corner::GONE), to: to.unwrap_or(Corner::GONE) }
    }

    /// The slot of the piece that makes `turn`. The corners need not be sorted.
    pub(super) fn slot_of(&self, position: &[Corner], turn: KindMove) -> usize {
        let mut slots = self.kinds[turn.kind].slots.clone();
        slots.find(|&slot| position[slot] == turn.from).expect("a move starts where a piece stands")
    }
}

/// The directions that are `wanted`, of which there must be one, in the order `UDLR`.
pub(super) fn in_order(wanted: impl Fn(Direction) -> bool) -> Directions {
    let mut directions = Direction::ALL.into_iter().filter(|&direction| wanted(direction));
    let first = directions.next().expect("a piece has a direction");
    directions.fold(first.into(), Directions::and)
}
