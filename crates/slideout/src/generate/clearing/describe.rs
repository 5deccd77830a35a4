//! Writes down a layout as a level, with the colors, directions and locks that its win gave it.

use super::doors::{COLORS, Doors};
use super::grid::CellSet;
use super::layout::Layout;
use super::play::{Lock, Play, Turn};
use crate::{Cell, Direction, Level, LevelBuilder, Move, Need, PieceSpec, Rule};

/// A level under `slide` if it has doors, and else under `glide`.
pub(super) fn level(layout: &Layout, doors: Option<&Doors>, win: &Play) -> LevelBuilder {
    let mut builder = Level::builder(layout.size[0], layout.size[1]);
    builder.rule(if doors.is_some() { Rule::Slide } else { Rule::Glide });
    for wall in CellSet::rectangle(layout.size).cells().filter(|&cell| !layout.floor.contains(cell))
    {
        builder.wall(wall);
    }
    for door in doors.iter().flat_map(|doors| &doors.0) {
        builder.door(door.clone());
    }
    let giver =
        |lock: Option<Lock>| if let Some(Lock::Key(giver)) = lock { Some(giver) } else { None };
    let givers: Vec<usize> = win.pieces.iter().filter_map(|piece| giver(piece.lock)).collect();
    let key_of = |piece: usize| {
        givers.iter().position(|&giver| giver == piece).map(|place| format!("key{}", place + 1))
    };
    for (piece, (block, corner)) in layout.blocks.iter().enumerate() {
        let (id, cells) = (piece.to_string(), block.at(*corner).collect::<Vec<Cell>>());
        let need = match win.pieces[piece].lock {
            Some(Lock::Ice(exits)) => Some(Need::new(Need::EXITS, exits)),
            lock => giver(lock).and_then(key_of).map(|key| Need::new(key, 1)),
        };
        let (key, exits) = (key_of(piece), win.exits_of(piece).collect::<Vec<usize>>());
        let colors: Vec<String> = exits.iter().map(|&exit| COLORS[exit].into()).collect();
        let spec = PieceSpec::rigid(&id, &cells).needs(need.as_slice()).gives(key.as_slice());
        builder.piece(match doors {
            Some(_) => spec.directions(block.directions).colors(&colors),
            None => spec.directions(Direction::ALL[exits[0]]),
        });
    }
    builder
}

/// The moves of a win that set out from `start`, step by step.
pub(super) fn moves(layout: &Layout, mut start: Play, win: &Play) -> Vec<Move> {
    let spell_out = |&turn: &Turn| {
        let steps = Move::along(turn.piece, start.mover(layout, turn.piece).path_to(turn.corner));
        start.make(layout, turn);
        Move { out: turn.out.map(|(_, direction)| direction), ..steps }
    };
    win.turns.iter().map(spell_out).collect()
}
