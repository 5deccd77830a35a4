//! The lines of `key: value` above a grid's rows.
//!
//! ```text
//! name: Klotski
//! rule: slide
//! directions: UDLR, B LR
//! targets: A 1,3; B out
//! ```

use std::collections::BTreeMap;

use super::mechanics;
use super::size::Size;
use crate::model::error::Subject;
use crate::text::{
    Document, MAX_TITLES, Table, has_word, is_filler, is_number, key_line, quote, read_name,
    stands_for, title, trim, unknown_key,
};
use crate::{Cell, Direction, Directions, Error, LevelBuilder, PieceSpec, Rule, Target};

/// The keys that are not in [`mechanics::KEYS`].
const KEYS: [&str; 5] = ["name", "rule", "directions", "targets", "colors"];

fn all_keys() -> Vec<&'static str> {
    KEYS.into_iter().chain(mechanics::KEYS.map(|(key, _)| key)).collect()
}

pub(super) fn is_key(word: &str) -> bool {
    word.len() > 3 && all_keys().iter().any(|key| key.eq_ignore_ascii_case(word))
}

/// What the header says of one piece.
#[derive(Default)]
struct Stated {
    directions: Option<Directions>,
    target: Option<Target>,
    colors: Vec<String>,
    /// The label is the first of several directions, as in `L R`, unless a piece has it.
    heads_list: bool,
    /// The piece's index, once the grid has shown it.
    index: Option<usize>,
}

