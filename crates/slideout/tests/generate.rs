//! Generated levels keep every promise of their request, as measured by playing them.

use std::collections::HashSet;

use rand::Rng;
use slideout::generate::{Constraint, Generator, Kind, Mask, Request, Unmet, regenerate};
use slideout::{
    Cell, Direction, Directions, Fingerprint, Game, Level, LevelBuilder, Move, Options, Piece,
    PieceSpec, check, solve,
};

use crate::common;

fn make(request: &Request) -> Result<Vec<Level>, Unmet> {
    Generator::new(request).unwrap().levels().collect()
}

fn pack(request: &Request) -> Vec<Level> {
    make(request).unwrap_or_else(|unmet| panic!("{unmet}: {request:?}"))
}

/// The round in which each piece leaves, from 1, if each round removes every free piece.
fn rounds(level: &Level) -> Vec<Option<u32>> {
    let (mut game, mut rounds) = (Game::new(level), vec![None; level.piece_count()]);
    for round in 1.. {
        let free = game.free_pieces();
        if free.is_empty() {
            break;
        }
        for piece in free {
            rounds[piece] = Some(round);
            if !game.free_directions(piece).is_empty() {
                game.play(&Move::tap(piece)).unwrap();
            }
        }
    }
    rounds
}

fn depth(level: &Level) -> u32 {
    rounds(level).into_iter().map(|round| round.expect("every piece leaves")).max().unwrap()
}

fn free_at_start(level: &Level) -> u32 {
    Game::new(level).free_pieces().len() as u32
}

fn covered(level: &Level) -> u32 {
    level.pieces().map(|piece| piece.cells().len() as u32).sum()
}

fn length(level: &Level) -> u32 {
    solve(level, &Options::default()).solution().unwrap().moves.len() as u32
}

fn heart() -> Mask {
    include_str!("../../../examples/heart.txt").parse().unwrap()
}

/// The level without its deflectors, and with other pieces.
fn rebuilt<'a>(level: &'a Level, spec: impl Fn(Piece<'a>) -> PieceSpec<'a>) -> LevelBuilder {
    let mut builder = Level::builder(level.width(), level.height());
    level.pieces().for_each(|piece| _ = builder.piece(spec(piece)));
    builder
}

#[test]
fn dense_deep_arrows_keep_long_snakes() {
    for (side, count) in [(40, 20), (200, 1)] {
        let request = Request::new(Kind::Arrows).size(side, side).fill(0.95).depth(60..=70);
        for level in pack(&request.count(count)) {
            assert!((60..=70).contains(&depth(&level)));
            assert!(100 * covered(&level) >= 95 * side * side);
            assert!(covered(&level) as usize >= 5 * level.piece_count());
            assert!(level.pieces().all(|piece| piece.cells().len() > 1));
            assert_eq!(check(&level, &Options::default()).warnings, []);
        }
    }
}

#[test]
fn a_ramp_can_start_with_levels_too_shallow_for_a_full_board() {
    let blocks = || Request::new(Kind::Blocks);
    for request in [Request::new(Kind::Arrows), blocks(), blocks().directions(Directions::ALL)] {
        let levels = pack(&request.depth(1..=8).ramp(true).count(8));
        assert_eq!(levels.iter().map(depth).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8]);
        assert!(levels.iter().all(|level| level.piece_count() >= 3));
    }
}

#[test]
fn blocks_are_varied() {
    let request = Request::new(Kind::Blocks).size(14, 14).fill(0.8).depth(8..=12).count(20);
    for level in pack(&request) {
        assert!((8..=12).contains(&depth(&level)));
        assert!(10 * covered(&level) >= 8 * 14 * 14);
        let shape = |piece: Piece<'_>| -> Vec<_> {
            let first = piece.cells()[0];
            piece
                .cells()
                .iter()
                .map(|cell| (cell.x.wrapping_sub(first.x), cell.y - first.y))
                .collect()
        };
        let shapes: HashSet<_> = level.pieces().map(shape).collect();
        assert!(2 * shapes.len() >= level.piece_count());
        assert!(level.pieces().filter(|piece| piece.cells().len() == 1).count() <= 2);
        assert!(level.pieces().all(|piece| piece.directions() == Direction::Right.into()));
    }
}

