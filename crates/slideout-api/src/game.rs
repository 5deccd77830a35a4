//! A level being played, which answers requests of its own.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;
use slideout::report::{json, words};
use slideout::{Cell, Illegal, Level, Move};

use crate::answer::{Answer, Entry, to_json};
use crate::failure::Failure;
use crate::keys::ReadKeys;
use crate::levels;
use crate::request::{Entries, GameRequest, Host, from_json};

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
        let parsed = Entries::parse(request)?.untagged::<ReadKeys>()?.level(host)?;
        let answer =
            to_json(&Answer::new(&parsed, ()).with_warnings(Entry("name", parsed.level.name())));
        Ok((Self(slideout::Game::new(&parsed.level)), answer))
    }

    /// Answers a request with a JSON object. After a failure the game is as it was.
    pub fn call(&mut self, request: &str, host: &Host<'_>) -> Result<String, Failure> {
        let game = &mut self.0;
        let level = &game.level().clone();
        let reply_move =
            |turn: Option<Move>| reply("move", turn.as_ref().map(|turn| json::turn(level, turn)));
        match Entries::parse(request)?.tagged()? {
            GameRequest::Play { r#move } => play(game, &read_move(level, &r#move)?),
            GameRequest::Undo {} => reply_move(game.undo()),
            GameRequest::Moves {} => reply_moves(level, game.moves()),
            GameRequest::Length { metric } => {
                reply("length", metric.unwrap_or_default().length(level, game.moves()))
            }
            GameRequest::MovesLeft {} => reply("moves_left", game.moves_left()),
            GameRequest::LegalMoves { metric } => {
                reply_moves(level, &game.legal_moves(metric.unwrap_or_default()))
            }
            GameRequest::Colors { piece } => reply("colors", game.colors(find(level, &piece)?)),
            GameRequest::Missing { piece, door } => missing(game, piece.as_deref(), door),
            GameRequest::IsWon {} => reply("is_won", game.is_won()),
            GameRequest::Position {} => reply("level", levels::object(&game.to_level())),
            GameRequest::PieceAt { cell } => {
                reply("piece", game.piece_at(to_cell(cell)).map(|piece| level.piece(piece).id()))
            }
            GameRequest::FreePieces {} => {
                let ids = game.free_pieces().into_iter().map(|piece| level.piece(piece).id());
                reply("pieces", ids.collect::<Vec<_>>())
            }
            GameRequest::FreeDirections { piece } => {
                reply("directions", game.free_directions(find(level, &piece)?))
            }
            GameRequest::Blockers { piece } => {
                let blockers = game.blockers(find(level, &piece)?);
                let blockers = blockers.iter().map(|blocker| json::blocker(level, blocker));
                reply("blockers", blockers.collect::<Vec<_>>())
            }
            GameRequest::MoveTo { piece, cell } => {
                reply_move(game.move_to(find(level, &piece)?, to_cell(cell)))
            }
            GameRequest::Solve(keys) => {
                Ok(to_json(&json::attempt(level, &game.attempt(&keys.options(host)?))))
            }
            GameRequest::Hint(keys) => {
                Ok(to_json(&json::hint(level, &game.hint(&keys.options(host)?))))
            }
            GameRequest::CanWin(keys) => {
                reply("can_win", game.can_win(&keys.options(host)?.any(true)).ok())
            }
            #[cfg(feature = "pictures")]
            GameRequest::Render {} => {
                reply("svg", slideout::render::Picture::of_game(game).to_svg())
            }
            #[cfg(feature = "pictures")]
            GameRequest::RenderMove { r#move, milliseconds } => {
                render_move(game, &read_move(level, &r#move)?, milliseconds.unwrap_or(400.0))
            }
        }
    }
}

fn find(level: &Level, piece: &RawValue) -> Result<usize, Failure> {
    let is_number = piece.get().bytes().all(|byte| byte.is_ascii_digit());
    let id = if is_number { piece.get().into() } else { from_json::<String>(piece, "piece")? };
    levels::find_piece(level, &id)
}

/// A negative coordinate becomes one that lies off every board.
fn to_cell([x, y]: [i32; 2]) -> Cell {
    Cell::new(x as u32, y as u32)
}

fn read_move(level: &Level, json: &RawValue) -> Result<Move, Failure> {
    let moves = levels::listed_moves(level, &format!("[{json}]"));
    let mut moves = moves.map_err(|bad| Failure::invalid(format!("in move: {}", bad.message())))?;
    moves.pop().ok_or_else(|| crate::request::missing("move"))
}

fn reply(key: &'static str, value: impl Serialize) -> Result<String, Failure> {
    Ok(to_json(&Entry(key, value)))
}

fn reply_moves(level: &Level, moves: &[Move]) -> Result<String, Failure> {
    reply("moves", moves.iter().map(|turn| json::turn(level, turn)).collect::<Vec<_>>())
}

fn play(game: &mut slideout::Game, turn: &Move) -> Result<String, Failure> {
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
    let reason = match game.play_with_effect(turn) {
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
    let message = words::illegal(game.level(), turn, &reason);
    Ok(to_json(&Refusal { played: false, message, blocker }))
}

/// For each counter that a piece or a door still waits for, how far it has yet to rise.
fn missing(
    game: &slideout::Game,
    piece: Option<&RawValue>,
    door: Option<u64>,
) -> Result<String, Failure> {
    let level = game.level();
    let needs = match (piece, door) {
        (Some(piece), None) => level.piece(find(level, piece)?).needs(),
        (None, Some(index)) => {
            let door = usize::try_from(index).ok().and_then(|index| level.doors().get(index));
            &door.ok_or_else(|| Failure::invalid(format!("the level has no door {index}")))?.needs
        }
        _ => return Err(Failure::invalid("the request needs one of the keys piece and door")),
    };
    let counts = needs.iter().map(|need| (&need.counter, game.missing(need)));
    reply("missing", counts.filter(|&(_, count)| count > 0).collect::<BTreeMap<_, _>>())
}

#[cfg(feature = "pictures")]
fn render_move(game: &slideout::Game, turn: &Move, milliseconds: f64) -> Result<String, Failure> {
    let duration = std::time::Duration::from_millis((milliseconds as u32).max(1).into());
    match slideout::render::Picture::of_game(game).animate_move(turn, Some(duration)) {
        Ok(animation) => reply("svg", animation.svg),
        Err(reason) => Err(Failure::invalid(words::illegal(game.level(), turn, &reason))),
    }
}
