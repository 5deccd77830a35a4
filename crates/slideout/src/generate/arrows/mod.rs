//! Arrows: snakes, with links and deflectors.
//!
//! A head's way out crosses no rock and its body is cut from rock, so it never crosses itself.
//! Deflectors are permanent, so no move can hurt and there is no dead end.

mod snake;

use snake::Snakes;

use super::Request;
use super::dice::Dice;
use super::exit::{Aim, Cut, Pace, Quarry, Sight, Spot};

/// A way out with more turns than this could cross itself.
const MAX_TURNS: u8 = 2;

/// How many sights are looked at for a link or a deflector, before it waits for the next snake.
const LOOKS: u32 = 12;

/// The lengths of snakes where none are asked for: longer on a larger board, but short enough
/// that there are three snakes for every two rounds.
fn usual_lengths(area: u32, depth: u32) -> [u32; 2] {
    let most = (area.isqrt() / 2 + 2).clamp(4, 20).min((2 * area / depth).saturating_sub(6).max(3));
    [if most < 6 { 2 } else { 3 }, most]
}

/// The depth where none is asked for.
pub(super) fn usual_depth(area: u32) -> u32 {
    area.isqrt().max(2)
}

/// Cuts the whole quarry into snakes.
pub(super) fn cut(request: &Request, aim: Aim, quarry: &mut Quarry, dice: &mut Dice) {
    let lengths = request.snake_length.unwrap_or(usual_lengths(quarry.area, aim.depth));
    let bends = request.bends.map_or(40, |share| share.of(100));
    let mut cutter = Cutter {
        allowed: request.snake_length.unwrap_or([1, u32::MAX]),
        links: request.links.unwrap_or(0).min(quarry.area),
        deflectors: request.deflectors.unwrap_or(0).min(quarry.area),
        linked: 0,
        pace: Pace::new(aim),
        snakes: Snakes::new(lengths, bends),
        aim,
        quarry,
        dice,
    };
    while let Some(sight) = cutter.pace.next(cutter.quarry, cutter.dice, can_be_head) {
        cutter.cut_at(sight);
    }
}

/// Whether a neck fits behind the head, or the cell is all that is left there.
fn can_be_head(quarry: &Quarry, sight: Sight) -> bool {
    has_neck(quarry, sight) || quarry.rock_around(sight.at) == 0
}

fn has_neck(quarry: &Quarry, sight: Sight) -> bool {
    quarry.is_rock(quarry.step(sight.at, sight.direction.opposite()))
}

struct Cutter<'a> {
    quarry: &'a mut Quarry,
    dice: &'a mut Dice,
    aim: Aim,
    pace: Pace,
    snakes: Snakes,
    /// The lengths that a snake may have when nothing better fits.
    allowed: [u32; 2],
    links: u32,
    deflectors: u32,
    linked: u32,
}

