//! Reads routes from a stream, a chunk at a time.

use std::io::{BufRead, BufReader, Read};

use memchr::memchr2;

use super::cursor::with_excerpt;
use super::lexer::{LOOKAHEAD, Lexer};
use crate::route::{Answer, Options};
use crate::text::{Utf8Reader, utf8_reader};
use crate::{Error, Location};

/// Chunks up to this size are copied whole, so that an error at the end can show an earlier place.
const SMALL_CHUNK: usize = 4096;

/// Like [`follow`](super::follow), for one route of any length, from a file or any other stream. Without a
/// trace it takes constant memory. `reader` needs no buffer of its own.
///
/// ```
/// use slideout::route::{Options, follow_reader};
///
/// assert!(follow_reader(&b"R2 D\r\nL2 U"[..], &Options::default())?.closed);
/// # Ok::<(), slideout::Error>(())
/// ```
///
/// # Errors
/// As for `follow`, or if `reader` fails.
pub fn follow_reader(reader: impl Read, options: &Options) -> Result<Answer, Error> {
    let (mut input, mut joiner) = (buffered(reader, options), Joiner::new(options));
    loop {
        let chunk = input.fill_buf()?;
        let length = chunk.len();
        if length == 0 {
            return joiner.finish(&[]);
        }
        joiner.push(chunk)?;
        input.consume(length);
    }
}

/// Answers each line of `reader` as a route of its own, without allocating for each.
///
/// An empty line is an empty route; a line with only a comment or a Markdown fence is none. A bad
/// line gives an error, and the next is read as usual. An error of `reader` is the last item.
///
/// ```
/// use slideout::route::{Options, follow_lines};
///
/// let lines = follow_lines("UD\nR4\nR?\n".as_bytes(), &Options::default());
/// let closed: Vec<_> = lines.map(|answer| answer.map(|answer| answer.closed).ok()).collect();
/// assert_eq!(closed, [Some(true), Some(false), None]);
/// ```
pub fn follow_lines<R: Read>(reader: R, options: &Options) -> Lines<R> {
    let (input, joiner) = (buffered(reader, options), Joiner::new(options));
    Lines { input, joiner, line: Line::NotBegun, after_cr: false, next_end: None, failed: false }
}

fn buffered<R: Read>(reader: R, options: &Options) -> BufReader<Utf8Reader<R>> {
    BufReader::with_capacity(128 << 10, utf8_reader(reader, options.encoding))
}

/// Lets the lexer see across the seams between chunks, by copying the few bytes around each.
struct Joiner {
    lexer: Lexer,
    /// The end of the text so far, where it starts, and how much of it the lexer has taken.
    held: Vec<u8>,
    held_from: Location,
    taken: usize,
}

impl Joiner {
    fn new(options: &Options) -> Self {
        let lexer = Lexer::new(options);
        Self { held: Vec::new(), held_from: lexer.cursor, taken: 0, lexer }
    }

    fn hold(&mut self, bytes: &[u8]) {
        self.held.clear();
        self.held.extend_from_slice(bytes);
        (self.held_from, self.taken) = (self.lexer.cursor, 0);
    }

    fn push(&mut self, chunk: &[u8]) -> Result<(), Error> {
        if self.taken > SMALL_CHUNK {
            self.held.drain(..std::mem::take(&mut self.taken));
            self.held_from = self.lexer.cursor;
        }
        let copied = if chunk.len() <= SMALL_CHUNK { chunk.len() } else { LOOKAHEAD };
        self.held.extend_from_slice(&chunk[..copied]);
        let taken = self.lexer.scan_part(&self.held[self.taken..]);
        self.taken += taken.map_err(|error| with_excerpt(error, &self.held, self.held_from))?;
        if copied < chunk.len() {
            let (rest, from) =
                (&chunk[copied - (self.held.len() - self.taken)..], self.lexer.cursor);
            let taken =
                self.lexer.scan_part(rest).map_err(|error| with_excerpt(error, rest, from))?;
            self.hold(&rest[taken..]);
        }
        Ok(())
    }

    fn finish(&mut self, last: &[u8]) -> Result<Answer, Error> {
        if self.held.is_empty() {
            let answer = self.lexer.finish(last);
            return answer.map_err(|error| with_excerpt(error, last, self.held_from));
        }
        self.push(last)?;
        let answer = self.lexer.finish(&self.held[self.taken..]);
        answer.map_err(|error| with_excerpt(error, &self.held, self.held_from))
    }

    fn next_line(&mut self) {
        self.lexer.next_line();
        self.hold(&[]);
    }
}

/// The answers to the lines of a stream. See [`follow_lines`].
pub struct Lines<R> {
    input: BufReader<Utf8Reader<R>>,
    joiner: Joiner,
    line: Line,
    /// Whether the last line ended with a CR, which an LF may yet follow.
    after_cr: bool,
    /// The length of the next line, if its end has been read already.
    next_end: Option<usize>,
    failed: bool,
}

#[derive(PartialEq)]
enum Line {
    NotBegun,
    Begun,
    /// Its error has been reported, and the rest of it is passed over.
    Refused,
}

impl<R> Lines<R> {
    /// Whether the next answer may have to wait for the reader. That is the time to flush the
    /// earlier ones.
    #[doc(hidden)]
    pub fn may_wait(&self) -> bool {
        self.next_end.is_none()
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.failed {
            let chunk = match self.input.fill_buf() {
                Ok([]) if self.line == Line::NotBegun => return None,
                Ok(chunk) => chunk,
                Err(error) => {
                    self.failed = true;
                    return Some(Err(error.into()));
                }
            };
            if std::mem::take(&mut self.after_cr) && chunk.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let end = self.next_end.or_else(|| memchr2(b'\n', b'\r', chunk));
            // An answer is large, so it is changed in place rather than passed along.
            let mut answer = None;
            let length = match end.or(chunk.is_empty().then_some(0)) {
                Some(end) => {
                    if std::mem::replace(&mut self.line, Line::NotBegun) != Line::Refused {
                        answer = Some(self.joiner.finish(&chunk[..end]));
                    }
                    if self.joiner.lexer.is_only_a_remark() && matches!(answer, Some(Ok(_))) {
                        answer = None;
                    }
                    self.joiner.next_line();
                    let ending = if chunk[end..].starts_with(b"\r\n") { 2 } else { 1 };
                    let length = chunk.len().min(end + ending);
                    self.after_cr = chunk[end..] == *b"\r";
                    self.next_end = memchr2(b'\n', b'\r', &chunk[length..]);
                    length
                }
                None if self.line == Line::Refused => chunk.len(),
                None => {
                    answer = self.joiner.push(chunk).err().map(Err);
                    self.line = if answer.is_some() { Line::Refused } else { Line::Begun };
                    chunk.len()
                }
            };
            self.input.consume(length);
            if answer.is_some() {
                return answer;
            }
        }
        None
    }
}
