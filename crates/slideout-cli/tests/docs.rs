//! Runs every `console` block of the README and the docs, and checks the built-in help.
#![cfg(unix)]

use crate::common::{root, shell, slideout};

/// Whether `actual` is `expected`, where a line `...` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => {
            actual.first().is_some_and(|first| first.trim_end() == *line)
                && matches(rest, &actual[1..])
        }
    }
}

#[test]
fn the_console_examples_print_what_they_show() {
    let pages = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let (mut commands, mut wrong) = (0, Vec::new());
    for page in pages.chain([root().join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```\n").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().map(str::trim_end).collect();
            let printed = shell(&format!("exec 2>&1; {}", lines[0]), "").stdout;
            if !matches(&lines[1..], &printed.lines().collect::<Vec<_>>()) {
                wrong.push(format!("{}: $ {}\n{printed}", page.display(), lines[0]));
            }
            commands += 1;
        }
    }
    assert!(wrong.is_empty() && commands > 20, "{commands} commands:\n{}", wrong.join("\n"));
}

#[test]
fn each_command_has_an_example_a_completion_and_a_part_of_the_man_page() {
    let (man, completions) =
        (slideout(&["man"], "").stdout, slideout(&["completions", "fish"], "").stdout);
    for command in [
        "solve",
        "next",
        "bot",
        "verify",
        "check",
        "explore",
        "generate",
        "render",
        "route",
        "completions",
        "man",
    ] {
        let help = slideout(&[command, "--help"], "").stdout;
        let examples =
            help.split_once("\nExample").unwrap_or_else(|| panic!("{command} has no example")).1;
        assert!(examples.contains(&format!("slideout {command}")));
        for file in examples.split_whitespace().filter(|word| word.starts_with("examples/")) {
            assert!(root().join(file).exists(), "{command}: {file}");
        }
        assert!(man.contains(&format!("SLIDEOUT {}", command.to_uppercase())));
        assert!(completions.contains(&format!("-a \"{command}\"")));
    }
}
