//! Rush Hour lines: `[moves] board [cluster size]`, with a square board written row by row.

use std::io::Read;

use super::{Parsed, ReadOptions};
use crate::model::level::MAX_SLIDE_SIDE;
use crate::text::{Document, Passage, Separator, Source, decode, is_number, quote, trim};
use crate::{
    Cell, Direction, Directions, Error, Level, LevelBuilder, Location, PieceSpec, Rule, Target,
};

/// Cuts off the next line that is neither blank nor a comment.
pub(super) fn cut<R: Read>(source: &mut Source<R>) -> Result<Option<Passage>, Error> {
    while let Some((start, end)) = source.next_line(0)? {
        if !trim(&decode(&source.window()[start..end])).starts_with("# ") {
            source.advance(start);
            return source.take(end - start).map(Some);
        }
        source.advance(end);
    }
    Ok(None)
}

struct Fields<'a> {
    moves: Option<&'a str>,
    board: &'a str,
    cluster_size: Option<&'a str>,
}

/// The fields of a line, or the first that has no place in it.
fn fields(line: &str) -> Result<Fields<'_>, &str> {
    let separator = match Separator::of_row(line) {
        Separator::None => Separator::Spaces,
        separator => separator,
    };
    let mut fields = separator.cells(line).filter(|field| !field.is_empty()).peekable();
    let moves = fields.next_if(|field| is_number(field));
    let board = fields.next().ok_or(line)?;
    let cluster_size = fields.next_if(|field| is_number(field));
    fields.next().map_or(Ok(Fields { moves, board, cluster_size }), Err)
}

/// How much a line looks like a Rush Hour line rather than the row of a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    None,
    /// A board that is faulty, or whose cars all lie in rows, as the pieces of one row would.
    Row,
    /// A sound board with a car in a column.
    Board,
    /// It has the numbers, or its empty cells are `o`.
    Clear,
}

pub(super) fn resembles(line: &str) -> Likeness {
    let Ok(Fields { moves, board, cluster_size }) = fields(line) else {
        return Likeness::None;
    };
    let size = board.len();
    if size < 9 || board.contains('/') {
        return Likeness::None;
    }
    let holes = board.bytes().filter(|&byte| byte == b'o').count();
    let has_numbers = moves.or(cluster_size).is_some();
    let is_usual = |byte: u8| byte.is_ascii_uppercase() || matches!(byte, b'o' | b'x' | b'.');
    let is_typical = size >= 16 && board.bytes().all(is_usual);
    // A broken board should be reported as one, so it need not be sound.
    if has_numbers && (is_typical || board.contains("AA"))
        || is_typical && holes > 2 && !board.contains('.')
    {
        return Likeness::Clear;
    }
    let has_red_car = board.contains("AA") && board.matches('A').count() == 2;
    let document = Document { text: board, start: Location { line: 1, column: 1 } };
    match read_board(document, board).and_then(LevelBuilder::build) {
        Ok(_) if holes > 0 => Likeness::Clear,
        Ok(level) if level.pieces().any(|car| !car.directions().first().is_horizontal()) => {
            Likeness::Board
        }
        Ok(_) if size >= 16 => Likeness::Row,
        // As a grid, a board with one slip of the finger would get an answer to another puzzle.
        Err(_) if is_typical && size >= 25 && size.isqrt().pow(2) == size && has_red_car => {
            Likeness::Row
        }
        _ => Likeness::None,
    }
}

pub(super) fn parse(document: Document<'_>, options: ReadOptions) -> Result<Parsed, Error> {
    let Fields { moves, board, cluster_size } = fields(document.text).map_err(|field| {
        document.error(field, "a Rush Hour line is \"[moves] board [cluster size]\"")
    })?;
    let mut builder = read_board(document, board)?;
    let numbers: Vec<String> = [("moves", moves), ("cluster_size", cluster_size)]
        .into_iter()
        .filter_map(|(key, digits)| {
            let digits = digits?.trim_start_matches('0');
            Some(format!("\"{key}\":{digits:0>1}"))
        })
        .collect();
    if !numbers.is_empty() {
        builder.meta(format!("{{{}}}", numbers.join(",")));
    }
    options.build(builder).map(Parsed::new).map_err(|error| document.blame(board, error))
}

fn read_board(document: Document<'_>, board: &str) -> Result<LevelBuilder, Error> {
    if let Some(stray) = board.matches(|c: char| !c.is_alphabetic() && c != '.').next() {
        let why = format!("{} is not a car's letter, o or . (empty), or x (a wall)", quote(stray));
        return Err(document.error(stray, why));
    }
    let count = board.chars().count();
    let side = count.isqrt() as u32;
    if count != (side * side) as usize {
        let why = format!(
            "a Rush Hour board is a square, but this one has {count} cells; for a grid, say --format grid"
        );
        return Err(document.error(board, why));
    }
    if side > MAX_SLIDE_SIDE {
        let why =
            format!("a board of {side} x {side} is past the limit of {0} x {0}", MAX_SLIDE_SIDE);
        return Err(document.blame(board, Error::limit(why)));
    }
    let mut builder = Level::builder(side, side);
    builder.rule(Rule::Slide);
    let mut parts = Vec::with_capacity(count);
    for (index, label) in (0..).zip(Separator::None.cells(board)) {
        let cell = Cell::new(index % side, index / side);
        match label {
            "o" | "." => {}
            "x" => _ = builder.wall(cell),
            _ => parts.push((label, cell)),
        }
    }
    parts.sort_by_key(|&(label, _)| label);
    let mut cells = Vec::new();
    for car in parts.chunk_by(|a, b| a.0 == b.0) {
        let label = car[0].0;
        cells.clear();
        cells.extend(car.iter().map(|&(_, cell)| cell));
        let runs = |direction| {
            cells.windows(2).all(|pair| pair[0].direction_to(pair[1]) == Some(direction))
        };
        let Some(along) = [Direction::Right, Direction::Down]
            .into_iter()
            .find(|&along| cells.len() > 1 && runs(along))
        else {
            let why = format!("car {label} is not a straight line of two or more cells");
            return Err(document.blame(label, Error::invalid(why)));
        };
        add_car(&mut builder, side, label, &cells, along, label == "A")
            .map_err(|error| document.blame(label, error))?;
    }
    if !board.contains('A') {
        return Err(document.blame(board, Error::invalid("the board has no car A to bring out")));
    }
    Ok(builder)
}

/// Adds a car whose `cells` run `along` from the first. The red one must reach the right edge.
pub(super) fn add_car(
    builder: &mut LevelBuilder,
    side: u32,
    label: &str,
    cells: &[Cell],
    along: Direction,
    is_red: bool,
) -> Result<(), Error> {
    let mut spec =
        PieceSpec::rigid(label, cells).directions(Directions::from(along.opposite()).and(along));
    if is_red {
        if !along.is_horizontal() {
            let why = format!("car {label} must reach the right edge, so it must lie in a row");
            return Err(Error::invalid(why));
        }
        let x = side.saturating_sub(cells.len() as u32);
        spec = spec.target(Target::Cell(Cell::new(x, cells[0].y)));
    }
    builder.piece(spec);
    Ok(())
}
