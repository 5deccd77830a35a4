//! Boards and plays as text for a terminal.

use slideout::render::{Picture, Terminal};
use slideout::{Cell, Game, Level, Move, PieceSpec};
use unicode_width::UnicodeWidthStr;

use crate::common;
use crate::common::simulation::{Mix, random_level};

fn plain(columns: usize, rows: usize) -> Terminal {
    Terminal::new(columns, rows).colour(false)
}

fn demo() -> Level {
    r#"{"width": 4, "height": 3, "walls": [[3, 1]],
        "pieces": [{"id": "a", "path": [[1, 1], [0, 1], [0, 2]]}, {"id": "b", "cells": [[0, 0], [1, 0]]}],
        "deflectors": [{"cell": [2, 1], "direction": "U", "once": true}]}"#
        .parse()
        .unwrap()
}

#[test]
fn a_board_reads_without_colour() {
    let expected = "\
╭────────────╮
│b→  b  ·  · │
│ ┏━━►  ⇡ ▓▓▓│
│ a  ·  ·  · │
╰────────────╯
";
    assert_eq!(Picture::new(&demo()).to_terminal(plain(80, 24)).unwrap(), expected);
}

#[test]
fn a_snake_crawls_through_its_deflector() {
    let (level, moves) = (demo(), [Move::tap(0)]);
    let picture = Picture::new(&level);
    let frames: Vec<_> = picture.terminal_frames(plain(80, 24), &moves).unwrap().collect();
    let rows: Vec<&str> = frames[1].text.lines().collect();
    assert_eq!(rows[1..3], ["│b→  b  ▲  · │", "│ ·  a ━┛ ▓▓▓│"]);
    assert!(frames.iter().all(|frame| frame.frames_in_turn == frames.len()));
    assert!(!frames[frames.len() - 1].text.contains(['⇡', 'a']));
}

#[test]
fn a_board_narrows_and_then_gives_up() {
    let level = demo();
    let width =
        |terminal| Some(Picture::new(&level).to_terminal(terminal)?.lines().next()?.width());
    let widths = [plain(14, 5), plain(13, 5), plain(9, 5), plain(80, 4)].map(width);
    assert_eq!(widths, [Some(14), Some(10), None, None]);
}

#[test]
fn labels_cannot_act_on_the_terminal_or_bend_its_columns() {
    for id in ["\x1b[2J", "\n", "中文", "a label that is far too long", "e\u{301}", "👩‍🔬x"]
    {
        let mut builder = Level::builder(2, 1);
        builder.piece(PieceSpec::rigid(id, &[Cell::new(0, 0)]));
        let level = builder.build().unwrap();
        for columns in 6..20 {
            let text = Picture::new(&level).to_terminal(plain(columns, 3)).unwrap();
            let widths: Vec<usize> = text.lines().map(UnicodeWidthStr::width).collect();
            assert!(!text.contains('\x1b') && widths == [widths[0]; 3], "{text}");
        }
    }
}

#[test]
fn each_move_ends_on_the_board_of_a_game() {
    let mix = Mix {
        side: 8,
        pieces: 9,
        snakes: 0.5,
        deflectors: 5,
        once: 0.6,
        links: 0.2,
        choices: 0.3,
        walls: 1,
        longest: 5,
    };
    let (mut rng, terminal, mut compared) = (common::rng(5), Terminal::new(200, 50), 0);
    for _ in 0..100 {
        let level = random_level(&mut rng, mix);
        let (mut game, mut boards) = (Game::new(&level), Vec::new());
        while let Some(&piece) = game.free_pieces().first() {
            game.play(&Move::tap(piece)).unwrap();
            boards.push(Picture::of_game(&game).to_terminal(terminal).unwrap());
        }
        let picture = Picture::new(&level);
        let frames: Vec<_> = picture.terminal_frames(terminal, game.moves()).unwrap().collect();
        let ends = frames.chunk_by(|a, b| a.turn == b.turn).map(|turn| &turn[turn.len() - 1].text);
        assert!(ends.eq(&boards));
        compared += boards.len();
    }
    assert!(compared > 100, "{compared}");
}
