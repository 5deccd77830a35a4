//! Writes a position down as a level of its own, to be saved or shown.

use rustc_hash::FxHashSet;

use super::position::Position;
use crate::{Cell, Level, Need, Target};

impl Position {
    /// Pieces keep their order, less those that have left. Locks and the move limit count from here.
    pub(crate) fn to_level(&self) -> Level {
        let (level, mechanics) = (self.level(), self.mechanics());
        let gives = |piece: usize| match self.state().pieces[piece].shed {
            0 => level.piece(piece).gives(),
            _ => &[],
        };
        let given: FxHashSet<&str> = self.pieces().flat_map(gives).map(String::as_str).collect();
        let mut builder = level.to_builder_without_pieces();
        let (deflectors, doors) = builder.deflectors_and_doors();
        *deflectors = self.deflectors().map(|index| level.deflectors()[index]).collect();
        doors.iter_mut().for_each(|door| door.needs = self.remaining_needs(&door.needs, &given));
        if let Some(moves) = mechanics.moves_left(self.state()) {
            builder.move_limit(moves);
        }
        // A level that names no target asks all its pieces to leave, which a won position does not.
        let is_won = self.is_won();
        let stayers = self.pieces().filter(|_| !is_won || mechanics.rule.lets_pieces_stop());
        for piece in stayers {
            let (own, cells) = (level.piece(piece), self.cells(piece).collect::<Vec<_>>());
            let needs = self.remaining_needs(own.needs(), &given);
            let mut spec =
                own.spec().on(&cells).colors(self.colors(piece)).needs(&needs).gives(gives(piece));
            if is_won && own.target().is_none() {
                spec = spec.target(Target::Cell(Cell::corner(&cells)));
            }
            builder.piece(spec);
        }
        builder.build().expect("legal moves keep a level well formed")
    }

    /// What is left of some needs. `given` holds the counters that pieces can still give.
    fn remaining_needs(&self, needs: &[Need], given: &FxHashSet<&str>) -> Vec<Need> {
        let left = |need: &Need| Need::new(&need.counter, self.missing(need));
        let needs: Vec<Need> = needs.iter().map(left).filter(|need| need.count > 0).collect();
        let can_rise = |need: &Need| {
            given.contains(need.counter.as_str())
                || [Need::EXITS, Need::MOVES].contains(&need.counter.as_str())
        };
        if needs.iter().all(can_rise) {
            return needs;
        }
        // A level may not need what nothing gives, so this is its way to say "locked for good".
        let layers: usize = self.pieces().map(|piece| self.colors(piece).len().max(1)).sum();
        vec![Need::new(Need::EXITS, layers as u32 + 1)]
    }
}
