//! Tries the orders that matter when pieces contest one-use deflectors.
//!
//! A free move either is made now, or *sleeps* until a rival spends one of its deflectors: making
//! it later by the same route gives nothing new. A move whose deflectors no rival can reach is
//! made without a choice, and the [`outlook`] cuts off positions whose fate is plain.
//!
//! Dead ends are sought one suspect at a time: "can this piece be left behind?" Only moves that
//! bear on the suspect are chosen, so independent contests add up rather than multiply, and each
//! suspect that is cleared makes the next question easier.

mod choice;
mod outlook;
mod ways;

use outlook::Outlook;
use rustc_hash::FxHashSet;
use ways::{End, Ways};

use super::bits::{Bits, ones};
use super::course::Course;
use crate::model::budget::Meter;
use crate::{Move, Stop};

/// A play that clears the board, if there is one. `order` is any legal play.
pub(super) fn find_win(
    course: &Course<'_>,
    order: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    Search::new(course, order, meter)?.find(Goal::Win)
}

/// A play that leaves pieces of which none is free, if there is one.
pub(super) fn find_dead_end(
    course: &Course<'_>,
    solution: &[Move],
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut search = Search::new(course, solution, meter)?;
    let start = search.start();
    search.look_ahead(&start, None)?;
    let mut from_start = std::mem::take(&mut search.outlook);
    let mut sure = start.gone.clone();
    for suspect in 0..search.ways.units.len() {
        std::mem::swap(&mut search.outlook, &mut from_start);
        let is_sure = search.is_sure(suspect, &start, &sure)?;
        std::mem::swap(&mut search.outlook, &mut from_start);
        if !is_sure && let Some(play) = search.find(Goal::Strand { suspect, sure: &sure })? {
            return Ok(Some(play));
        }
        sure.insert(suspect);
    }
    Ok(None)
}

#[derive(Clone, Copy)]
enum Goal<'a> {
    Win,
    /// End with `suspect` still on the board. The units in `sure` leave in every play.
    Strand {
        suspect: usize,
        sure: &'a Bits,
    },
}

impl Goal<'_> {
    fn suspect(self) -> Option<usize> {
        match self {
            Self::Win => None,
            Self::Strand { suspect, .. } => Some(suspect),
        }
    }
}

/// A position, and the free moves that must not be made as they are.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    gone: Bits,
    spent: Bits,
    asleep: Vec<FreeMove>,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct FreeMove {
    way: usize,
    spends: Vec<usize>,
}

impl Node {
    fn bytes(&self) -> usize {
        let sleepers = self.asleep.iter().map(|sleeper| 64 + size_of_val(&sleeper.spends[..]));
        128 + size_of_val(&self.gone.words[..])
            + size_of_val(&self.spent.words[..])
            + sleepers.sum::<usize>()
    }
}

struct Search<'a, 'm> {
    ways: Ways<'a>,
    meter: &'a mut Meter<'m>,
    outlook: Outlook,
    /// The ways taken to reach the node in hand.
    trail: Vec<usize>,
    /// Room for [`Search::walk`].
    unvisited: Vec<usize>,
}

impl<'a, 'm> Search<'a, 'm> {
    fn new(course: &'a Course<'a>, order: &[Move], meter: &'a mut Meter<'m>) -> Result<Self, Stop> {
        let ways = Ways::new(course, order, meter)?;
        Ok(Self {
            ways,
            meter,
            outlook: Outlook::default(),
            trail: Vec::new(),
            unvisited: Vec::new(),
        })
    }

    fn start(&self) -> Node {
        Node {
            gone: Bits::new(self.ways.units.len()),
            spent: Bits::new(self.ways.deflector_count()),
            asleep: Vec::new(),
        }
    }

