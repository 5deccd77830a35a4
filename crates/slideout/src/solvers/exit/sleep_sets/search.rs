//! What the search over orders works with.

use super::node::{FreeMove, Node};
use super::route_trees::{End, RouteTrees};
use crate::solvers::exit::bits::{Bits, ones};
use crate::solvers::exit::route_map::RouteMap;
use crate::{Move, Stop};

/// The result of the optimistic relaxation.
#[derive(Default)]
pub(super) struct Optimistic {
    /// The groups that are gone or might go.
    pub(super) may_go: Bits,
    /// For each deflector, the groups that might spend it.
    pub(super) spenders: Vec<Vec<usize>>,
    /// The deflectors that a group might reach. The others have no bearing on what follows.
    pub(super) reached: Bits,
}

impl Optimistic {
    /// The groups but `group` that might yet spend a deflector.
    pub(super) fn competitors(
        &self,
        deflector: usize,
        group: usize,
        node: &Node,
    ) -> impl Iterator<Item = usize> {
        self.spenders[deflector]
            .iter()
            .copied()
            .filter(move |&other| other != group && !node.gone.contains(other))
    }

    pub(super) fn has_competitor(&self, deflectors: &[usize], group: usize, node: &Node) -> bool {
        deflectors
            .iter()
            .any(|&deflector| self.competitors(deflector, group, node).next().is_some())
    }
}

pub(super) struct Search<'a> {
    pub(super) trees: RouteTrees<'a>,
    pub(super) optimistic: Optimistic,
    /// The departures taken to reach the node in hand.
    pub(super) path: Vec<usize>,
    /// Room for [`Search::walk`].
    pub(super) unvisited: Vec<usize>,
}

impl<'a> Search<'a> {
    pub(super) fn new(map: &'a RouteMap<'a>, order: &[Move]) -> Result<Self, Stop> {
        let trees = RouteTrees::new(map, order)?;
        Ok(Self {
            trees,
            optimistic: Optimistic::default(),
            path: Vec::new(),
            unvisited: Vec::new(),
        })
    }

    pub(super) fn start(&self) -> Node {
        Node {
            gone: Bits::new(self.trees.groups.len()),
            spent: Bits::new(self.trees.deflector_count()),
            sleep_set: Vec::new(),
        }
    }

    /// The groups that are not in `set`.
    pub(super) fn remaining<'s>(&self, set: &'s Bits) -> impl Iterator<Item = usize> + use<'s> {
        let count = self.trees.groups.len();
        let absent = set.words.iter().enumerate().flat_map(|(index, &word)| ones(index, !word));
        absent.take_while(move |&group| group < count)
    }

    /// A group's first departure that is free and not in the sleep set.
    pub(super) fn free_move(
        &mut self,
        group: usize,
        node: &Node,
    ) -> Result<Option<FreeMove>, Stop> {
        'departures: for departure in self.trees.groups[group].departures.clone() {
            let mut spends = Vec::new();
            for mut segment in self.trees.departures[departure].roots.clone() {
                loop {
                    match self.trees.segments[segment].end {
                        _ if !self.trees.is_clear(segment, &node.gone) => continue 'departures,
                        End::Never => continue 'departures,
                        End::Out => break,
                        End::Fork { deflector, .. } => {
                            let present = !node.spent.contains(deflector);
                            spends.extend(present.then_some(deflector));
                            segment = self.trees.next(segment, present)?;
                        }
                    }
                }
            }
            if node.sleep_set.iter().all(|postponed| postponed.departure != departure) {
                return Ok(Some(FreeMove { departure, spends }));
            }
        }
        Ok(None)
    }
}
