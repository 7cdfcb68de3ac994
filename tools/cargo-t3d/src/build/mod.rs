//! Compiles a program for shipping.

mod assets;
mod flags;
mod prerequisites;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

pub(crate) use self::assets::embedded_folders;
use crate::project::{Package, Project};
use crate::toolchain::{Toolchain, output};
use crate::{files, report};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";

/// How to build, and where to write.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    /// Build sooner, for testing; the game is larger and slower
    #[arg(long)]
    quick: bool,
    /// Where to write [default: dist, in the workspace's folder]
    #[arg(long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,
}

impl Options {
    pub(crate) fn out_folder(&self, project: &Project) -> PathBuf {
        self.out_dir.clone().unwrap_or_else(|| project.root.join("dist"))
    }

    fn profile(&self) -> &'static str {
        if self.quick { "quick" } else { "ship" }
    }

    /// A profile of our own, so that shipping and `cargo run --release` never undo each other's work.
    fn choose_profile(&self, command: &mut Command, target: &str) {
        let optimization: &[&str] = match self.quick {
            true => &["opt-level=1", "lto='off'", "codegen-units=16"],
            false => &["lto='fat'", "codegen-units=1"],
        };
        // wasm-bindgen needs sections that a full strip removes. It strips the module itself.
        let strip = if target == WASM { "strip='debuginfo'" } else { "strip='symbols'" };
        // With debug assertions, a game would look for its assets on the player's disk.
        let always = ["inherits='release'", "debug=false", "debug-assertions=false", strip];
        for setting in always.iter().chain(optimization) {
            command.arg(format!("--config=profile.{}.{setting}", self.profile()));
        }
        command.args(["--profile", self.profile(), "--target", target]);
    }
}

pub(crate) struct Built {
    pub(crate) program: PathBuf,
    /// The game and the crates in it. Build scripts and macros are not in it.
    pub(crate) linked: Vec<Package>,
}

pub(crate) fn run(
    toolchain: &Toolchain,
    project: &Project,
    options: &Options,
    target: &str,
) -> Result<Built> {
    let mut build = project.cargo_build();
    prerequisites::check(toolchain, target, &mut build)?;
    let mut packages = project.packages(target)?;

    let stamps = project.target_folder.join("t3d").join(target).join(options.profile());
    for package in packages.iter().filter(|package| package.source.is_none()) {
        assets::clean_if_changed(package, &stamps, || {
            let mut clean = project.cargo("clean");
            options.choose_profile(&mut clean, target);
            output(clean.args(["--quiet", "--package", &package.id])).map(drop)
        })?;
    }

    let note = if options.quick { "" } else { " (the last step is long; --quick shortens it)" };
    report::status("Building", format_args!("{} for {target}{note}", project.name()));
    options.choose_profile(&mut build, target);
    build.env("CARGO_ENCODED_RUSTFLAGS", flags::encoded(toolchain, project, &packages, target)?);
    let (program, artifacts) = compile(&mut build, project)
        .inspect_err(|_| prerequisites::suggest_libraries(toolchain, target))?;
    let for_target = Path::new(target).join(options.profile());
    let linked: HashSet<&String> = (artifacts.iter())
        .filter(|artifact| artifact.is_under(&for_target))
        .map(|artifact| &artifact.package_id)
        .collect();
    packages.retain(|package| linked.contains(&package.id));
    Ok(Built { program, linked: packages })
}

/// Runs `cargo build`, and gives the program with all that went into it.
pub(crate) fn compile(build: &mut Command, project: &Project) -> Result<(PathBuf, Vec<Artifact>)> {
    let messages = output(build.arg("--message-format=json-render-diagnostics"))?;
    let artifacts: Vec<Artifact> =
        messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let program = artifacts.iter().rev().find_map(|artifact| artifact.executable.clone());
    Ok((program.with_context(|| format!("`{}` is not a program", project.name()))?, artifacts))
}

/// Warns if a program gives away the name of the builder's home folder.
pub(crate) fn check_privacy(program: &[u8]) {
    let Some(home) = flags::home() else { return };
    let home = format!("{}{}", home.display(), std::path::MAIN_SEPARATOR);
    if program.windows(home.len()).any(|bytes| bytes == home.as_bytes()) {
        report::warning(format_args!(
            "the game holds the path {home}, perhaps from `env!(\"CARGO_MANIFEST_DIR\")`. \
             Players can read it, and do not have those files."
        ));
    }
}

impl Built {
    pub(crate) fn read(&self) -> Result<Vec<u8>> {
        files::read(&self.program)
    }
}

/// Cargo's message about something that it compiled, or found already compiled.
#[derive(Deserialize)]
pub(crate) struct Artifact {
    manifest_path: PathBuf,
    package_id: String,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

impl Artifact {
    /// The package's folder, if it is one of the user's.
    pub(crate) fn local_folder(&self) -> Option<&Path> {
        self.manifest_path.parent().filter(|_| self.package_id.starts_with("path+"))
    }

    fn is_under(&self, folders: &Path) -> bool {
        self.filenames.iter().any(|file| file.ancestors().any(|parent| parent.ends_with(folders)))
    }
}
