//! The nested style: a snake follows the outline of what is decided, as by the wall-follower rule
//! in a maze. So it runs beside earlier snakes, and turns where they turn.
//!
//! ```text
//! a a a a a a
//! a b b b b b
//! a b c c c c
//! a b c # # #
//! ```

use crate::Direction;
use crate::generate::exit::board::{CellIndex, PartialBoard, Ray};
use crate::generate::random::Random;

/// How many walks are compared for each snake.
pub(super) const DRAWS: u32 = 16;

/// Walks and holds a snake of about `length` cells, with its head where `ray` rests.
pub(super) fn walk(
    board: &mut PartialBoard,
    random: &mut Random,
    ray: Ray,
    [least, length, most]: [u32; 3],
    cells: &mut Vec<CellIndex>,
) {
    let (mut at, mut heading, mut run) = (ray.at, ray.direction.opposite(), 0);
    cells.clear();
    loop {
        cells.push(at);
        board.hold(&[at]);
        let so_far = cells.len() as u32;
        // Whether a step has a decided cell beside it. The cell behind is one of those counted.
        let follows = |direction: Direction| {
            let next = board.step(at, direction);
            board.is_undecided(next) && board.undecided_around(next) < 3
        };
        let weights = Direction::ALL.map(|direction| {
            let next = board.step(at, direction);
            if so_far >= most || !board.can_extend(at, next) {
                return 0;
            }
            let room = board.undecided_around(next);
            // Past its length, a snake only gives its last run two steps, or fills a corridor.
            let may_go_on =
                so_far < length || room == 0 || (direction == heading && (run < 2 || room < 2));
            if !may_go_on || (room == 0 && so_far > 1 && so_far + 1 < least) {
                return 0;
            }
            match (direction == heading, follows(direction)) {
                (true, true) => 400,
                (true, false) => 40,
                (false, _) if so_far == 1 => 0,
                (false, true) if !follows(heading) => 120,
                (false, true) if run >= 2 => 12,
                (false, _) => 2,
            }
        });
        let Some(choice) = random.weighted(&weights) else { return };
        run = if Direction::ALL[choice] == heading { run + 1 } else { 1 };
        heading = Direction::ALL[choice];
        at = board.step(at, heading);
    }
}

/// How good a held walk looks, for each of its cells. It is `lacking` cells too short, and leaves
/// `stranded` cells that no snake can use.
pub(super) fn score(board: &PartialBoard, cells: &[CellIndex], lacking: u32, stranded: u32) -> i64 {
    let is_one_line = |a: CellIndex, b: CellIndex| {
        !board.is_undecided(a) && !board.is_undecided(b) && board.piece_at(a) == board.piece_at(b)
    };
    let mut parallel = 0;
    for step in cells.windows(2) {
        let sides = board.around(step[0]).into_iter().zip(board.around(step[1]));
        let beside = sides.filter(|&(a, b)| a != step[1] && b != step[0]);
        parallel += beside.filter(|&(a, b)| is_one_line(a, b)).count() as i64;
    }
    let (mut nested_bends, mut lone_bends, mut short_runs, mut last_bend) = (0, 0, 0, 0);
    for (place, corner) in (1..).zip(cells.windows(3)) {
        let [before, at, after] = [corner[0], corner[1], corner[2]];
        if before + after == 2 * at {
            continue;
        }
        let wraps_a_corner = board.piece_at(before + after - at).is_some();
        if wraps_a_corner || is_one_line(2 * at - before, 2 * at - after) {
            nested_bends += 1;
        } else {
            lone_bends += 1;
        }
        short_runs += i64::from(place == last_bend + 1) + i64::from(place + 2 == cells.len());
        last_bend = place;
    }
    let flaws = 3 * lone_bends + 5 * short_runs + 2 * i64::from(lacking) + 3 * i64::from(stranded);
    256 * (2 * parallel + nested_bends - flaws) / (cells.len() as i64 + 2)
}
