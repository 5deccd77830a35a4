//! The levels of several files, as one stream.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use slideout::format::{LevelReader, LevelText, ReadOptions};

use crate::input;
use crate::status::Failure;

/// The text of a level, and where it came from.
pub struct Entry {
    /// What messages call its file.
    pub source: Arc<str>,
    /// Its place among all levels, from 1.
    pub number: usize,
    /// Whether it is known to be the only level.
    pub is_alone: bool,
    pub text: LevelText,
}

/// Each file is opened in its turn; one that cannot be gives a failure and does not stop the rest.
///
/// With `spot_lone`, the first level is held back until it is known whether a second follows.
pub fn entries(
    files: &[PathBuf],
    options: ReadOptions,
    spot_lone: bool,
) -> impl Iterator<Item = Result<Entry, Failure>> + Send {
    let paths =
        files.iter().map(PathBuf::as_path).chain(files.is_empty().then_some(Path::new("-")));
    // A later file may be the output, to which the answers for earlier ones would be added.
    let clash = paths.clone().find_map(|path| input::claim(Some(path)).err());
    let paths = paths.take(if clash.is_some() { 0 } else { usize::MAX });
    let texts = paths.flat_map(move |path| {
        let (opened, failure) = match input::open(Some(path)) {
            Ok(source) => (Some(source), None),
            Err(failure) => (None, Some(Err(failure))),
        };
        let texts = opened.into_iter().flat_map(move |source| {
            let name: Arc<str> = source.name.into();
            LevelReader::new(source.reader, options).map(move |text| Ok((name.clone(), text)))
        });
        texts.chain(failure)
    });
    let (mut texts, mut number) = (texts.chain(clash.map(Err)).peekable(), 0);
    std::iter::from_fn(move || {
        Some(texts.next()?.map(|(source, text)| {
            number += 1;
            let is_alone = spot_lone && number == 1 && texts.peek().is_none();
            Entry { source, number, is_alone, text }
        }))
    })
}
