//! What the demo games share. The games are this crate's examples, and `docs/demos.md` is their
//! manual. The crate is not published, and changes without notice.

#![forbid(unsafe_code)]

pub mod cli;
mod rollback_times;
pub mod solid;
pub mod trace;
