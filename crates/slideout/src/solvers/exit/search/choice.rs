//! Picks the move to branch on. Any free move would be right; a good one ends the search sooner.

use std::collections::VecDeque;

use super::outlook::Visit;
use super::ways::End;
use super::{FreeMove, Goal, Node, Search};
use crate::Stop;
use crate::solvers::exit::bits::Bits;

impl Search<'_, '_> {
    /// A free move that is not asleep, if there is one: the most pressing, or else the first.
    pub(super) fn choose(
        &mut self,
        node: &Node,
        goal: Goal<'_>,
        sure: &Bits,
    ) -> Result<Option<FreeMove>, Stop> {
        if let Some(free) = self.bearing_on(goal.suspect(), node, sure)? {
            return Ok(Some(free));
        }
        for unit in self.remaining(&node.gone).filter(|&unit| Some(unit) != goal.suspect()) {
            if let Some(free) = self.free_move(unit, node)? {
                return Ok(Some(free));
            }
        }
        Ok(None)
    }

    /// Works back from sleepers and suspect to a free move: through the rivals for their deflectors and what
    /// blocks them, and through those of the suspect's blockers that might stay.
    fn bearing_on(
        &mut self,
        suspect: Option<usize>,
        node: &Node,
        sure: &Bits,
    ) -> Result<Option<FreeMove>, Stop> {
        // A sleeper's rivals come first: until one of them moves, the branch may be for nothing.
        let mut must_move: Vec<usize> = Vec::new();
        for sleeper in &node.asleep {
            let unit = self.ways.ways[sleeper.way].unit;
            must_move.extend(
                sleeper
                    .spends
                    .iter()
                    .flat_map(|&deflector| self.outlook.rivals(deflector, unit, node)),
            );
        }
        let mut might_stay = VecDeque::from_iter(suspect);
        let (mut tried, mut examined) = (node.gone.clone(), sure.clone());
        if let Some(suspect) = suspect {
            tried.insert(suspect);
        }
        loop {
            let (mut rivals, mut blockers) = (Vec::new(), Vec::new());
            if let Some(unit) = must_move.pop() {
                if !self.outlook.may_go.contains(unit) || !tried.insert(unit) {
                    continue;
                }
                if let Some(free) = self.free_move(unit, node)? {
                    return Ok(Some(free));
                }
                self.list_influences(unit, node, &node.gone, &mut rivals, &mut blockers)?;
                must_move.extend(rivals);
                must_move.extend(blockers.into_iter().rev());
            } else if let Some(unit) = might_stay.pop_front() {
                if examined.insert(unit) {
                    self.list_influences(unit, node, sure, &mut rivals, &mut blockers)?;
                    must_move.extend(rivals.into_iter().rev());
                    might_stay.extend(blockers);
                }
            } else {
                return Ok(None);
            }
        }
    }

    /// Lists the rivals on a unit's possible routes, and the blockers that are not in `ignored`.
    fn list_influences(
        &mut self,
        unit: usize,
        node: &Node,
        ignored: &Bits,
        rivals: &mut Vec<usize>,
        blockers: &mut Vec<usize>,
    ) -> Result<(), Stop> {
        for way in self.ways.units[unit].ways.clone() {
            for root in self.ways.ways[way].roots.clone() {
                self.walk(root, unit, node, |search, stretch| {
                    blockers.extend(search.ways.blockers(stretch, ignored));
                    if let End::Fork { deflector, .. } = search.ways.stretches[stretch].end {
                        rivals.extend(search.outlook.rivals(deflector, unit, node));
                    }
                    Visit::GoOn
                })?;
            }
        }
        Ok(())
    }
}
