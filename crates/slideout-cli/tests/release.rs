//! What release 0.1.0 stored still opens, and what it answered still holds.
#![cfg(target_os = "linux")]

use std::fs;

use serde_json::Value;
use slideout::format::{LevelReader, ReadOptions, read_level, to_json};

use crate::common::{root, shell, slideout};

const RELEASE: &str = "crates/slideout-cli/tests/release-0.1";

fn stored(file: &str) -> String {
    fs::read_to_string(root().join(RELEASE).join(file)).unwrap()
}

/// A file without a byte-order mark needs its encoding named, unless that is UTF-8.
fn encoding(name: &str) -> Option<&'static str> {
    (name == "windows-1252.csv").then_some("windows-1252")
}

fn level_files() -> Vec<String> {
    let entries = fs::read_dir(root().join(RELEASE).join("levels")).unwrap();
    let names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(names.len(), 8);
    names
}

#[test]
fn stored_levels_open_whole() {
    for name in level_files() {
        let file = fs::File::open(root().join(RELEASE).join("levels").join(&name)).unwrap();
        let encoding = encoding(&name).map(|label| label.parse().unwrap());
        let texts: Vec<_> =
            LevelReader::new(file, ReadOptions::default().encoding(encoding)).collect();
        let released = stored(&format!("read/{name}.jsonl"));
        assert_eq!(texts.len(), released.lines().count(), "{name}");
        for (text, released) in texts.iter().zip(released.lines()) {
            let level = text.parse_fully().unwrap().level;
            assert_eq!(level, read_level(released).unwrap(), "{name}");
            let value = |json: &str| serde_json::from_str::<Value>(json).unwrap();
            assert_eq!(value(&to_json(&level)), value(released), "{name}");
        }
    }
}

#[test]
fn stored_solutions_still_win_and_are_still_shortest() {
    for name in level_files() {
        for ending in ["txt", "jsonl"] {
            let files = [
                format!("{RELEASE}/levels/{name}"),
                format!("{RELEASE}/solutions/{name}.{ending}"),
            ];
            let mut args = vec!["verify", "--shortest", &files[0], &files[1]];
            args.extend(encoding(&name).iter().flat_map(|label| ["--encoding", label]));
            let run = slideout(&args, "");
            assert_eq!(run.code, Some(0), "{files:?}: {run:?}");
        }
    }
}

#[test]
fn a_seed_still_gives_its_levels() {
    for line in stored("seeds.txt").lines() {
        let (digest, flags) = line.split_once(' ').unwrap();
        let run = shell(&format!("slideout generate {flags} | sha256sum"), "");
        assert_eq!(&run.stdout[..digest.len()], digest, "{flags}: {}", run.stderr);
    }
}

#[test]
fn every_flag_is_still_there() {
    for line in stored("flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = slideout(&[command, "-h"], "").stdout;
        let words: Vec<&str> = help.split([' ', ',', '\n']).collect();
        flags.split(' ').for_each(|flag| assert!(words.contains(&flag), "{command} {flag}"));
    }
}

/// Keys that must stay with their type, but whose wording or amount of work may change.
const MAY_CHANGE: [&str; 6] = ["error", "lower_bound", "message", "path", "reason", "states"];

fn assert_kept(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let place = format!("{place}, {key}");
                let new = new.get(key).unwrap_or_else(|| panic!("{place} is gone"));
                if MAY_CHANGE.contains(&key.as_str()) {
                    assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{place}");
                } else {
                    assert_kept(old, new, &place);
                }
            }
        }
        // A later release may warn of more.
        (Value::Array(old), Value::Array(new))
            if old.len() == new.len() || (place.ends_with("warnings") && old.len() < new.len()) =>
        {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, place));
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn answers_keep_their_exit_codes_and_their_keys() {
    for line in stored("answers.jsonl").lines() {
        let old: Value = serde_json::from_str(line).unwrap();
        let (args, input) = (old["args"].as_str().unwrap(), old["input"].as_str().unwrap());
        let run = slideout(&args.split(' ').collect::<Vec<_>>(), input);
        assert_eq!(old["code"], run.answer().0, "{args} on {input}");
        assert_kept(&old["answers"], &run.json().into(), &format!("{args} on {input}"));
    }
}
