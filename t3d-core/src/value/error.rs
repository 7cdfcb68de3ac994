//! The crate's one error type.

use std::fmt;
use std::path::{Path, PathBuf};

/// The broad cause of an [`Error`], for programs that react to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// The data is damaged, cut short, or not in a format that was asked for.
    Format,
    /// The data is valid, but uses something that this build cannot read.
    Unsupported,
    /// The data is past a stated size limit.
    TooLarge,
    /// An argument is out of range, such as a frame that the sheet does not have.
    Invalid,
    /// There is no display to open a window on.
    NoDisplay,
    /// The window could not be made or drawn to.
    Window,
    /// Two runs that should match do not: a replay and its recording, two players' games, or a tick
    /// and the same tick run again.
    Drift,
    /// The game ended the run with an error of its own, which is this error's `source`.
    Game,
    /// A network game could not begin, or this player was dropped from it.
    Network,
}

/// Why something failed, naming the file if there is one.
///
/// `Debug` prints the same sentence as `Display`, so a `main` that returns it stays readable.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), path: None, source: None }))
    }

    /// An error whose message is that of `source`.
    pub(crate) fn caused_by(
        kind: ErrorKind,
        source: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        let source = source.into();
        let mut error = Self::new(kind, source.to_string());
        error.0.source = Some(source);
        error
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// Names the file at fault. The first name stays, since it is the most specific.
    pub(crate) fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.path.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, if the data came from one.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path() {
            write!(f, "{}: ", path.display())?;
        }
        f.write_str(&self.0.message)
    }
}

#[cfg(all(feature = "window", target_family = "wasm"))]
thread_local! {
    /// An error that `main` returns is printed with `Debug`, which in a browser goes nowhere. The
    /// page finds it here.
    pub(crate) static LAST_DEBUGGED: std::cell::Cell<Option<String>> = Default::default();
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(all(feature = "window", target_family = "wasm"))]
        LAST_DEBUGGED.set(Some(self.to_string()));
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}
