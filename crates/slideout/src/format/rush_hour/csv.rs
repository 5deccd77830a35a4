//! The Rush Hour CSV of programming courses: `car,orientation,col,row,length`, counted from 1.

use super::board::{self, Car};
use crate::format::options::{CarLabel, ReadOptions};
use crate::format::parsed::Parsed;
use crate::model::level::{MAX_SLIDE_PIECES, MAX_SLIDE_SIDE};
use crate::text::{
    Document, Separator, is_filler, is_number, is_prose, key_line, quote, read_name, title, trim,
    unknown_key,
};
use crate::{Cell, Direction, Error, Level};

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];
/// The file does not state the board's size; these are the sizes that courses use.
const USUAL_SIDES: [u32; 3] = [6, 9, 12];

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    Separator::of_row(line).cells(line).filter(|field| !field.is_empty())
}

fn column(name: &str) -> Option<usize> {
    let name = if name.eq_ignore_ascii_case("column") { "col" } else { name };
    COLUMNS.iter().position(|column| column.eq_ignore_ascii_case(name))
}

/// Whether a line names most of the columns.
pub(in crate::format) fn is_heading(line: &str) -> bool {
    fields(line).take(8).filter_map(column).count() >= 3
}

/// Whether a line has the fields of a car.
pub(in crate::format) fn is_car(line: &str) -> bool {
    let found: Vec<&str> = fields(line).take(6).collect();
    matches!(found[..], [_, "H" | "V", x, y, "2" | "3"] if is_number(x) && is_number(y))
}

pub(in crate::format) fn parse(
    document: Document<'_>,
    options: ReadOptions,
) -> Result<Parsed, Error> {
    let mut builder = Level::builder(0, 0);
    let (mut warnings, mut cars, mut size) = (Vec::new(), Vec::new(), None);
    let (mut order, mut named) = (None, false);
    for line in document.text.split('\n') {
        if is_filler(line) || line.starts_with("sep=") || fields(line).next().is_none() {
            continue;
        }
        let above = order.is_none() && cars.is_empty();
        match key_line(line) {
            Some((key, value)) if key.eq_ignore_ascii_case("name") => {
                builder.name(read_name(value));
                named = true;
            }
            Some((key, value)) if key.eq_ignore_ascii_case("size") => {
                size = Some(number(document, value, "size")?);
            }
            Some((key, _)) => return Err(document.error(key, unknown_key(key, &["name", "size"]))),
            None if above && is_heading(line) => order = Some(read_heading(document, line)?),
            None if above && is_prose(line) && std::mem::replace(&mut named, true) => {
                warnings.push(document.warning(line, "skipped, as it is not a car"));
            }
            None if above && is_prose(line) => _ = builder.name(title(line)),
            None if cars.len() == MAX_SLIDE_PIECES => {
                let why = format!("this car is past the limit of {MAX_SLIDE_PIECES}");
                return Err(document.blame(line, Error::limit(why)));
            }
            None => cars.push(read_car(document, line, order.unwrap_or([0, 1, 2, 3, 4]))?),
        }
    }
    let has = |label: &str| cars.iter().any(|car| car.label == label);
    let usual = if has("x") && !has("X") { "x" } else { "X" };
    let red = options.red_car.as_ref().map_or(usual, CarLabel::as_str);
    if !has(red) {
        let why = format!("there is no red car {red} to bring out; name another with --red-car");
        return Err(document.blame(document.text, Error::invalid(why)));
    }
    let reach = cars.iter().flat_map(|car| &car.cells).map(|cell| cell.x.max(cell.y) + 1).max();
    let side = size.unwrap_or(reach.unwrap_or(0).max(USUAL_SIDES[0]));
    if size.is_none() && !(reach == Some(side) && USUAL_SIDES.contains(&side)) {
        let why = format!(
            "the board is taken to be {side} x {side}; a line \"size: {side}\" above the cars settles it"
        );
        warnings.push(document.warning(document.text, &why));
    }
    let mut parsed = board::build(document, &cars, (red, document.text), side, builder, options)?;
    parsed.prepend(&warnings);
    Ok(parsed)
}

/// For each of [`COLUMNS`], its place in a line.
fn read_heading(document: Document<'_>, line: &str) -> Result<[usize; 5], Error> {
    if let Some(name) = fields(line).find(|name| column(name).is_none()) {
        return Err(document.error(name, unknown_key(name, &COLUMNS)));
    }
    let mut order = [0; 5];
    for (index, place) in order.iter_mut().enumerate() {
        let missing =
            || document.error(line, format!("the column {:?} is missing", COLUMNS[index]));
        *place = fields(line)
            .take(5)
            .position(|name| column(name) == Some(index))
            .ok_or_else(missing)?;
    }
    Ok(order)
}

fn read_car<'a>(
    document: Document<'_>,
    line: &'a str,
    order: [usize; 5],
) -> Result<Car<'a>, Error> {
    let found: Vec<&str> = fields(line).take(6).collect();
    if found.len() != COLUMNS.len() {
        let place = found.get(5).copied().unwrap_or(trim(line));
        return Err(document.error(place, format!("a car has five fields: {}", COLUMNS.join(", "))));
    }
    let [label, orientation, x, y, length] = order.map(|place| found[place]);
    let along = match orientation.to_ascii_lowercase().as_str() {
        "h" | "horizontal" => Direction::Right,
        "v" | "vertical" => Direction::Down,
        _ => {
            let why = format!("{} is not an orientation; write H or V", quote(orientation));
            return Err(document.error(orientation, why));
        }
    };
    let (x, y) = (number(document, x, "col")? - 1, number(document, y, "row")? - 1);
    let cell = |offset| {
        if along.is_horizontal() { Cell::new(x + offset, y) } else { Cell::new(x, y + offset) }
    };
    Ok(Car { label, along, cells: (0..number(document, length, "length")?).map(cell).collect() })
}

fn number(document: Document<'_>, field: &str, what: &str) -> Result<u32, Error> {
    // A data frame that has been through a float column writes `2.0`.
    let number = field.strip_suffix(".0").unwrap_or(field).parse().ok();
    number.filter(|number| (1..=MAX_SLIDE_SIDE).contains(number)).ok_or_else(|| {
        let why = format!(
            "{what} is a whole number from 1 to the limit of {MAX_SLIDE_SIDE}, not {}",
            quote(field)
        );
        document.error(field, why)
    })
}
