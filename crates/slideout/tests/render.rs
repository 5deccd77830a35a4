//! Pictures as SVG: their hooks, their text, their animations and their size.

use std::collections::HashMap;
use std::time::Duration;

use rand::Rng;
use roxmltree::{Document, Node};
use slideout::render::{Picture, Sheet};
use slideout::{
    Cell, Deflector, Direction, ErrorKind, Game, Level, Move, Options, Outcome, PieceSpec, Proof,
    solve,
};

use crate::common;
use crate::common::simulation::{Mix, random_level};

const MIX: Mix = Mix {
    side: 10,
    pieces: 14,
    snakes: 0.5,
    deflectors: 6,
    once: 0.5,
    links: 0.2,
    choices: 0.3,
    walls: 2,
    longest: 6,
};

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

fn of_class<'a>(root: Node<'a, 'a>, class: &str) -> Vec<Node<'a, 'a>> {
    let has_class = |classes: &str| classes.split(' ').any(|own| own == class);
    root.descendants().filter(|node| node.attribute("class").is_some_and(has_class)).collect()
}

fn index_of(piece: &Node) -> usize {
    piece.attribute("data-piece").unwrap().parse().unwrap()
}

/// The colour of each piece that a picture holds.
fn colours(svg: &str) -> HashMap<usize, String> {
    let document = Document::parse(svg).unwrap();
    let colour = |piece: Node| {
        let shapes = piece.descendants().filter(|node| !node.has_tag_name("text"));
        shapes.filter_map(|node| node.attribute("fill")).next().unwrap().to_owned()
    };
    of_class(document.root(), "piece").into_iter().map(|p| (index_of(&p), colour(p))).collect()
}

/// Legal moves, until none is left.
fn greedy_play(level: &Level) -> Vec<Move> {
    let mut game = Game::new(level);
    while let Some(&piece) = game.free_pieces().last() {
        game.play(&Move::tap(piece)).unwrap();
    }
    game.moves().to_vec()
}

fn attribute_of<'a>(root: Node<'a, 'a>, tag: &str, attribute: &str) -> &'a str {
    let mut tagged = root.descendants().filter(|node| node.has_tag_name(tag));
    tagged.find_map(|node| node.attribute(attribute)).unwrap()
}

#[test]
fn the_hooks_are_as_documented() {
    let level = level(include_str!("../../../examples/showcase.json"));
    let svg = Picture::of_game(&Game::new(&level)).to_svg();
    let document = Document::parse(&svg).unwrap();
    let root = document.root_element();
    let data = ["cell-size", "origin-x", "origin-y", "columns", "rows"]
        .map(|key| root.attribute(format!("data-{key}").as_str()).unwrap());
    assert_eq!(data, ["40", "20", "20", "14", "6"]);
    for class in ["background", "board", "grid", "walls", "link"] {
        assert_eq!(of_class(root, class).len(), 1, "{class}");
    }
    assert_eq!(of_class(root, "piece").len(), level.piece_count());
    let cells = of_class(root, "deflector").into_iter().map(|node| node.attribute("data-cell"));
    assert!(cells.eq(["4,3", "8,2", "13,2"].map(Some)));
    assert!(!svg.contains("<style") && !svg.contains(" id="));
}

#[test]
fn a_game_keeps_colours_and_indices() {
    let mut rng = common::rng(1);
    for _ in 0..50 {
        let level = random_level(&mut rng, MIX);
        let (mut game, mut expected) = (Game::new(&level), colours(&Picture::new(&level).to_svg()));
        for turn in greedy_play(&level) {
            game.play(&turn).unwrap();
            expected.retain(|&piece, _| !game.cells(piece).is_empty());
            let svg = Picture::of_game(&game).to_svg();
            assert_eq!(colours(&svg), expected);
            assert_eq!(svg.matches("data-cell=").count(), game.deflectors().len());
        }
    }
}

#[test]
fn neighbours_differ_in_colour() {
    let mut rng = common::rng(2);
    for _ in 0..40 {
        // Countries that grow at random until they fill the board.
        let mut owners: HashMap<(u32, u32), usize> = HashMap::new();
        let mut countries: Vec<Vec<Cell>> = Vec::new();
        for (x, y) in (0..24_u32).flat_map(|y| (0..24_u32).map(move |x| (x, y))) {
            let before = [(x.wrapping_sub(1), y), (x, y.wrapping_sub(1))][rng.random_range(0..2)];
            let joined = owners.get(&before).copied().filter(|_| rng.random_bool(0.8));
            let owner = joined.unwrap_or(countries.len());
            countries.resize(countries.len().max(owner + 1), Vec::new());
            countries[owner].push(Cell::new(x, y));
            owners.insert((x, y), owner);
        }
        let mut builder = Level::builder(24, 24);
        for (index, cells) in countries.iter().enumerate() {
            builder.piece(PieceSpec::rigid(&index.to_string(), cells));
        }
        let colours = colours(&Picture::new(&builder.build().unwrap()).to_svg());
        for (&(x, y), a) in &owners {
            for b in [(x + 1, y), (x, y + 1)].iter().filter_map(|cell| owners.get(cell)) {
                assert!(a == b || colours[a] != colours[b], "pieces {a} and {b}");
            }
        }
    }
}

