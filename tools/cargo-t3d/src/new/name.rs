//! The name of a new game.

use anyhow::{Result, ensure};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";
const RUST_LIBRARIES: &str = "alloc core proc_macro std test";
const CARGO_FOLDERS: &str = "build deps examples incremental";
const ENGINE_CRATES: &str = "t3d_core t3d_input t3d_sound";
const WINDOWS_DEVICES: &str = "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";
const MAX_LENGTH: usize = 64;

/// Accepts what can name a package, a program and a file on every system.
pub(super) fn check(name: &str) -> Result<()> {
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.chars().all(is_allowed),
        "`{name}` cannot name a game. Start with a letter, and use only a to z, digits, `-` and \
         `_`, as in `space-rocks`. The title that players see can be anything"
    );
    ensure!(name.len() <= MAX_LENGTH, "`{name}` is longer than {MAX_LENGTH} characters");
    let plain = name.to_lowercase().replace('-', "_");
    for (words, what) in [
        (KEYWORDS, "a Rust keyword"),
        (RUST_LIBRARIES, "one of Rust's libraries"),
        (CARGO_FOLDERS, "a folder that Cargo builds in"),
        (ENGINE_CRATES, "one of the engine's crates"),
        (WINDOWS_DEVICES, "a device on Windows"),
    ] {
        let is_free = words.split(' ').all(|word| word != plain);
        ensure!(is_free, "`{name}` cannot name a game, since it is {what}. Try `{name}-game`");
    }
    Ok(())
}

/// `Space Rocks` for `space-rocks`.
pub(crate) fn title(name: &str) -> String {
    let capitalize = |word: &str| {
        let mut letters = word.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
    };
    name.split(['-', '_']).filter_map(capitalize).collect::<Vec<_>>().join(" ")
}
