//! Attempts at a level, until one meets every constraint.

use std::convert::Infallible;

use super::describe;
use super::doors::Doors;
use super::exits::{ExitSet, Exits};
use super::glide::Sides;
use super::layout::Layout;
use super::planner::Planner;
use super::play::{LockKind, Piece, Play};
use crate::check::blocked_pieces;
use crate::generate::kind::Kind;
use crate::generate::meta::{Built, Measures};
use crate::generate::random::Random;
use crate::generate::request::Request;
use crate::generate::shapes::Catalogue;
use crate::generate::unmet::{Constraint, Miss};
use crate::generate::values::Share;
use crate::model::level::MAX_SLIDE_PIECES;
use crate::rules::Position;
use crate::{Direction, Directions, Metric};

/// The pieces to look at before giving up, which takes a second or two.
const WORK_LIMIT: u64 = 10_000_000;

/// The usual shapes of a doors level: how often each is tried, and its rows.
const DOOR_SHAPES: [(usize, &str); 9] = [
    (2, "#"),
    (8, "##"),
    (4, "###"),
    (7, "##/#."),
    (6, "##/##"),
    (4, "###/#.."),
    (3, "###/.#."),
    (2, "##./.##"),
    (1, "###/###"),
];

/// The constraints in the order in which an attempt meets them. The later it fails, the nearer it came.
const STAGES: [Constraint; 9] = {
    use Constraint::{Blocked, Colors, Fill, Ice, Layers, Locks, OneAxis, Pieces, Winnable};
    [Pieces, Fill, OneAxis, Layers, Winnable, Colors, Ice, Locks, Blocked]
};

/// Makes a level, or says what the nearest attempt missed.
pub(in crate::generate) fn make(
    request: &Request,
    random: &mut Random,
) -> Result<Built, Vec<Miss>> {
    let ([width, height], walls) = (request.size.unwrap_or_default(), request.walls.unwrap_or(0));
    if walls >= width * height {
        return Err(vec![Miss::new(Constraint::Walls, [walls; 2], width * height - 1)]);
    }
    let usual: &[_] = if request.kind == Kind::Doors { &DOOR_SHAPES } else { &[(1, "#")] };
    let shapes = Catalogue::chosen(request.shapes.as_ref(), request.block_size)
        .unwrap_or_else(|| Catalogue::new(usual.iter().copied(), [1, u32::MAX]));
    let mut attempts = Attempts { request, shapes, random, work: 0 };
    let (mut nearest, mut misses) = (None, Vec::new());
    while attempts.work < WORK_LIMIT {
        let miss = match attempts.next() {
            Ok(built) => return Ok(built),
            Err(miss) => miss,
        };
        let stage = STAGES.iter().position(|&stage| stage == miss.constraint);
        let progress = Some((stage, miss.nearest - miss.wanted[0]));
        if progress > nearest {
            (nearest, misses) = (progress, vec![miss]);
        }
    }
    Err(misses)
}

struct Attempts<'a> {
    request: &'a Request,
    shapes: Catalogue,
    random: &'a mut Random,
    work: u64,
}

/// Fails unless `found` reaches the low end of a range that was asked for.
fn require(constraint: Constraint, wanted: Option<[u32; 2]>, found: usize) -> Result<(), Miss> {
    let missed = wanted.filter(|&[least, _]| (found as u32) < least);
    missed.map_or(Ok(()), |wanted| Err(Miss::new(constraint, wanted, found as u32)))
}

