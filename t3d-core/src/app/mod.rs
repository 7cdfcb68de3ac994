//! The game loop, in a window or headless, and its recording and replay.

mod assets;
mod builder;
mod context;
mod error;
mod flags;
mod game;
mod gif;
mod headless;
#[cfg(feature = "window")]
mod icon;
mod monkey;
mod options;
mod recording;
mod scaling;
mod session;
mod stage;
mod storage;
mod terminal;
mod timing;
#[cfg(any(feature = "window", test))]
mod viewport;
#[cfg(feature = "window")]
mod window;

pub use self::gif::GifOptions;
pub use assets::Assets;
pub use builder::App;
pub use context::Context;
pub use error::AnyError;
pub use flags::Flags;
pub use game::Game;
pub use headless::Headless;
pub use recording::Recording;
pub use scaling::Scaling;
pub use storage::Storage;