#[test]
fn random_exit_requests_are_met() {
    let mut rng = common::rng(5);
    for seed in 0..150 {
        let (width, height) = (rng.random_range(8..20), rng.random_range(8..20));
        let least = width.max(height) * 2 / 3 + rng.random_range(0..2);
        let (percent, max_free) = (rng.random_range(65..=90), rng.random_range(4..9));
        let shortest = rng.random_range(1..=3);
        let longest = shortest + rng.random_range(3..8);
        let request = match seed % 3 {
            0 => Request::new(Kind::Blocks),
            1 => Request::new(Kind::Blocks).directions(Directions::ALL),
            _ => Request::new(Kind::Arrows).snake_length(shortest..=longest).links(1).deflectors(2),
        };
        let request = request.size(width, height).depth(least..=least + 2).max_free(max_free);
        let level = &pack(&request.fill(f64::from(percent) / 100.0).seed(seed))[0];
        assert!((least..=least + 2).contains(&depth(level)));
        assert!(free_at_start(level) <= max_free);
        assert!(100 * covered(level) >= percent * width * height);
        for snake in level.pieces().filter(|piece| piece.is_snake()) {
            assert!((shortest..=longest).contains(&(snake.cells().len() as u32)));
        }
    }
}

#[test]
fn every_small_size_gives_a_level_by_default() {
    let sides = [
        (Kind::Arrows, 2..=6),
        (Kind::Blocks, 2..=6),
        (Kind::RushHour, 4..=5),
        (Kind::Klotski, 3..=4),
    ];
    for (kind, sides) in sides {
        for (width, height) in sides.clone().flat_map(|x| sides.clone().map(move |y| (x, y))) {
            let level = &pack(&Request::new(kind).size(width, height))[0];
            assert_eq!((level.width(), level.height()), (width, height));
            assert!(length(level) >= 1);
        }
    }
}

#[test]
fn a_board_can_be_filled_completely() {
    for kind in [Kind::Arrows, Kind::Blocks] {
        for level in pack(&Request::new(kind).size(20, 20).fill(1.0).count(5)) {
            assert_eq!(covered(&level), 400);
        }
    }
}

#[test]
fn links_hold_a_snake_back() {
    for level in pack(&Request::new(Kind::Arrows).links(1).count(20)) {
        let pair: Vec<_> = level.pieces().filter(|piece| piece.link().is_some()).collect();
        let apart = rebuilt(&level, |piece| {
            PieceSpec::snake(piece.id(), piece.cells()).directions(piece.directions())
        });
        let rounds = rounds(&apart.build().unwrap());
        assert_eq!(pair.len(), 2);
        assert_ne!(rounds[pair[0].index()], rounds[pair[1].index()]);
    }
}

#[test]
fn no_deflector_can_be_spared() {
    for level in pack(&Request::new(Kind::Arrows).deflectors(5).count(20)) {
        assert_eq!(level.deflectors().len(), 5);
        for gone in level.deflectors() {
            let mut without = rebuilt(&level, Piece::spec);
            for &deflector in level.deflectors().iter().filter(|&other| other != gone) {
                without.deflector(deflector);
            }
            assert!(rounds(&without.build().unwrap()).contains(&None));
        }
    }
}

#[test]
fn gaps_leave_room_for_deflectors() {
    let request = Request::new(Kind::Arrows).snake_length(1..=3).bends(0.0).fill(0.95);
    let level = &pack(&request.deflectors(8))[0];
    assert!(covered(level) >= 380 && level.deflectors().len() == 8);
}

#[test]
fn bends_set_the_share_of_turns() {
    for (bends, expected) in [(0.0, 0.0..=0.0), (0.2, 0.15..=0.25), (0.6, 0.5..=0.65)] {
        let level = &pack(&Request::new(Kind::Arrows).size(40, 40).bends(bends))[0];
        let steps = level.pieces().flat_map(|piece| piece.cells().windows(3));
        let turns = steps.clone().filter(|at| at[0].x != at[2].x && at[0].y != at[2].y).count();
        let share = turns as f64 / steps.count() as f64;
        assert!(expected.contains(&share), "{share} for {bends}");
    }
}

#[test]
fn pieces_fill_the_mask_and_no_more() {
    let mask = heart();
    let cells = (0..mask.height()).flat_map(|y| (0..mask.width()).map(move |x| Cell::new(x, y)));
    let area = cells.filter(|&cell| mask.contains(cell)).count() as u32;
    for kind in [Kind::Arrows, Kind::Blocks] {
        for level in pack(&Request::new(kind).mask(heart()).fill(0.95).count(5)) {
            assert!(level.pieces().flat_map(Piece::cells).all(|&cell| mask.contains(cell)));
            assert!(100 * covered(&level) >= 95 * area);
        }
    }
}