impl Attempts<'_> {
    fn next(&mut self) -> Result<Built, Miss> {
        let request = self.request;
        let mut layout = self.layout()?;
        let doors = (request.kind == Kind::Doors).then(|| self.doors(&layout));
        let exits: &dyn Exits = doors.as_ref().map_or(&Sides, |doors| doors);
        self.restrict_to_one_axis(&mut layout, exits)?;
        let start = self.start(&layout, exits)?;
        let pieces = layout.blocks.len() as u32;
        let least_share = request.blocked.unwrap_or(Share::percent(50));
        let least_blocked = least_share.of(pieces);
        let win = self.win(
            &layout,
            exits,
            &start,
            (least_blocked > 0).then_some(pieces - least_blocked),
        )?;

        let mut builder = describe::level(&layout, doors.as_ref(), &win);
        let level = builder.clone().build().expect("a generated level is well formed");
        let Ok(blocked) = blocked_pieces(&Position::new(&level), || Ok::<(), Infallible>(()));
        let blocked = blocked as u32;
        self.work += u64::from(10 * pieces * pieces);
        let blocked_share = Share::ratio(blocked, pieces);
        if blocked < least_blocked {
            return Err(Miss::share(Constraint::Blocked, least_share, blocked_share));
        }
        let moves = describe::moves(&layout, start, &win);
        let win_length = Metric::Moves.length(&level, &moves) as u32;
        if let Some(slack) = request.move_slack {
            builder.move_limit(win_length.saturating_add(slack) as usize);
        }
        let fill = Share::ratio(layout.covered(), layout.floor.count());
        let moves_aside = win_length - win.exits;
        let measures = Measures::Clearing { win_length, moves_aside, blocked_share, pieces, fill };
        Ok(Built { builder, measures, solution: Some(moves) })
    }

    /// A number from a range. No level has room for more of anything than it may have pieces.
    fn draw(&mut self, range: Option<[u32; 2]>) -> Option<u32> {
        let [least, most] = range?.map(|end| end.min(MAX_SLIDE_PIECES as u32));
        Some(self.random.between(least, most))
    }

    fn layout(&mut self) -> Result<Layout, Miss> {
        let request = self.request;
        let size = request.size.unwrap_or_default();
        let mut layout = Layout::new(size, request.walls.unwrap_or(0), self.random);
        let area = layout.floor.count();
        let usual_fill = Share::percent(if request.kind == Kind::Doors { 78 } else { 68 });
        let pieces = self.draw(request.pieces);
        layout.pack(
            &self.shapes,
            request.fill.unwrap_or(usual_fill).of(area).max(1),
            pieces,
            self.random,
        );
        self.work += 1000 + 10 * u64::from(area);
        require(Constraint::Pieces, request.pieces.or(Some([1, area])), layout.blocks.len())?;
        match request.fill.filter(|fill| layout.covered() < fill.of(area)) {
            Some(fill) => {
                Err(Miss::share(Constraint::Fill, fill, Share::ratio(layout.covered(), area)))
            }
            None => Ok(layout),
        }
    }

    fn doors(&mut self, layout: &Layout) -> Doors {
        let usual = (2 + layout.blocks.len() as u32 / 5).min(8).min(layout.blocks.len() as u32);
        let count = self.draw(self.request.colors).unwrap_or(usual);
        let narrow_sides = layout.blocks.iter().map(|(block, _)| block.size[0].min(block.size[1]));
        Doors::random(
            count,
            narrow_sides.max().unwrap_or(1),
            layout.size,
            layout.floor,
            self.random,
        )
    }

    /// Takes one axis from some pieces, each of which has a door along the other.
    fn restrict_to_one_axis(&mut self, layout: &mut Layout, exits: &dyn Exits) -> Result<(), Miss> {
        let wanted = self.draw(self.request.one_axis).unwrap_or(0) as usize;
        let (mut pieces, mut made): (Vec<usize>, _) = ((0..layout.blocks.len()).collect(), 0);
        while made < wanted
            && let Some(piece) = self.random.take(&mut pieces)
        {
            let way = *self.random.pick(&[Direction::Left, Direction::Up]);
            layout.blocks[piece].0.directions = Directions::from(way).and(way.opposite());
            if possible_exits(layout, exits, piece) == 0 {
                layout.blocks[piece].0.directions = Directions::ALL;
            } else {
                made += 1;
            }
        }
        require(Constraint::OneAxis, self.request.one_axis, made)
    }

    /// The start of a play, with the layers and the locks that were asked for.
    fn start(&mut self, layout: &Layout, exits: &dyn Exits) -> Result<Play, Miss> {
        let piece = |piece: usize| {
            let (corner, possible) = (layout.blocks[piece].1, possible_exits(layout, exits, piece));
            Piece { corner, possible, allowed: possible, layers: 1, has_moved: false, lock: None }
        };
        let mut pieces: Vec<Piece> = (0..layout.blocks.len()).map(piece).collect();
        let mut with_two_exits: Vec<&mut Piece> =
            pieces.iter_mut().filter(|piece| piece.possible.count_ones() > 1).collect();
        require(Constraint::Layers, self.request.layers, with_two_exits.len())?;
        for _ in 0..self.draw(self.request.layers).unwrap_or(0) {
            self.random.take(&mut with_two_exits).into_iter().for_each(|piece| piece.layers = 2);
        }
        let mut locks = vec![LockKind::Ice; self.draw(self.request.ice).unwrap_or(0) as usize];
        locks.extend((0..self.draw(self.request.locks).unwrap_or(0)).map(|_| LockKind::Key));
        let spare_locks = std::iter::from_fn(|| self.random.take(&mut locks)).collect();
        Ok(Play { empty: layout.empty, pieces, turns: Vec::new(), exits: 0, spare_locks })
    }

    fn win(
        &mut self,
        layout: &Layout,
        exits: &dyn Exits,
        start: &Play,
        deadline: Option<u32>,
    ) -> Result<Play, Miss> {
        let (request, uses_all_exits) = (self.request, self.request.kind == Kind::Doors);
        let mut planner = Planner { layout, exits, uses_all_exits, random: self.random, work: 0 };
        let result = planner.win(start.clone(), deadline);
        self.work += planner.work;
        let (Ok(play) | Err(play)) = &result;
        let (count, gone) =
            (play.pieces.len(), play.pieces.iter().filter(|piece| piece.layers == 0));
        let unwinnable = Miss::new(Constraint::Winnable, [count as u32; 2], gone.count() as u32);
        if unwinnable.nearest < count as f64 {
            return Err(unwinnable);
        }
        let colors = planner.uses(play).into_iter().filter(|&uses| uses > 0).count();
        require(Constraint::Colors, request.colors, colors)?;
        let placed = |kind: LockKind| {
            let spare = |play: &Play| play.spare_locks.iter().filter(|&&own| own == kind).count();
            spare(start) - spare(play)
        };
        require(Constraint::Ice, request.ice, placed(LockKind::Ice))?;
        require(Constraint::Locks, request.locks, placed(LockKind::Key))?;
        // What is left is an unused door or lock within the ranges, which says nothing of the request.
        result.map_err(|_| Miss::new(Constraint::Winnable, [count as u32; 2], 0))
    }
}

/// The exits that a piece could use if it were alone on the board.
fn possible_exits(layout: &Layout, exits: &dyn Exits, piece: usize) -> ExitSet {
    exits.open(&layout.alone(piece), (1 << exits.count()) - 1)
}
