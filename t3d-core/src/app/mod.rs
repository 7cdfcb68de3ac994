//! The game loop, in a window or headless, and its recording and replay.

mod builder;
mod context;
mod error;
mod game;
mod gif;
mod headless;
#[cfg(feature = "window")]
mod icon;
mod options;
mod recording;
mod scaling;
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
pub use error::AnyError;
pub use game::Game;
pub use headless::Headless;
pub use recording::Recording;
pub use scaling::Scaling;
