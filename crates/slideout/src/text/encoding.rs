//! Turns the bytes of an input into UTF-8, by way of `encoding_rs`.
//!
//! The `encodings` feature brings large tables. Without it no encoding can be named, but UTF-16 and
//! Windows-1252 are still recognised.

use std::borrow::Cow;
use std::io::{self, Chain, Cursor, ErrorKind, Read, Take};
use std::mem::replace;
use std::str::FromStr;

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::Error;

/// A character encoding, named by a [WHATWG label] such as `gbk` or `utf-16le`.
///
/// ```
/// use slideout::format::{Encoding, LevelReader, ReadOptions};
///
/// let options = ReadOptions::default().encoding("gbk".parse::<Encoding>()?);
/// let text = LevelReader::new(&b"\xb1\xf8.."[..], options).next().unwrap();
/// assert_eq!(text.parse()?.piece(0).id(), "兵");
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
            return Err(Error::invalid("this build of slideout has no table of encodings"));
        }
        let why = "is not an encoding; write a label such as utf-8, utf-16le or gbk";
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Self).ok_or_else(|| Error::syntax(format!("{label:?} {why}")))
    }
}

/// The first bytes, which were read to find the encoding, and then the rest.
type Rejoined<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

enum Stage<R> {
    Unread(R, Option<Encoding>),
    /// Unchecked: [`decode`] makes text of these bytes.
    Utf8(Rejoined<R>),
    #[cfg(feature = "encodings")]
    Other(encoding_rs_io::DecodeReaderBytes<Rejoined<R>, Vec<u8>>),
    #[cfg(not(feature = "encodings"))]
    Other(Cursor<String>),
    Ended,
}

/// An input as UTF-8, without its byte-order mark.
pub(crate) struct Utf8Reader<R> {
    stage: Stage<R>,
    /// What a user should be told, if the input was taken for UTF-16 without a byte-order mark.
    pub(crate) warning: Option<String>,
}

impl<R: Read> Utf8Reader<R> {
    pub(crate) fn new(input: R, encoding: Option<Encoding>) -> Self {
        Self { stage: Stage::Unread(input, encoding), warning: None }
    }

    /// Waits for no more input than it must: an interactive sender may be waiting for an answer.
    fn start(&mut self, mut input: R, stated: Option<Encoding>) -> io::Result<Stage<R>> {
        let (mut head, mut buffer, mut has_more) = (Vec::new(), [0; 1024], true);
        while has_more && (head.len() < 2 || head == b"\xef\xbb") {
            let count = read_again_if_interrupted(&mut input, &mut buffer)?;
            head.extend_from_slice(&buffer[..count]);
            has_more = count > 0;
        }
        let encoding = match (head.as_slice(), stated) {
            ([0xef, 0xbb, 0xbf, ..], _) => {
                head.drain(..3);
                None
            }
            ([0xff, 0xfe, ..], _) => Some(UTF_16LE),
            ([0xfe, 0xff, ..], _) => Some(UTF_16BE),
            (_, Some(Encoding(stated))) => Some(stated),
            ([1..=0xff, 0, ..] | [0, 1..=0xff, ..], None) => {
                let guess = if head[1] == 0 { UTF_16LE } else { UTF_16BE };
                let label = guess.name().to_lowercase();
                self.warning = Some(format!(
                    "line 1: there is no byte-order mark, so {label} is a guess; --encoding {label} confirms it"
                ));
                Some(guess)
            }
            _ => None,
        };
        let input = Cursor::new(head).chain(input.take(if has_more { u64::MAX } else { 0 }));
        Ok(match encoding {
            #[cfg(feature = "encodings")]
            Some(_) => Stage::Other(
                encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(encoding).build(input),
            ),
            #[cfg(not(feature = "encodings"))]
            Some(encoding) => Stage::Other(Cursor::new(read_utf16(input, encoding == UTF_16BE)?)),
            None => Stage::Utf8(input),
        })
    }
}

/// Reads all of the input at once, without its byte-order mark.
#[cfg(any(test, not(feature = "encodings")))]
fn read_utf16(mut input: impl Read, is_big_endian: bool) -> io::Result<String> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
    let units: Vec<u16> = units.collect();
    Ok(String::from_utf16_lossy(units.strip_prefix(&[0xfeff]).unwrap_or(&units)))
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Stage::Unread(..) = self.stage
            && let Stage::Unread(input, stated) = replace(&mut self.stage, Stage::Ended)
        {
            self.stage = self.start(input, stated)?;
        }
        let count = match &mut self.stage {
            Stage::Utf8(input) => read_again_if_interrupted(input, buffer)?,
            Stage::Other(input) => read_again_if_interrupted(input, buffer)?,
            _ => 0,
        };
        // A terminal would wait for a second end of input.
        if count == 0 {
            self.stage = Stage::Ended;
        }
        Ok(count)
    }
}

fn read_again_if_interrupted(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// What a user is told where [`decode`] had to guess.
pub(crate) const NOT_UTF8: &str = "this is not UTF-8, so Windows-1252 is a guess; name the \
                                   encoding, as in --encoding windows-1252 or --encoding gbk";

/// Reads UTF-8, and any byte that is not UTF-8 as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => bytes
            .utf8_chunks()
            .flat_map(|part| part.valid().chars().chain(part.invalid().iter().map(windows_1252)))
            .collect::<String>()
            .into(),
    }
}

/// `encoding_rs` would link the tables of all its encodings for this one.
fn windows_1252(&byte: &u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    FROM_0X80.chars().nth(byte.wrapping_sub(0x80).into()).unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_decoders_without_tables_agree_with_encoding_rs() {
        let all: Vec<u8> = (0..=255).collect();
        let expected = encoding_rs::WINDOWS_1252.decode(&all).0;
        assert_eq!(all.iter().map(windows_1252).collect::<String>(), expected);
        for bytes in [&all[..], &all[1..], b"\xff\xfea\0\x3d\xd8\0\xde", b"\xfe\xff\0a"] {
            let (expected, encoding, _) = UTF_16LE.decode(bytes);
            assert_eq!(read_utf16(bytes, encoding == UTF_16BE).unwrap(), expected);
        }
    }
}
