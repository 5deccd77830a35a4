//! A tap game with its geometry taken out: each piece has a track, and tracks get in each other's way.

use std::ops::Range;

use crate::model::budget::Meter;
use crate::rules::{MOVES, Position};
use crate::{Cell, Stop};

/// One piece at one place on its track. The spots of a piece are numbered in a row, from where it
/// stands to where it is gone. A spot also names the step that arrives there.
pub(super) type Spot = usize;

pub(super) struct Track {
    pub(super) start: Spot,
    /// The last spot at which it is whole, and so can rest.
    pub(super) last_whole: Spot,
    pub(super) gone: Spot,
    /// Whether a door stops it at that spot, if it cannot leave.
    pub(super) meets_door: bool,
    /// The counters that it needs, and how far each has yet to rise.
    pub(super) needs: Vec<(usize, u32)>,
    /// The counters that rise when it leaves.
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
    /// `runs` holds, for each piece on the board, the cells that it covers at each of its spots.
    pub(super) fn new(
        position: &Position,
        runs: &[Vec<Vec<Cell>>],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (level, mechanics, counters) =
            (position.level(), position.mechanics(), &position.state().counters);
        let index = |cell: &Cell| (cell.y * level.width() + cell.x) as usize;
        let mut covering = vec![Vec::new(); (level.width() * level.height()) as usize];
        let (mut pieces, mut owners) = (Vec::new(), Vec::new());
        for (piece, run) in position.pieces().map(|piece| level.piece(piece)).zip(runs) {
            let (start, way) = (owners.len(), piece.directions().first());
            owners.resize(start + run.len(), pieces.len() as u8);
            for (spot, cells) in (start..).zip(run) {
                cells.iter().for_each(|cell| covering[index(cell)].push(spot as u16));
            }
            let whole_steps =
                run.iter().rposition(|cells| cells.len() == run[0].len()).unwrap_or(0);
            let has_door = |&cell| mechanics.doors.iter().any(|it| it.along(cell, way).is_some());
            let needs = mechanics.locks.iter().flat_map(|locks| locks.needs_of(piece.index()));
            pieces.push(Track {
                start,
                last_whole: start + whole_steps,
                gone: owners.len() - 1,
                meets_door: run[whole_steps].iter().any(has_door),
                needs: needs.map(|&(it, count)| (it, count.saturating_sub(counters[it]))).collect(),
                gives: mechanics.locks.iter().flat_map(|locks| locks.raised_by(piece)).collect(),
            });
        }
        let (overlaps, stoppers) = (vec![Vec::new(); owners.len()], vec![Vec::new(); owners.len()]);
        let counter_count = counters.len().max(MOVES + 1);
        let mut tracks = Self { pieces, counter_count, bytes: 0, owners, overlaps, stoppers };
        for (piece, run) in runs.iter().enumerate() {
            meter.poll()?;
            let Track { start, last_whole, gone, meets_door, .. } = tracks.pieces[piece];
            for (spot, cells) in (start..).zip(run) {
                let all = cells.iter().flat_map(|cell| &covering[index(cell)]).copied();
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
