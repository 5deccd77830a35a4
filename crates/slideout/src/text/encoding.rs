//! Turns the bytes of an input into UTF-8, by way of `encoding_rs_io`.
//!
//! That links large tables, so without the `encodings` feature the input must be UTF-8 already.

use std::io::{self, ErrorKind, Read};
use std::str::FromStr;

use crate::Error;

/// A character encoding, named by a [WHATWG label] such as `gbk` or `utf-16le`.
///
/// ```
/// use slideout::format::{Encoding, LevelReader, ReadOptions};
///
/// let options = ReadOptions::default().encoding("gbk".parse::<Encoding>()?);
/// let text = LevelReader::new(&b"\xb1\xf8.."[..], options).next().unwrap();
/// assert_eq!(text.parse_fully()?.level.piece(0).id(), "兵");
/// # Ok::<(), slideout::Error>(())
/// ```
///
/// [WHATWG label]: https://encoding.spec.whatwg.org/#names-and-labels
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        if !cfg!(feature = "encodings") {
            return Err(Error::invalid("this build of slideout reads only UTF-8"));
        }
        let why = "is not an encoding; write a label such as utf-8, utf-16le or gbk";
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Self).ok_or_else(|| Error::syntax(format!("{label:?} {why}")))
    }
}

/// An input as UTF-8. One that is neither marked nor named as anything else is passed on unchecked.
#[cfg(feature = "encodings")]
pub(crate) type Utf8Reader<R> = encoding_rs_io::DecodeReaderBytes<Fused<R>, Vec<u8>>;
#[cfg(not(feature = "encodings"))]
pub(crate) type Utf8Reader<R> = Fused<R>;

#[cfg(feature = "encodings")]
pub(crate) fn utf8_reader<R: Read>(input: R, encoding: Option<Encoding>) -> Utf8Reader<R> {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(encoding.map(|encoding| encoding.0))
        .utf8_passthru(encoding.is_none())
        .bom_override(true)
        .strip_bom(true)
        .build(Fused(Some(input)))
}

#[cfg(not(feature = "encodings"))]
pub(crate) fn utf8_reader<R: Read>(input: R, _: Option<Encoding>) -> Utf8Reader<R> {
    Fused(Some(input))
}

/// Reads on after a signal, but never after the end: a terminal would wait for a second one.
pub(crate) struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(input) = &mut self.0 {
            match input.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) => self.0 = None,
                result => return result,
            }
        }
        Ok(0)
    }
}

/// The refusal of bytes that are no text. UTF-16 without its mark shows as zero bytes.
pub(crate) fn wrong_encoding(is_named: bool) -> &'static str {
    if is_named {
        return "these bytes do not fit the encoding that was named; pass another --encoding";
    }
    "this is not UTF-8 text; save the file as UTF-8; or name its encoding, as in \
     --encoding windows-1252, --encoding gbk or --encoding utf-16le"
}
