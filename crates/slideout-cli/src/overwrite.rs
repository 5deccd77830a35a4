//! Keeps a command from writing to a file that it reads.
//!
//! [`input::open`](crate::input::open) tells of each input, and [`Output`](crate::output::Output)
//! asks about each output, so a command must open its inputs first. Files are compared by identity,
//! which sees through links, other spellings and redirections.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use crate::status::Failure;

/// The paths of the inputs, with `None` for standard input. To keep them all open would use up the
/// descriptors on a large folder.
fn inputs() -> MutexGuard<'static, Vec<Option<PathBuf>>> {
    static INPUTS: Mutex<Vec<Option<PathBuf>>> = Mutex::new(Vec::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes an input, where `None` is standard input. It is refused if standard output goes to it.
pub fn will_read(path: Option<&Path>) -> Result<(), Failure> {
    inputs().push(path.map(Path::to_owned));
    match Handle::stdout().ok().filter(is_plain_file) {
        Some(stdout) if identity(path).as_ref() == Some(&stdout) => Err(refusal(path)),
        _ => Ok(()),
    }
}

/// Refuses an output that is one of the inputs.
pub fn will_write(path: &Path) -> Result<(), Failure> {
    let Some(output) = identity(Some(path)) else { return Ok(()) };
    let is_output = |input: &&Option<PathBuf>| identity(input.as_deref()).as_ref() == Some(&output);
    inputs().iter().find(is_output).map_or(Ok(()), |input| Err(refusal(input.as_deref())))
}

/// Only a plain file has contents to lose, and to open a named pipe could block.
fn identity(path: Option<&Path>) -> Option<Handle> {
    match path {
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
        None => Handle::stdin().ok().filter(is_plain_file),
    }
}

fn is_plain_file(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

fn refusal(input: Option<&Path>) -> Failure {
    let name = input.map_or("the file on standard input".into(), Path::to_string_lossy);
    Failure::new(format!("{name} is both read and written; send the output to another file"))
}
