//! Wooden blocks: rigid polyominoes that each leave in one direction.
//!
//! A block sweeps every lane that it lies in, so rock in its way, and in those of its pockets that
//! open sideways, must stay empty. Each block is the best of a handful tried at a few places.

mod fit;
mod shapes;

use fit::Fit;
use shapes::{Catalogue, Shape};

use super::Request;
use super::dice::Dice;
use super::exit::{Aim, Cut, Pace, Quarry, Sight, Spot};
use super::values::Share;
use crate::{Direction, Directions};

/// The challenge names each block by one digit.
const CHALLENGE_BLOCKS: u32 = 10;

/// The fill to aim for where none is asked for.
pub(super) const USUAL_FILL: Share = Share::percent(80);

/// How many places are tried for each block, and how many shapes at each.
const PLACES: u32 = 4;
const TRIES: u32 = 24;

/// The most cells that one block may leave empty, and the furthest behind the face it may reach.
const MAX_SHADOW: usize = 3;
const MAX_REACH: u32 = 8;

/// The depth where none is asked for.
pub(super) fn usual_depth(request: &Request, area: u32) -> u32 {
    let has_choice = request.directions.is_some_and(Directions::has_choice);
    let depth = area.isqrt() * if has_choice { 6 } else { 5 } / 6;
    depth.clamp(2, if request.challenge { 7 } else { u32::MAX })
}

/// Cuts the quarry into blocks, until the rock or the challenge's digits run out.
pub(super) fn cut(request: &Request, aim: Aim, quarry: &mut Quarry, dice: &mut Dice) {
    let max_blocks = request.challenge.then_some(CHALLENGE_BLOCKS);
    let catalogue = Catalogue::new((quarry.area / 8).max(3));
    let mut cutter = Cutter { quarry, dice, aim, pace: Pace::new(aim), families: Vec::new() };
    while cutter.quarry.rock > 0 && max_blocks != Some(cutter.quarry.cuts.len() as u32) {
        let Quarry { rock, gaps, cuts, .. } = &*cutter.quarry;
        let to_cover = rock.saturating_sub(aim.air.saturating_sub(*gaps));
        let least_cells = max_blocks.map_or(0, |most| to_cover.div_ceil(most - cuts.len() as u32));
        cutter.cut_next(&catalogue, least_cells);
    }
}

/// Whether few blocks are dominoes or single cells, which is what narrow leftovers fill up with.
pub(super) fn looks_varied(quarry: &Quarry) -> bool {
    let small = quarry.cuts.iter().filter(|cut| cut.spots.len() <= 2).count();
    // A tiny board has little room for anything else.
    quarry.area < 30 || small <= 1 + quarry.cuts.len() / 6
}

/// A block that could be cut.
struct Candidate {
    cut: Cut,
    /// Rock in its way.
    shadow: Vec<Spot>,
    family: Option<usize>,
}

struct Cutter<'a> {
    quarry: &'a mut Quarry,
    dice: &'a mut Dice,
    aim: Aim,
    pace: Pace,
    /// The family of each block so far.
    families: Vec<Option<usize>>,
}

