//! The checks that a request makes sense.

use super::clearing::COLORS;
use super::curve::{board_sizes, rising_ranges, size_follows_pieces};
use super::kind::{Kind, Style};
use super::request::{Request, VERSION};
use super::shapes::Catalogue;
use crate::Error;

/// Checks a request, settles its size unless that follows the pieces, and fits its mask.
pub(super) fn complete(mut request: Request) -> Result<Request, Error> {
    check_kind(&request)?;
    check_values(&request)?;
    check_combinations(&request)?;
    let ([least, most], usual) = board_sizes(&request);
    let of_mask = request.mask.as_ref().map(|mask| [mask.width(), mask.height()]);
    request.size = request.size.or(of_mask);
    if request.size.is_none() && size_follows_pieces(&request) {
        return Ok(request);
    }
    let smallest = *request.size.get_or_insert(usual);
    let largest = request.max_size.unwrap_or(smallest);
    for [width, height] in [smallest, largest] {
        if width.min(height) < least || width.max(height) > most {
            let what =
                if request.challenge { "challenge".into() } else { request.kind.to_string() };
            return Err(Error::limit(format!(
                "size {width}x{height} is past the limits for {what} levels: each side from {least} to {most}"
            )));
        }
    }
    if smallest[0] > largest[0] || smallest[1] > largest[1] {
        let ([x, y], [to_x, to_y]) = (smallest, largest);
        return Err(Error::invalid(format!(
            "size {x}x{y}..{to_x}x{to_y} shrinks; write the lesser width and height first"
        )));
    }
    request.mask = request.mask.map(|mask| mask.fitted(largest[0], largest[1])).transpose()?;
    Ok(request)
}

fn check_kind(request: &Request) -> Result<(), Error> {
    use Kind::{Arrows, Blocks, Doors, Glide, Klotski, RushHour};
    let settings: [(&str, bool, &[Kind]); _] = [
        ("depth", request.depth.is_some(), &[Blocks, Arrows]),
        ("max-free", request.max_free.is_some(), &[Blocks, Arrows]),
        ("fill", request.fill.is_some(), &[Blocks, Arrows, Doors, Glide]),
        ("mask", request.mask.is_some(), &[Blocks, Arrows]),
        ("snake-length", request.snake_length.is_some(), &[Arrows]),
        ("bends", request.bends.is_some(), &[Arrows]),
        ("links", request.links.is_some(), &[Arrows]),
        ("deflectors", request.deflectors.is_some(), &[Arrows]),
        ("style", request.style.is_some(), &[Arrows]),
        ("symmetry", request.symmetry.is_some(), &[Arrows]),
        ("directions", request.directions.is_some(), &[Blocks]),
        ("challenge", request.challenge, &[Blocks]),
        ("block-size", request.block_size.is_some(), &[Blocks, Doors, Glide]),
        ("shapes", request.shapes.is_some(), &[Blocks, Doors, Glide]),
        ("length", request.length.is_some(), &[RushHour, Klotski]),
        ("walls", request.walls.is_some(), &[RushHour, Klotski, Doors, Glide]),
        ("blocked", request.blocked.is_some(), &[Doors, Glide]),
        ("ice", request.ice.is_some(), &[Doors, Glide]),
        ("locks", request.locks.is_some(), &[Doors, Glide]),
        ("move-slack", request.move_slack.is_some(), &[Doors, Glide]),
        ("colors", request.colors.is_some(), &[Doors]),
        ("layers", request.layers.is_some(), &[Doors]),
        ("one-axis", request.one_axis.is_some(), &[Doors]),
    ];
    for (name, is_set, kinds) in settings {
        if is_set && !kinds.contains(&request.kind) {
            let kinds: Vec<String> = kinds.iter().map(Kind::to_string).collect();
            let commas = kinds.len().saturating_sub(2);
            let (kind, kinds) = (request.kind, kinds.join(" and ").replacen(" and ", ", ", commas));
            return Err(Error::invalid(format!(
                "{name} does not apply to {kind}; it is for {kinds}"
            )));
        }
    }
    Ok(())
}

