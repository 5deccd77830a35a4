//! An optimistic relaxation, which proves without a search that some pieces never leave.
//!
//! It starts by assuming that nothing moves. Then it lets each group go wherever it can without
//! entering a cell that another covers *wherever* that one goes, and takes every exit that this
//! opens, until nothing changes. No real play does more.

use super::board::Board;
use super::cell_set::CellSet;
use super::mover::Mover;
use crate::Stop;
use crate::model::budget::Meter;
use crate::rules::Position;

/// The position with all that might leave taken off the board. It is not one that play reaches.
pub(super) fn take_every_exit(
    board: &Board<'_>,
    start: &Position,
    meter: &mut Meter<'_>,
) -> Result<Position, Stop> {
    let (mut position, level) = (start.clone(), board.level);
    // For each group, the cells that it covers wherever it goes.
    let mut cores = vec![CellSet::default(); level.piece_count()];
    for piece in start.pieces() {
        cores[level.group_of(piece)] =
            cores[level.group_of(piece)] | board.cells(start.cells(piece));
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        meter.spend(0)?;
        for piece in position.groups().collect::<Vec<_>>() {
            let own = cores[level.group_of(piece)];
            let taken = cores.iter().fold(own, |all, &core| all ^ core);
            let mover = Mover::new(board, &position, piece, taken, true);
            let mut core =
                mover.placements.iter().fold(own, |core, placement| core & placement.cells);
            if let Some(exit) = mover.exits.first() {
                let mut state = position.state().clone();
                let leaver = &mut state.pieces[exit.piece];
                match position.colors(exit.piece).len() {
                    0 | 1 => {
                        (leaver.gone, core) =
                            (true, core & !board.cells(position.cells(exit.piece)))
                    }
                    _ => leaver.shed += 1,
                }
                position.set_state(&state);
            }
            has_changed |= core != own || !mover.exits.is_empty();
            cores[level.group_of(piece)] = core;
        }
    }
    Ok(position)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::solvers::agreement::random;
    use crate::solvers::general;
    use crate::solvers::task::Task;
    use crate::{Options, Rule, Verdict};

    #[test]
    fn what_it_leaves_on_the_board_no_play_can_remove() {
        let (mut rng, options) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Options::default());
        let mut proofs = 0;
        for _ in 0..4000 {
            let level = random::level(&mut rng, Rule::Slide, 0.6);
            let start = Position::new(&level);
            let end = take_every_exit(
                &Board::new(&level).unwrap(),
                &start,
                &mut Meter::start(&options.budget),
            );
            if !level.has_chosen_targets() && !end.unwrap().is_won() {
                let verdict = general::solve(&Task::new(&start, &options), false).verdict();
                assert_eq!(verdict, Verdict::Unsolvable, "{}", slideout::format::to_json(&level));
                proofs += 1;
            }
        }
        assert!(proofs > 200, "{proofs}");
    }
}
