//! A depth-first search with *sleep sets*, for pieces that compete for one-use deflectors.
//!
//! A free move is either made now or postponed. A postponed move stays in the sleep set, and is
//! not made, until a competitor spends one of its deflectors: making it later by the same route
//! would give nothing new. A move whose deflectors no competitor can reach is made without a
//! choice, and two [`relaxations`] cut off positions whose outcome is already certain.
//!
//! Dead ends are sought one group at a time: can this one, the *stayer*, be left behind? Only moves
//! that bear on it are chosen, so independent parts of a level add up rather than multiply, and
//! each group that is known to leave makes the next question easier.

mod choice;
mod node;
mod relaxations;
mod route_trees;
mod search;

use node::{FreeMove, Goal, Node};
use relaxations::Visit;
use rustc_hash::FxHashSet;
use search::Search;

use super::bits::Bits;
use super::route_map::RouteMap;
use crate::model::level::WALL;
use crate::{Direction, Move, Piece, Stop};

/// A play that clears the board, if there is one. `order` is any legal play.
pub(super) fn find_win(map: &RouteMap<'_>, order: &[Move]) -> Result<Option<Vec<Move>>, Stop> {
    if has_too_few_deflectors(map) {
        return map.spend(1, 0).map(|()| None);
    }
    Search::new(map, order)?.find(Goal::Win)
}

/// Whether more groups need a one-use deflector to get past the walls than there are to spend.
fn has_too_few_deflectors(map: &RouteMap<'_>) -> bool {
    let is_once = |deflector: usize| map.level.deflectors()[deflector].once;
    let is_walled_in = |(piece, direction): (Piece<'_>, Direction)| {
        let route = map.route(piece, direction, is_once);
        route.loops
            || route.legs.iter().flat_map(|&leg| map.occupants(leg)).any(|(_, mark)| mark == WALL)
    };
    let in_need = map.groups().take_while(|_| !map.is_stopped()).filter(|&group| {
        let mut directions = map.level.piece(group).directions().iter();
        directions.all(|direction| map.movers(group, direction).any(is_walled_in))
    });
    in_need.count() > map.position.deflectors().filter(|&deflector| is_once(deflector)).count()
}

/// A play that leaves pieces of which none is free, if there is one.
pub(super) fn find_dead_end(
    map: &RouteMap<'_>,
    solution: &[Move],
) -> Result<Option<Vec<Move>>, Stop> {
    let mut search = Search::new(map, solution)?;
    let start = search.start();
    search.relax(&start, None)?;
    let mut from_start = std::mem::take(&mut search.optimistic);
    let mut sure = start.gone.clone();
    for stayer in 0..search.trees.groups.len() {
        std::mem::swap(&mut search.optimistic, &mut from_start);
        let is_sure = search.is_sure(stayer, &start, &sure)?;
        std::mem::swap(&mut search.optimistic, &mut from_start);
        if !is_sure && let Some(play) = search.find(Goal::LeaveBehind { stayer, sure: &sure })? {
            return Ok(Some(play));
        }
        sure.insert(stayer);
    }
    Ok(None)
}

