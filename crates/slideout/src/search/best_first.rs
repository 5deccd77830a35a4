//! Best-first search. A*, weighted A*, greedy and breadth-first search are its [`Settings`].
//!
//! It can pause and go on, and a finished search keeps its room for the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, HOPELESS, Registry};
use super::table::Word;
use crate::Stop;
use crate::model::budget::Meter;

/// What it costs to take a position from the open list.
const WORK_PER_EXPANSION: usize = 12;
/// The priority of a position that is not in the open list.
const CLOSED: u32 = u32::MAX;

/// The position with the least weighted sum of its distance and its estimate goes first.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) distance_weight: usize,
    pub(crate) estimate_weight: usize,
    /// Whether the newest of equals goes first, or the oldest.
    pub(crate) newest_first: bool,
    /// *Partial expansion*: a successor is [wanted](super::graph::Successors::wants) only once its
    /// turn has come. The estimate must fall by at most one a move.
    pub(crate) is_partial: bool,
    /// A longer path is of no use. With this set, the estimate must be a lower bound.
    pub(crate) longest: usize,
}

impl Settings {
    /// It finds a shortest path.
    pub(crate) const A_STAR: Self = Self::weighted(1);
    /// The estimate alone is the priority.
    pub(crate) const GREEDY: Self = Self { distance_weight: 0, ..Self::A_STAR };

    /// A larger weight heads for the goal sooner, and 0 is breadth first.
    pub(crate) const fn weighted(estimate_weight: usize) -> Self {
        Self {
            distance_weight: 1,
            estimate_weight,
            newest_first: true,
            is_partial: false,
            longest: usize::MAX,
        }
    }

    fn is_a_star(self) -> bool {
        (self.distance_weight, self.estimate_weight) == (1, 1)
    }
}

/// How a run ends, if the budget lets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The goal with this number is reached. Another run looks for the next.
    Found(u32),
    /// No path leads to a goal.
    Exhausted,
    /// No path is short enough; none is shorter than this.
    TooLong(usize),
    /// It has done the work that it was given. Another run goes on from there.
    Paused,
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    distance: u32,
    /// Entries of the open list with another priority are stale.
    priority: u32,
    /// The least estimate that its last expansion deferred, or 0 before its first.
    deferred: u32,
}

const UNREACHED: Node = Node { parent: 0, distance: u32::MAX, priority: CLOSED, deferred: 0 };

pub(crate) struct BestFirst<W> {
    settings: Settings,
    registry: Registry<W>,
    nodes: Vec<Node>,
    /// A priority above a number, whose bits are flipped if the newest goes first.
    open: BinaryHeap<Reverse<u64>>,
    lower_bound: usize,
    /// The least length of the paths that were too long.
    least_cut_off: Option<usize>,
}

impl<W: Word> BestFirst<W> {
    /// A search with nothing to do. It allocates nothing yet.
    pub(crate) fn new(settings: Settings, meter: &Meter<'_>) -> Self {
        let (registry, (nodes, open)) = (Registry::new(0, meter), Default::default());
        Self { settings, registry, nodes, open, lower_bound: 0, least_cut_off: None }
    }

    /// Forgets all that it has seen, and starts from `key`, whose estimate is 0 if it is a goal.
    pub(crate) fn start(
        &mut self,
        key: &[W],
        estimate: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        self.registry.keys.clear(key.len());
        self.registry.estimates.clear();
        self.nodes.clear();
        self.open.clear();
        (self.lower_bound, self.least_cut_off) = (estimate, None);
        self.registry.add(key, || Some(estimate), meter)?;
        self.make_room(1)?;
        self.nodes[0].distance = 0;
        self.enqueue(0, 0, estimate);
        Ok(())
    }

