//! Holds the bounds and the searches that only large levels reach against exact distances.

use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::board::Board;
use super::bounds::{Blockers, LoneDistances, PatternDatabases, TileGoal};
use super::corner::Corner;
use super::improve::Improver;
use super::lane_prover::LaneProver;
use super::lanes::Lanes;
use super::position_graph::PositionGraph;
use super::prover::Prover;
use super::puzzle::{KindMove, Puzzle};
use super::search_result::SearchResult;
use super::sparse::SparseGraph;
use super::tiles::{TilePosition, TileProver, has_wrong_parity};
use super::{packed, portfolio};
use crate::model::budget::Meter;
use crate::rules::Position;
use crate::search::node_graph::Graph;
use crate::{Budget, Cell, Directions, Level, Metric, PieceSpec, Replay, Rule, Target};

type Shape = (&'static [(u32, u32)], &'static str);

const ONE: &[(u32, u32)] = &[(0, 0)];
const ACROSS: &[(u32, u32)] = &[(0, 0), (1, 0)];
const DOWN: &[(u32, u32)] = &[(0, 0), (0, 1)];
pub(super) const BLOCKS: &[Shape] = &[
    (ONE, "UDLR"),
    (ONE, "UDLR"),
    (ACROSS, "UDLR"),
    (DOWN, "UDLR"),
    (ACROSS, "LR"),
    (&[(0, 0), (1, 0), (0, 1)], "UDLR"),
    (&[(0, 0), (1, 0), (1, 1)], "UDLR"),
];
const CARS: &[Shape] = &[
    (ACROSS, "LR"),
    (DOWN, "UD"),
    (ACROSS, "LR"),
    (DOWN, "UD"),
    (&[(0, 0), (1, 0), (2, 0)], "LR"),
    (&[(0, 0), (0, 1), (0, 2)], "UD"),
];
pub(super) const ODD_CARS: &[Shape] = &[
    (ONE, "LR"),
    (ONE, "UD"),
    (ACROSS, "LR"),
    (DOWN, "UD"),
    (DOWN, "LR"),
    (ACROSS, "R"),
    (DOWN, "U"),
    (&[(0, 0), (2, 0)], "UD"),
    (&[(0, 0), (1, 1)], "LR"),
];

/// A level whose first pieces have targets anywhere in their regions. Tiles get distinct ones.
pub(super) fn random_level(
    (width, height): (u32, u32),
    shapes: &[Shape],
    [walls, gaps, targets]: [usize; 3],
    rng: &mut ChaCha8Rng,
) -> Level {
    let mut free: Vec<Cell> =
        (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y))).collect();
    free.shuffle(rng);
    let mut board = Level::builder(width, height);
    board.rule(Rule::Slide);
    free.drain(..walls).for_each(|wall| _ = board.wall(wall));
    let mut pieces: Vec<(String, Vec<Cell>, Directions)> = Vec::new();
    for _ in 0..300 {
        let ((shape, directions), at) = (shapes.choose(rng).unwrap(), *free.choose(rng).unwrap());
        let cells: Vec<Cell> = shape.iter().map(|(x, y)| Cell::new(at.x + x, at.y + y)).collect();
        if free.len() >= gaps + cells.len() && cells.iter().all(|cell| free.contains(cell)) {
            free.retain(|cell| !cells.contains(cell));
            pieces.push((pieces.len().to_string(), cells, directions.parse().unwrap()));
        }
    }
    let build = |targets: &[Corner]| {
        let mut builder = board.clone();
        for (index, (id, cells, directions)) in pieces.iter().enumerate() {
            let spec = PieceSpec::rigid(id, cells).directions(*directions);
            builder
                .piece(targets.get(index).map_or(spec, |&at| spec.target(Target::Cell(at.into()))));
        }
        builder.build().unwrap()
    };
    let (aimless, mut chosen) = (puzzle_of(&build(&[]), Metric::Moves), Vec::new());
    for piece in 0..targets.min(pieces.len()) {
        let slot = aimless.pieces.iter().position(|&other| other == piece).unwrap();
        let corners: Vec<Corner> =
            aimless.kind(slot).region.iter().filter(|at| !chosen.contains(at)).collect();
        chosen.push(*corners.choose(rng).unwrap_or(&aimless.start[slot]));
    }
    build(&chosen)
}

