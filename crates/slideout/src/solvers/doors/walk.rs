//! Finds the next exit by *random walks*, where a search that follows an estimate loses its way.
//!
//! In a walk all pieces drift at once, so it passes in moments through the long chains of small
//! moves that a tight board needs. It notes where each group first stood on each anchor, and each
//! walk starts from the least visited of those places, so that rare progress is kept.

use super::bitboard::Bitboard;
use super::random::Random;
use super::stages::{Layout, Stages, Turn};
use crate::Stop;
use crate::model::budget::{Memory, Meter};

/// The walks grow from the first length to the second, counted in tries to move a group.
const LENGTHS: (usize, usize) = (300, 12_000);

pub(super) struct Walks<const N: usize> {
    start: Layout,
    /// Each turn with the index of the one before it. The first is a dummy for the start.
    tree: Vec<(u32, Turn)>,
    /// How often each group has come to each anchor.
    visits: Vec<u32>,
    /// For each first visit, the index of its count and that of its turn.
    first_visits: Vec<(usize, u32)>,
    length: usize,
    memory: Memory,
}

impl<const N: usize> Walks<N> {
    pub(super) fn new(start: &Layout, meter: &Meter<'_>) -> Result<Self, Stop> {
        let (mut memory, places) = (meter.memory(), start.anchors.len() * Bitboard::<N>::SQUARES);
        Ok(Self {
            start: start.clone(),
            tree: vec![(0, Turn::aside(0, start.anchors[0]))],
            visits: memory.filled(places + 1, 0)?,
            first_visits: vec![(places, 0)],
            length: LENGTHS.0,
            memory,
        })
    }

    /// Takes one more walk, and returns the turns up to an exit if it finds one.
    pub(super) fn walk(
        &mut self,
        stages: &Stages<'_, N>,
        random: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Turn>>, Stop> {
        let movers = stages.movers_of(self.start.stage).enumerate();
        let movers: Vec<_> =
            movers.filter(|(_, it)| it.can_step() || !it.exits.is_empty()).collect();
        let rarest = self.first_visits.iter().min_by_key(|(place, _)| self.visits[*place]);
        let &(place, mut last) = rarest.expect("the start is among them");
        self.visits[place] = self.visits[place].saturating_add(1 + self.visits[place] / 4);
        let (mut layout, way_there) = (self.start.clone(), self.turns_to(last));
        way_there.iter().for_each(|turn| layout.anchors[usize::from(turn.group)] = turn.to);
        meter.work(way_there.len() / 2 + self.first_visits.len() / 4)?;
        let (mut occupied, mut needed) = (stages.occupied(&layout), self.tree.len());
        for _ in 0..if movers.is_empty() { 0 } else { self.length } {
            let (group, mover) = movers[random.below(movers.len())];
            let from = layout.anchors[group];
            let others = occupied ^ mover.cells(from);
            let reach = mover.reach(from, others);
            if let Some(exit) = mover.open_exits(reach, others).next() {
                return Ok(Some([self.turns_to(last), vec![Turn::out(group, exit)]].concat()));
            }
            let to = random.square(reach ^ Bitboard::of(from));
            meter.count(usize::from(to.is_some()), 7 * N)?;
            let Some(to) = to else { continue };
            (layout.anchors[group], occupied) = (to, others | mover.cells(to));
            self.memory.push(&mut self.tree, (last, Turn::aside(group, to)))?;
            last = self.tree.len() as u32 - 1;
            let place = group * Bitboard::<N>::SQUARES + usize::from(to);
            if self.visits[place] == 0 {
                self.memory.push(&mut self.first_visits, (place, last))?;
                needed = self.tree.len();
            }
            self.visits[place] = self.visits[place].saturating_add(1);
        }
        self.tree.truncate(needed);
        self.length = LENGTHS.1.min(self.length + self.length / 4);
        Ok(None)
    }

    fn turns_to(&self, last: u32) -> Vec<Turn> {
        let back = std::iter::successors(Some(last), |&at| Some(self.tree[at as usize].0));
        let mut turns: Vec<Turn> =
            back.take_while(|&at| at != 0).map(|at| self.tree[at as usize].1).collect();
        turns.reverse();
        turns
    }
}
