//! Finds a win for a layout, and chooses each piece's exit so that the win takes some thought.
//!
//! The layout is played forward, and a piece gets its color or direction only when it leaves. So
//! the planner can make a *standstill* at any point, by ruling out for each piece every exit that it
//! could reach now. Then nothing can leave until a piece has moved aside.
//!
//! A lock is put on a piece at a point where it could leave, and opens some exits later. So each
//! lock holds its piece back.

use super::exits::{ExitSet, Exits};
use super::layout::Layout;
use super::play::{Lock, Play, Turn};
use crate::generate::random::Random;
use crate::model::bits::ones;

/// The most moves aside in a row, and how many random tries each such number gets.
const MOST_MOVES_ASIDE: u32 = 3;
const TRIES_TO_MOVE_ASIDE: u32 = 16;

/// How often a win is sought after the first standstill, and after a later one.
const TRIES_AFTER_STANDSTILL: [u32; 2] = [4, 2];

pub(super) struct Planner<'a> {
    pub layout: &'a Layout,
    pub exits: &'a dyn Exits,
    /// Whether every exit must be used, as a door without a piece would be a mistake.
    pub uses_all_exits: bool,
    pub random: &'a mut Random,
    /// How often a piece's moves have been looked at, as a measure of time.
    pub work: u64,
}

