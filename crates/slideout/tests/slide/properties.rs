//! The engine against the naive search, in every metric.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use slideout::{Cell, Options, Outcome, Proof, Target};

use super::levels::{BLOCKS, CARS, Draft, ODD};
use super::naive::{Answer, Naive};
use super::{METRICS, replayed};
use crate::common;

const FREE: &[&str] = &["UDLR"];
const TWO_WAY: &[&str] = &["UDLR", "RLDU", "LR", "UD"];
const ONE_WAY: &[&str] = &["UDLR", "UDLR", "R", "D", "UL", "LRD", "UDR"];

/// Compares the searches on `count` levels, and makes sure that most were small enough to compare.
fn compare(count: u64, make: impl Fn(&mut ChaCha8Rng) -> Draft) {
    let scale = std::env::var("SLIDEOUT_SOAK").map_or(1, |scale| scale.parse().unwrap());
    let mut solved = 0;
    for seed in 0..count * scale {
        let draft = make(&mut common::rng(seed));
        let level = draft.build();
        // Only such a search has to look at every position.
        let counts_all =
            draft.blocks.iter().all(|block| TWO_WAY.contains(&block.directions.as_str()))
                && level.pieces().filter(|piece| piece.target() == Some(Target::Out)).count() == 0;
        for metric in METRICS {
            let Some(expected) = Naive::new(&level, metric).solve(3000) else { break };
            let what = format!("seed {seed}, {metric}: {level:?}");
            let options = Options::default().metric(metric);
            let [shortest, any] =
                [false, true].map(|any| slideout::solve(&level, &options.clone().any(any)));
            match expected {
                Answer::Length(length) => {
                    solved += 1;
                    assert_eq!(replayed(&level, metric, &shortest), (length, true), "{what}");
                    let (found, optimal) = replayed(&level, metric, &any);
                    assert!(found == length || (found > length && !optimal), "{what}");
                }
                Answer::Unsolvable(positions) => {
                    for outcome in [shortest, any] {
                        match outcome {
                            Outcome::Unsolvable(Proof::Exhausted { states, .. }) => {
                                assert!(
                                    states == positions as u64 || !counts_all,
                                    "{states} for {positions}, {what}"
                                );
                            }
                            Outcome::Unsolvable(Proof::Unreachable { .. } | Proof::Parity) => {}
                            other => panic!("{other:?}, {what}"),
                        }
                    }
                }
            }
        }
    }
    assert!(solved >= count * scale / 2, "only {solved} solutions were compared");
}

fn small(shapes: &[super::levels::Shape], directions: &[&str], rng: &mut ChaCha8Rng) -> Draft {
    let mut draft = Draft::new(rng.random_range(3..=5), rng.random_range(3..=4));
    draft.add(shapes.choose(rng).unwrap(), (0, 0), directions.choose(rng).unwrap());
    draft.add_walls(rng.random_range(0..3), rng);
    draft.fill(shapes, directions, rng.random_range(2..6), rng);
    draft
}

fn aimed(mut draft: Draft, rng: &mut ChaCha8Rng) -> Draft {
    draft.aim_by_play(rng.random_range(1..=4), rng);
    if rng.random_bool(0.3) {
        draft.aim_anywhere(0, rng);
    }
    draft
}

#[test]
fn odd_shapes() {
    compare(120, |rng| aimed(small(ODD, TWO_WAY, rng), rng));
}

#[test]
fn cars() {
    compare(80, |rng| {
        let mut draft = Draft::new(rng.random_range(5..=7), 6);
        draft.add_walls(rng.random_range(0..3), rng);
        draft.fill(CARS, &[], rng.random_range(5..10), rng);
        aimed(draft, rng)
    });
}

#[test]
fn one_way_pieces() {
    compare(150, |rng| aimed(small(ODD, ONE_WAY, rng), rng));
}

#[test]
fn pieces_that_leave() {
    compare(200, |rng| {
        let directions = *[FREE, TWO_WAY, ONE_WAY].choose(rng).unwrap();
        let mut draft = Draft::new(5, rng.random_range(4..=5));
        let inner =
            |cell: &Cell| (1..4).contains(&cell.x) && (1..draft.height - 1).contains(&cell.y);
        let rim: Vec<Cell> = draft.free_cells().into_iter().filter(|cell| !inner(cell)).collect();
        draft.walls = rim.into_iter().filter(|_| rng.random_bool(0.75)).collect();
        draft.fill(ODD, directions, rng.random_range(1..4), rng);
        draft.aim_by_play(rng.random_range(0..2), rng);
        // With no target at all, every piece must leave.
        for block in draft.blocks.iter_mut().take(rng.random_range(0..3)) {
            block.target = Some(Target::Out);
        }
        draft
    });
}

