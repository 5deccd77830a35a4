//! Makes a level of a square of cells, or of a list of cars.

use crate::format::options::{CarLabel, ReadOptions};
use crate::format::parsed::Parsed;
use crate::model::error::Subject;
use crate::model::level::MAX_SLIDE_SIDE;
use crate::text::{Document, quote};
use crate::{Cell, Direction, Directions, Error, LevelBuilder, PieceSpec, Rule, Target};

/// A straight line of cells that run `along` from the first. Its label is a slice of the document.
pub(super) struct Car<'a> {
    pub(super) label: &'a str,
    pub(super) along: Direction,
    pub(super) cells: Vec<Cell>,
}

/// The level of `side` x `side` cells, given row by row. `builder` may hold a name or `meta`.
pub(in crate::format) fn read<'a>(
    document: Document<'_>,
    cells: impl Iterator<Item = &'a str>,
    side: u32,
    mut builder: LevelBuilder,
    options: ReadOptions,
) -> Result<Parsed, Error> {
    let mut cells = cells.peekable();
    let start = cells.peek().copied().unwrap_or(document.text);
    if side > MAX_SLIDE_SIDE {
        let why =
            format!("a board of {side} x {side} is past the limit of {0} x {0}", MAX_SLIDE_SIDE);
        return Err(document.blame(start, Error::limit(why)));
    }
    let red = options.red_car.as_ref().map_or("A", CarLabel::as_str);
    let mut parts = Vec::with_capacity((side * side) as usize);
    for (index, label) in (0..).zip(cells) {
        let cell = Cell::new(index % side, index / side);
        match label {
            "o" | "0" | "." | "_" | "-" | "" if label != red => {}
            "x" | "#" if label != red => _ = builder.wall(cell),
            _ if label.chars().all(char::is_alphanumeric) => parts.push((label, cell)),
            _ => return Err(not_a_cell(document, label)),
        }
    }
    parts.sort_by_key(|&(label, _)| label);
    let cars = parts.chunk_by(|a, b| a.0 == b.0).map(|car| {
        let (label, cells) = (car[0].0, car.iter().map(|&(_, cell)| cell).collect::<Vec<_>>());
        let why = || format!("car {label} is not a straight line of two or more cells");
        let along = axis(&cells).ok_or_else(|| document.blame(label, Error::invalid(why())))?;
        Ok(Car { label, along, cells })
    });
    build(document, &cars.collect::<Result<Vec<_>, Error>>()?, (red, start), side, builder, options)
}

pub(super) fn not_a_cell(document: Document<'_>, text: &str) -> Error {
    let why = format!("{} is not a car's letter, o or . (empty), or x (a wall)", quote(text));
    document.error(text, why)
}

/// The direction in which `cells` run, if they are a straight line of two or more.
pub(in crate::format) fn axis(cells: &[Cell]) -> Option<Direction> {
    let along = cells[0].direction_to(*cells.get(1)?)?;
    cells.windows(2).all(|pair| pair[0].direction_to(pair[1]) == Some(along)).then_some(along)
}

/// The level in which the car `red` must reach the right edge. If it is missing, `start` is blamed.
pub(super) fn build(
    document: Document<'_>,
    cars: &[Car<'_>],
    (red, start): (&str, &str),
    side: u32,
    mut builder: LevelBuilder,
    options: ReadOptions,
) -> Result<Parsed, Error> {
    const HOW: &str = "if another car is the red one, name it with --red-car";
    let Some(red) = cars.iter().find(|car| car.label == red) else {
        let why = format!("the board has no car {red} to bring out; {HOW}");
        return Err(document.blame(start, Error::invalid(why)));
    };
    if !red.along.is_horizontal() {
        let why = format!("car {} must reach the right edge, so it must lie in a row", red.label);
        return Err(document.blame(red.label, Error::invalid(format!("{why}; {HOW}"))));
    }
    let exit = Cell::new(side.saturating_sub(red.cells.len() as u32), red.cells[0].y);
    builder.size(side, side).rule(Rule::Slide);
    for car in cars {
        let directions = Directions::from(car.along.opposite()).and(car.along);
        let spec = PieceSpec::rigid(car.label, &car.cells).directions(directions);
        builder.piece(if car.label == red.label { spec.target(Target::Cell(exit)) } else { spec });
    }
    let level = options.build(builder).map_err(|error| match error.subject() {
        Some(Subject::Piece(index)) => document.blame(cars[index].label, error),
        _ => document.blame(start, error),
    })?;
    let mut parsed = Parsed::new(level);
    if options.red_car.is_none()
        && let Some(Car { label: other, .. }) = likelier_red_car(cars, red, side)
    {
        let why = format!(
            "car {0} is taken for the red car, but {other} may be meant; say which with --red-car {other} or --red-car {0}",
            red.label
        );
        parsed.suggest(document.warning(other, &why), "red_car", (*other).into());
    }
    Ok(parsed)
}

/// By custom the red car is called `X`, and lies in the row just above the middle.
fn likelier_red_car<'c, 'a>(cars: &'c [Car<'a>], red: &Car<'_>, side: u32) -> Option<&'c Car<'a>> {
    let signs = |car: &Car<'_>| {
        (matches!(car.label, "X" | "x"), side >= 6 && car.cells[0].y == (side - 1) / 2)
    };
    let best = cars.iter().filter(|car| car.along.is_horizontal()).max_by_key(|car| signs(car))?;
    // On a board with so many cars, `X` is just the next letter.
    let is_just_a_letter =
        signs(red).1 && !signs(best).1 && cars.iter().any(|car| car.label == "W");
    (signs(best) > signs(red) && !is_just_a_letter).then_some(best)
}
