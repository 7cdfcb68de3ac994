//! Prints what a program can rely on, one fact a line, sorted. `scripts/check-promises` runs it.
//!
//! The arguments are the output of `cargo metadata`, then rustdoc JSON files. Each fact is worded so
//! that a compatible change only adds lines, and any other change removes one.

mod features;
mod shapes;
mod signatures;

use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1);
    let metadata = paths.next().ok_or("usage: list_promises METADATA.json RUSTDOC.json...")?;
    let mut facts = features::list(&serde_json::from_slice(&fs::read(metadata)?)?);
    for path in paths {
        facts.extend(shapes::list(&serde_json::from_slice(&fs::read(&path)?)?));
        facts.extend(signatures::list(path.as_ref())?);
    }
    for fact in facts {
        println!("{fact}");
    }
    Ok(())
}
