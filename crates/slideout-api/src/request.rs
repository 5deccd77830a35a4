//! The requests, as enums that are tagged by the key `command`.

use std::cell::Cell;
use std::{fmt, iter};

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use slideout::{Budget, Direction, Metric};

use crate::failure::Failure;
use crate::keys::*;

/// What a binding adds to a request that JSON cannot hold.
#[derive(Clone, Debug, Default)]
pub struct Host<'a> {
    /// The bytes of a file. They stand in for the key `level`, `pack`, or a route's `moves`.
    pub input: Option<&'a [u8]>,
    /// How to cancel searches and follow their progress. A request may set its bounds.
    pub budget: Budget,
}

/// A request that needs no game.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    Solve(SolveKeys),
    Next(SolveKeys),
    Check(SolveKeys),
    Explore(SolveKeys),
    Verify(VerifyKeys),
    Mend(MendKeys),
    Read(ReadLevelKeys),
    ReadLevels(ReadPackKeys),
    SplitLevels(SplitKeys),
    WriteGrid(ReadKeys),
    Route(TraceKeys),
    #[cfg(feature = "generate")]
    Generate(Box<slideout::generate::Request>),
    #[cfg(feature = "pictures")]
    Render(RenderKeys),
    #[cfg(feature = "pictures")]
    RenderRoute(RouteKeys),
}

/// A request to a game. A `piece` is an id, as a string or a number.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum GameRequest {
    Play {
        r#move: Json,
    },
    Undo {},
    Moves {},
    Length {
        #[serde(default, deserialize_with = "parsed")]
        metric: Option<Metric>,
    },
    MovesLeft {},
    LegalMoves {
        #[serde(default, deserialize_with = "parsed")]
        metric: Option<Metric>,
    },
    Colors {
        piece: Json,
    },
    Missing {
        piece: Option<Json>,
        door: Option<u64>,
    },
    IsWon {},
    Position {},
    PieceAt {
        cell: [i32; 2],
    },
    FreePieces {},
    FreeDirections {
        piece: Json,
    },
    Blockers {
        piece: Json,
    },
    MoveTo {
        piece: Json,
        cell: [i32; 2],
    },
    Solve(SearchKeys),
    Hint(SearchKeys),
    CanWin(SearchKeys),
    #[cfg(feature = "pictures")]
    Render {},
    #[cfg(feature = "pictures")]
    RenderMove {
        r#move: Json,
        milliseconds: Option<f64>,
    },
}

/// One of the `mends` that `check` lists. Its `message` is not read.
#[derive(Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case")]
pub(crate) enum Edit {
    Turn {
        piece: String,
        #[serde(default, deserialize_with = "parsed")]
        direction: Option<Direction>,
    },
    Reverse {
        piece: String,
    },
    Remove {
        piece: String,
    },
}

/// The keys of a request, with their values as they were written.
///
/// `#[serde(tag)]` would buffer the values instead. That rounds long numbers in a level's `meta`,
/// and forgets which key is at fault.
pub(crate) struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Entries<'a> {
    pub(crate) fn parse(json: &'a str) -> Result<Self, Failure> {
        serde_json::from_str(json)
            .map_err(|error| Failure::invalid(format!("the request cannot be read: {error}")))
    }

    /// Whether the key is there, and not `null`.
    #[cfg(feature = "generate")]
    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(own, value)| own == key && value.get() != "null")
    }

    /// Reads the enum variant that the key `command` names.
    pub(crate) fn tagged<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let tag = self.0.iter().position(|(key, _)| key == "command");
        let command: String =
            from_json(self.0[tag.ok_or_else(|| missing("command"))?].1, "command")?;
        let at = Cell::new("command");
        let variant = MapDeserializer::new(iter::once((command, self.fields(tag, &at))));
        T::deserialize(MapAccessDeserializer::new(variant))
            .map_err(|why| failure_in(at.get(), &why))
    }

    /// Reads a request that has no `command`.
    pub(crate) fn untagged<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        let at = Cell::new("");
        T::deserialize(self.fields(None, &at)).map_err(|why| failure_in(at.get(), &why))
    }

    /// All entries but the `tag`. `at` follows the key that is being read.
    fn fields<'s>(
        &'s self,
        tag: Option<usize>,
        at: &Cell<&'s str>,
    ) -> MapDeserializer<'s, impl Iterator<Item = (&'s str, &'s RawValue)>, serde_json::Error> {
        let mut entries = self.0.iter().enumerate().filter(move |&(index, _)| Some(index) != tag);
        MapDeserializer::new(iter::from_fn(move || {
            let entry = entries.next().map(|(_, (key, value))| (key.as_str(), *value));
            at.set(entry.map_or("the request", |(key, _)| key));
            entry
        }))
    }
}

/// A list rather than a map, which would drop a key that is there twice.
impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct List;
        impl<'a> Visitor<'a> for List {
            type Value = Entries<'a>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Entries<'a>, A::Error> {
                iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Entries)
            }
        }
        deserializer.deserialize_map(List)
    }
}

pub(crate) fn missing(key: &str) -> Failure {
    Failure::invalid(format!("the request needs the key {key}"))
}

/// Reads the value of a key.
pub(crate) fn from_json<T: DeserializeOwned>(json: &RawValue, key: &str) -> Result<T, Failure> {
    T::deserialize(json).map_err(|error| failure_in(key, &error))
}

/// A line and a column within one value would mean nothing to the caller.
fn failure_in(key: &str, error: &serde_json::Error) -> Failure {
    let message = error.to_string();
    let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
    Failure::invalid(slideout::printable(&format!("in {key}: {why}")))
}
