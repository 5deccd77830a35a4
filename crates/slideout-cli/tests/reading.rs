//! The flags that say how to read levels, and the refusals that name them.

use crate::common::{shell, slideout};

#[test]
fn a_refusal_names_the_flag_that_gives_the_other_reading() {
    for (input, flag, length) in [
        (&b"..B.\nAAB.\n....\n....\n"[..], ["--format", "rush-hour"], 2),
        (b"1 2\n0 3\n", ["--format", "tiles"], 1),
        (b"RR.\n", ["--format", "arrows"], 2),
        (b"AAooooooooBoXXooBooooooooooooooooooo\n", ["--red-car", "X"], 2),
        (b"\xd3\xf0\xd3\xf0.\n", ["--encoding", "gbk"], 1),
    ] {
        slideout(&["check"], input).assert_refused(&flag.join(" "));
        let readings = &slideout(&["solve", "--json"], input).json()[0]["readings"];
        if flag[0] != "--encoding" {
            assert_eq!(readings[0][flag[0][2..].replace('-', "_")], flag[1]);
        }

        let sure = slideout(&["solve", "--json", flag[0], flag[1]], input);
        assert_eq!((&sure.json()[0]["length"], sure.stderr.as_str()), (&length.into(), ""));
        assert_eq!(slideout(&["check", "--strict", flag[0], flag[1]], input).code, Some(0));
    }
    slideout(&["solve", "--encoding", "runes"], "").assert_refused("not an encoding");
}

#[test]
fn a_route_in_another_encoding_is_told_to_name_it() {
    let arrows = *b"\xa1\xfc\xa1\xfd";
    slideout(&["route"], arrows).assert_refused("--encoding gbk");
    assert_eq!(slideout(&["route", "--encoding", "gbk"], arrows).answer(), (0, "true\n"));
    assert!(!slideout(&["route"], "U¡").stderr.contains("--encoding"));
}

#[test]
fn an_encoding_is_for_files_and_not_for_arguments_or_what_solve_prints() {
    slideout(&["route", "--encoding", "gbk", "↑↓"], "").assert_refused("cannot be used with");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level"), b"\xd3\xf0\xd3\xf0.\n").unwrap();
    std::fs::write(folder.path().join("moves"), b"\xd3\xf0\n").unwrap();
    for script in [
        "slideout verify --encoding gbk level moves",
        r"printf 'name: caf\351\n..' | slideout route R --map - --start 0,0 --encoding latin1",
        "printf '1 1 1\\n0\\n' | iconv -t utf-16le | slideout bot --encoding utf-16le",
        "slideout verify --encoding gbk level 羽",
        "slideout solve --encoding gbk level | slideout verify --encoding gbk level",
    ] {
        let run = shell(&format!("cd '{}' && {script}", folder.path().display()), "");
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{script}");
    }
}
