//! The colours of a picture, and the colour that a name such as `red` stands for.

use std::fmt;

pub(super) const PAPER: &str = "#fff";
pub(super) const BOARD: &str = "#f1f3f7";
pub(super) const GRID: &str = "#dce1e9";
pub(super) const WALL: &str = "#4b5566";
pub(super) const INK: &str = "#161b24";
pub(super) const FAINT_INK: &str = "#5f6b7c";
pub(super) const ALARM: Rgb = Rgb(0xe11d48);

/// The colours above, for a reader who prefers dark. `:root` keeps the rules to a picture that is
/// a document of its own: they match nothing in a page that holds the picture inline.
pub(super) const DARK_STYLE: &str = "<style>@media screen and (prefers-color-scheme:dark){\
    .slideout:root .background{fill:#12161d}.slideout:root .board{fill:#1e2530}\
    .slideout:root .grid{stroke:#2d3644}.slideout:root .walls{fill:#667287}\
    .slideout:root .caption{fill:#e8ecf2}.slideout:root .note{fill:#9aa6b8}\
    .slideout:root .link{stroke:#e8ecf2}.slideout:root .route{stroke:#56b4e9;color:#56b4e9}}</style>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour {
    pub(super) fill: Rgb,
    pub(super) edge: Rgb,
    /// For text and arrows on the fill.
    pub(super) ink: &'static str,
    /// The nearest of a terminal's 256 colours.
    pub(super) terminal: u8,
}

/// Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
pub(super) const COLOURS: [Colour; 7] = [
    Colour { fill: Rgb(0x56b4e9), edge: Rgb(0x2b84b8), ink: INK, terminal: 74 },
    Colour { fill: Rgb(0xe69f00), edge: Rgb(0xad7500), ink: INK, terminal: 214 },
    Colour { fill: Rgb(0x009e73), edge: Rgb(0x007153), ink: INK, terminal: 36 },
    Colour { fill: Rgb(0xcc79a7), edge: Rgb(0xa04d7b), ink: INK, terminal: 175 },
    Colour { fill: Rgb(0xf0e442), edge: Rgb(0xb0a410), ink: INK, terminal: 227 },
    Colour { fill: Rgb(0x0072b2), edge: Rgb(0x00517f), ink: PAPER, terminal: 25 },
    Colour { fill: Rgb(0xd55e00), edge: Rgb(0x9b4300), ink: PAPER, terminal: 166 },
];

/// A colour as `0xrrggbb`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rgb(pub(super) u32);

impl Rgb {
    fn channels(self) -> [i32; 3] {
        [16, 8, 0].map(|shift| (self.0 >> shift & 0xff) as i32)
    }

    /// This colour, mixed with so many percent of another.
    fn mixed(self, other: Self, percent: i32) -> Self {
        let pairs = self.channels().into_iter().zip(other.channels());
        Self(
            pairs.fold(0, |rgb, (own, other)| {
                rgb << 8 | (own + (other - own) * percent / 100) as u32
            }),
        )
    }

    /// The square of the distance to another colour.
    pub(super) fn difference(self, other: Self) -> i32 {
        self.channels().into_iter().zip(other.channels()).map(|(a, b)| (a - b).pow(2)).sum()
    }

    /// The colour with this name, which may start with `light` or `dark`, or with this hex code.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace([' ', '-', '_'], "").replace("grey", "gray");
        if let Some(hex) = name.strip_prefix('#') {
            let digits: Vec<u32> =
                hex.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
            let value =
                |base, scale| digits.iter().fold(0, |rgb, digit| rgb * base + digit * scale);
            return match digits.len() {
                3 => Some(Self(value(256, 17))),
                6 => Some(Self(value(16, 1))),
                _ => None,
            };
        }
        let plain =
            |name: &str| NAMES.iter().find(|entry| entry.0 == name).map(|entry| Self(entry.1));
        let shade = |prefix, towards| Some(plain(name.strip_prefix(prefix)?)?.mixed(towards, 45));
        plain(&name).or_else(|| shade("light", Self(0xffffff))).or_else(|| shade("dark", Self(0)))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl From<Rgb> for Colour {
    fn from(fill: Rgb) -> Self {
        let [red, green, blue] = fill.channels();
        let is_light = 299 * red + 587 * green + 114 * blue > 135_000;
        // A terminal's colours from 16 on are a cube, with the levels 0, 95, 135, 175, 215 and 255.
        let level =
            |channel: i32| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) as u8 };
        Self {
            fill,
            edge: fill.mixed(Rgb(0), 28),
            ink: if is_light { INK } else { PAPER },
            terminal: 16 + 36 * level(red) + 6 * level(green) + level(blue),
        }
    }
}

/// Color names, in shades that suit a board. The first ones differ most from each other.
#[rustfmt::skip]
pub(super) const NAMES: [(&str, u32); 36] = [
    ("red", 0xe03a3a), ("blue", 0x2f6fe0), ("yellow", 0xf5d327), ("green", 0x2e9e4b),
    ("purple", 0x8e4ec6), ("orange", 0xf58a1f), ("cyan", 0x4fd3ea), ("pink", 0xf79ac8),
    ("brown", 0x8d5a34), ("lime", 0xaee23f), ("navy", 0x1f2f7a), ("magenta", 0xd6339f),
    ("teal", 0x128a8a), ("maroon", 0x7d1a2e), ("olive", 0x808020), ("lavender", 0xc5b3f5),
    ("mint", 0xa6f0c6), ("beige", 0xecdcb4), ("black", 0x2a2d34), ("white", 0xffffff),
    ("gray", 0x868b94), ("silver", 0xc0c0c0), ("gold", 0xe0b020), ("violet", 0xb06ee8),
    ("indigo", 0x4b2fa8), ("turquoise", 0x35d0ba), ("aqua", 0x4fe8e8), ("skyblue", 0x87ceeb),
    ("crimson", 0xc41238), ("coral", 0xff7f50), ("salmon", 0xfa8072), ("tan", 0xd2b48c),
    ("fuchsia", 0xe83ee8), ("amber", 0xffb300), ("peach", 0xffc9a3), ("plum", 0xb565a7),
];
