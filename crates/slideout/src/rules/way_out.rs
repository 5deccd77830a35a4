//! What a piece meets on its way off the board.

use std::collections::HashSet;

use super::position::{Position, obstacle};
use crate::model::leg::Leg;
use crate::model::level::WALL;
use crate::solvers::exit::crossing::first_crossing;
use crate::{Blocker, Cell, Direction, Obstacle, OwnBody};

impl Position {
    /// The first thing that stops `piece`, or a piece linked to it, from leaving in `direction`.
    pub(crate) fn exit_blocker(&self, piece: usize, direction: Direction) -> Option<Blocker> {
        self.movers(piece, direction).find_map(|(piece, direction)| {
            let (by, at) = if self.level.piece(piece).is_snake() {
                self.snake_obstacle(piece, direction)
            } else {
                self.rigid_obstacle(piece, direction)
            }?;
            Some(Blocker { piece, direction, by, at })
        })
    }

    /// The pieces that set out when `piece` leaves in `direction`, each with its own direction.
    pub(crate) fn movers(
        &self,
        piece: usize,
        direction: Direction,
    ) -> impl Iterator<Item = (usize, Direction)> {
        let others = self.level.linked_set(piece).filter(move |&other| other != piece);
        let others = others.map(|other| (other, self.level.piece(other).directions().first()));
        std::iter::once((piece, direction)).chain(others)
    }

    /// The legs of a snake's route, up to the edge or to a deflector that it has met before.
    /// A rigid piece has none.
    pub(crate) fn head_route(&self, piece: usize, mut direction: Direction) -> Vec<Leg> {
        let mut legs = Vec::new();
        let Some(mut from) =
            self.cells(piece).next().filter(|_| self.level.piece(piece).is_snake())
        else {
            return legs;
        };
        let mut met = HashSet::new();
        while let Some((to, deflector)) = self.deflectors.next(from, direction) {
            legs.push(Leg { from, to, direction });
            if !met.insert(to) {
                return legs;
            }
            (from, direction) = (to, deflector.direction);
        }
        let to = from.edge(direction, self.level.width(), self.level.height());
        legs.push(Leg { from, to, direction });
        legs
    }

    fn moves_with(&self, piece: usize, mark: u32) -> bool {
        mark != WALL && self.level.leader(mark as usize) == self.level.leader(piece)
    }

    fn rigid_obstacle(&self, piece: usize, direction: Direction) -> Option<(Obstacle, Cell)> {
        let hits = self.cells(piece).filter_map(|cell| {
            let mut at = cell;
            loop {
                let (next, mark) = self.occupants.next(at, direction)?;
                if mark as usize == piece {
                    // That cell of the piece gets further sooner, and looks ahead for itself.
                    return None;
                }
                if !self.moves_with(piece, mark) {
                    return Some((cell.distance(next), next, mark));
                }
                at = next;
            }
        });
        hits.min().map(|(_, at, mark)| (obstacle(mark), at))
    }

    fn snake_obstacle(&self, piece: usize, direction: Direction) -> Option<(Obstacle, Cell)> {
        let mut legs = self.head_route(piece, direction);
        let crossing = first_crossing(&legs);
        if let Some((index, cell)) = crossing {
            legs.truncate(index + 1);
            legs[index].to = cell;
        }
        let own_body_blocks = self.level.own_body() == OwnBody::Blocks;
        for leg in legs {
            let mut at = leg.from;
            while let Some((next, mark)) =
                self.occupants.next(at, leg.direction).filter(|hit| leg.enters(hit.0))
            {
                if !self.moves_with(piece, mark) || (own_body_blocks && mark as usize == piece) {
                    return Some((obstacle(mark), next));
                }
                at = next;
            }
        }
        crossing.map(|(_, cell)| (Obstacle::Loop, cell))
    }
}
