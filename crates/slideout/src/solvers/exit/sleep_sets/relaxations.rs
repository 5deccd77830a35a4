//! Two relaxations, which bound all plays from a position without trying any.
//!
//! The optimistic one lets every piece take any route that some order might give it: a piece that
//! cannot leave even so never will. The pessimistic one asks that every such route be clear: a piece
//! that leaves even so always will.

use super::node::Node;
use super::route_trees::End;
use super::search::Search;
use crate::Stop;
use crate::solvers::exit::bits::Bits;

/// What a walk over a piece's possible routes does at a segment.
pub(super) enum Visit {
    GoOn,
    TurnBack,
    Stop,
}

impl Search<'_> {
    /// Visits the segments that might follow `root`. Returns `false` if the visitor stopped it.
    #[inline]
    pub(super) fn walk(
        &mut self,
        root: usize,
        group: usize,
        node: &Node,
        mut visit: impl FnMut(&Self, usize) -> Visit,
    ) -> Result<bool, Stop> {
        self.unvisited.clear();
        let mut next = Some(root);
        while let Some(segment) = next.take().or_else(|| self.unvisited.pop()) {
            match (visit(self, segment), self.trees.segments[segment].end) {
                (Visit::Stop, _) => return Ok(false),
                (Visit::GoOn, End::Fork { deflector, .. }) => {
                    self.optimistic.reached.insert(deflector);
                    let present = !node.spent.contains(deflector);
                    next = Some(self.trees.next(segment, present)?);
                    if present && self.optimistic.has_competitor(&[deflector], group, node) {
                        self.unvisited.push(self.trees.next(segment, false)?);
                    }
                }
                _ => {}
            }
        }
        Ok(true)
    }

    /// Works out the optimistic relaxation for plays in which `stayer` stays.
    pub(super) fn relax(&mut self, node: &Node, stayer: Option<usize>) -> Result<(), Stop> {
        self.optimistic.may_go.words.clone_from(&node.gone.words);
        self.optimistic.reached = Bits::new(self.trees.deflector_count());
        self.optimistic.spenders.resize(self.trees.deflector_count(), Vec::new());
        self.optimistic.spenders.iter_mut().for_each(Vec::clear);
        let mut open: Vec<usize> =
            self.remaining(&node.gone).filter(|&group| Some(group) != stayer).collect();
        let mut ends = Vec::new();
        loop {
            let mut grew = false;
            for &group in &open {
                for departure in self.trees.groups[group].departures.clone() {
                    let postponed =
                        node.sleep_set.iter().find(|postponed| postponed.departure == departure);
                    if postponed.is_none_or(|postponed| {
                        self.optimistic.has_competitor(&postponed.spends, group, node)
                    }) && self.might_leave(departure, node, &mut ends)?
                    {
                        grew |= self.optimistic.may_go.insert(group);
                        grew |= self.note_spender(group, &ends);
                    }
                }
            }
            if !grew {
                return Ok(());
            }
            // A group without forks has nothing more to add once it is known to go.
            open.retain(|&group| {
                self.trees.groups[group].forks || !self.optimistic.may_go.contains(group)
            });
            self.trees.account(0)?;
        }
    }

    /// Whether each piece of a departure might get out. `ends` gets the last segments of those routes.
    fn might_leave(
        &mut self,
        departure: usize,
        node: &Node,
        ends: &mut Vec<usize>,
    ) -> Result<bool, Stop> {
        ends.clear();
        for root in self.trees.departures[departure].roots.clone() {
            let before = ends.len();
            self.walk(root, self.trees.departures[departure].group, node, |search, segment| {
                if !search.trees.is_clear(segment, &search.optimistic.may_go) {
                    return Visit::TurnBack;
                }
                if matches!(search.trees.segments[segment].end, End::Out) {
                    ends.push(segment);
                }
                Visit::GoOn
            })?;
            if ends.len() == before {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Notes the deflectors on the routes to `ends`, and returns whether any note is new.
    fn note_spender(&mut self, group: usize, ends: &[usize]) -> bool {
        let mut new = false;
        for &end in ends {
            let mut segment = &self.trees.segments[end];
            while let Some((parent, turned)) = segment.parent {
                segment = &self.trees.segments[parent as usize];
                if let (true, End::Fork { deflector, .. }) = (turned, segment.end)
                    && !self.optimistic.spenders[deflector].contains(&group)
                {
                    self.optimistic.spenders[deflector].push(group);
                    new = true;
                }
            }
        }
        new
    }

    /// Adds to `sure` the groups that leave in every play that the optimistic relaxation allows, if those in it do.
    pub(super) fn extend_sure(&mut self, node: &Node, sure: &mut Bits) -> Result<(), Stop> {
        let mut open: Vec<usize> = self.remaining(sure).collect();
        loop {
            for &group in &open {
                if self.is_sure(group, node, sure)? {
                    sure.insert(group);
                }
            }
            let before = open.len();
            open.retain(|&group| !sure.contains(group));
            if open.len() == before {
                return Ok(());
            }
            self.trees.account(0)?;
        }
    }

    /// Whether a group has a departure whose every possible route is clear once `sure` are gone.
    pub(super) fn is_sure(&mut self, group: usize, node: &Node, sure: &Bits) -> Result<bool, Stop> {
        'departures: for departure in self.trees.groups[group].departures.clone() {
            for root in self.trees.departures[departure].roots.clone() {
                let all_clear = self.walk(root, group, node, |search, segment| {
                    let is_lost = matches!(search.trees.segments[segment].end, End::Never);
                    if is_lost || !search.trees.is_clear(segment, sure) {
                        Visit::Stop
                    } else {
                        Visit::GoOn
                    }
                })?;
                if !all_clear {
                    continue 'departures;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}
