//! `slideout bot`.

use std::io::Write;

use slideout::format::{ChallengeReader, Encoding, ReadOptions};
use slideout::{Directions, Options};

use super::next::write_hint;
use crate::input;
use crate::output::Output;
use crate::status::{self, Failure, Status};

/// Play the coding challenge: read `width height nb_blocks`, then answer grid after grid
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  printf '4 1 2\\nX0.1\\nX0..\\n' | slideout bot")]
pub struct Args {
    /// The directions in which blocks may leave; with several, answers look like `1 RIGHT`
    #[arg(long, value_name = "UDLR", default_value = "R")]
    directions: Directions,
    /// The encoding of input without a byte-order mark, such as utf-16le [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Print each answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let source = input::open(None)?;
    let mut output = Output::stdout();
    let mut has_warned = false;
    let options = ReadOptions::default().directions(args.directions).encoding(args.encoding);
    for grid in ChallengeReader::new(source.reader, options) {
        let grid = grid.map_err(|error| Failure::in_input(&source.name, &error))?;
        // The same blocks come back every turn, so one grid's warnings are enough.
        for warning in grid.warnings.iter().filter(|_| !has_warned) {
            status::warn(format_args!("{}: {warning}", source.name));
        }
        has_warned |= !grid.warnings.is_empty();
        write_hint(&mut output, &slideout_api::next(&grid, &Options::default()), args.json)?;
        output.flush()?;
        if output.is_closed() {
            break;
        }
    }
    Ok(Status::Yes)
}
