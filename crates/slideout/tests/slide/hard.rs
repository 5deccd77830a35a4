//! Levels that are large enough for the strong bounds, the frontier search and the bracket.

use slideout::format::read_levels;
use slideout::{Budget, Cell, Game, Level, Metric, Options, Outcome, Replay, Stop, Target};

use super::known::klotski;
use super::levels::Draft;
use super::replayed;
use crate::common;

/// A 15-puzzle that is played at random from its goal.
fn scrambled_tiles(seed: u64) -> Level {
    let mut draft = Draft::tiles(4, 1, |tile| tile);
    draft.scramble(50_000, &mut common::rng(seed));
    draft.build()
}

/// A larger Klotski. The target 1,2 lies beyond a million positions, and 3,4 beyond fifteen.
fn large_klotski(x: u32, y: u32) -> Level {
    let mut draft = Draft::drawn("AAbcd/AAecd/ffghh/ijjkl/imm.l/nop.q", "UDLR");
    draft.blocks[0].target = Some(Target::Cell(Cell::new(x, y)));
    draft.build()
}

#[test]
fn the_answer_is_the_same_with_any_number_of_threads() {
    for level in [scrambled_tiles(1), large_klotski(1, 2)] {
        for max_states in [100_000, u64::MAX] {
            let [alone, together] = [1, 3].map(|threads| {
                let budget = Budget::default().max_states(max_states).threads(threads);
                slideout::attempt(&level, &Options::default().budget(budget))
            });
            assert_eq!(alone, together);
            assert!(max_states < u64::MAX || replayed(&level, Metric::Moves, &alone.outcome).1);
        }
    }
}

#[test]
fn the_bound_of_any_tile_puzzle_is_at_least_its_manhattan_distance() {
    let mut draft = Draft::tiles(12, 1, |tile| tile);
    draft.scramble(50_000, &mut common::rng(1));
    let level = draft.build();
    let distances = level.pieces().map(|tile| match (tile.cells()[0], tile.target()) {
        (at, Some(Target::Cell(goal))) => (at.x.abs_diff(goal.x) + at.y.abs_diff(goal.y)) as usize,
        _ => 0,
    });
    let options = Options::default().budget(Budget::default().max_states(100));
    let Outcome::Unknown(stop) = slideout::solve(&level, &options) else { panic!() };
    assert!(stop.lower_bound >= Some(distances.sum()));
}

#[test]
fn tables_that_a_pack_shares_change_no_answer() {
    let shared = Options::default();
    let mut other_goal = Draft::tiles(4, 1, |tile| tile);
    other_goal.scramble(1000, &mut common::rng(5));
    other_goal.aim_by_play(usize::MAX, &mut common::rng(0));
    for level in [scrambled_tiles(2), scrambled_tiles(3), other_goal.build()] {
        assert_eq!(slideout::solve(&level, &shared), slideout::solve(&level, &Options::default()));
    }
}

#[test]
fn a_search_that_runs_out_brackets_the_shortest_solution_and_shows_a_win() {
    let [states, memory] =
        [Budget::default().max_states(200_000), Budget::default().max_memory(6 << 20)];
    for (level, budget, reason) in [
        (large_klotski(3, 4), states.clone(), Stop::States),
        (large_klotski(3, 4), memory, Stop::Memory),
        (scrambled_tiles(1), states.max_states(30_000), Stop::States),
    ] {
        let attempt = slideout::attempt(&level, &Options::default().budget(budget));
        let Outcome::Unknown(undecided) = attempt.outcome else { panic!("{attempt:?}") };
        let best = attempt.best.expect("a win is found");
        assert_eq!(slideout::verify(&level, &best), Replay::Won);
        assert_eq!((undecided.reason, undecided.upper_bound), (reason, Some(best.len())));
        assert!(undecided.lower_bound < undecided.upper_bound);
    }
}

#[test]
fn a_game_shows_a_win_from_where_it_stands() {
    let mut game = Game::new(&klotski());
    game.play(&game.hint(&Options::default()).unwrap().next.unwrap()).unwrap();
    let attempt = game.attempt(&Options::default().budget(Budget::default().max_states(9_000)));
    attempt.best.expect("a win is found").iter().for_each(|turn| game.play(turn).unwrap());
    assert!(game.is_won());
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_of_fifteen_puzzles() {
    let options = Options::default();
    for level in read_levels(&common::corpus("korf100.jsonl")).unwrap().iter().step_by(10) {
        let meta: serde_json::Value = serde_json::from_str(level.meta().unwrap()).unwrap();
        let known = meta["moves"].as_u64().unwrap() as usize;
        assert_eq!(
            replayed(level, Metric::Moves, &slideout::solve(level, &options)),
            (known, true)
        );
    }
}