    /// Goes on until it has an answer, or has counted `work`. After an error it must start anew.
    pub(crate) fn run(
        &mut self,
        graph: &mut impl Graph<Word = W>,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Stop> {
        let (settings, end) = (self.settings, meter.work_done().saturating_add(work));
        // Only where the length of the path matters is a shorter way to a position of any use.
        let reopens = settings.is_a_star() || settings.longest < usize::MAX;
        while let Some(&Reverse(entry)) = self.open.peek() {
            let (priority, parent) = ((entry >> 32) as u32, self.rank(entry as u32));
            if priority > 0 && meter.work_done() >= end {
                return Ok(Ending::Paused);
            }
            self.open.pop();
            let node = &mut self.nodes[parent as usize];
            if node.priority != priority {
                continue;
            }
            node.priority = CLOSED;
            let (distance, deferred) = (node.distance + 1, node.deferred as usize);
            let most = match self.registry.estimates[parent as usize] as usize {
                0 => return Ok(Ending::Found(parent)),
                estimate if settings.is_partial => deferred.max(estimate - 1),
                _ => settings.longest - distance as usize,
            };
            if settings.is_a_star() {
                self.lower_bound = self.lower_bound.max(priority as usize);
            }
            meter.work(WORK_PER_EXPANSION)?;
            let asked = (distance as usize, deferred..=most);
            let deferred = self.registry.expand_within(graph, parent, asked, meter)?;
            self.make_room(self.registry.successors.len() + 1)?;
            for index in 0..self.registry.successors.len() {
                let number = self.registry.successors[index];
                let node = &mut self.nodes[number as usize];
                if node.distance == UNREACHED.distance || reopens && distance < node.distance {
                    *node = Node { parent, distance, ..UNREACHED };
                    match self.registry.estimates[number as usize] {
                        HOPELESS => {}
                        estimate => self.enqueue(number, distance, estimate as usize),
                    }
                }
            }
            if let Some(estimate) = deferred {
                self.nodes[parent as usize].deferred = estimate as u32;
                self.enqueue(parent, distance, estimate);
            }
        }
        Ok(self.least_cut_off.map_or(Ending::Exhausted, Ending::TooLong))
    }

    /// The keys from the start to the position with this number, both included.
    pub(crate) fn path(&self, number: u32) -> Vec<&[W]> {
        let parent = |&number: &u32| (number != 0).then(|| self.nodes[number as usize].parent);
        let back = std::iter::successors(Some(number), parent);
        let mut path: Vec<&[W]> = back.map(|number| self.registry.keys.key(number)).collect();
        path.reverse();
        path
    }

    /// How many positions it has seen.
    pub(crate) fn positions(&self) -> usize {
        self.registry.keys.len()
    }

    /// If the estimates are lower bounds, no path is shorter than this. Only A* raises it.
    pub(crate) fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// A goal goes before all else. That is right even for A*: its parent had the least priority,
    /// and an estimate of at least one.
    #[inline]
    fn enqueue(&mut self, number: u32, distance: u32, estimate: usize) {
        let Settings { distance_weight, estimate_weight, longest, .. } = self.settings;
        let length = (distance as usize).saturating_add(estimate);
        if length > longest {
            self.least_cut_off = Some(self.least_cut_off.map_or(length, |least| least.min(length)));
            return;
        }
        let sum =
            distance_weight as u64 * u64::from(distance) + estimate_weight as u64 * estimate as u64;
        let priority = if estimate == 0 { 0 } else { sum.clamp(1, u64::from(CLOSED - 1)) };
        self.nodes[number as usize].priority = priority as u32;
        self.open.push(Reverse(priority << 32 | u64::from(self.rank(number))));
    }

    /// Turns a number into its rank among equals, and back.
    #[inline]
    fn rank(&self, number: u32) -> u32 {
        if self.settings.newest_first { !number } else { number }
    }

    /// Makes a node for each key, and room for `more` entries in the open list.
    #[inline]
    fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        let Registry { keys, memory, .. } = &mut self.registry;
        memory.pad(&mut self.nodes, keys.len(), UNREACHED)?;
        if self.open.len() + more > self.open.capacity() {
            let mut entries = std::mem::take(&mut self.open).into_vec();
            memory.reserve(&mut entries, more)?;
            self.open = entries.into();
        }
        Ok(())
    }
}
