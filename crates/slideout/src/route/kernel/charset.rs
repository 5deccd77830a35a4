//! The bytes that the kernel accepts for each alphabet, as tables.

use crate::route::Notation;
use crate::route::tally::Step;

/// In [`Charset::code`], after the steps' own numbers.
pub const SEPARATOR: u8 = 5;
pub(super) const OTHER: u8 = 6;
/// The bit that makes an ASCII letter lower case.
pub(super) const LOWER: u8 = 0x20;

/// For each code, 16-bit counts of: right or down, right or up, moves, steps.
pub(super) const WEIGHTS: [u64; 8] = {
    let (down, up, moved, step) = (1, 1 << 16, 1 << 32, 1 << 48);
    let go = moved | step;
    [go | up, go | down, go, go | up | down, step, 0, 0, 0]
};

/// One-byte moves and the separators between them.
pub struct Charset {
    pub(super) codes: [u8; 256],
    /// Whether the low nibbles are distinct, as the tables below need them to be.
    pub(super) fits_vectors: bool,
    /// A separator that stands outside those tables, and is read as an LF.
    pub(super) extra: u8,
    pub(super) expected: [u8; 16],
    /// [`LOWER`] for letters.
    pub(super) fold: [u8; 16],
    /// Right or down in the low nibble, right or up in the high.
    pub(super) ways: [u8; 16],
    /// Moves in the low nibble, steps in the high.
    pub(super) kinds: [u8; 16],
}

/// `UDLR` and white space.
pub static PLAIN: Charset = Charset::new(b"udlr", b"\t\n\r", b' ');
static LETTERS: Charset = Charset::new(b"udlrw", b" \t\n\r;", b',');
static ARROWS: Charset = Charset::new(b"^v<>", b" \t\n\r;", b',');
static COMPASS: Charset = Charset::new(b"nswe", b" \t\n\r;", b',');
pub static CHAIN_CODE: Charset = Charset::new(b"1320", b"\t\n\r;,", b' ');
/// A chain code with nothing but line ends in it.
pub static UNBROKEN_CODE: Charset = Charset::new(b"1320", b"\n\r", b'\n');
/// `UDLR` alone.
pub(super) static BARE: Charset = Charset::new(b"udlr", b"", b'u');

impl Charset {
    /// `moves` are in lower case, and in the order of [`Step::ALL`].
    const fn new(moves: &[u8], separators: &[u8], extra: u8) -> Self {
        // No byte equals an entry whose low nibble differs from its index.
        let mut expected = [0; 16];
        expected[0] = 1;
        let (codes, fold, ways, kinds) = ([OTHER; 256], [0; 16], [0; 16], [0; 16]);
        let mut set = Self { codes, fits_vectors: true, extra, expected, fold, ways, kinds };
        set.codes[extra as usize] = SEPARATOR;
        let mut index = 0;
        while index < separators.len() {
            set.add(separators[index], SEPARATOR);
            index += 1;
        }
        let mut code = 0;
        while code < moves.len() {
            set.add(moves[code], code as u8);
            code += 1;
        }
        set
    }

    const fn add(&mut self, byte: u8, code: u8) {
        let (nibble, weight) = (byte as usize & 15, WEIGHTS[code as usize]);
        self.codes[byte as usize] = code;
        self.codes[byte.to_ascii_uppercase() as usize] = code;
        self.fits_vectors &= self.expected[nibble] <= 1;
        self.expected[nibble] = byte;
        self.fold[nibble] = byte ^ byte.to_ascii_uppercase();
        self.ways[nibble] = (weight | weight >> 12) as u8;
        self.kinds[nibble] = (weight >> 32 | weight >> 44) as u8;
    }

    #[inline]
    pub fn of(notation: Notation) -> Option<&'static Self> {
        match notation {
            Notation::Plain => Some(&PLAIN),
            Notation::Letters => Some(&LETTERS),
            Notation::Arrows => Some(&ARROWS),
            Notation::Compass => Some(&COMPASS),
            Notation::Words | Notation::Turns => None,
            Notation::Freeman | Notation::FreemanXy | Notation::FreemanBare => Some(&CHAIN_CODE),
        }
    }

    /// A step's number, [`SEPARATOR`], or more than that.
    #[inline]
    pub fn code(&self, byte: u8) -> u8 {
        self.codes[usize::from(byte)]
    }

    #[inline]
    pub fn step(&self, byte: u8) -> Option<Step> {
        Step::ALL.get(usize::from(self.code(byte))).copied()
    }

    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.code(byte) != OTHER
    }

    /// Whether all of [`BARE`] lies in this set.
    #[inline]
    pub(super) fn holds_bare(&self) -> bool {
        self.contains(b'u')
    }
}
