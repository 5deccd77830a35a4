//! Wooden blocks: rigid polyominoes that each leave in one direction.
//!
//! A block sweeps every lane that it lies in, so undecided cells in its way, and in those of its
//! pockets that open sideways, must stay empty.
//! Each block is the best of a handful tried at a few places.

mod fit;

use fit::Fit;

use super::board::{CellIndex, PartialBoard, Placement, Ray};
use super::schedule::{DepthSchedule, Plan};
use crate::generate::piece_size::has_chosen_sizes;
use crate::generate::random::Random;
use crate::generate::request::Request;
use crate::generate::shapes::{Catalogue, FAMILIES, Shape};
use crate::generate::values::Share;
use crate::{Direction, Directions};

/// The challenge names each block by one digit.
const CHALLENGE_BLOCKS: u32 = 10;

/// The fill to aim for where none is asked for.
pub(super) const USUAL_FILL: Share = Share::percent(80);

/// How many places are tried for each block, and how many shapes at each.
const PLACES: u32 = 4;
const TRIES: u32 = 24;

/// The most cells that one block may leave empty, and the furthest behind a ray's end it may reach.
const MAX_CELLS_IN_WAY: usize = 3;
const MAX_REACH: u32 = 8;

/// The depth where none is asked for.
pub(super) fn usual_depth(request: &Request, area: u32) -> u32 {
    let has_choice = request.directions.is_some_and(Directions::has_choice);
    let depth = area.isqrt() * if has_choice { 6 } else { 5 } / 6;
    depth.clamp(2, if request.challenge { 7 } else { u32::MAX })
}

/// The shapes that the request chooses, or else those that suit a board of this area.
pub(super) fn catalogue(request: &Request, area: u32) -> Catalogue {
    Catalogue::chosen(request.shapes.as_ref(), request.block_size)
        .unwrap_or_else(|| Catalogue::new(FAMILIES, [2, (area / 8).max(3)]))
}

/// Fills the board with blocks, until the cells run out or there are as many blocks as may be.
pub(super) fn fill(
    request: &Request,
    plan: Plan,
    catalogue: &Catalogue,
    board: &mut PartialBoard,
    random: &mut Random,
) {
    let digits = request.challenge.then_some(CHALLENGE_BLOCKS);
    let max_blocks = plan.pieces.map(|pieces| pieces.target).into_iter().chain(digits).min();
    let mut placer = Placer {
        board,
        random,
        plan,
        schedule: DepthSchedule::new(plan),
        families: Vec::new(),
        keeps_shapes: has_chosen_sizes(request),
        max_cells: u32::MAX,
    };
    while placer.board.undecided > 0 && max_blocks != Some(placer.board.pieces.len() as u32) {
        let PartialBoard { undecided, gaps, pieces, .. } = &*placer.board;
        let to_cover = undecided.saturating_sub(plan.wanted_gaps.saturating_sub(*gaps));
        let to_place = max_blocks.map(|most| most - pieces.len() as u32);
        let mut least_cells = to_place.map_or(0, |blocks| to_cover.div_ceil(blocks));
        if plan.pieces.is_some() && !placer.keeps_shapes {
            // Sizes may stray from the mean that is left, but less and less toward the end.
            let leeway = to_place.map_or(0, |blocks| (blocks - 1).min(2));
            let mean = least_cells;
            least_cells = mean.saturating_sub(leeway);
            placer.max_cells = (mean + leeway).min(2 * mean.saturating_sub(1)).max(mean).max(1);
        }
        placer.place_next(catalogue, least_cells);
    }
}

/// Whether few blocks are dominoes or single cells, which is what narrow leftovers fill up with.
pub(super) fn looks_varied(board: &PartialBoard) -> bool {
    let small = board.pieces.iter().filter(|placement| placement.cells.len() <= 2).count();
    // A tiny board has little room for anything else.
    board.area < 30 || small <= 1 + board.pieces.len() / 6
}

/// A block that could be placed.
struct Candidate {
    placement: Placement,
    /// The undecided cells in its way, which must stay empty.
    cells_in_way: Vec<CellIndex>,
    family: Option<usize>,
}

