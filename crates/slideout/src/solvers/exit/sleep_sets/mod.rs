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

mod relaxations;
mod route_trees;

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use relaxations::Optimistic;
use route_trees::{End, RouteTrees};

use super::route_map::RouteMap;
use crate::Move;
use crate::model::budget::Meter;
use crate::search::table::KeyTable;

/// A position, and its sleep set: the free moves that another branch of the search makes.
#[derive(Clone)]
struct Node {
    gone: FixedBitSet,
    spent: FixedBitSet,
    sleep_set: Vec<FreeMove>,
}

#[derive(Clone)]
struct FreeMove {
    group: usize,
    departure: usize,
    spends: Vec<usize>,
}

/// Its answers mean nothing unless the map vouches for them.
pub(super) struct Search<'a> {
    map: &'a RouteMap<'a>,
    pub(super) meter: Meter<'a>,
    trees: RouteTrees<'a>,
    /// The groups that meet a one-use deflector.
    forking: FixedBitSet,
    optimistic: Optimistic,
    /// The departures taken to reach the node in hand.
    path: Vec<usize>,
    /// Room for [`Search::walk`].
    unvisited: Vec<usize>,
}

/// Whether more groups need a one-use deflector to get past the walls than there are to spend.
pub(super) fn has_too_few_deflectors(map: &RouteMap<'_>) -> bool {
    let is_once = |deflector: usize| map.level.deflectors()[deflector].once;
    let is_walled_in = |mover| {
        let route = map.route(mover, is_once);
        let mut met = route.legs.iter().flat_map(|&leg| map.occupants(leg));
        route.loops || met.any(|(_, mark)| map.always_stops(mover.0, mark))
    };
    let in_need = map.groups().take_while(|_| !map.is_stopped()).filter(|&group| {
        let mut directions = map.level.piece(group).directions().iter();
        directions.all(|direction| map.movers(group, direction).any(is_walled_in))
    });
    in_need.count() > map.position.deflectors().filter(|&deflector| is_once(deflector)).count()
}

impl<'a> Search<'a> {
    /// `order` is any legal play.
    pub(super) fn new(map: &'a RouteMap<'a>, order: &[Move]) -> Self {
        let meter = Meter::start(map.budget);
        let trees = RouteTrees::new(map, order, meter.memory());
        let forks = |&root: &usize| matches!(trees.segments[root].end, End::Fork(_));
        let forking =
            trees.departures.iter().filter(|it| trees.roots[it.roots.clone()].iter().any(forks));
        let forking = forking.map(|departure| departure.group).collect();
        let (optimistic, path, unvisited) = Default::default();
        Self { map, meter, trees, forking, optimistic, path, unvisited }
    }

    /// A play that clears the board, if there is one.
    pub(super) fn find_win(&mut self) -> Option<Vec<Move>> {
        self.find(None, &self.start().gone)
    }

    /// A play that leaves pieces of which none is free, if there is one.
    pub(super) fn find_dead_end(&mut self) -> Option<Vec<Move>> {
        let (start, mut sure) = (self.start(), self.start().gone);
        self.relax(&start, None);
        for stayer in (0..sure.len()).take_while(|_| !self.map.is_stopped()) {
            if !self.is_sure(stayer, &start, &sure) {
                let from_start = std::mem::take(&mut self.optimistic);
                if let Some(play) = self.find(Some(stayer), &sure) {
                    return Some(play);
                }
                self.optimistic = from_start;
            }
            sure.insert(stayer);
        }
        None
    }

    fn start(&self) -> Node {
        let counts = [self.trees.groups.len(), self.map.level.deflectors().len()];
        let [gone, spent] = counts.map(FixedBitSet::with_capacity);
        Node { gone, spent, sleep_set: Vec::new() }
    }

    /// Counts new positions, and the groups that were looked at.
    fn may_go_on(&mut self, states: usize, groups: usize) -> bool {
        self.map.heed(self.meter.count(states, 8 * groups)).is_some()
    }

    /// A play that leaves `stayer` behind, or else one that wins. Those in `sure` leave in every play.
    fn find(&mut self, stayer: Option<usize>, sure: &FixedBitSet) -> Option<Vec<Move>> {
        let (mut seen, mut pending) = (None, vec![(self.start(), 0)]);
        while let Some((mut node, depth)) = pending.pop() {
            self.path.truncate(depth);
            while let Some(sure) = self.settle(&mut node, stayer, sure) {
                let Some(choice) = self.choose(&node, stayer, &sure) else {
                    let is_left =
                        |it| node.sleep_set.is_empty() && self.free_move(it, &node).is_none();
                    if stayer.map_or(node.gone.is_full(), is_left) {
                        return Some(
                            self.path
                                .iter()
                                .map(|&it| self.trees.departures[it].turn.clone())
                                .collect(),
                        );
                    }
                    break;
                };
                let mut asleep = FixedBitSet::with_capacity(self.trees.departures.len());
                asleep.extend(node.sleep_set.iter().map(|postponed| postponed.departure));
                let spent = &node.spent & &self.optimistic.reached;
                let key = [node.gone.as_slice(), spent.as_slice(), asleep.as_slice()].concat();
                let seen = seen.get_or_insert_with(|| KeyTable::new(key.len(), &self.meter));
                if !self.map.heed(seen.insert(&key))?.1 {
                    break;
                }
                let mut later = node.clone();
                let place = later.sleep_set.partition_point(|it| it.departure < choice.departure);
                later.sleep_set.insert(place, choice.clone());
                pending.push((later, self.path.len()));
                let bytes = size_of_val(&key[..]) + 128 * (node.sleep_set.len() + 2);
                self.map.heed(self.meter.hold((pending.len() * bytes) as u64))?;
                self.play(&mut node, &choice);
            }
        }
        None
    }

