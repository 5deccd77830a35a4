//! The wooden-block coding challenge: which block slides off to the right next?
//!
//! ```
//! use slideout::challenge;
//!
//! let grid = ["X12.", "..X2", ".3.."];
//! assert_eq!(challenge::solve(4, 3, 3, &grid)?, Some(2));
//! # Ok::<(), slideout::Error>(())
//! ```

use crate::model::level::MAX_EXIT_SIDE;
use crate::rules::Position;
use crate::solvers::exit;
use crate::{Budget, Cell, Direction, Error, Level, Piece, format};

/// The lowest-numbered block that can slide right until it is off the board, touching nothing.
///
/// `grid` holds `height` rows of `width` characters: `X` for a wall, `.` for an empty cell, or a
/// digit. Every digit is a block, even one that is not below `nb_blocks`, as real grids have them.
pub fn solve(
    width: usize,
    height: usize,
    nb_blocks: usize,
    grid: &[impl AsRef<str>],
) -> Result<Option<usize>, Error> {
    let _ = nb_blocks;
    match free_blocks(width, height, grid) {
        Some(free) => Ok((free != 0).then(|| free.trailing_zeros() as usize)),
        None => solve_as_level(width, height, grid),
    }
}

/// The fast path: a bit for each free block, or `None` unless the rows are exactly as described.
///
/// A block is held if the next filled cell to the right of one of its cells is not its own.
fn free_blocks(width: usize, height: usize, grid: &[impl AsRef<str>]) -> Option<u16> {
    const WALL: u16 = 1 << 10;
    let sides = 1..=MAX_EXIT_SIDE as usize;
    if grid.len() != height || !sides.contains(&width) || !sides.contains(&height) {
        return None;
    }
    let (mut present, mut held) = (0, WALL);
    for row in grid {
        let row = Some(row.as_ref()).filter(|row| row.len() == width)?;
        let mut previous = 0;
        for byte in row.bytes() {
            let filled = match byte {
                b'.' => continue,
                b'X' => WALL,
                b'0'..=b'9' => 1 << (byte - b'0'),
                _ => return None,
            };
            held |= previous & !filled;
            present |= filled;
            previous = filled;
        }
    }
    Some(present & !held)
}

/// The general way, which also reads looser rows and explains bad ones.
fn solve_as_level(
    width: usize,
    height: usize,
    grid: &[impl AsRef<str>],
) -> Result<Option<usize>, Error> {
    let level = read(width, height, grid)?;
    let (start, budget) = (Position::new(&level), Budget::default());
    let first_free =
        exit::Solver::new(&start, &budget).and_then(|solver| solver.first_free().ok()?);
    Ok(first_free.and_then(|turn| number(level.piece(turn.piece))))
}

/// The lowest block below `nb_blocks` that can shift one cell to the right.
///
/// This is how one published solution reads the challenge. It is here to compare against, not to
/// play with: the block that it names may crash further on.
///
/// ```
/// use slideout::challenge::{solve, solve_one_cell};
///
/// assert_eq!(solve_one_cell(4, 1, 2, &["X0.1"])?, Some(0));
/// assert_eq!(solve(4, 1, 2, &["X0.1"])?, Some(1));
/// # Ok::<(), slideout::Error>(())
/// ```
pub fn solve_one_cell(
    width: usize,
    height: usize,
    nb_blocks: usize,
    grid: &[impl AsRef<str>],
) -> Result<Option<usize>, Error> {
    let level = read(width, height, grid)?;
    Ok(one_cell(&level, Some(nb_blocks)).and_then(number))
}

/// [`solve_one_cell`] for a level. Without `nb_blocks` every piece counts, whatever its label.
#[doc(hidden)]
pub fn one_cell(level: &Level, nb_blocks: Option<usize>) -> Option<Piece<'_>> {
    let counts = |piece: &Piece<'_>| {
        nb_blocks.is_none_or(|limit| number(*piece).is_some_and(|number| number < limit))
    };
    level.pieces().filter(counts).find(|piece| {
        let mut shifted = piece
            .cells()
            .iter()
            .filter_map(|cell| cell.step(Direction::Right, level.width(), level.height()));
        let is_free = |cell: Cell| {
            level
                .lanes(Direction::Right)
                .mark_in_row(cell)
                .is_none_or(|mark| mark as usize == piece.index())
        };
        shifted.all(is_free)
    })
}

fn number(piece: Piece<'_>) -> Option<usize> {
    piece.id().parse().ok()
}

fn read(width: usize, height: usize, grid: &[impl AsRef<str>]) -> Result<Level, Error> {
    let level = format::grid_from_rows(width, height, grid)?;
    let stray = level.pieces().find(|&piece| number(piece).is_none());
    match stray {
        None => Ok(level),
        Some(piece) => {
            let cell = piece.cells()[0];
            let message = format!("{:?} is not a block; a block is a digit", piece.id());
            Err(Error::syntax(message).at(u64::from(cell.y) + 1, u64::from(cell.x) + 1))
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_fast_path_agrees_with_the_general_way() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut fast = 0;
        for _ in 0..20_000 {
            let (width, height) = (rng.random_range(0..7), rng.random_range(0..5));
            let cells: &[u8] = if rng.random_bool(0.9) { b"......X00129" } else { b"..X09x#a \n" };
            let mut row =
                |_| (0..width).map(|_| *cells.choose(&mut rng).unwrap() as char).collect();
            let grid: Vec<String> = (0..height).map(&mut row).collect();
            let width = width + usize::from(rng.random_bool(0.02));
            assert_eq!(
                solve(width, height, 0, &grid),
                solve_as_level(width, height, &grid),
                "{grid:?}"
            );
            fast += usize::from(free_blocks(width, height, &grid).is_some());
        }
        assert!(fast > 10_000);
    }
}
