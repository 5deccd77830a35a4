//! Breadth-first search for levels whose placements fit into a few machine words.
//!
//! A *placement* is a kind of piece on a corner, and has one bit. A position is the set of
//! placements in use, so identical pieces merge for free and a move flips two bits:
//!
//! ```text
//!   A A . b        placements   A: 0 1 2     b, c: 0 1 2 3
//!                  position        1 0 0           0 0 0 1
//!                  closed          1 0 1           1 1 0 1     the OR of what each piece overlaps
//! ```
//!
//! A piece then floods the placements that are not closed, without looking at any cell. Where the
//! gaps are very few, [`gap_moves`] looks the moves up instead.

mod breadth_first;
mod codes;
mod expand;
mod gap_moves;
mod layout;
mod place;
mod seen;
mod shifts;
mod tables;

use breadth_first::Search;
use gap_moves::GapMoves;
pub(super) use layout::Layout;
use layout::MAX_WORDS;
use tables::Tables;

use super::key::Key;
use super::mirror::Mirror;
use super::puzzle::{KindMove, Puzzle};
use super::search_result::{Pause, SearchResult};
use crate::model::budget::Meter;
use crate::{Budget, Stop};

/// Up to this many positions around the start are counted, even if the goal's side has run dry.
const SMALL_SPACE: usize = 100_000;

/// Calls `$function::<W, K>` for the narrowest position and key that the layout fits.
macro_rules! by_width {
    ($layout:expr, $function:ident $arguments:tt) => {
        match ($layout.words, $layout.key_bits) {
            (1, _) => $function::<1, u64> $arguments,
            (2, ..=64) => $function::<2, u64> $arguments,
            (..=4, ..=64) => $function::<4, u64> $arguments,
            _ => $function::<MAX_WORDS, u128> $arguments,
        }
    };
}

/// Searches for a shortest solution, and gives up with `None` at the first layer that ends past
/// `max_positions` positions.
pub(super) fn shortest(
    puzzle: &Puzzle,
    layout: &Layout,
    max_positions: usize,
    pause: &mut Pause<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<SearchResult>, Stop> {
    by_width!(layout, shortest_in(puzzle, layout, max_positions, pause, meter))
}

/// Where just one position wins, a second search starts from there, and the one with the smaller
/// layer goes on until they meet.
fn shortest_in<const W: usize, K: Key>(
    puzzle: &Puzzle,
    layout: &Layout,
    max_positions: usize,
    pause: &mut Pause<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<SearchResult>, Stop> {
    let mut tables = Tables::<W, K>::new(puzzle, layout);
    let goal = tables.only_goal(puzzle, layout).filter(|_| tables.two_way);
    if tables.two_way
        && goal.is_none()
        && let Some(mirror) = Mirror::find(puzzle)
    {
        tables.reflect(puzzle, layout, &mirror);
    }
    let kind_move = |from: u16, to: u16| {
        let [(kind, from), (_, to)] = [from, to].map(|bit| layout.locate(bit.into()));
        KindMove { kind, from, to }
    };
    let gap_moves = || GapMoves::new(puzzle, layout, &tables);
    let mut forward = Search::new(&tables, &[tables.start], meter)?;
    let mut backward = goal.map(|goal| Search::new(&tables, &[goal], meter)).transpose()?;
    for length in 1.. {
        if forward.layer().len() == 0 {
            return Ok(Some(SearchResult::Exhausted(forward.reached())));
        }
        // That proves as much, but the positions around the start make the more telling figure.
        if let Some(backward) = &backward
            && backward.layer().len() == 0
            && forward.len() > SMALL_SPACE
        {
            return Ok(Some(SearchResult::Exhausted(backward.reached())));
        }
        if forward.len() + backward.as_ref().map_or(0, Search::len) > max_positions {
            break;
        }
        forward.consider_table(gap_moves);
        backward.iter_mut().for_each(|backward| backward.consider_table(gap_moves));
        let pause = |meter: &mut Meter<'_>| pause(length, meter);
        let meeting = match &mut backward {
            Some(backward) if (1..forward.layer().len()).contains(&backward.layer().len()) => {
                backward
                    .deepen(|node| forward.find(node.keys), pause, meter)?
                    .map(|(back, forth)| (forth, back))
            }
            Some(backward) => forward.deepen(|node| backward.find(node.keys), pause, meter)?,
            None => forward.deepen(|node| tables.is_won(node.placed).then_some(0), pause, meter)?,
        };
        if let Some((forth, back)) = meeting {
            let mut moves: Vec<KindMove> =
                forward.way_back(forth).map(|trace| kind_move(trace.from, trace.to)).collect();
            moves.reverse();
            let rest = backward.iter().flat_map(|backward| backward.way_back(back));
            moves.extend(rest.map(|trace| kind_move(trace.to, trace.from)));
            return Ok(Some(SearchResult::Path(moves)));
        }
    }
    Ok(None)
}

/// The positions within reach of a two-way puzzle, by their distance from the goal.
pub(super) struct Layers {
    /// How many there are, whether or not the goal is among them.
    pub(super) positions: usize,
    /// The words of one position after another, nearest first.
    pub(super) words: Vec<u64>,
    /// For each distance, the number of positions that are no further.
    pub(super) ends: Vec<usize>,
}

/// `None` if there are more than `most` positions.
pub(super) fn layers(puzzle: &Puzzle, layout: &Layout, most: usize) -> Option<Layers> {
    by_width!(layout, layers_in(puzzle, layout, most)).ok()
}

fn layers_in<const W: usize, K: Key>(
    puzzle: &Puzzle,
    layout: &Layout,
    most: usize,
) -> Result<Layers, Stop> {
    let tables = Tables::<W, K>::new(puzzle, layout);
    let (mut won, budget) = (Vec::new(), Budget::of_states(most as u64));
    let mut meter = Meter::start(&budget);
    let gap_moves = || GapMoves::new(puzzle, layout, &tables);
    let mut search = Search::new(&tables, &[tables.start], &mut meter)?;
    while search.layer().len() != 0 {
        won.extend(search.layer().filter(|&placed| tables.is_won(placed)));
        search.consider_table(gap_moves);
        search.deepen(|_| None::<()>, |_| Ok(()), &mut meter)?;
    }
    let mut layers = Layers { positions: search.len(), words: Vec::new(), ends: Vec::new() };
    let mut meter = Meter::start(&budget);
    search = Search::new(&tables, &won, &mut meter)?;
    while search.layer().len() != 0 {
        search.layer().for_each(|placed| layers.words.extend(&placed[..layout.words]));
        layers.ends.push(search.len());
        search.consider_table(gap_moves);
        search.deepen(|_| None::<()>, |_| Ok(()), &mut meter)?;
    }
    Ok(layers)
}