#[derive(Default)]
pub(in crate::format) struct Header<'a> {
    pub(super) name: Option<String>,
    rule: Option<Rule>,
    directions: Option<Directions>,
    pieces: BTreeMap<&'a str, Stated>,
    /// Each item of a key of [`mechanics`], with that key and its example.
    items: Vec<((&'static str, &'static str), &'a str)>,
    /// Whether there is a key other than `name`.
    pub(super) states_game: bool,
    /// Whether the user has said that the cells are arrows.
    pub(super) has_arrows: bool,
    pub(super) size: Option<Size>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Header<'a> {
    pub(in crate::format) fn of_size(size: Size) -> Self {
        Self { size: Some(size), ..Self::default() }
    }

    /// Reads the header, and returns it with the text below it.
    pub(super) fn read(document: Document<'a>) -> Result<(Self, &'a str), Error> {
        let mut header = Self::default();
        let mut body = document.text;
        let (mut titles, mut confirmed) = (Vec::new(), 0);
        for line in document.text.split_inclusive('\n').filter(|line| !is_filler(line)) {
            if let Some((key, value)) = key_line(line) {
                header.add(document, key, value)?;
                (body, confirmed) = (&document.from(line)[line.len()..], titles.len());
            } else if has_word(line) && titles.len() < MAX_TITLES {
                titles.push(line);
            } else {
                // A title right above the rows is for the table to judge.
                if titles.len() > confirmed
                    && Size::read(line).is_some()
                    && !trim(line).trim_end_matches([',', ';']).contains([',', ';', '\t'])
                {
                    (body, confirmed) = (document.from(line), titles.len());
                }
                break;
            }
        }
        titles[..confirmed].iter().for_each(|line| header.add_title(document, title(line)));
        Ok((header, body))
    }

    /// Takes over the title and the warnings of the rows below.
    pub(super) fn add_title_of(&mut self, document: Document<'_>, table: &mut Table<'_>) {
        if let Some(title) = table.title {
            self.add_title(document, title);
        }
        self.warnings.append(&mut table.warnings);
    }

    fn add_title(&mut self, document: Document<'_>, title: &str) {
        let first_word = title.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let starts_like = |key: &&str| {
            key.trim_end_matches('s').eq_ignore_ascii_case(first_word.trim_end_matches('s'))
        };
        // `Doors 1` is a fair title, but `doors = 0,0 U` and `move limit: 5` are keys.
        let assigned = title
            .split_once([':', '='])
            .map(|(start, _)| trim(start).to_lowercase().replace([' ', '-'], "_"));
        let meant = assigned.and_then(|start| {
            all_keys().into_iter().find(|&key| key == start || stands_for(&start, key))
        });
        if let Some(key) = KEYS.into_iter().take(4).find(starts_like).or(meant) {
            let why = format!("read as a title; if it is a key, start it with \"{key}:\"");
            self.warnings.push(document.warning(title, &why));
        }
        match self.name {
            None => self.name = Some(title.to_owned()),
            Some(_) => self.warnings.push(document.warning(title, "skipped, as it is not a row")),
        }
    }

    fn add(&mut self, document: Document<'a>, key: &str, value: &'a str) -> Result<(), Error> {
        let blame = |error| document.blame(value, error);
        self.states_game |= !key.eq_ignore_ascii_case("name");
        match key.to_ascii_lowercase().as_str() {
            // Within a spreadsheet's quoted field, each quote is doubled.
            "name" if document.text[..document.offset(key)].ends_with('"') => {
                set(document, key, &mut self.name, read_name(&value.replace("\"\"", "\"")))
            }
            "name" => set(document, key, &mut self.name, read_name(value)),
            "rule" => set(document, key, &mut self.rule, value.parse().map_err(blame)?),
            "directions" | "direction" => self.add_directions(document, value),
            "targets" | "target" => self.add_targets(document, value),
            "colors" => self.add_colors(document, value),
            lower => {
                let known = mechanics::KEYS.into_iter().find(|known| known.0 == lower);
                let known =
                    known.ok_or_else(|| document.error(key, unknown_key(key, &all_keys())))?;
                let start = self.items.len();
                self.items.extend(mechanics::items(value).map(|item| (known, item)));
                let is_single = !lower.ends_with('s');
                match self.items.iter().filter(|item| is_single && item.0 == known).nth(1) {
                    Some(_) => Err(document.error(key, format!("{} is stated twice", quote(key)))),
                    None if self.items.len() == start => {
                        Err(document.error(key, format!("{} has no value", quote(key))))
                    }
                    None => Ok(()),
                }
            }
        }
    }

    /// Each item is a label and its colors.
    fn add_colors(&mut self, document: Document<'a>, value: &'a str) -> Result<(), Error> {
        for item in value.split([',', ';']).map(trim) {
            let mut words = item.split(['=', ':', ' ', '\t']).filter(|word| !word.is_empty());
            let colors = &mut self.pieces.entry(words.next().unwrap_or(item)).or_default().colors;
            let is_new = colors.is_empty();
            colors.extend(words.map(String::from));
            if !is_new || colors.is_empty() || item.matches(['=', ':']).count() > 1 {
                return Err(document
                    .error(item, "give each piece its colors once, like \"A=red; B=red blue\""));
            }
        }
        Ok(())
    }

    /// Each item is `directions` for all pieces, or `label directions` for one.
    fn add_directions(&mut self, document: Document<'a>, value: &'a str) -> Result<(), Error> {
        let is_word = |word: &str| Direction::from_word(word).is_some();
        let mut label = None;
        for item in value.split([',', ';']).map(trim) {
            let signed = item.split_once(['=', ':']);
            let (first, rest) =
                signed.or_else(|| item.split_once(char::is_whitespace)).unwrap_or((item, ""));
            let (first, rest) = (trim(first), trim(rest));
            let is_list = signed.is_none()
                && item.split_whitespace().all(|word| word.parse::<Direction>().is_ok());
            if is_list && !rest.is_empty() {
                self.pieces.entry(first).or_default().heads_list = true;
            }
            let has_label = !is_list && !rest.is_empty();
            let text = if has_label { rest } else { item };
            let more: Directions = text.parse().map_err(|error| document.blame(text, error))?;
            // `A left, right` goes on with A, but `A LR, UD` speaks of the others.
            if has_label || !is_word(item) {
                label = has_label.then_some(first);
            }
            let slot = match label {
                Some(label) => &mut self.pieces.entry(label).or_default().directions,
                None => &mut self.directions,
            };
            *slot = Some(slot.map_or(more, |known| more.iter().fold(known, Directions::and)));
        }
        Ok(())
    }

    /// Each item is `label x,y` or `label out`, with any punctuation.
    fn add_targets(&mut self, document: Document<'a>, value: &'a str) -> Result<(), Error> {
        let is_mark = |c: char| c.is_whitespace() || ",;:=[]()>".contains(c);
        let mut words = value.split(is_mark).filter(|word| !matches!(*word, "" | "-"));
        let malformed = |place| document.error(place, "write a target as \"A 1,3\" or \"A out\"");
        let mut label = Some(words.next().ok_or_else(|| malformed(value))?);
        while let Some(id) = label {
            let first = words.next().ok_or_else(|| malformed(id))?;
            let target = if first.eq_ignore_ascii_case("out") {
                Target::Out
            } else {
                let number = |word| {
                    str::parse(word).ok().filter(|_| is_number(word)).ok_or_else(|| malformed(word))
                };
                let x = number(first)?;
                Target::Cell(Cell::new(x, number(words.next().ok_or_else(|| malformed(id))?)?))
            };
            if self.pieces.entry(id).or_default().target.replace(target).is_some() {
                return Err(document.error(id, format!("piece {} has a target already", quote(id))));
            }
            label = words.next();
        }
        Ok(())
    }

    /// Gives `builder` all that concerns the whole level.
    pub(super) fn describe(
        &mut self,
        document: Document<'_>,
        builder: &mut LevelBuilder,
    ) -> Result<(), Error> {
        if let Some(name) = self.name.take() {
            builder.name(name);
        }
        if let Some(directions) = self.directions {
            builder.default_directions(directions);
        }
        let has_targets = self.pieces.values().any(|stated| stated.target.is_some());
        builder.rule(self.rule.unwrap_or(if has_targets { Rule::Slide } else { Rule::Exit }));
        self.items.iter().try_for_each(|&(key, item)| mechanics::add(document, key, item, builder))
    }

    /// A piece of the grid, with what the header says of it.
    pub(super) fn piece<'p>(
        &'p mut self,
        index: usize,
        label: &'p str,
        cells: &'p [Cell],
    ) -> PieceSpec<'p> {
        let spec = PieceSpec::rigid(label, cells);
        let Some(stated) = self.pieces.get_mut(label) else {
            return spec;
        };
        stated.index = Some(index);
        let spec = spec.colors(&stated.colors);
        let spec = stated.directions.map_or(spec, |directions| spec.directions(directions));
        stated.target.map_or(spec, |target| spec.target(target))
    }

    /// Where the header first speaks of `subject`.
    pub(super) fn place_of(&self, subject: Subject) -> Option<&'a str> {
        match subject {
            Subject::Piece(index) => self
                .pieces
                .iter()
                .find(|(_, stated)| stated.index == Some(index))
                .map(|(label, _)| *label),
            Subject::Key(key, index) => self
                .items
                .iter()
                .filter(|item| item.0.0 == key)
                .nth(index.unwrap_or(0))
                .map(|item| item.1),
        }
    }

    /// Holds the labels of the header against those that the grid has shown.
    pub(super) fn check_labels(&self, document: Document<'_>) -> Result<(), Error> {
        for (&label, stated) in &self.pieces {
            if stated.index.is_some() && stated.heads_list {
                let why = format!(
                    "{label} is a piece and a direction; write \"{label}=\" before the directions \
                     of that piece, or those of all pieces without spaces"
                );
                return Err(document.error(label, why));
            }
            if stated.index.is_none()
                && (stated.directions.is_some()
                    || stated.target.is_some()
                    || !stated.colors.is_empty())
            {
                let hint = if matches!(label, "X" | "x") { ", where X is a wall" } else { "" };
                let why = format!("there is no piece {} in the grid{hint}", quote(label));
                return Err(document.blame(label, Error::invalid(why)));
            }
        }
        Ok(())
    }
}

fn set<T>(document: Document<'_>, key: &str, slot: &mut Option<T>, value: T) -> Result<(), Error> {
    match slot.replace(value) {
        Some(_) => Err(document.error(key, format!("{} is stated twice", quote(key)))),
        None => Ok(()),
    }
}
