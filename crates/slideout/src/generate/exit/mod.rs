//! What blocks and arrows share: attempts at a level, until one meets every constraint.

mod pace;
mod quarry;

pub(super) use pace::{Aim, Pace};
pub(super) use quarry::{Cut, Quarry, Sight, Spot};

use super::dice::Dice;
use super::meta::Measures;
use super::unmet::distance;
use super::values::Share;
use super::{Constraint, Kind, Mask, Miss, Request, arrows, blocks};
use crate::{Cell, Deflector, Direction, Directions, Level, LevelBuilder, PieceSpec};

/// The cells to visit before giving up, which takes a few seconds.
const PATIENCE: u64 = 30_000_000;

/// The attempts that even the largest board gets.
const LEAST_ATTEMPTS: u32 = 2;

/// The attempts that may be passed over for their looks alone, if they are cheap.
const CHOOSY_ATTEMPTS: u32 = 8;

/// Makes a level whose depth lies in `depths`, or says what the nearest attempt missed.
pub(super) fn make(
    request: &Request,
    depths: Option<[u32; 2]>,
    dice: &mut Dice,
) -> Result<(LevelBuilder, Measures), Vec<Miss>> {
    let [width, height] = request.size.unwrap_or_default();
    let shape = match &request.mask {
        Some(mask) => mask.clone(),
        None if request.challenge => Mask::full(width - 1, height - 2),
        None => Mask::full(width, height),
    };
    let is_arrows = request.kind == Kind::Arrows;
    let usual = if is_arrows { Directions::ALL } else { Direction::Right.into() };
    let mut aim = first_aim(request, depths, shape.area(), dice);
    let (mut nearest, mut attempts, mut spent) = ((u64::MAX, Vec::new()), 0, 0);
    let thin_spare = spare(request, shape.area(), shape.area());
    let mut thins = false;
    while attempts < LEAST_ATTEMPTS || spent < PATIENCE {
        let mut quarry = Quarry::new(&shape, request.directions.unwrap_or(usual));
        let cut = if is_arrows { arrows::cut } else { blocks::cut };
        cut(request, if thins { aim.thinning(thin_spare) } else { aim }, &mut quarry, dice);
        let (how_far, misses) = judge(request, depths, &quarry);
        let is_choosy = attempts < CHOOSY_ATTEMPTS && spent + quarry.work < PATIENCE / 100;
        if misses.is_empty() && (is_arrows || !is_choosy || blocks::looks_varied(&quarry)) {
            return Ok(describe(request, quarry));
        }
        if !misses.is_empty() && how_far < nearest.0 {
            nearest = (how_far, misses);
        }
        (attempts, spent) = (attempts + 1, spent + quarry.work);
        if !std::mem::take(&mut thins) {
            aim.correct(depths, quarry.depth);
            // A full board has a least depth. Below it, every other attempt is an airy one.
            thins = aim.keeps_overshooting() || (aim.strain < 0 && spent > PATIENCE / 4);
        }
    }
    Err(nearest.1)
}

fn first_aim(request: &Request, depths: Option<[u32; 2]>, area: u32, dice: &mut Dice) -> Aim {
    let (usual_depth, usual_fill) = match request.kind {
        Kind::Arrows => (arrows::usual_depth(area), None),
        _ => (blocks::usual_depth(request, area), Some(blocks::USUAL_FILL)),
    };
    let [least, most] = depths.unwrap_or([usual_depth - usual_depth / 5, usual_depth]);
    let depth = dice.between(least.min(area), most.min(area));
    let spare = spare(request, area, area / 4);
    // The aim lies a little above the least fill, since some gaps come unasked.
    let air = request.fill.or(usual_fill).map_or(0, |fill| area - fill.of(area));
    let air = (air - air / 8).saturating_sub(area / 25);
    let max_free = request.max_free.unwrap_or(u32::MAX);
    // Few openings make a better puzzle, but a shallow level must be peeled from all sides.
    // So must blocks, which cannot turn aside to widen a narrow opening.
    let is_open = 2 * depth < area.isqrt() || request.kind == Kind::Blocks;
    let free = if is_open { max_free } else { 2 + area / (5 * depth) };
    let free = free.min(max_free);
    Aim { depth, heading: depth, strain: 0, max_free, free, spare, air, thins: false }
}

