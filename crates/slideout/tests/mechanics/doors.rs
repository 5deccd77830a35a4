//! Door levels of a shipped game's size.

use std::collections::HashSet;

use slideout::format::{read_levels, to_json};
use slideout::{
    Budget, Game, Level, Options, Outcome, Proof, Replay, Stop, attempt, hint, solve, verify,
};

use super::crowded;
use crate::common;

fn any() -> Options {
    Options::default().any(true)
}

#[test]
fn crowded_levels_are_decided_and_their_evidence_replays() {
    let (mut rng, mut moves, mut pieces, mut proofs) = (common::rng(1), 0, 0, 0);
    for _ in 0..16 {
        let level = crowded::level(&mut rng, 0.86, false);
        match solve(&level, &any()) {
            Outcome::Solved(found) => {
                assert_eq!(verify(&level, &found.moves), Replay::Won);
                (moves, pieces) = (moves + found.moves.len(), pieces + level.piece_count());
            }
            Outcome::Unsolvable(Proof::Stranded(stranded)) => {
                let mut game = Game::new(&level);
                stranded.cleared.iter().for_each(|turn| game.play(turn).unwrap());
                assert!(!stranded.pieces.is_empty());
                assert!(stranded.pieces.iter().all(|&(piece, _)| !game.cells(piece).is_empty()));
                proofs += 1;
            }
            other => panic!("{other:?}"),
        }
    }
    assert!(proofs > 2 && pieces > 40 && moves < 4 * pieces, "{proofs} {moves} {pieces}");
}

fn winnable() -> Level {
    let mut rng = common::rng(2);
    let mut levels = std::iter::repeat_with(|| crowded::level(&mut rng, 0.75, false));
    levels.find(|level| solve(level, &any()).solution().is_some()).unwrap()
}

#[test]
fn hints_lead_to_a_win_without_a_search_for_the_shortest() {
    let mut game = Game::new(&winnable());
    let length = game.hint(&Options::default()).unwrap().remaining.unwrap();
    for remaining in (1..=length).rev() {
        let hint = game.hint(&Options::default()).unwrap();
        assert_eq!(hint.remaining, Some(remaining));
        game.play(&hint.next.unwrap()).unwrap();
    }
    assert!(game.is_won());
}

#[test]
fn hints_that_are_asked_for_afresh_never_repeat_a_position() {
    let mut rng = common::rng(3);
    let levels = std::iter::repeat_with(|| crowded::level(&mut rng, 0.8, false));
    let budget = Budget::default().max_states(200_000);
    let can_be_won =
        |level: &Level| solve(level, &any().budget(budget.clone())).solution().is_some();
    for level in levels.filter(can_be_won).take(4) {
        let (mut game, mut seen) = (Game::new(&level), HashSet::new());
        while !game.is_won() {
            let now = game.to_level();
            assert!(seen.insert(to_json(&now)), "{}", to_json(&level));
            game = Game::new(&now);
            game.play(&hint(&now, &Options::default()).unwrap().next.unwrap()).unwrap();
        }
    }
}

#[test]
fn a_search_for_the_shortest_that_runs_out_keeps_its_first_win() {
    let level = winnable();
    let tried = attempt(
        &level,
        &Options::default().shortest(true).budget(Budget::default().max_states(30_000)),
    );
    let (Outcome::Unknown(undecided), Some(best)) = (tried.outcome, tried.best) else { panic!() };
    assert_eq!((undecided.reason, undecided.upper_bound), (Stop::States, Some(best.len())));
    assert!(undecided.lower_bound >= Some(level.piece_count()));
    assert_eq!(verify(&level, &best), Replay::Won);
}

#[test]
#[ignore = "needs the corpus"]
fn every_level_of_the_pack_is_won() {
    let levels = read_levels(&common::corpus("doors.jsonl")).unwrap();
    assert_eq!(levels.len(), 120);
    for level in levels {
        assert_eq!(verify(&level, &solve(&level, &any()).solution().unwrap().moves), Replay::Won);
    }
}
