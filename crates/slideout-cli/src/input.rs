//! Opens a file argument, where `-` or nothing means standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::status::{self, Failure};

/// An open input, unbuffered.
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
}

pub fn is_stdin(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path == Path::new("-"))
}

pub fn open(path: Option<&Path>) -> Result<Source, Failure> {
    let Some(path) = path.filter(|_| !is_stdin(path)) else {
        if io::stdin().is_terminal() {
            status::note("reading standard input; end it with Ctrl-D");
        }
        return Ok(Source { name: "standard input".into(), reader: Box::new(io::stdin()) });
    };
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(Failure::new(format!("{name} is a folder; name a file")));
    }
    match File::open(path) {
        Ok(file) => Ok(Source { name, reader: Box::new(file) }),
        Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
    }
}
