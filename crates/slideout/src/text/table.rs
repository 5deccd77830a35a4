//! The rows of a grid, however they were typed, pasted or exported.

use super::separator::{Cells, unquote};
use super::words::{has_word, is_space};
use super::{Document, Separator, count, is_filler, literals, trim};
use crate::Error;
use crate::level::MAX_EXIT_SIDE;

const MAX_SIDE: usize = MAX_EXIT_SIDE as usize;
/// More lines than this are too many rows, whichever of them turn out to be blank or a title.
pub(super) const MAX_LINES: usize = 4 * MAX_SIDE;

/// Rows of equal width, at most 4096 by 4096. What a cell means is the caller's business.
pub(crate) struct Table<'a> {
    /// The line above the rows that could not be one.
    pub(crate) title: Option<&'a str>,
    pub(crate) warnings: Vec<String>,
    pub(crate) width: usize,
    pub(crate) rows: Vec<&'a str>,
    pub(crate) separator: Separator,
}

impl<'a> Table<'a> {
    /// Reads `text`, a slice of `document`. `is_cell` only serves to tell a title from a row.
    pub(crate) fn read(
        document: Document<'a>,
        text: &'a str,
        is_cell: fn(&str) -> bool,
    ) -> Result<Self, Error> {
        if let Some(rows) = literals::rows(document, text) {
            return Self::of_rows(document, rows?);
        }
        let may_be_row = |line: &&str| !is_filler(line) || line.contains('\t');
        let mut rows: Vec<&str> = text.split('\n').filter(may_be_row).take(MAX_LINES + 1).collect();
        check_height(document, &rows, MAX_LINES)?;
        // A spreadsheet may announce its separator.
        if rows.first().is_some_and(|line| matches!(trim(line), "sep=," | "sep=;" | "sep=")) {
            rows.remove(0);
        }
        let mut separator = Separator::of_rows(&rows);
        rows.retain(|row| {
            !is_filler(row) || (separator == Separator::Mark(b'\t') && trim(row).is_empty())
        });
        if let [first, second, ..] = rows[..]
            && has_word(first)
            && (rows.len() == 2 && second.contains('/') || !first.starts_with(['"', '\'']))
            && (second.contains('/')
                || literals::rows(document, rest(document, text, second)).is_some())
        {
            let rest = rest(document, text, second);
            let rows =
                literals::rows(document, rest).unwrap_or_else(|| Ok(split_slashes(&rows[1..])));
            return Ok(Self { title: Some(title(first)), ..Self::of_rows(document, rows?)? });
        }
        if let [row] = rows[..]
            && row.contains('/')
        {
            return Self::of_rows(document, split_slashes(&rows));
        }
        let mut titles = Vec::new();
        while titles.len() < 8 && is_title(&rows, separator, is_cell) {
            titles.push(title(rows.remove(0)));
            separator = Separator::of_rows(&rows);
        }
        let mut table = Self::checked(document, rows, separator, titles.is_empty())?;
        table.title = titles.first().copied();
        for line in titles.iter().skip(1).filter(|line| !line.is_empty()) {
            table.warnings.push(document.warning(line, "skipped, as it is not a row"));
        }
        table.warn_of_gap(document);
        Ok(table)
    }

    /// Takes each of `rows` for a row.
    pub(crate) fn of_rows(document: Document<'a>, rows: Vec<&'a str>) -> Result<Self, Error> {
        let separator = Separator::of_rows(&rows);
        Self::checked(document, rows, separator, false)
    }

    fn checked(
        document: Document<'a>,
        rows: Vec<&'a str>,
        separator: Separator,
        may_have_title: bool,
    ) -> Result<Self, Error> {
        check_height(document, &rows, MAX_SIDE)?;
        let widths: Vec<usize> = rows.iter().map(|row| width(separator, row)).collect();
        let Some(&first) = widths.first() else {
            return Err(document.error(document.text.trim_end(), "the grid has no rows"));
        };
        if let Some(wide) = widths.iter().position(|&width| width > MAX_SIDE) {
            let why = format!("this row is past the limit of {MAX_SIDE} cells");
            return Err(document.blame(rows[wide], Error::limit(why)));
        }
        let Some(odd) = widths.iter().position(|&width| width != first) else {
            return Ok(Self { title: None, warnings: Vec::new(), width: first, rows, separator });
        };
        let first_is_odd = odd == 1 && widths[2..].iter().all(|&width| width == widths[1]);
        if first_is_odd && (rows.len() > 2 || may_have_title && has_word(rows[0])) {
            let mut why = format!(
                "this line has {}, but the rows below it have {}",
                count(first, "cell"),
                widths[1]
            );
            if may_have_title {
                why += "; if it is a row, even it out, and if it is a title, write \"name:\" before it";
            }
            return Err(document.error(trim(rows[0]), why));
        }
        Err(wrong_width(document, rows[odd], separator, first, "the first row has"))
    }

