//! A level being played, which answers requests of its own.

use std::collections::BTreeMap;

use serde::Serialize;
use slideout::report::{json, words};
use slideout::{Cell, Illegal, Level, Metric, Move, Options};

use crate::answer::{Answer, Entry, to_json};
use crate::failure::Failure;
use crate::levels;
use crate::request::{Host, Request, from_json, missing};

/// A [`slideout::Game`] behind JSON requests, with pieces named by their ids.
///
/// ```
/// use slideout_api::{Game, Host};
///
/// let host = Host::default();
/// let (mut game, _) = Game::start(r#"{"level": "X0.1"}"#, &host)?;
/// let played = game.call(r#"{"command": "play", "move": "1"}"#, &host)?;
/// assert!(played.starts_with(r#"{"played":true"#));
/// assert_eq!(game.call(r#"{"command": "can_win"}"#, &host)?, r#"{"can_win":true}"#);
/// # Ok::<(), slideout_api::Failure>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(slideout::Game);

impl Game {
    /// Starts the request's `level`. With the game comes an answer, which holds any `warnings`.
    pub fn start(request: &str, host: &Host<'_>) -> Result<(Self, String), Failure> {
        let parsed = levels::only_level(&mut Request::parse(request)?, host)?;
        let answer =
            to_json(&Answer::new(&parsed, ()).with_warnings(Entry("name", parsed.level.name())));
        Ok((Self(slideout::Game::new(&parsed.level)), answer))
    }

    /// Answers a request with a JSON object. After a failure the game is as it was.
    pub fn call(&mut self, request: &str, host: &Host<'_>) -> Result<String, Failure> {
        let mut request = Request::parse(request)?;
        request.command(COMMANDS)?(Call { game: &mut self.0, request, host })
    }
}

type Command = fn(Call<'_>) -> Result<String, Failure>;

const COMMANDS: &[(&str, Command)] = &[
    ("play", play),
    ("undo", |call| {
        let game = call.finish()?;
        let turn = game.undo();
        reply("move", turn.as_ref().map(|turn| json::turn(game.level(), turn)))
    }),
    ("moves", |call| {
        let game = call.finish()?;
        reply_moves(game.level(), game.moves())
    }),
    ("length", |mut call| {
        let (metric, game) = (call.metric()?, call.finish()?);
        reply("length", metric.length_on(game.level(), game.moves()))
    }),
    ("moves_left", |call| reply("moves_left", call.finish()?.moves_left())),
    ("legal_moves", |mut call| {
        let (metric, game) = (call.metric()?, call.finish()?);
        reply_moves(game.level(), &game.legal_moves(metric))
    }),
    ("colors", |mut call| {
        let (piece, game) = (call.piece()?, call.finish()?);
        reply("colors", game.colors(piece))
    }),
    ("missing", missing_counts),
    ("is_won", |call| reply("is_won", call.finish()?.is_won())),
    ("position", |call| reply("level", levels::object(&call.finish()?.to_level()))),
    ("piece_at", |mut call| {
        let (cell, game) = (call.cell()?, call.finish()?);
        reply("piece", game.piece_at(cell).map(|piece| game.level().piece(piece).id()))
    }),
    ("free_pieces", |call| {
        let game = call.finish()?;
        let ids = game.free_pieces().into_iter().map(|piece| game.level().piece(piece).id());
        reply("pieces", ids.collect::<Vec<_>>())
    }),
    ("free_directions", |mut call| {
        let (piece, game) = (call.piece()?, call.finish()?);
        reply("directions", game.free_directions(piece))
    }),
    ("blockers", |mut call| {
        let (piece, game) = (call.piece()?, call.finish()?);
        let blockers = game.blockers(piece);
        let blockers = blockers.iter().map(|blocker| json::blocker(game.level(), blocker));
        reply("blockers", blockers.collect::<Vec<_>>())
    }),
    ("move_to", |mut call| {
        let (piece, corner, game) = (call.piece()?, call.cell()?, call.finish()?);
        let turn = game.move_to(piece, corner);
        reply("move", turn.as_ref().map(|turn| json::turn(game.level(), turn)))
    }),
    ("solve", |mut call| {
        let (options, game) = (call.options()?, call.finish()?);
        Ok(to_json(&json::attempt(game.level(), &game.attempt(&options))))
    }),
    ("hint", |mut call| {
        let (options, game) = (call.options()?, call.finish()?);
        Ok(to_json(&json::hint(game.level(), &game.hint(&options))))
    }),
    ("can_win", |mut call| {
        let (options, game) = (call.options()?, call.finish()?);
        reply("can_win", game.can_win(&options.any(true)).ok())
    }),
    #[cfg(feature = "pictures")]
    ("render", |call| reply("svg", slideout::render::Picture::of_game(call.finish()?).to_svg())),
    #[cfg(feature = "pictures")]
    ("render_move", render_move),
];

/// A request on its way to a game.
struct Call<'a> {
    game: &'a mut slideout::Game,
    request: Request<'a>,
    host: &'a Host<'a>,
}

