//! Plays a partial plan as far as it goes, to find the stops that it still lacks.
//!
//! Where play sticks, some pieces wait for each other in a ring, and one of them must stop part-way
//! to let the next one by. The stops that would do form a disjunctive landmark: every win has one of
//! them. Play goes on as if the plan had them all, so landmarks share no stop, and their number is a
//! lower bound on the stops to come.

use super::order::Contradiction;
use super::plan::{Plan, Rest};
use super::tracks::{Spot, Tracks};
use crate::rules::MOVES;

/// One piece during the play.
#[derive(Clone, Copy)]
struct Progress {
    /// Where it rests.
    at: Spot,
    /// How far it could go if it could stop anywhere.
    reach: Spot,
    /// The step of another piece that keeps it from going further, unless it is locked or gone.
    awaits: Option<Spot>,
}

/// The result of a play, and its buffers.
#[derive(Default)]
pub(super) struct Landmarks {
    pub(super) sets: Vec<Vec<Spot>>,
    /// Where each move ends. Without landmarks, this is a schedule of the whole plan.
    pub(super) schedule: Vec<Spot>,
    /// For each spot, the number of the move that reaches it.
    times: Vec<usize>,
    rests: Vec<Rest>,
    pieces: Vec<Progress>,
    counters: Vec<u32>,
    /// The pieces that may be able to go on, those that wait for each piece, and the locked ones.
    ready: Vec<usize>,
    waiting: Vec<Vec<usize>>,
    locked: Vec<usize>,
    /// The pieces that have begun to wait since rings were last looked for.
    changed: Vec<usize>,
    /// The rings that were found and not yet broken, each as its landmark.
    rings: Vec<Vec<Spot>>,
    /// The number of the last walk that passed each piece.
    walks: Vec<usize>,
    walk: usize,
}

impl Landmarks {
    pub(super) fn find(&mut self, tracks: &Tracks, plan: &Plan) -> Result<(), Contradiction> {
        self.reset(tracks, plan);
        let mut remaining = tracks.pieces.len();
        loop {
            while let Some(piece) = self.ready.pop() {
                remaining -= usize::from(self.advance(tracks, plan, piece));
            }
            if self.unlock(tracks) {
                continue;
            }
            if remaining == 0 {
                return Ok(());
            }
            self.find_rings(tracks, plan);
            let smallest = (0..self.rings.len()).min_by_key(|&ring| self.rings[ring].len());
            let set = match smallest {
                Some(ring) => self.rings.swap_remove(ring),
                None => self.stops_before_locks(tracks, plan),
            };
            if set.is_empty() {
                return Err(Contradiction);
            }
            for &spot in &set {
                let piece = tracks.owner(spot);
                self.rests[spot] = Rest::Yes;
                if spot < self.pieces[piece].at {
                    self.counters[MOVES] += 1;
                } else {
                    self.move_to(piece, spot);
                }
            }
            self.sets.push(set);
        }
    }

    /// Whether in the last play a piece reached `other` while another rested at `stop`.
    pub(super) fn collide(&self, stop: Spot, other: Spot) -> bool {
        (self.times[stop]..self.times[stop + 1]).contains(&self.times[other])
    }

    fn reset(&mut self, tracks: &Tracks, plan: &Plan) {
        let count = tracks.pieces.len();
        let starts = tracks.pieces.iter().map(|track| track.start);
        self.sets.clear();
        self.schedule.clear();
        self.times.resize(plan.rests.len(), 0);
        self.rests.clone_from(&plan.rests);
        self.pieces.clear();
        self.pieces.extend(starts.map(|at| Progress { at, reach: at, awaits: None }));
        self.counters.clear();
        self.counters.resize(tracks.counter_count, 0);
        self.ready.clear();
        self.waiting.resize(count, Vec::new());
        self.waiting.iter_mut().for_each(Vec::clear);
        self.locked.clear();
        self.locked.extend((0..count).rev());
        self.changed.clear();
        self.rings.clear();
        self.walks.resize(count, 0);
    }

