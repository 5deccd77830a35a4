//! Finds some solution, and makes it ever shorter.
//!
//! No one method suits every level. So they take turns, and the next turn goes to the one that has
//! worked least since it last did any good.

mod stretches;

use super::bounds::LoneDistances;
use super::packed::{self, PackedGraph};
use super::position_graph::PositionGraph;
use super::puzzle::{KindMove, Puzzle};
use super::search_result::SearchResult;
use super::sparse::{NoveltySearch, SparseGraph, SubgoalSearch};
use crate::model::budget::{Meter, WORK_PER_SECOND};
use crate::search::beam::{Width, beam_search};
use crate::search::plan_neighbourhood::plan_neighbourhood_search;
use crate::{Metric, Stop};

/// The work that a method gets for its first turn. Later turns grow with the work it has done.
const FIRST_TURN: u64 = WORK_PER_SECOND / 20;
const FIRST_BEAM_WIDTH: usize = 32;
const FIRST_NEIGHBOURHOOD: usize = 1 << 13;

enum Method<'a> {
    /// Finds a first solution, or proves that there is none.
    Novelty(Option<Box<NoveltySearch<'a>>>),
    /// Finds a first solution where the gaps are few.
    Subgoals(Option<Box<SubgoalSearch<'a>>>),
    Beam {
        width: usize,
    },
    /// It can do no more for a solution of this length.
    Stretches {
        settled: Option<usize>,
    },
    Neighbourhood {
        size: usize,
    },
}

struct Contender<'a> {
    method: Method<'a>,
    work: u64,
    /// The work since it last found a shorter solution.
    fruitless_work: u64,
    /// A guess at the work of its next turn.
    next_turn: u64,
}

pub(super) struct Improver<'a> {
    puzzle: &'a Puzzle,
    /// A faster graph than the one that fits every puzzle, if this puzzle has one.
    packed: Option<PackedGraph>,
    contenders: Vec<Contender<'a>>,
    has_started: bool,
}

