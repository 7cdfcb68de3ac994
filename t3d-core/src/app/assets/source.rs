//! Finds a file by its name, in the same way on disk and in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::formats::{file, similar_path};
use crate::value::error::{Error, ErrorKind};

const MAX_FILE_BYTES: u64 = 1 << 30;

pub(super) enum Source {
    Folder(PathBuf),
    Memory(BTreeMap<String, Cow<'static, [u8]>>),
}

impl Source {
    pub(super) fn names(&self) -> Vec<String> {
        match self {
            Self::Memory(files) => files.keys().cloned().collect(),
            Self::Folder(folder) => {
                let mut names = Vec::new();
                list_files(folder, "", &mut Vec::new(), &mut names);
                names.sort();
                names
            }
        }
    }

    pub(super) fn read(&self, name: &str) -> Result<Cow<'_, [u8]>, Error> {
        let failed = |message: String| Error::new(ErrorKind::Io, message).in_file(name);
        let wanted = normalized(name)
            .ok_or_else(|| failed("this is outside the folder of assets; move it in".into()))?;
        let found = match self {
            Self::Memory(files) => {
                let lowercase = wanted.to_lowercase();
                let in_any_case = || {
                    let mut files = files.iter();
                    files.find_map(|(name, bytes)| {
                        (name.to_lowercase() == lowercase).then_some(bytes)
                    })
                };
                files.get(&wanted).or_else(in_any_case).map(|bytes| Cow::Borrowed(&bytes[..]))
            }
            Self::Folder(folder) if !folder.is_dir() => {
                return Err(failed(format!("there is no folder {}", folder.display())));
            }
            Self::Folder(folder) => {
                let exact = folder.join(&wanted);
                let path = if exact.exists() { Some(exact) } else { similar_path::find(&exact) };
                // Reading a pipe could wait for ever.
                match path.filter(|path| path.is_file()) {
                    Some(path) => Some(file::read(&path, MAX_FILE_BYTES)?.into()),
                    None => None,
                }
            }
        };
        found.ok_or_else(|| failed(self.describe_missing(&wanted)))
    }

    /// Points to a file in another folder or with another extension, which are the usual slips.
    fn describe_missing(&self, wanted: &str) -> String {
        let stem = |name: &str| Some(Path::new(name).file_stem()?.to_str()?.to_lowercase());
        match self.names().into_iter().find(|name| stem(name) == stem(wanted)) {
            Some(similar) => format!("there is no such asset; did you mean \"{similar}\"?"),
            None => "there is no such asset".to_owned(),
        }
    }
}

/// The name with single forward slashes, and with no `.` or `..`. `None` if it leaves the folder.
fn normalized(name: &str) -> Option<String> {
    let has_drive = name.get(1..2) == Some(":");
    if has_drive || name.starts_with(['/', '\\']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Follows links, as embedding does. `ancestors` stops a link that leads back up.
fn list_files(folder: &Path, prefix: &str, ancestors: &mut Vec<PathBuf>, names: &mut Vec<String>) {
    let Some(real) = folder.canonicalize().ok().filter(|real| !ancestors.contains(real)) else {
        return;
    };
    ancestors.push(real);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            list_files(&path, &format!("{name}/"), ancestors, names);
        } else if path.is_file() {
            names.push(name);
        }
    }
    ancestors.pop();
}
