//! Rush Hour: cars of two cells and lorries of three, each moving along its length.

use super::hill_climb::KindSettings;
use super::layout::{Layout, Tile};
use crate::generate::random::Random;
use crate::{Cell, Direction, Directions};

/// How likely each size of vehicle is in each sixth of the lanes, from the top or the left. Long
/// puzzles have their lorries at the edges, and room to pass in the second column.
const WEIGHTS: [([u32; 2], [u32; 6]); 4] = [
    ([2, 1], [8, 5, 5, 8, 8, 8]),
    ([3, 1], [16, 6, 6, 6, 6, 16]),
    ([1, 2], [8, 2, 8, 8, 5, 8]),
    ([1, 3], [8, 2, 4, 6, 10, 16]),
];

pub(in crate::generate) fn settings([width, height]: [u32; 2]) -> KindSettings {
    let goal_tile = Tile { corner: Cell::new(width - 2, (height - 1) / 2), ..vehicle([2, 1]) };
    let side = width.min(height).min(6);
    KindSettings {
        start: Layout::new([width, height], goal_tile),
        wall_cells: !(0xff << (8 * goal_tile.corner.y)),
        removals: [1, 2],
        fill,
        usual_lengths: [5 * side - 15, 7 * side - 17],
        // Twice as many for every eight cells past the classic board.
        max_positions: 2500 << ((width * height).saturating_sub(36) / 8),
        max_stall: 300,
    }
}

fn vehicle(size: [u32; 2]) -> Tile {
    let back = if size[0] > 1 { Direction::Left } else { Direction::Up };
    Tile { corner: Cell::default(), size, directions: Directions::from(back).and(back.opposite()) }
}

/// Parks vehicles until about a quarter of the board is empty.
fn fill(layout: &mut Layout, random: &mut Random) {
    let area = layout.size[0] * layout.size[1];
    // A larger board is kept tighter, or its positions would be too many to count.
    let room = area.min(36) / 4 + area.saturating_sub(36) / 16 + random.below(4) - 2;
    while layout.empty().count_ones() > room {
        let (mut places, mut weights) = (Vec::new(), Vec::new());
        for (size, by_lane) in WEIGHTS {
            for tile in layout.places(vehicle(size)).filter(|&tile| may_park(layout, tile)) {
                let lanes = layout.size[1 - axis(tile)];
                weights.push(by_lane[((10 * lane(tile) + lanes - 1) / (2 * lanes - 2)) as usize]);
                places.push(tile);
            }
        }
        let Some(choice) = random.weighted(&weights) else { return };
        layout.tiles.push(places[choice]);
    }
}

/// 0 for a vehicle that moves along x, and 1 along y.
fn axis(tile: Tile) -> usize {
    usize::from(tile.size[1] > 1)
}

fn lane(tile: Tile) -> u32 {
    [tile.corner.y, tile.corner.x][axis(tile)]
}

/// Whether a vehicle keeps out of the goal tile's lane, and leaves its own lane room to move.
fn may_park(layout: &Layout, tile: Tile) -> bool {
    let along = axis(tile);
    let in_lane = |other: &&Tile| axis(**other) == along && lane(**other) == lane(tile);
    let taken: u32 = layout.tiles.iter().filter(in_lane).map(|other| other.size[along]).sum();
    !in_lane(&&layout.tiles[0]) && taken + tile.size[along] < layout.size[along]
}
