//! Wooden blocks: rigid polyominoes that each leave in one direction.
//!
//! A block sweeps every lane that it lies in, so rock in its way, and in those of its pockets that
//! open sideways, must stay empty. Each block is the best of a handful tried at one place.

mod shapes;

use shapes::Catalogue;

use super::Request;
use super::dice::Dice;
use super::exit::{Aim, Cut, Pace, Quarry, Sight, Spot};
use super::values::Share;
use crate::Direction;

/// The challenge names each block by one digit.
const CHALLENGE_BLOCKS: u32 = 10;

/// The fill to aim for where none is asked for.
pub(super) const USUAL_FILL: Share = Share::percent(80);

/// How many shapes are tried at each place.
const TRIES: u32 = 40;

/// The most cells that one block may leave empty, and the furthest behind the face it may reach.
const MAX_SHADOW: usize = 3;
const MAX_REACH: u32 = 8;

/// The depth where none is asked for.
pub(super) fn usual_depth(request: &Request, area: u32) -> u32 {
    area.isqrt().clamp(2, if request.challenge { 7 } else { u32::MAX })
}

/// Cuts the quarry into blocks, until the rock or the challenge's digits run out.
pub(super) fn cut(request: &Request, aim: Aim, quarry: &mut Quarry, dice: &mut Dice) {
    let max_blocks = request.challenge.then_some(CHALLENGE_BLOCKS);
    let catalogue = Catalogue::new((quarry.area / 8).max(3));
    let mut cutter = Cutter { quarry, dice, aim, pace: Pace::new(aim), families: Vec::new() };
    while let Some(sight) = cutter.pace.next(cutter.quarry, cutter.dice, |_, _| true) {
        let blocks_left = max_blocks.map(|most| most - cutter.quarry.cuts.len() as u32);
        if blocks_left == Some(0) {
            break;
        }
        let to_cover =
            cutter.quarry.rock.saturating_sub(aim.air.saturating_sub(cutter.quarry.gaps));
        cutter.cut_at(sight, &catalogue, blocks_left.map_or(0, |left| to_cover.div_ceil(left)));
    }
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
    /// Cuts a block of `least_cells` or more, if it can, that covers the cell where `sight` rests.
    fn cut_at(&mut self, sight: Sight, catalogue: &Catalogue, least_cells: u32) {
        let mut best: Option<(u32, Candidate)> = None;
        let mut spots = Vec::new();
        for attempt in 0..TRIES + 4 {
            spots.clear();
            let mut family = None;
            if attempt < TRIES {
                let shape = catalogue.draw(self.dice);
                let &(x0, y0) = self.dice.pick(&shape.cells);
                let place = |&(x, y): &(i32, i32)| self.quarry.rock_at(sight.at, x - x0, y - y0);
                spots.extend(shape.cells.iter().map_while(place));
                if spots.len() < shape.cells.len() {
                    continue;
                }
                family = Some(shape.family);
            } else if best.is_none() {
                // In a tight corner, look for any domino, and let it swell.
                spots.extend([sight.at, self.quarry.around(sight.at)[(attempt - TRIES) as usize]]);
            }
            if spots.is_empty() || !self.quarry.is_rock(spots[1]) {
                continue;
            }
            let Some(candidate) = self.place(&spots, sight.direction, family) else { continue };
            let cost = self.cost(&candidate);
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, candidate));
            }
        }
        let mut block = best.map(|(_, candidate)| candidate);
        if block.is_none() && self.quarry.gaps >= self.aim.spare {
            block = self.place(&[sight.at], sight.direction, None);
        }
        match block {
            Some(block) => self.commit(block, least_cells),
            None => self.quarry.leave_empty(sight.at),
        }
    }

    /// Works out what a block on `spots` passes on its way out, unless that is too much rock.
    fn place(
        &mut self,
        spots: &[Spot],
        direction: Direction,
        family: Option<usize>,
    ) -> Option<Candidate> {
        self.quarry.hold(spots);
        let mut shadow = Vec::new();
        let depth = spots.iter().try_fold(0, |depth, &spot| {
            Some(self.look_ahead(spot, direction, &mut shadow)?.max(depth))
        });
        self.quarry.release(spots);
        let affordable = self.aim.spare.saturating_sub(self.quarry.gaps) as usize;
        let depth = depth.filter(|_| shadow.len() <= affordable.min(MAX_SHADOW))? + 1;
        let cut = Cut { spots: spots.to_vec(), direction, depth, link: None };
        Some(Candidate { cut, shadow, family })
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

    fn cost(&mut self, Candidate { cut, shadow, family }: &Candidate) -> u32 {
        let too_deep = cut.depth.saturating_sub(self.pace.ceiling(self.quarry));
        let too_free = cut.depth == 1 && !self.pace.allows_free(self.quarry);
        self.quarry.hold(&cut.spots);
        self.quarry.hold(shadow);
        let (mut stranded, mut twins, mut contact) = (0, 0, 0);
        for next in cut.spots.iter().flat_map(|&spot| self.quarry.around(spot)) {
            if self.quarry.is_rock(next) {
                stranded += u32::from(self.quarry.rock_around(next) == 0);
            } else if let Some(piece) = self.quarry.piece_at(next) {
                contact += 1;
                twins += u32::from(self.families[piece] == *family);
            }
        }
        self.quarry.release(&cut.spots);
        self.quarry.release(shadow);
        let waste_cost = if self.aim.lacks_air(self.quarry) { 2 } else { 30 };
        let flaws = 200 * (too_deep + u32::from(too_free))
            + waste_cost * (shadow.len() as u32 + stranded)
            + 20 * twins.min(1);
        // Larger blocks fit less often, so they are taken when they do; snug ones interlock.
        let merits = 3 * cut.spots.len() as u32 + contact + self.dice.below(16);
        100 + flaws - merits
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
            if is_crumb || (self.aim.lacks_air(self.quarry) && self.dice.one_in(2)) {
                self.quarry.leave_empty(spot);
            }
        }
    }

    /// Adds rock that needs no shadow and no more depth to a block: any while it has fewer than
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
            if shadow.is_empty() && ahead.is_some_and(|depth| depth < cut.depth) {
                cut.spots.push(spot);
                self.quarry.hold(&[spot]);
                rim.extend(self.quarry.around(spot));
            }
        }
    }
}
