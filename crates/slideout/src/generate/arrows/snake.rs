//! The shape of one snake: a walk into the rock that strands as few cells as it can.

use crate::Direction;
use crate::generate::dice::Dice;
use crate::generate::exit::{Quarry, Sight, Spot};

/// How often a snake is drawn before one that strands cells is accepted.
const DRAWS: u32 = 4;

/// How much a walk likes a cell, by the rock around it. Hugging the face leaves no crumbs.
const HUG: [u32; 4] = [24, 8, 3, 1];

pub(super) struct Snakes {
    /// The range from which lengths are drawn.
    lengths: [u32; 2],
    /// The share of steps, in hundredths, at which snakes should turn.
    bends: u32,
    /// Hundredths of a turn that the snakes so far are short of that share.
    bends_owed: i32,
    walk: Vec<Spot>,
    pocket: Vec<Spot>,
}

impl Snakes {
    pub fn new(lengths: [u32; 2], bends: u32) -> Self {
        Self { lengths, bends, bends_owed: 0, walk: Vec::new(), pocket: Vec::new() }
    }

    pub fn may_bend(&self) -> bool {
        self.bends > 0
    }

    /// A snake with its head where `sight` rests, head first. It may be shorter than wanted.
    pub fn grow(&mut self, quarry: &mut Quarry, dice: &mut Dice, sight: Sight) -> Vec<Spot> {
        let (mut best, mut least_waste, mut best_owed) = (Vec::new(), u32::MAX, 0);
        for _ in 0..DRAWS {
            let owed = self.draw(quarry, dice, sight);
            let lacking = self.lengths[0].saturating_sub(self.walk.len() as u32);
            let waste = 2 * lacking + self.stranded(quarry);
            quarry.release(&self.walk);
            if waste < least_waste {
                best.clone_from(&self.walk);
                (least_waste, best_owed) = (waste, owed);
            }
            if waste == 0 {
                break;
            }
        }
        self.bends_owed = (self.bends_owed + best_owed).clamp(-1000, 1000);
        best
    }

    /// Walks and holds one snake. Returns the hundredths of a turn that it owes.
    fn draw(&mut self, quarry: &mut Quarry, dice: &mut Dice, sight: Sight) -> i32 {
        let [least, most] = self.lengths;
        // Short snakes are the commoner ones, so that the long ones stand out.
        let length = dice.between(least, most).min(dice.between(least, most));
        let turn = match self.bends {
            0 => 0,
            bends => (bends as i32 + self.bends_owed / 20).clamp(1, 99) as u32,
        };
        let (mut at, mut heading, mut owed) = (sight.at, sight.direction.opposite(), 0);
        self.walk.clear();
        loop {
            self.walk.push(at);
            quarry.hold(&[at]);
            let so_far = self.walk.len() as u32;
            let weights = Direction::ALL.map(|direction| {
                let next = quarry.step(at, direction);
                if so_far >= most || !quarry.is_rock(next) {
                    return 0;
                }
                let room = quarry.rock_around(next);
                // Past its length, a snake only takes a cell that it would strand.
                if so_far >= length && room > 0 {
                    return 0;
                }
                let way = match (direction == heading, so_far) {
                    (true, _) => 2 * (100 - turn),
                    (false, 1) => 0,
                    (false, _) => turn,
                };
                way * HUG[room as usize]
            });
            let Some(choice) = dice.weighted(&weights) else { return owed };
            if so_far > 1 {
                owed += self.bends as i32 - if Direction::ALL[choice] == heading { 0 } else { 100 };
            }
            heading = Direction::ALL[choice];
            at = quarry.step(at, heading);
        }
    }

    /// How much rock the held walk cuts off in pockets too small for a snake.
    fn stranded(&mut self, quarry: &Quarry) -> u32 {
        let enough = self.lengths[0].clamp(2, 6);
        let mut stranded = 0;
        for start in self.walk.iter().flat_map(|&spot| quarry.around(spot)) {
            if !quarry.is_rock(start) || quarry.rock_around(start) + 1 >= enough {
                continue;
            }
            self.pocket.clear();
            self.pocket.push(start);
            let mut seen = 0;
            while seen < self.pocket.len() && (self.pocket.len() as u32) < enough {
                for next in quarry.around(self.pocket[seen]) {
                    if quarry.is_rock(next) && !self.pocket.contains(&next) {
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
