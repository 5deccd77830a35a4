//! The checks that make a description a level.

use std::sync::OnceLock;

use super::{
    Checked, Lanes, MAX_EXIT_SIDE, MAX_SLIDE_PIECES, MAX_SLIDE_SIDE, Parts, Piece, Rule, Target,
    WALL,
};
use crate::model::error::Subject;
use crate::{Cell, Direction, Directions, Error};

/// Orders ids so that the usual `0, 1, …, 10` is sorted already.
pub(super) fn id_order(id: &str) -> (usize, &str) {
    (id.len(), id)
}

pub(super) fn check(
    mut parts: Parts,
    default_directions: Option<Directions>,
) -> Result<Checked, Error> {
    check_limits(&parts)?;
    let rigid_default = default_directions.unwrap_or(match parts.rule {
        Rule::Exit => Direction::Right.into(),
        Rule::Slide => Directions::ALL,
    });
    for (index, &wall) in parts.walls.iter().enumerate() {
        check_on_board(&parts, wall, "a wall")
            .map_err(|error| error.about(Subject::Wall(index)))?;
    }
    let mut links = vec![Vec::new(); parts.pieces.link_names.len()];
    for index in 0..parts.pieces.len() {
        let piece = Piece::new(&parts.pieces, index);
        let directions =
            check_piece(&parts, piece, rigid_default).map_err(|why| piece_error(piece, &why))?;
        if let Some(link) = piece.link_index() {
            links[link].push(index);
        }
        parts.pieces.records[index].directions = Some(directions);
    }
    if parts.rule == Rule::Slide && parts.pieces.targets.is_empty() {
        parts.pieces.targets = vec![Some(Target::Out); parts.pieces.len()];
    }
    let by_id = sort_ids(&parts)?;
    let rows = sort_cells(&parts)?;
    check_deflectors(&parts, &rows)?;
    Ok(Checked { parts, by_id, links, rows, columns: OnceLock::new() })
}

fn check_limits(parts: &Parts) -> Result<(), Error> {
    let Parts { width, height, rule, pieces, .. } = parts;
    if *width == 0 || *height == 0 {
        return Err(Error::invalid(format!("a board of {width} x {height} has no cells")));
    }
    let most = if *rule == Rule::Slide { MAX_SLIDE_SIDE } else { MAX_EXIT_SIDE };
    if *width > most || *height > most {
        return Err(Error::limit(format!(
            "a board of {width} x {height} is past the limit of {most} x {most} under the {rule} rule"
        )));
    }
    if *rule == Rule::Slide && pieces.len() > MAX_SLIDE_PIECES {
        return Err(Error::limit(format!(
            "{} pieces are past the limit of {MAX_SLIDE_PIECES} under the slide rule",
            pieces.len()
        )));
    }
    if u32::try_from(pieces.ids.len().max(pieces.cells.len() + parts.walls.len())).is_err() {
        return Err(Error::limit("the level's ids or cells are past the limit of 2^32"));
    }
    Ok(())
}

fn check_on_board(parts: &Parts, cell: Cell, what: &str) -> Result<(), Error> {
    if cell.x < parts.width && cell.y < parts.height {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "{what} at {cell} is off the {} x {} board",
        parts.width, parts.height
    )))
}

fn piece_error(piece: Piece<'_>, why: &str) -> Error {
    Error::invalid(format!("piece {:?}: {why}", piece.id())).about(Subject::Piece(piece.index()))
}

/// Checks one piece by itself, and returns its directions with the default filled in.
fn check_piece(
    parts: &Parts,
    piece: Piece<'_>,
    rigid_default: Directions,
) -> Result<Directions, String> {
    let cells = piece.cells();
    if piece.id().is_empty() {
        return Err("its id is empty".into());
    }
    if cells.is_empty() {
        return Err("it has no cells".into());
    }
    for &cell in cells {
        check_on_board(parts, cell, "its cell").map_err(|error| error.message().to_owned())?;
    }
    if piece.is_snake()
        && let Some(gap) = cells.windows(2).find(|pair| pair[0].distance(pair[1]) != 1)
    {
        return Err(format!("its path jumps from {} to {}; list every cell of it", gap[0], gap[1]));
    }
    let directions = match (parts.pieces.records[piece.index()].directions, piece.is_snake()) {
        (Some(stated), _) => stated,
        (None, false) => rigid_default,
        (None, true) => {
            let ahead = cells.get(1).and_then(|neck| neck.direction_to(cells[0]));
            ahead.ok_or("a snake of one cell needs \"directions\"")?.into()
        }
    };
    match parts.rule {
        Rule::Exit if piece.target().is_some() => Err("a target needs the slide rule".into()),
        Rule::Exit if piece.link().is_some() && directions.has_choice() => {
            Err(format!("a linked piece has one direction, not {directions}"))
        }
        Rule::Exit => Ok(directions),
        Rule::Slide if piece.is_snake() => Err("a snake needs the exit rule".into()),
        Rule::Slide if piece.link().is_some() => Err("a link needs the exit rule".into()),
        Rule::Slide => check_target(parts, piece).map(|()| directions),
    }
}

