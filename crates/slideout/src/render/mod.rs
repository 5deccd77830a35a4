//! Pictures of levels, plays and routes, as SVG or as text for a terminal.
//!
//! ```
//! use slideout::render::Picture;
//! use slideout::{Cell, Level, Move, PieceSpec};
//!
//! let mut builder = Level::builder(3, 1);
//! builder.piece(PieceSpec::rigid("a", &[Cell::new(0, 0), Cell::new(1, 0)]));
//! let level = builder.build()?;
//!
//! let picture = Picture::new(&level).title("One block");
//! assert!(picture.to_svg().contains(r#"<g class="piece" data-piece="0">"#));
//! assert!(picture.animate(&[Move::tap(0)])?.svg.contains("<animateTransform"));
//! # Ok::<(), slideout::Error>(())
//! ```

mod block;
mod blockers;
mod board;
mod glyphs;
mod marks;
mod motion;
mod outline;
mod overview;
mod page;
mod palette;
mod path;
mod piece;
mod playback;
mod route;
mod scene;
mod shape;
mod sheet;
mod snake;
mod svg;
mod terminal;
mod timeline;

use blockers::Blockers;
use page::{Heading, Page, Setting};
use path::{CELL, Point};
pub use playback::Animation;
pub use route::route;
use scene::Scene;
pub use sheet::Sheet;
pub use terminal::{Frame, Terminal};
use timeline::Timeline;

use crate::rules::Position;
use crate::{Blocker, Game, Jam, Level};

/// The room around a board, in the picture's units.
const MARGIN: i32 = CELL / 2;
/// The most dots along a side of an overview.
const OVERVIEW_RESOLUTION: u32 = 1024;

/// A position to be drawn, with its heading and what is to be marked on it.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    level: &'a Level,
    position: Option<&'a Position>,
    colours: Vec<u8>,
    heading: Heading,
    blockers: Blockers<'a>,
}

impl<'a> Picture<'a> {
    /// The start of a level.
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            position: None,
            colours: palette::assign(level),
            heading: Heading::default(),
            blockers: Blockers::default(),
        }
    }

    /// A game as it stands. Each piece keeps the colour and the index that it started with.
    ///
    /// Its SVG is meant to stand inline in a page, and has no style sheet.
    pub fn of_game(game: &'a Game) -> Self {
        Self { position: Some(game.position()), ..Self::new(game.position().level()) }
    }

    /// Writes a title above the board.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.heading.title = title.into();
        self
    }

    /// Writes a quieter line below the title.
    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.heading.note = note.into();
        self
    }

    /// Marks the ring of a jam, and fades the pieces that can leave.
    #[must_use]
    pub fn jam(mut self, jam: &'a Jam) -> Self {
        self.blockers.add_jam(jam);
        self
    }

    /// Marks a piece's way to what stops it.
    #[must_use]
    pub fn blocker(mut self, blocker: Blocker) -> Self {
        self.blockers.add(blocker);
        self
    }

    /// The picture as an SVG document.
    ///
    /// A level of more than 20,000 pieces and deflectors, or 250,000 filled cells, is drawn as an
    /// overview: flat colours, without outlines or labels.
    pub fn to_svg(&self) -> String {
        let (scene, mut drawing) = (self.scene(), String::new());
        if overview::is_needed(scene) {
            overview::draw(&mut drawing, scene, &self.blockers, OVERVIEW_RESOLUTION);
        } else {
            board::draw(&mut drawing, scene, &self.blockers, &Timeline::default(), true);
        }
        overview::circle_specks(&mut drawing, scene, &self.blockers);
        let setting = if self.position.is_some() { Setting::Inline } else { Setting::Alone };
        self.document(&drawing, setting)
    }

    fn scene(&self) -> Scene<'_> {
        Scene { level: self.level, position: self.position, colours: &self.colours }
    }

    fn document(&self, drawing: &str, setting: Setting) -> String {
        let (size, side) = (self.scene().size(), f64::from(self.scene().side()));
        // Small boards are enlarged, and large ones keep legible labels up to 2000 pixels.
        let cell_pixels = (880.0 / side).clamp(22.0, 56.0).min(2000.0 / side);
        let scale = cell_pixels / f64::from(CELL);
        let em = (20.0 / scale).max(side * 0.7) as i32;
        let margin = if self.scene().side() > 64 { em } else { MARGIN };
        let page = Page::new(&self.heading, size, margin, em);
        let (Point { x, y }, columns, rows) =
            (page.origin, self.level.width(), self.level.height());
        let hooks = format!(
            " data-cell-size=\"{CELL}\" data-origin-x=\"{x}\" data-origin-y=\"{y}\" \
             data-columns=\"{columns}\" data-rows=\"{rows}\""
        );
        page.document(drawing, scale, &hooks, setting)
    }
}
