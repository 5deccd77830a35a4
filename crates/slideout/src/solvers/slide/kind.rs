//! Compiles away the mechanics that never change. Walls, fences, floors and a piece's directions
//! only decide where it can stand and which steps it can take, so no search knows of them.

use super::corner::{BitGrid, Corner, low_bits};
use super::shape::Shape;
use crate::{Direction, Directions, Fence, Floor, Level};

/// What a piece could do if it were alone. Pieces of one kind can stand in for each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) shape: Shape,
    /// For each of [`Direction::ALL`], whether the pieces may go that way.
    pub(super) directions: [bool; 4],
    /// The corner on which the pieces must end, which may be [`Corner::GONE`].
    pub(super) target: Option<Corner>,
    /// The corners on which one of them meets a goal, in order.
    pub(super) goals: Vec<Corner>,
    /// The corners that steps connect to their own, forward or backward.
    pub(super) region: BitGrid,
    /// For each direction, the corners from which a step goes that way.
    pub(super) steps: [BitGrid; 4],
    /// The corners at the edge from which they can run off the board, if they must.
    pub(super) exits: Vec<(Corner, Direction)>,
}

impl Kind {
    pub(super) fn leaves(&self) -> bool {
        self.target == Some(Corner::GONE)
    }

    /// Where one step leads, if no other piece is in the way.
    #[inline]
    pub(super) fn step(&self, corner: Corner, way: Direction) -> Option<Corner> {
        self.steps[way as usize].contains(corner).then(|| corner.neighbour(way))
    }

    /// Where a step that ends on `corner` comes from.
    pub(super) fn step_back(&self, corner: Corner, way: Direction) -> Option<Corner> {
        corner.step(way.opposite()).filter(|&from| self.steps[way as usize].contains(from))
    }

    /// `corner`, and those that steps straight on from there reach.
    pub(super) fn run(&self, corner: Corner, way: Direction) -> impl Iterator<Item = Corner> {
        std::iter::successors(Some(corner), move |&corner| self.step(corner, way))
    }

    /// Whether every step can be taken back.
    pub(super) fn is_two_way(&self) -> bool {
        [Direction::Down, Direction::Right].into_iter().all(|way| {
            let (forth, back) = (&self.steps[way as usize], &self.steps[way.opposite() as usize]);
            (0..back.0.len()).all(|y| forth.shifted_row(way, y) == back.0[y])
        })
    }

    /// Whether the pieces may go along a row, and along a column.
    pub(super) fn axes(&self) -> [bool; 2] {
        let [up, down, left, right] = self.directions;
        [left || right, up || down]
    }

    /// Keeps the pieces within `region`.
    pub(super) fn confine(&mut self, region: BitGrid) {
        for (way, steps) in Direction::ALL.into_iter().zip(&mut self.steps) {
            for (y, row) in steps.0.iter_mut().enumerate() {
                *row &= region.0[y] & region.shifted_row(way.opposite(), y);
            }
        }
        self.exits.retain(|exit| region.contains(exit.0));
        self.region = region;
    }
}

/// The board without its pieces.
pub(super) struct Terrain<'a> {
    width: usize,
    pub(super) walls: BitGrid,
    /// For each direction, the cells that have a fence on that side.
    fences: [BitGrid; 4],
    has_fences: bool,
    floors: &'a [Floor],
}

impl<'a> Terrain<'a> {
    pub(super) fn of(level: &'a Level) -> Self {
        let height = level.height() as usize;
        let mut fences = Direction::ALL.map(|_| BitGrid::empty(height));
        for &Fence { cell, side } in level.fences() {
            fences[side as usize].insert(cell.into());
            if let Some(beyond) = cell.step(side, level.width(), level.height()) {
                fences[side.opposite() as usize].insert(beyond.into());
            }
        }
        let walls = BitGrid::of(height, level.walls().iter().map(|&wall| wall.into()));
        Self {
            width: level.width() as usize,
            walls,
            fences,
            has_fences: !level.fences().is_empty(),
            floors: level.floors(),
        }
    }

    /// The kind of a piece that stands on `start`, without its goals.
    pub(super) fn kind(
        &self,
        (shape, start): (Shape, Corner),
        directions: Directions,
        color: Option<&String>,
        target: Option<Corner>,
    ) -> Kind {
        let (height, mut closed) = (self.walls.0.len(), self.walls.clone());
        for Floor { cells, colors } in self.floors {
            if color.is_none_or(|color| !colors.contains(color)) {
                cells.iter().for_each(|&cell| closed.insert(cell.into()));
            }
        }
        // No fence may lie between two cells of a piece.
        let sides = [Direction::Right, Direction::Down].into_iter().filter(|_| self.has_fences);
        let seams = sides.map(|side| (shape.cells_before(side), &self.fences[side as usize]));
        let seams: Vec<(Shape, &BitGrid)> = seams.collect();
        let mut clear = BitGrid::empty(height);
        for y in 0..=height - shape.height() {
            let cut = seams.iter().fold(0, |cut, (cells, fences)| cut | cells.meeting(fences, y));
            clear.0[y] = low_bits(self.width + 1 - shape.width) & !shape.meeting(&closed, y) & !cut;
        }
        // A piece may start on a floor that bars it. It can then step off, but never back.
        let steps = Direction::ALL.map(|way| {
            let row = |y: usize| {
                let from = clear.0[y] | u64::from(y == start.y()) << start.x();
                let open = from & clear.shifted_row(way.opposite(), y);
                if open == 0 || !directions.contains(way) {
                    return 0;
                }
                open & !shape.meeting(&self.fences[way as usize], y)
            };
            BitGrid((0..height).map(row).collect())
        });
        let directions = Direction::ALL.map(|way| directions.contains(way));
        let (goals, exits) = Default::default();
        let mut kind = Kind { shape, directions, target, goals, region: clear, steps, exits };

        let (mut region, mut pending) = (BitGrid::of(height, [start]), vec![start]);
        while let Some(corner) = pending.pop() {
            for way in Direction::ALL {
                let next =
                    kind.step(corner, way).or_else(|| kind.step_back(corner, way.opposite()));
                if let Some(next) = next.filter(|&next| !region.contains(next)) {
                    region.insert(next);
                    pending.push(next);
                }
            }
        }
        kind.confine(region);

        let can_run_off = |&(corner, way): &(Corner, Direction)| {
            let sweep = |shape: &Shape| shape.sweep(corner, way, (self.width, height));
            let swept = sweep(&kind.shape);
            !swept.meets(&self.fences[way as usize])
                && (0..height).all(|y| swept.shifted_row(way, y) & closed.0[y] == 0)
                && seams.iter().all(|(cells, fences)| !sweep(cells).meets(fences))
        };
        if kind.leaves() {
            let ends =
                kind.region.iter().flat_map(|corner| Direction::ALL.map(|way| (corner, way)));
            let ends =
                ends.filter(|&(at, way)| directions[way as usize] && kind.step(at, way).is_none());
            kind.exits = ends.filter(can_run_off).collect();
        }
        kind
    }
}