impl<'a> Improver<'a> {
    /// It costs nothing until its first turn.
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, packed: None, contenders: Vec::new(), has_started: false }
    }

    fn start(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.packed =
            packed::graph(self.puzzle, &LoneDistances::new(self.puzzle, Metric::Steps, meter)?);
        // A single target gives too few estimates to steer a narrow beam, and a wide one must be
        // fast.
        let has_beam = self.puzzle.target_count() > 1 || self.packed.is_some();
        let beam = has_beam.then_some(Method::Beam { width: FIRST_BEAM_WIDTH });
        let subgoals = (self.packed.is_none() && SubgoalSearch::suits(self.puzzle))
            .then_some(Method::Subgoals(None));
        let others = [
            Method::Novelty(None),
            Method::Stretches { settled: None },
            Method::Neighbourhood { size: FIRST_NEIGHBOURHOOD },
        ];
        let contenders = beam.into_iter().chain(subgoals).chain(others).map(|method| Contender {
            method,
            work: 0,
            fruitless_work: 0,
            next_turn: 0,
        });
        (self.contenders, self.has_started) = (contenders.collect(), true);
        Ok(())
    }

    /// The index of the method whose turn is next, if the best solution has this length.
    fn next(&self, length: Option<usize>) -> Option<usize> {
        let ready =
            self.contenders.iter().enumerate().filter(|(_, contender)| match contender.method {
                Method::Novelty(_) | Method::Subgoals(_) => length.is_none(),
                Method::Beam { .. } => true,
                Method::Stretches { settled } => length.is_some() && length != settled,
                Method::Neighbourhood { .. } => length.is_some(),
            });
        ready
            .min_by_key(|(_, contender)| contender.fruitless_work + contender.next_turn)
            .map(|(index, _)| index)
    }

    /// A guess at the work of the next turn.
    pub(super) fn next_turn(&self, length: Option<usize>) -> u64 {
        self.next(length).map_or(0, |index| self.contenders[index].next_turn)
    }

    /// Gives one method a turn. It replaces `best` if it finds a shorter solution, and it may prove
    /// that there is none. An error of memory means that no method is left.
    pub(super) fn take_turn(
        &mut self,
        best: &mut Option<Vec<KindMove>>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<SearchResult>, Stop> {
        if !self.has_started {
            self.start(meter)?;
        }
        let length = best.as_ref().map(Vec::len);
        self.contenders.retain(|contender| {
            length.is_none()
                || !matches!(contender.method, Method::Novelty(_) | Method::Subgoals(_))
        });
        let index = self.next(length).ok_or(Stop::Memory)?;
        let (mut contender, before) = (self.contenders.remove(index), meter.work_done());
        let proof = match self.run(&mut contender, best, meter) {
            Err(Stop::Memory) => return Ok(None),
            result => result?,
        };
        let work = meter.work_done() - before + 1;
        let has_gained = best.as_ref().map(Vec::len) != length;
        contender.next_turn = 2 * work;
        contender.work += work;
        contender.fruitless_work = if has_gained { 0 } else { contender.fruitless_work + work };
        self.contenders.push(contender);
        Ok(proof)
    }

    fn run(
        &mut self,
        contender: &mut Contender<'a>,
        best: &mut Option<Vec<KindMove>>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<SearchResult>, Stop> {
        let (puzzle, work) = (self.puzzle, FIRST_TURN + 8 * contender.work);
        match (&mut contender.method, &mut *best) {
            (Method::Novelty(search), _) => {
                let search = match search {
                    Some(search) => search,
                    None => search.insert(Box::new(NoveltySearch::new(puzzle, meter)?)),
                };
                match search.advance(FIRST_TURN / 8, meter)? {
                    Some(SearchResult::Path(moves)) => *best = Some(moves),
                    proof => return Ok(proof),
                }
            }
            (Method::Subgoals(search), _) => {
                let search = match search {
                    Some(search) => search,
                    None => search.insert(Box::new(SubgoalSearch::new(puzzle, meter)?)),
                };
                *best = search.advance(FIRST_TURN / 2, meter)?;
            }
            (Method::Stretches { settled }, Some(moves)) => {
                let done = meter.capped(work, |meter| stretches::shorten(puzzle, moves, meter))?;
                *settled = done.map(|()| moves.len());
            }
            (method, _) => {
                // Steps tell best how near a piece is.
                let lone = &LoneDistances::new(puzzle, Metric::Steps, meter)?;

                meter.capped(work, |meter| match &mut self.packed {
                    Some(graph) => method.search(puzzle, graph, best, meter),
                    None => method.search(
                        puzzle,
                        &mut SparseGraph::new(puzzle, lone, meter),
                        best,
                        meter,
                    ),
                })?;
            }
        }
        Ok(None)
    }
}

impl Method<'_> {
    /// Takes the turn of a method that works on a graph, and makes its next search larger.
    fn search(
        &mut self,
        puzzle: &Puzzle,
        graph: &mut impl PositionGraph,
        best: &mut Option<Vec<KindMove>>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let longest = best.as_ref().map_or(usize::MAX, |best| best.len() - 1);
        let shorter = match (self, &best) {
            (Self::Beam { width }, _) => {
                let start = graph.node(&puzzle.start, meter)?;
                let in_all = if puzzle.target_count() > 1 { *width } else { usize::MAX };
                let path = beam_search(
                    graph,
                    start,
                    Width { in_all, for_each_estimate: *width },
                    longest,
                    meter,
                )?;
                *width = width.saturating_mul(3);
                path
            }
            (Self::Neighbourhood { size }, Some(moves)) => {
                let path = graph.path_of(puzzle, moves, meter)?;
                let shorter = plan_neighbourhood_search(graph, &path, *size, meter)?;
                // While it gains much, the same size around the new path is the better buy.
                if 32 * shorter.len() > 31 * path.len() {
                    *size = size.saturating_mul(2);
                }
                (shorter.len() < path.len()).then_some(shorter)
            }
            _ => None,
        };
        if let Some(path) = shorter {
            *best = Some(graph.moves_along(puzzle, &path, meter)?);
        }
        Ok(())
    }
}
