//! Holds the move generators to the referee, and the searches that only large levels reach to exact
//! distances.

use std::cell::Cell as Tally;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::board::Board;
use super::bounds::{Blockers, LoneDistances};
use super::corner::Corner;
use super::improve::Improver;
use super::lane_prover::{LanePosition, LaneProver};
use super::lanes::Lanes;
use super::puzzle::{PieceMove, Puzzle};
use super::search_result::{Prover, SearchResult};
use super::sparse::{self, SparseGraph};
use super::state_space::{sparse_state_space, state_space};
use super::tiles::{TileProver, has_wrong_parity};
use super::{dense, packed};
use crate::model::budget::Meter;
use crate::rules::Position;
use crate::search::distances::distances;
use crate::search::ida_star::Position as _;
use crate::solvers::agreement::perft::{Counts, DEPTH, Exits, layers, layers_by, perft};
use crate::solvers::general;
use crate::solvers::task::Task;
use crate::{
    Budget, Cell, Direction, Fence, Floor, Goal, Level, Metric, Options, Outcome, PieceSpec,
    Replay, Rule, Target,
};

/// Each is drawn with `#`, and has its directions.
type Shapes = &'static [(&'static str, &'static str)];

const ANY: &str = "UDLR";
const BLOCKS: Shapes = &[
    ("#", ANY),
    ("#", ANY),
    ("##", ANY),
    ("#/#", ANY),
    ("##", "LR"),
    ("##/#", ANY),
    ("##/.#", ANY),
];
const CARS: Shapes =
    &[("##", "LR"), ("#/#", "UD"), ("##", "LR"), ("#/#", "UD"), ("###", "LR"), ("#/#/#", "UD")];
const ODD_CARS: Shapes = &[
    ("#", "LR"),
    ("#", "UD"),
    ("#/#", "LR"),
    ("##", "R"),
    ("#/#", "U"),
    ("#.#", "UD"),
    ("#/.#", "LR"),
];
const ONE_WAY: Shapes = &[("#", ANY), ("#", "UL"), ("##", "DLR"), ("#/#", ANY), ("#.#", ANY)];

/// A level whose first pieces each have a target or a goal within their region. A third of the
/// levels have fences or a floor, which are symmetric as often as not.
fn random_level(
    (width, height): (u32, u32),
    shapes: Shapes,
    [walls, gaps, targets]: [usize; 3],
    rng: &mut ChaCha8Rng,
) -> Level {
    let mut free: Vec<Cell> =
        (0..width * height).map(|it| Cell::new(it % width, it / width)).collect();
    free.shuffle(rng);
    let (mut board, colors) = (Level::builder(width, height), ["a", "b"].map(String::from));
    board.rule(Rule::Slide);
    free.drain(..walls).for_each(|wall| _ = board.wall(wall));
    let (ground, mut pieces) = (free.clone(), Vec::new());
    for _ in 0..150 {
        if free.len() == gaps {
            break;
        }
        let ((shape, directions), at) = (shapes.choose(rng).unwrap(), *free.choose(rng).unwrap());
        let rows = shape.split('/').zip(at.y..);
        let cells =
            rows.flat_map(|(row, y)| row.match_indices('#').map(move |it| (it.0 as u32, y)));
        let cells: Vec<Cell> = cells.map(|(x, y)| Cell::new(at.x + x, y)).collect();
        if free.len() >= gaps + cells.len() && cells.iter().all(|cell| free.contains(cell)) {
            free.retain(|cell| !cells.contains(cell));
            pieces.push((pieces.len().to_string(), cells, *directions, rng.random_range(0..2)));
        }
    }
    let build = |board: &crate::LevelBuilder, targets: &[Option<Target>]| {
        let mut builder = board.clone();
        for (index, (id, cells, directions, color)) in pieces.iter().enumerate() {
            let spec = PieceSpec::rigid(id, cells).colors(&colors[*color..=*color]);
            let spec = spec.directions(directions.parse::<crate::Directions>().unwrap());
            builder.piece(targets.get(index).copied().flatten().map_or(spec, |it| spec.target(it)));
        }
        builder.build()
    };
    let (fixtures, mirrored) = (rng.random_range(0..9_u32).saturating_sub(5), rng.random_bool(0.5));
    for _ in 0..fixtures {
        let (cell, side) = (*ground.choose(rng).unwrap(), *Direction::ALL.choose(rng).unwrap());
        let image = if side.is_horizontal() { side.opposite() } else { side };
        let (mut tried, is_fence) = (board.clone(), rng.random_bool(0.7));
        let both = [(cell, side), (Cell::new(width - 1 - cell.x, cell.y), image)];
        for &(cell, side) in &both[..=usize::from(mirrored)] {
            match is_fence {
                true => tried.fence(Fence::new(cell, side)),
                false => tried.floor(Floor::new(vec![cell], colors[..1].to_vec())),
            };
        }
        board = if build(&tried, &[]).is_ok() { tried } else { board };
    }
    let aimless = Puzzle::new(&Position::new(&build(&board, &[]).unwrap()), Metric::Moves);
    let (mut taken, mut chosen, has_goals) = (Vec::new(), Vec::new(), rng.random_bool(0.25));
    for (piece, (.., color)) in pieces.iter().enumerate().take(targets) {
        let slot = aimless.pieces.iter().position(|&other| other == piece).unwrap();
        let kind = aimless.kind(slot);
        let corners: Vec<Corner> = kind.region.iter().filter(|at| !taken.contains(at)).collect();
        taken.push(*corners.choose(rng).unwrap_or(&aimless.start[slot]));
        let is_goal = has_goals && !corners.is_empty() && rng.random_bool(0.7);
        if is_goal {
            let cells = kind.shape.on(taken[piece]).map(Cell::from).collect();
            board.goal(Goal::new(cells, rng.random_bool(0.5).then(|| colors[*color].clone())));
        }
        chosen.push((!is_goal).then_some(Target::Cell(taken[piece].into())));
    }
    if shapes == ONE_WAY && rng.random_bool(0.4) {
        chosen[0] = Some(Target::Out);
    }
    build(&board, &chosen).unwrap()
}

