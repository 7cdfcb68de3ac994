//! Whole-file reads and writes whose errors name the file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::similar_path;

/// Reads a file of at most `max_bytes` and parses it.
pub(crate) fn load<T>(
    path: &Path,
    max_bytes: usize,
    parse: impl FnOnce(Vec<u8>) -> Result<T, Error>,
) -> Result<T, Error> {
    read(path, max_bytes).and_then(parse).map_err(|error| error.in_file(path))
}

/// Refuses a file of more than `max_bytes`.
pub(crate) fn check_size(bytes: u64, max_bytes: usize) -> Result<(), Error> {
    if bytes > max_bytes as u64 {
        let cause = format!("the file is larger than the limit of {} MiB", max_bytes >> 20);
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

fn read(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Error> {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        let cause = "a browser has no files to read: put it among the game's assets";
        return Err(Error::io(io::Error::new(io::ErrorKind::Unsupported, cause)));
    }
    let file = File::open(path).map_err(|cause| Error::io(with_suggestion(cause, path)))?;
    let stated = file.metadata().map_err(Error::io)?.len();
    check_size(stated, max_bytes)?;
    // A pipe states no size, so the read is bounded as well.
    let mut bytes = Vec::with_capacity(stated as usize);
    file.take(max_bytes as u64 + 1).read_to_end(&mut bytes).map_err(Error::io)?;
    check_size(bytes.len() as u64, max_bytes)?;
    Ok(bytes)
}

/// If a file is missing only by the rules of this system, names the one that was likely meant.
fn with_suggestion(cause: io::Error, path: &Path) -> io::Error {
    let is_missing = matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
    match is_missing.then(|| similar_path::find(path)).flatten() {
        Some(found) => {
            io::Error::new(cause.kind(), format!("{cause}; did you mean \"{}\"?", found.display()))
        }
        None => cause,
    }
}

/// Writes the whole file or leaves the old one as it was.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Error::io(error).in_file(path))
}

#[cfg(target_family = "wasm")]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::io::Write;

    // A rename would replace a pipe, device or link instead of writing through it.
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = follow_links(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    // Created as any new file is: the default for temporary files is owner-only.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // This makes the rename last. Windows, and some file systems, cannot sync a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The file at the end of a chain of symbolic links. Unlike `canonicalize`, it need not exist.
#[cfg(not(target_family = "wasm"))]
fn follow_links(path: &Path) -> io::Result<std::path::PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
