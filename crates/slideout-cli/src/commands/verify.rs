//! `slideout verify`.

use std::ffi::OsString;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use slideout::format::{SolutionReader, SolutionText};
use slideout::report::{json, words};
use slideout::{Error, Level, Move, Replay};
use slideout_api::{Answer, Verification};

use crate::flags::ReadFlags;
use crate::input::{self, Source};
use crate::levels;
use crate::output::Output;
use crate::pack::{Pack, Place, write_json};
use crate::search_flags::SearchFlags;
use crate::status::{Failure, Status};

/// Replay a solution by the plain rules, and name the first illegal move
#[derive(clap::Args)]
#[command(mut_arg("shortest", |flag| flag.help("Also search for a shorter solution, and fail if there is one")))]
#[command(after_help = "\
Examples:
  slideout verify examples/blocks.txt '2 1 3'
  slideout solve examples/klotski.txt | slideout verify --shortest examples/klotski.txt")]
pub struct Args {
    /// A level, or a pack to replay level by level; `-` means standard input
    level: PathBuf,
    /// A file of moves, or the moves themselves; `-` or nothing means standard input
    solution: Vec<OsString>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let Source { name, reader } = open_solution(&args)?;
    // Arguments, and what `solve` sends through a pipe, are UTF-8 whatever the level is.
    let is_file = matches!(&args.solution[..], [path] if Path::new(path).is_file());
    let encoding = args.read.options().encoding.filter(|_| is_file);
    let mut solutions = SolutionReader::new(reader, encoding);
    let pack = Pack::new(&args.search, 1, args.json);
    let entries = levels::entries(std::slice::from_ref(&args.level), args.read.options(), true);
    let mut levels = 0;
    let status = pack.run(
        entries,
        |parsed| parsed,
        |output, place, turn| {
            // Unreadable levels have their place among the solutions too.
            let solution = solutions.nth(place.number - levels - 1);
            levels = place.number;
            let parsed = match turn {
                Ok(parsed) => parsed,
                Err(invalid) => {
                    place.write_heading(output, invalid.name.as_deref())?;
                    return place.write_invalid(output, &invalid);
                }
            };
            let level = &parsed.level;
            if !args.json {
                place.write_heading(output, level.name())?;
            }
            match read_moves(solution, level, place) {
                Ok(moves) => {
                    let answer =
                        slideout_api::verify(&parsed, moves, args.search.shortest, pack.options());
                    write_answer(output, &answer, args.json)
                }
                Err(error) => {
                    if args.json {
                        write_json(output, json::invalid(level.name(), &error))?;
                    }
                    Ok(Failure::in_input(&name, &error).report())
                }
            }
        },
    )?;
    match solutions.next().filter(|_| status != Status::Bad) {
        None => Ok(status),
        Some(extra) => Err(Failure::new(format!(
            "{name}: line {}: there is no level for this solution",
            extra.line()
        ))),
    }
}

fn read_moves(
    solution: Option<SolutionText>,
    level: &Level,
    place: &Place,
) -> Result<Vec<Move>, Error> {
    let missing = |why: String| Error::from(io::Error::other(why));
    let solution = solution
        .ok_or_else(|| missing(format!("there is no solution for level {}", place.number)))?;
    match solution.level_number().filter(|&number| number != place.number && !place.is_alone) {
        None => solution.moves(level),
        Some(number) => Err(missing(format!(
            "line {}: this solution is for level {number}, but level {} is next",
            solution.line(),
            place.number
        ))),
    }
}

fn open_solution(args: &Args) -> Result<Source, Failure> {
    let file = args.solution.first().map(Path::new);
    let looks_like_file = |path: &Path| {
        let is_json = path.to_string_lossy().starts_with(['{', '[']);
        path.exists() || (!is_json && (path.extension().is_some() || path.components().count() > 1))
    };
    if args.solution.len() <= 1 && (input::is_stdin(file) || file.is_some_and(looks_like_file)) {
        if input::is_stdin(file) && input::is_stdin(Some(&args.level)) {
            return Err(Failure::new(
                "the level and the solution cannot both come from standard input",
            ));
        }
        return input::open(file);
    }
    let words: Vec<_> = args.solution.iter().map(|word| word.to_string_lossy()).collect();
    let name = "the moves on the command line (no file has that name)".into();
    Ok(Source { name, reader: Box::new(Cursor::new(words.join(" "))) })
}

fn write_answer(
    output: &mut Output,
    answer: &Answer<Verification>,
    json: bool,
) -> Result<Status, Failure> {
    let (level, &Verification { ref moves, metric, ref replay, ref best, .. }) =
        (&answer.level, &answer.result);
    let (remark, status) = match best {
        None if matches!(replay, Replay::Unknown { .. }) => (String::new(), Status::Undecided),
        None => (String::new(), (*replay == Replay::Won).into()),
        Some(search) => {
            let played = metric.length(level, moves);
            let status = search.is_shortest(played).map_or(Status::Undecided, Status::from);
            (words::comparison(level, played, metric, search), status)
        }
    };
    if json {
        write_json(output, answer)?;
    } else {
        writeln!(output, "{}{remark}", words::replay(level, moves, metric, replay))?;
    }
    Ok(status)
}
