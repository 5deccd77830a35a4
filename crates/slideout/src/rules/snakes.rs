//! Snakes and deflectors: a snake follows its head, so only the head's route must be clear.
//!
//! A deflector turns a head that enters its cell. A head that would enter any cell twice is
//! blocked; the cell that it starts on does not count as entered.

use rustc_hash::FxHashSet;

use super::position::{Position, obstacle};
use crate::model::crossing::first_crossing;
use crate::model::leg::Leg;
use crate::{Cell, Direction, Obstacle, OwnBody};

/// The way of a snake's head, up to the edge or to the first obstacle.
#[derive(Default)]
pub(crate) struct HeadRoute {
    pub(crate) legs: Vec<Leg>,
    /// The indices of the deflectors at which it turns.
    pub(super) deflectors: Vec<usize>,
    pub(super) obstacle: Option<(Obstacle, Cell)>,
}

impl Position {
    /// The route of a snake on the board that sets out in `direction`.
    pub(crate) fn head_route(&self, piece: usize, mut direction: Direction) -> HeadRoute {
        let level = self.level();
        let (mut route, mut met) = (HeadRoute::default(), FxHashSet::default());
        let mut from = level.piece(piece).cells()[0];
        loop {
            let deflector = self.board().deflectors.next(from, direction);
            let edge = from.edge(direction, level.width(), level.height());
            let to = deflector.map_or(edge, |(cell, _)| cell);
            route.obstacle = self.head_obstacle(piece, Leg { from, to, direction });
            route.legs.push(Leg { from, to: route.obstacle.map_or(to, |(_, at)| at), direction });
            match deflector {
                Some((_, index)) if route.obstacle.is_none() && met.insert(index) => {
                    route.deflectors.push(index as usize);
                    (from, direction) = (to, level.deflectors()[index as usize].direction);
                }
                _ => break,
            }
        }
        if let Some((leg, at)) = first_crossing(&route.legs) {
            route.legs.truncate(leg + 1);
            route.legs[leg].to = at;
            route.obstacle = Some((Obstacle::Loop, at));
        }
        route
    }

    fn head_obstacle(&self, piece: usize, leg: Leg) -> Option<(Obstacle, Cell)> {
        let own_body_blocks = self.level().own_body() == OwnBody::Blocks;
        let next = |cell: Cell| self.board().occupants.next(cell, leg.direction);
        std::iter::successors(next(leg.from), |&(cell, _)| next(cell))
            .take_while(|&(cell, _)| leg.enters(cell))
            .find(|&(_, mark)| {
                !self.moves_with(piece, mark) || (own_body_blocks && mark as usize == piece)
            })
            .map(|(cell, mark)| (obstacle(mark), cell))
    }
}