pub(super) fn puzzle_of(level: &Level, metric: Metric) -> Puzzle {
    Puzzle::new(&Position::new(level), metric).unwrap()
}

/// Every position within reach, by plain breadth-first search.
struct Space {
    positions: Vec<Vec<Corner>>,
    successors: Vec<Vec<u32>>,
    /// The moves from each to the goal.
    distances: Vec<Option<usize>>,
}

impl Space {
    fn of(puzzle: &Puzzle, lone: &LoneDistances, most: u64) -> Option<Self> {
        let budget = Budget::of_states(most);
        let meter = &mut Meter::start(&budget);
        let (mut graph, mut successors) = (SparseGraph::new(puzzle, lone, meter), Vec::new());
        let mut last = graph.node(&puzzle.start, meter).ok()?;
        while successors.len() <= last as usize {
            let mut list = Vec::new();
            graph.successors(successors.len() as u32, &mut list, meter).ok()?;
            last = list.iter().copied().fold(last, u32::max);
            successors.push(list);
        }
        let positions: Vec<Vec<Corner>> =
            (0..=last).map(|node| graph.position(node).to_vec()).collect();
        let mut predecessors = vec![Vec::new(); positions.len()];
        for (from, list) in successors.iter().enumerate() {
            list.iter().for_each(|&to| predecessors[to as usize].push(from));
        }
        let mut distances: Vec<_> =
            positions.iter().map(|at| puzzle.is_won(at).then_some(0)).collect();
        let mut queue: std::collections::VecDeque<_> =
            (0..positions.len()).filter(|&at| distances[at].is_some()).collect();
        while let Some(to) = queue.pop_front() {
            for &from in &predecessors[to] {
                if distances[from].is_none() {
                    distances[from] = distances[to].map(|distance| distance + 1);
                    queue.push_back(from);
                }
            }
        }
        Some(Self { positions, successors, distances })
    }
}

struct Case<'a> {
    level: &'a Level,
    puzzle: &'a Puzzle,
    space: &'a Space,
}

impl Case<'_> {
    /// The length of a play, which the referee must accept as a win.
    fn replayed(&self, moves: &[KindMove]) -> usize {
        let mut board = Board::new(self.puzzle);
        let moves: Vec<_> = moves.iter().map(|&turn| board.play(turn)).collect();
        assert_eq!(crate::verify(self.level, &moves), Replay::Won, "{:?}", self.level);
        self.puzzle.metric.length(&moves)
    }

    fn proves_the_distance(&self, mut prover: impl Prover, meter: &mut Meter<'_>) {
        let distance = self.space.distances[0].unwrap();
        let moves = loop {
            assert!(prover.lower_bound() <= distance, "{:?}", self.level);
            if let Some(moves) = prover.advance(meter).unwrap() {
                break moves;
            }
        };
        assert_eq!(self.replayed(&moves), distance, "{:?}", self.level);
    }
}

/// Calls `check` on levels that are not won, and whose pieces could each finish alone. It says
/// whether the level was of use, and `count` must be.
fn for_levels(
    count: usize,
    make: impl Fn(&mut ChaCha8Rng) -> Level,
    check: impl Fn(&Case<'_>, &mut Meter<'_>) -> bool,
) {
    let count = count * std::env::var("SLIDEOUT_SOAK").map_or(1, |scale| scale.parse().unwrap());
    let is_of_use = |&seed: &u64| {
        let (level, budget) = (make(&mut ChaCha8Rng::seed_from_u64(seed)), Budget::default());
        let metric = [Metric::Moves, Metric::Slides, Metric::Steps][seed as usize % 3];
        let (puzzle, meter) = (puzzle_of(&level, metric), &mut Meter::start(&budget));
        let lone = LoneDistances::new(&puzzle, metric, meter).unwrap();
        lone.estimate(&puzzle, &puzzle.start).is_ok_and(|bound| bound > 0)
            && Space::of(&puzzle, &lone, 3000).is_some_and(|space| {
                check(&Case { level: &level, puzzle: &puzzle, space: &space }, meter)
            })
    };
    assert_eq!((0..100 * count as u64).filter(is_of_use).take(count).count(), count);
}

