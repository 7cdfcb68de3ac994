use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a sound or a piece of music could not be loaded, made or saved.
///
/// It prints as the file, if there is one, and the cause. `Debug` prints the same, so the message
/// stays readable when `main` returns it.
pub struct Error {
    kind: ErrorKind,
    cause: String,
    path: Option<PathBuf>,
    source: Option<io::Error>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read or written.
    Io,
    /// The data is damaged, or is not in a known format.
    Format,
    /// The format is known, but this variety of it is not read, or needs a Cargo feature.
    Unsupported,
    /// The data is past a stated size limit.
    TooLarge,
    /// An argument is out of range.
    Invalid,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self { kind, cause: cause.into(), path: None, source: None }
    }

    pub(crate) fn format(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Format, cause)
    }

    pub(crate) fn io(error: io::Error) -> Self {
        Self { kind: ErrorKind::Io, cause: error.to_string(), path: None, source: Some(error) }
    }

    pub(crate) fn with_advice(self, advice: &str) -> Self {
        Self { cause: format!("{}: {advice}", self.cause), ..self }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file concerned, if the call named one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        f.write_str(&self.cause)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_ref().map(|source| source as _)
    }
}
