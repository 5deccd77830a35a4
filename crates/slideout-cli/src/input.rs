//! Opens a file argument, where `-` or nothing means standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::overwrite;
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

/// Declares that the command reads a file, so that it will not write to it.
pub fn claim(path: Option<&Path>) -> Result<(), Failure> {
    overwrite::will_read(path.filter(|_| !is_stdin(path)))
}

pub fn open(path: Option<&Path>) -> Result<Source, Failure> {
    claim(path)?;
    let Some(path) = path.filter(|_| !is_stdin(path)) else {
        if io::stdin().is_terminal() {
            let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            status::note(format_args!("reading standard input; end it with {key}"));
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