impl<'a> Call<'a> {
    fn piece(&mut self) -> Result<usize, Failure> {
        let json = self.request.raw("piece").ok_or_else(|| missing("piece"))?;
        let is_number = json.bytes().all(|byte| byte.is_ascii_digit());
        let id = if is_number { json.into() } else { from_json::<String>(json, "piece")? };
        levels::find_piece(self.game.level(), &id)
    }

    /// A negative coordinate becomes one that lies off every board.
    fn cell(&mut self) -> Result<Cell, Failure> {
        let [x, y]: [i32; 2] = self.request.required("cell")?;
        Ok(Cell::new(x as u32, y as u32))
    }

    fn turn(&mut self) -> Result<Move, Failure> {
        let json = self.request.raw("move").ok_or_else(|| missing("move"))?;
        let moves = levels::listed_moves(self.game.level(), &format!("[{json}]"));
        let mut moves =
            moves.map_err(|bad| Failure::invalid(format!("in move: {}", bad.message())))?;
        moves.pop().ok_or_else(|| missing("move"))
    }

    fn metric(&mut self) -> Result<Metric, Failure> {
        Ok(self.request.word("metric")?.unwrap_or_default())
    }

    fn options(&mut self) -> Result<Options, Failure> {
        self.request.search_options(self.host)
    }

    /// Hands the game over, once every key of the request has been taken.
    fn finish(self) -> Result<&'a mut slideout::Game, Failure> {
        self.request.finish().map(|()| self.game)
    }
}

fn reply(key: &'static str, value: impl Serialize) -> Result<String, Failure> {
    Ok(to_json(&Entry(key, value)))
}

fn reply_moves(level: &Level, moves: &[Move]) -> Result<String, Failure> {
    reply("moves", moves.iter().map(|turn| json::turn(level, turn)).collect::<Vec<_>>())
}

fn play(mut call: Call<'_>) -> Result<String, Failure> {
    #[derive(Serialize)]
    struct Played<E> {
        played: bool,
        #[serde(flatten)]
        effect: E,
    }
    #[derive(Serialize)]
    struct Refusal<B> {
        played: bool,
        message: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        blocker: Option<B>,
    }
    let (turn, game) = (call.turn()?, call.finish()?);
    let reason = match game.play_with_effect(&turn) {
        Ok(effect) => {
            return Ok(to_json(&Played {
                played: true,
                effect: json::effect(game.level(), &effect),
            }));
        }
        Err(reason) => reason,
    };
    let blocker = match &reason {
        Illegal::Blocked(blocker) => Some(json::blocker(game.level(), blocker)),
        _ => None,
    };
    let message = words::illegal(game.level(), &turn, &reason);
    Ok(to_json(&Refusal { played: false, message, blocker }))
}

/// For each counter that a piece or a door still waits for, how far it has yet to rise.
fn missing_counts(mut call: Call<'_>) -> Result<String, Failure> {
    let door = call.request.optional::<u64>("door")?;
    let level = call.game.level().clone();
    let needs = match door {
        None => level.piece(call.piece()?).needs(),
        Some(index) => {
            let door = usize::try_from(index).ok().and_then(|index| level.doors().get(index));
            &door.ok_or_else(|| Failure::invalid(format!("the level has no door {index}")))?.needs
        }
    };
    let game = call.finish()?;
    let counts = needs.iter().map(|need| (&need.counter, game.missing(need)));
    reply("missing", counts.filter(|&(_, count)| count > 0).collect::<BTreeMap<_, _>>())
}

#[cfg(feature = "pictures")]
fn render_move(mut call: Call<'_>) -> Result<String, Failure> {
    let milliseconds = call.request.optional::<f64>("milliseconds")?.unwrap_or(400.0);
    let duration = std::time::Duration::from_millis((milliseconds as u32).max(1).into());
    let (turn, game) = (call.turn()?, call.finish()?);
    match slideout::render::Picture::of_game(game).animate_move(&turn, Some(duration)) {
        Ok(animation) => reply("svg", animation.svg),
        Err(reason) => Err(Failure::invalid(words::illegal(game.level(), &turn, &reason))),
    }
}