impl Cutter<'_> {
    fn cut_at(&mut self, sight: Sight) {
        if self.pace.forbids(self.quarry, sight.depth + 1) {
            return self.quarry.leave_empty(sight.at);
        }
        let first = self.quarry.cuts.len();
        let deflected = self.is_due(self.quarry.deflectors.len() as u32, self.deflectors)
            && self.cut_deflected(sight);
        if !deflected {
            let spots = self.snakes.grow(self.quarry, self.dice, sight);
            if self.is_worth_cutting(&spots) {
                self.cut_snake(sight, spots);
            } else {
                // Giving up more of a long walk keeps the time in step with the board.
                spots[..1 + spots.len() / 8].iter().for_each(|&spot| self.discard(spot));
            }
        }
        for snake in first..self.quarry.cuts.len() {
            self.sweep_around(snake);
        }
    }

    /// Whether the next of `total` features should come. They are spread over the first three
    /// quarters of the work, which leaves time for one that finds no place at once.
    fn is_due(&self, made: u32, total: u32) -> bool {
        made < total && 3 * made + 1 < self.quarry.share_so_far(4 * total)
    }

    fn is_worth_cutting(&self, spots: &[Spot]) -> bool {
        let has_spare = self.quarry.gaps < self.aim.spare && self.allowed[1] > 1;
        spots.len() as u32 >= self.allowed[0].max(1 + u32::from(has_spare))
    }

    fn cut_snake(&mut self, sight: Sight, spots: Vec<Spot>) {
        let mut cut = Cut { spots, direction: sight.direction, depth: sight.depth + 1, link: None };
        let due = self.is_due(self.linked, self.links);
        let partner = if due { self.find_partner(&cut) } else { None };
        if let Some(mut partner) = partner {
            cut.depth = cut.depth.max(partner.depth);
            (cut.link, partner.link, partner.depth) =
                (Some(self.linked), Some(self.linked), cut.depth);
            self.linked += 1;
            self.quarry.cut(partner);
        }
        self.quarry.cut(cut);
    }

    /// A snake to link with `cut`. Alone, the two would leave in different rounds, so the link
    /// holds one of them back.
    fn find_partner(&mut self, cut: &Cut) -> Option<Cut> {
        let ceiling = self.pace.ceiling(self.quarry).max(cut.depth);
        self.quarry.hold(&cut.spots);
        let partner = (0..LOOKS).find_map(|_| {
            let sight = *self.dice.pick(&self.quarry.sights);
            let depth = sight.depth + 1;
            if !self.quarry.is_rock(sight.at) || depth == cut.depth || depth > ceiling {
                return None;
            }
            let spots = self.snakes.grow(self.quarry, self.dice, sight);
            let cut = Cut { spots, direction: sight.direction, depth, link: None };
            (cut.spots.len() as u32 >= self.allowed[0].max(2).min(self.allowed[1])).then_some(cut)
        });
        self.quarry.release(&cut.spots);
        partner
    }

    /// Puts a deflector where `sight` rests, and cuts two snakes that leave by way of it. They face
    /// each other, so without it neither could ever leave.
    fn cut_deflected(&mut self, sight: Sight) -> bool {
        if sight.turns >= MAX_TURNS || sight.depth == 0 {
            return false;
        }
        let [Some(first), Some(second)] = sight.sides().map(|direction| {
            let mut beside = self.quarry.way_out(sight.at, direction.opposite());
            let mut turned = sight;
            turned.at = beside.find(|&spot| self.quarry.is_rock(spot))?;
            turned.direction = direction;
            Some(turned)
        }) else {
            return false;
        };
        self.quarry.hold(&[sight.at, second.at]);
        let first_spots = self.snakes.grow(self.quarry, self.dice, first);
        self.quarry.hold(&first_spots);
        let second_spots = self.snakes.grow(self.quarry, self.dice, second);
        self.quarry.release(&first_spots);
        self.quarry.release(&[sight.at]);
        if !self.is_worth_cutting(&first_spots) || !self.is_worth_cutting(&second_spots) {
            return false;
        }
        self.quarry.deflect(sight);
        for (Sight { at, direction, .. }, spots) in [(first, first_spots), (second, second_spots)] {
            let is_turned = |new: &&Sight| (new.at, new.direction) == (at, direction);
            let passed = self.quarry.sights.iter().rfind(is_turned).map_or(0, |new| new.depth);
            self.quarry.cut(Cut { spots, direction, depth: passed + 1, link: None });
        }
        true
    }

    /// Clears the single cells that a snake has stranded, and more of them on an airy board.
    fn sweep_around(&mut self, snake: usize) {
        for place in 0..self.quarry.cuts[snake].spots.len() {
            for spot in self.quarry.around(self.quarry.cuts[snake].spots[place]) {
                if !self.quarry.is_rock(spot) {
                    continue;
                }
                if self.quarry.rock_around(spot) == 0 {
                    if !self.join_a_tail(spot) && !self.is_worth_cutting(&[spot]) {
                        self.quarry.leave_empty(spot);
                    }
                } else if self.aim.lacks_air(self.quarry) {
                    self.quarry.leave_empty(spot);
                }
            }
        }
    }

    fn discard(&mut self, spot: Spot) {
        if !self.join_a_tail(spot) {
            self.quarry.leave_empty(spot);
        }
    }

    fn join_a_tail(&mut self, spot: Spot) -> bool {
        let quarry = &*self.quarry;
        let snake = quarry.around(spot).into_iter().find_map(|next| {
            let snake = quarry.piece_at(next)?;
            let [.., before, tail] = quarry.cuts[snake].spots[..] else { return None };
            let has_room = (quarry.cuts[snake].spots.len() as u32) < self.allowed[1];
            let may_go = self.snakes.may_bend() || before + spot == 2 * tail;
            (tail == next && has_room && may_go).then_some(snake)
        });
        snake.inspect(|&snake| self.quarry.lengthen(snake, spot)).is_some()
    }
}