#[test]
fn a_mask_is_scaled_without_stretching() {
    let fitted = |text: &str, width, height| {
        let request = Request::new(Kind::Blocks).mask(text.parse().unwrap()).size(width, height);
        let meta: serde_json::Value =
            serde_json::from_str(pack(&request)[0].meta().unwrap()).unwrap();
        serde_json::from_value::<Vec<String>>(meta["request"]["mask"].clone()).unwrap().join("/")
    };
    assert_eq!(fitted("#./##", 6, 4), ".##.../.##.../.####./.####.");
    assert_eq!(fitted("##../##../####/####", 2, 4), "../#./##/..");
}

#[test]
fn challenge_levels_have_walls_and_ten_blocks_at_most() {
    for (width, height) in [(4, 4), (9, 8), (14, 14)] {
        let request = Request::new(Kind::Blocks).challenge(true).size(width, height).fill(0.7);
        for level in pack(&request.count(3)) {
            assert!(level.piece_count() <= 10);
            assert_eq!(level.walls().len() as u32, 2 * width + height - 2);
            assert!(10 * covered(&level) >= 7 * (width - 1) * (height - 2));
        }
    }
}

#[test]
fn slide_levels_have_the_length_and_the_walls() {
    let cases = [
        (Kind::RushHour, 30..=35, 0),
        (Kind::RushHour, 12..=12, 2),
        (Kind::Klotski, 100..=140, 0),
        (Kind::Klotski, 20..=30, 1),
    ];
    for (kind, moves, walls) in cases {
        for level in pack(&Request::new(kind).length(moves.clone()).walls(walls).count(2)) {
            assert!(moves.contains(&length(&level)));
            assert_eq!(level.walls().len() as u32, walls);
        }
    }
}

#[test]
fn a_ramp_rises_from_end_to_end() {
    let arrows = pack(&Request::new(Kind::Arrows).depth(10..=29).count(20).ramp(true));
    assert_eq!(arrows.iter().map(depth).collect::<Vec<_>>(), (10..=29).collect::<Vec<_>>());
    let cars = pack(&Request::new(Kind::RushHour).length(5..=7).count(6).ramp(true));
    assert_eq!(cars.iter().map(length).collect::<Vec<_>>(), [5, 5, 6, 6, 7, 7]);
}

#[test]
fn a_crowded_pack_has_no_duplicate_and_each_level_comes_back_from_its_meta() {
    let request = Request::new(Kind::Arrows).size(3, 3).seed(u64::MAX);
    let levels = pack(&request.clone().count(14));
    assert_eq!(levels.iter().map(Fingerprint::of).collect::<HashSet<_>>().len(), 14);
    assert!(levels.iter().any(|level| !level.meta().unwrap().contains(r#""redraw":0"#)));
    assert_eq!(pack(&request.count(9)), levels[..9]);
    let ramp = Request::new(Kind::Blocks).mask(heart()).size(16, 16).depth(8..=14).ramp(true);
    for level in levels.into_iter().chain(pack(&ramp.fill(0.85).count(4))) {
        assert_eq!(regenerate(level.meta().unwrap()).unwrap(), level);
    }
}

#[test]
fn an_unmet_request_names_the_constraint_and_the_nearest_value() {
    let missed = |request: Request| {
        let unmet = make(&request).unwrap_err();
        let [miss] = unmet.misses[..] else { panic!("{unmet}") };
        (miss.constraint, miss.nearest)
    };
    let tiny = || Request::new(Kind::Arrows).size(2, 2);
    assert_eq!(missed(tiny().snake_length(3..=3).fill(1.0)), (Constraint::Fill, 0.75));
    assert_eq!(missed(tiny().snake_length(2..=2).depth(9..=9)), (Constraint::Depth, 1.0));
    assert_eq!(missed(tiny().links(3)), (Constraint::Links, 0.0));
    assert_eq!(missed(tiny().count(1000)).0, Constraint::Count);
    assert_eq!(missed(Request::new(Kind::RushHour).walls(u32::MAX)), (Constraint::Walls, 30.0));
}

#[test]
fn a_request_reads_from_json() {
    let read = serde_json::from_str::<Request>;
    let json = r###"{"kind": "blocks", "size": [9, 9], "depth": [3, 5], "fill": 0.5,
        "directions": "lu", "seed": "18446744073709551615", "mask": ["#.", "##"]}"###;
    let request = Request::new(Kind::Blocks).size(9, 9).depth(3..=5).fill(0.5).seed(u64::MAX);
    let left_up = Directions::from(Direction::Left).and(Direction::Up);
    assert_eq!(read(json).unwrap(), request.directions(left_up).mask("#.\n##".parse().unwrap()));
    assert!(read(r#"{"kind": "arrows", "dept": [1, 2]}"#).is_err());
}
