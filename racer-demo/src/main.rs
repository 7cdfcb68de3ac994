//! Starts the racer.

fn main() {}
