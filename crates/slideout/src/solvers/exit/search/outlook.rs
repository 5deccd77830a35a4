//! Bounds on all plays from a position, found without trying any.
//!
//! The hopeful bound lets every piece take any route that some order might give it: a piece that
//! cannot leave even so never will. The wary bound asks that every such route be clear: a piece
//! that leaves even so always will.

use super::ways::End;
use super::{Node, Search};
use crate::Stop;
use crate::solvers::exit::bits::Bits;

/// The hopeful bound.
#[derive(Default)]
pub(super) struct Outlook {
    /// The units that are gone or might go.
    pub(super) may_go: Bits,
    /// For each deflector, the units that might spend it.
    spenders: Vec<Vec<usize>>,
    /// The deflectors that a unit might reach. The others have no bearing on what follows.
    pub(super) reached: Bits,
}

impl Outlook {
    /// The units but `unit` that might yet spend a deflector.
    pub(super) fn rivals(
        &self,
        deflector: usize,
        unit: usize,
        node: &Node,
    ) -> impl Iterator<Item = usize> {
        self.spenders[deflector]
            .iter()
            .copied()
            .filter(move |&other| other != unit && !node.gone.contains(other))
    }

    pub(super) fn is_contested(&self, deflectors: &[usize], unit: usize, node: &Node) -> bool {
        deflectors.iter().any(|&deflector| self.rivals(deflector, unit, node).next().is_some())
    }
}

/// What a walk over a piece's possible routes does at a stretch.
pub(super) enum Visit {
    GoOn,
    TurnBack,
    Stop,
}

impl Search<'_, '_> {
    /// Visits the stretches that might follow `root`. Returns `false` if the visitor stopped it.
    #[inline]
    pub(super) fn walk(
        &mut self,
        root: usize,
        unit: usize,
        node: &Node,
        mut visit: impl FnMut(&Self, usize) -> Visit,
    ) -> Result<bool, Stop> {
        self.unvisited.clear();
        let mut next = Some(root);
        while let Some(stretch) = next.take().or_else(|| self.unvisited.pop()) {
            match (visit(self, stretch), self.ways.stretches[stretch].end) {
                (Visit::Stop, _) => return Ok(false),
                (Visit::GoOn, End::Fork { deflector, .. }) => {
                    self.outlook.reached.insert(deflector);
                    let present = !node.spent.contains(deflector);
                    next = Some(self.ways.next(stretch, present, self.meter)?);
                    if present && self.outlook.is_contested(&[deflector], unit, node) {
                        self.unvisited.push(self.ways.next(stretch, false, self.meter)?);
                    }
                }
                _ => {}
            }
        }
        Ok(true)
    }

    /// Works out the hopeful bound for plays in which `suspect` stays.
    pub(super) fn look_ahead(&mut self, node: &Node, suspect: Option<usize>) -> Result<(), Stop> {
        self.outlook.may_go.words.clone_from(&node.gone.words);
        self.outlook.reached = Bits::new(self.ways.deflector_count());
        self.outlook.spenders.resize(self.ways.deflector_count(), Vec::new());
        self.outlook.spenders.iter_mut().for_each(Vec::clear);
        let mut open: Vec<usize> =
            self.remaining(&node.gone).filter(|&unit| Some(unit) != suspect).collect();
        let mut ends = Vec::new();
        loop {
            let mut grew = false;
            for &unit in &open {
                for way in self.ways.units[unit].ways.clone() {
                    let sleeper = node.asleep.iter().find(|sleeper| sleeper.way == way);
                    if sleeper.is_none_or(|sleeper| {
                        self.outlook.is_contested(&sleeper.spends, unit, node)
                    }) && self.might_leave(way, node, &mut ends)?
                    {
                        grew |= self.outlook.may_go.insert(unit);
                        grew |= self.note_spender(unit, &ends);
                    }
                }
            }
            if !grew {
                return Ok(());
            }
            // A unit without forks has nothing more to add once it is known to go.
            open.retain(|&unit| self.ways.units[unit].forks || !self.outlook.may_go.contains(unit));
            self.meter.spend(0)?;
        }
    }

    /// Whether each piece of a way might get out. `ends` gets the last stretches of those routes.
    fn might_leave(
        &mut self,
        way: usize,
        node: &Node,
        ends: &mut Vec<usize>,
    ) -> Result<bool, Stop> {
        ends.clear();
        for root in self.ways.ways[way].roots.clone() {
            let before = ends.len();
            self.walk(root, self.ways.ways[way].unit, node, |search, stretch| {
                if !search.ways.is_clear(stretch, &search.outlook.may_go) {
                    return Visit::TurnBack;
                }
                if matches!(search.ways.stretches[stretch].end, End::Out) {
                    ends.push(stretch);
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
    fn note_spender(&mut self, unit: usize, ends: &[usize]) -> bool {
        let mut new = false;
        for &end in ends {
            let mut stretch = &self.ways.stretches[end];
            while let Some((parent, turned)) = stretch.parent {
                stretch = &self.ways.stretches[parent as usize];
                if let (true, End::Fork { deflector, .. }) = (turned, stretch.end)
                    && !self.outlook.spenders[deflector].contains(&unit)
                {
                    self.outlook.spenders[deflector].push(unit);
                    new = true;
                }
            }
        }
        new
    }

    /// Adds to `sure` the units that leave in every play within the outlook, if those in it do.
    pub(super) fn extend_sure(&mut self, node: &Node, sure: &mut Bits) -> Result<(), Stop> {
        let mut open: Vec<usize> = self.remaining(sure).collect();
        loop {
            for &unit in &open {
                if self.is_sure(unit, node, sure)? {
                    sure.insert(unit);
                }
            }
            let before = open.len();
            open.retain(|&unit| !sure.contains(unit));
            if open.len() == before {
                return Ok(());
            }
            self.meter.spend(0)?;
        }
    }

    /// Whether a unit has a way whose every possible route is clear once `sure` are gone.
    pub(super) fn is_sure(&mut self, unit: usize, node: &Node, sure: &Bits) -> Result<bool, Stop> {
        'ways: for way in self.ways.units[unit].ways.clone() {
            for root in self.ways.ways[way].roots.clone() {
                let all_clear = self.walk(root, unit, node, |search, stretch| {
                    let hopeless = matches!(search.ways.stretches[stretch].end, End::Never);
                    if hopeless || !search.ways.is_clear(stretch, sure) {
                        Visit::Stop
                    } else {
                        Visit::GoOn
                    }
                })?;
                if !all_clear {
                    continue 'ways;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}
