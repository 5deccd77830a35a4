//! A tap game with its geometry taken out: each piece has a track, and tracks get in each other's way.

use std::ops::Range;

use crate::Stop;
use crate::model::budget::Meter;

/// One piece at one place on its track. The spots of a piece are numbered in a row, from where it
/// stands to where it is gone. A spot also names the step that arrives there.
pub(super) type Spot = usize;

/// The number of the counter of moves.
pub(super) const MOVES: usize = 0;

/// The straight run of one piece off the empty board.
#[derive(Default)]
pub(super) struct Run {
    /// The numbers of the cells that it covers at first and after each step but the last.
    pub(super) covers: Vec<Vec<u16>>,
    /// How many steps it can take before a cell vanishes.
    pub(super) whole_steps: usize,
    /// Whether a door stops it after those steps, if it cannot leave.
    pub(super) meets_door: bool,
    /// The counters that it needs, and how far each has yet to rise.
    pub(super) needs: Vec<(usize, u32)>,
    /// The counters that rise when it leaves.
    pub(super) gives: Vec<usize>,
}

pub(super) struct Track {
    pub(super) start: Spot,
    /// The last spot at which it is whole, and so can rest.
    pub(super) last_whole: Spot,
    pub(super) gone: Spot,
    pub(super) meets_door: bool,
    pub(super) needs: Vec<(usize, u32)>,
    pub(super) gives: Vec<usize>,
}

impl Track {
    pub(super) fn is_locked(&self, counters: &[u32]) -> bool {
        self.needs.iter().any(|&(counter, count)| counters[counter] < count)
    }
}

pub(super) struct Tracks {
    pub(super) pieces: Vec<Track>,
    pub(super) counter_count: usize,
    pub(super) bytes: u64,
    owners: Vec<u8>,
    overlaps: Vec<Vec<u16>>,
    stoppers: Vec<Vec<u16>>,
}

impl Tracks {
    pub(super) fn new(runs: &[Run], meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let (mut pieces, mut owners) = (Vec::new(), Vec::new());
        let last_cell = runs.iter().flat_map(|run| run.covers.iter().flatten()).max();
        let mut covering = vec![Vec::new(); last_cell.map_or(0, |&cell| usize::from(cell) + 1)];
        for (piece, run) in runs.iter().enumerate() {
            let (start, gone) = (owners.len(), owners.len() + run.covers.len());
            owners.resize(gone + 1, piece as u8);
            for (spot, cells) in (start..).zip(&run.covers) {
                cells.iter().for_each(|&cell| covering[usize::from(cell)].push(spot as u16));
            }
            let (last_whole, meets_door) = (start + run.whole_steps, run.meets_door);
            let (needs, gives) = (run.needs.clone(), run.gives.clone());
            pieces.push(Track { start, last_whole, gone, meets_door, needs, gives });
        }
        let needed = runs.iter().flat_map(|run| run.needs.iter().map(|need| need.0));
        let given = runs.iter().flat_map(|run| run.gives.iter().copied());
        let counter_count = needed.chain(given).max().unwrap_or(MOVES) + 1;
        let lists = vec![Vec::new(); owners.len()];
        let mut tracks = Self {
            pieces,
            counter_count,
            owners,
            overlaps: lists.clone(),
            stoppers: lists,
            bytes: 0,
        };
        for (piece, run) in runs.iter().enumerate() {
            meter.poll()?;
            let Track { start, last_whole, gone, meets_door, .. } = tracks.pieces[piece];
            for (spot, cells) in (start..).zip(&run.covers) {
                let all = cells.iter().flat_map(|&cell| &covering[usize::from(cell)]).copied();
                tracks.overlaps[spot] =
                    distinct(all.filter(|&other| tracks.owner(other.into()) != piece));
            }
            for spot in start..=last_whole {
                let last = if meets_door && spot == last_whole { gone } else { spot + 1 };
                let ahead = tracks.overlaps[spot + 1..=last].iter().flatten().copied();
                let is_apart = |other: &u16| tracks.overlaps[spot].binary_search(other).is_err();
                tracks.stoppers[spot] = distinct(ahead.filter(is_apart));
            }
            let lists = tracks.overlaps[start..gone].iter().chain(&tracks.stoppers[start..gone]);
            tracks.bytes += lists.map(|list| 32 + 2 * list.len() as u64).sum::<u64>();
            meter.hold(tracks.bytes)?;
        }
        Ok(tracks)
    }

    pub(super) fn spots(&self) -> Range<Spot> {
        0..self.owners.len()
    }

    #[inline]
    pub(super) fn owner(&self, spot: Spot) -> usize {
        self.owners[spot].into()
    }

    /// The spots of other pieces that share a cell with this one.
    #[inline]
    pub(super) fn overlaps(&self, spot: Spot) -> impl DoubleEndedIterator<Item = Spot> {
        self.overlaps[spot].iter().map(|&other| other.into())
    }

    /// The spots at which another piece would stop this one here.
    #[inline]
    pub(super) fn stoppers(&self, spot: Spot) -> impl Iterator<Item = Spot> + Clone {
        self.stoppers[spot].iter().map(|&other| other.into())
    }
}

fn distinct(spots: impl Iterator<Item = u16>) -> Vec<u16> {
    let mut spots: Vec<u16> = spots.collect();
    spots.sort_unstable();
    spots.dedup();
    spots.shrink_to_fit();
    spots
}
