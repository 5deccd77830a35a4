//! `slideout route`.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use slideout::format::Encoding;
use slideout::route::{self, Answer, Counts, Map, Notation, Options, Trace};
use slideout::{Cell, ErrorKind};

use crate::flags::keyword;
use crate::input::{self, Source};
use crate::output::Output;
use crate::picture::Destination;
use crate::status::{self, Failure, Status};

const NOTATIONS: [&str; 9] = [
    "plain",
    "letters",
    "arrows",
    "compass",
    "words",
    "turns",
    "freeman",
    "freeman-xy",
    "freeman-bare",
];

/// Tell whether a robot's route ends where it began
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slideout route UDLR                              true
  slideout route 'R8,U5,L5,D3' --trace             bounds, cells, area and the way home
  slideout route --file routes.txt --each-line     one answer for each line
  slideout route RRD --map arena.map --start 1,1   the first step that hits a wall

Exit codes: 0 closed, 1 not closed, 2 bad input. With --map: 0 clear, 1 blocked.")]
pub struct Args {
    /// The route, such as UDLR, 'R8,U5', '2(3(dr)R)', '^>v<', NESW or 'up, left'
    /// [default: standard input]
    moves: Vec<String>,

    /// Read the route from a file of any size
    #[arg(short, long, conflicts_with = "moves")]
    file: Option<PathBuf>,

    /// The alphabet, where it cannot be recognised; in `turns` L and R turn the robot, and
    /// `plain` allows only UDLR and white space
    #[arg(long, value_parser = keyword::<Notation>(&NOTATIONS))]
    notation: Option<Notation>,

    /// Whether counts stand before their moves (2R) or after them (R2), where both would fit
    #[arg(long, value_name = "SIDE", value_parser = keyword::<Counts>(&["before", "after"]))]
    counts: Option<Counts>,

    /// The encoding of files without a byte-order mark, such as gbk or utf-16le [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,

    /// Make U add one to y, in the answer and on a map
    #[arg(long)]
    y_up: bool,

    /// Answer each line as a route of its own
    #[arg(long)]
    each_line: bool,

    /// Add the bounds, the distinct cells, the first revisit, the area and the way home
    #[arg(long)]
    trace: bool,

    /// Walk the route on a grid or a MovingAI .map, where U goes toward the first row
    #[arg(long, value_name = "FILE", requires = "start")]
    map: Option<PathBuf>,

    /// The column and row of the map at which the route starts, from 0,0 at the top left
    #[arg(long, value_name = "X,Y", requires = "map", value_parser = cell, allow_hyphen_values = true)]
    start: Option<Cell>,

    /// Draw the route, with its start, end and first revisit, as a .svg or .png file
    #[arg(long, value_name = "OUT", conflicts_with = "each_line", value_parser = Destination::file())]
    render: Option<Destination>,

    /// Print one JSON object for each route
    #[arg(long)]
    json: bool,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let numbers = text.trim_matches(['[', ']', '(', ')']).split_once(',');
    let cell =
        numbers.and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    cell.ok_or("write a column and a row, each from 0, such as 3,1")
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let options = args.options()?;
    let Source { name, reader } = args.source()?;
    let mut output = Output::stdout();
    let mut status = Status::Yes;
    if args.each_line {
        let mut lines = route::follow_lines(reader, &options);
        let mut has_warned = false;
        while let Some(answer) = lines.next() {
            if output.is_closed() {
                return Err(Failure::CutShort(status));
            }
            status = status.max(match answer {
                Ok(answer) => {
                    // The lines of a file share a notation, so one line's warnings are enough.
                    has_warned = has_warned || warn(&name, &answer);
                    args.write(&mut output, &answer)?
                }
                Err(error) => args.refuse_line(&mut output, &name, &error)?,
            });
            if lines.may_wait() {
                output.flush()?;
            }
        }
    } else {
        let answer = route::follow_reader(reader, &options);
        let mut answer = answer.map_err(|error| args.failure(&name, &error))?;
        warn(&name, &answer);
        if let Some(destination) = &args.render {
            destination.write(slideout::render::route(&answer, args.y_up)?, Duration::MAX)?;
            answer.trace = answer.trace.filter(|_| args.trace);
        }
        status = args.write(&mut output, &answer)?;
    }
    output.finish()?;
    Ok(status)
}

/// Prints the warnings of `answer`, and tells whether there were any.
fn warn(name: &str, answer: &Answer) -> bool {
    answer.warnings.iter().for_each(|warning| status::warn(format_args!("{name}: {warning}")));
    !answer.warnings.is_empty()
}

