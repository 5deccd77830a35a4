//! Whether a tap game can be lost.
//!
//! Pieces only go forwards, so every play ends, and one that is lost ends in a jam: a position with
//! pieces but no move. Most levels have no jam even on paper, and in most others random play finds one.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::order::Order;
use super::play::Play;
use super::tracks::{Spot, Tracks};
use crate::Stop;
use crate::model::budget::Meter;
use crate::rules::MOVES;
use crate::search::graph::{Graph, Successors};
use crate::search::tarjan::find_dead_end;

/// How many random plays are tried before the search of all positions.
const RANDOM_PLAYS: usize = 1000;

/// The spot at which each move of a play into a jam ends, if there is such a play.
pub(super) fn find_jam(tracks: &Tracks, meter: &mut Meter<'_>) -> Result<Option<Vec<Spot>>, Stop> {
    let (start, mut order) = (Play::new(tracks), Order::new(tracks));
    let mut memory = meter.memory();
    meter.hold(0)?;
    memory.hold(tracks.bytes + order.bytes() as u64)?;
    for track in &tracks.pieces {
        meter.poll()?;
        for spot in tracks.overlaps(track.start) {
            // A level that can be won has no contradiction, and leaving one out only proves less.
            _ = order.require(tracks, track.start + 1, spot);
        }
    }
    let needs = tracks.pieces.iter().flat_map(|track| &track.needs);
    let most_moves = needs.filter(|need| need.0 == MOVES).map(|need| need.1).max().unwrap_or(0);
    let mut graph = Jams { tracks, order, most_moves };
    if !graph.may_jam(&start) {
        return Ok(None);
    }
    if let Some(jam) = random_jam(tracks, &start, meter)? {
        return Ok(Some(jam));
    }
    let mut last = graph.key(&start);
    Ok(find_dead_end(&mut graph, &last.clone(), meter)?.map(|path| {
        let ends = path.into_iter().filter_map(|key| {
            let before = std::mem::replace(&mut last, key);
            last.iter()
                .zip(before)
                .find(|&(&now, before)| now != before)
                .map(|it| Spot::from(*it.0))
        });
        ends.collect()
    }))
}

fn random_jam(
    tracks: &Tracks,
    start: &Play<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Spot>>, Stop> {
    let (mut random, mut moves) = (ChaCha8Rng::seed_from_u64(0), Vec::new());
    for round in 0..RANDOM_PLAYS {
        meter.poll()?;
        let (mut play, mut ends) = (start.clone(), Vec::new());
        loop {
            moves.clear();
            moves.extend(play.moves());
            if moves.is_empty() {
                break;
            }
            // A move that stays on the board is likelier to do harm, so it gets more chances.
            let mut pick = || moves[random.next_u32() as usize % moves.len()];
            let is_stop = |&end: &Spot| end != tracks.pieces[tracks.owner(end)].gone;
            let end = (0..round % 4 * 2).map(|_| pick()).find(is_stop).unwrap_or_else(pick);
            play.move_to(end);
            ends.push(end);
        }
        if play.pieces().next().is_some() {
            return Ok(Some(ends));
        }
    }
    Ok(None)
}

/// The positions of a tap game, where one that cannot lead to a jam counts as a win.
struct Jams<'a> {
    tracks: &'a Tracks,
    /// Only that a piece has left its start before another gets there, which holds in every play.
    order: Order,
    /// No lock needs more moves.
    most_moves: u32,
}

impl Jams<'_> {
    fn key(&self, play: &Play<'_>) -> Vec<u16> {
        let moves = play.counters[MOVES].min(self.most_moves);
        play.at.iter().map(|&spot| spot as u16).chain([moves as u16]).collect()
    }

    /// The spots at which pieces rest or may come to.
    fn possible_rests(&self, play: &Play<'_>) -> Vec<bool> {
        let Self { tracks, order, .. } = self;
        let mut rests = vec![false; tracks.spots().len()];
        play.pieces().for_each(|piece| rests[play.at[piece]] = true);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for spot in play.pieces().flat_map(|it| play.at[it] + 1..=tracks.pieces[it].last_whole)
            {
                let stops = |other: Spot| {
                    rests[other]
                        && !order.precedes(tracks, other + 1, spot)
                        && !order.precedes(tracks, spot, other)
                };
                if !rests[spot] && tracks.stoppers(spot).any(stops) {
                    (rests[spot], has_changed) = (true, true);
                }
            }
        }
        rests
    }

    /// `false` only if no play from here ends in a jam. In a jam every piece is locked or blocked,
    /// so this strikes out rests that are neither, until none is left or none can go.
    fn may_jam(&self, play: &Play<'_>) -> bool {
        let Self { tracks, order, .. } = self;
        let (mut rests, mut counters) = (self.possible_rests(play), play.counters.clone());
        let (mut pieces, mut has_changed): (Vec<usize>, _) = (play.pieces().collect(), true);
        while std::mem::take(&mut has_changed) {
            pieces.retain(|&piece| {
                let track = &tracks.pieces[piece];
                let whole = play.at[piece]..=track.last_whole;
                // Where no door stops it, a piece that cannot leave does not run up to the edge.
                let last_steps =
                    track.last_whole + 2..if track.meets_door { 0 } else { track.gone };
                for spot in whole.clone() {
                    let blocks = |other: Spot| {
                        rests[other]
                            && !order.precedes(tracks, other + 1, spot)
                            && !order.precedes(tracks, spot + 1, other)
                    };
                    let late = last_steps.clone().flat_map(|late| tracks.overlaps(late));
                    let is_locked = spot == track.start && track.is_locked(&counters);
                    if rests[spot] && !is_locked && !tracks.stoppers(spot).chain(late).any(blocks) {
                        (rests[spot], has_changed) = (false, true);
                    }
                }
                let may_stay = rests[whole].contains(&true);
                if !may_stay {
                    track.gives.iter().chain(&[MOVES]).for_each(|&counter| counters[counter] += 1);
                }
                may_stay
            });
        }
        !pieces.is_empty()
    }
}

impl Graph for Jams<'_> {
    type Word = u16;

    fn expand(
        &mut self,
        key: &[u16],
        successors: &mut Successors<'_, '_, u16>,
    ) -> Result<(), Stop> {
        successors.meter.poll()?;
        let (mut play, (spots, moves)) = (Play::new(self.tracks), key.split_at(key.len() - 1));
        spots.iter().for_each(|&spot| play.move_to(spot.into()));
        play.counters[MOVES] = moves[0].into();
        if !self.may_jam(&play) {
            // No position has this key, which stands for every win.
            return successors.add(&vec![u16::MAX; key.len()], || Some(0));
        }
        play.moves().try_for_each(|end| {
            let mut next = key.to_vec();
            next[self.tracks.owner(end)] = end as u16;
            next[spots.len()] = (play.counters[MOVES] + 1).min(self.most_moves) as u16;
            successors.add(&next, || Some(1))
        })
    }
}
