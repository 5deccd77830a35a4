//! Every position within reach of a level, with its distance from the goal in moves.

use super::board::Board;
use super::corner::Corner;
use super::dense::{self, Layout};
use super::puzzle::Puzzle;
use super::sparse::Store;
use crate::model::budget::Meter;
use crate::rules::Position;
use crate::{Budget, Cell, Level, Metric, Stop};

/// What [`state_space`] finds. None of it depends on how the search works, but for the order within
/// a layer.
pub(crate) struct StateSpace {
    puzzle: Puzzle,
    positions: u32,
    /// For each distance, the number of positions that are no further.
    ends: Vec<usize>,
    /// The positions, nearest first.
    list: List,
}

enum List {
    Dense(Layout, Vec<u64>),
    Sparse(Vec<Corner>),
}

/// Explores all that moves can make of a level, won positions included. Positions that differ only
/// by swapping identical pieces count as one, and mirror images as two.
///
/// Returns `None` if there are more than `max_positions`.
///
/// # Panics
/// If a piece is one-way or bound for "out", as distances are measured backward from the goal.
pub(crate) fn state_space(level: &Level, max_positions: u32) -> Option<StateSpace> {
    let puzzle =
        Puzzle::new(&Position::new(level), Metric::Moves).expect("there are no colored floors");
    assert!(puzzle.is_reversible());
    let Some(layout) = Layout::new(&puzzle) else {
        return sparse_state_space(puzzle, max_positions).ok();
    };
    let dense::Layers { positions, words, ends } =
        dense::layers(&puzzle, &layout, max_positions as usize)?;
    Some(StateSpace { puzzle, positions: positions as u32, ends, list: List::Dense(layout, words) })
}

impl StateSpace {
    /// The number of positions.
    pub(crate) fn positions(&self) -> u32 {
        self.positions
    }

    /// The greatest distance from the goal, or `None` if the goal is out of reach.
    pub(crate) fn farthest(&self) -> Option<u32> {
        (self.ends.len() as u32).checked_sub(1)
    }

    /// The positions whose shortest solution has this length, in no fixed order. Each is the
    /// top-left corner of every piece, in the level's order. Identical pieces that share a region
    /// keep their reading order: the one that starts first, row by row, has the first corner.
    pub(crate) fn layer(&self, distance: u32) -> impl ExactSizeIterator<Item = Vec<Cell>> {
        let distance = distance as usize;
        let start = self.ends.get(distance.wrapping_sub(1)).copied().unwrap_or(0);
        (start..self.ends.get(distance).copied().unwrap_or(0)).map(|index| self.corners(index))
    }

    fn corners(&self, index: usize) -> Vec<Cell> {
        let count = self.puzzle.pieces.len();
        let by_slot = match &self.list {
            List::Dense(layout, words) => layout.position(words, index),
            List::Sparse(corners) => corners[index * count..][..count].to_vec(),
        };
        let mut corners = vec![Cell::default(); count];
        for (&piece, corner) in self.puzzle.pieces.iter().zip(by_slot) {
            corners[piece] = corner.into();
        }
        corners
    }
}

fn sparse_state_space(puzzle: Puzzle, max_positions: u32) -> Result<StateSpace, Stop> {
    let budget = Budget::of_states(max_positions.into());
    let mut meter = Meter::start(&budget);
    let [mut all, mut by_distance] = [0; 2].map(|_| Store::new(&puzzle, &meter, 0));
    all.add_root(&puzzle.start, &mut meter)?;
    fill(&puzzle, &mut all, &mut meter)?;
    let mut meter = Meter::start(&budget);
    for position in all.positions().filter(|position| puzzle.is_won(position)) {
        by_distance.add_root(position, &mut meter)?;
    }
    let ends = fill(&puzzle, &mut by_distance, &mut meter)?;
    let list = List::Sparse(by_distance.positions().flatten().copied().collect());
    Ok(StateSpace { positions: all.len() as u32, ends, list, puzzle })
}

