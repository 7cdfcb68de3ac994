//! Runs the tool on small projects in temporary folders. Nothing here needs the network.

mod choosing;
mod new;
mod sandbox;
mod ship;
mod watch;
