//! A board as a table of short texts: one for each cell, and one for each side and corner of a cell.

use unicode_width::UnicodeWidthStr;

use super::path::Point;
use super::svg::put;

/// Colours are places among a terminal's 256.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Style {
    pub(super) ink: Option<u8>,
    pub(super) background: Option<u8>,
    pub(super) underlined: bool,
}

impl Style {
    pub(super) fn ink(colour: u8) -> Self {
        Self { ink: Some(colour), ..Self::default() }
    }
}

/// The room for each column and row. Odd ones hold cells, and even ones the lines between them.
#[derive(Clone)]
pub(super) struct Layout {
    /// In characters. A line that has nothing to show has none.
    pub(super) widths: Vec<usize>,
    pub(super) shown_rows: Vec<bool>,
}

/// The place in the table of a cell. Those of its sides are one step away.
pub(super) fn slot(cell: Point) -> Point {
    cell * 2 + Point::new(1, 1)
}

pub(super) struct TextGrid<'a> {
    layout: &'a Layout,
    slots: Vec<(String, Style)>,
}

impl<'a> TextGrid<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let count = layout.widths.len() * layout.shown_rows.len();
        Self { layout, slots: vec![Default::default(); count] }
    }

    pub(super) fn width(&self, slot: Point) -> usize {
        self.layout.widths.get(slot.x as usize).copied().unwrap_or(0)
    }

    /// Centres a text in a slot, and cuts it short if it must. A slot off the table takes nothing.
    pub(super) fn set(&mut self, slot: Point, text: &str, style: Style) {
        let (width, mut text) = (self.width(slot), text.to_owned());
        if width == 0 || slot.y as usize >= self.layout.shown_rows.len() {
            return;
        }
        if text.width() > width {
            text = text.chars().take(width - 1).chain(['…']).collect();
        }
        let spare = width.saturating_sub(text.width());
        let text = format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2));
        self.slots[slot.y as usize * self.layout.widths.len() + slot.x as usize] = (text, style);
    }

    /// Fills a slot with one character.
    pub(super) fn fill(&mut self, slot: Point, character: char, style: Style) {
        self.set(slot, &character.to_string().repeat(self.width(slot)), style);
    }

    /// The rows that are shown, each line ended.
    pub(super) fn to_text(&self, coloured: bool) -> String {
        let (mut out, Layout { widths, shown_rows }) = (String::new(), self.layout);
        for (row, _) in self.slots.chunks(widths.len()).zip(shown_rows).filter(|(_, shown)| **shown)
        {
            let mut current = Style::default();
            for (&(ref text, style), &width) in
                row.iter().zip(widths).filter(|(_, width)| **width > 0)
            {
                if coloured && style != std::mem::replace(&mut current, style) {
                    out.push_str(if style.underlined { "\x1b[0;4" } else { "\x1b[0" });
                    style.ink.inspect(|colour| put!(out, ";38;5;{colour}"));
                    style.background.inspect(|colour| put!(out, ";1;48;5;{colour}"));
                    out.push('m');
                }
                put!(out, "{text}{}", " ".repeat(if text.is_empty() { width } else { 0 }));
            }
            out.push_str(if coloured { "\x1b[0m\n" } else { "\n" });
        }
        out
    }
}