/// Adds all that the stored positions lead to, breadth first, and returns where each layer ends.
fn fill(puzzle: &Puzzle, store: &mut Store<'_>, meter: &mut Meter<'_>) -> Result<Vec<usize>, Stop> {
    let (mut board, mut ends, mut start) = (Board::new(puzzle), Vec::new(), 0);
    while start < store.len() {
        let end = store.len();
        for index in start..end {
            store.add_children(index, &mut board, meter)?;
        }
        ends.push(end);
        start = end;
    }
    Ok(ends)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, PieceSpec, Rule, Target};

    /// A level with one piece for each letter, of which `A` has the target.
    fn level(rows: &str, cars: bool, target: Cell) -> Level {
        let rows: Vec<&str> = rows.split('/').collect();
        let mut builder = Level::builder(rows[0].len() as u32, rows.len() as u32);
        for letter in 'A'..='Z' {
            let in_row = |(row, y): (&&str, u32)| {
                row.match_indices(letter).map(|(x, _)| Cell::new(x as u32, y)).collect::<Vec<_>>()
            };
            let (id, cells) =
                (letter.to_string(), rows.iter().zip(0..).flat_map(in_row).collect::<Vec<_>>());
            let Some(last) = cells.last() else { continue };
            let along = if last.y == cells[0].y { "LR" } else { "UD" };
            let directions: crate::Directions = if cars { along } else { "UDLR" }.parse().unwrap();
            let spec = PieceSpec::rigid(&id, &cells).directions(directions);
            builder.piece(if letter == 'A' { spec.target(Target::Cell(target)) } else { spec });
        }
        builder.rule(Rule::Slide);
        builder.build().unwrap()
    }

    fn with_corners(level: &Level, corners: &[Cell]) -> Level {
        let mut builder = level.to_builder_without_pieces();
        for (piece, to) in level.pieces().zip(corners) {
            let from = Cell::corner(piece.cells());
            let moved = |cell: &Cell| Cell::new(cell.x - from.x + to.x, cell.y - from.y + to.y);
            builder.piece(piece.spec().on(&piece.cells().iter().map(moved).collect::<Vec<_>>()));
        }
        builder.build().unwrap()
    }

    #[test]
    fn both_searches_agree_with_each_other_and_with_the_solver() {
        let klotski = level("HAAI/HAAI/JBBK/JNOK/P..Q", false, Cell::new(1, 3));
        let cars = level("BBC.../..C.DD/AAC..E/F....E/F.GG.E/......", true, Cell::new(4, 2));
        for level in [klotski, cars] {
            let dense = state_space(&level, u32::MAX).unwrap();
            let sparse = sparse_state_space(
                Puzzle::new(&Position::new(&level), Metric::Moves).unwrap(),
                dense.positions(),
            )
            .unwrap();
            assert_eq!(
                (dense.positions(), dense.farthest()),
                (sparse.positions(), sparse.farthest())
            );
            for distance in 0..=dense.farthest().unwrap() + 1 {
                let [mut one, mut other] =
                    [&dense, &sparse].map(|space| space.layer(distance).collect::<Vec<_>>());
                one.sort();
                other.sort();
                assert_eq!(one, other);
                if let Some(corners) = one.first() {
                    let outcome = crate::solve(&with_corners(&level, corners), &Options::default());
                    assert_eq!(outcome.solution().unwrap().moves.len(), distance as usize);
                }
            }
        }
    }

    #[test]
    fn the_bound_is_on_the_true_number_of_positions() {
        let klotski = level("HAAI/HAAI/JBBK/JNOK/P..Q", false, Cell::new(1, 3));
        let open = level(&format!("AB.......{}", "/.........".repeat(8)), false, Cell::new(8, 8));
        for (level, positions) in [(klotski, 25_955), (open, 81 * 80)] {
            assert_eq!(state_space(&level, positions).unwrap().positions(), positions);
            assert!(state_space(&level, positions - 1).is_none());
        }
    }

    #[test]
    fn a_goal_out_of_reach_has_no_distances() {
        let space = state_space(&level("AA.BB", true, Cell::new(3, 0)), 10).unwrap();
        assert_eq!((space.positions(), space.farthest(), space.layer(0).len()), (3, None, 0));
    }
}
