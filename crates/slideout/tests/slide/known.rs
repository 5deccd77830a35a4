//! Levels whose answers are published or plain to see.

use slideout::format::read_levels;
use slideout::{Cell, Level, Metric, Options, Outcome, Proof, Target};

use super::levels::Draft;
use super::{METRICS, replayed};
use crate::common;

pub fn klotski() -> Level {
    let mut draft = Draft::drawn("HAAI/HAAI/JBBK/JNOK/P..Q", "UDLR");
    draft.blocks[1].target = Some(Target::Cell(Cell::new(1, 3)));
    draft.build()
}

fn lengths(level: &Level) -> [usize; 3] {
    METRICS.map(|metric| {
        let outcome = slideout::solve(level, &Options::default().metric(metric));
        let (length, optimal) = replayed(level, metric, &outcome);
        assert!(optimal);
        length
    })
}

fn proof(level: &Level) -> Proof {
    match slideout::solve(level, &Options::default()) {
        Outcome::Unsolvable(proof) => proof,
        other => panic!("{other:?}"),
    }
}

#[test]
fn classic_klotski_in_every_metric() {
    assert_eq!(lengths(&klotski()), [81, 90, 116]);
}

#[test]
fn a_piece_shuffles_aside_before_it_leaves() {
    assert_eq!(lengths(&Draft::drawn("XXXXX/X0X../X1.../XXXXX", "UDLR").build()), [2, 3, 3]);
}

#[test]
fn a_level_without_pieces_is_won() {
    assert_eq!(lengths(&Draft::new(3, 3).build()), [0; 3]);
}

#[test]
fn the_hardest_eight_puzzle_takes_31_moves() {
    let mut draft = Draft::drawn("867/254/3.1", "UDLR");
    for (block, tile) in draft.blocks.iter_mut().zip([8, 6, 7, 2, 5, 4, 3, 1]) {
        block.target = Some(Target::Cell(Cell::new((tile - 1) % 3, (tile - 1) / 3)));
    }
    assert_eq!(lengths(&draft.build()), [31; 3]);
    let swapped = [draft.blocks[1].target, draft.blocks[0].target];
    [draft.blocks[0].target, draft.blocks[1].target] = swapped;
    assert_eq!(proof(&draft.build()), Proof::Parity);
}

#[test]
fn a_tile_puzzle_of_any_size_with_two_tiles_swapped_is_refuted_without_a_search() {
    for side in 2..=16 {
        let options = Options::default().budget(slideout::Budget::default().max_states(0));
        let swapped = Draft::tiles(side, 1, |tile| if tile < 2 { 1 - tile } else { tile });
        assert_eq!(slideout::solve(&swapped.build(), &options), Outcome::Unsolvable(Proof::Parity));
    }
}

#[test]
fn a_piece_cannot_leave_by_a_narrow_door() {
    let mut draft = Draft::drawn("XXXXX/XbAAX/X.AA./X...X/XXXXX", "UDLR");
    draft.blocks[1].target = Some(Target::Out);
    assert!(matches!(proof(&draft.build()), Proof::Unreachable { piece: 1, .. }));
}

#[test]
fn an_exhaustive_search_counts_mirror_images_apart() {
    // Two twins cannot share a target, and that target lies on the axis of the mirror.
    let mut twins = Draft::drawn("A.B/.../C.D", "UDLR");
    for block in &mut twins.blocks[..2] {
        block.target = Some(Target::Cell(Cell::new(1, 1)));
    }
    assert!(matches!(proof(&twins.build()), Proof::Exhausted { states: 756, .. }));
}

#[test]
fn a_one_way_piece_cannot_go_back() {
    let mut draft = Draft::drawn("a.b.", "R");
    draft.blocks[1].target = Some(Target::Cell(Cell::new(1, 0)));
    assert!(matches!(proof(&draft.build()), Proof::Unreachable { piece: 1, .. }));
}

#[test]
fn hundreds_of_pieces_that_can_leave_take_a_move_each() {
    let mut draft = Draft::new(64, 64);
    for index in 0..255 {
        draft.add(super::levels::ODD[index as usize % 8], (index % 16 * 4, index / 16 * 4), "UDLR");
    }
    assert_eq!(lengths(&draft.build()), [255; 3]);
}

#[test]
fn many_targets_on_an_open_board_take_a_move_each() {
    for side in [8, 64] {
        let mut draft = Draft::new(side, side);
        for x in 0..7 {
            draft.add(&[(0, 0)], (x, 0), "UDLR");
            draft.blocks[x as usize].target = Some(Target::Cell(Cell::new(x + 1, side - 1)));
        }
        assert_eq!(lengths(&draft.build()), [7, 14, 7 * side as usize]);
    }
}

fn check_corpus(file: &str) {
    let text = common::corpus(file);
    let levels = read_levels(&text).unwrap();
    assert_eq!(levels.len(), text.lines().count());
    for level in levels {
        let meta: serde_json::Value = serde_json::from_str(level.meta().unwrap()).unwrap();
        let known = meta["moves"].as_u64().unwrap() as usize;
        let outcome = slideout::solve(&level, &Options::default());
        assert_eq!(replayed(&level, Metric::Moves, &outcome), (known, true), "{level:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_of_rush_hour() {
    check_corpus("rush-hour.txt");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_of_klotski() {
    check_corpus("klotski.jsonl");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_of_irregular_puzzles() {
    check_corpus("irregular.jsonl");
}
