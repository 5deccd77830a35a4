//! The fast path for the `exit` rule.
//!
//! Unless two pieces want the same one-use deflector, no removal can hurt, so the [`Planner`]
//! takes the first free piece until none is left. Only when that fails on a level with such a
//! deflector does the search with [`sleep_sets`] try other orders.

mod bits;
mod counters;
mod crossing;
mod deflected;
mod difficulty;
mod free_groups;
mod jam;
mod planner;
mod rescue;
mod ring;
mod route_map;
mod sleep_sets;
mod sweep;
mod topological;

pub use difficulty::Difficulty;
use planner::Planner;
use route_map::RouteMap;

use super::task::Task;
use crate::rules::{Mechanics, Position, Targets};
use crate::{Attempt, Budget, Cell, DeadEnds, Edge, Move, Outcome, Proof, Rule, Solution, Stop};

pub(super) fn solve(task: &Task<'_>) -> Option<Attempt> {
    let solver = Solver::new(task.position, task.budget)?;
    let outcome = solver
        .solve()
        .unwrap_or_else(|reason| Some(Outcome::Unknown(solver.map.undecided(reason))));
    outcome.map(Attempt::from)
}

pub(super) fn dead_ends(position: &Position, win: &[Move], budget: &Budget) -> Option<DeadEnds> {
    let Solver { map, has_plain_goal, .. } = Solver::new(position, budget)?;
    let found = match map.has_shared_deflector() {
        true if !has_plain_goal => return None,
        true => sleep_sets::find_dead_end(&map, win),
        false => Ok(None),
    };
    Some(DeadEnds::from_search(found.and_then(|found| map.vouch_for(found))))
}

/// A position, ready for questions under the `exit` rule. They share one budget.
pub(crate) struct Solver<'a> {
    map: RouteMap<'a>,
    /// Whether all pieces must leave, and none has a lock.
    has_plain_goal: bool,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(position: &'a Position, budget: &'a Budget) -> Option<Self> {
        let Mechanics {
            level: _,
            rule: Rule::Exit,
            snakes: _,
            deflectors: _,
            links: _,
            layers: false,
            edge: Edge::Open,
            fences: None,
            doors: None,
            floors: None,
            locks,
            targets,
            goals: None,
            move_limit: _,
        } = position.mechanics()
        else {
            return None;
        };
        let has_plain_goal = locks.is_none() && *targets == Targets::AllOut;
        Some(Self { map: RouteMap::new(position, budget), has_plain_goal })
    }

    /// `None` if only the general search can tell.
    fn solve(&self) -> Result<Option<Outcome>, Stop> {
        let (map, position) = (&self.map, self.map.position);
        let solved = |moves: Vec<Move>| Outcome::Solved(Solution::shortest(moves));
        let is_at_start = position.state().moves_made == 0;
        let sorted = (self.has_plain_goal && is_at_start).then(|| topological::take_all(map.level));
        let (cleared, won) = match sorted.flatten() {
            Some(cleared) => {
                let won = cleared.len() == map.level.piece_count();
                (cleared, won)
            }
            None => map.vouch_for(Planner::new(map).take_all())?,
        };
        if won {
            return Ok(Some(match position.mechanics().targets {
                Targets::AllOut => solved(cleared),
                Targets::Chosen => Outcome::Solved(rescue::without_needless_moves(map, cleared)),
            }));
        }
        let cleared = match map.vouch_for(jam::prove(map, cleared))? {
            Ok(jam) => return Ok(Some(Outcome::Unsolvable(Proof::Jam(jam)))),
            Err(_) if !self.has_plain_goal => return Ok(None),
            Err(cleared) => cleared,
        };
        let exhausted = || Outcome::Unsolvable(Proof::Exhausted { states: map.states.get() });
        let win = map.vouch_for(sleep_sets::find_win(map, &cleared)?)?;
        Ok(Some(win.map_or_else(exhausted, solved)))
    }

    /// The first free piece, by its first free direction.
    pub(crate) fn first_free(&self) -> Result<Option<Move>, Stop> {
        self.map.vouch_for(Planner::new(&self.map).first_free())
    }

    /// How many pieces are free.
    pub(crate) fn free_pieces(&self) -> Result<usize, Stop> {
        self.map.vouch_for(Planner::new(&self.map).free_pieces())
    }

    pub(crate) fn difficulty(&self, solution: &[Move]) -> Result<Difficulty, Stop> {
        self.map.vouch_for(difficulty::measure(&self.map, solution))
    }

    /// The first cell of its own body that a snake's head would cross. Once the budget has run out,
    /// no more are found.
    pub(crate) fn own_body_crossing(&self, piece: usize) -> Option<Cell> {
        let piece = self.map.level.piece(piece);
        let directions = piece.directions().iter();
        directions.filter(|_| piece.is_snake() && !self.map.is_stopped()).find_map(|direction| {
            let route = self.map.route(piece, direction, |_| false);
            if let [leg] = route.legs[..] {
                // A snake's cells are usually far fewer than those in its lane.
                let crossed = piece.cells().iter().copied().filter(|&cell| leg.enters(cell));
                return crossed.min_by_key(|&cell| leg.from.distance(cell));
            }
            let mut met = route.legs.iter().flat_map(|&leg| self.map.occupants(leg));
            met.find(|&(_, mark)| mark as usize == piece.index()).map(|(cell, _)| cell)
        })
    }
}
