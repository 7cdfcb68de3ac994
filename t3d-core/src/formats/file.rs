//! Bounded reads and atomic writes, with errors that name the file.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::fs;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::similar_path;
use crate::value::error::{Error, ErrorKind};

/// A file that is written bit by bit.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) type OutputFile = File;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) type OutputFile = super::download::Download;

/// Whether this is a browser, which has no files to read and downloads those that are written.
pub(crate) const IS_BROWSER: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Reads a whole file, refusing one of more than `max_bytes`.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Error> {
    let failed = |cause: io::Error| Error::caused_by(ErrorKind::Io, cause).in_file(path);
    let too_large = || {
        let message = format!("the file is larger than the limit of {max_bytes} bytes");
        Error::new(ErrorKind::TooLarge, message).in_file(path)
    };
    if IS_BROWSER {
        let message = "a browser has no files to read: put it among the game's assets";
        return Err(Error::new(ErrorKind::Io, message).in_file(path));
    }
    let file = File::open(path).map_err(|cause| failed(with_suggestion(cause, path)))?;
    let length = file.metadata().map_err(failed)?.len();
    if length > max_bytes {
        return Err(too_large());
    }
    // Pipes and devices report no length, so the read is bounded too.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > max_bytes {
        return Err(too_large());
    }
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

/// Writes a whole file, so that a failure, a crash or a power cut leaves either the old contents
/// or the new. The engine saves its own files this way.
///
/// It returns once the bytes are on the disk. The file keeps its permissions, and a symbolic link
/// stays a link: the file that it names is written. A pipe or a device is written in place.
///
/// In a browser the file is downloaded. To keep something for the next run, use
/// [`Storage`](crate::Storage).
///
/// ```no_run
/// t3d_core::write_atomic("scores.txt", b"Ada 4200\n")?;
/// # Ok::<(), t3d_core::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Io`], naming the file, if it cannot be written. Its folder must exist.
pub fn write_atomic(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    replace(path, bytes).map_err(|cause| Error::caused_by(ErrorKind::Io, cause).in_file(path))
}

/// As [`write_atomic`], and keeps the file open for more.
pub(crate) fn start_atomic(path: &Path, bytes: &[u8]) -> Result<OutputFile, Error> {
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    let opened = replace(path, bytes).and_then(|()| File::options().write(true).open(path));
    #[cfg(all(target_family = "wasm", target_os = "unknown"))]
    let opened = OutputFile::create(path)
        .and_then(|mut file| io::Write::write_all(&mut file, bytes).map(|()| file));
    opened.map_err(|cause| Error::caused_by(ErrorKind::Io, cause).in_file(path))
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    super::download::offer(path, bytes)
}

#[cfg(all(target_family = "wasm", not(target_os = "unknown")))]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.bin");
        write_atomic(&path, b"first").unwrap();
        write_atomic(&path, b"2nd").unwrap();
        assert_eq!(read(&path, 3).unwrap(), b"2nd");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(read(&path, 2).unwrap_err().kind(), ErrorKind::TooLarge);
    }

    #[test]
    #[cfg(unix)]
    fn links_are_written_through_even_to_a_new_file_and_a_loop_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("cloud")).unwrap();
        for (link, target) in [("a", "cloud/b"), ("cloud/b", "c"), ("loop", "loop")] {
            std::os::unix::fs::symlink(target, at(link)).unwrap();
        }
        for text in ["created", "replaced"] {
            write_atomic(at("a"), text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(at("cloud/c")).unwrap(), text);
        }
        assert!(write_atomic(at("loop"), b"x").unwrap_err().to_string().contains("symbolic links"));
        assert!(["a", "cloud/b", "loop"].iter().all(|link| at(link).is_symlink()));
    }

    #[test]
    fn failures_name_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("missing/a.bin");
        for error in [read(&path, 9).unwrap_err(), write_atomic(&path, b"x").unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Io);
            assert!(format!("{error:?}").starts_with(&format!("{}: ", path.display())));
        }
    }
}