fn blocks(rng: &mut ChaCha8Rng) -> Level {
    let size = *[(4, 4), (3, 5), (5, 3), (3, 4)].choose(rng).unwrap();
    let shapes = &BLOCKS[..rng.random_range(4..=BLOCKS.len())];
    let counts = [rng.random_range(0..4) / 3, rng.random_range(2..4), rng.random_range(2..5) / 2];
    random_level(size, shapes, counts, rng)
}

fn cars(rng: &mut ChaCha8Rng) -> Level {
    let shapes = if rng.random_bool(0.6) { CARS } else { ODD_CARS };
    let counts = [rng.random_range(0..2), rng.random_range(5..9), rng.random_range(1..3)];
    random_level((rng.random_range(5..8), 6), shapes, counts, rng)
}

/// Six tiles or fewer.
fn tiles(aimless: usize, rng: &mut ChaCha8Rng) -> Level {
    let (size, walls) =
        *[((2, 2), 0), ((3, 2), 0), ((2, 3), 0), ((4, 2), 1), ((3, 3), 2)].choose(rng).unwrap();
    let targets = (size.0 * size.1) as usize - walls - 1 - aimless;
    random_level(size, &[("#", ANY)], [walls, 1, targets], rng)
}

fn mixed(rng: &mut ChaCha8Rng) -> Level {
    match rng.random_range(0..5) {
        0 => cars(rng),
        1 | 2 => blocks(rng),
        _ => {
            random_level((3, 4), ONE_WAY, [0, rng.random_range(2..5), rng.random_range(1..3)], rng)
        }
    }
}

