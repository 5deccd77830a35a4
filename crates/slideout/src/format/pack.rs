//! Cuts a stream into the texts of its levels, which can then be parsed anywhere.

use std::io::Read;

use super::{Format, Parsed, ReadOptions, grid, json, rush_hour, rush_hour_csv, sniff};
use crate::text::{Passage, Source, is_filler};
use crate::{Error, Level};

/// The levels of a pack of any size and format, each as soon as its text is complete.
///
/// A broken level does not stop the others. An empty input, a failed read or a level past the
/// limit of 256 MiB gives a last item, whose [`parse`](LevelText::parse) is that error.
///
/// ```
/// use slideout::format::{LevelReader, ReadOptions};
///
/// let pack = "{\"grid\": [\"0.\"\n{\"grid\": [\"1.\"]}\n";
/// let texts: Vec<_> = LevelReader::new(pack.as_bytes(), ReadOptions::default()).collect();
/// assert!(texts[0].parse().is_err());
/// assert_eq!((texts[1].line(), texts[1].parse()?.piece(0).id()), (2, "1"));
/// # Ok::<(), slideout::Error>(())
/// ```
pub struct LevelReader<R> {
    source: Source<R>,
    options: ReadOptions,
    json: json::Splitter,
    /// What the next level's reader should be told of the lines above it.
    warnings: Vec<String>,
    started: bool,
    ended: bool,
}

impl<R: Read> LevelReader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        let (source, json) = (Source::new(input), json::Splitter::default());
        Self { source, options, json, warnings: Vec::new(), started: false, ended: false }
    }

    fn cut(&mut self) -> Result<Option<(Format, Passage)>, Error> {
        let source = &mut self.source;
        let format = match self.options.format {
            Some(format) => format,
            None => {
                let (format, titles) = sniff::format(source)?;
                source.take(titles)?.read(|document| {
                    let lines = document.text.split('\n').filter(|line| !is_filler(line));
                    self.warnings.extend(
                        lines.map(|line| document.warning(line, "skipped, as it is not a level")),
                    );
                });
                *self.options.format.insert(format)
            }
        };
        let passage = match format {
            Format::Json => self.json.next_value(source)?,
            Format::RushHour => rush_hour::cut(source)?,
            Format::Grid | Format::RushHourCsv => grid::cut(source)?,
        };
        if !std::mem::replace(&mut self.started, true) && passage.is_none() {
            return Err(no_level());
        }
        Ok(passage.map(|passage| (format, passage)))
    }
}

pub(super) fn no_level() -> Error {
    Error::syntax("the input holds no level").at(1, 1)
}

impl<R: Read> Iterator for LevelReader<R> {
    type Item = LevelText;

    fn next(&mut self) -> Option<LevelText> {
        if self.ended {
            return None;
        }
        let content = self.cut().transpose();
        self.ended = !matches!(content, Some(Ok(_)));
        let content = content?;
        let line = match &content {
            Ok((_, passage)) => passage.start.line,
            Err(error) => error.location().unwrap_or(self.source.place()).line,
        };
        Some(LevelText {
            content,
            line,
            options: self.options,
            warnings: std::mem::take(&mut self.warnings),
        })
    }
}

/// The text of one level, not yet parsed.
#[derive(Clone, Debug)]
pub struct LevelText {
    content: Result<(Format, Passage), Error>,
    line: u64,
    options: ReadOptions,
    warnings: Vec<String>,
}

impl LevelText {
    /// The line of the input on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its size in bytes.
    pub fn len(&self) -> usize {
        self.content.as_ref().map_or(0, |(_, passage)| passage.bytes.len())
    }

    /// Whether there is no text, as after a failed read.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name that it seems to state, to report a level that cannot be parsed.
    pub fn name(&self) -> Option<String> {
        let (format, passage) = self.content.as_ref().ok()?;
        passage.read(|document| match format {
            Format::Json => json::name(document.text),
            Format::Grid | Format::RushHourCsv => grid::name(document.text),
            Format::RushHour => None,
        })
    }

    /// The level.
    pub fn parse(&self) -> Result<Level, Error> {
        self.parse_fully().map(|parsed| parsed.level)
    }

    /// The level, with the warnings that reading it gave.
    pub fn parse_fully(&self) -> Result<Parsed, Error> {
        self.parse_with(self.options)
    }

    /// As [`parse_fully`](Self::parse_fully), with other options. The format is settled already.
    pub fn parse_with(&self, options: ReadOptions) -> Result<Parsed, Error> {
        let (format, passage) = self.content.as_ref().map_err(Error::clone)?;
        let parse = match format {
            Format::Grid => grid::parse,
            Format::Json => json::parse,
            Format::RushHour => rush_hour::parse,
            Format::RushHourCsv => rush_hour_csv::parse,
        };
        let mut parsed = passage.read(|document| parse(document, options))?;
        parsed.warnings.splice(..0, self.warnings.iter().cloned());
        Ok(parsed)
    }
}