impl Cutter<'_> {
    /// Cuts a block, of `least_cells` or more if it can, or else leaves a cell empty.
    fn cut_next(&mut self, catalogue: &Catalogue, least_cells: u32) {
        let mut best = None;
        let mut place = None;
        for turn in 0..PLACES {
            let next = if turn % 2 == 0 { Pace::next } else { Pace::next_in_sweep };
            place = next(&mut self.pace, self.quarry, self.dice, |_, _| true);
            let Some(sight) = place else { break };
            for _ in 0..TRIES {
                let shape = catalogue.draw(self.dice);
                self.try_shape(shape, sight, &mut best);
            }
        }
        let sight = place.expect("every lane that holds rock has a sight");
        for shape in catalogue.dominoes() {
            if best.is_none() {
                self.try_shape(shape, sight, &mut best);
            }
        }
        let mut block = best.map(|(_, candidate)| candidate);
        if block.is_none() && self.quarry.gaps >= self.aim.spare {
            block = self.place(vec![sight.at], sight.direction, None);
        }
        match block {
            Some(block) => self.commit(block, least_cells),
            None => self.quarry.leave_empty(sight.at),
        }
    }

    /// Lays `shape` over the cell where `sight` rests, and keeps it if it beats the `best`.
    fn try_shape(&mut self, shape: &Shape, sight: Sight, best: &mut Option<(i64, Candidate)>) {
        let spot = |&(x, y): &(i32, i32)| self.quarry.rock_at(sight.at, x, y);
        if !shape.cells.iter().all(|cell| spot(cell).is_some()) {
            return;
        }
        let spots = shape.cells.iter().filter_map(spot).collect();
        let Some(candidate) = self.place(spots, sight.direction, Some(shape.family)) else {
            return;
        };
        let cost = self.cost(&candidate);
        if best.as_ref().is_none_or(|(least, _)| cost < *least) {
            *best = Some((cost, candidate));
        }
    }

    /// Works out what a block on `spots` passes on its way out, unless that is too much rock.
    fn place(
        &mut self,
        spots: Vec<Spot>,
        direction: Direction,
        family: Option<usize>,
    ) -> Option<Candidate> {
        self.quarry.hold(&spots);
        let mut shadow = Vec::new();
        let depth = spots.iter().try_fold(0, |depth, &spot| {
            Some(self.look_ahead(spot, direction, &mut shadow)?.max(depth))
        });
        self.quarry.release(&spots);
        let affordable = self.aim.spare.saturating_sub(self.quarry.gaps) as usize;
        let depth = depth.filter(|_| shadow.len() <= affordable.min(MAX_SHADOW))? + 1;
        let cut = Cut { spots, direction, depth, link: None };
        (!self.pace.forbids(self.quarry, depth)).then_some(Candidate { cut, shadow, family })
    }

    /// The deepest piece ahead of `spot`, up to the block's next cell. Adds rock to `shadow`.
    fn look_ahead(
        &self,
        mut spot: Spot,
        direction: Direction,
        shadow: &mut Vec<Spot>,
    ) -> Option<u32> {
        let sight = self.quarry.lane_sight(spot, direction);
        let mut depth = sight.depth;
        for _ in 0..MAX_REACH {
            if spot == sight.at {
                return Some(depth);
            }
            spot = self.quarry.step(spot, direction);
            if self.quarry.is_held(spot) {
                return Some(depth);
            } else if self.quarry.is_rock(spot) {
                shadow.push(spot);
            } else if let Some(piece) = self.quarry.piece_at(spot) {
                depth = depth.max(self.quarry.cuts[piece].depth);
            }
        }
        None
    }

    fn cost(&mut self, block: &Candidate) -> i64 {
        let Candidate { cut, shadow, .. } = block;
        let ceiling = self.pace.ceiling(self.quarry);
        let too_deep = cut.depth.saturating_sub(ceiling);
        let lag = ceiling.saturating_sub(cut.depth.max(self.quarry.depth));
        let breaks_promise =
            cut.depth > self.aim.depth || (cut.depth == 1 && self.quarry.free >= self.aim.max_free);
        self.quarry.hold(&cut.spots);
        self.quarry.hold(shadow);
        let fit = Fit::of(self.quarry, cut, |piece| self.families[piece] == block.family);
        self.quarry.release(&cut.spots);
        self.quarry.release(shadow);
        let waste_cost = if self.aim.lacks_air(self.quarry) { 2 } else { 30 };
        // The more attempts have missed the depth, the more it outweighs looks: a deep level
        // wants blocks that lie across their way, and a shallow one wants them along it.
        let strain = self.aim.strain;
        let terms = [
            (1000, u32::from(breaks_promise)),
            (25 - 10 * strain.min(0), too_deep),
            (10, lag * lag.min(4)),
            (waste_cost, shadow.len() as u32 + fit.stranded),
            (5, fit.thin),
            (20, u32::from(fit.has_twin)),
            ((10 + 5 * strain).max(0), fit.tunnel),
            (3 * strain, fit.following),
            (-(4 + strain).clamp(0, 4), fit.stitched),
            (-1, fit.contact),
            // Larger blocks fit less often, so they are taken when they do.
            (-4, cut.spots.len().min(6) as u32),
            (1, self.dice.below(16)),
        ];
        terms.into_iter().map(|(weight, amount)| i64::from(weight) * i64::from(amount)).sum()
    }

    fn commit(&mut self, mut block: Candidate, least_cells: u32) {
        block.shadow.iter().for_each(|&spot| self.quarry.leave_empty(spot));
        self.swell(&mut block.cut, least_cells);
        let beside: Vec<Spot> =
            block.cut.spots.iter().flat_map(|&spot| self.quarry.around(spot)).collect();
        self.families.push(block.family);
        self.quarry.cut(block.cut);
        for spot in beside {
            if !self.quarry.is_rock(spot) {
                continue;
            }
            let is_crumb = self.quarry.rock_around(spot) == 0 && self.quarry.gaps < self.aim.spare;
            // Pockets are the better use of air, so they get the first chance at it.
            let is_stuffy = self.quarry.gaps + 4 < self.quarry.share_so_far(self.aim.air);
            if is_crumb || (is_stuffy && self.dice.one_in(2)) {
                self.quarry.leave_empty(spot);
            }
        }
    }

    /// Adds rock that needs no shadow to a block: any while it has fewer than
    /// `least_cells`, and then what it would strand.
    fn swell(&mut self, cut: &mut Cut, least_cells: u32) {
        let mut shadow = Vec::new();
        self.quarry.hold(&cut.spots);
        let mut rim: Vec<Spot> =
            cut.spots.iter().flat_map(|&spot| self.quarry.around(spot)).collect();
        while let Some(spot) = self.dice.take(&mut rim) {
            let is_small = (cut.spots.len() as u32) < least_cells;
            if !self.quarry.is_rock(spot) || !(is_small || self.quarry.rock_around(spot) == 0) {
                continue;
            }
            shadow.clear();
            let ahead = self.look_ahead(spot, cut.direction, &mut shadow);
            let most =
                if is_small { cut.depth.max(self.pace.ceiling(self.quarry)) } else { cut.depth };
            if let Some(depth) = ahead.filter(|&depth| shadow.is_empty() && depth < most) {
                cut.depth = cut.depth.max(depth + 1);
                cut.spots.push(spot);
                self.quarry.hold(&[spot]);
                rim.extend(self.quarry.around(spot));
            }
        }
    }
}
