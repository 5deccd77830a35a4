//! Text that could pass for another puzzle is refused or warned of.

use slideout::format::{LevelReader, ReadOptions};

use crate::{ids, parse, refused};

#[test]
fn what_is_no_cell_does_not_become_one() {
    refused("[[1, null], [2, 3]]", (1, 6), "null is not a cell");
    refused(r#"{"grid": [" 1X", "2. "]}"#, (1, 12), "indentation or cells");
    refused("```\nX0.1\n```\nDone\n", (4, 1), "code fence");
    refused("IBBx..I..LDDJAAL..J.KEEMFFK..MGGHHMH", (1, 1), "--format rush-hour");
}

#[test]
fn a_doubtful_title_or_label_gets_a_warning() {
    for (text, warning) in [
        ("target A: 1,1\nA..\n...", "\"targets:\""),
        ("rule = slide\nA..", "\"rule:\""),
        ("X00X,\nX11X,", "label of one piece"),
        ("# Level 1\n1 . 2\n. 3 .", "if it is a title"),
    ] {
        assert!(parse(text).warnings.concat().contains(warning), "{text}");
    }
}

#[test]
fn a_word_above_a_key_is_a_title_and_comments_may_follow_rows() {
    assert_eq!(parse("Klotski\ntargets: A 1,0\nA.").level.name(), Some("Klotski"));
    assert_eq!(ids(&parse("grid = [\n \"X0.1\",  # top\n \"X0..\",\n]").level), ["0", "1"]);
}

#[test]
fn a_broken_first_line_does_not_stop_a_pack() {
    for good in ["IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", r#"{"grid": ["0."]}"#] {
        for broken in ["oops", "IBB?ooIooLDDJAALooJoKEEMFFKooMGGHHHM"] {
            let pack = format!("{broken}\n{good}\n{good}\n");
            let read = LevelReader::new(pack.as_bytes(), ReadOptions::default())
                .map(|text| text.parse().is_ok());
            assert_eq!(read.collect::<Vec<_>>(), [false, true, true], "{pack}");
        }
    }
}
