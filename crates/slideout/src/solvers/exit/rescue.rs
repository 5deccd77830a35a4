//! Cuts a rescue down, so that it takes no piece off the board needlessly.
//!
//! The planner plays again, but takes only the groups that are *wanted*: the targets, those on the
//! only route of a wanted group, and so on. Where it sticks, a known win says what else to want: the
//! groups on the route that it took, or the first that raises a counter. All that is one pass. The
//! groups that were wanted on its advice are then dropped in halves (delta debugging) until none can
//! be spared, or a number of trials is over that keeps the whole cost linear.

use std::collections::BTreeSet;
use std::iter::from_fn;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::planner::Planner;
use super::route_map::RouteMap;
use crate::model::level::WALL;
use crate::{Cell, Direction, Move, Need, Solution};

/// How many pieces all trials together may go through, and how many trials a level of any size gets.
const PIECES_FOR_TRIALS: usize = 4_000_000;
const LEAST_TRIALS: usize = 32;

/// `win` is any play that wins. If the budget runs out, the result still wins.
pub(super) fn without_needless_moves(map: &RouteMap<'_>, win: Vec<Move>) -> Solution {
    let (count, mut demand) = (map.level.piece_count(), Demand::new(map, &win));
    let (mut moves, is_shortest) = demand.play().unwrap_or_else(|| (win.clone(), false));
    let groups = moves.iter().map(|turn| turn.piece);
    let mut doubtful = vec![Vec::from_iter(groups.filter(|&group| !demand.required[group]))];
    if is_shortest || doubtful[0].is_empty() {
        return Solution::shortest(moves);
    }
    for _ in 0..LEAST_TRIALS.max(PIECES_FOR_TRIALS / count) {
        map.charge(8 * count);
        let Some(mut dropped) = doubtful.pop().filter(|_| !map.is_stopped()) else { break };
        let mut kept: FixedBitSet = moves.iter().map(|turn| turn.piece).collect();
        kept.difference_with(&dropped.iter().copied().collect());
        let mut planner = Planner::new(map);
        map.groups().filter(|&group| !kept[group]).for_each(|group| planner.hold_back(group));
        match planner.take_all() {
            (shorter, true) => moves = shorter,
            _ if dropped.len() > 1 => {
                doubtful.extend([dropped.split_off(dropped.len() / 2), dropped])
            }
            _ => {}
        }
    }
    Solution::at_least(moves, demand.required.count_ones(..))
}

struct Demand<'a> {
    map: &'a RouteMap<'a>,
    win: &'a [Move],
    planner: Planner<'a>,
    /// For each group, the number of its move in `win`.
    times: FxHashMap<usize, usize>,
    wanted: FixedBitSet,
    /// The wanted groups that leave in every win.
    required: FixedBitSet,
    /// The wanted groups: whether all on their routes are wanted too, and when they leave in `win`.
    agenda: BTreeSet<(bool, usize)>,
    /// The pieces that a route has been followed past, with the end of that leg.
    passed: FxHashSet<[Cell; 2]>,
}

impl<'a> Demand<'a> {
    fn new(map: &'a RouteMap<'a>, win: &'a [Move]) -> Self {
        let (mut planner, wanted) =
            (Planner::new(map), FixedBitSet::with_capacity(map.level.piece_count()));
        map.groups().for_each(|group| planner.hold_back(group));
        let times = win.iter().enumerate().map(|(time, turn)| (turn.piece, time)).collect();
        let (required, agenda, passed) = (wanted.clone(), BTreeSet::new(), FxHashSet::default());
        Self { map, win, planner, times, wanted, required, agenda, passed }
    }

    /// A win, and whether it is a shortest one. There may be none if routes change.
    fn play(&mut self) -> Option<(Vec<Move>, bool)> {
        let (level, mechanics) = (self.map.level, self.map.position.mechanics());
        let targets = mechanics.unfinished(self.map.position.state());
        let wanted = self.want(targets.map(|piece| (level.group_of(piece), None)).collect());
        self.required.clone_from(&self.wanted);
        wanted?;
        let mut givers = vec![Vec::new(); self.map.position.state().counters.len()];
        for piece in self.win.iter().rev().flat_map(|turn| level.group(turn.piece)) {
            let counters = mechanics.locks.iter().flat_map(|it| it.raised_by(level.piece(piece)));
            counters.for_each(|counter| givers[counter].push(level.group_of(piece)));
        }
        // Without links each move adds one to `exits`, so one that is made for that alone is needed.
        let mut needs = self.required.ones().flat_map(|piece| level.piece(piece).needs());
        let mut is_shortest = !mechanics.links && needs.all(|need| need.counter == Need::EXITS);
        let mut moves = Vec::new();
        while !self.planner.take_free(&mut moves) {
            let (is_routed, time) = self.agenda.pop_first().filter(|_| !self.map.is_stopped())?;
            let Move { piece: group, out, .. } = self.win[time];
            if self.planner.is_gone(group) {
                continue;
            }
            self.agenda.insert((true, time));
            is_shortest &= is_routed;
            let more = if is_routed {
                // All that was in its way has left earlier, so it waits for counters.
                let counters = level.group(group).flat_map(|it| self.planner.unmet_counters(it));
                let next = |it: usize| from_fn(|| givers[it].pop()).find(|&it| !self.wanted[it]);
                let more = Vec::from_iter(counters.filter_map(next).map(|giver| (giver, None)));
                Some(more).filter(|more| !more.is_empty())?
            } else {
                self.blockers(group, out?)
            };
            self.want(more)?;
        }
        Some((moves, is_shortest))
    }

    /// Wants groups, and all that they cannot do without. Each comes with the group that waits for it.
    fn want(&mut self, mut pending: Vec<(usize, Option<usize>)>) -> Option<()> {
        while let Some((group, waiter)) = pending.pop().filter(|_| !self.map.is_stopped()) {
            if self.wanted.put(group) {
                continue;
            }
            self.planner.let_go(group);
            let (level, map) = (self.map.level, self.map);
            let is_hopeless = |way: Direction| {
                let legs = map.route((level.piece(group), way), |_| false).legs;
                let mut nearest = legs.into_iter().filter_map(|leg| map.occupants(leg).next());
                nearest.any(|(_, mark)| mark == WALL || waiter == Some(mark as usize))
            };
            let ways = level.piece(group).directions();
            let open =
                Vec::from_iter(ways.iter().filter(|&way| !ways.has_choice() || !is_hopeless(way)));
            let has_one_route = open.len() == 1 && !map.has_shared_deflector();
            self.agenda.insert((has_one_route, *self.times.get(&group)?));
            if has_one_route {
                pending.extend(self.blockers(group, open[0]));
            }
        }
        Some(())
    }

    /// The groups on the routes of `group`, but for stretches that have been followed before.
    fn blockers(&mut self, group: usize, direction: Direction) -> Vec<(usize, Option<usize>)> {
        let (map, mut found) = (self.map, Vec::new());
        for leg in map.movers(group, direction).flat_map(|it| self.planner.route(it).legs) {
            let new =
                map.occupants(leg).take_while(|&(cell, _)| self.passed.insert([cell, leg.to]));
            let pieces = new.filter(|&(_, mark)| mark != WALL).map(|(_, mark)| mark as usize);
            found.extend(pieces.map(|piece| (map.level.group_of(piece), Some(group))));
        }
        found
    }
}
