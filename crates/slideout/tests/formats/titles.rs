//! A first row with a slip in it never becomes the title unseen, and real titles are quiet.

use slideout::format::ReadOptions;

use super::{parse, parse_with, warned};

#[test]
fn no_slip_in_the_first_row_silently_drops_it() {
    let grids = [
        ("CCDX", "..EE"),
        ("aabc.", "..dd."),
        ("abcd", "e..f"),
        ("QRS...", "..XTT.\n.U...."),
        ("Xaabb", "X.c.."),
        ("XmnoX", "X...X"),
        ("HAAI", "JBBK"),
        ("aeeio", "u...."),
        ("a a b c", ". . d d"),
        ("p1,p1,red", ".,.,p2"),
    ];
    for (row, below) in grids {
        let mut slips = vec![row.replace("...", "…")];
        slips.extend(
            [" # top", " // the first row", " <- exit here", " (top)"]
                .map(|end| format!("{row}{end}")),
        );
        for at in 0..=row.len() {
            for typed in ["", " ", "?", "-", "*", ",", "'", "…", "_", "q"] {
                slips.push([&row[..at], typed, &row[at..]].concat());
                slips.push([&row[..at], typed, row.get(at + 1..).unwrap_or("")].concat());
            }
        }
        for slip in slips {
            let text = format!("{slip}\n{below}");
            if let Ok(parsed) = parse_with(text.as_bytes(), ReadOptions::default()) {
                assert!(parsed.level.name().is_none() || !parsed.warnings.is_empty(), "{text}");
            }
        }
    }
    warned("CCDX # top\n..EE", "line 1: read as a title, but it could be a row");
}

#[test]
fn real_titles_are_quiet_above_rows_of_any_width() {
    for title in [
        "Level 1",
        "level 12",
        "LEVEL 12",
        "# Puzzle 7",
        "My first level",
        "The easy one",
        "Hello, world",
        "A very hard puzzle",
    ] {
        for width in 3..12 {
            let text = format!("{title}\nX1{0}\nX2{0}", ".".repeat(width - 2));
            // As wide as the rows, a title in capitals is refused as a row.
            let Ok(parsed) = parse_with(text.as_bytes(), ReadOptions::default()) else { continue };
            assert_eq!((parsed.level.height(), parsed.warnings), (2, vec![]), "{text}");
        }
    }
}

#[test]
fn a_spreadsheet_may_quote_every_field() {
    let clean = parse("name: One, two\ntargets: A 1,0\nA.\nBX").level;
    for mark in [",", ";", "\t"] {
        for name in ["name: One, two", "One, two"] {
            let rows = [[name, ""], ["targets: A 1,0", ""], ["A", ""], ["B", "X"]];
            let text =
                rows.map(|row| row.map(|field| format!("\"{field}\"")).join(mark)).join("\n");
            let parsed = parse(&text);
            assert_eq!((parsed.level, parsed.warnings), (clean.clone(), vec![]), "{text}");
        }
    }
    assert_eq!(parse("\"3 1 1\",\"\",\"\"\n\"X\",\"0\",\"\"").nb_blocks, Some(1));
    warned("left,middle,right\nX,1,.", "look like headings");
}
