//! Drives the real binary from the root of the repository.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_slideout");

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The path of a corpus file, for tests marked `#[ignore = "needs the corpus"]`.
pub fn corpus(file: &str) -> String {
    let folder = std::env::var("SLIDEOUT_CORPUS").expect("SLIDEOUT_CORPUS names the corpus");
    format!("{folder}/{file}")
}

#[derive(Debug, PartialEq)]
pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    fn of(command: &mut Command, input: impl Into<Vec<u8>>) -> Self {
        let output = command.current_dir(root()).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The exit code and standard output.
    pub fn answer(&self) -> (i32, &str) {
        (self.code.unwrap_or_else(|| panic!("killed: {}", self.stderr)), &self.stdout)
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, message: &str) {
        assert_eq!(self.code, Some(2), "{}", self.stderr);
        assert!(self.stderr.contains(message), "{message:?} is not in: {}", self.stderr);
    }
}

pub fn slideout(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    Run::of(Command::new(BINARY).args(args), input)
}

/// Runs a script in `sh`, with the binary on the path.
pub fn shell(script: &str, input: impl Into<Vec<u8>>) -> Run {
    let folder = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    Run::of(Command::new("sh").args(["-c", script]).env("PATH", path), input)
}
