//! `slideout explore`.

use std::io::{self, Write};
use std::path::PathBuf;

use slideout::format::{to_grid, to_json};
use slideout::report::words;
use slideout::{Exploration, Level};

use crate::flags::ReadFlags;
use crate::levels;
use crate::pack::{Pack, write_json};
use crate::search_flags::{SearchFlags, ThreadFlags};
use crate::status::{Failure, Status};

/// The most rows of the plot, and the longest bar.
const MOST_ROWS: usize = 32;
const LONGEST_BAR: u64 = 50;

/// Count the positions that a level's pieces can reach, and find their hardest start
#[derive(clap::Args)]
#[command(
    mut_arg("any", |any| any.hide(true)),
    mut_arg("shortest", |shortest| shortest.hide(true)),
    after_help = "\
Examples:
  slideout explore examples/klotski.txt
  slideout explore --hardest examples/klotski.txt | slideout solve"
)]
pub struct Args {
    /// A level or a pack; `-` or nothing means standard input
    file: Option<PathBuf>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    /// Print only the hardest start of each level, as a level in JSON
    #[arg(long, conflicts_with = "json")]
    hardest: bool,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let pack = Pack::new(&args.search, args.threads.count(), args.json);
    let entries = levels::entries(args.file.as_slice(), args.read.options(), false);
    let explore = |parsed| {
        let search = |options: &_| slideout_api::explore(&parsed, options);
        pack.search(search, |answer| answer.result.as_ref().err())
    };
    pack.run(entries, explore, |output, place, turn| {
        let answer = match turn {
            Ok(answer) => answer,
            Err(_) if args.hardest => return Ok(Status::Bad),
            Err(invalid) => return place.write_invalid(output, &invalid),
        };
        let hardest = answer.result.as_ref().map(|found| found.hardest.as_ref());
        if args.json {
            write_json(output, &answer)?;
        } else if args.hardest {
            let note =
                |why: &str| crate::status::note(format_args!("level {}: {why}", place.number));
            match hardest {
                Ok(Some(level)) => writeln!(output, "{}", to_json(level).trim_end())?,
                Ok(None) => note("no position can be won"),
                Err(undecided) => note(&words::undecided(undecided)),
            }
        } else {
            place.write_heading(output, answer.level.name())?;
            match &answer.result {
                Ok(found) => write_findings(output, found)?,
                Err(undecided) => writeln!(output, "unknown: {}", words::undecided(undecided))?,
            }
        }
        Ok(hardest.map_or(Status::Undecided, |hardest| hardest.is_some().into()))
    })
}

fn write_findings(output: &mut impl Write, found: &Exploration) -> io::Result<()> {
    writeln!(output, "positions: {}", found.positions)?;
    let lost = found.positions - found.by_distance.iter().sum::<u64>();
    writeln!(output, "positions that cannot be won: {lost}")?;
    let solutions =
        found.shortest_solutions.map_or("more than 10^38".into(), |count| count.to_string());
    writeln!(output, "shortest solutions: {solutions}")?;
    let Some(hardest) = &found.hardest else { return Ok(()) };
    write_plot(output, &found.by_distance)?;
    let length = found.by_distance.len() - 1;
    writeln!(output, "\nThe hardest start, at distance {length}:\n{}", as_text(hardest).trim_end())
}

fn write_plot(output: &mut impl Write, by_distance: &[u64]) -> io::Result<()> {
    writeln!(output, "\nPositions by their distance from the nearest win:")?;
    let span = by_distance.len().div_ceil(MOST_ROWS);
    let rows: Vec<u64> = by_distance.chunks(span).map(|counts| counts.iter().sum()).collect();
    let most = rows.iter().copied().fold(1, u64::max);
    for (first, count) in (0..).step_by(span).zip(rows) {
        let last = (first + span).min(by_distance.len()) - 1;
        let label = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let bar = "█".repeat((count * LONGEST_BAR).div_ceil(most) as usize);
        writeln!(output, "{label:>9} │{bar} {count}")?;
    }
    Ok(())
}

/// A grid is easier to read, where it can hold the level. It cannot hold a `meta`.
fn as_text(level: &Level) -> String {
    to_grid(level).unwrap_or_else(|_| to_json(level))
}
