//! Doors: one for each color, along the edge of the board.

use super::exits::{ExitSet, Exits};
use super::grid::{CellSet, Mover};
use crate::generate::random::Random;
use crate::model::bits::ones;
use crate::{Cell, Direction, Door};

/// The color of each door.
pub(in crate::generate) const COLORS: [&str; 10] =
    ["red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan", "brown", "gray"];

/// How many places are tried for a door of each width.
const TRIES: u32 = 12;

pub(super) struct Doors(pub Vec<Door>);

impl Doors {
    /// Up to `count` doors along cells of `floor`, each `width` wide or one more where that fits.
    pub fn random(
        count: u32,
        width: u32,
        size: [u32; 2],
        floor: CellSet,
        random: &mut Random,
    ) -> Self {
        let (mut doors, first_side) = (Vec::<Door>::new(), random.below(4));
        for number in 0..count {
            let widest = width + u32::from(random.one_in(3));
            let place = |attempt: u32| {
                // The sides take turns, until a door finds no room on its own.
                let side = Direction::ALL[((first_side + number + attempt / 3) % 4) as usize];
                let length = size[usize::from(side.is_horizontal())];
                let width = (widest - attempt / TRIES).min(length);
                let start = random.between(0, length - width);
                let cell = |lane: u32| Cell::new(lane, lane).edge(side, size[0], size[1]);
                let cells: Vec<Cell> = (start..start + width).map(cell).collect();
                let is_taken = |cell: &Cell| {
                    !floor.contains(*cell)
                        || doors.iter().any(|door| door.side == side && door.cells.contains(cell))
                };
                (!cells.iter().any(is_taken)).then(|| Door::new(cells, side))
            };
            let Some(door) = (0..TRIES * widest).find_map(place) else { break };
            doors.push(door.colors(vec![COLORS[number as usize].into()]));
        }
        Self(doors)
    }

    /// A corner within `reach` at which the block stands against a door, and can run through it.
    fn doorstep(&self, mover: &Mover<'_>, reach: &CellSet, exit: usize) -> Option<Cell> {
        let (Door { cells, side, .. }, [width, height]) = (&self.0[exit], mover.block.size);
        if !mover.block.directions.contains(*side) {
            return None;
        }
        let across = if side.is_horizontal() { height } else { width };
        let corners = cells.windows(across as usize).map(|lanes| match side {
            Direction::Down => Cell::new(lanes[0].x, lanes[0].y + 1 - height),
            Direction::Right => Cell::new(lanes[0].x + 1 - width, lanes[0].y),
            Direction::Up | Direction::Left => lanes[0],
        });
        corners
            .filter(|&corner| reach.contains(corner) && mover.has_clear_run(corner, *side))
            .min_by_key(|corner| corner.distance(mover.corner))
    }
}

impl Exits for Doors {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn open(&self, mover: &Mover<'_>, among: ExitSet) -> ExitSet {
        let reach = mover.reach();
        let is_open = |&exit: &usize| self.doorstep(mover, &reach, exit).is_some();
        ones(among).filter(is_open).map(|exit| 1 << exit).sum()
    }

    fn way_out(&self, mover: &Mover<'_>, exit: usize) -> (Cell, Direction) {
        let corner = self.doorstep(mover, &mover.reach(), exit).expect("the door is open to it");
        (corner, self.0[exit].side)
    }

    fn move_aside(
        &self,
        mover: &Mover<'_>,
        among: ExitSet,
        random: &mut Random,
    ) -> Option<(Cell, ExitSet)> {
        let mut others = mover.reach();
        others.toggle([mover.corner]);
        others.pick(random).map(|corner| (corner, among))
    }
}
