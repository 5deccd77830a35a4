//! Finds some solution, by searches that take turns, and then shortens it.

mod novelty;
mod shorten;
mod subgoals;

use novelty::Novelty;
use subgoals::Subgoals;

use super::corner::Corner;
use super::packed::Beam;
use super::puzzle::{PieceMove, Puzzle};
use super::search_result::SearchResult;
use crate::Stop;
use crate::model::budget::{Meter, WORK_PER_SECOND};
use crate::search::best_first::{BestFirst, Ending, Settings};

/// The work of one turn of a search, and of the first try at shortening.
const TURN: u64 = WORK_PER_SECOND / 200;
const FIRST_SHORTENING: u64 = WORK_PER_SECOND / 20;
/// A beam's solutions are about half as long as the others', so it gets this many turns for one.
const TURNS_OF_A_BEAM: u64 = 4;

/// A search that goes on for about a turn's work at each call.
type Finder<'a> = Box<dyn FnMut(&mut Meter<'_>) -> Result<Option<SearchResult>, Stop> + 'a>;

pub(super) struct Improver<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// The searches for a first solution, in the order of their next turns.
    finders: Option<Vec<Finder<'a>>>,
    pub(super) best: Option<Vec<PieceMove>>,
    /// That there is no solution among this many positions, and there are no others.
    pub(super) exhausted: Option<u64>,
    /// The work of the next turn, or `None` if it can do no more.
    pub(super) next_turn: Option<u64>,
}

impl<'a> Improver<'a> {
    /// It costs nothing until its first turn. The puzzle must not be won. It knows only targets, so
    /// it does nothing for a puzzle with goals.
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let next_turn = (puzzle.goals == 0).then_some(TURN);
        Self { puzzle, finders: None, best: None, exhausted: None, next_turn }
    }

    pub(super) fn take_turn(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (puzzle, Some(work)) = (self.puzzle, self.next_turn.take()) else { return Ok(()) };
        if let Some(moves) = &mut self.best {
            let ending = meter.capped(work, |meter| shorten::shorten(puzzle, moves, meter))?;
            self.next_turn = ending.is_none().then(|| work.saturating_mul(4));
            return Ok(());
        }
        let mut finders = self.finders.take().map_or_else(|| finders(puzzle, meter), Ok)?;
        let mut finder = finders.remove(0);
        match finder(meter) {
            Ok(None) => finders.push(finder),
            Ok(Some(SearchResult::Path(moves))) => {
                self.best = Some(shorten::merged(puzzle, &moves));
                self.next_turn = Some(FIRST_SHORTENING);
                return Ok(());
            }
            Ok(Some(SearchResult::Exhausted(positions))) => {
                self.exhausted = Some(positions);
                return Ok(());
            }
            Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
        self.next_turn = (!finders.is_empty()).then_some(TURN);
        self.finders = Some(finders);
        Ok(())
    }
}

/// Novelty search suits every puzzle. Before it comes one that suits this puzzle better, if any.
fn finders<'a>(puzzle: &'a Puzzle, meter: &mut Meter<'_>) -> Result<Vec<Finder<'a>>, Stop> {
    let greedy = |newest_first: bool, meter: &mut Meter<'_>| {
        let mut search = BestFirst::new(Settings { newest_first, ..Settings::GREEDY }, meter);
        search.start(&puzzle.start, 1, meter).map(|()| search)
    };
    let mut finders: Vec<Finder<'a>> = Vec::new();
    if let Some(mut beam) = Beam::new(puzzle, meter)? {
        finders.push(Box::new(move |meter| {
            let (end, mut win) = (meter.work_done() + TURNS_OF_A_BEAM * TURN, None);
            while win.is_none() && meter.work_done() < end {
                win = beam.advance(meter)?;
            }
            Ok(win.map(SearchResult::Path))
        }));
    } else if let Some(mut graph) = Subgoals::new(puzzle, meter)? {
        let (mut search, mut moves) = (greedy(true, meter)?, Vec::<(usize, Corner, Corner)>::new());
        graph.take_on_next(&puzzle.start);
        finders.push(Box::new(move |meter| {
            let end = meter.work_done() + TURN;
            loop {
                let path =
                    match search.run(&mut graph, end.saturating_sub(meter.work_done()), meter)? {
                        Ending::Found(last) => search.path(last),
                        Ending::Paused => return Ok(None),
                        // Every move can be taken back, so these are all the positions.
                        _ => return Ok(Some(SearchResult::Exhausted(search.positions() as u64))),
                    };
                moves.extend(puzzle.moves_along(&path));
                let last = path[path.len() - 1].to_vec();
                if !graph.take_on_next(&last) {
                    return Ok(Some(SearchResult::Path(puzzle.play_of(moves.drain(..)))));
                }
                search.start(&last, 1, meter)?;
            }
        }));
    }
    let (mut graph, mut search) = (Novelty::new(puzzle, meter)?, greedy(false, meter)?);
    finders.push(Box::new(move |meter| {
        Ok(match search.run(&mut graph, TURN, meter)? {
            Ending::Found(win) => {
                Some(SearchResult::Path(puzzle.play_of(puzzle.moves_along(&search.path(win)))))
            }
            Ending::Paused => None,
            _ => Some(SearchResult::Exhausted(search.positions() as u64)),
        })
    }));
    Ok(finders)
}
