//! The wooden-block coding challenge: which block slides off to the right next?
//!
//! ```
//! use slideout::challenge;
//!
//! let grid = ["X12.", "..X2", ".3.."];
//! assert_eq!(challenge::solve(4, 3, 3, &grid)?, Some(2));
//! # Ok::<(), slideout::Error>(())
//! ```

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
