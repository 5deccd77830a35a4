//! Short exact keys from which a position can be read back, if its gaps are known.
//!
//! A key has one bit for each two neighbouring cells, which is set if one piece covers both. So
//! the key draws the outlines of all pieces:
//!
//! ```text
//!   A A b        A-A b       A piece stands on some cells if the links between them are set,
//!   A A c        | |         those that lead out of them are not, and none of them is a gap.
//!   . d c        A-A c       That is one AND and one comparison, and a move is one XOR.
//!                    |
//!                . d c
//! ```
//!
//! Where several kinds have one shape, all but the first also set a bit for their corner.

use rustc_hash::FxHashMap;

use crate::solvers::slide::corner::Corner;
use crate::solvers::slide::mirror::Mirror;
use crate::solvers::slide::puzzle::Puzzle;
use crate::{Direction, Metric};

/// The cells that are gaps, and the key.
pub(in crate::solvers::slide) type Position = [u128; 2];

/// A piece of some kind on some corner.
pub(super) struct Placement {
    pub(super) kind: usize,
    pub(super) corner: Corner,
    /// One bit for each cell that it covers.
    pub(super) cells: u128,
    /// It is in use if the key has `code` under `mask`, and none of its cells is a gap.
    pub(super) mask: u128,
    pub(super) code: u128,
    /// The placement that one step leads to, for each of [`Direction::ALL`].
    pub(super) steps: [Option<u16>; 4],
    /// Its mirror image, or itself if there is no mirror.
    pub(super) image: u16,
    /// The cells around it, and the bits of the key that tell of those.
    pub(super) surroundings: Position,
}

/// What one bit of a key says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    /// One piece covers both cells, of which the first is the lesser.
    Link(Corner, Corner),
    /// A piece of this kind stands on this corner.
    Mark(usize, Corner),
}

impl Feature {
    fn link(a: Corner, b: Corner) -> Self {
        Self::Link(a.min(b), a.max(b))
    }
}

pub(in crate::solvers::slide) struct Encoding {
    pub(super) metric: Metric,
    pub(super) placements: Vec<Placement>,
    pub(in crate::solvers::slide) start: Position,
    pub(super) key_bits: usize,
    /// The placements on a target or a goal, and how many of them are in use in a won position.
    pub(super) ends: (Vec<u16>, usize),
    pub(super) images: Option<Images>,
    /// For each cell, the steps that enter it and no earlier one: the placement, and all they
    /// enter.
    pub(super) steps_into: Vec<Vec<(u16, u128)>>,
}

/// Where a mirror takes each bit of a set of cells, and each bit of a key.
pub(super) struct Images {
    pub(super) cells: Vec<usize>,
    pub(super) key_bits: Vec<usize>,
}

impl Encoding {
    /// `None` if some move cannot be taken back, a piece is in several parts, or the board is large.
    pub(in crate::solvers::slide) fn new(puzzle: &Puzzle) -> Option<Self> {
        if !puzzle.is_reversible() || puzzle.kinds.iter().any(|kind| !kind.shape.is_connected()) {
            return None;
        }
        let (mut cells, mut features) = (Numbering::default(), Numbering::default());
        let (mut numbers, mut placements) = (FxHashMap::default(), Vec::new());
        for (kind, corner) in all_placements(puzzle) {
            let own = own_cells(puzzle, kind, corner);
            let inner = links(&own).filter(|(_, other)| own.contains(other));
            let mark = is_marked(puzzle, kind).then_some(Feature::Mark(kind, corner));
            numbers.insert((kind, corner), u16::try_from(placements.len()).ok()?);
            placements.push(Placement {
                kind,
                corner,
                cells: cells.add(own.iter().copied())?,
                code: features.add(inner.map(|(a, b)| Feature::link(a, b)).chain(mark))?,
                mask: 0,
                steps: [None; 4],
                surroundings: [0; 2],
                image: placements.len() as u16,
            });
        }
        let mirror = Mirror::find(puzzle).filter(|mirror| {
            let mut kinds = mirror.kinds.iter().enumerate();
            kinds.all(|(kind, &image)| is_marked(puzzle, kind) == is_marked(puzzle, image))
        });
        for ((index, corner), placement) in all_placements(puzzle).zip(&mut placements) {
            let (kind, own) = (&puzzle.kinds[index], own_cells(puzzle, index, corner));
            let alike =
                (0..puzzle.kinds.len()).filter(|&other| puzzle.kinds[other].shape == kind.shape);
            let marks = alike.map(|other| Feature::Mark(other, corner));
            placement.mask =
                features.known(links(&own).map(|(a, b)| Feature::link(a, b)).chain(marks));
            placement.steps =
                Direction::ALL.map(|way| Some(numbers[&(index, kind.step(corner, way)?)]));
            let near: Vec<Corner> = links(&own).map(|link| link.1).collect();
            let around = features.known(links(&near).map(|(a, b)| Feature::link(a, b)));
            placement.surroundings = [cells.known(near.into_iter()), around];
            if let Some(mirror) = &mirror {
                placement.image =
                    numbers[&(mirror.kinds[index], mirror.corner(puzzle, kind, corner))];
            }
        }
        let images = mirror.map(|mirror| Images {
            cells: cells.images(|cell| mirror.cell(puzzle, cell)),
            key_bits: features.images(|feature| match feature {
                Feature::Link(a, b) => {
                    Feature::link(mirror.cell(puzzle, a), mirror.cell(puzzle, b))
                }
                Feature::Mark(kind, corner) => Feature::Mark(
                    mirror.kinds[kind],
                    mirror.corner(puzzle, &puzzle.kinds[kind], corner),
                ),
            }),
        });
        let is_end = |(kind, corner): (usize, Corner)| {
            puzzle.kinds[kind].target == Some(corner) || puzzle.kinds[kind].goals.contains(&corner)
        };
        let ends = all_placements(puzzle).filter(|&it| is_end(it)).map(|it| numbers[&it]).collect();
        let start =
            puzzle.kind_of.iter().zip(&puzzle.start).map(|(&kind, &at)| numbers[&(kind, at)]);
        let start = start.fold([(1 << cells.0.len()) - 1, 0], |[gaps, key], number| {
            let placement = &placements[usize::from(number)];
            [gaps ^ placement.cells, key ^ placement.code]
        });
        let mut steps_into = vec![Vec::new(); cells.0.len()];
        for (placement, from) in placements.iter().zip(0..) {
            for &to in placement.steps.iter().flatten() {
                let entered = placements[usize::from(to)].cells & !placement.cells;
                steps_into[entered.trailing_zeros() as usize].push((from, entered));
            }
        }
        let (metric, key_bits) = (puzzle.metric, features.0.len());
        let ends = (ends, puzzle.target_count() + puzzle.goals);
        Some(Self { metric, placements, start, key_bits, ends, images, steps_into })
    }

