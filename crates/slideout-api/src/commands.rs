//! Answers a JSON request by its key `command`.

use slideout::format::{self, LevelReader, Parsed};
use slideout::{Mend, Options, route};

use crate::answer::{self, Answer, Entry, to_json};
use crate::failure::Failure;
use crate::keys::{MendKeys, SolveKeys, VerifyKeys, input};
use crate::levels::{self, Levels};
use crate::request::{Edit, Entries, Host, Request, from_json, missing};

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
    let entries = Entries::parse(request)?;
    let is_file = host.input.is_some();
    match entries.tagged()? {
        Request::Solve(keys) => search(&keys, host, answer::solve),
        Request::Next(keys) => search(&keys, host, answer::next),
        Request::Check(keys) => {
            let options = keys.options(host)?;
            Ok(to_json(&answer::check(&keys.level(host)?, &options)?))
        }
        Request::Explore(keys) => search(&keys, host, answer::explore),
        Request::Verify(keys) => verify(&keys, host),
        Request::Mend(keys) => mend(&keys, host),
        Request::Read(keys) => Ok(levels::write(&keys.level(host)?, keys.as_text == Some(true))),
        Request::ReadLevels(keys) => {
            let pack = input(keys.pack.as_deref(), "pack", host)?;
            let answers = Levels::open(&*pack, &keys, is_file);
            let answers: Vec<_> =
                answers.map(|answer| answer.unwrap_or_else(|bad| bad.to_json())).collect();
            Ok(format!(r#"{{"levels":[{}]}}"#, answers.join(",")))
        }
        Request::SplitLevels(keys) => {
            let pack = input(keys.pack.as_deref(), "pack", host)?;
            let texts = LevelReader::new(&*pack, keys.read_options(is_file));
            let texts = texts.map(|level| level.text()).filter(|text| !text.is_empty());
            Ok(to_json(&Entry("texts", texts.collect::<Vec<_>>())))
        }
        Request::WriteGrid(keys) => {
            let parsed = keys.level(host)?;
            let grid = Entry("grid", format::to_grid(&parsed.level)?);
            Ok(to_json(&Answer::new(&parsed, ()).with_warnings(grid)))
        }
        Request::Route(keys) => {
            let moves = input(keys.moves.as_deref(), "moves", host)?;
            let options = keys.options(host).trace(keys.trace == Some(true));
            Ok(to_json(&route::follow_reader(&*moves, &options)?))
        }
        #[cfg(feature = "generate")]
        Request::Generate(order) => crate::generate::answer(*order, &entries),
        #[cfg(feature = "pictures")]
        Request::Render(keys) => crate::pictures::answer(&keys, host),
        #[cfg(feature = "pictures")]
        Request::RenderRoute(keys) => crate::pictures::answer_route(&keys, host),
    }
}

fn search<T: serde::Serialize>(
    keys: &SolveKeys,
    host: &Host<'_>,
    ask: fn(&Parsed, &Options) -> T,
) -> Result<String, Failure> {
    let options = keys.options(host)?;
    Ok(to_json(&ask(&keys.level(host)?, &options)))
}

fn verify(keys: &VerifyKeys, host: &Host<'_>) -> Result<String, Failure> {
    let (options, parsed) = (keys.options(host)?, keys.level(host)?);
    let moves = match keys.moves.get() {
        list if list.starts_with('[') => levels::listed_moves(&parsed.level, list),
        _ => format::read_moves(&parsed.level, &from_json::<String>(&keys.moves, "moves")?),
    };
    Ok(to_json(&answer::verify(&parsed, moves?, keys.shortest == Some(true), &options)))
}

/// Makes one of the edits that `check` suggests.
fn mend(keys: &MendKeys, host: &Host<'_>) -> Result<String, Failure> {
    let mut parsed = keys.level(host)?;
    let find = |id| levels::find_piece(&parsed.level, id);
    let mend = match &keys.mend {
        Edit::Turn { piece, direction } => {
            Mend::Turn(find(piece)?, direction.ok_or_else(|| missing("direction"))?)
        }
        Edit::Reverse { piece } => Mend::Reverse(find(piece)?),
        Edit::Remove { piece } => Mend::Remove(find(piece)?),
    };
    parsed.level = mend.apply(&parsed.level)?;
    Ok(levels::write(&parsed, false))
}
