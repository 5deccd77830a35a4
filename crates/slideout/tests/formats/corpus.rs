//! The corpus, read and written again.

use crate::common;
use slideout::format::{read_level, read_levels, to_json};

#[test]
#[ignore = "needs the corpus"]
fn every_level_reads_and_comes_back_from_json() {
    let files = [
        ("arrows.jsonl", 250),
        ("blocks.jsonl", 300),
        ("irregular.jsonl", 24),
        ("klotski.jsonl", 400),
        ("rush-hour.txt", 18_068),
    ];
    for (file, count) in files {
        let text = common::corpus(file);
        let levels = read_levels(&text).unwrap();
        assert_eq!(levels.len(), count, "{file}");
        for level in levels {
            assert_eq!(read_level(&to_json(&level)).unwrap(), level);
        }
    }
}
