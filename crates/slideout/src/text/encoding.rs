//! Turns the bytes of an input into UTF-8, by way of `encoding_rs`.
//!
//! Without the `encodings` feature, which brings large tables, all input is UTF-8.

use std::borrow::Cow;
use std::io::{self, Chain, Cursor, ErrorKind, Read, Take};
use std::mem::replace;
use std::str::FromStr;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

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
            return Err(Error::invalid("this build of slideout reads only UTF-8"));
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
            _ if !cfg!(feature = "encodings") => None,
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
            _ => Stage::Utf8(input),
        })
    }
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
            #[cfg(feature = "encodings")]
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

/// Reads UTF-8, and any byte that is not UTF-8 as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) if !cfg!(feature = "encodings") => String::from_utf8_lossy(bytes),
        Err(_) => {
            let guess = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
            bytes
                .utf8_chunks()
                .flat_map(|part| [part.valid().into(), guess(part.invalid())])
                .collect::<String>()
                .into()
        }
    }
}
