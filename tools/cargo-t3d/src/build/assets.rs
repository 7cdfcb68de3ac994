//! Keeps embedded assets fresh.
//!
//! Cargo rebuilds when a file that was embedded gets a later time. It misses a new file, and one
//! that is replaced by an older one.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
use crate::project::Package;

/// Calls `clean` if the package's assets differ from those of the last call with these `stamps`.
pub(super) fn clean_if_changed(
    package: &Package,
    stamps: &Path,
    clean: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let folders = embedded_folders(package.folder());
    if folders.is_empty() {
        return Ok(());
    }
    let mut hasher = DefaultHasher::new();
    for file in folders.iter().flat_map(|folder| files::list(folder, |_| true)) {
        // If the game needs a file that cannot be read, the compiler says so.
        (&file, files::read(&file).ok()).hash(&mut hasher);
    }
    let hash = hasher.finish().to_le_bytes();
    let stamp = stamps.join(&package.name);
    if files::read(&stamp).is_ok_and(|stored| stored == hash) {
        return Ok(());
    }
    clean()?;
    files::write(&stamp, &hash)
}

/// The folders that the package gives to `assets!`.
pub(crate) fn embedded_folders(package: &Path) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::new();
    for file in files::list(package, files::is_part_of_package) {
        if file.extension().is_some_and(|extension| extension == "rs") {
            let source = files::read_text(&file).unwrap_or_default();
            folders.extend(macro_arguments(&source).map(|folder| package.join(folder)));
        }
    }
    folders.retain(|folder| folder.is_dir());
    folders
}

/// The string in each `assets!("...")`.
fn macro_arguments(source: &str) -> impl Iterator<Item = &str> {
    source.split("assets!").skip(1).filter_map(|rest| {
        let argument = rest.trim_start().strip_prefix(['(', '[', '{'])?.trim_start();
        let literal = argument.trim_start_matches(['r', '#']).strip_prefix('"')?;
        Some(literal.split_once('"')?.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_folder_however_the_call_is_written() {
        let source = r##"assets!("a") t3d_core::assets! (
            "../b c",
        ) assets![r#"d"#] assets!(NAME) // assets! and "e""##;
        assert_eq!(macro_arguments(source).collect::<Vec<_>>(), ["a", "../b c", "d"]);
    }
}