fn hold_to_referee(
    level: impl Fn(&mut ChaCha8Rng) -> Level,
    generator: impl Fn(&Puzzle, &mut Meter<'_>) -> Option<Vec<usize>>,
) {
    perft((150, Exits::EndTheCount), level, |position, metric, meter| {
        let puzzle = Puzzle::new(position, metric);
        let kinds =
            puzzle.slots.iter().map(|slots| puzzle.pieces[slots.clone()].to_vec()).collect();
        Some(Counts { kinds, by_depth: generator(&puzzle, meter)? })
    });
}

#[test]
fn the_sparse_moves_count_as_the_referee_does() {
    hold_to_referee(mixed, |puzzle, meter| {
        // The graph leaves out a position from which some piece could not finish.
        let mut aimless = puzzle.clone();
        aimless.kinds.iter_mut().for_each(|it| it.target = it.target.filter(|_| it.leaves()));
        let lone = LoneDistances::new(&aimless, puzzle.metric, meter).unwrap();
        let can_always_leave = |slot: usize| {
            puzzle
                .kind(slot)
                .region
                .iter()
                .all(|at| lone.distance(puzzle.kind_of[slot], at).is_some())
        };
        let (mut graph, start) = (SparseGraph::new(&aimless, &lone), &puzzle.start);
        let is_complete = (0..start.len()).all(can_always_leave);
        is_complete.then(|| layers(&mut graph, start, |key| key.contains(&Corner::GONE), meter))
    });
}

#[test]
fn the_dense_moves_count_as_the_referee_does() {
    for by_table in [false, true] {
        hold_to_referee(mixed, |puzzle, meter| dense::counts(puzzle, DEPTH, by_table, meter));
    }
}

#[test]
fn the_packed_moves_count_as_the_referee_does() {
    hold_to_referee(mixed, |puzzle, meter| {
        let encoding = packed::Encoding::new(puzzle)?;
        let mut graph = packed::PackedGraph::new(&encoding, |_, _| Some(1));
        Some(layers(&mut graph, &encoding.start, |_| false, meter))
    });
}

#[test]
fn the_moves_along_lanes_count_as_the_referee_does() {
    hold_to_referee(cars, |puzzle, _| {
        let budget = Budget::default();
        // With no target, the bound rules out no move.
        let mut aimless = Lanes::suit(puzzle).then(|| puzzle.clone())?;
        aimless.kinds.iter_mut().for_each(|kind| kind.target = None);
        let mut position = LanePosition::new(&aimless, &mut Meter::start(&budget)).unwrap();
        Some(layers_by(position.blockers.offsets, |offsets| {
            let mut moves = Vec::new();
            (0..puzzle.start.len()).for_each(|it| position.blockers.put(it, offsets[it]));
            position.promising_moves(1, None, |slide| moves.push(slide));
            let after = |slide| {
                position.play(slide);
                (position.blockers.offsets, position.undo(slide)).0
            };
            moves.into_iter().map(after).collect()
        }))
    });
}

#[test]
fn the_moves_of_tiles_count_as_the_referee_does() {
    let generator = |puzzle: &Puzzle, meter: &mut Meter<'_>| {
        let prover = TileProver::new(puzzle, meter)?;
        Some(layers_by(puzzle.start.clone(), |tiles| {
            let mut next = Vec::new();
            prover.position(tiles, 1, meter).promising_moves(usize::MAX, None, |step| {
                let [from, to] = [step.from, step.to].map(|cell| prover.corner(cell));
                next.push(tiles.iter().map(|&at| if at == from { to } else { at }).collect());
            });
            next
        }))
    };
    hold_to_referee(|rng| tiles(0, rng), generator);
}

/// A level, and every position within reach of it with its distance from a win.
struct Case<'a> {
    level: &'a Level,
    puzzle: &'a Puzzle,
    lone: &'a LoneDistances,
    distances: std::collections::BTreeMap<Vec<Corner>, Option<usize>>,
    distance: Option<usize>,
}

impl Case<'_> {
    /// The length of a play, which the referee must accept as a win.
    fn replayed(&self, moves: &[PieceMove]) -> usize {
        let moves = Board::new(self.puzzle).play(moves);
        assert_eq!(crate::verify(self.level, &moves), Replay::Won, "{:?}", self.level);
        self.puzzle.metric.length(self.level, &moves)
    }

    fn is_proven_by(&self, prover: Option<impl Prover>, meter: &mut Meter<'_>) -> bool {
        let (Some(mut prover), Some(distance @ 3..)) = (prover, self.distance) else {
            return false;
        };
        let moves = loop {
            assert!(prover.lower_bound() <= distance, "{:?}", self.level);
            if let Some(moves) = prover.advance(meter).unwrap() {
                break moves;
            }
        };
        assert_eq!(self.replayed(&moves), distance, "{:?}", self.level);
        true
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
        let (level, budget) = (&make(&mut ChaCha8Rng::seed_from_u64(seed)), Budget::default());
        let metric = [Metric::Moves, Metric::Slides, Metric::Steps][seed as usize % 3];
        let (puzzle, meter) =
            (&Puzzle::new(&Position::new(level), metric), &mut Meter::start(&budget));
        let (lone, few) =
            (&LoneDistances::new(puzzle, metric, meter).unwrap(), Budget::of_states(1200));
        let Ok(bound @ 1..) = lone.bound(puzzle, &puzzle.start) else { return false };
        let (graph, start) = (&mut SparseGraph::new(puzzle, lone), (&puzzle.start[..], bound));
        let Ok(all) = distances(graph, start, &mut Meter::start(&few)) else { return false };
        let counts = all.by_distance.iter().enumerate();
        let nearest_first = counts.flat_map(|(it, &count)| vec![Some(it); count as usize]);
        let known = all.nearest_first.iter().copied().zip(nearest_first);
        let numbers = (0..all.keys.len() as u32).map(|number| (number, None)).chain(known);
        let distances = numbers.map(|(number, it)| (all.keys.key(number).to_vec(), it)).collect();
        let case = Case { level, puzzle, lone, distances, distance: None };
        check(&Case { distance: case.distances[&puzzle.start], ..case }, meter)
    };
    assert_eq!((0..100 * count as u64).filter(is_of_use).take(count).count(), count);
}

