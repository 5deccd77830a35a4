//! An error on its way to JavaScript, where it is thrown as JSON text.

use serde::Serialize;
use slideout::generate::Unmet;
use slideout::{Error, ErrorKind};
use wasm_bindgen::JsValue;

/// The fields of a `SlideoutError`.
#[derive(Serialize)]
pub struct Failure {
    kind: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<Excerpt>,
}

#[derive(Serialize)]
struct Excerpt {
    before: String,
    from: String,
}

impl Failure {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self { kind: "invalid", message: message.into(), line: None, column: None, excerpt: None }
    }

    pub(crate) fn at_line(self, line: u64) -> Self {
        let message = format!("line {line}, column 1: {}", self.message);
        Self { message, line: Some(line), column: Some(1), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let excerpt = error.excerpt().cloned();
        Self {
            kind: match error.kind() {
                ErrorKind::Syntax if error.location().is_some() => "syntax",
                ErrorKind::Limit => "limit",
                _ => "invalid",
            },
            message: error.to_string(),
            line: error.location().map(|location| location.line),
            column: error.location().map(|location| location.column),
            excerpt: excerpt.map(|text| Excerpt { before: text.before, from: text.from }),
        }
    }
}

impl From<Unmet> for Failure {
    fn from(unmet: Unmet) -> Self {
        Self { kind: "unmet", ..Self::invalid(unmet.to_string()) }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        crate::to_json(&failure).into()
    }
}
