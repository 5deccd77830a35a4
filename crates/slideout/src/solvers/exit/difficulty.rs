//! Measures the structure of a solvable level.

use rustc_hash::FxHashMap;

use super::planner::Planner;
use super::route_map::RouteMap;
use crate::Move;

/// How a solvable `exit` level is built. These figures are not calibrated on players.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The rounds needed if each round removes every piece that is free at its start.
    ///
    /// Where such rounds would waste a one-use deflector and jam, each piece waits until it is
    /// free by the route that it takes in the solution.
    pub depth: usize,
    /// The mean number of free pieces before each move of the solution.
    pub mean_free: f64,
    /// The share of the solution's moves, from 0 to 1, at which no other piece was free.
    pub forced_share: f64,
}

pub(super) fn measure(map: &RouteMap<'_>, solution: &[Move]) -> Difficulty {
    let mut planner = Planner::new(map);
    let (mut free, mut forced) = (0u64, 0u64);
    for turn in solution.iter().take_while(|_| !map.is_stopped()) {
        free += planner.free_pieces() as u64;
        forced += u64::from(planner.free_groups() == 1);
        planner.play(turn);
    }
    let per_move = |total: u64| total as f64 / solution.len().max(1) as f64;
    let depth = rounds(map, |planner, turn| Some(planner.spends(turn)))
        .or_else(|| rounds_along(map, solution))
        .unwrap_or(solution.len());
    Difficulty { depth, mean_free: per_move(free), forced_share: per_move(forced) }
}

/// Counts the rounds that clear the board. `admit` says what a free move spends, or holds it back.
fn rounds(
    map: &RouteMap<'_>,
    admit: impl Fn(&Planner<'_>, &Move) -> Option<Vec<usize>>,
) -> Option<usize> {
    let mut planner = Planner::new(map);
    let mut rounds = 0;
    while !planner.is_won() {
        let free = planner.all_free();
        let round: Vec<(usize, Vec<usize>)> =
            free.iter().filter_map(|turn| Some((turn.piece, admit(&planner, turn)?))).collect();
        if round.is_empty() || map.is_stopped() {
            return None;
        }
        round.iter().for_each(|(group, spent)| planner.remove(*group, spent));
        rounds += 1;
    }
    Some(rounds)
}

fn rounds_along(map: &RouteMap<'_>, solution: &[Move]) -> Option<usize> {
    let mut planner = Planner::new(map);
    let mut plan = FxHashMap::default();
    for turn in solution.iter().take_while(|_| !map.is_stopped()) {
        plan.insert(turn.piece, (turn, planner.spends(turn)));
        planner.play(turn);
    }
    rounds(map, |planner, free| {
        let (turn, planned) = plan.get(&free.piece)?;
        let ready = planner.is_free(turn.piece, turn.out?) && planner.spends(turn) == *planned;
        ready.then(|| planned.clone())
    })
}
