//! `slideout completions`.

use std::io::Write;

use clap::CommandFactory;

use crate::output::Output;
use crate::status::{Failure, Status};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  slideout completions bash > ~/.local/share/bash-completion/completions/slideout")]
pub struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    // `generate` panics on a failed write, so it only ever gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "slideout", &mut script);
    let mut output = Output::stdout();
    output.write_all(&script)?;
    output.finish()?;
    Ok(Status::Yes)
}
