//! Consistent lower bounds on the moves that bring a runner to the goal, with helpers as stops.

use std::array::from_fn;
use std::collections::VecDeque;

use super::board::{Board, Square};
use crate::model::budget::Meter;
use crate::{Direction, Stop};

/// The bound of a position that cannot be won.
pub(super) const NEVER: u8 = u8::MAX;
/// A table is transposed in squares of this side, which stay in the cache.
const TILE: usize = 16;

pub(super) struct Bound {
    /// A row for each square of a helper, with an entry for each square of the runner.
    table: Vec<u8>,
    /// From one row to the next: 0 in a table that ignores helpers.
    stride: usize,
}

impl Bound {
    #[cfg(test)]
    pub(super) fn zero(board: &Board) -> Self {
        Self { table: vec![0; board.squares()], stride: 0 }
    }

    /// The runner's distance if it could stop anywhere.
    pub(super) fn stopping_anywhere(board: &Board, goal: Square) -> Self {
        let (mut table, mut queue) = (vec![NEVER; board.squares()], VecDeque::from([goal]));
        table[goal] = 0;
        while let Some(to) = queue.pop_front() {
            let moves = one_more(table[to]);
            for way in Direction::ALL {
                // A nearer or equally near square takes care of those beyond it.
                for from in board.ray(to, way) {
                    match table[from] {
                        NEVER => queue.push_back(from),
                        known if known < moves => break,
                        _ => {}
                    }
                    table[from] = moves;
                }
            }
        }
        Self { table, stride: 0 }
    }

    /// A pattern database for the runner and one helper.
    ///
    /// After the runner last runs into a helper, only walls stop it. Until then, let it stop
    /// anywhere. That helper came to its place by runs into walls, after it last ran into another
    /// helper, which came there likewise, and so on. This chain starts where a helper stands now, or
    /// with a run into the runner. The table counts the runner's moves and those of the chain.
    pub(super) fn with_one_helper(
        board: &Board,
        goal: Square,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (squares, width) = (board.squares(), board.squares().next_multiple_of(TILE));
        meter.hold(2 * (width * width) as u64)?;
        let mut origins = vec![Vec::new(); squares];
        for from in 0..squares {
            let stops = board.stops(from, &[]).into_iter().filter(|&to| to != from);
            stops.for_each(|to| origins[to].push(from));
        }
        let alone = distances(goal, &origins);
        // Each run that a piece can stop: the square that it ends on, and that piece's.
        let bounces = || {
            (0..squares).flat_map(|at| Direction::ALL.map(|way| (at, way))).filter_map(
                |(at, way)| {
                    board.step(at, way.opposite())?;
                    Some((at, way, board.step(at, way)?))
                },
            )
        };

        let (mut by_runner, lines) = (Rows::new(width), board.lines());
        for (at, way, helper) in bounces().filter(|&(at, ..)| alone[at] != NEVER) {
            for from in board.ray(at, way.opposite()) {
                let entry = &mut by_runner.row(from)[helper];
                *entry = (*entry).min(one_more(alone[at]));
            }
        }
        by_runner.close_under_runs(&lines, meter)?;

        let mut by_helper = by_runner.transposed();
        bounces().for_each(|(at, _, other)| origins[at].push(other));
        by_helper.close_under(&origins, meter)?;

        let mut off_runner = Rows { entries: vec![NEVER; width], width: 1 };
        for (helper, _, runner) in bounces() {
            let entry = &mut off_runner.entries[runner];
            *entry = (*entry).min(one_more(by_helper.row(helper)[runner]));
        }
        off_runner.close_under_runs(&lines, meter)?;

        let pairs = off_runner.entries.iter().zip(&alone);
        let without_helper: Vec<u8> =
            pairs.map(|(&off_runner, &alone)| alone.min(off_runner)).collect();
        for (helper, &moves) in alone.iter().enumerate() {
            by_helper.lower(helper, &without_helper);
            by_helper.row(helper)[helper] = moves;
        }
        Ok(Self { table: by_helper.entries, stride: width })
    }

