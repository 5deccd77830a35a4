//! Hill climbing toward layouts that can be far from their goal.
//!
//! Long puzzles are rare among random layouts. But one search measures every position that a
//! layout can reach, so a layout counts for as much as the farthest of them. The climb changes a
//! tile or two of that position, and keeps the change unless it is much worse. Of two layouts it
//! prefers the one with fewer positions, whose neighbours are quicker to measure.

use std::collections::HashSet;

use super::layout::Layout;
use crate::generate::meta::{Built, Measures};
use crate::generate::random::Random;
use crate::generate::request::Request;
use crate::generate::unmet::{Constraint, Miss};

use crate::solvers::slide::{StateSpace, state_space};

/// What the climb needs to know of a kind.
pub(in crate::generate) struct KindSettings {
    /// The goal tile on its goal.
    pub(super) start: Layout,
    /// The cells where a wall may stand.
    pub wall_cells: u64,
    /// How many tiles a change removes, and how it then adds others.
    pub removals: [u32; 2],
    pub(super) fill: fn(&mut Layout, &mut Random),
    /// The lengths where none are asked for.
    pub usual_lengths: [u32; 2],
    /// A layout with more positions than this is passed over.
    pub max_positions: u32,
    /// How many changes in a row may fail to beat the best before the climb starts afresh.
    pub max_stall: u32,
}

/// The positions to look at before giving up, which takes a few seconds.
const WORK_LIMIT: u64 = 30_000_000;

/// The positions to look at for the length drawn, before any in the range will do.
const WORK_FOR_EXACT_LENGTH: u64 = 60_000;

/// What measuring a layout costs before its first position.
const SETUP_COST: u64 = 200;

/// A layout whose goal can be reached.
struct MeasuredLayout {
    layout: Layout,
    space: StateSpace,
    farthest: u32,
}

impl MeasuredLayout {
    /// The layout in one of its positions at this distance from the goal.
    fn at(&self, distance: u32, random: &mut Random) -> Layout {
        let mut positions: Vec<_> = self.space.layer(distance).collect();
        let choice = random.below(positions.len() as u32) as usize;
        let mut layout = self.layout.clone();
        layout.move_to(positions.select_nth_unstable(choice).1);
        layout
    }

    /// In quarters of a move. Twice the positions cost as much as a move and a half.
    fn score(&self) -> i32 {
        4 * self.farthest as i32 - 2 * u64::from(self.space.positions()).pow(3).ilog2() as i32
    }
}

/// One climb, from the goal tile alone.
struct Climb {
    /// The position to change next, and its layout's score.
    base: Layout,
    score: i32,
    /// The greatest distance so far, and the changes tried since.
    peak: u32,
    stall: u32,
    tried: HashSet<Vec<u64>>,
}

impl Climb {
    fn new(settings: &KindSettings) -> Self {
        Self {
            base: settings.start.clone(),
            score: i32::MIN,
            peak: 0,
            stall: 0,
            tried: HashSet::new(),
        }
    }

    /// Tries one change, and adds its cost to `spent`.
    fn step(
        &mut self,
        settings: &KindSettings,
        walls: u32,
        max_pieces: u32,
        random: &mut Random,
        spent: &mut u64,
    ) -> Option<MeasuredLayout> {
        let mut layout = self.base.clone();
        for _ in 0..random.between(settings.removals[0], settings.removals[1]) {
            layout.remove_tile(random);
        }
        if walls > 0 && random.one_in(4) {
            layout.remove_wall(random);
        }
        layout.add_walls(walls, settings.wall_cells, random);
        (settings.fill)(&mut layout, random);
        while layout.tiles.len() as u32 > max_pieces {
            layout.remove_tile(random);
        }
        self.stall += 1;
        *spent += SETUP_COST;
        if !self.tried.insert(layout.key()) {
            return None;
        }
        let level = layout.describe().build().expect("a layout is well formed");
        let space = state_space(&level, settings.max_positions);
        *spent += u64::from(space.as_ref().map_or(settings.max_positions, StateSpace::positions));
        let space = space?;
        let found = MeasuredLayout { layout, farthest: space.farthest()?, space };
        if found.farthest > self.peak {
            (self.peak, self.stall) = (found.farthest, 0);
        }
        // Each further move of loss is half as likely to be accepted.
        let slack = random.below(4) + 4 * random.below(u32::MAX).trailing_zeros();
        if found.score() + slack as i32 >= self.score {
            (self.base, self.score) = (found.at(found.farthest, random), found.score());
        }
        Some(found)
    }
}

/// Makes a level whose shortest solution has the length asked for, or says how near it came.
pub(in crate::generate) fn climb(
    settings: &KindSettings,
    request: &Request,
    random: &mut Random,
) -> Result<Built, Vec<Miss>> {
    let (lengths, walls) = (request.length, request.walls.unwrap_or(0));
    let pieces = request.pieces.unwrap_or([0, u32::MAX]);
    let mut most_pieces = 0;
    let room = (settings.start.empty() & settings.wall_cells).count_ones();
    if walls > room {
        return Err(vec![Miss::new(Constraint::Walls, [walls; 2], room)]);
    }
    let [least, most] = lengths.unwrap_or(settings.usual_lengths);
    let aim = random.between(least, most);
    let (mut climb, mut best, mut reached, mut spent) =
        (Climb::new(settings), None::<MeasuredLayout>, 0, 0);
    loop {
        let is_enough = match spent {
            ..WORK_FOR_EXACT_LENGTH => reached >= aim,
            // A length that nobody asked for is not worth a long search.
            _ => reached >= least || (lengths.is_none() && reached > 0 && spent > WORK_LIMIT / 20),
        };
        if let Some(best) = best.take_if(|_| is_enough) {
            let (length, pieces) = (reached.min(aim), best.layout.tiles.len() as u32);
            let measures = Measures::Slide { length, pieces, positions: best.space.positions() };
            return Ok(Built {
                builder: best.at(length, random).describe(),
                measures,
                solution: None,
            });
        }
        if spent > WORK_LIMIT {
            return Err(vec![if most_pieces < pieces[0] {
                Miss::new(Constraint::Pieces, pieces, most_pieces)
            } else {
                Miss::new(Constraint::Length, [least, most], reached)
            }]);
        }
        if let Some(found) = climb.step(settings, walls, pieces[1], random, &mut spent) {
            let count = found.layout.tiles.len() as u32;
            most_pieces = most_pieces.max(count);
            if found.farthest > reached && count >= pieces[0] {
                (reached, best) = (found.farthest, Some(found));
            }
        }
        if climb.stall > settings.max_stall {
            climb = Climb::new(settings);
        }
    }
}
