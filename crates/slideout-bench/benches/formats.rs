//! Reading levels: a JSON pack against `serde_json::Value`, and how large grids scale.

use std::hint::black_box;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use slideout::format::{LevelReader, ReadOptions, read_level};
use slideout_bench::{Goal, corpus, race, report_ratio};

type Labeller = fn(usize) -> String;

fn main() {
    json_pack();
    let labels: [(&str, Labeller); 3] = [
        ("numbers", |index| index.to_string()),
        ("short words", |index| format!("p{index}")),
        ("long words", |index| format!("piece_{index}")),
    ];
    for (what, label) in labels {
        grids(&format!("{what} in order"), label, false);
        grids(&format!("{what} shuffled"), label, true);
    }
}

fn json_pack() {
    let Some(path) = corpus("arrows.jsonl") else { return };
    let text = std::fs::read_to_string(path).expect("the corpus can be read");
    let texts = || LevelReader::new(text.as_bytes(), ReadOptions::default());
    let [levels, cutting, values] = race(
        30,
        [
            &mut || assert_eq!(texts().filter(|text| text.parse_fully().is_ok()).count(), 250),
            &mut || assert_eq!(texts().count(), 250),
            &mut || {
                for line in text.lines() {
                    assert!(black_box(serde_json::from_str::<serde_json::Value>(line)).is_ok());
                }
            },
        ],
    );
    report_ratio(
        "arrows.jsonl: checked levels / serde_json::Value",
        levels,
        values,
        Goal::AtMost(0.5),
    );
    report_ratio("arrows.jsonl: cutting alone / checked levels", cutting, levels, Goal::None);
}

/// CSV grids in which every cell is a piece of its own. The small one is read ten times over and
/// kept, so that both turns last as long and need as much fresh memory.
fn grids(what: &str, label: fn(usize) -> String, shuffled: bool) {
    let [mut read_large, mut read_small] = [(1265, 1), (400, 10)].map(|(side, copies)| {
        let mut labels: Vec<String> = (0..side * side).map(label).collect();
        if shuffled {
            labels.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        }
        let text: String = labels.chunks(side).map(|row| row.join(",") + "\n").collect();
        move || {
            let levels: Vec<_> = (0..copies).flat_map(|_| read_level(&text)).collect();
            let pieces: usize = levels.iter().map(|level| level.piece_count()).sum();
            assert_eq!(pieces, copies * side * side);
        }
    });
    let [large, small] = race(5, [&mut read_large, &mut read_small]);
    report_ratio(&format!("ten times the cells, {what}"), large, small / 10, Goal::AtMost(12.0));
}
