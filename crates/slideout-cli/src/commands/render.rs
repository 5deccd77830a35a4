//! `slideout render`: a picture of a level, of its solution, or of a pack.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use slideout::format::{LevelReader, LevelText};
use slideout::render::{Picture, Sheet};
use slideout::report::words;
use slideout::{Budget, Level, Options, Outcome, Proof, Rule, solve};

use crate::flags::ReadFlags;
use crate::input;
use crate::picture::Destination;
use crate::search_flags::SearchFlags;
use crate::status::{self, Failure, Status};

/// The positions that a still picture may search to learn whether its level is jammed.
const GLANCE: u64 = 5_000;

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
    let wants_moves = args.solution || args.steps;
    match chosen.peek() {
        None if wants_moves => draw_solution(&args, &parse(&name, &text)?),
        None => draw_level(&args, &parse(&name, &text)?),
        Some(_) if wants_moves => Err(Failure::new(format!(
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

/// Why a level cannot be won, where that is quick to find out.
fn glance(args: &Args, level: &Level) -> Option<Proof> {
    if args.plain || level.rule() != Rule::Exit {
        return None;
    }
    match solve(level, &Options::default().budget(Budget::default().max_states(GLANCE))) {
        Outcome::Unsolvable(proof) => Some(proof),
        _ => None,
    }
}

fn still<'a>(level: &'a Level, proof: Option<&'a Proof>) -> Picture<'a> {
    let picture = Picture::new(level).title(level.name().unwrap_or_default());
    let picture = picture.note(proof.map(|proof| refutation(level, proof)).unwrap_or_default());
    match proof {
        Some(Proof::Jam(jam)) => picture.jam(jam),
        _ => picture,
    }
}

fn refutation(level: &Level, proof: &Proof) -> String {
    format!("no solution: {}", words::proof(level, proof))
}

fn draw_level(args: &Args, level: &Level) -> Result<Status, Failure> {
    args.output.write(&still(level, glance(args, level).as_ref()).to_svg())?;
    Ok(Status::Yes)
}

/// Where there is no solution to draw, the picture shows the level and says why.
fn draw_solution(args: &Args, level: &Level) -> Result<Status, Failure> {
    let options = args.search.options();
    let outcome = solve(level, &options);
    let svg = match &outcome {
        Outcome::Solved(solution) => {
            let moves = &solution.moves;
            let picture =
                still(level, None).note(words::length(level, moves.len(), options.metric));
            if args.steps { picture.steps(moves)? } else { picture.animate(moves)?.svg }
        }
        Outcome::Unsolvable(proof) => {
            status::note(refutation(level, proof));
            still(level, Some(proof)).to_svg()
        }
        Outcome::Unknown(undecided) => {
            let why = format!("no solution found: {}", words::undecided(undecided));
            status::note(&why);
            still(level, None).note(why).to_svg()
        }
    };
    args.output.write(&svg)?;
    Ok(outcome.verdict().into())
}

/// A level that cannot be read is reported and left out; the numbers show where it was.
fn draw_sheet(
    args: &Args,
    source: &str,
    texts: impl Iterator<Item = LevelText>,
) -> Result<Status, Failure> {
    let (mut sheet, mut status, mut is_empty) = (Sheet::new(), Status::Yes, true);
    for (text, number) in texts.zip(*args.level.start()..) {
        let level = match parse(source, &text) {
            Ok(level) => level,
            Err(failure) => {
                status = failure.report();
                continue;
            }
        };
        let proof = glance(args, &level);
        let title = level.name().map_or(number.to_string(), |name| format!("{number}. {name}"));
        let note = if proof.is_some() { "no solution" } else { "" };
        if let Err(full) = sheet.push(&still(&level, proof.as_ref()).title(title).note(note)) {
            status::warn(format!("{full}; draw the rest with --level {number}-"));
            break;
        }
        is_empty = false;
    }
    if !is_empty {
        args.output.write(&sheet.to_svg())?;
    }
    Ok(status)
}
