//! A game's own errors.

use crate::value::error::{Error, ErrorKind};

/// Whatever error a game has of its own: the error type of the closure that builds it.
///
/// `?` converts any error that is `Send + Sync` into it, and `"text".into()` makes one.
pub type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// Wraps a game's error, unless it is one of ours, whose kind and path are worth keeping.
pub(super) fn game_error(error: AnyError) -> Error {
    match error.downcast::<Error>() {
        Ok(ours) => *ours,
        Err(theirs) => Error::caused_by(ErrorKind::Game, theirs),
    }
}
