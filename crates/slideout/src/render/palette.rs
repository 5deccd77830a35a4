//! The colours, and which piece gets which.
//!
//! Pieces that are each in one part touch like countries on a map, so some piece always has at
//! most five neighbours. Taking such pieces away one by one, and colouring them in the reverse
//! order, never needs more than six colours.

use crate::{Direction, Level, Piece};

pub(super) const PAPER: &str = "#fff";
pub(super) const BOARD: &str = "#f1f3f7";
pub(super) const GRID: &str = "#dce1e9";
pub(super) const WALL: &str = "#4b5566";
pub(super) const INK: &str = "#161b24";
pub(super) const FAINT_INK: &str = "#5f6b7c";
pub(super) const ALARM: &str = "#e11d48";

/// The colours above, for a reader who prefers dark. `:root` keeps the rules to a picture that is
/// a document of its own: they match nothing in a page that holds the picture inline.
pub(super) const DARK_STYLE: &str = "<style>@media screen and (prefers-color-scheme:dark){\
    .slideout:root .background{fill:#12161d}.slideout:root .board{fill:#1e2530}\
    .slideout:root .grid{stroke:#2d3644}.slideout:root .walls{fill:#667287}\
    .slideout:root .caption{fill:#e8ecf2}.slideout:root .note{fill:#9aa6b8}\
    .slideout:root .link{stroke:#e8ecf2}.slideout:root .route{stroke:#56b4e9;color:#56b4e9}}</style>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour {
    pub(super) fill: &'static str,
    pub(super) edge: &'static str,
    /// For text and arrows on the fill.
    pub(super) ink: &'static str,
    /// The nearest of a terminal's 256 colours.
    pub(super) terminal: u8,
}

/// Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
pub(super) const COLOURS: [Colour; 7] = [
    Colour { fill: "#56b4e9", edge: "#2b84b8", ink: INK, terminal: 74 },
    Colour { fill: "#e69f00", edge: "#ad7500", ink: INK, terminal: 214 },
    Colour { fill: "#009e73", edge: "#007153", ink: INK, terminal: 36 },
    Colour { fill: "#cc79a7", edge: "#a04d7b", ink: INK, terminal: 175 },
    Colour { fill: "#f0e442", edge: "#b0a410", ink: INK, terminal: 227 },
    Colour { fill: "#0072b2", edge: "#00517f", ink: PAPER, terminal: 25 },
    Colour { fill: "#d55e00", edge: "#9b4300", ink: PAPER, terminal: 166 },
];

/// Enough colours for any map, which leaves one over.
const ENOUGH: usize = COLOURS.len() - 1;
/// Up to this many pieces with a target each have a colour that the rest avoid.
const MOST_HEROES: usize = 3;
const UNCOLOURED: u8 = u8::MAX;

/// For each piece, its place in [`COLOURS`].
pub(super) fn assign(level: &Level) -> Vec<u8> {
    let with_target = level.pieces().filter(|piece| piece.target().is_some());
    let mut heroes: Vec<usize> = with_target.map(Piece::index).collect();
    if heroes.len() > MOST_HEROES {
        heroes.clear();
    }
    let (neighbours, common) = (Neighbours::new(level), COLOURS.len() - heroes.len());
    let mut colours = vec![UNCOLOURED; level.piece_count()];
    for piece in neighbours.peel(ENOUGH).into_iter().rev().map(|piece| piece as usize) {
        let mut clashes = [0_u32; COLOURS.len()];
        for &other in neighbours.of(piece) {
            if let Some(count) = clashes.get_mut(usize::from(colours[other as usize])) {
                *count += 1;
            }
        }
        // The first hero is vermilion. Other pieces each start at another colour, so that the
        // whole palette comes into use.
        let own = heroes.iter().position(|&hero| hero == piece).map(|rank| ENOUGH - rank);
        let wishes = (piece..piece + common).map(|at| at % common).chain(common..COLOURS.len());
        let best = own.into_iter().chain(wishes).min_by_key(|&at| clashes[at]);
        colours[piece] = best.unwrap_or(0) as u8;
    }
    colours
}

/// For each piece, the pieces with which it shares an edge.
struct Neighbours {
    starts: Vec<u32>,
    others: Vec<u32>,
}

impl Neighbours {
    fn new(level: &Level) -> Self {
        let count = level.piece_count();
        let mut pairs = Vec::new();
        for (direction, lane_count) in
            [(Direction::Right, level.height()), (Direction::Down, level.width())]
        {
            let lanes = level.lanes(direction);
            for slot in (0..lane_count).flat_map(|lane| lanes.slots(lane).skip(1)) {
                let (a, b) = (lanes.marks[slot - 1], lanes.marks[slot]);
                let touch = lanes.places[slot - 1] + 1 == lanes.places[slot];
                if touch && a != b && (a.max(b) as usize) < count {
                    pairs.push(u64::from(a.min(b)) << 32 | u64::from(a.max(b)));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let both_ways = pairs.iter().flat_map(|&pair| {
            let (a, b) = ((pair >> 32) as u32, pair as u32);
            [(a as usize, b), (b as usize, a)]
        });
        let mut starts = vec![0; count + 1];
        both_ways.clone().for_each(|(piece, _)| starts[piece] += 1);
        (1..=count).for_each(|piece| starts[piece] += starts[piece - 1]);
        let mut others = vec![0; 2 * pairs.len()];
        for (piece, other) in both_ways {
            starts[piece] -= 1;
            others[starts[piece] as usize] = other;
        }
        Self { starts, others }
    }

    fn of(&self, piece: usize) -> &[u32] {
        &self.others[self.starts[piece] as usize..self.starts[piece + 1] as usize]
    }

    /// All pieces, each with fewer than `limit` neighbours after it for as long as there is one.
    fn peel(&self, limit: usize) -> Vec<u32> {
        let count = self.starts.len() as u32 - 1;
        let mut degrees: Vec<u32> = self.starts.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let mut taken = vec![false; count as usize];
        let mut ready: Vec<u32> = (0..count).collect();
        ready.retain(|&piece| (degrees[piece as usize] as usize) < limit);
        let (mut order, mut crowded) = (Vec::with_capacity(count as usize), 0..count);
        while let Some(piece) = ready.pop().or_else(|| crowded.next_back()) {
            if std::mem::replace(&mut taken[piece as usize], true) {
                continue;
            }
            order.push(piece);
            for &other in self.of(piece as usize) {
                degrees[other as usize] -= 1;
                if degrees[other as usize] as usize == limit - 1 {
                    ready.push(other);
                }
            }
        }
        order
    }
}
