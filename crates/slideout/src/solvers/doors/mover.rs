//! Every place that a group could take between one exit and the next, and its ways out.

use super::board::{Beyond, Board};
use super::cell_set::CellSet;
use crate::rules::Position;
use crate::{Direction, Move, Target};

/// A group of linked pieces, or a lone one. Its placements are numbered in the order of their
/// cells, so that two movers that can stand in for each other have equal tables.
pub(super) struct Mover {
    /// One of its pieces, by which a move can name it.
    piece: usize,
    pub(super) placements: Vec<Placement>,
    pub(super) start: u16,
    pub(super) exits: Vec<Exit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Placement {
    pub(super) cells: CellSet,
    /// The placement after a step in each direction.
    pub(super) next: [Option<u16>; 4],
}

/// A run out, from a placement at which its first step takes a cell off the board.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) from: u16,
    pub(super) piece: usize,
    direction: Direction,
    /// The cells that the run passes over.
    pub(super) swept: CellSet,
}

/// One piece of a group.
struct Member {
    piece: usize,
    /// The cells that it may not move onto.
    closed: CellSet,
}

impl Mover {
    /// The group of `piece`, which must keep off the `taken` cells. With `is_relaxed`, a piece that
    /// has or had layers may cross every floor, so that it gets wherever any of its colors could.
    pub(super) fn new(
        board: &Board<'_>,
        position: &Position,
        piece: usize,
        taken: CellSet,
        is_relaxed: bool,
    ) -> Self {
        let level = board.level;
        let member = |piece: usize| {
            let crosses_all = is_relaxed && level.piece(piece).colors().len() > 1;
            let floors = if crosses_all {
                CellSet::default()
            } else {
                board.floors_closed_to(position.colors(piece).first())
            };
            Member { piece, closed: taken | floors }
        };
        let members: Vec<Member> = position.movers(piece).map(member).collect();
        let may_step = Direction::ALL
            .map(|way| members.iter().all(|member| may_go(position, member.piece, way)));
        // The cells of each member at each placement, in the order in which they are found.
        let mut found: Vec<CellSet> =
            members.iter().map(|member| board.cells(position.cells(member.piece))).collect();
        let union =
            |parts: &[CellSet]| parts.iter().fold(CellSet::default(), |all, &part| all | part);
        let mut placements = vec![Placement { cells: union(&found), next: [None; 4] }];
        // A placement is known by its first cell.
        let mut number_at = [None; super::cell_set::MOST_CELLS];
        let first = |cells: CellSet| usize::from(cells.iter().next().unwrap_or(0));
        number_at[first(placements[0].cells)] = Some(0);
        let (mut exits, mut stepped, mut at) = (Vec::new(), Vec::new(), 0);
        while at < placements.len() {
            for way in Direction::ALL {
                let parts = &found[at * members.len()..][..members.len()];
                stepped.clear();
                for (member, &cells) in members.iter().zip(parts) {
                    match board.advance(cells, way, |_| false) {
                        Some(next) => {
                            stepped.extend(Some(next).filter(|next| !next.meets(member.closed)))
                        }
                        None => {
                            let swept = run_out(board, position, member, cells, way);
                            let swept =
                                swept.filter(|swept| !swept.meets(placements[at].cells ^ cells));
                            exits.extend(swept.map(|swept| Exit {
                                from: at as u16,
                                piece: member.piece,
                                direction: way,
                                swept,
                            }));
                        }
                    }
                }
                if may_step[way as usize] && stepped.len() == members.len() {
                    let cells = union(&stepped);
                    let next = *number_at[first(cells)].get_or_insert_with(|| {
                        found.extend(&stepped);
                        placements.push(Placement { cells, next: [None; 4] });
                        placements.len() as u16 - 1
                    });
                    placements[at].next[way as usize] = Some(next);
                }
            }
            at += 1;
        }
        let mut renumbered = vec![0; placements.len()];
        number_at
            .iter()
            .flatten()
            .zip(0..)
            .for_each(|(&old, new)| renumbered[usize::from(old)] = new);
        let renumber = |old: u16| renumbered[usize::from(old)];
        let sorted = number_at.iter().flatten().map(|&old| placements[usize::from(old)]);
        exits.iter_mut().for_each(|exit| exit.from = renumber(exit.from));
        Self {
            piece,
            placements: sorted
                .map(|old| Placement { next: old.next.map(|next| next.map(renumber)), ..old })
                .collect(),
            start: renumber(0),
            exits,
        }
    }