    /// Where a move from one placement to another leads.
    #[inline]
    pub(super) fn after(&self, [gaps, key]: Position, (from, to): (u16, u16)) -> Position {
        let [old, new] = [from, to].map(|number| self.placement(number));
        [gaps ^ old.cells ^ new.cells, key ^ old.code ^ new.code]
    }

    /// The kind of a move, and its corners before and after.
    pub(super) fn kind_move(&self, (from, to): (u16, u16)) -> (usize, Corner, Corner) {
        (self.placement(from).kind, self.placement(from).corner, self.placement(to).corner)
    }

    #[inline]
    pub(super) fn placement(&self, number: u16) -> &Placement {
        &self.placements[usize::from(number)]
    }
}

fn all_placements(puzzle: &Puzzle) -> impl Iterator<Item = (usize, Corner)> {
    let kinds = puzzle.kinds.iter().enumerate();
    kinds.flat_map(|(index, kind)| kind.region.iter().map(move |corner| (index, corner)))
}

fn own_cells(puzzle: &Puzzle, kind: usize, corner: Corner) -> Vec<Corner> {
    puzzle.kinds[kind].shape.on(corner).collect()
}

/// Each of the cells with each of its neighbours.
fn links(cells: &[Corner]) -> impl Iterator<Item = (Corner, Corner)> {
    cells.iter().flat_map(|&cell| {
        Direction::ALL.into_iter().filter_map(move |way| Some((cell, cell.step(way)?)))
    })
}

/// Whether an earlier kind has the same shape.
fn is_marked(puzzle: &Puzzle, kind: usize) -> bool {
    puzzle.kinds[..kind].iter().any(|other| other.shape == puzzle.kinds[kind].shape)
}

/// Gives each of up to 127 things a bit.
struct Numbering<T>(FxHashMap<T, usize>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Copy + Eq + std::hash::Hash> Numbering<T> {
    /// The bits of `things`, or `None` if there are no more for the new ones.
    fn add(&mut self, mut things: impl Iterator<Item = T>) -> Option<u128> {
        things.try_fold(0, |bits, thing| {
            let next = self.0.len();
            let bit = *self.0.entry(thing).or_insert(next);
            (bit < 127).then(|| bits | 1 << bit)
        })
    }

    /// The bits of those of `things` that have one.
    fn known(&self, things: impl Iterator<Item = T>) -> u128 {
        things.filter_map(|thing| self.0.get(&thing)).fold(0, |bits, bit| bits | 1 << bit)
    }

    /// For each bit, the bit of the image of its thing.
    fn images(&self, image: impl Fn(T) -> T) -> Vec<usize> {
        let mut images = vec![0; self.0.len()];
        self.0.iter().for_each(|(&thing, &bit)| images[bit] = self.0[&image(thing)]);
        images
    }
}
