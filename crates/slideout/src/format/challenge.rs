//! The coding challenge's input: `width height nb_blocks` once, then grid after grid.

use std::io::Read;

use super::grid::{self, Size};
use super::options::ReadOptions;
use super::parsed::Parsed;
use crate::text::{Document, Separator, Source, Table, count, is_filler, trim, unwrap_row};
use crate::{Error, Level, Location};

/// The grids of the challenge's game loop, each as soon as its last line end arrives.
///
/// It ends after its first error, since the next grid's start is then unknown.
///
/// ```
/// use slideout::format::{ChallengeReader, ReadOptions};
///
/// let turns = ChallengeReader::new(&b"4 1 2\nX0.1\nX0..\n"[..], ReadOptions::default());
/// let pieces: Vec<usize> = turns.map(|turn| turn.unwrap().level.piece_count()).collect();
/// assert_eq!(pieces, [2, 1]);
/// ```
#[doc(hidden)]
pub struct ChallengeReader<R> {
    source: Source<R>,
    options: ReadOptions,
    size: Option<Size>,
    ended: bool,
}

impl<R: Read> ChallengeReader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self { source: Source::new(input, options.encoding), options, size: None, ended: false }
    }

    fn read_size(&mut self) -> Result<Size, Error> {
        const EXPECTED: &str = "expected a first line \"width height nb_blocks\"";
        let (_, end) = self.source.next_line(0)?.ok_or_else(|| Error::syntax(EXPECTED).at(1, 1))?;
        self.source.take(end)?.read(|document| {
            let line = trim(document.text.trim_end().rsplit('\n').next().unwrap_or_default());
            let size = Size::read(line).ok_or_else(|| document.error(line, EXPECTED))?;
            size.check().map_err(|error| document.blame(line, error))?;
            Ok(size)
        })
    }

    fn read_grid(&mut self) -> Result<Option<Parsed>, Error> {
        let size = match self.size {
            Some(size) => size,
            None => self.read_size()?,
        };
        self.size = Some(size);
        let (mut end, mut rows) = (0, 0);
        while rows < size.height
            && let Some((start, line_end)) = self.source.next_line(end)?
        {
            // A wrong row is refused at once: its sender may be waiting for an answer.
            let line = String::from_utf8_lossy(&self.source.window()[start..line_end]);
            let row = unwrap_row(&line);
            let fits = Separator::of_row(row).cells(row).count() == size.width;
            (end, rows) = (line_end, rows + 1);
            if !fits {
                break;
            }
        }
        if rows == 0 {
            return Ok(None);
        }
        let passage = self.source.take(end)?;
        let parsed = passage.read(|document| {
            let lines = document.text.split('\n').filter(|line| !is_filler(line)).map(unwrap_row);
            read_rows(document, lines.collect(), size, self.options)
        })?;
        Ok(Some(parsed))
    }
}

impl<R: Read> Iterator for ChallengeReader<R> {
    type Item = Result<Parsed, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let item = self.read_grid().transpose();
        self.ended = !matches!(item, Some(Ok(_)));
        item
    }
}

/// Unlike a file's grid, these rows have no title and no keys above them.
fn read_rows<'a>(
    document: Document<'a>,
    rows: Vec<&'a str>,
    size: Size,
    options: ReadOptions,
) -> Result<Parsed, Error> {
    for row in &rows {
        Table::check_row(document, row, Separator::of_row(row), size.width, "the width is")?;
    }
    if rows.len() != size.height {
        let why = format!(
            "the grid has {}, but the height is {}",
            count(rows.len(), "rows"),
            size.height
        );

        return Err(document.error(rows.get(size.height).copied().unwrap_or(document.end()), why));
    }
    let table = Table::of_rows(document, rows)?;
    size.check_table(document, &table)?;
    grid::read_table(document, table, grid::Header::of_size(size), options)
}

/// The level of the challenge's function. An error's line is the number of its row.
pub(crate) fn grid_from_rows(
    width: usize,
    height: usize,
    rows: &[impl AsRef<str>],
) -> Result<Level, Error> {
    let size = Size { width, height, nb_blocks: usize::MAX };
    size.check()?;
    let mut text = String::new();
    let mut spans = Vec::new();
    for row in rows.iter().take(height + 1) {
        let row = row.as_ref().trim_end_matches(['\r', '\n']);
        spans.push(text.len()..text.len() + row.len());
        text.extend([row, "\n"]);
    }
    let document = Document { text: &text, start: Location { line: 1, column: 1 } };
    let rows = spans.into_iter().map(|span| &text[span]).collect();
    read_rows(document, rows, size, ReadOptions::default()).map(|parsed| parsed.level)
}