    /// Blank lines are skipped, but where they part groups of rows, these may be several grids.
    fn warn_of_gap(&mut self, document: Document<'a>) {
        let parted = |pair: &&[&str]| {
            document.offset(pair[1]) > document.offset(pair[0]) + pair[0].len() + 1
        };
        let mut gaps = self.rows.windows(2).filter(parted);
        if gaps.clone().count() + 1 < self.rows.len()
            && let Some(pair) = gaps.next()
        {
            let why = "this row and those above the blank line are read as one grid; \
                       a \"name:\" line starts another";
            self.warnings.push(document.warning(pair[1], why));
        }
    }

    /// The cells of row `y`, as slices of the document. An empty field gives an empty string.
    pub(crate) fn cells(&self, y: usize) -> Cells<'a> {
        self.separator.cells(self.rows[y])
    }

    /// Refuses a row that is not as wide as `stated` says: "the first line says".
    pub(crate) fn check_row(
        document: Document<'_>,
        row: &str,
        separator: Separator,
        expected: usize,
        stated: &str,
    ) -> Result<(), Error> {
        if width(separator, row) == expected {
            return Ok(());
        }
        Err(wrong_width(document, row, separator, expected, stated))
    }
}

/// The part of `text` from `line` on.
fn rest<'a>(document: Document<'a>, text: &'a str, line: &str) -> &'a str {
    &text[document.offset(line) - document.offset(text)..]
}

fn split_slashes<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let rows = lines.iter().flat_map(|line| trim(line).trim_matches('`').split_terminator('/'));
    rows.take(MAX_LINES).collect()
}

/// The number of cells, counted no further than just past the limit.
fn width(separator: Separator, row: &str) -> usize {
    separator.cells(row).take(MAX_SIDE + 1).count()
}

fn check_height(document: Document<'_>, rows: &[&str], most: usize) -> Result<(), Error> {
    if rows.len() <= most {
        return Ok(());
    }
    let why = format!("the grid is past the limit of {MAX_SIDE} rows");
    Err(document.blame(rows[MAX_SIDE], Error::limit(why)))
}

fn wrong_width(
    document: Document<'_>,
    row: &str,
    separator: Separator,
    expected: usize,
    stated: &str,
) -> Error {
    let found = count(separator.cells(row).count(), "cell");
    let mut why = format!("this row has {found}, but {stated} {expected}");
    if Separator::of_row(row) != separator && !matches!(separator, Separator::Mark(_)) {
        why += "; separate the cells of all rows alike, and write \".\" for an empty one";
    }
    let end = &row[row.trim_end().len()..];
    document.error(separator.cells(row).nth(expected).unwrap_or(end), why)
}

/// A title without a spreadsheet's padding or Markdown's heading marks.
pub(crate) fn title(line: &str) -> &str {
    let line = unquote(trim(line.trim_end_matches(|c| matches!(c, ',' | ';') || is_space(c))));
    line.trim_start_matches('#').strip_prefix(' ').map_or(line, trim)
}

/// Whether the first of `rows` cannot be a row, not even one with a slip of the finger.
fn is_title(rows: &[&str], separator: Separator, is_cell: fn(&str) -> bool) -> bool {
    let [line, .., last] = *rows else {
        return false;
    };
    let expected = width(separator, last);
    let mut cells = separator.cells(line);
    let all_cells = cells.clone().all(is_cell);
    if separator == Separator::None {
        let visible = cells.filter(|cell| !trim(cell).is_empty()).count();
        let fits = visible == expected || width(separator, line) == expected;
        let has_dot = line.contains('.');
        return !all_cells && if has_word(line) { !(fits && has_dot) } else { !fits && !has_dot };
    }
    if all_cells {
        return width(separator, line) != expected && has_word(line) && !has_word(last);
    }
    let is_padded = cells.clone().skip(1).all(str::is_empty);
    has_word(line)
        && (is_padded || width(separator, line) != expected || !cells.any(|cell| cell == "."))
        && (is_padded || !has_word(last))
}