/// The cells that may stay empty, which are `usual` if no fill is asked for.
fn spare(request: &Request, area: u32, usual: u32) -> u32 {
    let spare = request.fill.map_or(usual, |fill| area - fill.of(area)).min(area - 1);
    spare.saturating_sub(request.deflectors.unwrap_or(0))
}

fn covered(quarry: &Quarry) -> u32 {
    quarry.area - quarry.rock - quarry.gaps
}

/// The constraints that an attempt misses, and by how much in all.
fn judge(request: &Request, depths: Option<[u32; 2]>, quarry: &Quarry) -> (u64, Vec<Miss>) {
    let exactly = |number: Option<u32>| number.map(|number| [number; 2]);
    let links = quarry.cuts.iter().filter(|cut| cut.link.is_some()).count() as u32 / 2;
    let fill = request.fill.unwrap_or(Share::percent(0));
    let measured = [
        (Constraint::Depth, depths, quarry.depth),
        (Constraint::MaxFree, request.max_free.map(|most| [0, most]), quarry.free),
        (Constraint::Links, exactly(request.links), links),
        (Constraint::Deflectors, exactly(request.deflectors), quarry.deflectors.len() as u32),
        (Constraint::Fill, Some([fill.of(quarry.area), quarry.area]), covered(quarry)),
        (
            Constraint::SnakeLength,
            request.snake_length.filter(|_| quarry.cuts.is_empty()),
            quarry.largest_tried,
        ),
    ];
    let (mut how_far, mut misses) = (0, Vec::new());
    for (constraint, wanted, value) in measured {
        let Some(wanted) = wanted.filter(|&wanted| distance(wanted, value) > 0) else { continue };
        // An attempt that misses one constraint says more than one that misses two by little.
        how_far += (1 << 48) + distance(wanted, value);
        let mut miss = Miss::new(constraint, wanted, value);
        if constraint == Constraint::Fill {
            miss.wanted = [fill.into(), 1.0];
            miss.nearest = Share::ratio(value, quarry.area).into();
        }
        misses.push(miss);
    }
    (how_far, misses)
}

fn describe(request: &Request, mut quarry: Quarry) -> (LevelBuilder, Measures) {
    let [width, height] = request.size.unwrap_or_default();
    let mut builder = Level::builder(width, height);
    let inset = u32::from(request.challenge);
    if request.challenge {
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
        for cell in cells.filter(|cell| cell.x == 0 || cell.y == 0 || cell.y == height - 1) {
            builder.wall(cell);
        }
    }
    let is_arrows = request.kind == Kind::Arrows;
    if !is_arrows {
        quarry.cuts.iter_mut().for_each(|cut| cut.spots.sort_unstable());
    }
    // The order of cutting would give the solution away.
    quarry.cuts.sort_unstable_by_key(|cut| cut.spots[0]);
    let mut cells = Vec::new();
    let mut link_names = vec![0; quarry.cuts.len()];
    let mut links_named = 0;
    for (index, cut) in quarry.cuts.iter().enumerate() {
        cells.clear();
        let on_board = cut.spots.iter().map(|&spot| quarry.cell(spot));
        cells.extend(on_board.map(|cell| Cell::new(cell.x + inset, cell.y + inset)));
        let id = index.to_string();
        let shape = if is_arrows { PieceSpec::snake } else { PieceSpec::rigid };
        let link = cut.link.map(|link| {
            let name = &mut link_names[link as usize];
            if *name == 0 {
                links_named += 1;
                *name = links_named;
            }
            u32::to_string(name)
        });
        let spec = shape(&id, &cells).directions(cut.direction);
        builder.piece(link.as_ref().map_or(spec, |link| spec.link(link)));
    }
    for &(spot, direction) in &quarry.deflectors {
        builder.deflector(Deflector::permanent(quarry.cell(spot), direction));
    }
    let measures = Measures::Exit {
        depth: quarry.depth,
        free_at_start: quarry.free,
        pieces: quarry.cuts.len() as u32,
        fill: Share::ratio(covered(&quarry), quarry.area),
    };
    (builder, measures)
}
