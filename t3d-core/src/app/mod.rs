//! The game loop, in a window, a web page or headless, and its recording and replay.

mod assets;
mod builder;
mod context;
mod error;
mod flags;
#[cfg(any(all(feature = "window", target_family = "wasm"), test))]
mod frame_clock;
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
mod touch;
#[cfg(any(feature = "window", test))]
mod viewport;
#[cfg(all(feature = "window", target_family = "wasm"))]
mod web;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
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
pub use touch::pad::TouchPad;
