//! Bounded reads and atomic writes, with errors that name the file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::value::error::{Error, ErrorKind};

/// Reads a whole file, refusing one of more than `max_bytes`.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Error> {
    let failed = |cause: io::Error| Error::caused_by(ErrorKind::Io, cause).in_file(path);
    let too_large = || {
        let message = format!("the file is larger than the limit of {max_bytes} bytes");
        Error::new(ErrorKind::TooLarge, message).in_file(path)
    };
    let file = File::open(path).map_err(failed)?;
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

/// Writes a whole file, so that a failure or a crash leaves the old contents in place.
pub(crate) fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|cause| Error::caused_by(ErrorKind::Io, cause).in_file(path))
}

#[cfg(target_family = "wasm")]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::io::Write;

    // A rename would replace a link, pipe or device instead of writing through it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Created as any new file is: the default for temporary files is owner-only.
    let mut file = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |name| File::create_new(name))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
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
    fn failures_name_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("missing/a.bin");
        for error in [read(&path, 9).unwrap_err(), write_atomic(&path, b"x").unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Io);
            assert!(format!("{error:?}").starts_with(&format!("{}: ", path.display())));
        }
    }
}
