//! The racer's tests that need no device.

mod allocation;
mod browser;
mod cli;
mod drivers;
mod lan;
mod play;
mod released;
mod replay;
mod rules;
mod screens;
mod sound;
mod store;
#[path = "../support/mod.rs"]
mod support;
mod track;
