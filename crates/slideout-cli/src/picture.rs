//! Writes a picture to a file: as the SVG that it is, or as a PNG.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::output::Output;
use crate::status::Failure;

/// A PNG has twice the pixels of its SVG each way, so that it is sharp on dense screens.
const DENSITY: f32 = 2.0;
const MOST_PIXELS: f32 = 4096.0 * 4096.0;
const LONGEST_SIDE: f32 = 16384.0;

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

    pub fn write(&self, svg: &str) -> Result<(), Failure> {
        let mut output = Output::open(Some(&self.path))?;
        if self.is_png {
            output.write_all(&rasterise(svg)?)?;
        } else {
            output.write_all(svg.as_bytes())?;
        }
        output.finish()
    }
}

fn rasterise(svg: &str) -> Result<Vec<u8>, Failure> {
    let failed = |why: &dyn std::fmt::Display| Failure::new(format!("cannot make the PNG: {why}"));
    let fonts = fonts(svg);
    let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers);
    let tree = tree.map_err(|error| failed(&error))?;

    let (width, height) = (tree.size().width(), tree.size().height());
    let scale =
        DENSITY.min((MOST_PIXELS / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height));
    let pixels = |length: f32| ((length * scale) as u32).max(1);
    let mut pixmap =
        Pixmap::new(pixels(width), pixels(height)).ok_or_else(|| failed(&"no size"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(|error| failed(&error))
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
