//! Reading, writing and finding files, with errors that name them.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads text in any encoding, as well as it can, with Unix line ends and no byte order mark.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Replaces the file in one step, and makes its folder if need be.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    create_folder(folder)?;
    let replace = || -> std::io::Result<()> {
        // Unlike a plain temporary file, this one has the usual permissions.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder, create)?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

/// The files in `root` and in those folders under it that `enters` accepts, in order.
pub(crate) fn list(root: &Path, enters: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut unvisited = vec![root.to_owned()];
    // Links can lead in a circle.
    let mut visited = HashSet::new();
    while let Some(folder) = unvisited.pop() {
        if !folder.canonicalize().is_ok_and(|real| visited.insert(real)) {
            continue;
        }
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.is_file() {
                files.push(path);
            } else if path.is_dir() && enters(&path) {
                unvisited.push(path);
            }
        }
    }
    files.sort();
    files
}

/// False for a folder inside a package that is hidden, holds build output or is another package.
pub(crate) fn is_part_of_package(folder: &Path) -> bool {
    let name = name_of(folder);
    !name.starts_with('.')
        && !["target", "dist", "node_modules"].contains(&name)
        && !folder.join("CACHEDIR.TAG").exists()
        && !folder.join("Cargo.toml").exists()
}

/// The last part of a path, or nothing if that is not Unicode.
pub(crate) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Whether `program` is a file, or the name of one on the `PATH`.
pub(crate) fn is_installed(program: impl AsRef<Path>) -> bool {
    let search = std::env::var_os("PATH").unwrap_or_default();
    let mut candidates = std::env::split_paths(&search).map(|folder| folder.join(&program));
    candidates.any(|path| path.is_file() || (cfg!(windows) && path.with_extension("exe").is_file()))
}