#[test]
fn pieces_with_targets_have_colours_of_their_own() {
    let level = level(
        r#"{"rule": "slide", "width": 5, "height": 1, "pieces": [
        {"id": "a", "cells": [[0, 0]], "target": [4, 0]}, {"id": "b", "cells": [[2, 0]]},
        {"id": "c", "cells": [[4, 0]], "target": "out"}]}"#,
    );
    let svg = Picture::new(&level).to_svg();
    assert_eq!([&colours(&svg)[&0], &colours(&svg)[&2]], ["#d55e00", "#0072b2"]);
    assert!(svg.contains(r#"data-target="0""#) && svg.contains(">out</text>"));
}

#[test]
fn names_and_labels_stay_text() {
    let nasty = "<script>&\"]]>\u{0}\u{1b}\u{ffff}\u{202e}";
    let cells: Vec<Cell> = (0..20).map(|x| Cell::new(x, 0)).collect();
    let mut builder = Level::builder(20, 1);
    builder.piece(PieceSpec::rigid(nasty, &cells));
    let (level, moves) = (builder.build().unwrap(), [Move::tap(0)]);
    let picture = Picture::new(&level).title(nasty).note(nasty);
    let mut sheet = Sheet::new();
    sheet.push(&picture).unwrap();
    let (animation, steps) = (picture.animate(&moves).unwrap(), picture.steps(&moves).unwrap());
    for svg in [picture.to_svg(), animation.svg, steps, sheet.to_svg()] {
        let document = Document::parse(&svg).unwrap();
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));
        let shown = r#"<script>&"]]>\u{0}\u{1b}"#;
        assert!(
            document.descendants().filter_map(|node| node.text()).any(|t| t.starts_with(shown))
        );
    }
}

#[test]
fn every_animation_is_sound_smil() {
    let mut rng = common::rng(3);
    for _ in 0..150 {
        let level = random_level(&mut rng, MIX);
        let (moves, picture) = (greedy_play(&level), Picture::new(&level));
        let once = moves.first().map(|turn| picture.animate_move(turn, None).unwrap());
        for animation in once.into_iter().chain([picture.animate(&moves).unwrap()]) {
            let document = Document::parse(&animation.svg).unwrap();
            for node in document.descendants().filter(|node| node.has_attribute("keyTimes")) {
                let list = |name: &str| node.attribute(name).map(|list| list.split(';'));
                let times: Vec<f64> =
                    list("keyTimes").unwrap().map(|t| t.parse().unwrap()).collect();
                assert!(times.is_sorted() && times[0] == 0.0 && times[times.len() - 1] == 1.0);
                assert_eq!(list("values").or(list("keyPoints")).unwrap().count(), times.len());
                assert!(list("keySplines").is_none_or(|list| list.count() == times.len() - 1));
                let duration = format!("{}ms", animation.duration.as_millis());
                assert_eq!(node.attribute("dur"), Some(duration.as_str()));
            }
        }
        Document::parse(&picture.steps(&moves).unwrap()).unwrap();
    }
}

#[test]
fn a_head_follows_its_deflectors_and_uses_them_up() {
    let mut builder = Level::builder(5, 4);
    builder
        .piece(PieceSpec::snake("s", &[Cell::new(1, 2), Cell::new(0, 2)]))
        .deflector(Deflector::once(Cell::new(3, 2), Direction::Up))
        .deflector(Deflector::permanent(Cell::new(3, 0), Direction::Right));
    let svg = Picture::new(&builder.build().unwrap()).animate(&[Move::tap(0)]).unwrap().svg;
    let document = Document::parse(&svg).unwrap();
    // Two cells right, two up, one to the edge and three more, less 16 at each end of a bend.
    assert_eq!(
        attribute_of(of_class(document.root(), "head")[0], "animateMotion", "path"),
        "M60 100h64a16 16 0 0 0 16 -16v-48a16 16 0 0 1 16 -16h144"
    );
    let fades = |node: &Node| node.children().any(|child| child.has_tag_name("animate"));
    assert!(of_class(document.root(), "deflector").iter().map(fades).eq([true, false]));
}