    /// The bound for one runner among these pieces. It may be one of them.
    #[inline(always)]
    pub(super) fn least(&self, runner: Square, pieces: &[Square]) -> u8 {
        pieces
            .iter()
            .map(|&helper| self.get(runner, helper))
            .fold(self.get(runner, runner), u8::min)
    }

    /// The bound for a runner and one helper. On the runner's own square, it is that without any.
    #[inline]
    pub(super) fn get(&self, runner: Square, helper: Square) -> u8 {
        self.table[helper * self.stride + runner]
    }

    pub(super) fn bytes(&self) -> u64 {
        self.table.len() as u64
    }
}

#[inline]
fn one_more(moves: u8) -> u8 {
    moves + u8::from(moves < NEVER - 1)
}

/// A breadth-first search back from the goal.
fn distances(goal: Square, origins: &[Vec<Square>]) -> Vec<u8> {
    let (mut distances, mut queue) = (vec![NEVER; origins.len()], VecDeque::from([goal]));
    distances[goal] = 0;
    while let Some(to) = queue.pop_front() {
        for &from in &origins[to] {
            if distances[from] == NEVER {
                distances[from] = one_more(distances[to]);
                queue.push_back(from);
            }
        }
    }
    distances
}

/// A row of distances for each square. Bellman-Ford relaxes whole rows, as vectors.
struct Rows {
    entries: Vec<u8>,
    width: usize,
}

impl Rows {
    fn new(width: usize) -> Self {
        Self { entries: vec![NEVER; width * width], width }
    }

    fn row(&mut self, square: Square) -> &mut [u8] {
        &mut self.entries[square * self.width..][..self.width]
    }

    fn transposed(&self) -> Self {
        let (mut other, tiles) = (Self::new(self.width), self.width / TILE);
        let (from, to) = (self.entries.as_chunks::<TILE>().0, other.entries.as_chunks_mut().0);
        for (down, across) in (0..tiles * tiles).map(|tile| (tile / tiles, tile % tiles)) {
            let tile: [_; TILE] = from_fn(|row| from[(down * TILE + row) * tiles + across]);
            for row in 0..TILE {
                to[(across * TILE + row) * tiles + down] =
                    from_fn::<_, TILE, _>(|at| tile[at][row]);
            }
        }
        other
    }

    /// Lowers a row to `offer`, and says whether that changed it.
    fn lower(&mut self, square: Square, offer: &[u8]) -> bool {
        let pairs = self.row(square).iter_mut().zip(offer);
        pairs.fold(0, |changes, (entry, &offer)| {
            changes | (std::mem::replace(entry, offer.min(*entry)) ^ *entry)
        }) != 0
    }

    /// Lets a piece go to each square from its `origins`, for one move.
    fn close_under(&mut self, origins: &[Vec<Square>], meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (mut is_stale, mut offer) = (vec![true; origins.len()], Vec::new());
        let mut order: Vec<Square> = (0..origins.len()).collect();
        while is_stale.contains(&true) {
            meter.poll()?;
            for &to in &order {
                if std::mem::take(&mut is_stale[to]) {
                    offer.clear();
                    offer.extend(self.row(to).iter().map(|&moves| one_more(moves)));
                    origins[to].iter().for_each(|&from| is_stale[from] |= self.lower(from, &offer));
                }
            }
            order.reverse();
        }
        Ok(())
    }

    /// Lets a piece go anywhere along a straight run, for one move.
    fn close_under_runs(
        &mut self,
        lines: &[Vec<Square>],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (mut offer, mut has_changed) = (vec![NEVER; self.width], true);
        while std::mem::take(&mut has_changed) {
            meter.poll()?;
            for line in lines {
                offer.fill(NEVER);
                for &at in line {
                    let pairs = offer.iter_mut().zip(self.row(at));
                    pairs.for_each(|(offer, moves)| *offer = (*offer).min(*moves));
                }
                offer.iter_mut().for_each(|moves| *moves = one_more(*moves));
                line.iter().for_each(|&at| has_changed |= self.lower(at, &offer));
            }
        }
        Ok(())
    }
}
