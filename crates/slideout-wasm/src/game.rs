//! [`slideout::Game`], with pieces named by their ids.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use slideout::render::Picture;
use slideout::report::{json, words};
use slideout::{Cell, Illegal, Level, Move, format};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;
use crate::settings::{Settings, from_json};
use crate::{Answer, find, open, to_json};

/// A level part-way through a play.
#[wasm_bindgen]
pub struct Game(slideout::Game);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMove {
    piece: String,
    #[serde(default)]
    path: String,
    out: Option<String>,
}

#[derive(Serialize)]
struct Refusal<B> {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocker: Option<B>,
}

#[wasm_bindgen]
impl Game {
    /// Starts a level.
    #[wasm_bindgen(constructor)]
    pub fn new(input: &[u8], settings: &str) -> Answer<Self> {
        Ok(Self(slideout::Game::new(&open(input, settings)?.0)))
    }

    /// Plays a move, or returns why it cannot.
    pub fn play(&mut self, turn: &str) -> Answer<Option<String>> {
        let turn = self.read_move(turn)?;
        let Err(reason) = self.0.play(&turn) else {
            return Ok(None);
        };
        let blocker = match &reason {
            Illegal::Blocked(blocker) => Some(json::blocker(self.level(), blocker)),
            _ => None,
        };
        let message = words::illegal(self.level(), &turn, &reason);
        Ok(Some(to_json(&Refusal { message, blocker })))
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|turn| self.write_move(&turn))
    }

    /// The moves played so far.
    pub fn moves(&self) -> Vec<String> {
        self.0.moves().iter().map(|turn| self.write_move(turn)).collect()
    }

    /// The length of the play so far.
    pub fn length(&self, settings: &str) -> Answer<usize> {
        Ok(Settings::parse(settings)?.solving()?.metric.length(self.0.moves()))
    }

    /// Whether the goal is reached.
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// The position as a level of its own.
    pub fn position(&self) -> String {
        format::to_json(&self.0.to_level())
    }

    /// The piece on a cell.
    pub fn piece_at(&self, cell: &str) -> Answer<Option<String>> {
        Ok(self.0.piece_at(read_cell(cell)?).map(|piece| self.id(piece)))
    }

    /// The pieces that have a legal move.
    pub fn free_pieces(&self) -> Vec<String> {
        self.0.free_pieces().into_iter().map(|piece| self.id(piece)).collect()
    }

    /// The letters of the directions in which a piece has a legal move.
    pub fn free_directions(&self, id: &str) -> Answer {
        Ok(self.0.free_directions(find(self.level(), id)?).iter().map(|way| way.letter()).collect())
    }

    /// What blocks a piece in each of its other directions.
    pub fn blockers(&self, id: &str) -> Answer<Vec<String>> {
        let blockers = self.0.blockers(find(self.level(), id)?);
        Ok(blockers.iter().map(|blocker| to_json(&json::blocker(self.level(), blocker))).collect())
    }

    /// The shortest move that brings a piece's top-left corner to a cell.
    pub fn move_to(&self, id: &str, corner: &str) -> Answer<Option<String>> {
        let turn = self.0.move_to(find(self.level(), id)?, read_cell(corner)?);
        Ok(turn.map(|turn| self.write_move(&turn)))
    }

    /// What `solve --json` would print from here.
    pub fn solve(&self, settings: &str) -> Answer {
        let outcome = self.0.solve(&Settings::parse(settings)?.solving()?);
        Ok(to_json(&json::outcome(self.level(), &outcome)))
    }

    /// What `next --json` would print from here.
    pub fn hint(&self, settings: &str) -> Answer {
        let hint = self.0.hint(&Settings::parse(settings)?.solving()?);
        Ok(to_json(&json::hint(self.level(), &hint)))
    }

    /// The position as SVG.
    pub fn render(&self) -> String {
        Picture::of_game(&self.0).to_svg()
    }

    /// An SVG that plays one move from here, and holds only the pieces that move.
    pub fn render_move(&self, turn: &str, milliseconds: u32) -> Answer {
        let turn = self.read_move(turn)?;
        let duration = Duration::from_millis(milliseconds.max(1).into());
        match Picture::of_game(&self.0).animate_move(&turn, Some(duration)) {
            Ok(animation) => Ok(animation.svg),
            Err(reason) => Err(Failure::invalid(words::illegal(self.level(), &turn, &reason))),
        }
    }
}

impl Game {
    fn level(&self) -> &Level {
        self.0.level()
    }

    fn id(&self, piece: usize) -> String {
        self.level().piece(piece).id().to_owned()
    }

    fn read_move(&self, json: &str) -> Answer<Move> {
        let WrittenMove { piece, path, out } = from_json(json, "the move")?;
        let path = path.chars().map(|step| step.to_string().parse()).collect::<Result<_, _>>()?;
        let mut turn = Move::along(find(self.level(), &piece)?, path);
        turn.out = out.map(|out| out.parse()).transpose()?;
        Ok(turn)
    }

    fn write_move(&self, turn: &Move) -> String {
        to_json(&json::turn(self.level(), turn))
    }
}

/// A negative coordinate becomes one that lies off every board.
fn read_cell(json: &str) -> Answer<Cell> {
    let [x, y]: [i32; 2] = from_json(json, "the cell")?;
    Ok(Cell::new(x as u32, y as u32))
}
