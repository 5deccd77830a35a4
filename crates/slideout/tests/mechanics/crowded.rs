//! Door levels of a shipped game's size, but fuller, and with no exit open at the start. They are
//! dealt at random, so some cannot be won.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use slideout::{
    Cell, Direction, Directions, Door, Floor, Game, Level, Metric, Need, PieceSpec, Rule,
};

const SHAPES: [&[(u32, u32)]; 14] = [
    &[(0, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0), (1, 0), (0, 1)],
    &[(0, 0), (1, 0), (1, 1)],
    &[(0, 0), (0, 1), (1, 1)],
    &[(1, 0), (0, 1), (1, 1)],
    &[(0, 0), (1, 0), (0, 1), (1, 1)],
    &[(0, 0), (0, 1), (0, 2), (1, 2)],
    &[(0, 0), (1, 0), (2, 0), (2, 1)],
    &[(0, 0), (1, 0), (2, 0), (1, 1)],
    &[(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)],
];
const COLORS: [&str; 6] = ["red", "blue", "green", "yellow", "purple", "orange"];

/// A 7 x 9 board with this share of its cells filled, with layers, links, locks and one-axis pieces.
pub fn level(rng: &mut impl Rng, fill: f64, with_floors: bool) -> Level {
    loop {
        let Some(level) = deal(rng, fill, with_floors) else { continue };
        if Game::new(&level).legal_moves(Metric::Moves).iter().all(|turn| turn.out.is_none()) {
            return level;
        }
    }
}

fn deal(rng: &mut impl Rng, fill: f64, with_floors: bool) -> Option<Level> {
    let (width, height) = (7, 9);
    let mut builder = Level::builder(width, height);
    builder.rule(Rule::Slide);
    let mut colors = COLORS.map(String::from);
    colors.shuffle(rng);
    let row = |x: u32, y: u32| (x..x + 3).map(|x| Cell::new(x, y)).collect();
    let column = |x: u32, y: u32| (y..y + 3).map(|y| Cell::new(x, y)).collect();
    let doors: [(Vec<Cell>, Direction); 6] = [
        (row(rng.random_range(0..5), 0), Direction::Up),
        (row(rng.random_range(0..5), height - 1), Direction::Down),
        (column(0, rng.random_range(0..2)), Direction::Left),
        (column(0, rng.random_range(5..7)), Direction::Left),
        (column(width - 1, rng.random_range(0..2)), Direction::Right),
        (column(width - 1, rng.random_range(5..7)), Direction::Right),
    ];
    for ((cells, side), color) in doors.iter().zip(&colors) {
        builder.door(Door::new(cells.clone(), *side).colors(vec![color.clone()]));
    }
    let mut free: Vec<Cell> =
        (0..width * height).map(|at| Cell::new(at % width, at / width)).collect();
    let gaps = (f64::from(width * height) * (1.0 - fill)).round() as usize;
    let (mut count, mut last, mut link) = (0, Cell::default(), String::new());
    for tries in 0..600 {
        let (shape, at) = (SHAPES[usize::from(tries < 200)..].choose(rng)?, *free.choose(rng)?);
        let cells: Vec<Cell> = shape.iter().map(|(x, y)| Cell::new(at.x + x, at.y + y)).collect();
        if free.len() < gaps + cells.len() || !cells.iter().all(|cell| free.contains(cell)) {
            continue;
        }
        free.retain(|cell| !cells.contains(cell));
        let layers: Vec<String> = (0..1 + usize::from(rng.random_bool(0.15)))
            .map(|_| colors.choose(rng).unwrap().clone())
            .collect();
        let needs: Vec<Need> = rng
            .random_bool(0.1)
            .then(|| Need::new("exits", rng.random_range(1..8)))
            .into_iter()
            .collect();
        let id = count.to_string();
        let mut spec = PieceSpec::rigid(&id, &cells).colors(&layers).needs(&needs);
        // A piece gets one axis only if its door lies straight ahead.
        let (door, side) = &doors[colors.iter().position(|color| *color == layers[0])?];
        let is_across = matches!(side, Direction::Left | Direction::Right);
        let is_in_line = cells.iter().all(|cell| {
            door.iter().any(|at| if is_across { at.y == cell.y } else { at.x == cell.x })
        });
        if is_in_line && layers.len() == 1 && rng.random_bool(0.4) {
            spec = spec.directions(Directions::from(*side).and(side.opposite()));
        } else if count > 6 && rng.random_bool(0.25) {
            if last.x.abs_diff(at.x) + last.y.abs_diff(at.y) > 3 {
                (link, last) = (id.clone(), at);
            }
            spec = spec.link(&link);
        }
        builder.piece(spec);
        if with_floors && count < 2 {
            builder.floor(Floor::new(cells[..1].to_vec(), [&layers[..1], &colors[..3]].concat()));
        }
        count += 1;
    }
    builder.build().ok().filter(|_| free.len() == gaps)
}