impl Planner<'_> {
    /// A whole play from `start`, or else one that got stuck. If the first standstill has a
    /// `deadline`, the planner tries to make one within that many exits, and more after it.
    pub fn win(&mut self, start: Play, deadline: Option<u32>) -> Result<Play, Play> {
        let pieces = start.pieces.len() as u32;
        let mut line = self.finish(start)?;
        let mut next =
            deadline.map_or(u32::MAX, |last| self.random.between(0, last.min(pieces / 6)));
        let mut is_first = true;
        while let Some(play) = line.get(next as usize) {
            let most_aside = if is_first { u32::MAX } else { 2 + pieces / 5 };
            let tries = TRIES_AFTER_STANDSTILL[usize::from(!is_first)];
            let rest = self.standstill(play).and_then(|stuck| {
                let is_short = |rest: &Vec<Play>| rest[rest.len() - 1].moves_aside() <= most_aside;
                (0..tries).find_map(|_| self.finish(stuck.clone()).ok().filter(is_short))
            });
            if let Some(rest) = rest {
                line.splice(next as usize.., rest);
                next += self.random.between(1, 4);
                is_first = false;
            }
            next += 1;
        }
        Ok(line.pop().expect("a line holds its last position"))
    }

    /// Plays on to the end. Returns the position at the start and after each exit.
    fn finish(&mut self, mut play: Play) -> Result<Vec<Play>, Play> {
        let mut line = Vec::new();
        while play.pieces.iter().any(|piece| piece.layers > 0) {
            let mut ready = self.ready(&play);
            self.lock_some(&mut play, &mut ready);
            line.push(play.clone());
            if ready.is_empty() {
                let Some(found) = self.move_aside(&play) else { return Err(play) };
                (play, ready) = found;
            }
            let (piece, exit) = self.choose(&play, &ready);
            let (corner, way) = self.exits.way_out(&play.mover(self.layout, piece), exit);
            play.make(self.layout, Turn { piece, corner, out: Some((exit, way)) });
        }
        let lacks_an_exit = self.uses_all_exits && self.uses(&play).contains(&0);
        if lacks_an_exit || !play.spare_locks.is_empty() {
            return Err(play);
        }
        line.push(play);
        Ok(line)
    }

    /// The pieces that can leave now, each with the exits that are open and allowed to it.
    fn ready(&mut self, play: &Play) -> Vec<(usize, ExitSet)> {
        self.work += play.pieces.len() as u64;
        let movable = play.pieces.iter().enumerate().filter(|(_, piece)| piece.may_move());
        let open = movable.map(|(index, piece)| {
            (index, self.exits.open(&play.mover(self.layout, index), piece.allowed))
        });
        open.filter(|&(_, exits)| exits != 0).collect()
    }

    /// The same position with every open exit ruled out, unless a piece would have none left.
    fn standstill(&mut self, play: &Play) -> Option<Play> {
        let mut stuck = play.clone();
        for (piece, open) in self.ready(play) {
            let allowed = &mut stuck.pieces[piece].allowed;
            *allowed = Some(*allowed & !open).filter(|&left| left != 0)?;
        }
        Some(stuck)
    }

    /// Tries ever longer runs of random moves, until a piece can leave after one.
    fn move_aside(&mut self, stuck: &Play) -> Option<(Play, Vec<(usize, ExitSet)>)> {
        for attempt in 0..MOST_MOVES_ASIDE * TRIES_TO_MOVE_ASIDE {
            let (mut play, mut last) = (stuck.clone(), None);
            for _ in 0..=attempt / TRIES_TO_MOVE_ASIDE {
                let Some(moved) = self.random_move(&mut play, last) else { break };
                let ready = self.ready(&play);
                if !ready.is_empty() {
                    return Some((play, ready));
                }
                last = Some(moved);
            }
            // If no piece could move at all, another try would go no better.
            last?;
        }
        None
    }

    /// Moves any piece but the `last`, and returns it.
    fn random_move(&mut self, play: &mut Play, last: Option<usize>) -> Option<usize> {
        let may_move = |&piece: &usize| play.pieces[piece].may_move() && Some(piece) != last;
        let mut pieces: Vec<usize> = (0..play.pieces.len()).filter(may_move).collect();
        while let Some(piece) = self.random.take(&mut pieces) {
            self.work += 1;
            let (mover, among) = (play.mover(self.layout, piece), play.pieces[piece].allowed);
            if let Some((corner, allowed)) = self.exits.move_aside(&mover, among, self.random) {
                play.pieces[piece].allowed = allowed;
                play.make(self.layout, Turn { piece, corner, out: None });
                return Some(piece);
            }
        }
        None
    }

    /// Locks pieces that are ready, so that the locks are spread over the first half of the play.
    fn lock_some(&mut self, play: &mut Play, ready: &mut Vec<(usize, ExitSet)>) {
        let placed = |play: &Play| play.pieces.iter().filter(|piece| piece.lock.is_some()).count();
        let (count, locks) = (play.pieces.len(), placed(play) + play.spare_locks.len());
        while let Some(&kind) = play.spare_locks.last()
            && placed(play) * count <= 2 * locks * play.exits as usize
            && play.pieces.iter().filter(|piece| piece.may_move()).count() > 1
            && (ready.len() > 1 || self.random.one_in(2))
        {
            let is_untouched = |&place: &usize| {
                let piece = &play.pieces[ready[place].0];
                !piece.has_moved && piece.lock.is_none()
            };
            let mut places: Vec<usize> = (0..ready.len()).filter(is_untouched).collect();
            let Some(place) = self.random.take(&mut places) else { return };
            let (piece, exit) = self.choose(play, &[ready.swap_remove(place)]);
            let due = play.exits + self.random.between(2, 3 + count as u32 / 4);
            play.pieces[piece].allowed = 1 << exit;
            play.pieces[piece].lock = Some(Lock::Shut(kind, due));
            play.spare_locks.pop();
        }
    }

    /// One of the ready pieces, and its exit. Exits that are little used come first, and so do
    /// pieces for which every allowed exit is open, since they rule out a standstill.
    fn choose(&mut self, play: &Play, ready: &[(usize, ExitSet)]) -> (usize, usize) {
        let uses = self.uses(play);
        let pairs =
            ready.iter().flat_map(|&(piece, open)| ones(open).map(move |exit| (piece, open, exit)));
        let costs = pairs.map(|(piece, open, exit)| {
            let can_wait = open != play.pieces[piece].allowed;
            (4 * uses[exit] + 8 * u32::from(can_wait) + self.random.below(12), piece, exit)
        });
        costs.min().map(|(_, piece, exit)| (piece, exit)).expect("a piece is ready")
    }

    /// How often each exit has been used.
    pub fn uses(&self, play: &Play) -> Vec<u32> {
        let mut uses = vec![0; self.exits.count()];
        play.turns.iter().filter_map(|turn| turn.out).for_each(|(exit, _)| uses[exit] += 1);
        uses
    }
}
