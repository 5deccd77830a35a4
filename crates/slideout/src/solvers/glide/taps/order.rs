//! A partial order on the steps of all pieces, kept transitively closed as vector clocks.

use super::tracks::{Spot, Tracks};

/// The constraints cannot all be met.
pub(super) struct Contradiction;

#[derive(Clone)]
pub(super) struct Order {
    /// For each spot and piece, how many steps that piece has surely taken when the spot is reached.
    clocks: Vec<u8>,
    /// The length of a row of `clocks`, padded for vector instructions.
    width: usize,
    /// For each spot, its first entry in `links`, or 0.
    heads: Vec<u32>,
    /// Linked lists of the steps that a step was told to wait for: each, and the next entry.
    links: Vec<(u16, u32)>,
}

const LANES: usize = 16;

impl Order {
    /// Only that each piece takes its own steps in turn.
    pub(super) fn new(tracks: &Tracks) -> Self {
        let width = tracks.pieces.len().next_multiple_of(LANES);
        let mut clocks = vec![0; tracks.spots().len() * width];
        for spot in tracks.spots() {
            let piece = tracks.owner(spot);
            clocks[spot * width + piece] = (spot - tracks.pieces[piece].start) as u8;
        }
        Self { clocks, width, heads: vec![0; tracks.spots().len()], links: vec![(0, 0)] }
    }

    /// How many demands were news.
    pub(super) fn len(&self) -> usize {
        self.links.len() - 1
    }

    pub(super) fn bytes(&self) -> usize {
        self.clocks.len() + size_of_val(&self.heads[..]) + 2 * size_of_val(&self.links[..])
    }

    /// Whether `early` is sure to have been reached when `late` is.
    #[inline]
    pub(super) fn precedes(&self, tracks: &Tracks, early: Spot, late: Spot) -> bool {
        let piece = tracks.owner(early);
        tracks.pieces[piece].start + usize::from(self.clocks[late * self.width + piece]) >= early
    }

    /// Demands that `early` is reached before `late`, a spot of another piece.
    pub(super) fn require(
        &mut self,
        tracks: &Tracks,
        early: Spot,
        late: Spot,
    ) -> Result<(), Contradiction> {
        if self.precedes(tracks, early, late) {
            return Ok(());
        }
        if self.precedes(tracks, late, early) {
            return Err(Contradiction);
        }
        self.links.push((early as u16, self.heads[late]));
        self.heads[late] = self.links.len() as u32 - 1;
        let mut clock = [0; 256];
        clock[..self.width].copy_from_slice(&self.clocks[early * self.width..][..self.width]);
        for track in &tracks.pieces {
            for spot in (track.start + 1..=track.gone).rev() {
                if !self.precedes(tracks, late, spot) {
                    break;
                }
                if !self.precedes(tracks, early, spot) {
                    let row = self.clocks[spot * self.width..][..self.width].as_chunks_mut().0;
                    for (own, other) in row.iter_mut().zip(clock.as_chunks::<LANES>().0) {
                        *own = std::array::from_fn::<u8, LANES, _>(|at| own[at].max(other[at]));
                    }
                }
            }
        }
        Ok(())
    }

    /// The steps of other pieces that this step was told to wait for. The rest follows from these.
    #[inline]
    pub(super) fn prerequisites(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let mut entry = self.heads[spot];
        std::iter::from_fn(move || {
            let (early, next) = (entry != 0).then(|| self.links[entry as usize])?;
            entry = next;
            Some(early.into())
        })
    }
}