fn blocks(rng: &mut ChaCha8Rng) -> Level {
    let size = *[(4, 4), (3, 5), (5, 3), (3, 4)].choose(rng).unwrap();
    let shapes = &BLOCKS[..rng.random_range(4..=BLOCKS.len())];
    random_level(
        size,
        shapes,
        [rng.random_range(0..4) / 3, rng.random_range(2..4), rng.random_range(2..5) / 2],
        rng,
    )
}

fn cars(rng: &mut ChaCha8Rng) -> Level {
    let shapes = if rng.random_bool(0.6) { CARS } else { ODD_CARS };
    random_level(
        (rng.random_range(5..8), 6),
        shapes,
        [rng.random_range(0..2), rng.random_range(5..9), rng.random_range(1..3)],
        rng,
    )
}

/// Six tiles or fewer.
fn tiles(aimless: usize, rng: &mut ChaCha8Rng) -> Level {
    let (size, walls) =
        *[((2, 2), 0), ((3, 2), 0), ((2, 3), 0), ((4, 2), 1), ((3, 3), 2)].choose(rng).unwrap();
    random_level(
        size,
        &[(ONE, "UDLR")],
        [walls, 1, (size.0 * size.1) as usize - walls - 1 - aimless],
        rng,
    )
}

#[test]
fn the_frontier_search_is_exact() {
    let (deepest, exhausted) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_levels(150, blocks, |case, meter| {
        let result = packed::frontier_search(case.puzzle, &mut |_, _| Ok(()), meter).unwrap();
        match (&result, case.space.distances[0]) {
            (Some(SearchResult::Path(moves)), Some(distance)) => {
                assert_eq!(case.replayed(moves), distance, "{:?}", case.level);
                deepest.set(deepest.get().max(distance));
            }
            // Mirror images may count as one.
            (Some(SearchResult::Exhausted(positions)), None) => {
                assert!([*positions, 2 * positions].contains(&(case.space.positions.len() as u64)));
                exhausted.set(exhausted.get() + 1);
            }
            (result, _) => assert!(result.is_none(), "{:?}", case.level),
        }
        result.is_some()
    });
    assert!(deepest.get() > 20 && exhausted.get() > 10, "the levels must pass several checkpoints");
}

#[test]
fn the_blockers_bound_keeps_every_move_of_every_shortest_solution() {
    let pruned = std::cell::Cell::new(0);
    for_levels(40, cars, |&Case { level, puzzle, space }, meter| {
        let mut blockers = Blockers::new(Lanes::new(puzzle, meter).unwrap(), puzzle.metric);
        let offset = |slot: usize, at: Corner| {
            puzzle.kind(slot).region.iter().position(|other| other == at).unwrap()
        };
        for (index, position) in
            space.positions.iter().enumerate().step_by(space.positions.len().div_ceil(100))
        {
            let Some(distance @ 1..) = space.distances[index] else { continue };
            position
                .iter()
                .enumerate()
                .for_each(|(slot, &at)| blockers.put(slot, offset(slot, at) as u8));
            let (promising, _) = blockers.promising(distance);
            for &next in &space.successors[index] {
                let turn = puzzle.move_between(position, &space.positions[next as usize]);
                let slot = puzzle.slot_of(position, turn);
                if promising[slot] >> offset(slot, turn.to) & 1 == 0 {
                    assert_ne!(space.distances[next as usize], Some(distance - 1), "{level:?}");
                    pruned.set(pruned.get() + 1);
                }
            }
        }
        space.distances[0] > Some(2)
    });
    assert!(pruned.get() > 1000);
}

