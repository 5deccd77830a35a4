//! Short keys that are exact: the key of a position is the XOR of a code for each piece's corner.
//!
//! Each kind has its own bits of the key. A lone piece writes the number of its corner there. For
//! `k` pieces the code of corner number `x` is `x, x³, …, x^(2k-1)` in a binary field. These are
//! the columns that check a BCH code of distance `2k + 1`: no `2k` or fewer of them cancel, so two
//! sets of `k` corners never share a key. A crowd is better off with one bit a corner.

/// An irreducible polynomial for each degree up to 7, which numbers 64 corners from 1.
const MODULI: [u128; 8] = [0b1, 0b11, 0b111, 0b1011, 0b1_0011, 0b10_0101, 0b100_0011, 0b1000_0011];

/// How `pieces` pieces that share `corners` corners, 64 at most, write their part of a key.
#[derive(Clone, Copy)]
pub(super) struct Coding {
    pub(super) pieces: usize,
    corners: usize,
}

impl Coding {
    pub(super) fn new(pieces: usize, corners: usize) -> Self {
        Self { pieces, corners }
    }

    /// The bits that a field element needs to number the corners from 1.
    fn degree(self) -> usize {
        self.corners.ilog2() as usize + 1
    }

    pub(super) fn bits(self) -> usize {
        if self.pieces == 1 {
            return self.corners.next_power_of_two().ilog2() as usize;
        }
        self.corners.min(self.pieces * self.degree())
    }

    pub(super) fn code(self, corner: usize) -> u128 {
        if self.pieces == 1 {
            return corner as u128;
        }
        if self.bits() == self.corners {
            return 1 << corner;
        }
        let x = corner as u128 + 1;
        let square = self.multiply(x, x);
        let powers = std::iter::successors(Some(x), |&power| Some(self.multiply(power, square)));
        powers.take(self.pieces).fold(0, |code, power| code << self.degree() | power)
    }

    fn multiply(self, a: u128, b: u128) -> u128 {
        (0..self.degree()).rev().fold(0, |product, bit| {
            let doubled = product << 1;
            doubled.min(doubled ^ MODULI[self.degree()]) ^ (a * (b >> bit & 1))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(coding: Coding, pieces: usize, below: usize, key: u128, found: &mut Vec<u128>) {
        if pieces == 0 {
            return found.push(key);
        }
        for corner in 0..below {
            keys(coding, pieces - 1, corner, key ^ coding.code(corner), found);
        }
    }

    #[test]
    fn no_two_sets_of_corners_share_a_key() {
        let small =
            (1..=64).flat_map(|corners| (1..=corners.min(3)).map(move |pieces| (pieces, corners)));
        for (pieces, corners) in small.chain([(4, 20), (4, 31), (4, 40), (5, 31)]) {
            let coding = Coding::new(pieces, corners);
            let mut found = Vec::new();
            keys(coding, pieces, corners, 0, &mut found);
            found.sort_unstable();
            assert!(found.is_sorted_by(|a, b| a < b), "{pieces} pieces on {corners} corners");
            assert!(found.iter().all(|key| key >> coding.bits() == 0));
        }
    }
}
