//! `slideout next`.

use std::io::Write;
use std::path::PathBuf;

use slideout::format::{Parsed, write_move};
use slideout::report::words;
use slideout::{Hint, Undecided, challenge, printable};
use slideout_api::Answer;

use crate::flags::ReadFlags;
use crate::levels;
use crate::output::Output;
use crate::pack::{Pack, write_json};
use crate::search_flags::SearchFlags;
use crate::status::{self, Failure, Status};

/// Print the next move alone: a safe hint, or -1 if there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slideout next examples/blocks.txt
  echo 'X0.1' | slideout next --directions UDLR")]
pub struct Args {
    /// A level, or a pack for one answer a level; `-` or nothing means standard input
    file: Option<PathBuf>,
    /// Print the move, and how many remain, as JSON
    #[arg(long)]
    json: bool,
    /// Name the lowest block that can shift one cell right, even if it would crash further on
    #[arg(long, conflicts_with_all = ["json", "rule", "directions"])]
    one_cell: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let pack = Pack::new(&args.search, 1, args.json);
    let entries = levels::entries(args.file.as_slice(), args.read.options(), !args.json);
    if args.one_cell {
        let look = |Parsed { level, nb_blocks, .. }| {
            challenge::one_cell(&level, nb_blocks).map(|piece| piece.id().to_owned())
        };
        return pack.run(entries, look, |output, place, turn| match turn {
            Ok(id) => {
                writeln!(output, "{}", printable(id.as_deref().unwrap_or(NO_MOVE)))?;
                Ok(id.is_some().into())
            }
            Err(invalid) => place.write_invalid(output, &invalid),
        });
    }
    let think = |parsed| slideout_api::next(&parsed, pack.options());
    pack.run(entries, think, |output, place, turn| match turn {
        Ok(answer) => {
            let is_doomed = matches!(answer.result, Ok(Hint { next: Some(_), remaining: None, .. }));
            if is_doomed && place.is_alone {
                status::note("this move is legal, but the board cannot be cleared; `slideout solve` says why");
            }
            write_hint(output, &answer, args.json)
        }
        Err(invalid) => place.write_invalid(output, &invalid),
    })
}

const NO_MOVE: &str = "-1";

/// Writes one line, as `next` and `bot` do.
pub fn write_hint(
    output: &mut Output,
    answer: &Answer<Result<Hint, Undecided>>,
    json: bool,
) -> Result<Status, Failure> {
    let level = &answer.level;
    let (line, status) = match &answer.result {
        Ok(Hint { next: Some(turn), .. }) => (write_move(level, turn), Status::Yes),
        Ok(Hint { remaining: Some(0), .. }) if level.has_wins_of_different_lengths() => {
            ("# solved already".into(), Status::Yes)
        }
        Ok(_) => (NO_MOVE.into(), Status::No),
        Err(undecided) => (format!("unknown: {}", words::undecided(undecided)), Status::Undecided),
    };
    if json {
        write_json(output, answer)?;
    } else {
        writeln!(output, "{line}")?;
    }
    Ok(status)
}
