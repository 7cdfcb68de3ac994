//! The compiler flags for shipping, added to the user's own.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::WASM;
use crate::project::{Package, Project};
use crate::toolchain::Toolchain;

/// The value for `CARGO_ENCODED_RUSTFLAGS`. Cargo then ignores every other source of flags, so
/// this holds those as well.
pub(super) fn encoded(
    toolchain: &Toolchain,
    project: &Project,
    packages: &[Package],
    target: &str,
) -> Result<String> {
    let mut flags = Vec::new();
    if target == WASM {
        flags.push("-Ctarget-feature=+simd128".to_owned());
    } else if target.ends_with("-msvc") {
        // Or else players would need the Visual C++ runtime.
        flags.push("-Ctarget-feature=+crt-static".to_owned());
    }
    for (folder, alias) in private_folders(toolchain, project, packages) {
        flags.push(format!("--remap-path-prefix={}={alias}", folder.display()));
    }
    // Last, so that they prevail.
    flags.extend(toolchain.config.rustflags(target)?.unwrap_or_default().flags);
    Ok(flags.join("\x1f"))
}

/// The folders that panic messages would name, with what to say instead. The last match applies.
fn private_folders(
    toolchain: &Toolchain,
    project: &Project,
    packages: &[Package],
) -> Vec<(PathBuf, String)> {
    let mut folders = Vec::new();
    folders.extend(home().map(|home| (home, "~".to_owned())));
    folders.extend(toolchain.config.cargo_home().map(|path| (path.into(), "cargo".to_owned())));
    folders.push((toolchain.sysroot.clone(), "rust".to_owned()));
    folders.push((project.target_folder.clone(), "target".to_owned()));
    // Cargo already names the workspace's own files by relative paths.
    let is_outside = |folder: &Path| !folder.starts_with(&project.root);
    for package in packages {
        if package.source.is_none() && is_outside(package.folder()) {
            folders.push((package.folder().to_owned(), package.name.clone()));
        }
    }
    folders
}

/// `None` if it is the root folder, as in some containers.
pub(super) fn home() -> Option<PathBuf> {
    std::env::home_dir().filter(|home| home.parent().is_some())
}