#[test]
fn each_exhaustive_search_agrees_with_the_general_search() {
    let (deepest, exhausted) = (Tally::new(0), Tally::new(0));
    for_levels(300, mixed, |case @ &Case { level, puzzle, lone, distance, .. }, meter| {
        let (position, options) = (Position::new(level), Options::default().metric(puzzle.metric));
        let expected = general::solve(&Task::new(&position, &options), false);
        assert_eq!(expected.solution().map(|found| found.moves.len()), distance, "{level:?}");
        let (pause, most) = (&mut |_, _: &mut Meter<'_>| Ok(()), usize::MAX);
        // Its table holds every set of gaps, whether or not a position has it.
        let has_few_gaps = puzzle.gap_sets(puzzle.width * puzzle.height - puzzle.walls.len()) < 2e3;
        let frontier =
            has_few_gaps.then(|| packed::frontier_search(puzzle, pause, meter).unwrap()).flatten();
        if frontier.is_some() {
            deepest.set(deepest.get().max(distance.unwrap_or(0)));
            exhausted.update(|count| count + usize::from(distance.is_none()));
        }
        let layout = dense::Layout::new(puzzle);
        let dense = layout.and_then(|it| dense::shortest(puzzle, &it, most, pause, meter).unwrap());
        let sparse = sparse::a_star(puzzle, lone, most, pause, meter).unwrap();
        for result in [frontier, dense, sparse].into_iter().flatten() {
            match result {
                SearchResult::Path(moves) => assert_eq!(Some(case.replayed(&moves)), distance),
                // Mirror images may count as one.
                SearchResult::Exhausted(count) => {
                    let is_all = [count, 2 * count].contains(&(case.distances.len() as u64));
                    assert!(distance.is_none() && (is_all || !puzzle.is_reversible()), "{level:?}");
                }
            }
        }
        true
    });
    assert!(deepest.get() > 20 && exhausted.get() > 10, "the levels must pass several checkpoints");
}

#[test]
fn the_blockers_bound_keeps_every_move_of_every_shortest_solution() {
    let pruned = Tally::new(0);
    for_levels(40, cars, |Case { level, puzzle, distances, distance, .. }, meter| {
        if !Lanes::suit(puzzle) {
            return false;
        }
        let mut blockers = Blockers::new(Lanes::new(puzzle, meter).unwrap(), puzzle.metric);
        let (mut board, mut next) = (Board::new(puzzle), Vec::new());
        let offset = |slot, at| puzzle.kind(slot).region.iter().position(|it| it == at).unwrap();
        for (key, &distance) in distances.iter().step_by(distances.len().div_ceil(100)) {
            let Some(distance @ 1..) = distance else { continue };
            board.set(key);
            (0..key.len()).for_each(|slot| blockers.put(slot, offset(slot, key[slot]) as u8));
            for (slot, promising) in
                blockers.promising(distance).0.iter().enumerate().take(key.len())
            {
                let ends = board.reach(slot).iter().map(|arrival| arrival.corner);
                for to in ends.filter(|&to| promising >> offset(slot, to) & 1 == 0) {
                    puzzle.after(key, (slot, to), &mut next);
                    assert_ne!(distances.get(&next), Some(&Some(distance - 1)), "{level:?}");
                    pruned.update(|count| count + 1);
                }
            }
        }
        *distance > Some(2)
    });
    assert!(pruned.get() > 1000);
}

#[test]
fn the_provers_are_exact() {
    for_levels(40, cars, |case, meter| case.is_proven_by(LaneProver::new(case.puzzle), meter));
    let tiles = |rng: &mut ChaCha8Rng| tiles(0, rng);
    for_levels(30, tiles, |case, meter| {
        case.is_proven_by(TileProver::new(case.puzzle, meter), meter)
    });
}

#[test]
fn pattern_databases_never_overestimate_and_grow_sharper() {
    let check = |case: &Case<'_>, meter: &mut Meter<'_>| {
        let prover = TileProver::new(case.puzzle, meter);
        let (Some(prover), Some(_)) = (prover, case.distance) else { return false };
        let sums = [1, 2, 4].map(|group_size| {
            let bounds = case.distances.iter().step_by(5).map(|(tiles, &distance)| {
                let bound = prover.position(tiles, group_size, meter).lower_bound();
                assert!(Some(bound) <= distance && (bound == 0) == (distance == Some(0)));
                bound
            });
            bounds.sum::<usize>()
        });
        assert!(
            sums[0] <= sums[1] && (sums[0] < sums[2] || case.distances.len() < 100),
            "{sums:?}"
        );
        true
    };
    for_levels(15, |rng| tiles(0, rng), check);
}

#[test]
fn parity_is_wrong_only_if_there_is_no_solution_and_on_a_rectangle_just_then() {
    let tiles = |rng: &mut ChaCha8Rng| tiles(rng.random_range(0..3), rng);
    for_levels(100, tiles, |Case { level, puzzle, distance, .. }, _| {
        let fixtures = level.walls().len() + level.fences().len() + level.floors().len();
        let is_plain = fixtures + puzzle.goals == 0 && puzzle.start.len() > 3;
        let (is_wrong, is_lost) = (has_wrong_parity(puzzle), distance.is_none());
        assert!(is_wrong == is_lost || is_lost && !is_plain, "{level:?}");
        true
    });
}

#[test]
fn the_improver_only_ever_holds_wins_and_most_end_as_shortest_ones() {
    let shortest = Tally::new(0);
    for_levels(60, mixed, |case, meter| {
        let Some(distance @ 4..) = case.distance else { return false };
        let assigned = Puzzle::with_goals_assigned(&Position::new(case.level), case.puzzle.metric);
        let (mut improver, mut length) = (Improver::new(&assigned, true), None);
        while improver.next_turn.is_some() {
            improver.take_turn(meter).unwrap();
            let win = improver.best.as_ref().map(|moves| case.puzzle.win_like(&assigned, moves));
            length = win.map(|moves| case.replayed(&moves));
        }
        assert!(length.is_some() || case.puzzle.goals > 0, "{:?}", case.level);
        // A beam ends only once it has had room for every position.
        let has_beam = case.puzzle.goals == 0 && packed::Encoding::new(case.puzzle).is_some();
        assert!(!has_beam || length == Some(distance), "{:?}", case.level);
        shortest.update(|count| count + usize::from(length == Some(distance)));
        true
    });
    assert!(shortest.get() > 45, "{shortest:?}");
}

#[test]
fn a_search_stops_once_no_solution_is_short_enough() {
    for_levels(15, cars, |&Case { level, puzzle, distance, .. }, _| {
        let Some(distance @ 2..) = distance else { return false };
        let (position, options) = (Position::new(level), Options::default().metric(puzzle.metric));
        for any in [false, true] {
            let task = |longest| Task { any, longest, ..Task::new(&position, &options) };
            let ask = |longest| super::solve(&task(longest)).unwrap().outcome;
            assert!(
                matches!(ask(distance - 1), Outcome::Unknown(it) if it.lower_bound == Some(distance))
            );
            assert!(ask(distance).solution().is_some());
        }
        true
    });
}

#[test]
fn both_state_spaces_have_the_exact_distances_and_keep_to_their_bound() {
    for_levels(30, mixed, |Case { level, puzzle, distances, .. }, _| {
        if puzzle.metric != Metric::Moves || !puzzle.is_reversible() {
            return false;
        }
        let positions = distances.len() as u32;
        let sparse =
            |most: u32| sparse_state_space((*puzzle).clone(), &Budget::of_states(most.into()));
        assert!(state_space(level, positions - 1).is_none() && sparse(positions - 1).is_err());
        for space in [state_space(level, positions).unwrap(), sparse(positions).unwrap()] {
            let farthest = distances.values().max().unwrap().map(|it| it as u32);
            assert_eq!((space.positions(), space.farthest()), (positions, farthest));
            for distance in 0..=farthest.map_or(0, |it| it as usize + 1) {
                let key = |at: Vec<Cell>| puzzle.pieces.iter().map(|&it| at[it].into()).collect();
                let mut layer: Vec<Vec<Corner>> = space.layer(distance as u32).map(key).collect();
                layer.sort();
                assert!(
                    distances.iter().filter(|it| *it.1 == Some(distance)).map(|it| it.0).eq(&layer)
                );
            }
        }
        true
    });
}
