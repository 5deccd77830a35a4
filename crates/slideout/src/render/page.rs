//! The document around a drawing: its size, background and heading.

use super::colour::{DARK_STYLE, FAINT_INK, INK, PAPER};
use super::path::Point;
use super::svg::{Escaped, Fitted, number, put};

/// The words above a drawing: a title, and a quieter note below it. Either may be empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Heading {
    pub(super) title: String,
    pub(super) note: String,
}

impl Heading {
    /// Its lines, each with its attributes, fitted to `room` at a font size of about `em`.
    fn lines(&self, room: i32, em: i32) -> impl Iterator<Item = (Fitted, String)> {
        let (room, em) = (f64::from(room), f64::from(em));
        let title = (&self.title, em, format!(r#"class="caption" fill="{INK}""#));
        let quiet = format!(r#"class="note" fill="{FAINT_INK}" font-weight="400""#);
        let lines = [title, (&self.note, em * 0.8, quiet)].into_iter();
        lines.filter(|line| !line.0.is_empty()).map(move |(text, size, attributes)| {
            (Fitted::new(text, room, size * 0.75, size), attributes)
        })
    }

    /// The width and height that it takes, given at most `room` across.
    pub(super) fn size(&self, room: i32, em: i32) -> Point {
        self.lines(room, em).fold(Point::default(), |size, (line, _)| {
            Point::new(size.x.max(line.width.ceil() as i32 + 1), size.y + line_height(em))
        })
    }

    /// Writes it below the point `top`, centred on it.
    pub(super) fn write(&self, out: &mut String, top: Point, room: i32, em: i32) {
        for ((line, attributes), index) in self.lines(room, em).zip(0..) {
            let y = top.y + line_height(em) * index + line_height(em) / 2;
            line.write(out, top.x.into(), y.into(), attributes);
        }
    }
}

fn line_height(em: i32) -> i32 {
    em * 13 / 10
}

/// Where a document is to be shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// As a file or an image.
    Alone,
    /// Within a page, whose style sheet decides on dark colours.
    Inline,
    /// Within a page and over another picture, so without background or heading.
    Overlay,
}

/// A document that holds one drawing under a heading.
pub(super) struct Page<'a> {
    heading: &'a Heading,
    /// The font size of the heading.
    em: i32,
    margin: i32,
    size: Point,
    /// Where the drawing's top-left corner lies.
    pub(super) origin: Point,
}

impl<'a> Page<'a> {
    pub(super) fn new(heading: &'a Heading, drawing: Point, margin: i32, em: i32) -> Self {
        let words = heading.size(drawing.x.max(26 * em), em);
        let top = margin + if words.y > 0 { words.y + em / 3 } else { 0 };
        let size = Point::new(drawing.x.max(words.x) + 2 * margin, top + drawing.y + margin);
        Self { heading, em, margin, size, origin: Point::new((size.x - drawing.x) / 2, top) }
    }

    /// The whole document, at `scale` pixels to a unit.
    ///
    /// `hooks` are further attributes of the root.
    pub(super) fn document(
        &self,
        drawing: &str,
        scale: f64,
        hooks: &str,
        setting: Setting,
    ) -> String {
        let (size, origin) = (self.size, self.origin);
        let pixels = |units: i32| number((f64::from(units) * scale).round().max(1.0));
        let mut out = String::with_capacity(drawing.len() + 2048);
        put!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" class="slideout" role="img" "#);
        put!(
            out,
            r#"width="{}" height="{}" viewBox="0 0 {size}"{hooks} "#,
            pixels(size.x),
            pixels(size.y)
        );
        out.push_str(r#"fill="none" stroke-linecap="round" stroke-linejoin="round" "#);
        out.push_str(r#"font-family="system-ui,'DejaVu Sans',sans-serif" font-weight="700" "#);
        let Heading { title, note } = self.heading;
        let words = [title, note].into_iter().find(|line| !line.is_empty());
        let label = Escaped(words.map_or("A board of pieces", String::as_str));
        put!(out, "text-anchor=\"middle\" aria-label=\"{label}\">\n");
        if setting == Setting::Alone {
            put!(out, "{DARK_STYLE}\n");
        }
        if setting != Setting::Overlay {
            put!(out, r#"<rect class="background" width="{}" height="{}" "#, size.x, size.y);
            put!(out, r#"rx="{}" fill="{PAPER}"/>"#, self.margin * 2 / 3);
        }
        put!(out, "\n<g transform=\"translate({origin})\">{drawing}</g>");
        if setting != Setting::Overlay && words.is_some() {
            // Pieces that leave upward pass behind the heading.
            let (left, room) = (self.margin, size.x - 2 * self.margin);
            put!(out, r#"<rect class="background" x="{left}" width="{room}" "#);
            put!(out, r#"height="{}" fill="{PAPER}"/>"#, origin.y - self.margin / 2);
            self.heading.write(
                &mut out,
                Point::new(size.x / 2, self.margin * 2 / 3),
                room,
                self.em,
            );
        }
        out.push_str("</svg>\n");
        out
    }
}
