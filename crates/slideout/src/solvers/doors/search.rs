//! Looks for the next exit of a stage.
//!
//! A short breadth-first search finds the easy exits by the fewest moves. Then each mover that has
//! a way out gets a *best-first width search* (Lipovetzky and Geffner), in rounds of growing size.
//! That prefers a layout in which the *leaver* looks near to its exit, and which is *novel*: the
//! piece just moved stands where none of its shape has stood while the leaver was in this place.
//! It sees all other movers of one shape as equal, whatever their colors, which keeps it small.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cell_set::CellSet;
use super::mover::Reach;
use super::route::Routes;
use super::stage::{Shuffle, Stage};
use crate::Stop;
use crate::model::budget::Meter;
use crate::search::key_set::KeySet;

const BREADTH_FIRST_LAYOUTS: usize = 300;
const PENALTY_IF_NOT_NOVEL: u32 = 12;

pub(super) enum Finding {
    /// After these shuffles, the mover with this index can leave.
    Exit(Vec<Shuffle>, usize),
    /// No moves lead to an exit.
    Exhausted,
    /// It has looked at as many layouts as it was given.
    GaveUp,
}

/// The searches of one stage, which go on where they stopped.
pub(super) struct ExitSearch<'a> {
    stage: &'a Stage,
    /// Those that have not yet shown that their leaver cannot leave.
    searches: Option<Vec<Search>>,
}

impl<'a> ExitSearch<'a> {
    pub(super) fn new(stage: &'a Stage) -> Self {
        Self { stage, searches: None }
    }

    /// Lets each search grow to `layouts`.
    pub(super) fn run(&mut self, layouts: usize, meter: &mut Meter<'_>) -> Result<Finding, Stop> {
        let stage = self.stage;
        let searches = match &mut self.searches {
            Some(searches) => searches,
            None if stage.movers.iter().all(|mover| mover.exits.is_empty()) => {
                return Ok(Finding::Exhausted);
            }
            None => match Search::new(stage, None).run(stage, BREADTH_FIRST_LAYOUTS, 0, meter)? {
                Finding::GaveUp => {
                    let leavers = (0..stage.movers.len())
                        .filter(|&mover| !stage.movers[mover].exits.is_empty());
                    let mut searches: Vec<Search> =
                        leavers.map(|leaver| Search::new(stage, Some(leaver))).collect();
                    searches.sort_by_key(|search| Reverse(search.open.peek().copied()));
                    self.searches.insert(searches)
                }
                finding => return Ok(finding),
            },
        };
        let mut index = 0;
        while index < searches.len() {
            let elsewhere =
                searches.iter().map(Search::bytes).sum::<u64>() - searches[index].bytes();
            match searches[index].run(stage, layouts, elsewhere, meter)? {
                Finding::GaveUp => index += 1,
                Finding::Exhausted => _ = searches.remove(index),
                found => return Ok(found),
            }
        }
        Ok(if searches.is_empty() { Finding::Exhausted } else { Finding::GaveUp })
    }
}

struct Search {
    /// The mover that it tries to get out. Without one it is breadth first.
    leaver: Option<(usize, Routes)>,
    /// For each mover, where its class of equal movers starts in a key, and how many they are.
    class_of: Vec<(usize, usize)>,
    /// For each place in a key, a mover of its class.
    order: Vec<usize>,
    seen: KeySet,
    /// Each node's layout as it was first reached, end to end. Its key has lost who is who.
    layouts: Vec<u16>,
    /// Each node's parent, and its number of moves.
    parents: Vec<(u32, u32)>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each placement of the leaver and each class, the placements that the class has had.
    tried: Vec<CellSet>,
}

impl Search {
    fn new(stage: &Stage, leaver: Option<usize>) -> Self {
        let (movers, layout) = (&stage.movers, stage.start());
        let can_swap = |a: usize, b: usize| {
            a == b
                || (leaver.is_some_and(|leaver| leaver != a && leaver != b)
                    && movers[a].placements == movers[b].placements)
        };
        let class =
            |mover: usize| (0..mover).find(|&other| can_swap(other, mover)).unwrap_or(mover);
        let classes: Vec<usize> = (0..movers.len()).map(class).collect();
        let mut order: Vec<usize> = (0..movers.len()).collect();
        order.sort_by_key(|&mover| classes[mover]);
        let span = |&class: &usize| {
            (
                classes.iter().filter(|&&other| other < class).count(),
                classes.iter().filter(|&&other| other == class).count(),
            )
        };
        let others = |leaver: usize| stage.occupied(&layout) ^ movers[leaver].cells(layout[leaver]);
        let leaver = leaver.map(|leaver| (leaver, Routes::new(&movers[leaver], others(leaver))));
        let estimate = leaver
            .as_ref()
            .and_then(|(leaver, routes)| routes.estimate(layout[*leaver], others(*leaver)));
        let mut search = Self {
            tried: vec![
                CellSet::default();
                leaver.as_ref().map_or(0, |(leaver, _)| movers[*leaver].placements.len()
                    * movers.len())
            ],
            leaver,
            class_of: classes.iter().map(span).collect(),
            order,
            seen: KeySet::new(movers.len()),
            layouts: layout.clone(),
            parents: vec![(0, 0)],
            open: BinaryHeap::from([Reverse((estimate.unwrap_or(0), 0))]),
        };
        search.seen.insert(&search.key(&layout));
        search
    }

