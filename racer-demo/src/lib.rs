//! The racer.