#[test]
fn a_block_stops_at_each_corner_of_its_moves() {
    use Direction::{Down, Left, Right};
    let level = level("rule: slide\nA..\n...\n");
    let moves = [Move::along(0, vec![Right, Right, Down]), Move::tap(0).then_out(Left)];
    let svg = Picture::new(&level).animate(&moves).unwrap().svg;
    assert_eq!(
        attribute_of(Document::parse(&svg).unwrap().root(), "animateTransform", "values"),
        "0 0;0 0;80 0;80 40;80 40;-80 40;-80 40"
    );
    let steps = Picture::new(&level).steps(&moves).unwrap();
    assert_eq!(steps.matches(r#"class="panel""#).count(), 3);
    assert!(["A right 2, down", "A out left", "Solved"].iter().all(|words| steps.contains(words)));
}

#[test]
fn one_move_is_an_overlay_of_the_pieces_that_move() {
    let level = level(include_str!("../../../examples/showcase.json"));
    let mut game = Game::new(&level);
    let picture = Picture::of_game(&game);
    let overlay = picture.animate_move(&Move::tap(8), Some(Duration::from_millis(250))).unwrap();
    assert_eq!(overlay.duration, Duration::from_millis(250));
    assert_eq!(overlay.svg.lines().next(), picture.to_svg().lines().next());
    let document = Document::parse(&overlay.svg).unwrap();
    assert!(of_class(document.root(), "piece").iter().map(index_of).eq([2, 8]));
    assert!(of_class(document.root(), "background").is_empty());

    let refusal = picture.animate_move(&Move::tap(0), None).unwrap_err();
    assert_eq!(picture.animate(&[Move::tap(0)]).unwrap_err().message(), "move 1 is illegal");
    assert_eq!(Err(refusal), game.play(&Move::tap(0)));
}

#[test]
fn a_jam_marks_its_ring() {
    let (mut rng, mut jams) = (common::rng(4), 0);
    for _ in 0..300 {
        let level = random_level(&mut rng, MIX);
        let Outcome::Unsolvable(Proof::Jam(jam)) = solve(&level, &Options::default()) else {
            continue;
        };
        let svg = Picture::new(&level).jam(&jam).to_svg();
        let document = Document::parse(&svg).unwrap();
        let ring: Vec<usize> = of_class(document.root(), "ring").iter().map(index_of).collect();
        assert!(jam.ring.iter().all(|blocker| ring.contains(&blocker.piece)));
        assert_eq!(of_class(document.root(), "blocker").len(), jam.ring.len());
        let mut end = Game::new(&level);
        jam.cleared.iter().for_each(|turn| end.play(turn).unwrap());
        let gone = (0..level.piece_count()).filter(|&piece| end.cells(piece).is_empty());
        let mut clearable =
            Vec::from_iter(of_class(document.root(), "clearable").iter().map(index_of));
        clearable.sort_unstable();
        assert_eq!(clearable, Vec::from_iter(gone));
        assert!(clearable.iter().all(|piece| !jam.stuck.contains(piece)));
        jams += 1;
    }
    assert!(jams > 50, "{jams}");
}

#[test]
fn three_hundred_snakes_stay_light() {
    let mut builder = Level::builder(40, 40);
    for index in 0..300 {
        let path: Vec<Cell> = (0..5).map(|x| Cell::new(index % 8 * 5 + x, index / 8)).collect();
        builder.piece(PieceSpec::snake(&index.to_string(), &path));
    }
    let svg = Picture::new(&builder.build().unwrap()).to_svg();
    assert!(svg.len() < 200_000, "{}", svg.len());
}

#[test]
fn the_size_of_a_picture_follows_the_level_and_not_the_board() {
    let sparse =
        level(r#"{"width": 4096, "height": 4096, "pieces": [{"id": "a", "cells": [[9, 9]]}]}"#);
    let svg = Picture::new(&sparse).to_svg();
    assert!(svg.contains(r#"<circle cx="380" cy="380""#) && svg.len() < 3000, "{svg}");

    let mut builder = Level::builder(4096, 4096);
    for index in 0..30_000 {
        let cell = Cell::new(index % 4096, index / 4096 * 500);
        builder.piece(PieceSpec::rigid(&index.to_string(), &[cell]));
    }
    let crowded = builder.build().unwrap();
    let picture = Picture::new(&crowded);
    let svg = picture.to_svg();
    assert!(svg.contains(r#"data-cells-per-dot="4""#) && svg.len() < 100_000, "{}", svg.len());
    assert_eq!(picture.animate(&[]).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(picture.steps(&[]).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_full_sheet_says_so_and_keeps_what_it_has() {
    let (level, mut sheet) = (level("1."), Sheet::new());
    (0..Sheet::CAPACITY).for_each(|_| sheet.push(&Picture::new(&level)).unwrap());
    assert_eq!(sheet.push(&Picture::new(&level)).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(sheet.to_svg().matches(r#"class="panel""#).count(), Sheet::CAPACITY);
}