fn check_values(request: &Request) -> Result<(), Error> {
    let refuse = |message: String| Err(Error::invalid(message));
    if let Some(version) = request.generator.filter(|version| !(1..=VERSION).contains(version)) {
        return refuse(format!(
            "there is no generator {version}; the newest in this release is {VERSION}"
        ));
    }
    let ranges = [
        ("depth", request.depth, 1),
        ("length", request.length, 1),
        ("snake-length", request.snake_length, 1),
        ("pieces", request.pieces, 1),
        ("block-size", request.block_size, 1),
        ("colors", request.colors, 1),
        ("ice", request.ice, 0),
        ("locks", request.locks, 0),
        ("layers", request.layers, 0),
        ("one-axis", request.one_axis, 0),
    ];
    for (name, range, lowest) in ranges {
        match range {
            Some([least, most]) if least > most => {
                return refuse(format!(
                    "{name} {least}..{most} is empty; write the lesser end first"
                ));
            }
            Some([least, _]) if least < lowest => {
                return refuse(format!("{name} starts at 1, not 0"));
            }
            _ => {}
        }
    }
    if request.colors.is_some_and(|[_, most]| most as usize > COLORS.len()) {
        return refuse(format!("a level may have at most {} colors", COLORS.len()));
    }
    if request.easier_every.is_some_and(|levels| levels < 2) {
        return refuse("easier-every must be 2 or more".into());
    }
    for (name, share) in
        [("fill", request.fill), ("bends", request.bends), ("blocked", request.blocked)]
    {
        if share.is_some_and(|share| !share.is_valid()) {
            return refuse(format!("{name} is a share from 0 to 1, such as 0.8"));
        }
    }
    for (name, number) in [("count", request.count), ("max-free", request.max_free)] {
        if number == Some(0) {
            return refuse(format!("{name} must be 1 or more"));
        }
    }
    Ok(())
}

fn check_combinations(request: &Request) -> Result<(), Error> {
    let nothing_rises =
        request.max_size.is_none() && rising_ranges(&mut request.clone()).next().is_none();
    let is_nested = request.style == Some(Style::Nested);
    let shapes = Catalogue::chosen(request.shapes.as_ref(), request.block_size);
    let rules = [
        (
            request.ramp && nothing_rises,
            match request.kind {
                Kind::Blocks | Kind::Arrows => {
                    "ramp needs a range of depth, pieces or size to rise through"
                }
                Kind::RushHour | Kind::Klotski => {
                    "ramp needs a range of length, pieces or size to rise through"
                }
                Kind::Doors | Kind::Glide => {
                    "ramp needs a range of pieces, size or a mechanic to rise through"
                }
            },
        ),
        (request.easier_every.is_some() && !request.ramp, "easier-every needs ramp"),
        (
            request.max_size.is_some() && request.size.is_none(),
            "max-size needs a size to start from",
        ),
        (
            request.challenge && (request.mask.is_some() || request.directions.is_some()),
            "a challenge level has no mask, and all its blocks leave to the right",
        ),
        (is_nested && request.bends.is_some(), "bends does not apply to the nested style"),
        (
            is_nested && request.snake_length.is_some_and(|[_, most]| most < 2),
            "the nested style has no snakes of one cell, so snake-length must allow more",
        ),
        (
            request.symmetry.is_some() && request.links.max(request.deflectors) > Some(0),
            "a symmetric level has no links and no deflectors",
        ),
        (
            shapes.is_some_and(|shapes| shapes.is_empty()),
            "no shape has a number of cells within block-size; the usual shapes have 1 to 8",
        ),
    ];
    rules.into_iter().find(|rule| rule.0).map_or(Ok(()), |rule| Err(Error::invalid(rule.1)))
}