    /// Readies the pieces whose locks have opened, and says whether there are any.
    fn unlock(&mut self, tracks: &Tracks) -> bool {
        let is_open = |piece: &mut usize| !tracks.pieces[*piece].is_locked(&self.counters);
        self.ready.extend(self.locked.extract_if(.., is_open));
        !self.ready.is_empty()
    }

    /// Makes all the moves that a piece can make now, and says whether it has left.
    fn advance(&mut self, tracks: &Tracks, plan: &Plan, piece: usize) -> bool {
        let track = &tracks.pieces[piece];
        for spot in self.pieces[piece].reach + 1..=track.gone {
            let is_due = |&early: &Spot| self.pieces[tracks.owner(early)].at < early;
            if let Some(early) = plan.order.prerequisites(spot).find(is_due) {
                self.pieces[piece].awaits = Some(early);
                self.waiting[tracks.owner(early)].push(piece);
                self.changed.push(piece);
                return false;
            }
            self.pieces[piece].reach = spot;
            if self.rests[spot] == Rest::Yes {
                self.move_to(piece, spot);
            }
        }
        track.gives.iter().for_each(|&counter| self.counters[counter] += 1);
        true
    }

    fn move_to(&mut self, piece: usize, spot: Spot) {
        self.times[self.pieces[piece].at + 1..=spot].fill(self.schedule.len());
        self.pieces[piece].at = spot;
        self.counters[MOVES] += 1;
        self.schedule.push(spot);
        self.waiting[piece].retain(|&other| {
            let awaits = &mut self.pieces[other].awaits;
            let is_served = awaits.take_if(|early| *early <= spot).is_some();
            if is_served {
                self.ready.push(other);
            }
            !is_served
        });
    }

    /// Adds the new rings. A piece waits for one other, so rings share no piece, and one stays as it
    /// is until it is broken.
    fn find_rings(&mut self, tracks: &Tracks, plan: &Plan) {
        let first_walk = self.walk + 1;
        for at in 0..self.changed.len() {
            let mut piece = self.changed[at];
            self.walk += 1;
            while let Some(early) = self.pieces[piece].awaits {
                if self.walks[piece] == self.walk {
                    self.add_ring(tracks, plan, piece);
                }
                if self.walks[piece] >= first_walk {
                    break;
                }
                self.walks[piece] = self.walk;
                piece = tracks.owner(early);
            }
        }
        self.changed.clear();
    }

    fn add_ring(&mut self, tracks: &Tracks, plan: &Plan, first: usize) {
        let (mut piece, mut set) = (first, Vec::new());
        while let Some(early) = self.pieces[piece].awaits {
            piece = tracks.owner(early);
            let stops = early..=self.pieces[piece].reach;
            set.extend(stops.filter(|&spot| plan.may_stop_at(tracks, spot)));
            if piece == first {
                break;
            }
        }
        set.sort_unstable();
        if !self.rings.contains(&set) {
            self.rings.push(set);
        }
    }

    /// The landmark where there is no ring, so that all wait for locks in the end. A new stop must
    /// let some piece by, or else raise the count of moves.
    fn stops_before_locks(&self, tracks: &Tracks, plan: &Plan) -> Vec<Spot> {
        let mut needs = self.locked.iter().flat_map(|&piece| &tracks.pieces[piece].needs);
        let lacks_moves =
            needs.any(|&(counter, count)| counter == MOVES && self.counters[MOVES] < count);
        let useful = tracks.pieces.iter().enumerate().flat_map(|(piece, track)| {
            let awaited = self.waiting[piece].iter().filter_map(|&other| self.pieces[other].awaits);
            let first = if lacks_moves { track.start } else { awaited.min().unwrap_or(Spot::MAX) };
            first..=self.pieces[piece].reach
        });
        useful
            .filter(|&spot| self.rests[spot] != Rest::Yes && plan.may_stop_at(tracks, spot))
            .collect()
    }
}
