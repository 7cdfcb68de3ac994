//! The game loop, in a window or headless, and its recording and replay.

mod builder;
mod context;
mod game;
mod gif;
mod headless;
mod recording;
mod session;
mod stage;
mod timing;
#[cfg(any(feature = "window", test))]
mod viewport;
#[cfg(feature = "window")]
mod window;

pub use self::gif::GifOptions;
pub use builder::App;
pub use context::Context;
pub use game::Game;
pub use headless::Headless;
pub use recording::Recording;

use crate::value::error::{Error, ErrorKind};

/// Whatever error a game has of its own: the error type of the closure that builds it.
///
/// `?` converts any error that is `Send + Sync` into it, and `"text".into()` makes one.
pub type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// Wraps a game's error, unless it is one of ours, whose kind and path are worth keeping.
fn game_error(error: AnyError) -> Error {
    match error.downcast::<Error>() {
        Ok(ours) => *ours,
        Err(theirs) => Error::caused_by(ErrorKind::Game, theirs),
    }
}