#[test]
fn two_targets_on_pieces_of_one_shape() {
    compare(80, |rng| {
        let (mut draft, shape) = (Draft::new(4, 3), BLOCKS[rng.random_range(0..3)]);
        draft.add(shape, (0, 0), "UDLR");
        draft.add(shape, (2, 1), "UDLR");
        draft.fill(BLOCKS, FREE, rng.random_range(2..4), rng);
        draft.aim_anywhere(0, rng);
        draft.blocks[1].target = Some(Target::Cell(Cell::new(0, 0)));
        draft
    });
}

#[test]
fn a_target_for_every_piece() {
    compare(100, |rng| {
        let mut draft = small(ODD, TWO_WAY, rng);
        draft.aim_by_play(usize::MAX, rng);
        if rng.random_bool(0.3) {
            draft.aim_anywhere(0, rng);
        }
        draft
    });
}

#[test]
fn levels_that_are_solved_from_the_start() {
    compare(20, |rng| {
        let mut draft = small(ODD, ONE_WAY, rng);
        for block in draft.blocks.iter_mut().take(rng.random_range(1..4)) {
            block.target = Some(Target::Cell(block.corner()));
        }
        draft
    });
}

/// A board whose rules and goal are the same in a mirror, wherever its pieces start.
fn symmetric(rng: &mut ChaCha8Rng) -> Draft {
    let (width, height) = *[(3, 4), (4, 4), (5, 3), (3, 3)].choose(rng).unwrap();
    let mut draft = Draft::new(width, height);
    let shape = BLOCKS[rng.random_range(0..2) * 2 + (width as usize + 1) % 2];
    let middle = (width - 1) / 2;
    draft.add(shape, (middle, 0), "UDLR");
    let low = Cell::new(middle, height - 1 - shape.last().unwrap().1);
    draft.blocks[0].target =
        Some(if rng.random_bool(0.2) { Target::Out } else { Target::Cell(low) });
    if rng.random_bool(0.4) {
        let y = rng.random_range(0..height);
        draft.walls = vec![Cell::new(0, y), Cell::new(width - 1, y)];
    }
    if rng.random_bool(0.3) && draft.add(ODD[3], (0, height - 2), "UDLR") {
        draft.add(&[(0, 0), (1, 0), (1, 1)], (width - 2, height - 2), "UDLR");
    }
    draft.fill(BLOCKS, FREE, rng.random_range(1..4), rng);
    draft.scramble(rng.random_range(0..2) * 50, rng);
    draft
}

#[test]
fn symmetric_boards() {
    compare(200, symmetric);
}

#[test]
fn nearly_symmetric_boards() {
    compare(150, |rng| {
        let mut draft = symmetric(rng);
        let last = draft.blocks.len() - 1;
        match rng.random_range(0..4) {
            0 => draft.add_walls(1, rng),
            1 => draft.blocks[last].directions = (*["UDL", "UD", "LR"].choose(rng).unwrap()).into(),
            2 => draft.aim_anywhere(0, rng),
            _ => draft.aim_anywhere(last, rng),
        }
        draft
    });
}

#[test]
fn small_levels_in_the_last_cells_of_the_largest_board() {
    compare(30, |rng| {
        let mut draft = aimed(small(ODD, ONE_WAY, rng), rng);
        if rng.random_bool(0.5) {
            draft.blocks[0].target = Some(Target::Out);
        }
        draft.in_corner_of(64, 64)
    });
}

#[test]
fn crowded_boards_of_more_than_64_cells() {
    compare(60, |rng| {
        let mut draft = Draft::new(rng.random_range(9..=12), rng.random_range(8..=9));
        draft.add_walls(rng.random_range(0..30), rng);
        let (shapes, directions) =
            *[(CARS, &[][..]), (&ODD[3..], TWO_WAY), (&ODD[1..], ONE_WAY)].choose(rng).unwrap();
        draft.fill(shapes, directions, 3, rng);
        aimed(draft, rng)
    });
}

#[test]
fn open_boards_of_more_than_64_cells() {
    compare(20, |rng| {
        let mut draft = Draft::new(rng.random_range(10..=12), 9);
        draft.add_walls(12, rng);
        draft.fill(ODD, [FREE, ONE_WAY].choose(rng).unwrap(), draft.free_cells().len() - 3, rng);
        aimed(draft, rng)
    });
}
