//! What stands between the cells of a row.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::words::{is_space, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Each character is a cell.
    None,
    /// Any run of white space.
    Spaces,
    /// A comma, a semicolon or a tab. Fields may be quoted or empty.
    Mark(u8),
}

impl Separator {
    /// The separator that one row suggests.
    pub(crate) fn of_row(row: &str) -> Self {
        let row = trim(row);
        let mark = b",;\t".iter().find(|mark| row.as_bytes().contains(mark));
        match mark {
            Some(&mark) => Self::Mark(mark),
            None if row.contains(is_space) => Self::Spaces,
            None => Self::None,
        }
    }

    /// The separator that most rows suggest, so that the odd row is the one blamed. A tie goes to
    /// the later row, as the first may be a title.
    pub(super) fn of_rows(rows: &[&str]) -> Self {
        let mut votes =
            [Self::None, Self::Spaces, Self::Mark(b','), Self::Mark(b';'), Self::Mark(b'\t')]
                .map(|separator| (separator, 0, 0));
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| !trim(row).is_empty()) {
            let separator = Self::of_row(row);
            for vote in votes.iter_mut().filter(|vote| vote.0 == separator) {
                *vote = (separator, vote.1 + 1, index);
            }
        }
        let [.., (tab, inner_tabs, _)] = votes;
        let winner = votes.into_iter().rev().max_by_key(|&(_, count, last)| (count, last));
        match winner.map_or(Self::None, |vote| vote.0) {
            // A row with one filled cell has tabs only around it.
            Self::None | Self::Spaces if has_tab_columns(rows, inner_tabs > 0) => tab,
            separator => separator,
        }
    }

    /// The cells of a row, without quotes and padding.
    pub(crate) fn cells(self, row: &str) -> Cells<'_> {
        let (rest, lengths) = match self {
            Self::Mark(mark) => {
                (row, row.contains('"').then(|| field_lengths(row, mark).into_iter()))
            }
            _ => (trim(row), None),
        };
        Cells { separator: self, rest: Some(rest), lengths }
    }

    /// The number of cells in a row.
    pub(super) fn width(self, row: &str) -> usize {
        match self {
            Self::None if row.is_ascii() => trim(row).len(),
            Self::Mark(mark) if !row.contains('"') => {
                1 + memchr::memchr_iter(mark, row.as_bytes()).count()
            }
            _ => self.cells(row).count(),
        }
    }
}

/// The length of each CSV field but the last, with its quotes. The parser's own copy of a field
/// is not used, since only a slice of the row can be shown in an error.
fn field_lengths(row: &str, mark: u8) -> Vec<u32> {
    let (mut parser, mut copy) = (ReaderBuilder::new().delimiter(mark).build(), [0; 64]);
    let (mut lengths, mut start, mut end) = (Vec::new(), 0, 0);
    while end < row.len() {
        let (result, read, _) = parser.read_field(&row.as_bytes()[end..], &mut copy);
        end += read;
        if result == (ReadFieldResult::Field { record_end: false }) {
            lengths.push((end - 1 - std::mem::replace(&mut start, end)) as u32);
        }
    }
    lengths
}

/// A line that is one field, without the quotes and the empty fields that a spreadsheet adds.
pub(crate) fn unpadded(line: &str) -> &str {
    let line = trim(line);
    if line.ends_with('"')
        && let Some(mark) = line.bytes().rfind(|byte| b",;\t".contains(byte))
        && let mut cells = Separator::Mark(mark).cells(line)
        && let Some(first) = cells.next()
        && cells.all(str::is_empty)
    {
        return first;
    }
    unquote(line.trim_end_matches(|c| matches!(c, ',' | ';') || is_space(c)))
}

/// A `part` of the first field of `line`. Within a quoted field, a spreadsheet doubles each quote.
pub(super) fn undoubled(line: &str, part: &str) -> String {
    if trim(line).starts_with('"') { part.replace("\"\"", "\"") } else { part.to_owned() }
}

/// Whether tabs around the rows' text stand for empty cells rather than for indentation.
fn has_tab_columns(rows: &[&str], inner_tabs: bool) -> bool {
    let tabs = |text: &str| text.bytes().filter(|&byte| byte == b'\t').count();
    let indent = |row: &str| tabs(&row[..row.len() - row.trim_start().len()]);
    let Some(last) = rows.iter().rfind(|row| !trim(row).is_empty()) else {
        return rows.iter().any(|row| tabs(row) > 0);
    };
    let mut filled = rows.iter().filter(|row| !trim(row).is_empty());
    // The first line may be a title.
    let mut body = filled.clone().skip(usize::from(filled.clone().count() > 2));
    tabs(last) > 0
        && body.all(|row| tabs(row) == tabs(last))
        && (inner_tabs
            || filled.clone().all(|row| trim(row).chars().count() == 1)
            || filled.any(|row| tabs(row) == tabs(last) && indent(row) != indent(last)))
}

#[derive(Clone)]
pub(crate) struct Cells<'a> {
    separator: Separator,
    rest: Option<&'a str>,
    /// Only for a row with quotes, within which a mark does not separate.
    lengths: Option<std::vec::IntoIter<u32>>,
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        match self.separator {
            Separator::None => {
                let mut length = rest.chars().next()?.len_utf8();
                // A variation selector only says whether to draw the symbol before it as an emoji.
                let cell = &rest[..length];
                if length > 1 && rest[length..].starts_with(['\u{fe0e}', '\u{fe0f}']) {
                    length += 3;
                }
                let rest = &rest[length..];
                self.rest = Some(rest);
                Some(cell)
            }
            Separator::Spaces => {
                let (cell, rest) = rest.split_at(rest.find(is_space).unwrap_or(rest.len()));
                self.rest = Some(rest.trim_start_matches(is_space));
                (!cell.is_empty()).then(|| unquote(cell))
            }
            Separator::Mark(mark) => {
                let end = match &mut self.lengths {
                    Some(lengths) => lengths.next().map(|length| length as usize),
                    None => rest.bytes().position(|byte| byte == mark),
                };
                self.rest = end.map(|end| &rest[end + 1..]);
                Some(unquote(trim(&rest[..end.unwrap_or(rest.len())])))
            }
        }
    }
}

#[inline]
pub(super) fn unquote(field: &str) -> &str {
    match field.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => trim(&field[1..field.len() - 1]),
        _ => field,
    }
}
