//! Finds the file that a path would name on Windows, which ignores letter case and takes `\` for `/`.

use std::fs;
use std::path::{Path, PathBuf};

/// The most paths that are followed at once, where folders differ only in letter case.
const MAX_MATCHES: usize = 16;

/// An existing path that differs from `path` only in letter case or in its separators.
pub(crate) fn find(path: &Path) -> Option<PathBuf> {
    let wanted = PathBuf::from(path.to_str()?.replace('\\', "/"));
    let mut matches = vec![PathBuf::new()];
    for component in &wanted {
        let name = component.to_str()?;
        matches = matches.iter().flat_map(|folder| entries_named(folder, name)).collect();
        matches.truncate(MAX_MATCHES);
    }
    matches.into_iter().find(|found| found != path && found.exists())
}

/// What `folder` holds under `name` in any letter case, with an exact match first.
fn entries_named(folder: &Path, name: &str) -> Vec<PathBuf> {
    let listing = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let lowercase = name.to_lowercase();
    let mut found: Vec<_> = listing
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|other| other != name && other.to_lowercase() == lowercase)
        .map(|other| folder.join(other))
        .collect();
    found.sort();
    // This also covers the root and `..`, which no listing has.
    if folder.join(name).exists() {
        found.insert(0, folder.join(name));
    }
    found
}
