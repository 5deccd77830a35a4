//! Two relaxations, which bound all plays from a position without trying any.
//!
//! The optimistic one lets every piece take any route that some order might give it: a piece that
//! cannot leave even so never will. The pessimistic one asks that every such route be clear: a piece
//! that leaves even so always will.

use fixedbitset::FixedBitSet;

use super::route_trees::End;
use super::{Node, Search};

/// The result of the optimistic relaxation.
#[derive(Default)]
pub(super) struct Optimistic {
    /// The groups that are gone or might go.
    pub(super) may_go: FixedBitSet,
    /// For each deflector, the groups that might spend it.
    spenders: Vec<Vec<usize>>,
    /// The deflectors that a group might reach. The others have no bearing on what follows.
    pub(super) reached: FixedBitSet,
}

impl Search<'_> {
    /// The groups but `group` that might yet spend one of these deflectors.
    pub(super) fn competitors(
        &self,
        deflectors: &[usize],
        group: usize,
        node: &Node,
    ) -> impl Iterator<Item = usize> {
        let spenders =
            deflectors.iter().flat_map(|&deflector| &self.optimistic.spenders[deflector]);
        spenders.copied().filter(move |&other| other != group && !node.gone[other])
    }

    pub(super) fn is_contested(&self, deflectors: &[usize], group: usize, node: &Node) -> bool {
        let competes = |&other: &usize| other != group && !node.gone.contains(other);
        deflectors.iter().any(|&deflector| self.optimistic.spenders[deflector].iter().any(competes))
    }

    /// Visits the segments that a piece might take from a root, and goes on past those for which
    /// `visit` says so.
    #[inline]
    pub(super) fn walk(
        &mut self,
        root: usize,
        group: usize,
        node: &Node,
        mut visit: impl FnMut(&Self, usize) -> bool,
    ) {
        let mut next = Some(self.trees.roots[root]);
        while let Some(segment) = next.take().or_else(|| self.unvisited.pop()) {
            if visit(self, segment)
                && let End::Fork(deflector) = self.trees.segments[segment].end
            {
                self.optimistic.reached.insert(deflector);
                next = Some(self.trees.next(segment, !node.spent[deflector]));
                if !node.spent[deflector] && self.is_contested(&[deflector], group, node) {
                    self.unvisited.push(self.trees.next(segment, false));
                }
            }
        }
    }

    /// Visits all the segments that a group might take.
    pub(super) fn walk_all(
        &mut self,
        group: usize,
        node: &Node,
        mut visit: impl FnMut(&Self, usize),
    ) {
        for departure in self.trees.groups[group].clone() {
            for root in self.trees.departures[departure].roots.clone() {
                self.walk(root, group, node, |search, segment| (visit(search, segment), true).1);
            }
        }
    }

    /// Works out the optimistic relaxation for plays in which `stayer` stays.
    pub(super) fn relax(&mut self, node: &Node, stayer: Option<usize>) {
        let Optimistic { may_go, spenders, reached } = &mut self.optimistic;
        may_go.clone_from(&node.gone);
        *reached = FixedBitSet::with_capacity(node.spent.len());
        spenders.resize(node.spent.len(), Vec::new());
        spenders.iter_mut().for_each(Vec::clear);
        let mut open = Vec::from_iter(node.gone.zeroes().filter(|&group| Some(group) != stayer));
        let (mut ends, mut grew) = (Vec::new(), true);
        while std::mem::take(&mut grew) && self.may_go_on(0, open.len()) {
            open.retain(|&group| {
                // Most groups have no forks, and nothing more to add once they are known to go.
                if !self.forking.contains(group) {
                    let goes = self.trees.is_free(group, &self.optimistic.may_go);
                    self.optimistic.may_go.set(group, goes);
                    grew |= goes;
                    return !goes;
                }
                for departure in self.trees.groups[group].clone() {
                    if !self.might_leave(departure, node, &mut ends) {
                        continue;
                    }
                    grew |= !self.optimistic.may_go.put(group);
                    for &end in &ends {
                        for (deflector, turns) in self.trees.forks_before(end) {
                            let spenders = &mut self.optimistic.spenders[deflector];
                            if turns && !spenders.contains(&group) {
                                spenders.push(group);
                                grew = true;
                            }
                        }
                    }
                }
                true
            });
        }
    }

    /// Whether each piece of a departure might get out. `ends` gets the last segments of those routes.
    #[inline]
    fn might_leave(&mut self, departure: usize, node: &Node, ends: &mut Vec<usize>) -> bool {
        ends.clear();
        let group = self.trees.departures[departure].group;
        let postponed = node.sleep_set.iter().find(|postponed| postponed.departure == departure);
        if postponed.is_some_and(|it| !self.is_contested(&it.spends, group, node)) {
            return false;
        }
        self.trees.departures[departure].roots.clone().all(|root| {
            let before = ends.len();
            self.walk(root, group, node, |Self { trees, optimistic, .. }, segment| {
                let is_clear = trees.is_clear(segment, &optimistic.may_go);
                if is_clear && trees.segments[segment].end == End::Out {
                    ends.push(segment);
                }
                is_clear
            });
            ends.len() > before
        })
    }

    /// Adds to `sure` the groups that leave in every play that the optimistic relaxation allows, if
    /// those in it do.
    pub(super) fn extend_sure(&mut self, node: &Node, sure: &mut FixedBitSet) {
        let (mut open, mut before) = (Vec::from_iter(sure.zeroes()), usize::MAX);
        while open.len() < before && self.may_go_on(0, open.len()) {
            before = open.len();
            open.retain(|&group| !self.is_sure(group, node, sure) || sure.put(group));
        }
    }

    /// Whether a group has a departure whose every possible route is clear once `sure` are gone.
    pub(super) fn is_sure(&mut self, group: usize, node: &Node, sure: &FixedBitSet) -> bool {
        self.trees.groups[group].clone().any(|departure| {
            let mut is_clear = true;
            for root in self.trees.departures[departure].roots.clone() {
                self.walk(root, group, node, |Self { trees, .. }, segment| {
                    is_clear = is_clear
                        && trees.segments[segment].end != End::Never
                        && trees.is_clear(segment, sure);
                    is_clear
                });
            }
            is_clear
        })
    }
}