#[test]
fn the_lane_prover_is_exact() {
    for_levels(40, cars, |case, meter| {
        let is_of_use = case.space.distances[0] > Some(2);
        if is_of_use {
            case.proves_the_distance(LaneProver::new(case.puzzle).unwrap(), meter);
        }
        is_of_use
    });
}

#[test]
fn pattern_databases_never_overestimate_and_grow_sharper() {
    for_levels(
        15,
        |rng| tiles(0, rng),
        |&Case { level, puzzle, space }, meter| {
            let (Some((floor, _)), Some(_)) = (puzzle.tile_floor_and_gap(), space.distances[0])
            else {
                return false;
            };
            let number = |cell: Corner| cell.y() * puzzle.width + cell.x();
            let targets: Vec<usize> = (0..puzzle.start.len())
                .map(|slot| number(puzzle.kind(slot).target.unwrap()))
                .collect();
            let gap = floor.iter().map(number).find(|cell| !targets.contains(cell)).unwrap();
            let goal = TileGoal {
                width: puzzle.width,
                floor: floor.iter().map(|cell| 1 << number(cell)).sum(),
                gap,
            };
            let sums = [1, 2, 4].map(|group_size| {
                let databases = Arc::new(PatternDatabases::new(&goal, group_size, meter).unwrap());
                let bounds = space.positions.iter().zip(&space.distances).step_by(5).map(
                    |(position, distance)| {
                        let tiles: Vec<_> = position
                            .iter()
                            .map(|&cell| number(cell))
                            .zip(targets.clone())
                            .collect();
                        let bound = TilePosition::new(databases.clone(), &tiles).lower_bound();
                        assert!(
                            Some(bound) <= *distance && (bound == 0) == puzzle.is_won(position),
                            "{level:?}"
                        );
                        bound
                    },
                );
                bounds.sum::<usize>()
            });
            assert!(
                sums[0] <= sums[1] && (sums[0] < sums[2] || space.positions.len() < 100),
                "{sums:?}"
            );
            true
        },
    );
}

#[test]
fn the_tile_prover_is_exact() {
    for_levels(
        20,
        |rng| tiles(0, rng),
        |case, meter| {
            let prover =
                TileProver::new(case.puzzle, meter).filter(|_| case.space.distances[0].is_some());
            prover.map(|prover| case.proves_the_distance(prover, meter)).is_some()
        },
    );
}

#[test]
fn parity_is_wrong_only_if_there_is_no_solution_and_on_a_rectangle_just_then() {
    for_levels(
        60,
        |rng| tiles(rng.random_range(0..3), rng),
        |&Case { level, puzzle, space }, _| {
            let is_plain = level.walls().is_empty() && puzzle.start.len() > 3;
            let (is_wrong, is_lost) = (has_wrong_parity(puzzle), space.distances[0].is_none());
            assert!(is_wrong == is_lost || is_lost && !is_plain, "{level:?}");
            true
        },
    );
}

#[test]
fn the_improver_only_ever_holds_wins_and_ends_with_a_shortest_one() {
    for make in [blocks, cars] {
        for_levels(10, make, |case, meter| {
            let Some(distance @ 4..) = case.space.distances[0] else { return false };
            let (mut improver, mut best) = (Improver::new(case.puzzle), None);
            let reaches_it = (0..40).any(|_| {
                assert!(improver.take_turn(&mut best, meter).unwrap().is_none());
                best.as_ref().is_some_and(|moves| case.replayed(moves) == distance)
            });
            assert!(reaches_it, "{:?}", case.level);
            true
        });
    }
}

#[test]
fn a_search_stops_once_no_solution_is_short_enough() {
    for_levels(15, cars, |case, meter| {
        let Some(distance @ 2..) = case.space.distances[0] else { return false };
        for any in [false, true] {
            let mut ask = |longest| {
                portfolio::answer(case.puzzle, portfolio::Question { any, longest }, meter)
            };
            assert!(
                matches!(ask(distance - 1), portfolio::Answer::TooLong(bound) if bound == distance)
            );
            assert!(matches!(ask(distance), portfolio::Answer::Decided(SearchResult::Path(_))));
        }
        true
    });
}
