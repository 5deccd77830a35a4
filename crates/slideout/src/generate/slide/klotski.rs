//! Klotski: a tray of rectangles with two empty cells, and a square that must reach the bottom.

use super::hill_climb::KindSettings;
use super::layout::{Layout, Tile};
use crate::generate::random::Random;
use crate::{Cell, Directions};

const EMPTY_CELLS: u32 = 2;

pub(in crate::generate) fn settings([width, height]: [u32; 2]) -> KindSettings {
    let corner = Cell::new((width - 2) / 2, height - 2);
    let goal_tile = Tile { corner, size: [2, 2], directions: Directions::ALL };
    let area = width * height;
    KindSettings {
        start: Layout::new([width, height], goal_tile),
        wall_cells: !goal_tile.bits(),
        removals: [2, 4],
        fill,
        usual_lengths: [(area * area / 10).min(40), (area * area / 5).min(80)],
        max_positions: 100_000,
        max_stall: 30,
    }
}

fn fill(layout: &mut Layout, random: &mut Random) {
    const SIZES: [[u32; 2]; 5] = [[1, 1], [1, 2], [2, 1], [1, 3], [3, 1]];
    // Bars of three are not in the classic tray. In a larger one they keep the positions few.
    let bars = u32::from(layout.size[0] * layout.size[1] > 20);
    // Single cells come in anyway, where nothing else fits.
    let weights = [1, 3, 3, bars, bars];
    let mut places = Vec::new();
    while let spare @ 1.. = layout.empty().count_ones().saturating_sub(EMPTY_CELLS) {
        let size = SIZES[random.weighted(&weights).unwrap_or(0)];
        if size[0] * size[1] <= spare {
            places.clear();
            places.extend(layout.places(Tile { size, ..layout.tiles[0] }));
            layout.tiles.extend(random.take(&mut places));
        }
    }
}
