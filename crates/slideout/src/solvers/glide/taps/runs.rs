//! Follows each piece off the empty board.

use rustc_hash::FxHashMap;

use super::tracks::{MOVES, Run};
use crate::rules::Position;
use crate::solvers::glide::terrain::{Side, Terrain};
use crate::{Cell, Direction, Need};

/// The run of each piece on the board, or the index of one that could not leave even alone.
pub(super) fn of(position: &Position) -> Result<Vec<Run>, usize> {
    let (level, terrain) = (position.level(), Terrain::of(position.level()));
    let mut floors = vec![None; (level.width() * level.height()) as usize];
    for floor in level.floors() {
        floor.cells.iter().for_each(|&cell| floors[terrain.index(cell)] = Some(&floor.colors[..]));
    }
    let mut counters = FxHashMap::from_iter([(Need::MOVES, MOVES)]);
    for need in level.pieces().flat_map(|piece| piece.needs()) {
        let next = counters.len();
        counters.entry(&need.counter).or_insert(next);
    }
    let runs = position.pieces().map(|index| {
        let piece = level.piece(index);
        let needs = piece.needs().iter();
        let needs = needs.map(|need| (counters[&need.counter[..]], position.missing(need)));
        let gives = piece.gives().iter().map(String::as_str).chain([Need::EXITS]);
        Ok(Run {
            needs: needs.collect(),
            gives: gives.filter_map(|counter| counters.get(counter).copied()).collect(),
            ..follow(position, index, &terrain, &floors).ok_or(index)?
        })
    });
    runs.collect()
}

/// `floors` holds the colors that each cell admits, if not all.
fn follow(
    position: &Position,
    piece: usize,
    terrain: &Terrain,
    floors: &[Option<&[String]>],
) -> Option<Run> {
    let level = position.level();
    let (way, color) =
        (level.piece(piece).directions().first(), level.piece(piece).colors().first());
    let lists_color = |colors: &[String]| color.is_some_and(|color| colors.contains(color));
    let across = if way.is_horizontal() { Direction::Down } else { Direction::Right };
    let neighbour = |cell: Cell, way: Direction| cell.step(way, level.width(), level.height());
    let (mut cells, mut run): (Vec<Cell>, _) = (position.cells(piece).collect(), Run::default());
    cells.sort_unstable();
    let size = cells.len();
    while !cells.is_empty() {
        run.covers.push(cells.iter().map(|&cell| terrain.index(cell) as u16).collect());
        let mut landed = Vec::new();
        for &cell in &cells {
            match terrain.side(cell, way) {
                Side::Open => landed.extend(neighbour(cell, way)),
                Side::OpenEdge => {}
                Side::Door(door) => {
                    let colors = &level.doors()[door as usize].colors;
                    (colors.is_empty() || lists_color(colors)).then_some(())?;
                    run.meets_door |= cells.len() == size;
                }
                Side::Solid | Side::Fence => return None,
            }
        }
        let is_barred = |cell: Cell| floors[terrain.index(cell)].is_some_and(|it| !lists_color(it));
        let is_cut = |cell: Cell| {
            terrain.side(cell, across) == Side::Fence
                && neighbour(cell, across).is_some_and(|next| landed.binary_search(&next).is_ok())
        };
        if landed.iter().any(|&cell| is_barred(cell) || is_cut(cell)) {
            return None;
        }
        run.whole_steps += usize::from(landed.len() == size);
        cells = landed;
    }
    Some(run)
}
