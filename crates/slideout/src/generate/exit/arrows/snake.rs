//! The shape of one snake: a walk over undecided cells that strands as few cells as it can.

use super::nested;
use crate::Direction;
use crate::generate::exit::board::{CellIndex, PartialBoard, Ray};
use crate::generate::random::Random;

/// How often a snake is drawn before one that strands cells is accepted.
const DRAWS: u32 = 4;

/// A step's weight, by the undecided cells around its end.
/// Staying close to placed pieces leaves no isolated cells.
const WEIGHT_BY_UNDECIDED_NEIGHBOURS: [u32; 4] = [24, 8, 3, 1];

/// From this share of bends on, a snake with no bend at all is drawn again.
const PLAIN_BENDS: u32 = 25;

pub(super) struct Snakes {
    /// The range from which lengths are drawn.
    lengths: [u32; 2],
    is_nested: bool,
    /// The share of steps, in hundredths, at which snakes should turn.
    bends: u32,
    /// Hundredths of a turn that the snakes so far are short of that share.
    bends_owed: i32,
    /// The latest walk, and how often it turns.
    walk: Vec<CellIndex>,
    turns: u32,
    pocket: Vec<CellIndex>,
}

impl Snakes {
    pub fn new(lengths: [u32; 2], bends: u32, is_nested: bool) -> Self {
        Self {
            lengths,
            is_nested,
            bends,
            bends_owed: 0,
            walk: Vec::new(),
            turns: 0,
            pocket: Vec::new(),
        }
    }

    pub fn may_bend(&self) -> bool {
        self.bends > 0
    }

    /// A snake with its head where `ray` rests, head first. It may be shorter than wanted.
    pub fn grow(
        &mut self,
        board: &mut PartialBoard,
        random: &mut Random,
        ray: Ray,
    ) -> Vec<CellIndex> {
        if self.is_nested {
            return self.grow_nested(board, random, ray);
        }
        let (mut best, mut least_waste, mut best_owed) = (Vec::new(), u32::MAX, 0);
        for _ in 0..DRAWS {
            self.draw(board, random, ray);
            let lacking = self.lengths[0].min(board.area).saturating_sub(self.walk.len() as u32);
            let is_plain = self.bends >= PLAIN_BENDS && self.turns == 0;
            // What a snake strands hardly matters while it is far too short.
            let stranded = if lacking > 4 { 0 } else { self.stranded(board) };
            let waste = 2 * lacking + stranded + u32::from(is_plain);
            board.release(&self.walk);
            if waste < least_waste {
                best.clone_from(&self.walk);
                let steps = (self.walk.len() as u32).saturating_sub(2);
                best_owed = (steps * self.bends) as i32 - 100 * self.turns as i32;
                least_waste = waste;
            }
            if waste == 0 {
                break;
            }
        }
        self.bends_owed = (self.bends_owed + best_owed).clamp(-1000, 1000);
        best
    }

    /// The best-looking of a number of walks that follow their neighbours.
    fn grow_nested(
        &mut self,
        board: &mut PartialBoard,
        random: &mut Random,
        ray: Ray,
    ) -> Vec<CellIndex> {
        let [least, most] = self.lengths.map(|length| length.min(board.area));
        let length = random.between(least, most).min(random.between(least, most));
        let (mut best, mut best_score) = (Vec::new(), i64::MIN);
        for _ in 0..nested::DRAWS {
            let ends = [length - length / 4, length + length / 4].map(|end| end.clamp(least, most));
            let length = random.between(ends[0], ends[1]);
            nested::walk(board, random, ray, [least, length, most], &mut self.walk);
            let lacking = ends[0].saturating_sub(self.walk.len() as u32);
            let stranded = self.stranded(board);
            let score = nested::score(board, &self.walk, lacking, stranded);
            board.release(&self.walk);
            if score > best_score {
                best.clone_from(&self.walk);
                best_score = score;
            }
        }
        best
    }

    /// Walks and holds one snake.
    fn draw(&mut self, board: &mut PartialBoard, random: &mut Random, ray: Ray) {
        let [least, most] = self.lengths;
        // Short snakes are the commoner ones, so that the long ones stand out.
        let length = random.between(least, most).min(random.between(least, most));
        let turn = match self.bends {
            0 => 0,
            bends => (bends as i32 + self.bends_owed / 20).clamp(1, 99) as u32,
        };
        let (mut at, mut heading) = (ray.at, ray.direction.opposite());
        self.turns = 0;
        self.walk.clear();
        loop {
            self.walk.push(at);
            board.hold(&[at]);
            let so_far = self.walk.len() as u32;
            let weights = Direction::ALL.map(|direction| {
                let next = board.step(at, direction);
                if so_far >= most || !board.can_extend(at, next) {
                    return 0;
                }
                let room = board.undecided_around(next);
                // Past its length, a snake only takes a cell that it would strand.
                let is_done = room > 0 && so_far >= length;
                let ends_too_soon = room == 0 && so_far > 1 && so_far + 1 < least;
                if is_done || ends_too_soon {
                    return 0;
                }
                let way = match (direction == heading, so_far) {
                    (true, _) => 2 * (100 - turn),
                    (false, 1) => 0,
                    (false, _) => turn,
                };
                way * WEIGHT_BY_UNDECIDED_NEIGHBOURS[room as usize]
            });
            let Some(choice) = random.weighted(&weights) else { return };
            self.turns += u32::from(Direction::ALL[choice] != heading);
            heading = Direction::ALL[choice];
            at = board.step(at, heading);
        }
    }

    /// How many cells the held walk shuts off in pockets too small for a snake.
    fn stranded(&mut self, board: &PartialBoard) -> u32 {
        let enough = self.lengths[0].clamp(2, 6);
        let mut stranded = 0;
        for start in self.walk.iter().flat_map(|&index| board.around(index)) {
            if !board.is_undecided(start) || board.undecided_around(start) + 1 >= enough {
                continue;
            }
            self.pocket.clear();
            self.pocket.push(start);
            let mut seen = 0;
            while seen < self.pocket.len() && (self.pocket.len() as u32) < enough {
                for next in board.around(self.pocket[seen]) {
                    if board.is_undecided(next) && !self.pocket.contains(&next) {
                        self.pocket.push(next);
                    }
                }
                seen += 1;
            }
            stranded += enough.saturating_sub(self.pocket.len() as u32);
        }
        stranded
    }
}
