//! `slideout solve` on a terminal, which util-linux's `script` provides.
#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::common::{BINARY, root, slideout};

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// Runs `slideout` on a terminal of 24 rows. With a `cue`, types Ctrl-C once that has appeared.
fn on_terminal(columns: u32, variables: &str, args: &str, cue: Option<&str>) -> String {
    // Tests that run in the background inherit an ignored Ctrl-C, which the command would respect.
    let command = format!("env --default-signal=INT '{BINARY}' {args}");
    let line = format!("stty cols {columns} rows 24; {variables} exec {command}");
    let mut child = Command::new("script")
        .args(["-qc", &line, "/dev/null"])
        .current_dir(root())
        .env_clear()
        .envs([("TERM", "xterm-256color"), ("PATH", &std::env::var("PATH").unwrap())])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut screen, mut seen) = (child.stdout.take().unwrap(), Vec::new());
    if let Some(cue) = cue {
        while !seen.ends_with(cue.as_bytes()) {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap();
            seen.extend(byte);
        }
        child.stdin.as_ref().unwrap().write_all(b"\x03").unwrap();
    }
    screen.read_to_end(&mut seen).unwrap();
    child.wait().unwrap();
    String::from_utf8(seen).unwrap()
}

#[test]
fn the_board_is_coloured_unless_no_color_is_set() {
    let coloured = on_terminal(80, "", "solve examples/showcase.json", None);
    assert!(coloured.contains('╭') && coloured.contains("48;5;"), "{coloured}");
    let plain = on_terminal(80, "NO_COLOR=1", "solve examples/showcase.json", None);
    assert!(plain.contains('╭') && !plain.contains('\x1b'), "{plain}");
}

#[test]
fn piped_output_stays_plain() {
    let plain = slideout(&["solve"], "12.\n");
    let animated = slideout(&["solve", "--animate"], "12.\n");
    assert_eq!(animated.answer(), plain.answer());
    assert!(plain.stdout.is_ascii() && !plain.stdout.contains('\x1b'));
    assert!(animated.stderr.contains("needs a terminal"));
}

#[test]
fn a_board_that_is_too_wide_is_left_out() {
    let shown = on_terminal(20, "", "solve --animate examples/showcase.json", None);
    assert!(shown.contains("a 14 x 6 board does not fit") && !shown.contains('╭'), "{shown}");
}

#[test]
fn the_cursor_comes_back_at_the_end_and_on_ctrl_c() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("level.txt");
    std::fs::write(&level, "1.\n").unwrap();
    let whole = on_terminal(80, "", &format!("solve --animate '{}'", level.display()), None);
    let cut = on_terminal(80, "", "solve --animate examples/showcase.json", Some("1 of 11"));
    assert!(whole.contains("1 of 1") && !cut.contains("11 of 11"));
    for shown in [whole, cut] {
        assert!(shown.rfind(SHOW_CURSOR).unwrap() > shown.rfind(HIDE_CURSOR).unwrap());
    }
}
