//! Encodings: byte-order marks, UTF-16 and Windows-1252.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

/// The buffer starts small, for the sake of short inputs, and grows while reads fill it.
const FIRST_BUFFER: usize = 1 << 10;
const FULL_BUFFER: usize = 128 << 10;

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass through uncopied and
/// unchecked; [`decode`] makes text of them.
///
/// Past the first three bytes, it never waits for input while it has a character to give.
pub(crate) struct Decoder<R> {
    input: R,
    encoding: Encoding,
    ended: bool,
    raw: Vec<u8>,
    /// The part of `raw` that has been read and not yet used.
    start: usize,
    end: usize,
    /// UTF-16 as UTF-8, of which `given` bytes have been consumed.
    converted: String,
    given: usize,
}

impl<R: Read> Decoder<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input,
            encoding: Encoding::Unknown,
            ended: false,
            raw: vec![0; FIRST_BUFFER],
            start: 0,
            end: 0,
            converted: String::new(),
            given: 0,
        }
    }

    /// Reads once, after the few bytes that are still unused.
    fn read_more(&mut self) -> io::Result<()> {
        if self.end == self.raw.len() {
            self.raw.resize((self.raw.len() * 8).min(FULL_BUFFER), 0);
        }
        self.raw.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let count = loop {
            match self.input.read(&mut self.raw[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        self.ended = count == 0;
        Ok(())
    }

    fn sniff(&mut self) -> io::Result<()> {
        while !self.ended && (self.end < 2 || self.raw[..self.end] == UTF8_MARK[..2]) {
            self.read_more()?;
        }
        (self.encoding, self.start) = match self.raw[..self.end] {
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Bytes, UTF8_MARK.len()),
            [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
            [1..=0xff, 0, ..] => (Encoding::Utf16(u16::from_le_bytes), 0),
            [0, 1..=0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 0),
            _ => (Encoding::Bytes, 0),
        };
        Ok(())
    }

    /// Converts all whole characters. What is not UTF-16 becomes U+FFFD, which no syntax takes.
    fn convert(&mut self, unit: fn([u8; 2]) -> u16) {
        let (mut pairs, _) = self.raw[self.start..self.end].as_chunks::<2>();
        if let [whole @ .., last] = pairs
            && (0xd800..0xdc00).contains(&unit(*last))
        {
            pairs = whole;
        }
        let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
        self.converted.clear();
        self.given = 0;
        self.converted.extend(characters.map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)));
        self.start += 2 * pairs.len();
        if self.ended && self.start < self.end {
            self.converted.push(char::REPLACEMENT_CHARACTER);
            self.start = self.end;
        }
    }
}

impl<R: Read> BufRead for Decoder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if matches!(self.encoding, Encoding::Unknown) {
            self.sniff()?;
        }
        let Encoding::Utf16(unit) = self.encoding else {
            if self.start == self.end && !self.ended {
                self.read_more()?;
            }
            return Ok(&self.raw[self.start..self.end]);
        };
        while self.given == self.converted.len() {
            self.convert(unit);
            if self.ended || !self.converted.is_empty() {
                break;
            }
            self.read_more()?;
        }
        Ok(&self.converted.as_bytes()[self.given..])
    }

    fn consume(&mut self, count: usize) {
        match self.encoding {
            Encoding::Utf16(_) => self.given += count,
            _ => self.start += count,
        }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

/// Reads UTF-8, and any byte that is not UTF-8 as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| windows_1252(byte)));
    }
    Cow::Owned(text)
}

fn windows_1252(byte: u8) -> char {
    /// Bytes 0x80 to 0x9f; the others are their own code points.
    const SPECIAL: [char; 32] = [
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž',
        '\u{8f}', '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}',
        'ž', 'Ÿ',
    ];
    SPECIAL.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(byte.into())
}
