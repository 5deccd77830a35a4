//! Which moves can never spoil a win, derived from the mechanics. The move limit is left aside.

use super::mechanics::Mechanics;
use super::position::Position;
use crate::{Directions, Rule};

impl Position {
    /// Whether every move that stays on the board can be taken back by other moves.
    pub(crate) fn steps_can_be_undone(&self) -> bool {
        let Mechanics {
            rule,
            floors: _,
            // These stop a step whichever way it is taken, or only ever allow more.
            level: _,
            snakes: _,
            deflectors: _,
            links: _,
            layers: _,
            edge: _,
            fences: _,
            doors: _,
            locks: _,
            targets: _,
            goals: _,
            move_limit: _,
        } = self.mechanics();
        let is_two_way = |ways: Directions| ways.iter().all(|way| ways.contains(way.opposite()));
        match rule {
            Rule::Exit => true,
            Rule::Glide => false,
            // A piece that stands on a floor of another color can step off it, but not back on.
            Rule::Slide => self.pieces().all(|piece| {
                is_two_way(self.level().piece(piece).directions())
                    && !self.cells(piece).any(|cell| self.is_barred_from(piece, cell))
            }),
        }
    }

    /// Whether a position that can be won still can after any piece has left or shed a layer.
    pub(crate) fn leaving_never_hurts(&self) -> bool {
        let Mechanics {
            level,
            rule,
            deflectors: _,
            layers,
            floors,
            // A piece that leaves makes room, raises counters and frees its partners.
            snakes: _,
            links: _,
            edge: _,
            fences: _,
            doors: _,
            locks: _,
            targets: _,
            goals: _,
            move_limit: _,
        } = self.mechanics();
        match rule {
            Rule::Exit => !self.deflectors().any(|index| level.deflectors()[index].once),
            // A piece that sheds a color may lose the right to a floor.
            Rule::Slide => {
                !layers
                    || floors.is_none()
                    || !self.pieces().any(|piece| self.has_inner_layers(piece))
            }
            // The piece might have served another as a stop.
            Rule::Glide => false,
        }
    }

    /// Whether no legal play can turn a position that can be won into one that cannot.
    pub(crate) fn cannot_be_spoiled(&self) -> bool {
        self.steps_can_be_undone() && self.leaving_never_hurts()
    }
}
