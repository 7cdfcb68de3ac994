//! Runs wasm-bindgen, which writes the script that joins a module to the browser.
//!
//! Its version must be that of the game's `wasm-bindgen` crate, so none is built into this tool.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::prelude::*;

use crate::build::Built;
use crate::toolchain::{Toolchain, cargo, output, quiet_output};
use crate::{files, report};

/// The source of a program that does what [`CLI_FLAGS`] ask of the real one, and builds sooner.
const RUNNER: &str = include_str!("runner.rs.in");
const CLI_FLAGS: [&str; 6] = [
    "--target=web",
    "--out-name=game",
    "--no-typescript",
    "--omit-default-module-path",
    "--remove-name-section",
    "--remove-producers-section",
];
/// The line of the script that calls `main`.
const START: &str = "wasm.__wbindgen_start();";
/// Lets the engine show a panic or an error that comes before `App::run`.
const PREPARE: &str = "wasm.t3d_prepare?.();";

pub(super) struct Bound {
    pub(super) module: Vec<u8>,
    /// An ES module that imports no file, and defines `__wbg_init`.
    pub(super) script: String,
}

pub(super) fn run(toolchain: &Toolchain, built: &Built) -> Result<Bound> {
    let package = built.linked.iter().find(|package| package.name == "wasm-bindgen");
    let package = package.context(
        "this program has nothing to show in a browser: it needs t3d-core, with the feature `window`",
    )?;
    let version = &package.version;
    let scratch = tempfile::tempdir().context("cannot create a temporary folder")?;
    let folder = scratch.path();

    let installed = quiet_output(Command::new("wasm-bindgen").arg("--version"));
    let mut command;
    if installed.is_some_and(|text| text.split_whitespace().nth(1) == Some(version)) {
        command = Command::new("wasm-bindgen");
        command.args(CLI_FLAGS).arg(&built.program).arg("--out-dir").arg(folder);
    } else {
        command = Command::new(runner(toolchain, version)?);
        command.arg(&built.program).arg(folder);
    }
    report::status("Binding", format_args!("with wasm-bindgen {version}"));
    output(&mut command)?;

    let script = embed_imports(&files::read_text(&folder.join("game.js"))?, folder)?;
    ensure!(
        script.contains("function __wbg_init(module_or_path"),
        "cannot use the script of wasm-bindgen {version}. Update it, or this tool"
    );
    let script = script.replace(START, &format!("{PREPARE} {START}"));
    Ok(Bound { module: files::read(&folder.join("game_bg.wasm"))?, script })
}

/// Finds the runner for this version in the cache, or builds it there.
fn runner(toolchain: &Toolchain, version: &str) -> Result<PathBuf> {
    let cache = toolchain.config.cargo_home().context("cannot find Cargo's home")?.join("t3d");
    let mut source_hash = flate2::Crc::new();
    source_hash.update(RUNNER.as_bytes());
    let runner = cache.join(format!("bindgen-{version}-{:08x}{EXE_SUFFIX}", source_hash.sum()));
    if !runner.is_file() {
        report::status(
            "Preparing",
            format_args!("wasm-bindgen {version}, once for all your games"),
        );
        files::create_folder(&cache)?;
        build_runner(toolchain, version, &cache, &runner).with_context(|| {
            format!(
                "cannot build wasm-bindgen {version}. To install it yourself, run:\n    \
                 cargo install wasm-bindgen-cli --version {version} --locked\nThe cause"
            )
        })?;
    }
    Ok(runner)
}

fn build_runner(toolchain: &Toolchain, version: &str, cache: &Path, runner: &Path) -> Result<()> {
    let scratch = tempfile::tempdir_in(cache)?;
    let folder = scratch.path();
    let manifest = format!(
        "[package]\nname = 'runner'\nedition = '2024'\n\
         [dependencies]\nwasm-bindgen-cli-support = '={version}'\n\
         [profile.release]\nopt-level = 0\nstrip = true\n\
         [workspace]\n"
    );
    files::write(&folder.join("Cargo.toml"), manifest.as_bytes())?;
    files::write(&folder.join("src/main.rs"), RUNNER.as_bytes())?;

    // The game's settings and flags are meant for the browser, so keep away from them.
    let mut build = cargo();
    build.current_dir(folder).env("CARGO_ENCODED_RUSTFLAGS", "");
    build.env_remove("CARGO_UNSTABLE_BUILD_STD");
    output(build.args(["build", "--release", "--target-dir=target", "--target", &toolchain.host]))?;
    let built = folder.join(format!("target/{}/release/runner{EXE_SUFFIX}", toolchain.host));
    Ok(std::fs::rename(built, runner)?)
}

/// Turns each file that the script imports, such as a crate's `inline_js`, into a data URL.
fn embed_imports(script: &str, folder: &Path) -> Result<String> {
    let mut embedded = String::new();
    for line in script.lines() {
        match imported_path(line) {
            Some(path) if !path.starts_with("data:") => {
                ensure!(
                    path.starts_with("./snippets/"),
                    "the game imports `{path}`, which a page of its own cannot supply. \
                     One of its crates may call C, or not support the browser"
                );
                let code = BASE64_STANDARD.encode(files::read(&folder.join(path))?);
                embedded += &line.replace(path, &format!("data:text/javascript;base64,{code}"));
            }
            _ => embedded += line,
        }
        embedded.push('\n');
    }
    Ok(embedded)
}

fn imported_path(line: &str) -> Option<&str> {
    line.strip_prefix("import ")?.rsplit(['\'', '"']).nth(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snippets_are_embedded() {
        let folder = tempfile::tempdir().unwrap();
        files::write(&folder.path().join("snippets/a/inline0.js"), b"abc").unwrap();
        let script = "import { f } from './snippets/a/inline0.js';\n\
                      import * as all from \"./snippets/a/inline0.js\"\nf('./x');\n";
        assert_eq!(
            embed_imports(script, folder.path()).unwrap(),
            "import { f } from 'data:text/javascript;base64,YWJj';\n\
             import * as all from \"data:text/javascript;base64,YWJj\"\nf('./x');\n"
        );
    }

    #[test]
    fn an_import_that_would_fail_in_the_browser_fails_here() {
        let error = embed_imports("import * as star from 'env';", Path::new(".")).unwrap_err();
        assert!(error.to_string().contains("imports `env`"));
    }
}
