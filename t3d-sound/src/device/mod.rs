//! Keeps the mixer connected to the default output for as long as there is one.

mod callback_mixer;
#[cfg(any(target_family = "wasm", test))]
mod chunks;
#[cfg(not(target_family = "wasm"))]
mod stream;
#[cfg(not(target_family = "wasm"))]
mod watcher;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::watcher::Device;
#[cfg(target_family = "wasm")]
pub(crate) use self::web::Device;
