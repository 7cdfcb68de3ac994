//! Whole-file reads and writes whose errors name the file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, ErrorKind};

/// Reads a file of at most `max_bytes` and parses it.
pub(crate) fn load<T>(
    path: &Path,
    max_bytes: usize,
    parse: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    read(path, max_bytes).and_then(|bytes| parse(&bytes)).map_err(|error| error.in_file(path))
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
    let file = File::open(path).map_err(Error::io)?;
    let stated = file.metadata().map_err(Error::io)?.len();
    check_size(stated, max_bytes)?;
    // A pipe states no size, so the read is bounded as well.
    let mut bytes = Vec::with_capacity(stated as usize);
    file.take(max_bytes as u64 + 1).read_to_end(&mut bytes).map_err(Error::io)?;
    check_size(bytes.len() as u64, max_bytes)?;
    Ok(bytes)
}

/// Writes the whole file or leaves the old one as it was.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Error::io(error).in_file(path))
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::io::Write;

    // A rename would replace a link or a device, where the caller means what lies behind it.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return std::fs::write(path, bytes);
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    // Created by hand because a temporary file would otherwise be readable by its owner alone.
    let mut temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}

#[cfg(target_family = "wasm")]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    std::fs::write(path, bytes)
}
