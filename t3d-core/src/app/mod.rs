//! The game loop, in a window, a web page or headless, and its recording and replay.

mod assets;
mod builder;
mod context;
mod dev;
mod driver;
mod error;
mod flags;
#[cfg(any(all(feature = "window", target_family = "wasm"), test))]
mod frame_clock;
mod game;
mod gif;
mod headless;
mod held;
#[cfg(feature = "window")]
mod icon;
mod launch;
mod monkey;
#[cfg(all(feature = "net", not(target_family = "wasm")))]
mod net;
mod netplay;
#[cfg(not(feature = "sound"))]
mod no_speaker;
mod options;
mod players;
mod recording;
mod rollback_check;
mod run;
mod scaling;
mod session;
mod snapshot;
mod snapshot_app;
#[cfg(feature = "sound")]
mod speaker;
mod stage;
mod start;
mod storage;
mod terminal;
mod tick;
mod timing;
mod touch;
#[cfg(any(feature = "window", test))]
mod viewport;
#[cfg(all(feature = "window", target_family = "wasm"))]
mod web;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod window;

#[cfg(not(feature = "sound"))]
use no_speaker as speaker;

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
pub use snapshot::Snapshot;
pub use snapshot_app::SnapshotApp;
pub use storage::Storage;
pub use touch::pad::TouchPad;
