//! Answers a JSON request by its key `command`.

use slideout::format::{self, Parsed};
use slideout::{Mend, Options, route};

use crate::answer::{self, to_json};
use crate::failure::Failure;
use crate::levels::{self, Levels, only_level};
use crate::request::{Host, Request, from_json, missing};

type Command = for<'a> fn(Request<'a>, &Host<'a>) -> Result<String, Failure>;

const COMMANDS: &[(&str, Command)] = &[
    ("solve", |request, host| search(request, host, answer::solve)),
    ("next", |request, host| search(request, host, answer::next)),
    ("check", |request, host| search(request, host, answer::check)),
    ("explore", |request, host| search(request, host, answer::explore)),
    ("verify", verify),
    ("mend", mend),
    ("read", read),
    ("read_levels", read_levels),
    ("split_levels", levels::split),
    ("write_grid", levels::write_grid),
    ("route", follow_route),
    #[cfg(feature = "generate")]
    ("generate", crate::generate::answer),
    #[cfg(feature = "pictures")]
    ("render", crate::pictures::answer),
    #[cfg(feature = "pictures")]
    ("render_route", crate::pictures::answer_route),
];

/// Answers a request with a JSON object.
///
/// ```
/// use slideout_api::{Host, call};
///
/// let answer = call(r#"{"command": "route", "moves": "UDLR"}"#, &Host::default())?;
/// assert_eq!(answer, r#"{"closed":true,"end":[0,0],"steps":4}"#);
///
/// let failure = call(r#"{"command": "solve", "level": "X?"}"#, &Host::default()).unwrap_err();
/// assert!(failure.to_json().contains(r#""line":1,"column":2"#));
/// # Ok::<(), slideout_api::Failure>(())
/// ```
pub fn call(request: &str, host: &Host<'_>) -> Result<String, Failure> {
    let mut request = Request::parse(request)?;
    request.command(COMMANDS)?(request, host)
}

fn search<'a, T: serde::Serialize>(
    mut request: Request<'a>,
    host: &Host<'a>,
    ask: fn(&Parsed, &Options) -> T,
) -> Result<String, Failure> {
    let options = request.search_options(host)?;
    Ok(to_json(&ask(&only_level(&mut request, host)?, &options)))
}

fn verify<'a>(mut request: Request<'a>, host: &Host<'a>) -> Result<String, Failure> {
    let (moves, shortest) = (request.raw("moves"), request.flag("shortest")?);
    let options = request.search_options(host)?;
    let parsed = only_level(&mut request, host)?;
    let moves = match moves.ok_or_else(|| missing("moves"))? {
        list if list.starts_with('[') => levels::listed_moves(&parsed.level, list),
        text => format::read_moves(&parsed.level, &from_json::<String>(text, "moves")?),
    };
    Ok(to_json(&answer::verify(&parsed, moves?, shortest, &options)))
}

/// Makes one of the edits that `check` suggests.
fn mend<'a>(mut request: Request<'a>, host: &Host<'a>) -> Result<String, Failure> {
    let mut edit: Request<'_> = request.required("mend")?;
    let mut parsed = only_level(&mut request, host)?;
    let piece = levels::find_piece(&parsed.level, &edit.required::<String>("piece")?)?;
    let mend = match edit.required::<String>("edit")?.as_str() {
        "turn" => Mend::Turn(piece, edit.word("direction")?.ok_or_else(|| missing("direction"))?),
        "reverse" => Mend::Reverse(piece),
        "remove" => Mend::Remove(piece),
        other => return Err(Failure::invalid(format!("{other:?} is not turn, reverse or remove"))),
    };
    parsed.level = mend.apply(&parsed.level)?;
    Ok(levels::write(&parsed, false))
}

fn read<'a>(mut request: Request<'a>, host: &Host<'a>) -> Result<String, Failure> {
    let as_text = request.flag("as_text")?;
    Ok(levels::write(&only_level(&mut request, host)?, as_text))
}

fn read_levels<'a>(mut request: Request<'a>, host: &Host<'a>) -> Result<String, Failure> {
    let input = request.input("pack", host)?;
    let answers = Levels::open(&mut request, &*input)?;
    let answers: Vec<_> =
        answers.map(|answer| answer.unwrap_or_else(|bad| bad.to_json())).collect();
    Ok(format!(r#"{{"levels":[{}]}}"#, answers.join(",")))
}

fn follow_route<'a>(mut request: Request<'a>, host: &Host<'a>) -> Result<String, Failure> {
    let (moves, y_up) = (request.input("moves", host)?, request.flag("y_up")?);
    let options = request.route_options(y_up)?.trace(request.flag("trace")?);
    request.finish()?;
    Ok(to_json(&route::follow_reader(&*moves, &options)?))
}
