//! The library behind a WebAssembly boundary. Bytes and JSON text go in, and JSON text comes out;
//! the TypeScript in `js/` gives that its types.

mod failure;
mod game;
mod listeners;
mod settings;

use serde::{Deserialize, Serialize};
use slideout::format::{self, LevelReader, LevelText, Parsed};
use slideout::generate::{Generator, Request};
use slideout::render::{self, Picture};
use slideout::report::{json, words};
use slideout::{Level, Mend, Outcome, Proof, Replay, Warning, route};
use wasm_bindgen::prelude::wasm_bindgen;

use failure::Failure;
use settings::Settings;

type Answer<T = String> = Result<T, Failure>;

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers have only string keys")
}

fn parse(text: &LevelText) -> Result<Parsed, slideout::Error> {
    let parsed = text.parse_fully()?;
    parsed.warnings.iter().for_each(|warning| listeners::warn(warning));
    Ok(parsed)
}

fn open(input: &[u8], settings: &str) -> Answer<(Level, Settings)> {
    open_fully(input, settings).map(|(parsed, settings)| (parsed.level, settings))
}

/// Reads a text that holds exactly one level, and the settings that go with it.
fn open_fully(input: &[u8], settings: &str) -> Answer<(Parsed, Settings)> {
    let settings = Settings::parse(settings)?;
    let mut texts = LevelReader::new(input, settings.reading()?);
    let first = texts.next().ok_or_else(|| Failure::invalid("the input holds no level"))?;
    let parsed = parse(&first)?;
    let Some(second) = texts.next() else {
        return Ok((parsed, settings));
    };
    second.parse()?;
    let message = "a second level starts here; take a pack apart with readLevels";
    Err(Failure::invalid(message).at_line(second.line()))
}

fn find(level: &Level, id: &str) -> Answer<usize> {
    let missing = || Failure::invalid(format!("the level has no piece {id:?}"));
    level.find(id).map(|piece| piece.index()).ok_or_else(missing)
}

/// The one level of a text, as JSON.
#[wasm_bindgen]
pub fn read_level(input: &[u8], settings: &str) -> Answer {
    Ok(format::to_json(&open(input, settings)?.0))
}

/// Each level of a text, as JSON.
#[wasm_bindgen]
pub fn read_levels(input: &[u8], settings: &str) -> Answer<Vec<String>> {
    let mut levels = Vec::new();
    for text in LevelReader::new(input, Settings::parse(settings)?.reading()?) {
        match parse(&text) {
            Ok(parsed) => levels.push(format::to_json(&parsed.level)),
            Err(error) if listeners::skip(Failure::from(error.clone()).into()) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(levels)
}

/// What `solve --json` prints.
#[wasm_bindgen]
pub fn solve(input: &[u8], settings: &str) -> Answer {
    let (level, settings) = open(input, settings)?;
    Ok(to_json(&json::outcome(&level, &slideout::solve(&level, &settings.solving()?))))
}

/// What `next --json` prints.
#[wasm_bindgen]
pub fn next(input: &[u8], settings: &str) -> Answer {
    let (level, settings) = open(input, settings)?;
    Ok(to_json(&json::hint(&level, &slideout::hint(&level, &settings.solving()?))))
}

/// What `check --json` prints.
#[wasm_bindgen]
pub fn check(input: &[u8], settings: &str) -> Answer {
    let (Parsed { level, warnings, .. }, settings) = open_fully(input, settings)?;
    let mut report = slideout::check(&level, &settings.solving()?);
    report.warnings.extend(warnings.into_iter().map(Warning::Text));
    Ok(to_json(&json::report(&level, &report)))
}

/// What `verify --json` prints.
#[wasm_bindgen]
pub fn verify(input: &[u8], moves: &str, settings: &str) -> Answer {
    let (level, settings) = open(input, settings)?;
    let (moves, options) = (format::read_moves(&level, moves)?, settings.solving()?.any(false));
    let replay = slideout::verify(&level, &moves);
    let best =
        (settings.shortest && replay == Replay::Won).then(|| slideout::solve(&level, &options));
    Ok(to_json(&json::replay(&level, &moves, options.metric, &replay, best.as_ref())))
}

/// The level with one of the mends that `check` suggests, as JSON.
#[wasm_bindgen]
pub fn mend(input: &[u8], mend: &str, settings: &str) -> Answer {
    #[derive(Deserialize)]
    struct Written {
        edit: String,
        piece: String,
        #[serde(default)]
        direction: String,
    }
    let (level, _) = open(input, settings)?;
    let Written { edit, piece, direction } = settings::from_json(mend, "the mend")?;
    let piece = find(&level, &piece)?;
    let mend = match edit.as_str() {
        "turn" => Mend::Turn(piece, direction.parse()?),
        "reverse" => Mend::Reverse(piece),
        "remove" => Mend::Remove(piece),
        _ => return Err(Failure::invalid(format!("{edit:?} is not turn, reverse or remove"))),
    };
    Ok(format::to_json(&mend.apply(&level)?))
}

/// The levels of a request, each as JSON.
#[wasm_bindgen]
pub fn generate(request: &str) -> Answer<Vec<String>> {
    let generator = Generator::new(&settings::from_json::<Request>(request, "the request")?)?;
    generator.levels().map(|level| Ok(format::to_json(&level?))).collect()
}

/// A level as SVG: its start, or its solution or jam if the settings ask for that.
#[wasm_bindgen]
pub fn render(input: &[u8], settings: &str) -> Answer {
    let (level, settings) = open(input, settings)?;
    if settings.solution && settings.steps {
        return Err(Failure::invalid("in the options: choose one of solution and steps"));
    }
    let picture = Picture::new(&level).title(&settings.title);
    if !settings.solution && !settings.steps {
        return Ok(picture.to_svg());
    }
    Ok(match slideout::solve(&level, &settings.solving()?) {
        Outcome::Solved(solution) if settings.steps => picture.steps(&solution.moves)?,
        Outcome::Solved(solution) => picture.animate(&solution.moves)?.svg,
        Outcome::Unsolvable(proof) => {
            let picture = picture.note(words::proof(&level, &proof));
            if let Proof::Jam(jam) = &proof { picture.jam(jam).to_svg() } else { picture.to_svg() }
        }
        Outcome::Unknown(undecided) => picture.note(words::undecided(&undecided)).to_svg(),
    })
}

/// What `route --json` prints.
#[wasm_bindgen]
pub fn route(moves: &[u8], settings: &str) -> Answer {
    Ok(to_json(&route::follow_reader(moves, &Settings::parse(settings)?.routing()?)?))
}

/// A route as SVG.
#[wasm_bindgen]
pub fn render_route(moves: &[u8], settings: &str) -> Answer {
    let settings = Settings::parse(settings)?;
    let answer = route::follow_reader(moves, &settings.routing()?.trace(true).corners(true))?;
    Ok(render::route(&answer, settings.y_up)?)
}
