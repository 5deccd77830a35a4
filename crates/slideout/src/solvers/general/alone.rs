//! What a piece could do if it were alone on the board, free to stop anywhere, with every door open.

use super::whole_graph;
use crate::model::budget::Meter;
use crate::rules::Position;
use crate::search::best_first::{BestFirst, Ending, Settings};
use crate::{
    Blocker, Budget, Cell, Illegal, Level, Metric, Move, Need, Obstacle, PieceSpec, Rule, Stop,
    Trap,
};

/// A piece that could not reach its target even so.
pub(super) fn find_unreachable(
    position: &Position,
    meter: &mut Meter<'_>,
) -> Result<Option<usize>, Stop> {
    let mechanics = position.mechanics();
    for piece in
        mechanics.unfinished(position.state()).filter(|_| mechanics.rule.lets_pieces_stop())
    {
        meter.spend(0)?;
        if way_home(&alone(position, piece, |_| true)).is_none() {
            return Ok(Some(piece));
        }
    }
    Ok(None)
}

/// Why a piece that is known never to leave from this position does not.
pub(in crate::solvers) fn trap(position: &Position, piece: usize) -> Trap {
    let Some(way_out) = way_home(&alone(position, piece, |_| true)) else { return Trap::NoExit };
    if let Some(unmet) = position.piece_lock(piece) {
        return Trap::Lock(unmet);
    }
    let as_now = alone(position, piece, |door| position.door_lock(door).is_none());
    let mut trial = Position::new(&as_now);
    match way_out.iter().find_map(|turn| trial.play(turn).err()) {
        Some(Illegal::Blocked(Blocker { by: Obstacle::ShutDoor(door, _), .. }))
            if way_home(&as_now).is_none() =>
        {
            position.door_lock(door).map_or(Trap::BoxedIn, |unmet| Trap::ShutDoor(door, unmet))
        }
        _ => Trap::BoxedIn,
    }
}

/// A `slide` level of one piece in its outer color, in which each door is open or shut for good.
fn alone(position: &Position, piece: usize, is_open: impl Fn(usize) -> bool) -> Level {
    let mut builder = position.level().to_builder_without_pieces();
    for (index, door) in builder.deflectors_and_doors().1.iter_mut().enumerate() {
        door.needs =
            if is_open(index) { Vec::new() } else { vec![Need::new(Need::EXITS, u32::MAX)] };
    }
    let (own, cells) =
        (position.level().piece(piece), position.cells(piece).collect::<Vec<Cell>>());
    let colors = position.colors(piece);
    let spec = PieceSpec::rigid(own.id(), &cells)
        .directions(own.directions())
        .colors(&colors[..colors.len().min(1)]);
    builder
        .without_goals()
        .rule(Rule::Slide)
        .piece(position.mechanics().target(piece).map_or(spec, |target| spec.target(target)));
    builder.build().expect("a part of a level is well formed")
}

/// The steps that win a level of one piece, whose positions are too few to need a budget.
fn way_home(level: &Level) -> Option<Vec<Move>> {
    let (position, budget) = (Position::new(level), Budget::default());
    let mut graph = whole_graph(&position, Metric::Steps);
    let ((start, bound), meter) = (graph.start(), &mut Meter::start(&budget));
    let mut search = BestFirst::new(Settings::A_STAR, meter);
    match search.start(&start, bound, meter).and_then(|()| search.run(&mut graph, u64::MAX, meter))
    {
        Ok(Ending::Found(win)) => Some(graph.moves_along(&search.path(win)[1..])),
        Ok(_) => None,
        Err(_) => Some(Vec::new()),
    }
}