impl Args {
    fn reads_stdin(&self) -> bool {
        (self.moves.is_empty() || self.moves == ["-"]) && input::is_stdin(self.file.as_deref())
    }

    fn source(&self) -> Result<Source, Failure> {
        if self.file.is_some() || self.reads_stdin() {
            return input::open(self.file.as_deref());
        }
        // The line end makes an empty argument a line too.
        let text = format!("{}\n", self.moves.join(" ").trim_end_matches(['\r', '\n']));
        Ok(Source { name: "the route".into(), reader: Box::new(Cursor::new(text)) })
    }

    fn options(&self) -> Result<Options, Failure> {
        // An argument is text already.
        let is_argument = self.file.is_none() && !self.reads_stdin();
        if is_argument && self.encoding.is_some() && self.map.is_none() {
            return Err(Failure::new("--encoding cannot be used with a route that is an argument"));
        }
        let options = Options::default().notation(self.notation).counts(self.counts);
        let options = options.encoding(self.encoding.filter(|_| !is_argument));
        let draws = self.render.is_some();
        let options = options.y_up(self.y_up).trace(self.trace || draws).corners(draws);
        let Some((path, start)) = self.map.as_deref().zip(self.start) else { return Ok(options) };
        if input::is_stdin(Some(path)) && self.reads_stdin() {
            return Err(Failure::new("the map and the route cannot both be on standard input"));
        }
        let Source { name, reader } = input::open(Some(path))?;
        let in_map = |error| Failure::in_input(&name, &error);
        let map = Map::read(reader, self.encoding).map_err(in_map)?;
        map.warnings().iter().for_each(|warning| status::warn(format_args!("{name}: {warning}")));
        if map.ignored_pieces() > 0 {
            status::warn(format!("{name}: only walls stop a route, so its pieces are passed over"));
        }
        options.map(map, start).map_err(in_map)
    }

    fn failure(&self, name: &str, error: &slideout::Error) -> Failure {
        match &self.moves[..] {
            [word] if Path::new(word).is_file() => Failure::new(format!(
                "{word} is no route ({error}); to read the file of that name, write --file {word}"
            )),
            _ => Failure::in_input(name, error),
        }
    }

    /// A bad line still gets a line of output, so that answers and routes stay side by side.
    fn refuse_line(
        &self,
        output: &mut Output,
        name: &str,
        error: &slideout::Error,
    ) -> Result<Status, Failure> {
        if error.kind() == ErrorKind::Io {
            return Err(self.failure(name, error));
        }
        if self.json {
            let mut answer = serde_json::json!({ "error": error.to_string() });
            if !error.readings().is_empty() {
                answer["readings"] = serde_json::json!(error.readings());
            }
            writeln!(output, "{answer}")?;
        } else {
            writeln!(output, "invalid")?;
        }
        output.flush()?;
        Ok(self.failure(name, error).report())
    }

    fn write(&self, output: &mut Output, answer: &Answer) -> io::Result<Status> {
        if self.json {
            serde_json::to_writer(&mut *output, answer)?;
        } else {
            write_words(output, answer, if self.each_line { "; " } else { "\n" })?;
        }
        output.write_all(b"\n")?;
        Ok(answer.walk.map_or(answer.closed, |walk| walk.collision.is_none()).into())
    }
}

fn write_words(output: &mut Output, answer: &Answer, gap: &str) -> io::Result<()> {
    output.write_all(if answer.closed { b"true" } else { b"false" })?;
    if let Some(trace) = &answer.trace {
        write!(output, "{gap}end: {}{gap}steps: {}", answer.end, answer.steps)?;
        write_trace(output, trace, gap)?;
    }
    answer.walk.map_or(Ok(()), |walk| write!(output, "{gap}map: {walk}"))
}

fn write_trace(output: &mut Output, trace: &Trace, gap: &str) -> io::Result<()> {
    let [left, top, right, bottom] = trace.bounds;
    write!(output, "{gap}bounds: [{left}, {top}] to [{right}, {bottom}]")?;
    write!(output, "{gap}distinct cells: {}", trace.distinct_cells)?;
    match trace.first_revisit.zip(trace.revisited) {
        Some((step, cell)) => write!(output, "{gap}first revisit: step {step}, at {cell}")?,
        None => write!(output, "{gap}first revisit: none")?,
    }
    match (trace.way_home, trace.area) {
        (Some(way), _) => write!(output, "{gap}way home: {way}"),
        (None, Some(area)) => write!(output, "{gap}area: {area}"),
        (None, None) => write!(output, "{gap}area: none, as the route touches itself"),
    }
}
