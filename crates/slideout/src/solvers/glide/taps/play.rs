//! A tap game in play.

use super::tracks::{Spot, Tracks};
use crate::rules::MOVES;

#[derive(Clone)]
pub(super) struct Play<'a> {
    tracks: &'a Tracks,
    /// Where each piece rests.
    pub(super) at: Vec<Spot>,
    /// For each spot, how many other pieces are in its way.
    blockers: Vec<u8>,
    pub(super) counters: Vec<u32>,
}

impl<'a> Play<'a> {
    pub(super) fn new(tracks: &'a Tracks) -> Self {
        let at: Vec<Spot> = tracks.pieces.iter().map(|track| track.start).collect();
        let mut blockers = vec![0; tracks.spots().len()];
        at.iter().flat_map(|&spot| tracks.overlaps(spot)).for_each(|other| blockers[other] += 1);
        Self { tracks, at, blockers, counters: vec![0; tracks.counter_count] }
    }

    /// The pieces on the board.
    pub(super) fn pieces(&self) -> impl Iterator<Item = usize> {
        (0..self.at.len()).filter(|&piece| self.at[piece] != self.tracks.pieces[piece].gone)
    }

    /// Where each legal move ends.
    pub(super) fn moves(&self) -> impl Iterator<Item = Spot> {
        self.pieces().filter_map(|piece| {
            let (track, at) = (&self.tracks.pieces[piece], self.at[piece]);
            let end = match (at + 1..track.gone).find(|&spot| self.blockers[spot] > 0) {
                None => track.gone,
                Some(blocked) if blocked <= track.last_whole + 1 => blocked - 1,
                Some(_) if track.meets_door => track.last_whole,
                Some(_) => at,
            };
            (end > at && !track.is_locked(&self.counters)).then_some(end)
        })
    }

    /// Makes the move that ends at `spot`.
    pub(super) fn move_to(&mut self, spot: Spot) {
        let piece = self.tracks.owner(spot);
        let (track, from) =
            (&self.tracks.pieces[piece], std::mem::replace(&mut self.at[piece], spot));
        self.tracks.overlaps(from).for_each(|other| self.blockers[other] -= 1);
        self.tracks.overlaps(spot).for_each(|other| self.blockers[other] += 1);
        self.counters[MOVES] += 1;
        if spot == track.gone {
            track.gives.iter().for_each(|&counter| self.counters[counter] += 1);
        }
    }
}
