//! Lines of `key: value`.

use super::separator::{undoubled, unpadded};
use super::words::trim;

/// The key and the value of a line that starts with one word and a colon.
pub(crate) fn key_line(line: &str) -> Option<(&str, &str)> {
    let line = (line.contains(':') && !trim(line).starts_with('\'')).then(|| unpadded(line))?;
    let (key, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic() && c != '_')?);
    let value = rest.trim_start().strip_prefix(':')?;
    (key.len() > 1).then(|| (key, trim(value)))
}

pub(crate) fn is_key_line(line: &str) -> bool {
    key_line(line).is_some()
}

/// The value of a line `name: value`. It is a JSON string if it would not survive as it stands.
pub(crate) fn stated_name(line: &str) -> Option<String> {
    let (_, value) = key_line(line).filter(|(key, _)| key.eq_ignore_ascii_case("name"))?;
    let value = undoubled(line, value);
    Some(serde_json::from_str(&value).unwrap_or(value))
}