    fn key(&self, layout: &[u16]) -> Vec<u16> {
        let mut key: Vec<u16> = self.order.iter().map(|&mover| layout[mover]).collect();
        let mut start = 0;
        while let Some(&mover) = self.order.get(start) {
            key[start..][..self.class_of[mover].1].sort_unstable();
            start += self.class_of[mover].1;
        }
        key
    }

    fn bytes(&self) -> u64 {
        self.seen.len() as u64 * self.seen.bytes_per_key(2 * self.order.len() + 16)
    }

    /// `elsewhere` is the memory that other searches hold.
    fn run(
        &mut self,
        stage: &Stage,
        most: usize,
        elsewhere: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Finding, Stop> {
        let (mut reach, mut charged) = (Reach::default(), self.seen.len());
        let (mut layout, mut key, mut next_key) = (Vec::new(), Vec::new(), Vec::new());
        let finding = 'search: loop {
            if self.seen.len() >= charged + 256 {
                meter.hold(elsewhere + self.bytes())?;
                meter.spend(
                    (self.seen.len() - std::mem::replace(&mut charged, self.seen.len())) as u64,
                )?;
            }
            if self.seen.len() > most {
                break Finding::GaveUp;
            }
            let Some(Reverse((_, node))) = self.open.pop() else { break Finding::Exhausted };
            self.layout(node).clone_into(&mut layout);
            self.seen.key(node as usize).clone_into(&mut key);
            let (occupied, moves) = (stage.occupied(&layout), self.parents[node as usize].1 + 1);
            for (index, mover) in stage.movers.iter().enumerate() {
                let from = layout[index];
                let others = occupied ^ mover.cells(from);
                mover.flood(from, others, &mut reach);
                if mover.open_exits(others, &reach).next().is_some() {
                    break 'search Finding::Exit(self.shuffles_to(node), index);
                }
                let (start, count) = self.class_of[index];
                for to in reach.iter().skip(1) {
                    next_key.clone_from(&key);
                    let class = &mut next_key[start..][..count];
                    class.iter_mut().filter(|at| **at == from).for_each(|at| *at = to);
                    class.sort_unstable();
                    let (number, is_new) = self.seen.insert(&next_key);
                    if is_new {
                        layout[index] = to;
                        self.layouts.extend(&layout);
                        self.parents.push((node, moves));
                        let priority =
                            self.priority(stage, &layout, index, others | mover.cells(to), moves);
                        self.open
                            .extend(priority.map(|priority| Reverse((priority, number as u32))));
                    }
                }
                layout[index] = from;
            }
        };
        meter.spend((self.seen.len() - charged) as u64).map(|()| finding)
    }

    /// Of a new layout, in which `moved` has just moved. `None` if the leaver can no longer leave.
    #[inline]
    fn priority(
        &mut self,
        stage: &Stage,
        layout: &[u16],
        moved: usize,
        occupied: CellSet,
        moves: u32,
    ) -> Option<u32> {
        let Some((leaver, routes)) = &self.leaver else { return Some(moves) };
        let at = layout[*leaver];
        let estimate = routes.estimate(at, occupied ^ stage.movers[*leaver].cells(at))?;
        let tried = &mut self.tried[usize::from(at) * layout.len() + self.class_of[moved].0];
        let is_novel = !tried.contains(layout[moved] as u8);
        tried.insert(layout[moved] as u8);
        Some(estimate + moves + if is_novel { 0 } else { PENALTY_IF_NOT_NOVEL })
    }

    fn layout(&self, node: u32) -> &[u16] {
        &self.layouts[node as usize * self.order.len()..][..self.order.len()]
    }

    fn shuffles_to(&self, mut node: u32) -> Vec<Shuffle> {
        let mut shuffles = Vec::new();
        while node != 0 {
            let parent = self.parents[node as usize].0;
            let changes = self.layout(node).iter().zip(self.layout(parent)).enumerate();
            shuffles.extend(
                changes
                    .filter(|(_, (now, before))| now != before)
                    .map(|(mover, (&now, _))| (mover, now)),
            );
            node = parent;
        }
        shuffles.reverse();
        shuffles
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::rules::Position;
    use crate::solvers::agreement::random;
    use crate::solvers::doors::board::Board;
    use crate::{Budget, Rule};

    #[test]
    fn some_leavers_search_finds_an_exit_exactly_when_breadth_first_search_does() {
        let (mut rng, budget) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Budget::default());
        let (mut after_shuffles, mut without_exit) = (0, 0);
        for _ in 0..20_000 {
            let level = random::level(&mut rng, Rule::Slide, 0.6);
            let position = Position::new(&level);
            let stage = Stage::new(&Board::new(&level).unwrap(), &position);
            let run = |leaver| {
                Search::new(&stage, leaver).run(&stage, usize::MAX, 0, &mut Meter::start(&budget))
            };
            let leavers =
                (0..stage.movers.len()).filter(|&mover| !stage.movers[mover].exits.is_empty());
            let mut has_exit = false;
            for leaver in leavers.clone() {
                let Ok(Finding::Exit(mut shuffles, leaver)) = run(Some(leaver)) else { continue };
                stage.shorten(&mut shuffles, leaver, || true);
                let mut end = position.clone();
                for turn in stage.to_moves(&shuffles, leaver, &position) {
                    end.apply(&mut end.judge_without_limit(&turn).unwrap());
                }
                after_shuffles += usize::from(!shuffles.is_empty());
                has_exit = true;
            }
            assert_eq!(matches!(run(None), Ok(Finding::Exit(..))), has_exit);
            without_exit += usize::from(!has_exit && leavers.count() > 0);
        }
        assert!(after_shuffles > 20 && without_exit > 20, "{after_shuffles} {without_exit}");
    }
}
