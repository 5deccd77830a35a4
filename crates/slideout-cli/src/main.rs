//! The `slideout` command.

mod advice;
mod allocator;
mod commands;
mod flags;
mod input;
mod interrupt;
mod levels;
mod mask;
mod output;
mod overwrite;
mod pack;
mod parallel;
mod picture;
mod progress;
mod search_flags;
mod status;
mod terminal_board;

use std::process::ExitCode;

use clap::Parser;

/// Solve, check, generate and draw puzzles of blocks that move on a grid.
#[derive(Parser)]
#[command(
    name = "slideout",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  slideout solve examples/blocks.txt    the order in which the blocks leave
  slideout route UDLR                   does the route end where it began?

Exit codes: 0 yes, 1 no, 2 bad input or usage, 3 undecided within the budget."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    allocator::return_large_blocks();
    // Shells on Windows leave it to the program to expand `*.json`.
    Cli::parse_from(wild::args_os()).command.run().unwrap_or_else(|failure| failure.report()).into()
}
