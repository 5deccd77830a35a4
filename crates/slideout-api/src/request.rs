//! Reads the keys of a JSON request. A command takes the keys that it knows, and any that are
//! left over are an error.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use slideout::format::ReadOptions;
use slideout::{Budget, Options, route};

use crate::failure::Failure;

/// What a binding adds to a request that JSON cannot hold.
#[derive(Clone, Debug, Default)]
pub struct Host<'a> {
    /// The bytes of a file. They stand in for the key `level`, `pack`, or a route's `moves`.
    pub input: Option<&'a [u8]>,
    /// How to cancel searches and follow their progress. A request may set its bounds.
    pub budget: Budget,
}

pub(crate) struct Request<'a> {
    entries: Vec<(String, &'a RawValue)>,
    /// The keys that have been asked for.
    known: Vec<&'static str>,
}

impl<'a> Request<'a> {
    pub(crate) fn parse(json: &'a str) -> Result<Self, Failure> {
        serde_json::from_str(json)
            .map_err(|error| Failure::invalid(format!("the request cannot be read: {error}")))
    }

    /// Looks the key `command` up in a table.
    pub(crate) fn command<C: Copy>(&mut self, commands: &[(&str, C)]) -> Result<C, Failure> {
        let asked: String = self.required("command")?;
        let found = commands.iter().find(|(name, _)| *name == asked);
        found.map(|&(_, command)| command).ok_or_else(|| {
            let names = commands.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
            Failure::invalid(format!("{asked:?} is not a command here; write one of: {names}"))
        })
    }

    /// The JSON text of a key's value. A `null` counts as no value.
    pub(crate) fn raw(&mut self, key: &'static str) -> Option<&'a str> {
        self.known.push(key);
        let index = self.entries.iter().position(|(own, _)| own == key)?;
        Some(self.entries.remove(index).1.get()).filter(|&json| json != "null")
    }

    pub(crate) fn optional<T: Deserialize<'a>>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>, Failure> {
        self.raw(key).map(|json| from_json(json, key)).transpose()
    }

    pub(crate) fn required<T: Deserialize<'a>>(&mut self, key: &'static str) -> Result<T, Failure> {
        self.optional(key)?.ok_or_else(|| missing(key))
    }

    pub(crate) fn flag(&mut self, key: &'static str) -> Result<bool, Failure> {
        Ok(self.optional(key)?.unwrap_or(false))
    }

    /// A value that is spelt as on the command line, such as a rule.
    pub(crate) fn word<T: FromStr<Err = slideout::Error>>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>, Failure> {
        let word = self.optional::<String>(key)?.map(|text| text.parse()).transpose();
        word.map_err(|error| Failure::invalid(format!("in {key}: {error}")))
    }

    /// The text to read: the host's bytes, a string, a list of rows, or any other JSON as it is.
    pub(crate) fn input(
        &mut self,
        key: &'static str,
        host: &Host<'a>,
    ) -> Result<Cow<'a, [u8]>, Failure> {
        if let Some(bytes) = host.input {
            return Ok(bytes.into());
        }
        let json = self.raw(key).ok_or_else(|| missing(key))?;
        let text = match json.as_bytes()[0] {
            b'"' => from_json(json, key)?,
            b'[' if json[1..].trim_start().starts_with('"') => {
                let lines = from_json::<Vec<String>>(json, key)?;
                let lines = lines.iter().map(|line| line.trim_end_matches(['\r', '\n']));
                lines.collect::<Vec<_>>().join("\n")
            }
            b'[' | b'{' => return Ok(json.as_bytes().into()),
            _ => {
                return Err(Failure::invalid(format!(
                    "in {key}: {json} is no text, list or object"
                )));
            }
        };
        Ok(String::into_bytes(text).into())
    }

    pub(crate) fn read_options(&mut self) -> Result<ReadOptions, Failure> {
        Ok(ReadOptions::default()
            .format(self.word("format")?)
            .rule(self.word("rule")?)
            .directions(self.word("directions")?)
            .red_car(self.word("red_car")?))
    }

    pub(crate) fn route_options(&mut self, y_up: bool) -> Result<route::Options, Failure> {
        let options = route::Options::default().y_up(y_up);
        Ok(options.notation(self.word("notation")?).counts(self.word("counts")?))
    }

    pub(crate) fn search_options(&mut self, host: &Host<'_>) -> Result<Options, Failure> {
        let mut budget = host.budget.clone();
        if let Some(milliseconds) = self.optional::<f64>("timeout_ms")? {
            if milliseconds < 0.0 {
                return Err(Failure::invalid("in timeout_ms: it is negative"));
            }
            budget = budget.timeout(Duration::from_micros((milliseconds * 1e3) as u64));
        }
        // 32 bits address 4 GiB, and what a growing table leaves behind cannot always be reused.
        let most_memory = cfg!(target_pointer_width = "32").then_some(1 << 30);
        if let Some(bytes) = self.optional("max_memory")?.into_iter().chain(most_memory).min() {
            budget = budget.max_memory(bytes);
        }
        if let Some(states) = self.optional("max_states")? {
            budget = budget.max_states(states);
        }
        let metric = self.word("metric")?.unwrap_or_default();
        Ok(Options::default().budget(budget).metric(metric).any(self.flag("any")?))
    }

    #[cfg(feature = "generate")]
    pub(crate) fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|(own, value)| own == key && value.get() != "null")
    }

    /// Reads the keys that are left as one object.
    #[cfg(feature = "generate")]
    pub(crate) fn rest<T: serde::de::DeserializeOwned>(self) -> Result<T, Failure> {
        // With a line for each key, the line of an error says which key it is about.
        let entry = |(key, value): &(String, &RawValue)| {
            format!("{key:?}:{}", value.get().replace('\n', " "))
        };
        let entries = self.entries.iter().map(entry).collect::<Vec<_>>().join(",\n");
        serde_json::from_str(&format!("{{{entries}\n}}")).map_err(|error| {
            let key = self.entries.get(error.line().wrapping_sub(1));
            failure_in(key.map_or("the request", |(key, _)| key), &error)
        })
    }

    /// Refuses a key that nothing has asked for. Call it before the work starts.
    pub(crate) fn finish(&self) -> Result<(), Failure> {
        let Some((key, _)) = self.entries.first() else { return Ok(()) };
        let known = self.known.join(", ");
        Err(Failure::invalid(match self.known.contains(&key.as_str()) {
            true => format!("the request has the key {key} twice"),
            false => format!("this request has no key {key:?}; it has {known}"),
        }))
    }
}

pub(crate) fn missing(key: &str) -> Failure {
    Failure::invalid(format!("the request needs the key {key}"))
}

/// Reads a part of a request, in whose text a line and a column would mean nothing to the caller.
pub(crate) fn from_json<'a, T: Deserialize<'a>>(json: &'a str, what: &str) -> Result<T, Failure> {
    serde_json::from_str(json).map_err(|error| failure_in(what, &error))
}

fn failure_in(what: &str, error: &serde_json::Error) -> Failure {
    let message = error.to_string();
    let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
    Failure::invalid(format!("in {what}: {why}"))
}

/// A list rather than a map, which would be slower to fill and larger in WebAssembly.
impl<'a> Deserialize<'a> for Request<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;
        impl<'a> Visitor<'a> for Entries {
            type Value = Request<'a>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Request<'a>, A::Error> {
                let entries = std::iter::from_fn(|| map.next_entry().transpose());
                Ok(Request {
                    entries: entries.collect::<Result<_, _>>()?,
                    known: Vec::with_capacity(16),
                })
            }
        }
        deserializer.deserialize_map(Entries)
    }
}
