//! Touch screens: fingers on the picture, and the on-screen pad. Nothing here calls a platform.

#[cfg(any(feature = "window", test))]
pub(super) mod fingers;
#[cfg(any(all(feature = "window", target_family = "wasm"), test))]
pub(super) mod layout;
pub(super) mod pad;
#[cfg(any(all(feature = "window", target_family = "wasm"), test))]
pub(super) mod thumbs;