struct Placer<'a> {
    board: &'a mut PartialBoard,
    random: &'a mut Random,
    plan: Plan,
    schedule: DepthSchedule,
    /// The family of each block so far.
    families: Vec<Option<usize>>,
    /// Whether every block must have a shape from the catalogue.
    keeps_shapes: bool,
    /// The most cells of the next block.
    max_cells: u32,
}

impl Placer<'_> {
    /// Places a block, of `least_cells` or more if it can, or else leaves a cell empty.
    fn place_next(&mut self, catalogue: &Catalogue, least_cells: u32) {
        let mut best = None;
        let mut place = None;
        for turn in 0..PLACES {
            let next =
                if turn % 2 == 0 { DepthSchedule::next } else { DepthSchedule::next_in_sweep };
            place = next(&mut self.schedule, self.board, self.random, |_, _| true);
            let Some(ray) = place else { break };
            for _ in 0..TRIES {
                let shape = catalogue.draw(self.random);
                self.try_shape(shape, ray, &mut best);
            }
        }
        let ray = place.expect("every lane with an undecided cell has a ray");
        for shape in catalogue.smallest() {
            if best.is_none() {
                self.try_shape(shape, ray, &mut best);
            }
        }
        let mut block = best.map(|(_, candidate)| candidate);
        let needs_single_cell = self.board.gaps >= self.plan.spare || self.max_cells == 1;
        if block.is_none() && needs_single_cell && !self.keeps_shapes {
            block = self.candidate(vec![ray.at], ray.direction, None);
        }
        match block {
            Some(block) => self.commit(block, least_cells),
            None => self.board.leave_empty(ray.at),
        }
    }

    /// Lays `shape` over the cell where `ray` rests, and keeps it if it beats the `best`.
    fn try_shape(&mut self, shape: &Shape, ray: Ray, best: &mut Option<(i64, Candidate)>) {
        let on_board = |&(x, y): &(i32, i32)| self.board.undecided_at(ray.at, x, y);
        if shape.cells.len() as u32 > self.max_cells
            || !shape.cells.iter().all(|cell| on_board(cell).is_some())
        {
            return;
        }
        let cells = shape.cells.iter().filter_map(on_board).collect();
        let Some(candidate) = self.candidate(cells, ray.direction, Some(shape.family)) else {
            return;
        };
        let cost = self.cost(&candidate);
        if best.as_ref().is_none_or(|(least, _)| cost < *least) {
            *best = Some((cost, candidate));
        }
    }

    /// Works out what a block on `cells` passes on its way out, unless that is too many undecided
    /// cells.
    fn candidate(
        &mut self,
        cells: Vec<CellIndex>,
        direction: Direction,
        family: Option<usize>,
    ) -> Option<Candidate> {
        self.board.hold(&cells);
        let mut cells_in_way = Vec::new();
        let depth = cells.iter().try_fold(0, |depth, &index| {
            Some(self.look_ahead(index, direction, &mut cells_in_way)?.max(depth))
        });
        self.board.release(&cells);
        let affordable = self.plan.spare.saturating_sub(self.board.gaps) as usize;
        let depth = depth.filter(|_| cells_in_way.len() <= affordable.min(MAX_CELLS_IN_WAY))? + 1;
        let placement = Placement { cells, direction, depth, link: None };
        (!self.schedule.forbids(self.board, depth)).then_some(Candidate {
            placement,
            cells_in_way,
            family,
        })
    }

    /// The deepest piece ahead of `index`, up to the block's next cell. Notes undecided ones.
    fn look_ahead(
        &self,
        mut index: CellIndex,
        direction: Direction,
        cells_in_way: &mut Vec<CellIndex>,
    ) -> Option<u32> {
        let ray = self.board.lane_ray(index, direction);
        let mut depth = ray.depth;
        for _ in 0..MAX_REACH {
            if index == ray.at {
                return Some(depth);
            }
            index = self.board.step(index, direction);
            if self.board.is_held(index) {
                return Some(depth);
            } else if self.board.is_undecided(index) {
                cells_in_way.push(index);
            } else if let Some(piece) = self.board.piece_at(index) {
                depth = depth.max(self.board.pieces[piece].depth);
            }
        }
        None
    }

    fn cost(&mut self, block: &Candidate) -> i64 {
        let Candidate { placement, cells_in_way, .. } = block;
        let ceiling = self.schedule.ceiling(self.board);
        let too_deep = placement.depth.saturating_sub(ceiling);
        let lag = ceiling.saturating_sub(placement.depth.max(self.board.depth));
        let breaks_promise = placement.depth > self.plan.depth
            || (placement.depth == 1 && self.board.free >= self.plan.max_free);
        self.board.hold(&placement.cells);
        self.board.hold(cells_in_way);
        let fit = Fit::of(self.board, placement, |piece| self.families[piece] == block.family);
        self.board.release(&placement.cells);
        self.board.release(cells_in_way);
        let waste_cost = if self.plan.lacks_gaps(self.board) { 2 } else { 30 };
        // The more attempts have missed the depth, the more it outweighs looks: a deep level
        // wants blocks that lie across their way, and a shallow one wants them along it.
        let net_undershoots = self.plan.net_undershoots;
        let terms = [
            (1000, u32::from(breaks_promise)),
            (25 - 10 * net_undershoots.min(0), too_deep),
            (10, lag * lag.min(4)),
            (waste_cost, cells_in_way.len() as u32 + fit.stranded),
            (5, fit.thin),
            (20, u32::from(fit.has_twin)),
            ((10 + 5 * net_undershoots).max(0), fit.tunnel),
            (3 * net_undershoots, fit.following),
            (-(4 + net_undershoots).clamp(0, 4), fit.seam_ended),
            (-1, fit.contact),
            // Larger blocks fit less often, so they are taken when they do.
            (-4, placement.cells.len().min(6) as u32),
            (1, self.random.below(16)),
        ];
        terms.into_iter().map(|(weight, amount)| i64::from(weight) * i64::from(amount)).sum()
    }

    fn commit(&mut self, mut block: Candidate, least_cells: u32) {
        block.cells_in_way.iter().for_each(|&index| self.board.leave_empty(index));
        if !self.keeps_shapes {
            self.enlarge(&mut block.placement, least_cells);
        }
        let beside: Vec<CellIndex> =
            block.placement.cells.iter().flat_map(|&index| self.board.around(index)).collect();
        self.families.push(block.family);
        self.board.place(block.placement);
        for index in beside {
            if !self.board.is_undecided(index) {
                continue;
            }
            let is_isolated =
                self.board.undecided_around(index) == 0 && self.board.gaps < self.plan.spare;
            // Pockets are the better use of gaps, so they get the first chance at it.
            let is_short_of_gaps =
                self.board.gaps + 4 < self.board.share_so_far(self.plan.wanted_gaps);
            if is_isolated || (is_short_of_gaps && self.random.one_in(2)) {
                self.board.leave_empty(index);
            }
        }
    }

    /// Adds cells that have a clear way to a block: any while it has fewer than
    /// `least_cells`, and then what it would strand.
    fn enlarge(&mut self, placement: &mut Placement, least_cells: u32) {
        let mut cells_in_way = Vec::new();
        self.board.hold(&placement.cells);
        let mut rim: Vec<CellIndex> =
            placement.cells.iter().flat_map(|&index| self.board.around(index)).collect();
        while let Some(index) = self.random.take(&mut rim) {
            let is_small = (placement.cells.len() as u32) < least_cells;
            if !self.board.is_undecided(index)
                || !(is_small || self.board.undecided_around(index) == 0)
            {
                continue;
            }
            cells_in_way.clear();
            let ahead = self.look_ahead(index, placement.direction, &mut cells_in_way);
            let most = if is_small {
                placement.depth.max(self.schedule.ceiling(self.board))
            } else {
                placement.depth
            };
            if let Some(depth) = ahead.filter(|&depth| cells_in_way.is_empty() && depth < most) {
                placement.depth = placement.depth.max(depth + 1);
                placement.cells.push(index);
                self.board.hold(&[index]);
                rim.extend(self.board.around(index));
            }
        }
    }
}
