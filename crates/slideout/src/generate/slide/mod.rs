//! What Rush Hour and Klotski share: a climb toward layouts that can be far from their goal.
//!
//! Long puzzles are rare among random layouts. But one census measures every position that a
//! layout can reach, so a layout counts for as much as the farthest of them. The climb changes a
//! tile or two, and keeps the change unless that is much nearer. It changes won positions only, so
//! every layout that it tries is solvable.

mod layout;

pub(super) use layout::{Layout, Tile};

use super::dice::Dice;
use super::meta::Measures;
use super::{Constraint, Miss};
use crate::LevelBuilder;
use crate::slide::{Census, census};

/// What the climb needs to know of a kind.
pub(super) struct Recipe {
    /// The hero on its goal.
    pub start: Layout,
    /// The cells where a wall may stand.
    pub wall_cells: u64,
    /// Removes a few tiles.
    pub thin: fn(&mut Layout, &mut Dice),
    /// Adds tiles.
    pub fill: fn(&mut Layout, &mut Dice),
    /// The lengths where none are asked for.
    pub usual_lengths: [u32; 2],
    /// A layout with more positions than this is passed over.
    pub max_positions: u32,
    /// How many changes in a row may fail to beat the best before the climb starts afresh.
    pub max_stall: u32,
}

/// The positions to look at before giving up, which takes a few seconds.
const PATIENCE: u64 = 40_000_000;

/// The positions to look at for the length drawn, before any in the range will do.
const AMBITION: u64 = 30_000;

/// What a census costs before its first position.
const SETUP_COST: u64 = 150;

struct Step {
    layout: Layout,
    census: Census,
}

impl Step {
    /// The layout in one of its positions at this distance from the goal.
    fn at(&self, distance: u32, dice: &mut Dice) -> Layout {
        let mut positions: Vec<_> = self.census.layer(distance).collect();
        let choice = dice.below(positions.len() as u32) as usize;
        let mut layout = self.layout.clone();
        layout.move_to(positions.select_nth_unstable(choice).1);
        layout
    }
}

/// Makes a level whose shortest solution lies in `lengths`, or says how near it came.
pub(super) fn make(
    recipe: &Recipe,
    lengths: Option<[u32; 2]>,
    walls: u32,
    dice: &mut Dice,
) -> Result<(LevelBuilder, Measures), Vec<Miss>> {
    let room = (recipe.start.empty() & recipe.wall_cells).count_ones();
    if walls > room {
        return Err(vec![Miss::new(Constraint::Walls, [walls; 2], room)]);
    }
    let [least, most] = lengths.unwrap_or(recipe.usual_lengths);
    let aim = dice.between(least, most);
    // A length that nobody asked for is not worth a long search.
    let patience = if lengths.is_some() { PATIENCE } else { PATIENCE / 10 };
    let (mut base, mut height, mut peak, mut stall) = (recipe.start.clone(), 0, 0, 0);
    let (mut best, mut spent) = (None::<(Layout, Measures)>, 0);
    let mut reached = 0;
    while reached < if spent < AMBITION { aim } else { least } && spent < patience {
        let mut layout = base.clone();
        (recipe.thin)(&mut layout, dice);
        if walls > 0 && dice.one_in(4) {
            layout.remove_wall(dice);
        }
        layout.add_walls(walls, recipe.wall_cells, dice);
        (recipe.fill)(&mut layout, dice);
        let level = layout.describe().build().expect("a layout is well formed");
        let census = census(&level, recipe.max_positions);
        spent +=
            SETUP_COST + u64::from(census.as_ref().map_or(recipe.max_positions, Census::positions));
        stall += 1;
        if let Some(census) = census
            && let Some(farthest) = census.farthest()
            && farthest + dice.below(3) >= height
        {
            let step = Step { layout, census };
            if farthest > reached {
                reached = farthest;
                let length = farthest.min(aim);
                let (pieces, positions) = (step.layout.tiles.len() as u32, step.census.positions());
                best = Some((step.at(length, dice), Measures::Slide { length, pieces, positions }));
            }
            if farthest > peak {
                (peak, stall) = (farthest, 0);
            }
            (base, height) = (step.at(0, dice), farthest);
        }
        if stall > recipe.max_stall {
            (base, height, peak, stall) = (recipe.start.clone(), 0, 0, 0);
        }
    }
    let best = best.filter(|_| reached >= least || lengths.is_none());
    let (layout, measures) =
        best.ok_or_else(|| vec![Miss::new(Constraint::Length, [least, most], reached)])?;
    Ok((layout.describe(), measures))
}
