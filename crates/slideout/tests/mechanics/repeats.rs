//! Saying the same thing twice changes nothing.

use serde_json::{Value, json};
use slideout::format::to_json;
use slideout::{Fingerprint, Level, Options, Rule, check};

use super::random;
use crate::common;

const LISTS: [&str; 6] = ["walls", "deflectors", "fences", "doors", "floors", "goals"];

#[test]
fn a_level_with_each_fixture_listed_twice_is_the_same_puzzle() {
    let (mut rng, mut repeated) = (common::rng(1), [0; LISTS.len()]);
    for rule in [Rule::Exit, Rule::Slide, Rule::Glide].repeat(100) {
        let level = random::level(&mut rng, rule, 0.5);
        let mut text: Value = serde_json::from_str(&to_json(&level)).unwrap();
        for (key, count) in LISTS.iter().zip(&mut repeated) {
            if let Some(Value::Array(items)) = text.get_mut(key) {
                items.extend(items.clone());
                *count += 1;
            }
        }
        let twice: Level = text.to_string().parse().unwrap();
        let answer = |level: &Level| {
            let report = check(level, &Options::default());
            let length = report.outcome.solution().map(|found| found.moves.len());
            (report.outcome.verdict(), length, report.fill, Fingerprint::of(level))
        };
        assert_eq!(answer(&twice), answer(&level), "{text}");
    }
    assert!(repeated.iter().all(|&count| count > 30), "{repeated:?}");
}

#[test]
fn doors_may_overlap_only_if_they_admit_the_same() {
    let with_second = |door: Value| {
        let first = json!({"cells": [[1, 0], [1, 1], [1, 1]], "side": "R", "colors": ["a", "b"]});
        let level = json!({"rule": "slide", "width": 2, "height": 2, "doors": [first, door],
            "pieces": [{"id": "p", "cells": [[0, 0]], "color": "a"}]});
        level.to_string().parse::<Level>()
    };
    let same = with_second(json!({"cells": [[1, 0]], "side": "R", "colors": ["b", "a"]})).unwrap();
    assert!(slideout::solve(&same, &Options::default()).solution().is_some());
    for other in [
        json!({"cells": [[1, 0]], "side": "R", "colors": ["a"]}),
        json!({"cells": [[1, 0]], "side": "R", "colors": ["a", "b"], "needs": {"exits": 1}}),
    ] {
        assert!(with_second(other).unwrap_err().message().contains("a different door"));
    }
}
