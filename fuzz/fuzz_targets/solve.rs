//! Parse, solve, verify: whatever is accepted gets an answer that the plain rules confirm.
#![no_main]

use slideout::format::{LevelReader, ReadOptions, read_moves, write_moves};
use slideout::{
    Budget, Cell, DeadEnds, Deflector, Direction, Directions, Level, Metric, Move, Options,
    Outcome, OwnBody, PieceSpec, Proof, Replay, Rule, Target, Verdict, check, solve, verify,
};
use slideout_fuzz::{check_round_trips, pick};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let metric = pick(data, &[Metric::Moves, Metric::Slides, Metric::Steps]);
    let options = Options::default().metric(metric).budget(Budget::default().max_states(500));
    let parsed = LevelReader::new(data, ReadOptions::default())
        .take(2)
        .filter_map(|text| Some(text.parse_fully().ok()?.level));
    for level in parsed.chain(assemble(data)) {
        check_round_trips(&level);
        let outcome = solve(&level, &options);
        confirm(&level, &outcome);
        if level.rule() == Rule::Slide {
            let any = solve(&level, &options.clone().any(true));
            confirm(&level, &any);
            assert_agree(&outcome, &any);
            if let (Some(best), Some(any)) = (outcome.solution(), any.solution()) {
                let (best, found) =
                    (metric.length(&level, &best.moves), metric.length(&level, &any.moves));
                assert!(best <= found && (best == found || !any.optimal));
            }
        } else {
            confirm_report(&level, &options, &outcome);
        }
    }
});

fn assert_agree(a: &Outcome, b: &Outcome) {
    let verdicts = [a.verdict(), b.verdict()];
    assert!(verdicts[0] == verdicts[1] || verdicts.contains(&Verdict::Unknown), "{a:?} {b:?}");
}

fn confirm(level: &Level, outcome: &Outcome) {
    match outcome {
        Outcome::Solved(solution) => {
            assert_eq!(verify(level, &solution.moves), Replay::Won);
            let read = read_moves(level, &write_moves(level, &solution.moves)).unwrap();
            assert_eq!(verify(level, &read), Replay::Won);
        }
        Outcome::Unsolvable(Proof::Jam(jam)) => {
            assert_eq!(stuck_after(level, &jam.cleared), jam.stuck)
        }
        _ => {}
    }
}

fn confirm_report(level: &Level, options: &Options, outcome: &Outcome) {
    let report = check(level, options);
    assert_agree(outcome, &report.outcome);
    if let Some(DeadEnds::Yes(moves)) = &report.dead_ends {
        stuck_after(level, moves);
    }
    for mend in report.mends {
        assert_ne!(solve(&mend.apply(level).unwrap(), options).verdict(), Verdict::Unsolvable);
    }
}

/// The pieces that remain after legal `moves`, none of which may be free.
fn stuck_after(level: &Level, moves: &[Move]) -> Vec<usize> {
    let Replay::StopsShort { unfinished, .. } = verify(level, moves) else {
        panic!("these moves should be legal and stop short: {moves:?}");
    };
    for &piece in unfinished.iter().take(16) {
        let longer = [moves, &[Move::tap(piece)]].concat();
        assert!(matches!(verify(level, &longer), Replay::Illegal { .. }), "{longer:?}");
    }
    unfinished
}

/// A small level from any bytes: mutated text seldom stays valid while it mixes the mechanics.
fn assemble(data: &[u8]) -> Option<Level> {
    let (&[size, flags], records) = data.split_first_chunk()?;
    let (width, height) = (1 + u32::from(size % 10), 1 + u32::from(size / 10 % 10));
    let rule = if flags & 1 == 0 { Rule::Exit } else { Rule::Slide };
    let mut builder = Level::builder(width, height);
    builder.rule(rule).own_body(if flags & 2 == 0 { OwnBody::Passes } else { OwnBody::Blocks });
    let cell = |byte: u8| Cell::new(u32::from(byte & 15) % width, u32::from(byte >> 4) % height);
    let direction = |bits: u8| Direction::ALL[usize::from(bits & 3)];
    for (index, &[kind, place, shape, extra]) in records.as_chunks().0.iter().take(20).enumerate() {
        let mut cells = vec![cell(place)];
        for turn in 0..kind >> 6 {
            let ((dx, dy), last) = (direction(shape >> (2 * turn)).delta(), cells[cells.len() - 1]);
            cells.push(Cell::new(last.x.wrapping_add_signed(dx), last.y.wrapping_add_signed(dy)));
        }
        let id = index.to_string();
        let directions = Directions::from(direction(extra)).and(direction(shape >> 6));
        let rigid = PieceSpec::rigid(&id, &cells);
        let snake = PieceSpec::snake(&id, &cells);
        let link = ["a", "b"][usize::from(extra >> 7)];
        let mut changed = builder.clone();
        match (kind & 7, rule) {
            (0, _) => changed.wall(cell(place)),
            (1, _) => changed.piece(rigid),
            (2, _) => changed.piece(rigid.directions(directions)),
            (3, Rule::Exit) => changed.piece(snake.directions(directions)),
            (4, Rule::Exit) => changed.piece(snake.directions(direction(extra)).link(link)),
            (5, Rule::Exit) => changed.piece(rigid.directions(direction(extra)).link(link)),
            (6, Rule::Exit) => {
                changed.deflector(Deflector::permanent(cell(place), direction(extra)))
            }
            (_, Rule::Exit) => changed.deflector(Deflector::once(cell(place), direction(extra))),
            (3, _) => changed.piece(rigid.target(Target::Out)),
            (4, _) => changed.piece(rigid.directions(directions).target(Target::Out)),
            _ => changed.piece(rigid.target(Target::Cell(cell(extra)))),
        };
        if changed.clone().build().is_ok() {
            builder = changed;
        }
    }
    builder.build().ok()
}
