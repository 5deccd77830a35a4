//! What a level's `meta` states about its solution. Nothing there is believed without a check.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Level, Metric, Move, Outcome, Replay};

#[derive(Default, Deserialize)]
pub(super) struct Stated<'a> {
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
    solution: Option<&'a RawValue>,
}

/// The least and the greatest length that a shortest solution may have; `None` if there is none.
type Bounds = Option<(usize, Option<usize>)>;

impl<'a> Stated<'a> {
    /// Nothing is stated where all wins have the same length.
    pub fn of(level: &'a Level) -> Self {
        let meta = level.meta().filter(|meta| meta.trim_start().starts_with('{'));
        let meta = meta.filter(|_| level.has_wins_of_different_lengths());
        meta.and_then(|meta| serde_json::from_str(meta).ok()).unwrap_or_default()
    }

    /// The stated solution in units of `metric`, if the referee finds that it wins.
    pub fn win(&self, level: &Level, metric: Metric) -> Option<Vec<Move>> {
        let moves = crate::format::read_moves(level, self.solution?.get()).ok()?;
        let is_win = crate::verify(level, &moves) == Replay::Won;
        is_win.then(|| {
            if level.rule().lets_players_steer() { metric.split(level, &moves) } else { moves }
        })
    }

    /// The stated length of the shortest solution, if `outcome` shows it to be wrong. With it comes
    /// the true length, if that is known. Both are in moves.
    pub fn wrong_length(&self, outcome: &Outcome) -> Option<(usize, Option<usize>)> {
        let stated: usize = self.moves?.get().parse().ok()?;
        let bounds: Bounds = match outcome {
            Outcome::Solved(found) => {
                Some((if found.optimal { found.moves.len() } else { 0 }, Some(found.moves.len())))
            }
            Outcome::Unknown(stop) => Some((stop.lower_bound.unwrap_or(0), stop.upper_bound)),
            Outcome::Unsolvable(_) => None,
        };
        let may_be_right = bounds
            .is_some_and(|(least, most)| (least..=most.unwrap_or(usize::MAX)).contains(&stated));
        let shortest = bounds.and_then(|(least, most)| most.filter(|&most| most == least));
        (!may_be_right).then_some((stated, shortest))
    }
}
