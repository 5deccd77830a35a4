//! Where results go: standard output, or a file that appears only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::interrupt::on_interrupt;
use crate::status::Failure;

/// A buffered output. Nothing is sure to be written until [`finish`](Self::finish).
pub struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    pending: Option<Pending>,
}

/// A temporary file beside the one it will replace. Dropping it removes it.
struct Pending {
    file: File,
    temporary: TempPath,
    destination: PathBuf,
}

impl Output {
    fn new(writer: impl Write + Send + 'static, pending: Option<Pending>) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, Box::new(writer)), pending }
    }

    pub fn stdout() -> Self {
        Self::new(io::stdout(), None)
    }

    /// Opens the argument of `-o`, where `-` or nothing means standard output.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        match path.filter(|&path| path != Path::new("-")) {
            None => Ok(Self::stdout()),
            Some(path) => Self::file(path).map_err(|error| {
                // The error's own text would name the temporary file.
                let why = match error.kind() {
                    io::ErrorKind::NotFound => "its folder does not exist".into(),
                    kind => kind.to_string(),
                };
                Failure::new(format!("cannot write {}: {why}", path.display()))
            }),
        }
    }

    fn file(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            // A device or a pipe must be written to, not replaced.
            return Ok(Self::new(File::options().write(true).open(path)?, None));
        }
        // Following a link keeps it a link.
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = destination.parent().ok_or(io::ErrorKind::NotFound)?;
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) =
            tempfile::Builder::new().prefix(".slideout-").make_in(folder, create)?.into_parts();
        let leftover = temporary.to_path_buf();
        on_interrupt(move || drop(fs::remove_file(leftover)));
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self::new(file.try_clone()?, Some(Pending { file, temporary, destination })))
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