    #[inline]
    pub(super) fn cells(&self, placement: u16) -> CellSet {
        self.placements[usize::from(placement)].cells
    }

    /// Finds the placements that one move reaches past the `others`, nearest first.
    #[inline]
    pub(super) fn flood(&self, from: u16, others: CellSet, reach: &mut Reach) {
        reach.placements.clear();
        reach.placements.push((from, 0, Direction::Up));
        reach.seen = CellSet::from_iter([from as u8]);
        let mut index = 0;
        while let Some(&(at, ..)) = reach.placements.get(index) {
            for (next, way) in self.placements[usize::from(at)].next.into_iter().zip(Direction::ALL)
            {
                if let Some(next) = next.filter(|&next| {
                    !reach.seen.contains(next as u8) && !self.cells(next).meets(others)
                }) {
                    reach.seen.insert(next as u8);
                    reach.placements.push((next, index as u16, way));
                }
            }
            index += 1;
        }
    }

    /// The exits that a move with this reach can take.
    #[inline]
    pub(super) fn open_exits(&self, others: CellSet, reach: &Reach) -> impl Iterator<Item = &Exit> {
        self.exits.iter().filter(move |exit| reach.contains(exit.from) && !exit.swept.meets(others))
    }

    /// The move to a placement within reach.
    pub(super) fn move_to(&self, placement: u16, reach: &Reach) -> Move {
        let mut index = reach.placements.iter().position(|found| found.0 == placement).unwrap_or(0);
        let mut path = Vec::new();
        while index > 0 {
            let (_, previous, way) = reach.placements[index];
            path.push(way);
            index = previous.into();
        }
        path.reverse();
        Move::along(self.piece, path)
    }

    /// The move that takes an exit within reach.
    pub(super) fn move_out(&self, exit: &Exit, reach: &Reach, position: &Position) -> Move {
        let mut path = self.move_to(exit.from, reach).path;
        if position.colors(exit.piece).len() <= 1 && position.movers(exit.piece).count() == 1 {
            // Such a piece need not step up to its exit first.
            while path.pop_if(|step| *step == exit.direction).is_some() {}
        }
        Move::along(exit.piece, path).then_out(exit.direction)
    }
}

/// The result of [`Mover::flood`].
#[derive(Default)]
pub(super) struct Reach {
    /// Each with the index of the one before it, and the step from there. The first is the start.
    placements: Vec<(u16, u16, Direction)>,
    /// Their numbers, of which there are no more than cells.
    seen: CellSet,
}

impl Reach {
    #[inline]
    pub(super) fn contains(&self, placement: u16) -> bool {
        self.seen.contains(placement as u8)
    }

    /// The placements, from the start outward.
    pub(super) fn iter(&self) -> impl Iterator<Item = u16> {
        self.placements.iter().map(|found| found.0)
    }
}

fn may_go(position: &Position, piece: usize, way: Direction) -> bool {
    position.level().piece(piece).directions().contains(way) && position.piece_lock(piece).is_none()
}

/// The cells that a piece passes over on a run out, if only other pieces could stop it.
fn run_out(
    board: &Board<'_>,
    position: &Position,
    member: &Member,
    start: CellSet,
    way: Direction,
) -> Option<CellSet> {
    let own = board.level.piece(member.piece);
    if own.target() != Some(Target::Out) || !own.directions().contains(way) {
        return None;
    }
    let color = position.colors(member.piece).first();
    let lets_out = |side: Beyond| match side {
        Beyond::Door(door) => {
            let colors = &board.level.doors()[door].colors;
            (colors.is_empty() || color.is_some_and(|color| colors.contains(color)))
                && position.door_lock(door).is_none()
        }
        side => side == Beyond::OpenEdge,
    };
    let (mut cells, mut swept) = (start, CellSet::default());
    while cells != CellSet::default() {
        cells = board.advance(cells, way, lets_out)?;
        swept = swept | cells;
    }
    (!swept.meets(member.closed) && may_go(position, member.piece, way)).then_some(swept)
}