    /// The units that are not in `set`.
    fn remaining<'s>(&self, set: &'s Bits) -> impl Iterator<Item = usize> + use<'s> {
        let count = self.ways.units.len();
        let absent = set.words.iter().enumerate().flat_map(|(index, &word)| ones(index, !word));
        absent.take_while(move |&unit| unit < count)
    }

    fn find(&mut self, goal: Goal<'_>) -> Result<Option<Vec<Move>>, Stop> {
        let mut seen = FxHashSet::default();
        let mut pending = vec![(self.start(), 0)];
        self.ways.other_memory = 0;
        while let Some((mut node, depth)) = pending.pop() {
            self.trail.truncate(depth);
            loop {
                self.ways.account(1, self.meter)?;
                let Some(sure) = self.settle(&mut node, goal)? else { break };
                let Some(choice) = self.choose(&node, goal, &sure)? else {
                    if self.is_goal(&node, goal)? {
                        return Ok(Some(
                            self.trail.iter().map(|&way| self.ways.to_move(way)).collect(),
                        ));
                    }
                    break;
                };
                let spent =
                    node.spent.merged(&self.outlook.reached, |spent, reached| spent & reached);
                if !seen.insert(Node {
                    gone: node.gone.clone(),
                    spent,
                    asleep: node.asleep.clone(),
                }) {
                    break;
                }
                let mut later = node.clone();
                later.asleep.insert(
                    later.asleep.partition_point(|sleeper| *sleeper < choice),
                    choice.clone(),
                );
                self.ways.other_memory += 2 * later.bytes();
                pending.push((later, self.trail.len()));
                self.play(&mut node, &choice);
            }
        }
        Ok(None)
    }

    /// Makes the moves that need no choice. Returns the units that are sure to leave, or `None`
    /// if the goal is out of reach.
    fn settle(&mut self, node: &mut Node, goal: Goal<'_>) -> Result<Option<Bits>, Stop> {
        loop {
            self.look_ahead(node, goal.suspect())?;
            let Some(sure) = self.bound(node, goal)? else { return Ok(None) };
            if !self.play_forced_moves(node, goal)? {
                return Ok(Some(sure));
            }
        }
    }

    fn bound(&mut self, node: &Node, goal: Goal<'_>) -> Result<Option<Bits>, Stop> {
        let stays_free = |sleeper: &FreeMove| {
            let unit = self.ways.ways[sleeper.way].unit;
            !self.outlook.may_go.contains(unit)
                && !self.outlook.is_contested(&sleeper.spends, unit, node)
        };
        if node.asleep.iter().any(stays_free) {
            return Ok(None);
        }
        let Goal::Strand { suspect, sure } = goal else {
            let all_may_go = self.remaining(&self.outlook.may_go).next().is_none();
            return Ok(all_may_go.then(|| node.gone.clone()));
        };
        let mut sure = sure.merged(&node.gone, |sure, gone| sure | gone);
        // Most suspects are cleared by this alone.
        if self.is_sure(suspect, node, &sure)? {
            return Ok(None);
        }
        self.extend_sure(node, &mut sure)?;
        self.reach_from(suspect, node)?;
        Ok(sure.is_subset(&self.outlook.may_go).then_some(sure))
    }

    /// Counts the deflectors on a unit's possible routes as reached, since they decide its fate.
    fn reach_from(&mut self, unit: usize, node: &Node) -> Result<(), Stop> {
        for way in self.ways.units[unit].ways.clone() {
            for root in self.ways.ways[way].roots.clone() {
                self.walk(root, unit, node, |_, _| outlook::Visit::GoOn)?;
            }
        }
        Ok(())
    }

    /// Returns whether there were any.
    fn play_forced_moves(&mut self, node: &mut Node, goal: Goal<'_>) -> Result<bool, Stop> {
        let before = self.trail.len();
        let units: Vec<usize> =
            self.remaining(&node.gone).filter(|&unit| Some(unit) != goal.suspect()).collect();
        for unit in units {
            // Which direction a snake takes is a choice too, if it may spend something.
            let has_choice = self.ways.units[unit].forks && self.ways.units[unit].ways.len() > 1;
            if !has_choice
                && self.outlook.may_go.contains(unit)
                && let Some(free) = self.free_move(unit, node)?
                && !self.outlook.is_contested(&free.spends, unit, node)
            {
                self.play(node, &free);
            }
        }
        Ok(self.trail.len() > before)
    }

    /// Whether a node with no move to choose is what the search is after.
    fn is_goal(&mut self, node: &Node, goal: Goal<'_>) -> Result<bool, Stop> {
        Ok(match goal {
            Goal::Win => self.remaining(&node.gone).next().is_none(),
            Goal::Strand { suspect, .. } => {
                node.asleep.is_empty() && self.free_move(suspect, node)?.is_none()
            }
        })
    }

    /// A unit's first way that is free and not asleep.
    fn free_move(&mut self, unit: usize, node: &Node) -> Result<Option<FreeMove>, Stop> {
        'ways: for way in self.ways.units[unit].ways.clone() {
            let mut spends = Vec::new();
            for mut stretch in self.ways.ways[way].roots.clone() {
                loop {
                    match self.ways.stretches[stretch].end {
                        _ if !self.ways.is_clear(stretch, &node.gone) => continue 'ways,
                        End::Never => continue 'ways,
                        End::Out => break,
                        End::Fork { deflector, .. } => {
                            let present = !node.spent.contains(deflector);
                            spends.extend(present.then_some(deflector));
                            stretch = self.ways.next(stretch, present, self.meter)?;
                        }
                    }
                }
            }
            if node.asleep.iter().all(|sleeper| sleeper.way != way) {
                return Ok(Some(FreeMove { way, spends }));
            }
        }
        Ok(None)
    }

    fn play(&mut self, node: &mut Node, free: &FreeMove) {
        let unit = self.ways.ways[free.way].unit;
        node.gone.insert(unit);
        for &deflector in &free.spends {
            node.spent.insert(deflector);
        }
        node.asleep.retain(|sleeper| {
            let woken = sleeper.spends.iter().any(|&deflector| node.spent.contains(deflector));
            !woken && self.ways.ways[sleeper.way].unit != unit
        });
        self.trail.push(free.way);
    }
}
