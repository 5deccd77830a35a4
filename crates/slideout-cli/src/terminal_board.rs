//! Shows a level, and plays its solution, when standard output is a terminal.

use std::io::{self, IsTerminal, Write};
use std::thread::sleep;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use slideout::render::{Picture, Terminal};
use slideout::{Level, Move, Outcome, Proof};

use crate::interrupt::on_interrupt;
use crate::status;

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[0m\x1b[?25h";
const CLEAR_LINE: &str = "\x1b[K";

/// A still board may scroll, up to this many lines.
const TALLEST_STILL: usize = 100;
const OPENING_HOLD: Duration = Duration::from_millis(800);
const PAUSE: Duration = Duration::from_millis(150);
const LONGEST_STEP: Duration = Duration::from_millis(110);
const LONGEST_MOVE: Duration = Duration::from_millis(700);

/// The terminal on standard output.
pub struct Screen {
    columns: usize,
    rows: usize,
    colour: bool,
    animate: bool,
}

impl Screen {
    /// `None` where output is piped, and so stays plain.
    pub fn open(animate: bool) -> Option<Self> {
        let stdout = io::stdout();
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if !stdout.is_terminal() || is_dumb {
            if animate {
                status::note("--animate needs a terminal; `render --solution` writes an animation");
            }
            return None;
        }
        let size = terminal_size::terminal_size().map(|(columns, rows)| (columns.0, rows.0));
        let (columns, rows) = size.unwrap_or((80, 24));
        let colour = AutoStream::choice(&stdout) != ColorChoice::Never;
        Some(Self { columns: columns.into(), rows: rows.into(), colour, animate })
    }

    /// Shows the board, and plays the solution on it if that was asked for. Flush what was
    /// written to standard output first.
    pub fn show(&self, level: &Level, outcome: &Outcome) -> io::Result<()> {
        let (width, height) = (level.width() as usize, level.height() as usize);
        let rows = self.rows.max(TALLEST_STILL);
        // The first test spares a huge level the work of colouring it.
        let picture = (width < self.columns && height < rows).then(|| match outcome {
            Outcome::Unsolvable(Proof::Jam(jam)) => Picture::new(level).jam(jam),
            _ => Picture::new(level),
        });
        let board = picture.as_ref().and_then(|picture| picture.to_terminal(self.room(rows)));
        let (Some(picture), Some(board)) = (picture, board) else {
            status::note(format!(
                "a {width} x {height} board does not fit here; `render` draws it"
            ));
            return Ok(());
        };
        // Cursor movements must get through even where colour is off.
        let mut out = AutoStream::always(io::stdout());
        out.write_all(board.as_bytes())?;
        match outcome.solution().filter(|_| self.animate) {
            Some(solution) => self.play(&mut out, &picture, &solution.moves),
            None => out.flush(),
        }
    }

    fn room(&self, rows: usize) -> Terminal {
        Terminal::new(self.columns, rows).colour(self.colour)
    }

    /// Plays `moves` over the board that was just written.
    fn play(&self, out: &mut impl Write, picture: &Picture<'_>, moves: &[Move]) -> io::Result<()> {
        // The line below the board counts the moves.
        let Some(frames) = picture.terminal_frames(self.room(self.rows.saturating_sub(1)), moves)
        else {
            status::note("the board is too tall to animate here; `render --solution` does it");
            return Ok(());
        };
        on_interrupt(|| {
            // The lock is never given back, so that no frame follows.
            let mut stdout = io::stdout().lock();
            let _ = writeln!(stdout, "{SHOW_CURSOR}");
            std::mem::forget(stdout);
        });
        write!(out, "{HIDE_CURSOR}")?;
        out.flush()?;
        let mut last_turn = None;
        for frame in frames {
            sleep(match last_turn.replace(frame.turn) {
                None => OPENING_HOLD,
                Some(turn) if turn != frame.turn => PAUSE,
                Some(_) => LONGEST_STEP.min(LONGEST_MOVE / frame.frames_in_turn as u32),
            });
            let (lines, turn) = (frame.text.lines().count(), frame.turn + 1);
            let text =
                format!("\r\x1b[{lines}A{}{turn} of {}{CLEAR_LINE}", frame.text, moves.len());
            out.write_all(text.as_bytes())?;
            out.flush()?;
        }
        write!(out, "\r{CLEAR_LINE}{SHOW_CURSOR}")?;
        out.flush()
    }
}