impl Search<'_> {
    fn find(&mut self, goal: Goal<'_>) -> Result<Option<Vec<Move>>, Stop> {
        let mut seen = FxHashSet::default();
        let mut pending = vec![(self.start(), 0)];
        self.trees.other_memory = 0;
        while let Some((mut node, depth)) = pending.pop() {
            self.path.truncate(depth);
            loop {
                self.trees.account(1)?;
                let Some(sure) = self.settle(&mut node, goal)? else { break };
                let Some(choice) = self.choose(&node, goal, &sure)? else {
                    if self.is_goal(&node, goal)? {
                        return Ok(Some(
                            self.path
                                .iter()
                                .map(|&departure| self.trees.to_move(departure))
                                .collect(),
                        ));
                    }
                    break;
                };
                let spent =
                    node.spent.merged(&self.optimistic.reached, |spent, reached| spent & reached);
                if !seen.insert(Node {
                    gone: node.gone.clone(),
                    spent,
                    sleep_set: node.sleep_set.clone(),
                }) {
                    break;
                }
                let mut later = node.clone();
                later.sleep_set.insert(
                    later.sleep_set.partition_point(|postponed| *postponed < choice),
                    choice.clone(),
                );
                self.trees.other_memory += 2 * later.bytes();
                pending.push((later, self.path.len()));
                self.play(&mut node, &choice);
            }
        }
        Ok(None)
    }

    /// Makes the moves that need no choice. Returns the groups that are sure to leave, or `None`
    /// if the goal is out of reach.
    fn settle(&mut self, node: &mut Node, goal: Goal<'_>) -> Result<Option<Bits>, Stop> {
        loop {
            self.relax(node, goal.stayer())?;
            let Some(sure) = self.bound(node, goal)? else { return Ok(None) };
            if !self.play_forced_moves(node, goal)? {
                return Ok(Some(sure));
            }
        }
    }

    fn bound(&mut self, node: &Node, goal: Goal<'_>) -> Result<Option<Bits>, Stop> {
        let stays_free = |postponed: &FreeMove| {
            let group = self.trees.departures[postponed.departure].group;
            !self.optimistic.may_go.contains(group)
                && !self.optimistic.has_competitor(&postponed.spends, group, node)
        };
        if node.sleep_set.iter().any(stays_free) {
            return Ok(None);
        }
        let Goal::LeaveBehind { stayer, sure } = goal else {
            let all_may_go = self.remaining(&self.optimistic.may_go).next().is_none();
            return Ok(all_may_go.then(|| node.gone.clone()));
        };
        let mut sure = sure.merged(&node.gone, |sure, gone| sure | gone);
        // Most stayers are cleared by this alone.
        if self.is_sure(stayer, node, &sure)? {
            return Ok(None);
        }
        self.extend_sure(node, &mut sure)?;
        self.reach_from(stayer, node)?;
        Ok(sure.is_subset(&self.optimistic.may_go).then_some(sure))
    }

    /// Counts the deflectors on a group's possible routes as reached, since they decide its fate.
    fn reach_from(&mut self, group: usize, node: &Node) -> Result<(), Stop> {
        for departure in self.trees.groups[group].departures.clone() {
            for root in self.trees.departures[departure].roots.clone() {
                self.walk(root, group, node, |_, _| Visit::GoOn)?;
            }
        }
        Ok(())
    }

    /// Returns whether there were any.
    fn play_forced_moves(&mut self, node: &mut Node, goal: Goal<'_>) -> Result<bool, Stop> {
        let before = self.path.len();
        let groups: Vec<usize> =
            self.remaining(&node.gone).filter(|&group| Some(group) != goal.stayer()).collect();
        for group in groups {
            // Which direction a snake takes is a choice too, if it may spend something.
            let has_choice =
                self.trees.groups[group].forks && self.trees.groups[group].departures.len() > 1;
            if !has_choice
                && self.optimistic.may_go.contains(group)
                && let Some(free) = self.free_move(group, node)?
                && !self.optimistic.has_competitor(&free.spends, group, node)
            {
                self.play(node, &free);
            }
        }
        Ok(self.path.len() > before)
    }

    /// Whether a node with no move to choose is what the search is after.
    fn is_goal(&mut self, node: &Node, goal: Goal<'_>) -> Result<bool, Stop> {
        Ok(match goal {
            Goal::Win => self.remaining(&node.gone).next().is_none(),
            Goal::LeaveBehind { stayer, .. } => {
                node.sleep_set.is_empty() && self.free_move(stayer, node)?.is_none()
            }
        })
    }

    fn play(&mut self, node: &mut Node, free: &FreeMove) {
        let group = self.trees.departures[free.departure].group;
        node.gone.insert(group);
        for &deflector in &free.spends {
            node.spent.insert(deflector);
        }
        node.sleep_set.retain(|postponed| {
            let woken = postponed.spends.iter().any(|&deflector| node.spent.contains(deflector));
            !woken && self.trees.departures[postponed.departure].group != group
        });
        self.path.push(free.departure);
    }
}
