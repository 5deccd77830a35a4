//! The checks that a request makes sense.

use super::request::{Kind, Request, VERSION};
use crate::Error;

/// The longest side of an `exit` level. A full board of this size is still far within the limit on
/// one level's text.
pub(super) const MAX_SIDE: u32 = 2048;

/// The least and the greatest side of a board, and the usual size.
fn sizes(request: &Request) -> (u32, u32, [u32; 2]) {
    match request.kind {
        Kind::Blocks if request.challenge => (4, 20, [9, 8]),
        Kind::Blocks => (2, MAX_SIDE, [12, 12]),
        Kind::Arrows => (2, MAX_SIDE, [20, 20]),
        Kind::RushHour => (4, 8, [6, 6]),
        Kind::Klotski => (3, 6, [4, 5]),
    }
}

/// Checks a request, settles its size, and fits its mask to that.
pub(super) fn complete(mut request: Request) -> Result<Request, Error> {
    check_kind(&request)?;
    check_values(&request)?;
    let (least, most, usual) = sizes(&request);
    let of_mask = request.mask.as_ref().map(|mask| [mask.width(), mask.height()]);
    let [width, height] = request.size.or(of_mask).unwrap_or(usual);
    if width.min(height) < least || width.max(height) > most {
        let what = if request.challenge { "challenge".into() } else { request.kind.to_string() };
        let message = format!(
            "size {width}x{height} is past the limits for {what} levels: each side from {least} to {most}"
        );
        return Err(Error::limit(message));
    }
    request.size = Some([width, height]);
    request.mask = request.mask.map(|mask| mask.fitted(width, height)).transpose()?;
    Ok(request)
}

fn check_kind(request: &Request) -> Result<(), Error> {
    use Kind::{Arrows, Blocks, Klotski, RushHour};
    let settings: [(&str, bool, &[Kind]); 12] = [
        ("depth", request.depth.is_some(), &[Blocks, Arrows]),
        ("max-free", request.max_free.is_some(), &[Blocks, Arrows]),
        ("fill", request.fill.is_some(), &[Blocks, Arrows]),
        ("mask", request.mask.is_some(), &[Blocks, Arrows]),
        ("snake-length", request.snake_length.is_some(), &[Arrows]),
        ("bends", request.bends.is_some(), &[Arrows]),
        ("links", request.links.is_some(), &[Arrows]),
        ("deflectors", request.deflectors.is_some(), &[Arrows]),
        ("directions", request.directions.is_some(), &[Blocks]),
        ("challenge", request.challenge, &[Blocks]),
        ("length", request.length.is_some(), &[RushHour, Klotski]),
        ("walls", request.walls.is_some(), &[RushHour, Klotski]),
    ];
    for (name, is_set, kinds) in settings {
        if is_set && !kinds.contains(&request.kind) {
            let kinds: Vec<String> = kinds.iter().map(Kind::to_string).collect();
            let (kind, kinds) = (request.kind, kinds.join(" and "));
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
        ("depth", request.depth),
        ("length", request.length),
        ("snake-length", request.snake_length),
    ];
    for (name, range) in ranges {
        match range {
            Some([least, most]) if least > most => {
                return refuse(format!(
                    "{name} {least}..{most} is empty; write the lesser end first"
                ));
            }
            Some([0, _]) => return refuse(format!("{name} starts at 1, not 0")),
            _ => {}
        }
    }
    for (name, share) in [("fill", request.fill), ("bends", request.bends)] {
        if share.is_some_and(|share| !share.is_valid()) {
            return refuse(format!("{name} is a share from 0 to 1, such as 0.8"));
        }
    }
    for (name, number) in [("count", request.count), ("max-free", request.max_free)] {
        if number == Some(0) {
            return refuse(format!("{name} must be 1 or more"));
        }
    }
    if request.ramp && request.depth.or(request.length).is_none() {
        let name =
            if matches!(request.kind, Kind::Blocks | Kind::Arrows) { "depth" } else { "length" };
        return refuse(format!("ramp needs a range of {name} to rise through"));
    }
    if request.challenge && (request.mask.is_some() || request.directions.is_some()) {
        return refuse(
            "a challenge level has no mask, and all its blocks leave to the right".into(),
        );
    }
    Ok(())
}
