//! Picks the move to branch on. Any free move would be right; a good one ends the search sooner.

use std::collections::VecDeque;

use super::node::{FreeMove, Goal, Node};
use super::relaxations::Visit;
use super::route_trees::End;
use super::search::Search;
use crate::Stop;
use crate::solvers::exit::bits::Bits;

impl Search<'_> {
    /// A free move that is not in the sleep set, if there is one: the most relevant, or else the first.
    pub(super) fn choose(
        &mut self,
        node: &Node,
        goal: Goal<'_>,
        sure: &Bits,
    ) -> Result<Option<FreeMove>, Stop> {
        if let Some(free) = self.bearing_on(goal.stayer(), node, sure)? {
            return Ok(Some(free));
        }
        for group in self.remaining(&node.gone).filter(|&group| Some(group) != goal.stayer()) {
            if let Some(free) = self.free_move(group, node)? {
                return Ok(Some(free));
            }
        }
        Ok(None)
    }

    /// Works back from the postponed moves and the stayer to a free move: through the competitors
    /// for their deflectors and what blocks those, and through the stayer's blockers that might stay.
    fn bearing_on(
        &mut self,
        stayer: Option<usize>,
        node: &Node,
        sure: &Bits,
    ) -> Result<Option<FreeMove>, Stop> {
        // A postponed move's competitors come first: until one of them moves, the branch may be for nothing.
        let mut must_move: Vec<usize> = Vec::new();
        for postponed in &node.sleep_set {
            let group = self.trees.departures[postponed.departure].group;
            must_move.extend(
                postponed
                    .spends
                    .iter()
                    .flat_map(|&deflector| self.optimistic.competitors(deflector, group, node)),
            );
        }
        let mut might_stay = VecDeque::from_iter(stayer);
        let (mut tried, mut examined) = (node.gone.clone(), sure.clone());
        if let Some(stayer) = stayer {
            tried.insert(stayer);
        }
        loop {
            let (mut competitors, mut blockers) = (Vec::new(), Vec::new());
            if let Some(group) = must_move.pop() {
                if !self.optimistic.may_go.contains(group) || !tried.insert(group) {
                    continue;
                }
                if let Some(free) = self.free_move(group, node)? {
                    return Ok(Some(free));
                }
                self.list_influences(group, node, &node.gone, &mut competitors, &mut blockers)?;
                must_move.extend(competitors);
                must_move.extend(blockers.into_iter().rev());
            } else if let Some(group) = might_stay.pop_front() {
                if examined.insert(group) {
                    self.list_influences(group, node, sure, &mut competitors, &mut blockers)?;
                    must_move.extend(competitors.into_iter().rev());
                    might_stay.extend(blockers);
                }
            } else {
                return Ok(None);
            }
        }
    }

    /// Lists the competitors on a group's possible routes, and the blockers that are not in `ignored`.
    fn list_influences(
        &mut self,
        group: usize,
        node: &Node,
        ignored: &Bits,
        competitors: &mut Vec<usize>,
        blockers: &mut Vec<usize>,
    ) -> Result<(), Stop> {
        for departure in self.trees.groups[group].departures.clone() {
            for root in self.trees.departures[departure].roots.clone() {
                self.walk(root, group, node, |search, segment| {
                    blockers.extend(search.trees.blockers(segment, ignored));
                    if let End::Fork { deflector, .. } = search.trees.segments[segment].end {
                        competitors.extend(search.optimistic.competitors(deflector, group, node));
                    }
                    Visit::GoOn
                })?;
            }
        }
        Ok(())
    }
}
