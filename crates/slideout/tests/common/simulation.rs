//! The `exit` rule once more, cell by cell and as slowly as can be, to hold the library against.

use std::collections::{BTreeSet, HashMap, HashSet};

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use slideout::{Cell, Deflector, Direction, Directions, Level, Move, OwnBody, PieceSpec};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub gone: BTreeSet<usize>,
    pub spent: BTreeSet<Cell>,
}

fn step(level: &Level, cell: Cell, direction: Direction) -> Option<Cell> {
    let (dx, dy) = direction.delta();
    let next = Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?);
    (next.x < level.width() && next.y < level.height()).then_some(next)
}

impl State {
    /// The state after a piece leaves, if it can.
    pub fn after(&self, level: &Level, piece: usize, direction: Direction) -> Option<State> {
        let link = level.piece(piece).link();
        let set: Vec<_> = level
            .pieces()
            .filter(|p| p.index() == piece || (link.is_some() && p.link() == link))
            .collect();
        if self.gone.contains(&piece) || !level.piece(piece).directions().contains(direction) {
            return None;
        }
        let mut next = self.clone();
        next.gone.extend(set.iter().map(|member| member.index()));
        let others = level.pieces().filter(|other| !next.gone.contains(&other.index()));
        let taken: HashSet<Cell> =
            others.flat_map(|other| other.cells()).chain(level.walls()).copied().collect();
        for member in set {
            let first =
                if member.index() == piece { direction } else { member.directions().first() };
            let body_blocks = member.is_snake() && level.own_body() == OwnBody::Blocks;
            for &start in if member.is_snake() { &member.cells()[..1] } else { member.cells() } {
                let (mut at, mut heading, mut entered) = (start, first, HashSet::new());
                while let Some(cell) = step(level, at, heading) {
                    if taken.contains(&cell)
                        || !entered.insert(cell)
                        || (body_blocks && member.cells().contains(&cell))
                    {
                        return None;
                    }
                    let turns = |d: &&Deflector| {
                        d.cell == cell && member.is_snake() && !self.spent.contains(&cell)
                    };
                    if let Some(deflector) = level.deflectors().iter().find(turns) {
                        heading = deflector.direction;
                        next.spent.extend(deflector.once.then_some(cell));
                    }
                    at = cell;
                }
            }
        }
        Some(next)
    }

    /// Every legal move, in the order of pieces and then of their directions.
    pub fn options(&self, level: &Level) -> Vec<(Move, State)> {
        let ways = level
            .pieces()
            .flat_map(|piece| piece.directions().iter().map(move |d| (piece.index(), d)));
        ways.filter_map(|(piece, d)| Some((Move::out(piece, d), self.after(level, piece, d)?)))
            .collect()
    }

    pub fn replay(level: &Level, moves: &[Move]) -> State {
        moves.iter().fold(State::default(), |state, turn| {
            state.after(level, turn.piece, turn.out.unwrap()).expect("legal")
        })
    }

    /// Whether some play from here wins, and whether some play loses.
    pub fn fate(&self, level: &Level, known: &mut HashMap<State, (bool, bool)>) -> (bool, bool) {
        if let Some(&fate) = known.get(self) {
            return fate;
        }
        let won = self.gone.len() == level.piece_count();
        let fates: Vec<_> =
            self.options(level).iter().map(|(_, next)| next.fate(level, known)).collect();
        let fate = fates.into_iter().reduce(|a, b| (a.0 || b.0, a.1 || b.1)).unwrap_or((won, !won));
        known.insert(self.clone(), fate);
        fate
    }
}

/// What a random level may hold.
#[derive(Clone, Copy)]
pub struct Mix {
    pub side: u32,
    pub pieces: usize,
    pub snakes: f64,
    pub deflectors: usize,
    pub once: f64,
    pub links: f64,
    pub choices: f64,
    pub walls: usize,
    pub longest: usize,
}

pub fn random_level(rng: &mut impl Rng, mix: Mix) -> Level {
    let (width, height) =
        (rng.random_range(mix.side / 2..=mix.side), rng.random_range(mix.side / 2..=mix.side));
    let mut free: Vec<Cell> =
        (0..width * height).map(|i| Cell::new(i % width, i / width)).collect();
    free.shuffle(rng);
    let mut builder = Level::builder(width, height);
    builder.own_body(if rng.random_bool(0.2) { OwnBody::Blocks } else { OwnBody::Passes });
    for wall in free.drain(..rng.random_range(0..=mix.walls)) {
        builder.wall(wall);
    }
    let count = rng.random_range(mix.deflectors / 2..=mix.deflectors);
    for &cell in free.choose_multiple(rng, count) {
        let kind = if rng.random_bool(mix.once) { Deflector::once } else { Deflector::permanent };
        builder.deflector(kind(cell, *Direction::ALL.choose(rng).unwrap()));
    }
    for index in 0..rng.random_range(mix.pieces / 2..=mix.pieces) {
        let Some(head) = free.pop() else { break };
        let (snake, mut cells) = (rng.random_bool(mix.snakes), vec![head]);
        for _ in 1..rng.random_range(1..=mix.longest) {
            let from = if snake { cells[cells.len() - 1] } else { *cells.choose(rng).unwrap() };
            let apart = !snake && rng.random_bool(0.1);
            let near =
                |cell: &Cell| apart || cell.x.abs_diff(from.x) + cell.y.abs_diff(from.y) == 1;
            cells.extend(free.iter().position(near).map(|place| free.remove(place)));
        }
        let id = index.to_string();
        let mut spec =
            if snake { PieceSpec::snake(&id, &cells) } else { PieceSpec::rigid(&id, &cells) };
        let mut directions = Directions::from(*Direction::ALL.choose(rng).unwrap());
        if rng.random_bool(mix.links) {
            spec = spec.link(["p", "q"].choose(rng).unwrap());
        } else {
            while rng.random_bool(mix.choices) {
                directions = directions.and(*Direction::ALL.choose(rng).unwrap());
            }
        }
        builder.piece(spec.directions(directions));
    }
    builder.build().unwrap()
}
