//! How a run ends: its exit code, and what standard error is told.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anstream::stderr;
use clap::builder::styling::{AnsiColor, Style};
use slideout::{Verdict, printable};
use unicode_width::UnicodeWidthStr;

/// An exit code. Of a pack's answers, the greatest stands for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes,
    Undecided,
    No,
    Bad,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Yes => 0,
            Status::No => 1,
            Status::Bad => 2,
            Status::Undecided => 3,
        })
    }
}

impl From<bool> for Status {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Solved => Self::Yes,
            Verdict::Unsolvable => Self::No,
            Verdict::Unknown => Self::Undecided,
        }
    }
}

/// Something that ends a command, or one level's turn in it, early.
#[derive(Debug)]
pub enum Failure {
    /// Whoever read the output has gone before all the input was answered. It holds the status
    /// of the answers so far.
    CutShort(Status),
    /// A message that is safe to print.
    Message(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(printable(&message.to_string()).into_owned())
    }

    /// A fault in the input called `source`, with the offending text marked.
    pub fn in_input(source: &str, error: &slideout::Error) -> Self {
        let mut message = format!("{}: {error}", printable(source));
        if let Some(excerpt) = error.excerpt() {
            let indent = " ".repeat(excerpt.before.width());
            message += &format!("\n  | {}{}\n  | {indent}^", excerpt.before, excerpt.from);
        }
        Self::Message(message)
    }

    /// Tells standard error, and returns the exit code.
    pub fn report(&self) -> Status {
        match self {
            Self::CutShort(so_far) => Status::Undecided.max(*so_far),
            Self::Message(message) => {
                tell("error", AnsiColor::Red, message);
                Status::Bad
            }
        }
    }
}

/// For failed writes of the output; a failed read should name its source instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(format!("cannot write the output: {error}"))
    }
}

impl From<slideout::Error> for Failure {
    fn from(error: slideout::Error) -> Self {
        Self::new(error)
    }
}

pub fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, &printable(&message.to_string()));
}

pub fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, &printable(&message.to_string()));
}

fn tell(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // If standard error is gone too, the exit code is all that is left.
    let _ = writeln!(stderr(), "{style}{label}:{style:#} {message}");
}
