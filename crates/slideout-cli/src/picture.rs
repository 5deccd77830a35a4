//! Writes a picture to a file: as the SVG that it is, or as a PNG.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::output::Output;
use crate::parallel::map_in_order;
use crate::status::{self, Failure, Status};

/// A PNG has twice the pixels of its SVG each way, so that it is sharp on dense screens.
const DENSITY: f32 = 2.0;
const MOST_PIXELS: f32 = 4096.0 * 4096.0;
const LONGEST_SIDE: f32 = 16384.0;
/// About how much of a sheet's SVG is rasterised at a time.
const LAYER_BYTES: usize = 1 << 20;

/// Where a picture goes, and in which form.
#[derive(Clone)]
pub struct Destination {
    path: PathBuf,
    pub is_png: bool,
}

impl Destination {
    /// Parses a file's name, whose ending gives the form.
    pub fn file() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(Self::by_ending)
    }

    /// As [`file`](Self::file), or `-` for SVG on standard output.
    pub fn file_or_stdout() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| match path == Path::new("-") {
            true => Ok(Self { path, is_png: false }),
            false => Self::by_ending(path),
        })
    }

    fn by_ending(path: PathBuf) -> Result<Self, &'static str> {
        let ends_in = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let is_png = ends_in("png");
        if !is_png && !ends_in("svg") {
            return Err("the name must end in .svg or .png");
        }
        Ok(Self { path, is_png })
    }

    /// The status is undecided, and nothing is written, if a PNG takes longer than `timeout`.
    pub fn write(&self, svg: String, timeout: Duration) -> Result<Status, Failure> {
        let mut output = Output::open(Some(&self.path))?;
        let bytes = if self.is_png {
            // The rasteriser cannot be stopped, but its thread ends with the program.
            let (sender, receiver) = mpsc::channel();
            std::thread::Builder::new().spawn(move || sender.send(rasterise(&svg)))?;
            match receiver.recv_timeout(timeout) {
                Ok(png) => png?,
                Err(RecvTimeoutError::Timeout) => {
                    status::note("drawing the PNG reached --timeout; raise it, or write an SVG");
                    return Ok(Status::Undecided);
                }
                Err(error) => return Err(Failure::new(format!("cannot make the PNG: {error}"))),
            }
        } else {
            svg.into_bytes()
        };
        output.write_all(&bytes)?;
        output.finish().map(|()| Status::Yes)
    }
}

fn rasterise(svg: &str) -> Result<Vec<u8>, Failure> {
    let failed = |why: &dyn std::fmt::Display| Failure::new(format!("cannot make the PNG: {why}"));
    let parse = |layer: String| {
        let fonts = fonts(&layer);
        let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
        usvg::Tree::from_str(&layer, &usvg::Options::default(), &resolvers)
    };
    let mut pixmap = None;
    let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    map_in_order(threads, layers(svg), parse, |tree| {
        let tree = tree.map_err(|error| failed(&error))?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let fitting = (MOST_PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
        let scale = fitting.min(DENSITY);
        let pixels = |length: f32| ((length * scale) as u32).max(1);
        pixmap = pixmap.take().or_else(|| Pixmap::new(pixels(width), pixels(height)));
        if let Some(pixmap) = &mut pixmap {
            resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        }
        Ok(())
    })?;
    pixmap.ok_or_else(|| failed(&"no size"))?.encode_png().map_err(|error| failed(&error))
}

/// Cuts a large sheet between its panels, into documents that are painted one over the other.
/// A whole sheet may have more elements than the rasteriser takes, and would need gigabytes.
fn layers(svg: &str) -> impl Iterator<Item = String> {
    let mut cuts = vec![0];
    for (start, _) in svg.match_indices(r#"<g class="panel""#) {
        if start - cuts[cuts.len() - 1] >= LAYER_BYTES {
            cuts.push(start);
        }
    }
    // The panels are children of the first group.
    let tag = |name: &str| svg.find(name).and_then(|at| svg[at..].split_inclusive('>').next());
    let opening: String = ["<svg ", "<g "].into_iter().filter_map(tag).collect();
    (0..cuts.len()).map(move |layer| {
        let opening = if layer == 0 { "" } else { &opening };
        match cuts.get(layer + 1) {
            Some(&end) => [opening, &svg[cuts[layer]..end], "</g></svg>"].concat(),
            None => [opening, &svg[cuts[layer]..]].concat(),
        }
    })
}

/// The program's own fonts, which draw the same picture on every machine. The machine's are
/// loaded too for a text that may have characters which these lack.
fn fonts(svg: &str) -> usvg::FontdbResolver {
    let may_lack = svg.contains(|character: char| !character.is_ascii() && character != '…');
    usvg::FontdbResolver::new(move || {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        if may_lack {
            fonts.load_system_fonts();
        }
        fonts
    })
}

#[cfg(test)]
mod tests {
    use slideout::render::{Picture, Sheet};

    use super::*;

    #[test]
    fn a_png_that_is_late_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let destination = Destination::by_ending(folder.path().join("late.png")).unwrap();
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="2000"/>"#;
        assert!(matches!(destination.write(svg.into(), Duration::ZERO), Ok(Status::Undecided)));
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn the_layers_of_a_sheet_hold_each_element_once_and_in_its_place() {
        let level = "X12./..X2/.3..".parse().unwrap();
        let mut sheet = Sheet::new();
        (0..Sheet::CAPACITY).for_each(|_| sheet.push(&Picture::new(&level).title("a>b")).unwrap());
        let elements = |svg: &str| {
            let document = usvg::roxmltree::Document::parse(svg).unwrap();
            let leaves = document.descendants().filter(|node| node.attributes().len() > 1);
            let describe = |node: usvg::roxmltree::Node<'_, '_>| {
                let ancestors = node.ancestors().map(|outer| outer.attribute("transform"));
                let tag = svg[node.range()].split('>').next();
                format!("{tag:?} {:?}", ancestors.collect::<Vec<_>>())
            };
            leaves.map(describe).collect::<Vec<_>>()
        };
        let svg = sheet.to_svg();
        let (whole, parts) = (elements(&svg), layers(&svg).map(|layer| elements(&layer)));
        let parts: Vec<_> = parts.collect();
        assert!(parts.len() > 1 && parts.iter().all(|part| part[0] == whole[0]));
        assert!(parts.iter().flat_map(|part| &part[1..]).eq(&whole[1..]));
    }
}
