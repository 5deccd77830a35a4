//! Counts positions as if mirror images had not been merged.
//!
//! Where moves can be taken back, the positions within reach either include all their mirror
//! images or none. They include them if the search ever meets one position both ways round.

use super::key::Key;

pub(super) struct Twins {
    /// By number, whether the position is stored as its image. Given up once `closed` is known.
    flipped: Vec<bool>,
    /// Whether the mirror images are within reach.
    closed: bool,
    /// The positions that are their own image.
    symmetric: u64,
}

impl Twins {
    /// The most memory that it takes for each position.
    pub(super) const BYTES_EACH: usize = 2;

    pub(super) fn new() -> Self {
        Self { flipped: vec![false], closed: false, symmetric: 0 }
    }

    #[inline]
    pub(super) fn note_new<K: Key>(&mut self, [key, image]: [K; 2]) {
        self.symmetric += u64::from(key == image);
        self.closed |= key == image;
        if !self.closed {
            self.flipped.push(image < key);
        }
    }

    #[inline]
    pub(super) fn note_again<K: Key>(&mut self, number: u32, [key, image]: [K; 2]) {
        self.closed = self.closed || self.flipped[number as usize] != (image < key);
    }

    pub(super) fn count(&self, stored: usize) -> u64 {
        if self.closed { 2 * stored as u64 - self.symmetric } else { stored as u64 }
    }
}
