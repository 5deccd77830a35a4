//! Gathers a grid's cells into pieces, in order: numbers by value, then other labels by code point.
//!
//! A hash map would miss the cache once for every cell of a large board. Sorting does not: each
//! run of equal cells gets an integer key that orders it, and only ties look at the label again.

use std::ops::Range;

use crate::Cell;
use crate::text::is_number;

/// Set in the key of a label that is not a number; the rest is the label's first bytes.
const TEXT: u64 = 1 << 63;
/// The key of all numbers too long to be their own key.
const HUGE: u64 = TEXT - 1;
/// The bytes of a label that one key holds.
const KEY_BYTES: usize = 7;
/// How many labels are brought into the cache at a time.
const BATCH: usize = 64;

/// Neighbouring cells of one row.
#[derive(Clone, Copy)]
struct Span {
    x: u16,
    y: u16,
    length: u16,
}

/// A span with one label.
#[derive(Clone, Copy)]
struct Run {
    key: u64,
    label_start: u32,
    label_end: u32,
    span: Span,
}

impl Run {
    fn label(self, labels: &str) -> &str {
        &labels[self.label_start as usize..self.label_end as usize]
    }
}

#[derive(Default)]
pub(super) struct Labels {
    runs: Vec<Run>,
    text: String,
}

impl Labels {
    /// Adds a cell. Cells come row by row, and their coordinates fit 16 bits.
    #[inline]
    pub(super) fn add(&mut self, label: &str, cell: Cell) {
        let key = if is_number(label) {
            label.parse().map_or(HUGE, |value: u64| value.min(HUGE))
        } else {
            text_key(label, 0)
        };
        let (x, y) = (cell.x as u16, cell.y as u16);
        if let Some(run) = self.runs.last_mut()
            && (run.key, run.span.x + run.span.length, run.span.y) == (key, x, y)
            && run.label(&self.text) == label
        {
            run.span.length += 1;
            return;
        }
        let label_start = self.text.len() as u32;
        self.text.push_str(label);
        self.runs.push(Run {
            key,
            label_start,
            label_end: self.text.len() as u32,
            span: Span { x, y, length: 1 },
        });
    }

    /// Calls `visit` with each piece's index, label and cells.
    pub(super) fn for_each_piece(mut self, mut visit: impl FnMut(usize, &str, &[Cell])) {
        self.sort();
        let (labels, spans) = self.gather();
        let (mut cells, mut start) = (Vec::new(), 0);
        for (index, spans) in spans.chunk_by(|a, b| a.0 == b.0).enumerate() {
            cells.clear();
            for &(_, Span { x, y, length }) in spans {
                cells.extend((x..x + length).map(|x| Cell::new(x.into(), y.into())));
            }
            let end = spans[0].0 as usize;
            visit(index, &labels[start..end], &cells);
            start = end;
        }
    }

    /// The labels in order, each once, and each span with the offset at which its label ends.
    fn gather(self) -> (String, Vec<(u32, Span)>) {
        let mut labels = String::with_capacity(self.text.len());
        let mut spans = Vec::with_capacity(self.runs.len());
        let mut last: Option<&Run> = None;
        for batch in self.runs.chunks(BATCH) {
            prefetch(batch, &self.text);
            for run in batch {
                let label = run.label(&self.text);
                if !last
                    .replace(run)
                    .is_some_and(|last| last.key == run.key && last.label(&self.text) == label)
                {
                    labels.push_str(label);
                }
                spans.push((labels.len() as u32, run.span));
            }
        }
        (labels, spans)
    }

    /// Sorts by label, and runs of one label in reading order.
    fn sort(&mut self) {
        let text = self.text.as_str();
        let mut unsorted: Vec<(Range<usize>, usize)> = vec![(0..self.runs.len(), 0)];
        while let Some((range, depth)) = unsorted.pop() {
            let mut start = range.start;
            let runs = &mut self.runs[range];
            runs.sort_unstable_by_key(|run| {
                u128::from(run.key) << 32 | u128::from(run.label_start)
            });
            for tie in runs.chunk_by_mut(|a, b| a.key == b.key) {
                let range = start..start + tie.len();
                start = range.end;
                let length = |run: &Run| (run.label_end - run.label_start) as usize;
                if tie.len() == 1 {
                } else if tie[0].key >= TEXT {
                    let depth = depth + KEY_BYTES;
                    if tie.iter().any(|run| length(run) > depth) {
                        for batch in tie.chunks_mut(BATCH) {
                            prefetch(batch, text);
                            batch
                                .iter_mut()
                                .for_each(|run| run.key = text_key(run.label(text), depth));
                        }
                        unsorted.push((range, depth));
                    }
                } else if tie[0].key == HUGE || tie.iter().any(|run| length(run) != length(&tie[0]))
                {
                    tie.sort_unstable_by_key(|run| {
                        (number_order(run.label(text)), run.label_start)
                    });
                }
            }
        }
    }
}

/// Touches each run's label. In a loop that does nothing else, the misses of the cache overlap.
fn prefetch(runs: &[Run], labels: &str) {
    let last_byte = |run: &Run| labels.as_bytes()[run.label_end as usize - 1];
    std::hint::black_box(runs.iter().map(last_byte).fold(0, u8::wrapping_add));
}

/// The bytes of `label` from `depth` on, as far as a key holds them.
#[inline]
fn text_key(label: &str, depth: usize) -> u64 {
    let bytes = label.as_bytes().get(depth..).unwrap_or_default();
    let bytes = &bytes[..bytes.len().min(KEY_BYTES)];
    let key = bytes.iter().fold(0, |key, &byte| key << 8 | u64::from(byte));
    TEXT | key << (8 * (KEY_BYTES - bytes.len()))
}

fn number_order(label: &str) -> (usize, &str, &str) {
    let digits = label.trim_start_matches('0');
    (digits.len(), digits, label)
}
