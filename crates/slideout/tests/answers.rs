//! A win in hand is a win, and what a level states is held against it.

use serde_json::{Value, json};
use slideout::report::json as as_json;
use slideout::{
    Budget, DeadEnds, Game, Level, Metric, Options, Outcome, Replay, Warning, attempt, check, hint,
    solve, verify,
};

/// Wins are easy to find here, but the proof of the shortest takes far more positions.
const ROOMY: &str =
    "targets: A 5,4; B 0,4; C 5,0; D 0,0; E 2,4; F 3,0\nA.F..B\n.GG.H.\nI..JH.\nI.KK..\nC..E.D";
/// The red car gets out in 3 moves.
const THREE_MOVES: &str = "oBBDoooooDooAAoDoooooooooCCCoooooooo";

/// Enough to find a win of `ROOMY`.
const STATES: u64 = 20_000;

fn hard() -> Level {
    ROOMY.parse().unwrap()
}

fn within(states: u64) -> Options {
    Options::default().budget(Budget::default().max_states(states))
}

fn with_meta(text: &str, meta: Value) -> Level {
    let mut builder = text.parse::<Level>().unwrap().to_builder();
    builder.meta(meta.to_string());
    builder.build().unwrap()
}

/// What `check` makes of the stated length: a warning's true length, and the unconfirmed one.
fn judged(level: &Level, options: &Options) -> (Option<Option<usize>>, Option<usize>) {
    let report = check(level, options);
    let wrong = report.warnings.iter().find_map(|warning| match warning {
        Warning::WrongLength { shortest, .. } => Some(*shortest),
        _ => None,
    });
    (wrong, report.unconfirmed_length)
}

#[test]
fn check_and_hints_accept_a_win_that_solve_does_not() {
    let (level, options) = (hard(), within(STATES));
    let tried = attempt(&level, &options);
    let (Outcome::Unknown(stop), Some(best)) = (tried.outcome, tried.best) else { panic!() };

    let report = check(&level, &options);
    let found = report.outcome.solution().unwrap();
    assert_eq!((&found.moves, found.optimal), (&best, false));
    assert_eq!(Some(found.lower_bound), stop.lower_bound);
    assert!(report.move_difficulty.is_some() && report.dead_ends == Some(DeadEnds::No));

    let next = hint(&level, &options);
    let answers = [json!(as_json::report(&level, &report)), json!(as_json::hint(&level, &next))];
    assert_eq!(next.unwrap().next.as_ref(), best.first());
    for answer in answers {
        assert_eq!(
            json!([answer["verdict"], answer["optimal"], answer["lower_bound"]]),
            json!(["solved", false, found.lower_bound])
        );
    }
}

#[test]
fn a_game_keeps_its_win_when_a_later_search_finds_none() {
    let mut game = Game::new(&hard());
    let length = game.hint(&within(STATES)).unwrap().remaining.unwrap();
    let mut before = length + 1;
    while !game.is_won() {
        assert_eq!(game.can_win(&within(0)), Ok(true));
        let hint = game.hint(&within(0)).unwrap();
        assert!(hint.remaining.unwrap() < before && hint.lower_bound <= hint.remaining);
        before = hint.remaining.unwrap();
        game.play(&hint.next.unwrap()).unwrap();
    }
}

#[test]
fn a_level_with_doors_gets_a_quick_win_unless_the_shortest_is_asked_for() {
    let level: Level = include_str!("../../../examples/color-jam.json").parse().unwrap();
    let (quick, any) = (Options::default(), Options::default().any(true));
    let outcome = solve(&level, &quick);
    let found = outcome.solution().unwrap();
    assert_eq!(verify(&level, &found.moves), Replay::Won);
    assert!((level.piece_count()..=found.moves.len()).contains(&found.lower_bound));
    assert_eq!(outcome, solve(&level, &any));
    assert_eq!(outcome, check(&level, &quick).outcome);
    assert!(!quick.seeks_shortest(&level) && any.shortest(true).seeks_shortest(&level));
}

#[test]
fn a_stated_length_is_checked_under_every_rule_metric_and_spelling() {
    let default = Options::default();
    for stated in [json!(5), json!(5.0), json!("5")] {
        assert_eq!(judged(&with_meta("0.1", json!({"moves": stated})), &default).0, Some(Some(2)));
    }
    assert_eq!(judged(&with_meta("0.1", json!({"moves": 2})), &default), (None, None));
    assert_eq!(judged(&with_meta("0X", json!({"moves": 1})), &default), (Some(None), None));
    for options in [default.clone().any(true), default.metric(Metric::Steps)] {
        let stating = |moves| judged(&with_meta(THREE_MOVES, json!({"moves": moves})), &options);
        let wrong = (Some(Some(3)), None);
        assert_eq!([stating(2), stating(3), stating(4)], [wrong, (None, None), wrong]);
    }
}

#[test]
fn a_win_in_hand_or_a_lower_bound_refutes_a_stated_length() {
    let options = within(STATES);
    let found = check(&hard(), &options).outcome.solution().unwrap().clone();
    let (least, most) = (found.lower_bound, found.moves.len());
    let stating = |moves: usize| judged(&with_meta(ROOMY, json!({"moves": moves})), &options);
    assert_eq!([stating(least - 1), stating(most + 1)], [(Some(None), None); 2]);
    assert_eq!([stating(least), stating(most)], [(None, Some(least)), (None, None)]);
}

#[test]
fn a_stated_solution_is_a_win_in_hand() {
    let level = hard();
    let win = attempt(&level, &within(STATES)).best.unwrap();
    let moves: Vec<Value> = win.iter().map(|turn| json!(as_json::turn(&level, turn))).collect();
    assert_eq!(check(&level, &within(0)).outcome.solution(), None);
    let report = check(&with_meta(ROOMY, json!({"solution": moves})), &within(0));
    assert_eq!(report.outcome.solution().map(|found| &found.moves), Some(&win));
}

#[test]
fn a_level_that_is_won_at_the_start_has_a_warning() {
    let warnings = |text: &str| check(&text.parse().unwrap(), &Options::default()).warnings;
    assert_eq!(warnings("targets: A 0,0\nA.."), [Warning::WonAtStart]);
    assert_eq!(warnings("rule: glide\ntargets: A 0,0\nA.B"), [Warning::WonAtStart]);
    assert_eq!(warnings("targets: A 1,0\nA.."), []);
}
