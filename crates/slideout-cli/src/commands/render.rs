//! `slideout render`: a picture of a level, of its solution, or of a pack.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use slideout::Level;
use slideout::format::{LevelReader, LevelText};
use slideout::render::Sheet;
use slideout::report::words;
use slideout_api::{View, add_to_sheet};

use crate::flags::ReadFlags;
use crate::input;
use crate::picture::Destination;
use crate::search_flags::SearchFlags;
use crate::status::{self, Failure, Status};

/// A PNG gets at least this long, so that a timeout that is meant for the search costs no picture.
const LEAST_TIME: Duration = Duration::from_secs(3);

/// Draw a level, its solution or a whole pack, as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slideout render examples/showcase.json -o level.png
  slideout render examples/showcase.json --solution -o solution.svg
  slideout render pack.jsonl --level 1-100 -o sheet.png")]
pub struct Args {
    /// The level or pack [default: standard input]
    file: Option<PathBuf>,
    /// The picture: a .svg or .png file, or - for SVG on standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    #[arg(value_parser = Destination::file_or_stdout())]
    output: Destination,
    /// Animate the solution (SVG only)
    #[arg(long, group = "kind")]
    solution: bool,
    /// Draw the solution as a sheet of numbered positions
    #[arg(long, group = "kind")]
    steps: bool,
    /// Leave jams unmarked
    #[arg(long, group = "kind")]
    plain: bool,
    /// Which of a pack's levels to draw, counted from 1: 7, 1-100 or 101-
    #[arg(long, value_name = "RANGE", default_value = "1-", value_parser = parse_range)]
    level: RangeInclusive<usize>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    search: SearchFlags,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Some(usize::MAX) } else { last.parse().ok() };
    let range = first.parse().ok().zip(last).map(|(first, last)| first..=last);
    let range = range.filter(|range| *range.start() > 0 && !range.is_empty());
    range.ok_or("write a number from 1, or a range such as 1-100 or 101-")
}

pub fn run(args: Args) -> Result<Status, Failure> {
    if args.solution && args.output.is_png {
        return Err(Failure::new("a PNG cannot move; name a .svg file, or use --steps"));
    }
    let input::Source { name, reader } = input::open(args.file.as_deref())?;
    let (mut seen, first) = (0, *args.level.start());
    let texts = LevelReader::new(reader, args.read.options()).inspect(|_| seen += 1);
    let mut chosen = texts.take(*args.level.end()).skip(first - 1).peekable();
    let Some(text) = chosen.next() else {
        drop(chosen);
        let held = words::count(seen, "levels");
        return Err(Failure::new(format!("{name} has no level {first}: it holds {held}")));
    };
    match chosen.peek() {
        None => draw_level(&args, &parse(&name, &text)?),
        Some(_) if args.solution || args.steps => Err(Failure::new(format!(
            "{name} is a pack, and a solution is drawn for one level; choose it with --level"
        ))),
        Some(_) => draw_sheet(&args, &name, std::iter::once(text).chain(chosen)),
    }
}

fn parse(source: &str, text: &LevelText) -> Result<Level, Failure> {
    let parsed = text.parse_fully().map_err(|error| Failure::in_input(source, &error))?;
    parsed.warnings.iter().for_each(|warning| status::warn(format!("{source}: {warning}")));
    Ok(parsed.level)
}

impl Args {
    fn view(&self) -> View {
        View::from_flags(self.plain, self.solution, self.steps)
    }
}

fn draw_level(args: &Args, level: &Level) -> Result<Status, Failure> {
    let title = level.name().unwrap_or_default();
    let drawing = slideout_api::render(level, title, args.view(), &args.search.options())?;
    let written = args.output.write(drawing.svg, args.search.timeout.max(LEAST_TIME))?;
    Ok(drawing.unsolved.map_or(written, |(verdict, why)| {
        status::note(why);
        written.max(verdict.into())
    }))
}

/// A level that cannot be read is reported and left out; the numbers show where it was.
fn draw_sheet(
    args: &Args,
    source: &str,
    texts: impl Iterator<Item = LevelText>,
) -> Result<Status, Failure> {
    let (mut sheet, mut status, mut drawn) = (Sheet::new(), Status::Yes, 0);
    let options = args.search.options();
    for (text, number) in texts.zip(*args.level.start()..) {
        let level = match parse(source, &text) {
            Ok(level) => level,
            Err(failure) => {
                status = failure.report();
                continue;
            }
        };
        let title = level.name().map_or(number.to_string(), |name| format!("{number}. {name}"));
        if let Err(full) = add_to_sheet(&mut sheet, &level, &title, args.view(), &options) {
            status::warn(format!("{full}; draw the rest with --level {number}-"));
            break;
        }
        drawn += 1;
    }
    if drawn > 0 {
        let timeout = args.search.timeout.saturating_mul(drawn).max(LEAST_TIME);
        status = status.max(args.output.write(sheet.to_svg(), timeout)?);
    }
    Ok(status)
}