    /// Makes the moves that need no choice. Returns the groups that are sure to leave, or `None`
    /// if the goal is out of reach.
    fn settle(
        &mut self,
        node: &mut Node,
        stayer: Option<usize>,
        sure: &FixedBitSet,
    ) -> Option<FixedBitSet> {
        self.may_go_on(1, 0).then_some(())?;
        loop {
            self.relax(node, stayer);
            let stays_free = |FreeMove { group, spends, .. }: &FreeMove| {
                !self.optimistic.may_go[*group] && !self.is_contested(spends, *group, node)
            };
            if node.sleep_set.iter().any(stays_free) || self.map.is_stopped() {
                return None;
            }
            let mut sure = sure | &node.gone;
            if let Some(stayer) = stayer {
                // Most stayers are cleared by this alone.
                (!self.is_sure(stayer, node, &sure)).then_some(())?;
                self.extend_sure(node, &mut sure);
                // The deflectors on its routes decide its fate, so they count as reached.
                self.walk_all(stayer, node, |_, _| {});
                sure.is_subset(&self.optimistic.may_go).then_some(())?;
            } else if !self.optimistic.may_go.is_full() {
                return None;
            }
            let before = self.path.len();
            for group in Vec::from_iter(self.optimistic.may_go.difference(&node.gone)) {
                // Which direction a snake takes is a choice too, if it may spend something.
                if !(self.forking[group] && self.trees.groups[group].len() > 1)
                    && let Some(free) = self.free_move(group, node)
                    && !self.is_contested(&free.spends, group, node)
                {
                    self.play(node, &free);
                }
            }
            if self.path.len() == before {
                return Some(sure);
            }
        }
    }

    /// The move to branch on. Any free move that is not asleep would be right, but one that bears on
    /// the question ends the search sooner. So this works back from the postponed moves and the stayer:
    /// through their competitors and what blocks those, and through the blockers that might stay.
    fn choose(
        &mut self,
        node: &Node,
        stayer: Option<usize>,
        sure: &FixedBitSet,
    ) -> Option<FreeMove> {
        let postponed = node.sleep_set.iter();
        let mut must_move =
            Vec::from_iter(postponed.flat_map(|it| self.competitors(&it.spends, it.group, node)));
        let mut might_stay = VecDeque::from_iter(stayer);
        let (mut tried, mut examined) = (node.gone.clone(), sure.clone());
        while let Some((group, moves)) =
            must_move.pop().map(|it| (it, true)).or_else(|| Some((might_stay.pop_front()?, false)))
        {
            if if moves {
                !self.optimistic.may_go[group] || tried.put(group)
            } else {
                examined.put(group)
            } {
                continue;
            }
            if moves && let Some(free) = self.free_move(group, node) {
                return Some(free);
            }
            let (mut blockers, known) = (Vec::new(), must_move.len());
            self.walk_all(group, node, |search, segment| {
                blockers
                    .extend(search.trees.blockers(segment, if moves { &node.gone } else { sure }));
                if let End::Fork(deflector) = search.trees.segments[segment].end {
                    must_move.extend(search.competitors(&[deflector], group, node));
                }
            });
            // What comes first on a route is tried first.
            if moves {
                must_move.extend(blockers.into_iter().rev());
            } else {
                must_move[known..].reverse();
                might_stay.extend(blockers);
            }
        }
        let mut others = node.gone.zeroes().filter(|&group| Some(group) != stayer);
        others.find_map(|group| self.free_move(group, node))
    }

    /// A group's first departure that is free and not in the sleep set.
    fn free_move(&mut self, group: usize, node: &Node) -> Option<FreeMove> {
        let is_awake =
            |&departure: &usize| node.sleep_set.iter().all(|it| it.departure != departure);
        self.trees.groups[group].clone().filter(is_awake).find_map(|departure| {
            let mut spends = Vec::new();
            for root in self.trees.departures[departure].roots.clone() {
                let mut segment = self.trees.roots[root];
                loop {
                    self.trees.is_clear(segment, &node.gone).then_some(())?;
                    let deflector = match self.trees.segments[segment].end {
                        End::Never => return None,
                        End::Out => break,
                        End::Fork(deflector) => deflector,
                    };
                    spends.extend((!node.spent[deflector]).then_some(deflector));
                    segment = self.trees.next(segment, !node.spent[deflector]);
                }
            }
            Some(FreeMove { group, departure, spends })
        })
    }

    fn play(&mut self, node: &mut Node, free: &FreeMove) {
        node.gone.insert(free.group);
        node.spent.extend(free.spends.iter().copied());
        let is_woken = |it: &FreeMove| it.spends.iter().any(|&deflector| node.spent[deflector]);
        node.sleep_set.retain(|postponed| postponed.group != free.group && !is_woken(postponed));
        self.path.push(free.departure);
    }
}