fn check_target(parts: &Parts, piece: Piece<'_>) -> Result<(), String> {
    let Some(Target::Cell(target)) = piece.target() else {
        return Ok(());
    };
    let corner = Cell::corner(piece.cells());
    let fits = |cell: &Cell| {
        (cell.x - corner.x).saturating_add(target.x) < parts.width
            && (cell.y - corner.y).saturating_add(target.y) < parts.height
    };
    if piece.cells().iter().all(fits) {
        return Ok(());
    }
    Err(format!("with its top-left corner on the target {target}, it would stick out of the board"))
}

fn sort_ids(parts: &Parts) -> Result<Vec<u32>, Error> {
    let piece = |index: u32| Piece::new(&parts.pieces, index as usize);
    let mut by_id: Vec<u32> = (0..parts.pieces.len() as u32).collect();
    let ascending = |&a: &u32, &b: &u32| id_order(piece(a).id()) < id_order(piece(b).id());
    if !by_id.is_sorted_by(ascending) {
        // A grid's labels come in code-point order, which this cheap and stable sort settles.
        by_id.sort_by_key(|&index| piece(index).id().len());
    }
    if !by_id.is_sorted_by(ascending) {
        by_id.sort_unstable_by_key(|&index| (id_order(piece(index).id()), index));
        if let Some(pair) = by_id.windows(2).find(|pair| !ascending(&pair[0], &pair[1])) {
            return Err(piece_error(piece(pair[1]), "an earlier piece has the same id"));
        }
    }
    Ok(by_id)
}

/// The first cell that is marked twice, with both marks.
fn first_overlap(rows: &Lanes, height: u32) -> Option<(Cell, u32, u32)> {
    (0..height).find_map(|y| {
        let slots = rows.slots(y);
        let twin = rows.places[slots.clone()].windows(2).position(|pair| pair[0] == pair[1])?;
        let slot = slots.start + twin;
        Some((Cell::new(rows.places[slot].into(), y), rows.marks[slot], rows.marks[slot + 1]))
    })
}

fn sort_cells(parts: &Parts) -> Result<Lanes, Error> {
    let piece = |index: u32| Piece::new(&parts.pieces, index as usize);
    let walls = parts.walls.iter().map(|&cell| (cell, WALL));
    let pieces = (0..parts.pieces.len() as u32)
        .flat_map(|index| piece(index).cells().iter().map(move |&cell| (cell, index)));
    let rows = Lanes::rows(parts.width, parts.height, walls.chain(pieces));
    match first_overlap(&rows, parts.height) {
        None => Ok(rows),
        Some((cell, _, WALL)) => {
            let index = parts.walls.iter().rposition(|&wall| wall == cell).unwrap_or(0);
            Err(Error::invalid(format!("the wall at {cell} is listed twice"))
                .about(Subject::Wall(index)))
        }
        Some((cell, WALL, later)) => {
            Err(piece_error(piece(later), &format!("its cell {cell} is a wall")))
        }
        Some((cell, earlier, later)) if earlier == later => {
            Err(piece_error(piece(later), &format!("its cell {cell} is listed twice")))
        }
        Some((cell, earlier, later)) => {
            let why = format!("it overlaps piece {:?} at {cell}", piece(earlier).id());
            Err(piece_error(piece(later), &why))
        }
    }
}

fn check_deflectors(parts: &Parts, rows: &Lanes) -> Result<(), Error> {
    if parts.deflectors.is_empty() {
        return Ok(());
    }
    let refuse =
        |index: usize, why: String| Err(Error::invalid(why).about(Subject::Deflector(index)));
    if parts.rule == Rule::Slide {
        return refuse(0, "a deflector needs the exit rule".into());
    }
    for (index, deflector) in parts.deflectors.iter().enumerate() {
        let cell = deflector.cell;
        check_on_board(parts, cell, "a deflector")
            .map_err(|error| error.about(Subject::Deflector(index)))?;
        let slots = rows.slots(cell.y);
        let found = rows.places[slots.clone()].binary_search(&(cell.x as u16));
        if found.is_ok_and(|offset| rows.marks[slots.start + offset] == WALL) {
            return refuse(index, format!("the deflector at {cell} lies on a wall"));
        }
    }
    let cells = parts.deflectors.iter().map(|deflector| deflector.cell).zip(0..);
    match first_overlap(&Lanes::rows(parts.width, parts.height, cells), parts.height) {
        Some((cell, _, later)) => refuse(later as usize, format!("two deflectors lie at {cell}")),
        None => Ok(()),
    }
}
