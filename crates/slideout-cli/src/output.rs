//! Where results go: standard output, or a file that appears only once it is whole.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::interrupt::on_interrupt;
use crate::overwrite;
use crate::status::Failure;

/// A buffered output. Nothing is sure to be written until [`finish`](Self::finish).
pub struct Output {
    writer: BufWriter<Sink>,
    pending: Option<Pending>,
}

/// Discards what is written to a closed pipe, so that an answer still gets its exit code.
struct Sink {
    target: Box<dyn Write + Send>,
    is_closed: bool,
}

/// A temporary file beside the one it will replace. Dropping it removes it.
struct Pending {
    file: File,
    temporary: TempPath,
    destination: PathBuf,
}

impl Output {
    fn new(target: impl Write + Send + 'static, pending: Option<Pending>) -> Self {
        let sink = Sink { target: Box::new(target), is_closed: false };
        Self { writer: BufWriter::with_capacity(1 << 16, sink), pending }
    }

    pub fn stdout() -> Self {
        Self::new(io::stdout(), None)
    }

    /// Opens the argument of `-o`, where `-` or nothing means standard output.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::stdout());
        };
        overwrite::will_write(path)?;
        Self::file(path).map_err(|error| {
            // The error's own text would name the temporary file.
            let why = match error.kind() {
                io::ErrorKind::NotFound => "its folder does not exist".into(),
                io::ErrorKind::Other => error.to_string(),
                kind => kind.to_string(),
            };
            Failure::new(format!("cannot write {}: {why}", path.display()))
        })
    }

    /// Writes where a shell's `>` would. Only a plain file is replaced, and a link stays a link.
    fn file(path: &Path) -> io::Result<Self> {
        let destination = follow_links(path)?;
        let existing = fs::metadata(&destination).ok();
        let append = || File::options().append(true).open(&destination);
        match (descriptor(&destination), &existing) {
            (Some(number), _) if number == "1" => return Ok(Self::stdout()),
            (Some(number), _) if number == "2" => return Ok(Self::new(io::stderr(), None)),
            (None, None) => {}
            (None, Some(metadata)) if metadata.is_file() => {
                // A rename would ask only for the folder's permission.
                if metadata.permissions().readonly() {
                    return Err(io::Error::other("it is read-only"));
                }
                append()?;
            }
            _ => return Ok(Self::new(append()?, None)),
        }
        let folder = destination.parent().ok_or(io::ErrorKind::NotFound)?;
        let create = |path: &Path| {
            let leftover = path.to_owned();
            on_interrupt(move || drop(fs::remove_file(leftover)));
            File::create_new(path)
        };
        let (file, temporary) =
            tempfile::Builder::new().prefix(".slideout-").make_in(folder, create)?.into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self::new(file.try_clone()?, Some(Pending { file, temporary, destination })))
    }

    /// Whether the reader of a pipe has gone. A command that answers a stream should then stop.
    pub fn is_closed(&self) -> bool {
        self.writer.get_ref().is_closed
    }

    /// Writes what is buffered and, for a file, puts it in place.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.writer.flush()?;
        if let Some(Pending { file, temporary, destination }) = self.pending {
            file.sync_all()?;
            temporary.persist(destination).map_err(|failed| failed.error)?;
        }
        Ok(())
    }
}

/// The end of a chain of symbolic links, which need not exist. It stops at an open descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) if descriptor(&path).is_none() => {
                path.pop();
                path.push(target);
            }
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// The `N` of `/dev/fd/N`, under any name of that folder.
fn descriptor(path: &Path) -> Option<&OsStr> {
    let folder = fs::canonicalize(path.parent()?).ok()?;
    path.file_name().filter(|_| fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder))
}

impl Sink {
    fn unless_closed<T>(&mut self, result: io::Result<T>, discarded: T) -> io::Result<T> {
        let is_broken = matches!(&result, Err(error) if error.kind() == io::ErrorKind::BrokenPipe);
        self.is_closed |= is_broken;
        if is_broken { Ok(discarded) } else { result }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.target.write(bytes);
        self.unless_closed(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.target.flush();
        self.unless_closed(flushed, ())
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
