//! Rush Hour: cars of two cells and lorries of three, each moving along its length.

use super::dice::Dice;
use super::slide::{Layout, Recipe, Tile};
use crate::{Cell, Direction, Directions};

pub(super) fn recipe([width, height]: [u32; 2]) -> Recipe {
    let hero = Tile { corner: Cell::new(width - 2, (height - 1) / 2), ..vehicle(2, true) };
    let side = width.min(height).min(6);
    Recipe {
        start: Layout::new([width, height], hero),
        wall_cells: !(0xff << (8 * hero.corner.y)),
        thin,
        fill,
        usual_lengths: [5 * side - 15, 7 * side - 17],
        max_positions: 3000 << (width * height).saturating_sub(36) / 8,
        max_stall: 150,
    }
}

fn vehicle(length: u32, is_horizontal: bool) -> Tile {
    let (size, back) =
        if is_horizontal { ([length, 1], Direction::Left) } else { ([1, length], Direction::Up) };
    Tile { corner: Cell::default(), size, directions: Directions::from(back).and(back.opposite()) }
}

fn thin(layout: &mut Layout, dice: &mut Dice) {
    for _ in 0..dice.between(1, 2) {
        layout.remove_tile(dice);
    }
}

/// Parks vehicles until about a quarter of the board is empty.
fn fill(layout: &mut Layout, dice: &mut Dice) {
    let area = layout.size[0] * layout.size[1];
    let room = dice.between(8, 11) + area.min(36) / 4 - 9 + area.saturating_sub(36) / 12;
    let mut places = Vec::new();
    for _ in 0..area {
        if layout.empty().count_ones() <= room {
            break;
        }
        let model = vehicle(if dice.one_in(4) { 3 } else { 2 }, dice.one_in(2));
        places.clear();
        places.extend(layout.places(model).filter(|&tile| may_park(layout, tile)));
        layout.tiles.extend(dice.take(&mut places));
    }
}

/// Whether a vehicle keeps out of the hero's lane, and leaves its own lane room to move.
fn may_park(layout: &Layout, tile: Tile) -> bool {
    let along = usize::from(tile.size[1] > 1);
    let lane = |tile: &Tile| [tile.corner.y, tile.corner.x][along];
    let in_lane = |other: &&Tile| other.size[along] > 1 && lane(other) == lane(&tile);
    let taken: u32 = layout.tiles.iter().filter(in_lane).map(|other| other.size[along]).sum();
    !in_lane(&&layout.tiles[0]) && taken + tile.size[along] < layout.size[along]
}
